// Operations that make JavaScript itself throw for some operands. Only the error's name is printed, since its message
// is the engine's own.
import { array } from "./arrays.ts";
import { denseArray, LOOSE, wildIndex } from "./loose.ts";
import { index, small, WHOLE } from "./numbers.ts";
import { has, type Scope } from "./scope.ts";
import { statements } from "./statements.ts";
import { text } from "./strings.ts";
import { block } from "./syntax.ts";
import { traced, value } from "./values.ts";

export function caughtError(scope: Scope): string {
  const { dice } = scope;
  const inner = { ...scope, nesting: scope.nesting - 1 };
  const code = dice.choose([() => mayThrowTypeError(scope), () => mayThrowRangeError(scope)]);
  const reached = dice.pick([code, code, `(() => ${code})()`, `[0].map(() => ${code})`]);
  const attempt = block(
    ...statements(inner, 0, 1),
    `console.log("passed", String(${reached}));`,
    ...statements(inner, 0, 1),
  );
  const kind = dice.pick(["Error", "TypeError", "RangeError"]);
  const report = `console.log("caught", (error as Error).name, error instanceof ${kind});`;
  const handler = block(report, ...statements(inner, 0, 1));
  return `try ${attempt} catch (error) ${handler}${dice.chance(0.3) ? ' finally { console.log("finally"); }' : ""}`;
}

function mayThrowTypeError(scope: Scope): string {
  const { dice } = scope;
  const numbers = () => value(scope, array(WHOLE));
  const at = wildIndex(scope);
  // The right side is evaluated before an assignment throws.
  const assigned = () => traced(scope, small(scope));
  return dice.choose([
    () => `[${numbers()}, [1, 2]][${at}][${index(scope)}]`,
    () => `([[1], [2], [3]][${at}][0] = ${assigned()})`,
    () => `[{ x: 1 }, { x: 2 }, null][${at}]!.x`,
    () => `(${value(scope, LOOSE)}).toString()`,
    () => `${text(scope).code}[${at}].length`,
    () => `${text(scope).code}.match(/[a-c]/)![0]`,
    () => `[(n: number) => n + 1, (n: number) => n * 2][${at}](${assigned()})`,
    () => `(([first, second]) => first + second)([[1, 2], [3, 4]][${at}])`,
    () => `[...[[1], [2, 3]][${at}]]`,
    () => `new Map([[0, [1]], [1, [2]]]).get(${at})!.push(${assigned()})`,
    () => `${numbers()}.slice(${index(scope)} * 3).reduce((a, b) => a ^ b)`,
    () => `(([Object.freeze([1]), [2]][${index(scope)} & 1] as number[])[0] = ${assigned()})`,
    has(scope, "bigint") && (() => `([1n, 2][${index(scope)} & 1] as any) * 2`),
  ]);
}

function mayThrowRangeError(scope: Scope): string {
  const { dice } = scope;
  const size = wildIndex(scope);
  return dice.choose([
    () => `new Array(${size}).length`,
    () => `([1, 2, 3].length = ${size})`,
    () => `new Int32Array(${small(scope)}).length`,
    () => `new Int32Array(6).set(${denseArray(scope)}, ${small(scope)})`,
    () => `${denseArray(scope)}.with(${size}, 0)`,
    () => `"ab".repeat(${small(scope)})`,
    () => `(255).toString(${small(scope)})`,
    () => `(2.5).toFixed(${small(scope)})`,
    () => `String.fromCodePoint(${small(scope)} * 200000).length`,
    has(scope, "bigint") && (() => `BigInt(${size})`),
    has(scope, "bigint") && (() => `100n ${dice.pick(["/", "%", "**"])} BigInt(${small(scope)})`),
  ]);
}

// Code whose result depends on when a value is read: callbacks that change their own array, and operands that change
// each other. Each works on a copy, since it keeps no invariant.
import { often } from "./dice.ts";
import { array, LONG } from "./arrays.ts";
import { condition } from "./conditions.ts";
import { LOOSE } from "./loose.ts";
import { index, small, WHOLE } from "./numbers.ts";
import { ragged, resize } from "./ragged.ts";
import { inCallback, localName, mayLoop, type Scope, seeing, variable } from "./scope.ts";
import { annotated, block, print, template } from "./syntax.ts";
import { value } from "./values.ts";

export function mutation(scope: Scope): string {
  const copy = variable(scope, ragged(LOOSE), "a");
  const source = value(scope, array(WHOLE));
  const work = scope.dice.choose([
    ...often(3, mayLoop(scope) && (() => changingCallback(copy.name, scope))),
    mayLoop(scope) && (() => changingLoop(copy.name, scope)),
    ...often(3, () => changingOperands(copy.name, scope)),
  ]);
  return [`const ${annotated(copy)} = ${source}.slice(0, 6);`, work, print([copy])].join("\n");
}

/** A statement that changes the array `a` while something is at its index `i`. */
function change(a: string, i: string, scope: Scope): string {
  const { dice } = scope;
  const item = small(scope, 100);
  const code = dice.choose([
    ...often(2, () => `if (${a}.length < ${LONG}) ${a}.${dice.pick(["push", "unshift"])}(${item});`),
    ...often(3, () => `${a}.${dice.pick(["pop()", "shift()", `splice(${i}, 1)`, "reverse()", `fill(${item})`])};`),
    ...often(2, () => `if (${i} < ${LONG}) ${a}[${i} + ${dice.between(0, 1)}] = ${item};`),
    () => `delete ${a}[${i} + 1];`,
    () => resize(a, scope),
  ]);
  return dice.chance(0.5) ? code : `if (${condition(scope)}) ${block(code)}`;
}

function changingCallback(a: string, scope: Scope): string {
  const { dice } = scope;
  const [item, position] = [variable(scope, LOOSE, "e"), variable(scope, WHOLE, "i")];
  const [e, i] = [item.name, position.name];
  const inner = { ...inCallback(scope, item, position), depth: 1 };
  const callback = (before: string, result: string) =>
    `(${before}${e}, ${i}) => ${block(print([position, item]), change(a, i, inner), `return ${result};`)}`;
  const searches = ["filter", "some", "every", "find", "findIndex", "findLast", "findLastIndex"];
  const call = dice.choose([
    ...often(2, () => `${a}.${dice.pick(["map", "flatMap", "forEach"])}(${callback("", value(inner, LOOSE))})`),
    ...often(3, () => `${a}.${dice.pick(searches)}(${callback("", condition(inner))})`),
    () => `${a}.${dice.pick(["reduce", "reduceRight"])}(${callback("sum, ", `(sum + ${e}) % 1000`)}, 0)`,
    () => `Array.from(${a}, ${callback("", e)})`,
    // The comparator sees the array as it was before the sort.
    () => `${a}.sort((x, y) => ${a}.lastIndexOf(y) - ${a}.lastIndexOf(x))`,
  ]);
  return `console.log("result", String(${call}));`;
}

function changingLoop(a: string, scope: Scope): string {
  const { dice } = scope;
  const [item, position] = [variable(scope, LOOSE, "e"), variable(scope, WHOLE, "i")];
  const [e, i] = [item.name, position.name];
  const set = localName(scope, "set");
  const turn = (...opening: string[]) =>
    block(...opening, print([position, item]), change(a, i, { ...inCallback(scope, item, position), depth: 1 }));
  const visit = block(print([item]), `${set}.delete(${a}.pop()!);`, `if (${a}.length > 0) ${set}.add(${e} % 7 + 1);`);
  return dice.choose([
    () => `for (const [${i}, ${e}] of ${a}.entries()) ${turn()}`,
    () => `for (let ${i} = 0; ${i} < ${a}.length; ${i}++) ${turn(`const ${e} = ${a}[${i}];`)}`,
    () => `for (let ${i} = 0, n = ${a}.length; ${i} < n; ${i}++) ${turn(`const ${e} = ${a}[${i}];`)}`,
    () => `const ${set} = new Set(${a});\nfor (const ${e} of ${set}) ${visit}`,
  ]);
}

function changingOperands(a: string, scope: Scope): string {
  const { dice } = scope;
  const counter = variable(scope, WHOLE, "i");
  const [i, b] = [counter.name, localName(scope, "b")];
  const inner = { ...seeing(scope, counter), depth: 0 };
  const position = () => dice.pick([i, `${i}++`, `++${i}`, `(${i} = ${index(inner)})`, `${a}.length - 1`, "0"]);
  const operand = () =>
    dice.choose([
      ...often(3, () => `${dice.pick([a, b])}[${position()}]`),
      ...often(2, () => `${a}.${dice.pick(["pop()!", "shift()!", "length", `push(${i})`, "reverse()[0]"])}`),
      () => `(${position()})`,
      () => `(${b} = [${i}, 8, 9])[1]`,
      () => `(${a}[${position()}] = ${small(inner)})`,
    ]);
  const operands = (separator: string) => dice.several(2, 3, operand).join(separator);
  const element = () => `${dice.pick([a, b])}[${position()}]`;
  const result = dice.choose([
    ...often(3, () => `${element()} ${dice.pick(["=", "=", "+=", "-=", "||="])} ${operand()}`),
    ...often(2, () => operands(dice.pick([" + ", " - "]))),
    () => `${operand()} ${dice.pick(["<", "==="])} ${operand()}`,
    () => `[${element()}, ${element()}] = [${operand()}, ${operand()}]`,
    () => `[...${a}, ${operands(", ")}, ...${a}]`,
    () => `Math.max(...${b}, ${operands(", ")})`,
    () => template([a, operand(), a]),
    () => `${a}.concat(${dice.pick([`${a}.splice(0, 2)`, `${a}.reverse()`, operand()])})`,
    () => `${b}.${dice.pick(["push", "unshift", "slice", "splice", "indexOf"])}(${operand()}, ${operand()})`,
  ]);
  const report = `console.log("result", String(${result}), ${template([i, b], " ")});`;
  return [`let ${i} = ${index(scope)};`, `let ${b} = ${a};`, report].join("\n");
}

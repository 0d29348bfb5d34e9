// Nests of counted loops over tables, as in dynamic programming: what the passes for speed work on. Each table has a
// margin, and a few indices and bounds go past it.
import { often } from "./dice.ts";
import { small } from "./numbers.ts";
import { localName, type Scope } from "./scope.ts";
import { block } from "./syntax.ts";

/** A function of a size `n` from 1 to 8, and two calls of it. */
export function kernel(scope: Scope): string {
  const { dice } = scope;
  const table = (size: string) =>
    dice.pick([
      `new Array<number>(${size}).fill(${dice.pick([0, 1, -1, 1e9])})`,
      `Array.from({ length: ${size} }, (_, k) => k * 7 % 5)`,
      `new ${dice.pick(["Int32", "Uint8", "Float64"])}Array(${size}).fill(3)`,
    ]);
  const near = (counters: string[]) => {
    const counter = dice.pick(counters);
    if (dice.chance(0.01)) return dice.pick([`${counter} - 2`, `${counter} + n`, "n + 3"]);
    return dice.pick([
      counter,
      counter,
      `${counter} + 1`,
      `${counter} - 1`,
      `n - ${counter} + 1`,
      `${counter} >> 1`,
      "n",
      "0",
    ]);
  };
  const place = (counters: string[]) =>
    dice.choose([
      ...often(3, () => `${dice.pick(["a", "b", "box.cells"])}[${near(counters)}]`),
      ...often(2, () => `grid[${near(counters)}][${near(counters)}]`),
      () => `flat[(${near(counters)}) * (n + 3) + (${near(counters)})]`,
      () => `flat[at(${near(counters)}, ${near(counters)})]`,
      () => dice.pick(["total", "box.count"]),
    ]);
  const term = (counters: string[]): string =>
    dice.choose([
      ...often(4, () => place(counters)),
      () => `${dice.pick(counters)} * ${dice.between(-3, 999)}`,
      () => `STEPS[${dice.pick(counters)} & 3][${dice.between(0, 1)}]`,
      () => `Math.${dice.pick(["min", "max"])}(${place(counters)}, ${place(counters)})`,
      () => `Math.floor(${place(counters)} / ${dice.pick(["3", "n"])})`,
    ]);
  const key = dice.pick([
    (x: string, y: string) => `\`\${${x}},\${${y}}\``,
    (x: string, y: string) => `[${x}, ${y}].join()`,
    (x: string, y: string) => `[${x}, ${y}].concat(count).join("${dice.pick([",", "", "-"])}")`,
    (x: string, y: string) => `String.fromCharCode(${x} + ${y})`,
  ]);
  const step = (counters: string[]): string => {
    const [target, sum] = [place(counters), `${term(counters)} ${dice.pick(["+", "-", "+ 5 *"])} ${term(counters)}`];
    return dice.choose([
      ...often(3, () => `${target} = (${sum}) % ${dice.pick([97, 998244353])};`),
      () => `${target} += ${term(counters)};\n${target} %= 1000003;`,
      () => `${target} ^= ${term(counters)};`,
      () => `if (${sum} ${dice.pick(["<", "<=", ">"])} ${target}) ${target} = ${sum};\n${target} %= 1000003;`,
      () => `if (${term(counters)} ${dice.pick(["<", ">="])} ${term(counters)}) count++;`,
      () =>
        `if (${sum} > ${term(counters)}) ${
          dice.pick([`${target}++`, "continue", "break", `note(${term(counters)})`])
        };`,
      () => `seen.add(${key(term(counters), dice.pick(counters))});`,
      () => `for (const next of [${term(counters)}, ${term(counters)}]) note(next);`,
      () => `{ const pair = { low: ${sum}, high: 0 };\npair.high = pair.low % 11;\nnote(pair.high); }`,
      ...often(3, counters.length < 3 && (() => loop(counters))),
    ]);
  };
  const loop = (outer: string[]): string => {
    const i = "ijk"[outer.length];
    const bound = dice.pick(["n", "n", "n + 1", "a.length - 2", ...outer]);
    const head = dice.pick([`1; ${i} < ${bound}; ${i}++`, `1; ${i} <= ${bound}; ${i}++`, `${bound}; ${i} > 0; ${i}--`]);
    return `for (let ${i} = ${head}) ${block(...dice.several(1, 3, () => step([...outer, i])))}`;
  };
  const name = localName(scope, "kernel");
  const body = block(
    "const STEPS = [[0, 1], [1, 0], [0, -1], [-1, 0]], seen = new Set<string>();",
    `const a = ${table("n + 3")}, b = ${table("n + 3")}, flat = ${table("(n + 3) * (n + 3)")};`,
    `const grid = Array.from({ length: n + 3 }, () => ${table("n + 3")}), box = { cells: ${table("11")}, count: 0 };`,
    "let total = 0, count = 0;",
    "const at = (row: number, column: number) => row * (n + 3) + column;",
    "const note = (amount: number) => total = (total * 31 + amount) % 1000003;",
    ...dice.several(1, 2, () => loop([])),
    "return `${a} ${b} ${flat} ${grid} ${box.cells} ${box.count} ${total} ${count} ${seen.size}`;",
  );
  const call = () =>
    `try {\n  console.log(${name}(Math.abs(${small(scope)}) + 1));\n} catch {\n  console.log("outside");\n}`;
  return [`function ${name}(n: number): string ${body}`, call(), call()].join("\n");
}

// Numbers that TypeScript calls `number`, but that may be `undefined` or `NaN`: what a read outside an array gives, and
// all that is computed from it. Otherwise they are whole, and bounded like any other.
import { often, type Option } from "./dice.ts";
import { array } from "./arrays.ts";
import { type Bounded, bounded, index, small, STORED, WHOLE, whole, within } from "./numbers.ts";
import { deeper, localName, mayLoop, type Scope, type Type } from "./scope.ts";
import { text } from "./strings.ts";
import { template } from "./syntax.ts";
import { place, read, traced } from "./values.ts";

export const LOOSE: Type = {
  id: "loose",
  annotation: "number",
  nullable: true,
  create: (scope) => within(scope, loose(scope), STORED).code,
  show: (of) => template([of]),
  parts: () => [{ type: WHOLE, kind: "constant", code: (of) => `(${of} || 0)` }],
};

/** An index of at most 12, which may be negative, fractional, `NaN` or `undefined`. */
export function wildIndex(scope: Scope): string {
  const { dice } = scope;
  if (scope.depth < 0) return `${dice.pick([-1, 0, 1, 2, 3, 4, 5, 7, 12, 1.5])}`;
  return dice.choose([
    ...often(3, () => index(scope)),
    ...often(3, () => `${small(scope)} + ${dice.between(0, 5)}`),
    () => `${index(scope)} - 1`,
    () => `${small(scope)} / 2`,
    () => `[2, 0, 5][${index(scope)}]`,
    () => `${loose(deeper(scope)).code} % 7`,
  ]);
}

/** A plain or typed array of whole numbers that has no holes. */
export function denseArray(scope: Scope): string {
  const typed = scope.unit.types.filter(({ id }) => id.endsWith(`Array of ${WHOLE.id}`));
  return scope.dice.attempt([array(WHOLE), ...typed].map((type) => () => read(scope, type))) ?? "[3, 1, 4, 1]";
}

export function loose(scope: Scope): Bounded {
  const { dice } = scope;
  const inner = deeper(scope);
  const leaves: Option<Bounded>[] = [
    ...often(4, () => bounded(read(scope, LOOSE), STORED)),
    ...often(3, () => bounded(`${denseArray(inner)}[${wildIndex(inner)}]`, STORED)),
    ...often(3, () => whole(inner)),
  ];
  if (scope.depth <= 0) return dice.choose(leaves);
  return dice.choose([
    ...often(4, () => dice.choose(leaves)),
    ...often(4, () => looseArithmetic(inner)),
    ...often(2, () => bounded(looseUpdate(inner), STORED)),
    () => bounded(`${text(inner).code}.charCodeAt(${wildIndex(inner)})`, 2 ** 16),
    () => bounded(`${dice.pick(["Number", "parseInt"])}("1 -2 x ".split(" ")[${wildIndex(inner)}])`, 2),
  ]);
}

function looseArithmetic(scope: Scope): Bounded {
  const { dice } = scope;
  const [a, b] = [LOOSE.create(scope), LOOSE.create(scope)];
  return dice.choose([
    ...often(4, () => bounded(`(${a} ${dice.pick(["+", "-"])} ${b})`, 2 * STORED)),
    ...often(2, () => bounded(`(${a} ${dice.pick(["||", "&&", "|", "&", "^", ">>", ">>>"])} ${b})`, STORED)),
    ...often(2, () => bounded(`Math.${dice.pick(["min", "max"])}(${a}, ${b})`, STORED)),
    () => bounded(`(${a} * ${small(scope)})`, 7 * STORED),
    () => bounded(`(${a} % (${b} % 5))`, 5),
    () => bounded(`(${a} + 1 || ${b})`, STORED + 1),
    () => bounded(dice.pick([`(-${a})`, `(~~${a})`, `Math.abs(${a})`, `Math.floor(${a} / 2)`]), STORED),
    () => bounded(`(${looseCondition(scope)} ? ${a} : ${b})`, STORED),
    () => bounded(traced(scope, a), STORED),
  ]);
}

/** An expression that changes a stored `LOOSE`, if there is one. */
export function looseUpdate(scope: Scope): string | undefined {
  const target = place(scope, LOOSE);
  return target && `(${changed(scope, target)})`;
}

/** An assignment to `target` that reads it first, and so finds out whether it is there. */
export function changed(scope: Scope, target: string): string {
  const { dice } = scope;
  return dice.choose<string>([
    ...often(2, () => dice.pick([`${target}++`, `${target}--`, `++${target}`])),
    () => `${target} ${dice.pick(["+=", "-=", "|=", "^="])} ${small(scope, 1000)}`,
    () => `${target} ${dice.pick(["??=", "||=", "&&="])} ${LOOSE.create(deeper(scope))}`,
  ]);
}

export function looseCondition(scope: Scope): string {
  const { dice } = scope;
  const a = LOOSE.create(scope);
  const order = dice.pick(["<", "<=", ">", ">="]);
  return dice.choose([
    ...often(2, () => `(${a} ${dice.pick([order, order, "===", "!==", "=="])} ${LOOSE.create(scope)})`),
    ...often(2, () => `(${a} - ${LOOSE.create(scope)} ${order} ${dice.between(0, 3)})`),
    () => `(!(${a} ${order} ${whole(scope).code}))`,
    () => `(${a} ${dice.pick(["=== undefined", "!== undefined", "== null"])})`,
    () => `${dice.pick(["isNaN", "Number.isNaN", "Number.isFinite", "Number.isInteger", "Boolean"])}(${a})`,
    () => `(typeof ${a} === "number")`,
  ]);
}

/** A statement that goes outside a dense array, and leaves it dense. */
export function overrun(scope: Scope): string {
  const { dice } = scope;
  const [a, i, total] = ["a", "i", "total"].map((stem) => localName(scope, stem));
  const report = `console.log("${total}", ${template([total])});`;
  const scan = () => {
    const step = dice.pick([
      `if (${a}[${i} + 1] - ${a}[${i}] <= 3) ${total}++;`,
      `if (${a}[${i} - 1] !== ${a}[${i}]) ${total} += ${i};`,
      `${total} += ${a}[${i}] % 100;`,
      `${total} = Math.max(${total}, ${a}[${i} + 2]);`,
    ]);
    return `for (let ${i} = 0; ${i} ${dice.pick(["<", "<="])} ${a}.length; ${i}++) ${step}`;
  };
  const work = dice.choose([
    ...often(2, mayLoop(scope) && scan),
    mayLoop(scope) && (() => `while (${a}[${total}] - ${a}[0] <= ${dice.pick([3, 1e6, 1e13])}) ${total}++;`),
    () => `${a}[${dice.pick([-1, -2, 0.5])}] = ${WHOLE.create(scope)};\n${total} = ${a}[-1];`,
  ]);
  return [`const ${a} = ${denseArray(scope)};`, `let ${total} = 0;`, work, report].join("\n");
}

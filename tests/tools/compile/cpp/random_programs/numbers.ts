// Expressions of type `number`. Each carries a bound on its size, so that no sum passes 2⁵³. Negative zero does arise,
// but is never a divisor, and strings show it as 0.
import { often, type Option } from "./dice.ts";
import { big } from "./bigints.ts";
import { condition } from "./conditions.ts";
import { token } from "./input.ts";
import { deeper, has, type Scope, type Type } from "./scope.ts";
import { text } from "./strings.ts";
import { template } from "./syntax.ts";
import { place, read, traced } from "./values.ts";

/** An expression, and a bound on its absolute value (for a string, on its length). */
export interface Bounded {
  code: string;
  bound: number;
}

/** The bound on what is stored. `++` and `+=` may take a value past it, but no program runs long enough to double it. */
export const STORED = 2 ** 40;
/** The bound on intermediate results, which leaves room for that doubling. */
const EXACT = 2 ** 50;
const WORD = 2 ** 32;

const MODULI = [7, 10, 97, 1000, 65536, 998244353, 1000000007, 2147483647, 4294967296, 999999999989];
const EDGES = [31, 32, 255, 256, 46341, 65535, 1e9, 2 ** 31 - 1, 2 ** 31, 2 ** 32 - 1, 2 ** 32, 1e12, -(2 ** 31)];
const FRACTIONS = [0.1, 0.25, 0.5, 1.5, 2.5, -0.5, -1.5, -7.75, 1e-7, 3.14159, 1234.5678];

export const WHOLE: Type = {
  id: "whole",
  annotation: "number",
  inferred: true,
  create: (scope) => within(scope, whole(scope), STORED).code,
  show: (of) => template([of]),
};

export const REAL: Type = { ...WHOLE, id: "real", create: (scope) => within(scope, real(scope), STORED).code };

export const INT: Type = {
  id: "int",
  annotation: "int",
  create: (scope) => `(${whole(scope).code} | 0)`,
  show: WHOLE.show,
  parts: () => [{ type: WHOLE, kind: "constant", code: (of) => of }],
};

export function bounded(code: string | undefined, bound: number): Bounded | undefined {
  return code === undefined ? undefined : { code, bound };
}

function literal(number: number): Bounded {
  return { code: number < 0 ? `(${number})` : `${number}`, bound: Math.max(1, Math.abs(number)) };
}

/** The number, reduced if it could pass `limit`. */
export function within({ dice }: Scope, number: Bounded, limit: number): Bounded {
  if (number.bound <= limit) return number;
  const modulus = dice.pick(MODULI.filter((modulus) => modulus <= limit));
  return { code: `(${number.code} % ${modulus})`, bound: modulus };
}

/** A whole number from `-limit` to `limit`, which is at least 7. */
export function small(scope: Scope, limit = 7): string {
  return within(scope, whole(scope), limit).code;
}

/** A whole number from 0 to 3, which is an index of every array. */
export function index(scope: Scope): string {
  if (scope.depth < 0 || scope.dice.chance(0.3)) return `${scope.dice.between(0, 3)}`;
  const { code } = whole(scope);
  return scope.dice.pick([`(${code} & 3)`, `(Math.abs(${code}) % 4)`, `(${code} >>> 30)`]);
}

function divisor(scope: Scope): Bounded {
  if (scope.dice.chance(0.5)) return literal(scope.dice.pick([2, 3, 4, -5, ...MODULI]));
  const { code, bound } = whole(scope);
  return { code: `(${code} % ${STORED} || 3)`, bound: Math.min(bound + 3, STORED) };
}

export function whole(scope: Scope): Bounded {
  const { dice } = scope;
  const inner = deeper(scope);
  const leaves: Option<Bounded>[] = [
    ...often(7, () => bounded(read(scope, WHOLE), STORED)),
    ...often(2, () => literal(dice.between(-4, 20))),
    () => literal(dice.pick(EDGES)),
    () => bounded(dice.pick(["Number", "parseInt"]) + `(${token(scope, "whole")})`, STORED),
  ];
  if (scope.depth <= 0) return dice.choose(leaves);
  return dice.choose([
    ...often(4, () => dice.choose(leaves)),
    ...often(5, () => arithmetic(inner, whole)),
    ...often(2, () => wholeArithmetic(inner)),
    ...often(2, () => bounded(bitwise(inner), WORD)),
    ...often(2, () => bounded(update(inner, WHOLE), STORED)),
    () => converted(inner),
  ]);
}

export function real(scope: Scope): Bounded {
  const { dice } = scope;
  const inner = deeper(scope);
  const leaves: Option<Bounded>[] = [
    ...often(4, () => bounded(read(scope, REAL), STORED)),
    () => literal(dice.pick(FRACTIONS)),
    () => bounded(dice.pick(["Number", "parseFloat"]) + `(${token(scope, "fraction")})`, 1e5),
    () => whole(scope),
  ];
  if (scope.depth <= 0) return dice.choose(leaves);
  const around = (wrap: (code: string) => string) => () => {
    const { code, bound } = real(inner);
    return { code: wrap(code), bound };
  };
  return dice.choose([
    ...often(2, () => dice.choose(leaves)),
    ...often(4, () => arithmetic(inner, real)),
    around((code) => `(${code} / ${divisor(inner).code})`),
    around((code) => `(${code} / (Math.abs(${real(inner).code}) + 1.5))`),
    around((code) => `(${code} % ${dice.pick([1, 0.75, 2.5, 360])})`),
    around((code) => dice.pick([`Math.sqrt(Math.abs(${code}))`, `Math.fround(${code})`])),
    () => bounded(update(inner, REAL), STORED),
  ]);
}

/** The operations that whole and fractional numbers share. */
function arithmetic(scope: Scope, operand: (scope: Scope) => Bounded): Bounded {
  const { dice } = scope;
  const [a, b] = [0, 1].map(() => within(scope, operand(scope), EXACT / 2));
  const either = Math.max(a.bound, b.bound);
  return dice.choose([
    ...often(5, () => bounded(`(${a.code} ${dice.pick(["+", "-"])} ${b.code})`, a.bound + b.bound)),
    ...often(3, () => within(scope, { code: `(${a.code} * ${b.code})`, bound: a.bound * b.bound }, EXACT)),
    () => bounded(`Math.${dice.pick(["min", "max"])}(${a.code}, ${b.code})`, either),
    () => bounded(`(${condition(scope)} ? ${a.code} : ${b.code})`, either),
    () => bounded(`(${a.code} % 3 ${dice.pick(["||", "&&"])} ${b.code})`, either + 3),
    () => bounded(dice.pick([`(-${a.code})`, `Math.abs(${a.code})`]), a.bound),
    () => bounded(traced(scope, a.code), a.bound),
  ]);
}

function wholeArithmetic(scope: Scope): Bounded {
  const { dice } = scope;
  const a = whole(scope);
  const b = divisor(scope);
  return dice.choose([
    ...often(2, () => bounded(`(${a.code} % ${b.code})`, b.bound)),
    ...often(3, () => bounded(`${rounding(scope)}(${a.code} / ${b.code})`, a.bound)),
    () => bounded(`((${a.code} / ${b.code}) | 0)`, WORD),
    () => bounded(`((${a.code} * ${b.code}) ${dice.pick([">>> 0", "| 0", "& 0x7fffffff"])})`, WORD),
    () => bounded(dice.pick([`((${a.code} % 100) ** 2)`, `(2 ** (${a.code} & 31))`, `Math.sign(${a.code})`]), WORD),
  ]);
}

function rounding({ dice }: Scope): string {
  return `Math.${dice.pick(["floor", "floor", "ceil", "trunc", "round"])}`;
}

function bitwise(scope: Scope): string {
  const { dice } = scope;
  const a = (has(scope, "fractions") && dice.chance(0.2) ? real : whole)(scope).code;
  return dice.choose([
    ...often(6, () => `(${a} ${dice.pick(["&", "|", "^", "<<", ">>", ">>>"])} ${whole(scope).code})`),
    () => `Math.imul(${a}, ${whole(scope).code})`,
    () => dice.pick([`(~${a})`, `(~~${a})`, `Math.clz32(${a})`]),
  ]);
}

/** A whole number made from a value of another type. */
function converted(scope: Scope): Bounded {
  const { dice } = scope;
  const rounded = ({ code, bound }: Bounded) => bounded(`${rounding(scope)}(${code})`, bound + 1);
  const ofText = (code: string) =>
    dice.choose([
      () => `${code}.length`,
      () => `${code}.${dice.pick(["indexOf", "lastIndexOf"])}(${text(scope).code})`,
      () => `${code}.padEnd(4, "x").charCodeAt(${index(scope)})`,
      () => `(parseInt(${code}.slice(0, 4), ${dice.pick([2, 10, 16, 36])}) || 0)`,
    ]);
  return dice.choose([
    ...often(2, has(scope, "fractions") && (() => rounded(real(scope)))),
    ...often(2, () => bounded(ofText(text(scope).code), WORD)),
    has(scope, "bigint") && (() => bounded(`Number(${big(scope).code} % 1000000007n)`, WORD)),
    () => bounded(dice.chance(0.5) ? `Number(${condition(scope)})` : `(+${condition(scope)})`, 1),
  ]);
}

/** An expression that changes a stored `WHOLE` or `REAL`, if there is one. */
export function update(scope: Scope, type: Type): string | undefined {
  const { dice } = scope;
  const target = place(scope, type);
  return target && dice.choose([
    ...often(3, () => dice.pick([`(${target}++)`, `(${target}--)`, `(++${target})`, `(--${target})`])),
    ...often(3, () => `(${target} ${dice.pick(["+=", "-="])} ${small(scope, 1000)})`),
    () => `(${target} ${dice.pick(["=", "=", "||=", "&&="])} ${type.create(scope)})`,
    () => `(${target} ${dice.pick(["^=", "|=", "&=", "<<=", ">>=", ">>>="])} ${whole(scope).code})`,
    () => `(${target} ${type === REAL ? "/=" : "%="} ${divisor(scope).code})`,
    type === REAL && (() => `(${target} *= ${dice.pick([0.5, 0.99, -0.1])})`),
  ]);
}

// Expressions of type `string`. Each carries a bound on its length, so that a loop cannot make one grow without end.
import { often, type Option } from "./dice.ts";
import { big } from "./bigints.ts";
import { condition } from "./conditions.ts";
import { token } from "./input.ts";
import { type Bounded, bounded, index, real, small, whole } from "./numbers.ts";
import { deeper, has, inCallback, localName, type Scope, type Type, variable } from "./scope.ts";
import { template } from "./syntax.ts";
import { place, read } from "./values.ts";

const STORED = 40;
const LITERALS = ["", "a", "b", "#", "ab", "abcab", "Zebra", " x y ", "10", "-7", "2.50", "..#.", 'q"\\', "??/", "%d"];

export const STRING: Type = {
  id: "string",
  annotation: "string",
  inferred: true,
  create(scope) {
    const { code, bound } = text(scope);
    return bound <= STORED ? code : shortened(scope, code);
  },
  show: (of) => of,
  iterate(of, scope) {
    const letter = variable(scope, STRING, "c");
    return { pattern: letter.name, source: `${of}.slice(0, 8)`, variables: [letter] };
  },
};

/** A string of any length, cut so that it can be stored. */
export function shortened({ dice }: Scope, code: string): string {
  return code + dice.pick([`.slice(0, ${STORED})`, `.slice(-${STORED})`, ".substring(0, 12)"]);
}

export function pattern({ dice }: Scope): string {
  return dice.pick(["/\\s+/", "/[a-c]/", "/\\d+/", "/^-?\\d/", "/a|b#/", "/[^a-z]{2}/", "/\\.$/", "/(?:ab)+/"]);
}

function literal({ dice }: Scope): string {
  return JSON.stringify(dice.pick(LITERALS));
}

export function text(scope: Scope): Bounded {
  const { dice } = scope;
  const inner = deeper(scope);
  const leaves: Option<Bounded>[] = [
    ...often(4, () => bounded(read(scope, STRING), STORED)),
    ...often(2, () => bounded(literal(scope), 5)),
    () => bounded(token(scope, "word"), 6),
  ];
  if (scope.depth <= 0) return dice.choose(leaves);
  const assignment = (target?: string) => target && `(${target} = ${STRING.create(inner)})`;
  return dice.choose([
    ...often(2, () => dice.choose(leaves)),
    ...often(3, () => joined(inner)),
    ...often(3, () => cut(inner)),
    ...often(2, () => bounded(rewritten(inner), Infinity)),
    ...often(2, () => bounded(numeral(inner), Infinity)),
    () => bounded(assignment(place(inner, STRING)), STORED),
  ]);
}

function joined(scope: Scope): Bounded {
  const a = text(scope);
  const b = text(scope);
  const code = scope.dice.choose([
    () => `(${a.code} + ${b.code})`,
    () => `${a.code}.concat(${b.code})`,
    () => `(${a.code}.trim() || ${b.code})`,
    () => `(${whole(scope).code} + ${a.code} + ${condition(scope)})`,
    () => template([a.code, whole(scope).code, b.code], ":"),
  ]);
  return { code, bound: a.bound + b.bound + 25 };
}

/** A string that is no longer than the one it comes from, or is a single letter. */
function cut(scope: Scope): Bounded {
  const { dice } = scope;
  const { code, bound } = text(scope);
  const letter = variable(scope, STRING, "c");
  const result = dice.choose([
    () => `${code}.${dice.pick(["slice", "substring"])}(${dice.several(1, 2, () => small(scope)).join(", ")})`,
    () => `${code}.${dice.pick(["trim", "trimStart", "trimEnd", "toUpperCase", "toLowerCase"])}()`,
    () => `${code}.charAt(${small(scope)})`,
    () => `(${code}${dice.chance(0.5) ? `[${small(scope)}]` : `.at(${small(scope)})`} ?? "_")`,
    () => `${dice.pick([`[...${code}]`, `${code}.split("")`])}.${dice.pick(["reverse", "sort"])}().join("")`,
    () => `Array.from(${code}).filter((${letter.name}) => ${condition(inCallback(scope, letter))}).join("")`,
    has(scope, "regexps") && (() => `(${code}.match(${pattern(scope)})?.[0] ?? "_")`),
  ]);
  return { code: result, bound };
}

function rewritten(scope: Scope): string {
  const { dice } = scope;
  const { code } = text(scope);
  const match = localName(scope, "m");
  const replacement = () => dice.pick([literal(scope), '"<$&>"', `(${match}) => ${match}.toUpperCase() + "!"`]);
  return dice.choose([
    () => `${code}.repeat(${index(scope)})`,
    () => `${code}.${dice.pick(["padStart", "padEnd"])}(${small(scope, 10)}, ${literal(scope)})`,
    () => `${code}.${dice.pick(["replace", "replaceAll"])}(${literal(scope)}, ${literal(scope)})`,
    () => `${code}.split(${literal(scope)}).join("/")`,
    has(scope, "regexps") && (() => `${code}.replace(${pattern(scope)}${dice.pick(["", "g"])}, ${replacement()})`),
    has(scope, "regexps") && (() => `${code}.split(${pattern(scope)}).join("/")`),
  ]);
}

/** A number as a string. Only here can a number be infinite, NaN or past 2⁵³. */
function numeral(scope: Scope): string {
  const { dice } = scope;
  const radix = dice.pick([2, 10, 16, 36]);
  return dice.choose([
    () => `String(${whole(scope).code})`,
    () => `(${whole(scope).code}).toString(${radix})`,
    () => `String.fromCharCode(97 + ${small(scope, 10)})`,
    () => template([`${whole(scope).code} * ${whole(scope).code}`]),
    () => template([`${whole(scope).code} ${dice.pick(["/", "%"])} (${whole(scope).code} & 3)`]),
    () => template([`${dice.pick(["Number", "parseFloat"])}(${text(scope).code})`]),
    ...often(2, has(scope, "fractions") && (() => `(${real(scope).code}).toFixed(${dice.between(0, 10)})`)),
    has(scope, "bigint") && (() => `(${big(scope).code}).toString(${radix})`),
    has(scope, "bigint") && (() => template([`Number(${big(scope).code})`])),
  ]);
}

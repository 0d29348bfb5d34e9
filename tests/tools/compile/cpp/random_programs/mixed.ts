// Values whose kind changes as the program runs, and the conversions between kinds. Even a short string may be a
// number past 2⁵³, as "9e17" is, so one is reduced or tested before it is added to.
import { often, type Option } from "./dice.ts";
import { array } from "./arrays.ts";
import { condition } from "./conditions.ts";
import { LOOSE, wildIndex } from "./loose.ts";
import { WHOLE } from "./numbers.ts";
import { deeper, type Scope, type Type } from "./scope.ts";
import { STRING, text } from "./strings.ts";
import { template } from "./syntax.ts";
import { place, read, value } from "./values.ts";

const LITERALS = ["null", "undefined", "true", "false", "NaN", "0", "1", "2.5", '""', '"0"', '"7"', '" 12 "', '"#"'];

export const MIXED: Type = {
  id: "mixed",
  annotation: "any",
  nullable: true,
  create: mixed,
  show: (of) => template([`typeof ${of}`, of], " "),
  parts: () => [
    { type: WHOLE, kind: "constant", code: (of) => `(${of} % 1000 | 0)` },
    { type: STRING, code: (of) => `String(${of}).slice(0, 12)` },
  ],
};

function mixed(scope: Scope): string {
  const { dice } = scope;
  const inner = deeper(scope);
  const operand = () => value(inner, MIXED);
  const leaves: Option<string>[] = [
    ...often(3, () => `(${dice.pick(LITERALS)} as any)`),
    ...often(2, () => read(scope, MIXED)),
    ...often(2, () => `(${WHOLE.create(inner)} as any)`),
    () => `(${text(inner).code}.slice(0, 4) as any)`,
  ];
  if (scope.depth <= 0) return dice.choose(leaves);
  const held = () =>
    dice.choose([
      () => LOOSE.create(inner),
      () => condition(inner),
      () => `${text(inner).code}[${wildIndex(inner)}]`,
      () => read(inner, array(WHOLE)),
      () => dice.pick(["[]", "[7]", "{}"]),
      () => `${operand()} ${dice.pick(["% 1000 -", "&", "|"])} ${dice.between(0, 3)}`,
      () => `${operand()} % 100 * ${dice.between(-2, 3)}`,
    ]);
  return dice.choose([
    ...often(2, () => dice.choose(leaves)),
    ...often(3, () => `((${held()}) as any)`),
    ...often(2, () => `(${operand()} ${dice.pick(["||", "&&", "??"])} ${operand()})`),
  ]);
}

export function mixedCondition(scope: Scope): string {
  const { dice } = scope;
  const a = value(scope, MIXED);
  return dice.choose([
    ...often(4, () => `(${a} ${dice.pick(["==", "!=", "===", "<", "<=", ">", ">="])} ${value(scope, MIXED)})`),
    () => `(typeof ${a} === "${dice.pick(["number", "string", "object", "undefined"])}")`,
    () => `${dice.pick(["Boolean", "isNaN", "Array.isArray"])}(${a})`,
  ]);
}

/** A statement that adds to a value of any kind, where `+` may also join. */
export function mixedSum(scope: Scope): string {
  const { dice } = scope;
  const target = place(scope, MIXED);
  const sum = () => MIXED.show(`(${value({ ...scope, depth: 0 }, MIXED)} + ${value({ ...scope, depth: 0 }, MIXED)})`);
  // The same element is tested and changed only if finding it has no effect.
  const isPlain = target !== undefined && !target.includes("(");
  return dice.choose([
    () => `console.log("sum", ${sum()});`,
    isPlain && (() => `if (String(${target}).length < 5) ${target} += ${dice.pick(LITERALS)};`),
    isPlain && (() => `if (!(Math.abs(${target}) > 1e12)) ${target}${dice.pick(["++", "--"])};`),
  ]);
}

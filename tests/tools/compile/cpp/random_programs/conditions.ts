// Expressions of type `boolean`. The left of `===` is always computed, since TypeScript refuses to compare two
// operands that it has narrowed to different literals.
import { often } from "./dice.ts";
import { big } from "./bigints.ts";
import { looseCondition } from "./loose.ts";
import { mixedCondition } from "./mixed.ts";
import { real, small, whole } from "./numbers.ts";
import { deeper, has, type Scope, type Type } from "./scope.ts";
import { pattern, text } from "./strings.ts";
import { template } from "./syntax.ts";
import { read, traced } from "./values.ts";

export const BOOLEAN: Type = {
  id: "boolean",
  annotation: "boolean",
  create: (scope) => scope.dice.chance(0.3) ? scope.dice.pick(["true", "false"]) : condition(scope),
  show: (of) => template([of]),
};

export function condition(scope: Scope): string {
  const { dice } = scope;
  const inner = deeper(scope);
  const order = dice.pick(["<", "<=", ">", ">="]);
  const equality = dice.pick(["===", "===", "!==", "==", "!="]);
  const compared = () => `(${whole(inner).code} ${order} ${whole(inner).code})`;
  if (scope.depth <= 0) return dice.choose([() => read(scope, BOOLEAN), compared]);
  return dice.choose([
    ...often(4, compared),
    ...often(3, () => read(scope, BOOLEAN)),
    ...often(3, () => `(${condition(inner)} ${dice.pick(["&&", "||"])} ${condition(inner)})`),
    ...often(2, () => `(${whole(inner).code} % ${dice.between(2, 3)} ${equality} ${dice.between(0, 1)})`),
    ...often(2, () => aboutText(inner, order, equality)),
    () => `(!${condition(inner)})`,
    () => `(!(${whole(inner).code} & ${dice.between(1, 3)}))`,
    () => traced(scope, condition(inner)),
    ...often(4, has(scope, "undefined") && (() => looseCondition(inner))),
    ...often(3, has(scope, "mixed kinds") && (() => mixedCondition(inner))),
    has(scope, "fractions") && (() => `(${real(inner).code} ${order} ${real(inner).code})`),
    has(scope, "fractions") && (() => `Number.isInteger(${real(inner).code})`),
    has(scope, "bigint") && (() => `(${big(inner).code} ${order} ${dice.pick([big, big, whole])(inner).code})`),
    has(scope, "bigint") && (() => `(${big(inner).code} % 2n ${equality} 0n)`),
  ]);
}

function aboutText(scope: Scope, order: string, equality: string): string {
  const { dice } = scope;
  const { code } = text(scope);
  return dice.choose([
    () => `(${code} ${order} ${text(scope).code})`,
    () => `(${code}.toLowerCase() ${equality} ${text(scope).code})`,
    () => `(${code}[${small(scope)} + 1] ${equality} "${dice.pick(["#", "a", "1"])}")`,
    () => `${code}.${dice.pick(["includes", "startsWith", "endsWith"])}(${text(scope).code})`,
    () => `Boolean(${code})`,
    has(scope, "regexps") && (() => `${pattern(scope)}.test(${code})`),
  ]);
}

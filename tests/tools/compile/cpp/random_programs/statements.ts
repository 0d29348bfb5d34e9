// Declarations, assignments, printing, and blocks of statements.
import { often } from "./dice.ts";
import { big } from "./bigints.ts";
import { condition } from "./conditions.ts";
import { compound, jump } from "./control.ts";
import { exchange } from "./coroutines.ts";
import { declareFunction } from "./functions.ts";
import { kernel } from "./kernels.ts";
import { owner } from "./ownership.ts";
import { looseUpdate, overrun } from "./loose.ts";
import { mixedSum } from "./mixed.ts";
import { mutation } from "./mutation.ts";
import { REAL, real, update, WHOLE, whole } from "./numbers.ts";
import { anyType, has, localName, type Scope, seeing, spend, type Type, type Variable, variable } from "./scope.ts";
import { STRING, text } from "./strings.ts";
import { annotated, block, print } from "./syntax.ts";
import { place, read, value } from "./values.ts";

/** A statement that brings a name into scope. */
export interface Declaration {
  code: string;
  variable: Variable;
}

/** From `fewest` to `most` statements, and the scope after them. */
export function sequence(scope: Scope, fewest: number, most: number): { lines: string[]; after: Scope } {
  let after = scope;
  const lines = scope.dice.several(fewest, most, () => {
    spend(scope, 1);
    const made = statement(after);
    if (typeof made === "string") return made;
    after = seeing(after, made.variable);
    return made.code;
  });
  return { lines, after };
}

export function statements(scope: Scope, fewest: number, most: number): string[] {
  return sequence(scope, fewest, most).lines;
}

/** A nested block that sees `variables`, and may start by printing them. */
export function body(scope: Scope, ...variables: Variable[]): string {
  const inner = { ...seeing(scope, ...variables), nesting: scope.nesting - 1 };
  return block(variables.length > 0 && scope.dice.chance(0.5) ? print(variables) : "", ...statements(inner, 1, 3));
}

export function declare(scope: Scope, name: string, type: Type): Declaration {
  const mutable = scope.dice.chance(0.7);
  const declared = { name, type, mutable };
  // Inside a loop, TypeScript's inference can depend on itself.
  const inferred = type.inferred && scope.repeats === 1 && scope.dice.chance(0.6);
  const code = `${mutable ? "let" : "const"} ${inferred ? name : annotated(declared)} = ${value(scope, type)};`;
  return { code, variable: declared };
}

function statement(scope: Scope): string | Declaration {
  const { dice } = scope;
  const innerFunction = () => {
    const { code, variable, trial } = declareFunction(scope, localName(scope, "inner"));
    return { code: `${code}\n${trial(scope)}`, variable };
  };
  return dice.choose<string | Declaration>([
    ...often(3, () => declare(scope, localName(scope, "v"), anyType(scope))),
    ...often(5, () => assignment(scope)),
    ...often(5, () => use(scope)),
    ...often(3, () => output(scope)),
    ...often(2, () => jump(scope)),
    ...often(6, scope.nesting > 0 && (() => compound(scope))),
    ...often(4, () => scope.yields && `yield ${value(scope, scope.yields)};`),
    ...often(8, has(scope, "coroutines") && (() => scope.yields && exchange(scope, scope.yields))),
    has(scope, "undefined") && (() => overrun(scope)),
    has(scope, "undefined") && (() => looseUpdate(scope)?.slice(1, -1).concat(";")),
    has(scope, "mixed kinds") && (() => mixedSum(scope)),
    ...often(2, has(scope, "mutation") && (() => mutation(scope))),
    scope.nesting > 1 && scope.repeats === 1 && innerFunction,
    ...often(4, has(scope, "kernels") && scope.nesting > 1 && scope.repeats === 1 && (() => kernel(scope))),
    ...often(4, has(scope, "ownership") && scope.nesting > 1 && scope.repeats === 1 && (() => owner(scope))),
  ]);
}

function assignment(scope: Scope): string | undefined {
  const { dice } = scope;
  const type = anyType(scope);
  const target = place(scope, type);
  if (target === undefined) return undefined;
  const other = place(scope, type);
  return dice.choose([
    ...often(4, () => `${target} = ${value(scope, type)};`),
    ...often(4, (type === WHOLE || type === REAL) && (() => update(scope, type)?.slice(1, -1).concat(";"))),
    ...often(2, type === STRING && (() => append(scope, target))),
    () => other && `${target} = ${other} = ${value(scope, type)};`,
    () => other && `[${target}, ${other}] = [${other}, ${value(scope, type)}];`,
  ]);
}

function append(scope: Scope, target: string): string {
  return `if (${target}.length < 30) ${target} += ${text(scope).code}.slice(0, 5);`;
}

/** A statement particular to a type, on a new name for one of its values: the change must show through the old one. */
function use(scope: Scope): string | undefined {
  const usable = scope.unit.types.filter((type) => type.use);
  if (usable.length === 0 || scope.nesting < 0) return undefined;
  const alias = variable(scope, scope.dice.pick(usable), "a");
  const source = read(scope, alias.type);
  // The assertion undoes any narrowing of the source.
  const asserted = alias.type.narrows ? ` as ${alias.type.annotation}` : "";
  return source && `const ${annotated(alias)} = ${source}${asserted};\n${alias.type.use!(alias.name, scope)}`;
}

function output(scope: Scope): string {
  const { dice } = scope;
  // Adding zero turns negative zero into zero.
  const primitive = () =>
    dice.choose([
      ...often(2, () => `${whole(scope).code} + 0`),
      () => text(scope).code,
      () => condition(scope),
      has(scope, "fractions") && (() => `${real(scope).code} + 0`),
      has(scope, "bigint") && (() => big(scope).code),
    ]);
  const shown = dice.shuffled(printable(scope)).slice(0, 2);
  const label = `"#${dice.between(0, 999)}"`;
  return dice.choose([
    ...often(3, () => `console.log(${label}, ${dice.several(1, 3, primitive).join(", ")});`),
    ...often(2, shown.length > 0 && (() => print(shown))),
    () => `process.stdout.write(${label} + ${text(scope).code} + "\\n");`,
  ]);
}

/** The variables that hold values, which leaves out the named functions. */
export function printable(scope: Scope): Variable[] {
  return scope.variables.filter(({ type }) => type.annotation !== "");
}

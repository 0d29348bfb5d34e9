// Small pieces of TypeScript's syntax.
import type { Variable } from "./scope.ts";

export function block(...statements: string[]): string {
  return `{\n${statements.filter(Boolean).join("\n").replace(/^/gm, "  ")}\n}`;
}

/** A template literal of the given expressions. */
export function template(expressions: string[], separator = ","): string {
  return "`" + expressions.map((code) => "${" + code + "}").join(separator) + "`";
}

export function annotated({ name, type }: Variable): string {
  return `${name}: ${type.annotation}`;
}

export function isName(code: string): boolean {
  return /^\w+$/.test(code);
}

/** A statement that prints the variables. The first string is safe as `console.log`'s format. */
export function print(variables: Variable[]): string {
  const shown = variables.map(({ name, type }) => `${JSON.stringify(name)}, ${type.show(name)}`);
  return `console.log(${shown.join(", ")});`;
}

/** TypeScript's parser takes `a < ((b > (c)) ? …)` for a call with type arguments, so such a `>` becomes `>=`. */
export function unambiguous(code: string): string {
  return code.replace(/(?<=< \(+(?:[^\s()]|\([^\s()]*\))+) >(?= [(`])/g, " >=");
}

// Expressions of any type: a variable, a part of one, or a new value.
import { often } from "./dice.ts";
import { condition } from "./conditions.ts";
import { deeper, type Part, type Scope, type Type } from "./scope.ts";

/** As in `a[i].b.length`. */
const LONGEST_PATH = 3;

export function value(scope: Scope, type: Type): string {
  const inner = deeper(scope);
  return scope.dice.choose([
    ...often(3, () => read(scope, type)),
    ...often(6, () => type.create(scope)),
    scope.depth > 0 && (() => `(${condition(inner)} ? ${value(inner, type)} : ${value(inner, type)})`),
  ]);
}

/** An expression that gets a value of the type from some variable, if there is one. */
export function read(scope: Scope, type: Type): string | undefined {
  return path(scope, type, false);
}

/** An expression of the type that can be assigned to, if there is one. */
export function place(scope: Scope, type: Type): string | undefined {
  return path(scope, type, true);
}

function path(scope: Scope, wanted: Type, assignable: boolean): string | undefined {
  const { dice } = scope;
  const route = (from: Type, isPlace: boolean, length: number): Part[] | undefined => {
    if (from.id === wanted.id && (isPlace || !assignable)) return [];
    if (length === 0) return undefined;
    const parts = (from.parts?.(scope) ?? []).filter((part) => part.kind || scope.depth > 0);
    return dice.attempt(parts.map((part) => () => {
      const rest = route(part.type, part.kind === "place", length - 1);
      return rest && [part, ...rest];
    }));
  };
  const length = dice.between(1, LONGEST_PATH);
  return dice.attempt(scope.variables.map(({ name, type, mutable = false }) => () => {
    return route(type, mutable, length)?.reduce((code, part) => part.code(code, deeper(scope)), name);
  }));
}

/** The part that is reached by appending `suffix`, such as `.size` or `[0]`. */
export function member(suffix: string, type: Type, kind: Part["kind"] = "place"): Part {
  return { type, kind, code: (of) => of + suffix };
}

/** An expression that has the value of `code` and prints when it is evaluated. */
export function traced(scope: Scope, code: string): string {
  return `trace(${scope.dice.between(0, 999)}, ${code})`;
}

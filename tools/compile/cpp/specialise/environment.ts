/** The types of a function's variables and values at one point of it. */
import type { Instruction, Variable } from "../ir/ir.ts";
import { join, type Type } from "../ir/types.ts";

/** What a variable holds here. */
export interface Binding {
  type: Type;
  /**
   * The typed variables of the stores that may have put it there. A load merges them, so that a variable is split
   * into webs, each with a type of its own. A captured variable is not split, and has none.
   */
  definitions: readonly Variable[];
}

/** It never changes; `undefined` in its place stands for a point that cannot be reached. */
export interface Environment {
  variables: ReadonlyMap<Variable, Binding>;
  /** What tests have shown of values. */
  values: ReadonlyMap<Instruction, Type>;
}

export const EMPTY: Environment = { variables: new Map(), values: new Map() };

/** `environment`, after a variable has been assigned or tested. */
export function bound(environment: Environment, variable: Variable, binding: Binding): Environment {
  return { ...environment, variables: new Map(environment.variables).set(variable, binding) };
}

/** What a variable holds where two ways meet. It is `a` itself if that covers both. */
export function joinBindings(a: Binding, b: Binding): Binding {
  if (a === b) return a;
  const type = join(a.type, b.type);
  const added = b.definitions.filter((one) => !a.definitions.includes(one));
  if (a.definitions === b.definitions) return type === a.type ? a : { ...a, type };
  // A captured variable gets a new list all the same, since the list also tells whether it may have been assigned.
  return type === a.type && !added.length && a.definitions.length
    ? a
    : { type, definitions: [...a.definitions, ...added] };
}

/** The environment where two ways meet. */
export function merged(a: Environment | undefined, b: Environment | undefined): Environment | undefined {
  if (!a || !b || a === b) return a ?? b;
  const values = new Map([...a.values].filter(([value, type]) => b.values.get(value) === type));
  if (a.variables === b.variables) return { variables: a.variables, values };
  const variables = new Map<Variable, Binding>();
  for (const [variable, binding] of a.variables) {
    const other = b.variables.get(variable);
    if (other || binding.definitions.length) variables.set(variable, other ? joinBindings(binding, other) : binding);
  }
  for (const [variable, binding] of b.variables) {
    if (!a.variables.has(variable) && binding.definitions.length) variables.set(variable, binding);
  }
  return { variables, values };
}

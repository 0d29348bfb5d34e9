// What the generator knows at one point of a program: the types, the variables, and what may be written there.
import type { Dice } from "./dice.ts";

/** The parts of the language that a seed may leave out. */
export const FEATURES = [
  "accessors",
  "bigint",
  "built-in errors",
  "classes",
  "closures",
  "collections",
  "coroutines",
  "enums",
  "exceptions",
  "fractions",
  "generators",
  "holes",
  "int",
  "kernels",
  "mixed kinds",
  "mutation",
  "objects",
  "optionals",
  "ownership",
  "records",
  "regexps",
  "sparse keys",
  "typed arrays",
  "undefined",
  "unions",
] as const;
export type Feature = typeof FEATURES[number];

/** A type of the generated program, with the code that can be written for its values. `of` is code for one of them. */
export interface Type {
  /** Tells types apart where the annotation does not: whole and fractional numbers are both `number`. */
  id: string;
  annotation: string;
  /** Whether TypeScript infers the annotation from any value. */
  inferred?: boolean;
  /** Whether a value may be `null` or `undefined`. */
  nullable?: boolean;
  /** Whether TypeScript narrows a variable of the type by what is assigned to it. */
  narrows?: boolean;
  /** An expression for a new value. */
  create(scope: Scope): string;
  /** An expression for the value as a string. It may repeat `of`. */
  show(of: string): string;
  parts?(scope: Scope): Part[];
  /** A statement that changes the value in place or takes it apart. It may repeat `of`, which is a constant's name. */
  use?(of: string, scope: Scope): string;
  iterate?(of: string, scope: Scope): Iteration | undefined;
}

/** A value that can be had from another: a field, an element, the result of a method or of a call. */
export interface Part {
  type: Type;
  /** A "place" can be assigned to. Neither it nor a "constant" has an effect or needs subexpressions. */
  kind?: "place" | "constant";
  code(of: string, scope: Scope): string;
}

/** The head of a `for…of` loop. */
export interface Iteration {
  pattern: string;
  source: string;
  variables: Variable[];
  /** Whether the loop needs a counter to be sure to end soon. */
  endless?: boolean;
}

export interface Variable {
  name: string;
  type: Type;
  mutable?: boolean;
}

/** What all the scopes of one seed share. */
export interface Unit {
  seed: number;
  features: ReadonlySet<Feature>;
  /** The types that variables are drawn from. */
  types: Type[];
  names: Set<string>;
}

export interface Scope {
  dice: Dice;
  unit: Unit;
  variables: Variable[];
  /** How many more levels an expression may have. */
  depth: number;
  /** How many more levels of blocks may be opened. */
  nesting: number;
  /** About how often this code runs in one call of its function. */
  repeats: number;
  /** About how many statements one call of the function runs. */
  cost: { steps: number };
  /**
   * Closures call nothing, so they cannot recurse by being reassigned. The callbacks of `map` and its kin call only
   * closures, which hold no statements, so an array cannot shrink under them.
   */
  calls: "anything" | "closures" | "nothing";
  mayThrow: boolean;
  /** The labels of the enclosing loops. */
  loops: string[];
  returns?: Type;
  yields?: Type;
}

/** Good names in TypeScript that are taken in C++. */
const AWKWARD_NAMES = ["auto", "double", "errno", "long", "main", "signed", "std", "template", "time", "union", "y1"];
const MOST_STEPS_PER_CALL = 1500;
const MOST_REPEATS = 30;

export function has(scope: Scope, feature: Feature): boolean {
  return scope.unit.features.has(feature);
}

export function localName({ dice, unit }: Scope, stem: string): string {
  const awkward = dice.pick(AWKWARD_NAMES);
  const name = dice.chance(0.03) && !unit.names.has(awkward) ? awkward : `${stem}${unit.names.size}`;
  unit.names.add(name);
  return name;
}

/** A name that no other seed uses. */
export function globalName({ unit }: Scope, stem: string): string {
  const name = `${stem}${unit.names.size}_${unit.seed}`;
  unit.names.add(name);
  return name;
}

export function variable(scope: Scope, type: Type, stem = "v"): Variable {
  return { name: localName(scope, stem), type };
}

export function anyType(scope: Scope): Type {
  return scope.dice.pick(scope.unit.types);
}

export function deeper(scope: Scope): Scope {
  return { ...scope, depth: scope.depth - 1 };
}

export function seeing(scope: Scope, ...variables: Variable[]): Scope {
  return { ...scope, variables: [...scope.variables, ...variables] };
}

/** The scope without the variables in `code`, for a branch where TypeScript may have narrowed them to `never`. */
export function hiding(scope: Scope, code: string): Scope {
  const words = new Set(code.match(/\w+/g));
  return { ...scope, variables: scope.variables.filter(({ name }) => !words.has(name)) };
}

export function repeated(scope: Scope, times: number): Scope {
  return { ...scope, repeats: scope.repeats * times };
}

export function mayLoop(scope: Scope): boolean {
  return scope.repeats <= MOST_REPEATS;
}

export function mayCall(scope: Scope, steps: number): boolean {
  return scope.calls === "anything" && scope.repeats * steps <= MOST_STEPS_PER_CALL;
}

export function spend(scope: Scope, steps: number): void {
  scope.cost.steps += scope.repeats * steps;
}

/** The scope of a callback that an array's method calls for each element. */
export function inCallback(scope: Scope, ...parameters: Variable[]): Scope {
  const calls = scope.calls === "nothing" ? "nothing" : "closures";
  return { ...repeated(seeing(scope, ...parameters), 8), calls };
}

/** The scope of the body of a function declared here. */
export function inFunction(scope: Scope, ...parameters: Variable[]): Scope {
  const fresh = { repeats: 1, cost: { steps: 1 }, mayThrow: false, loops: [], returns: undefined, yields: undefined };
  return { ...seeing(scope, ...parameters), ...fresh };
}

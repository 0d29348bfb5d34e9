/** Types: what inference knows of the values that reach a place. */
import type { Constant } from "../syntax/tree.ts";
import type { Callable } from "./instances.ts";
import {
  clamped,
  INT32,
  INT64,
  type Range,
  SAFE,
  signed,
  spanning,
  UNBOUNDED,
  unsigned,
  widened,
  within,
} from "./ranges.ts";
import type { Shape } from "./shapes.ts";

/**
 * A `Whole` number is proved so. A `Likely` one is whole unless the input is odd, as with `Number(text)`: the program
 * checks it as it runs, and starts over with doubles if it must.
 */
export enum Grade {
  Whole,
  Likely,
  Real,
}

/** What the items of each kind of typed array are. */
export const TYPED_ARRAYS = {
  Int8Array: signed(8),
  Uint8Array: unsigned(8),
  Uint8ClampedArray: unsigned(8),
  Buffer: unsigned(8),
  Int16Array: signed(16),
  Uint16Array: unsigned(16),
  Int32Array: signed(32),
  Uint32Array: unsigned(32),
  Float32Array: undefined,
  Float64Array: undefined,
  BigInt64Array: signed(64),
  BigUint64Array: unsigned(64),
} as const;

/** The name of a kind of typed array. */
export type TypedKind = keyof typeof TYPED_ARRAYS;

/** A kind of value whose contents are described by a shape. */
export type ShapeKind = "array" | "object" | "map" | "set" | "iterator";

/** The values of one kind. `value` is there when there is only one. */
export type Atom =
  /** `missing` marks the result of a failed read, which stops the program unless the code expects it. */
  | { kind: "undefined"; missing: boolean }
  | { kind: "null" }
  | { kind: "boolean"; value?: boolean }
  | { kind: "number"; grade: Grade; value?: number } & Range
  | { kind: "bigint" } & Range
  /** `choices` lists the values while they are few, so that one of them can name a field. */
  | { kind: "string"; value?: string; choices?: string[] }
  | { kind: ShapeKind; shape: Shape }
  /** `groups` counts the whole match too. */
  | { kind: "regexp"; groups?: number }
  | { kind: TypedKind | "ArrayBuffer" }
  | { kind: "function"; callables: Callable[] };

/** The atoms of one kind. */
export type AtomOf<Kind extends Atom["kind"]> = Atom extends infer A
  ? A extends { kind: infer K } ? Kind extends K ? A : never
  : never
  : never;

/** At most one atom of each kind, in the order of {@linkcode KINDS}. Empty, it is the type of what never happens. */
export type Type = readonly Atom[];

/** Every kind of value. The position of each is its tag in the runtime's `Value`. */
export const KINDS: readonly string[] = [
  ...["undefined", "null", "boolean", "number", "bigint", "string"],
  ...["array", "object", "map", "set", "iterator", "regexp", "function", ...Object.keys(TYPED_ARRAYS), "ArrayBuffer"],
];

export const NEVER: Type = [];
export const UNDEFINED: Type = [{ kind: "undefined", missing: false }];
export const MISSING: Type = [{ kind: "undefined", missing: true }];
export const BOOLEAN: Type = [{ kind: "boolean" }];
export const STRING: Type = [{ kind: "string" }];
export const INT: Type = whole(INT32);
export const WHOLE: Type = whole(SAFE);
export const LENGTH: Type = whole(unsigned(31));
/** An index, or -1. */
export const FOUND: Type = whole({ lo: -1n, hi: INT32.hi - 1n });
export const BIGINT: Type = bigint(UNBOUNDED);
export const LIKELY: Type = [{ kind: "number", grade: Grade.Likely, ...SAFE }];
export const REAL: Type = [{ kind: "number", grade: Grade.Real, ...SAFE }];

/** Counts everything that inference learns. A round that adds nothing to it is the last. */
export const progress = { count: 0 };

/** Sets a property, counting it as progress if that changes it. */
export function learn<T, Key extends keyof T>(holder: T, key: Key, value: T[Key]): void {
  if (holder[key] === value) return;
  holder[key] = value;
  progress.count++;
}

/** Adds to a set, and says whether that was progress. */
export function include<T>(set: Set<T>, item: T): boolean {
  if (set.has(item)) return false;
  set.add(item);
  progress.count++;
  return true;
}

/** Whole numbers in `range`. */
export function whole(range: Range): Type {
  const { lo, hi } = clamped(within(range, SAFE) ? range : spanning(range.lo, 0n, range.hi), INT64);
  return [{ kind: "number", grade: Grade.Whole, lo, hi, value: lo === hi ? Number(lo) : undefined }];
}

export function bigint({ lo, hi }: Range): Type {
  return [{ kind: "bigint", lo, hi }];
}

/** The type of just one value. */
export function typeOfConstant(value: Constant): Type {
  if (value === undefined || value === null) return value === null ? [{ kind: "null" }] : UNDEFINED;
  if (typeof value === "bigint") return bigint(spanning(value));
  if (typeof value === "boolean") return [{ kind: "boolean", value }];
  if (typeof value === "string") return [{ kind: "string", value, choices: [value] }];
  const isWhole = Number.isInteger(value) && Math.abs(value) <= 2 ** 53 && !Object.is(value, -0);
  return isWhole ? whole(spanning(BigInt(value))) : [{ kind: "number", grade: Grade.Real, ...SAFE, value }];
}

/** The type of an item of a typed array. */
export function itemOfTyped(kind: TypedKind): Type {
  const range = TYPED_ARRAYS[kind];
  return !range ? REAL : kind.startsWith("Big") ? bigint(range) : whole(range);
}

export function isTyped(kind: string): kind is TypedKind {
  return kind in TYPED_ARRAYS;
}

export function isNullish({ kind }: Atom): boolean {
  return kind === "undefined" || kind === "null";
}

export function isPrimitive({ kind }: Atom): boolean {
  return KINDS.indexOf(kind) <= KINDS.indexOf("string");
}

/** `type` without undefined and null. */
export function present(type: Type): Type {
  return type.some(isNullish) ? type.filter((atom) => !isNullish(atom)) : type;
}

/** The atom of one kind, if `type` has it. */
export function atomOf<Kind extends Atom["kind"]>(type: Type, kind: Kind): AtomOf<Kind> | undefined {
  return type.find((atom) => atom.kind === kind) as AtomOf<Kind> | undefined;
}

/** The atom of one kind, if `type` has no other. */
export function only<Kind extends Atom["kind"]>(type: Type, kind: Kind): AtomOf<Kind> | undefined {
  return type.length === 1 ? atomOf(type, kind) : undefined;
}

/** The one boolean, number, bigint or string that `type` holds. */
export function knownValue(type: Type): Constant {
  const [atom] = type;
  if (type.length !== 1) return undefined;
  return atom.kind === "bigint"
    ? (atom.lo === atom.hi ? atom.lo : undefined)
    : "value" in atom
    ? atom.value
    : undefined;
}

const MOST_CHOICES = 8;

function joinStrings(a: AtomOf<"string">, b: AtomOf<"string">): Atom {
  if (!a.choices) return a;
  const choices = b.choices && [...new Set([...a.choices, ...b.choices])];
  if (!choices || choices.length > MOST_CHOICES) return STRING[0];
  return choices.length === a.choices.length ? a : { kind: "string", choices };
}

/** Returns `a` itself if `b` adds nothing to it. */
function joinAtoms(a: Atom, b: Atom): Atom {
  if ("shape" in a) return a.shape.merge((b as typeof a).shape), a;
  if (a.kind === "undefined") return a.missing && !(b as typeof a).missing ? b : a;
  if (a.kind === "function") {
    const added = (b as typeof a).callables.filter((callable) => !a.callables.includes(callable));
    return added.length ? { kind: "function", callables: [...a.callables, ...added] } : a;
  }
  if (a.kind === "regexp") return a.groups === undefined || a.groups === (b as typeof a).groups ? a : { kind: a.kind };
  if (a.kind === "string") return joinStrings(a, b as typeof a);
  const keepsValue = !("value" in a) || a.value === undefined || Object.is(a.value, (b as typeof a).value);
  if (!("lo" in a)) return keepsValue ? a : { kind: a.kind } as Atom;
  const other = b as AtomOf<"number">;
  const isCovered = other.lo >= a.lo && other.hi <= a.hi && (a.kind === "bigint" || other.grade <= a.grade);
  if (isCovered && keepsValue) return a;
  const range = spanning(a.lo, a.hi, other.lo, other.hi);
  return a.kind === "bigint" ? { ...a, ...range } : { kind: "number", grade: Math.max(a.grade, other.grade), ...range };
}

/** The type that holds both. Shapes that meet become one. Returns `a` itself if `b` adds nothing to it. */
export function join(a: Type, b: Type): Type {
  let result = a;
  for (const atom of b) {
    const old = result.find(({ kind }) => kind === atom.kind);
    const joined = old ? joinAtoms(old, atom) : atom;
    if (joined === old) continue;
    result = [...result.filter((other) => other !== old), joined].sort((x, y) =>
      KINDS.indexOf(x.kind) - KINDS.indexOf(y.kind)
    );
  }
  // What shares a place with another kind must fit in the runtime's `Value`.
  if (present(result).length > 1) {
    for (const atom of result) if ("shape" in atom) atom.shape.note("hasIdentity");
  }
  return result;
}

/** How many times a slot's range may grow before it is widened. */
const EXACT_GROWTHS = 3;
/** Widening takes a number no further than the first of these that holds it. */
const NUMBER_LIMITS = [SAFE, signed(57)];

/** A place that values are stored in: a variable, a field, a function's result or the items of an array. */
export class Slot {
  private growths = 0;
  constructor(public type: Type = NEVER) {}

  add(type: Type): void {
    const before = this.type;
    const joined = join(before, type);
    if (joined === before) return;
    progress.count++;
    // Merging shapes may have added to this very slot meanwhile.
    this.type = ++this.growths <= EXACT_GROWTHS ? join(this.type, joined) : join(
      this.type,
      joined.map((atom) => {
        const old = atomOf(before, atom.kind);
        if (!old || !("lo" in old) || !("lo" in atom) || old === atom) return atom;
        const range = widened(old, atom);
        const limit = NUMBER_LIMITS.find((limit) => within(atom, limit)) ?? INT64;
        return { ...atom, ...atom.kind === "number" ? clamped(range, limit) : range };
      }),
    );
  }
}

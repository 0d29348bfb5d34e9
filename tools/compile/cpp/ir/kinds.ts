/** The kinds of value, each a bit. The runtime's `Kind` lists them in the same order. */

export const UNDEFINED = 1 << 0;
export const NULL = 1 << 1;
/** A hole in an array, a property that is not there, or a variable before its declaration. No expression gives it. */
export const ABSENT = 1 << 2;
export const BOOLEAN = 1 << 3;
export const NUMBER = 1 << 4;
export const BIGINT = 1 << 5;
export const STRING = 1 << 6;
export const SYMBOL = 1 << 7;
export const FUNCTION = 1 << 8;
export const OBJECT = 1 << 9;
export const ARRAY = 1 << 10;
/** What a property holds if it is an accessor, or lacks an attribute. */
export const DESCRIPTOR = 1 << 11;
/** The hash table inside a Map, a Set or a dictionary. */
export const TABLE = 1 << 12;
/** The compiled form of a regular expression. */
export const PATTERN = 1 << 13;
/** An object that is made once and is known by its identity, as a function is: a prototype, or a package's sentinel. */
export const SINGLETON = 1 << 14;

/** The classes of typed arrays, whose kinds follow. */
export const TYPED_NAMES: string[] = [
  ...["Int8Array", "Uint8Array", "Uint8ClampedArray", "Buffer", "Int16Array", "Uint16Array", "Int32Array"],
  ...["Uint32Array", "Float32Array", "Float64Array", "BigInt64Array", "BigUint64Array"],
];

const KIND_NAMES = [
  ...["undefined", "null", "absent", "boolean", "number", "bigint", "string", "symbol", "function", "object", "array"],
  ...["descriptor", "table", "pattern", "singleton", ...TYPED_NAMES],
];

export const ANY: number = (1 << KIND_NAMES.length) - 1;
export const TYPED: number = ANY & -(SINGLETON << 1);
export const NULLISH: number = UNDEFINED | NULL | ABSENT;
export const PRIMITIVE: number = FUNCTION - 1;

/** The kinds for which `typeof` gives each word. */
export const TYPEOF: Map<string, number> = new Map([
  ["undefined", UNDEFINED],
  ["boolean", BOOLEAN],
  ["number", NUMBER],
  ["bigint", BIGINT],
  ["string", STRING],
  ["symbol", SYMBOL],
  ["function", FUNCTION],
  ["object", NULL | OBJECT | SINGLETON | ARRAY | TYPED | TABLE | PATTERN | DESCRIPTOR],
]);

/** The text of a symbol starts with this noncharacter, so that a key of either kind is one string. */
export const SYMBOL_MARK = "\ufdd0";
/** The key of a private member or of an internal slot starts with this one. */
export const HIDDEN_MARK = "\ufdd1";

/** The number of a single kind's bit. */
export function kindIndex(kind: number): number {
  return 31 - Math.clz32(kind);
}

/** The name of a single kind. */
export function kindName(kind: number): string {
  return KIND_NAMES[kindIndex(kind)];
}

/** The kind of a class of typed arrays. */
export function typedKind(name: string): number {
  return 1 << KIND_NAMES.indexOf(name);
}

/** The single kinds in a set, from the lowest. */
export function eachKind(kinds: number): number[] {
  const all: number[] = [];
  for (; kinds; kinds &= kinds - 1) all.push(kinds & -kinds);
  return all;
}

/** The key of an internal slot, which the prelude writes as `$name`. */
export function slotKey(name: string): string {
  return `${HIDDEN_MARK}$${name}`;
}

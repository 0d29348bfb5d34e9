/**
 * What the compiler offers to the prelude alone, as `native.name(…)`. No call converts or checks its operands.
 *
 * The prelude is compiled with the program, once for each set of types, so a test of a type costs nothing. In it:
 * - A name that starts with `$` is an internal slot, which programs cannot see. One that nothing sets folds away.
 * - Calling a class without `new` calls its `static $call`.
 * - Two objects that meet in one variable or array get one shape for good, so unrelated values are kept apart. A
 *   recursion must not pass on an object that it made, since its calls would then share one instance.
 * - There are no guesses, so items go through `has`, `item` and `put`.
 */
// deno-lint-ignore-file no-explicit-any

/** Any JavaScript value. The prelude is compiled anew for the types that each use gives it. */
export type Any = any;

/** A hash table that keeps its keys in the order of insertion, and compares them as a Map does. */
export interface Table {
  readonly table: unique symbol;
}

/** A compiled regular expression. */
export interface Pattern {
  readonly pattern: unique symbol;
}

/** The kinds of error that the runtime throws itself. */
export const enum Failure {
  Error,
  TypeError,
  RangeError,
  SyntaxError,
  ReferenceError,
}

/** The operations whose meaning depends on types, which the specialiser knows by name. */
export interface Intrinsics {
  /** Refuses the program, if it can get here, at the user's line. `message` must be a constant. */
  refuse(message: string): never;
  /** `value`, which is known to be neither undefined nor null. */
  present<T>(value: T | undefined | null): T;
  /** Undefined, as from a failed read: the caller's compiler may guess that it does not happen. */
  missing(): undefined;
  /** Whether a string or a number is this constant, whenever the program runs. Always decided at compile time. */
  isConstant(value: Any, constant: string | number): boolean;
  /** `value`, but not as a constant, so that the function that gets it is not compiled anew for each. */
  opaque<T>(value: T): T;
  /** `condition`, which the compiler may guess to be true. */
  isUsually(condition: boolean): boolean;
  /** Whether it is an object, an array or a function. */
  isObject(value: Any): boolean;
  isNullish(value: Any): value is undefined | null;
  /** Whether the program can catch an error. Decided at compile time. */
  catches(): boolean;
  /** Makes it a program that can. */
  useHandlers(): void;
  /** Has `runEvents`, of `events.ts`, called when the program's own statements have ended. */
  useEvents(): void;
  /** The symbol with this unique text. A constant text gives a constant key. */
  symbol(text: string): symbol;
  /** The text that a symbol was made of. */
  symbolText(symbol: symbol): string;

  // Numbers. Each operand is a number, or where it says so a bigint.
  floor(x: number): number;
  ceil(x: number): number;
  round(x: number): number;
  trunc(x: number): number;
  abs(x: number): number;
  min(a: number, b: number): number;
  max(a: number, b: number): number;
  isInteger(x: number): boolean;
  /** `x`, which the compiler may guess to be neither infinite nor NaN. */
  usuallyFinite(x: number): number;
  /** ToIntegerOrInfinity, clamped to ±2^53. */
  integer(x: number): number;
  mulMod(a: number, b: number, modulus: number): number;
  /** Throws a RangeError for a number that is not whole. */
  toBigint(x: number): bigint;
  fromBigint(x: bigint): number;
  asUintN(bits: number, x: bigint): bigint;
  asIntN(bits: number, x: bigint): bigint;
  /** SameValueZero. */
  same(a: Any, b: Any): boolean;

  // Arrays and typed arrays. `has`, `item` and `put` also take strings and objects, as `in`, `[]` and `[] =`.
  isArray(value: Any): value is Any[];
  isTyped(value: Any): boolean;
  /** Whether it is a typed array, or an array that is kept in one block. Only those take the four block operations. */
  isDense(value: Any): boolean;
  /** The name of a typed array's class, such as "Int32Array" or "Buffer", as a constant. */
  typedName(array: Any): string;
  /** A new array of holes. Throws a RangeError for a bad length. */
  newArray(length: number): Any[];
  /** A new typed array of zeros. `name` is a constant. Throws a RangeError for a bad length. */
  newTyped(name: string, length: number): Any;
  /** A typed array on the buffer that `bytes` lies in. The offset counts from the buffer's start. */
  newView(name: string, bytes: Uint8Array, byteOffset: number, length: number): Any;
  /** Whether there is an item at a whole index from 0 up: it is within the length, and no hole. */
  has(items: Any, index: number): boolean;
  /** The item at an index where `has` is true. */
  item(items: Any, index: number): Any;
  /** Replaces the item or the hole at an index within the length. */
  put(items: Any, index: number, value: Any): void;
  /** Whether the array has ever had a hole, or may get one. Decided at compile time. */
  mayHaveHoles(items: Any): boolean;
  /**
   * Whether the array has become too short for an index that it had when the prelude's function was called. False at
   * compile time if nothing shortens it, and the compiler may guess that it is false.
   */
  isCutOff(items: Any[], index: number): boolean;
  /** The least index from `from` on that may have an item. Only a sparse array skips any, at most to its length. */
  nextIndex(items: Any, from: number): number;
  /** Appends an item to an array. */
  push(items: Any[], value: Any): void;
  /** Notes that the program is likely to write past the end of an array. */
  mayGrow(items: Any): void;
  /** Appends a hole to an array, which from then on may have holes. */
  pushHole(items: Any[]): void;
  /** Makes room for so many items in all. It changes nothing that can be seen. */
  reserve(items: Any[], capacity: number): void;
  /** Removes the first place of an array that is not empty, in constant time if it is dense. */
  dropFirst(items: Any[]): void;
  /** Shortens an array. */
  truncate(items: Any[], length: number): void;
  /** Block operation: a copy of the items from `from` up to `to`, which lie within the length, in that order. */
  slice<T>(items: T, from: number, to: number): T;
  /** Block operation: puts `value` in those places. */
  fill(items: Any, value: Any, from: number, to: number): void;
  /** Block operation: copies `count` items, as `memmove` does. Typed arrays must be of one kind. */
  move(target: Any, at: number, source: Any, from: number, count: number): void;
  /**
   * Block operation: a stable sort of a dense array that has no holes or undefined. `order` returns a number, and gets
   * the same pairs as in V8 if it has effects. It sees the array as it was before.
   */
  sort(items: Any, order: (a: Any, b: Any) => number): void;
  /** The strings of a dense array without holes, with `separator` between them. Its items may be any primitives. */
  join(items: Any, separator: string): string;
  /**
   * Whether all that an array or a struct may ever hold is a number, a bigint, a string or a boolean. At compile time.
   */
  holdsPrimitives(items: Any): boolean;
  /**
   * Calls `visit` on each item of an array, with undefined for a hole. For a tuple, such as a rest parameter, it does
   * so without a loop, so that each item keeps its own type.
   */
  each(items: Any[], visit: (item: Any, index: number) => void): void;

  /** Prints a line as `console.log` does, if it is known to be just primitives and no template. Says whether it is. */
  printPrimitives(stream: number, values: Any[]): boolean;

  // Tables. A position is 0 before the first entry and after the last, and stays valid while the table changes.
  newTable(): Table;
  copyTable(table: Table): Table;
  tableSize(table: Table): number;
  tableHas(table: Table, key: Any): boolean;
  /** The value, or else what `missing` gives. */
  tableGet(table: Table, key: Any): Any;
  tableSet(table: Table, key: Any, value: Any): void;
  tableDelete(table: Table, key: Any): boolean;
  tableClear(table: Table): void;
  tableNext(table: Table, position: number): number;
  tableKey(table: Table, position: number): Any;
  tableValue(table: Table, position: number): Any;

  // Objects, which include arrays and functions. A key is a string, a symbol or a number.
  /** A new object. `prototype` is a plain object or null. */
  create(prototype: Any): Any;
  prototypeOf(object: Any): Any;
  /**
   * Gives `visit(prototypeOf(object))`, but builds a call for each possible prototype, so that their shapes do not
   * merge.
   */
  withPrototype<T>(object: Any, visit: (prototype: Any) => T): T;
  setPrototype(object: Any, prototype: Any): void;
  /** `object[key]`, with `receiver` as the `this` of a getter. */
  get(object: Any, key: PropertyKey, receiver: Any): Any;
  /** `receiver[key] = value`, where the search for a setter starts at `object`. */
  set(object: Any, key: PropertyKey, value: Any, receiver: Any): void;
  hasOwn(object: Any, key: PropertyKey): boolean;
  /** What an own property that exists holds: its value, or a descriptor. */
  getOwn(object: Any, key: PropertyKey): Any;
  /** Whether an own property is one that is never enumerable, such as a class's method or an array's length. */
  isHidden(object: Any, key: PropertyKey): boolean;
  /** Adds or replaces an own property, with a value or a descriptor. It calls no setter and heeds no attribute. */
  setOwn(object: Any, key: PropertyKey, value: Any): void;
  deleteOwn(object: Any, key: PropertyKey): void;
  /**
   * Calls `visit` on each own property but the items of an array or a string, in JavaScript's order, with symbols too.
   * `held` is a value or a descriptor, and `isMethod` marks what a class declares, which is not enumerable. For an
   * object with fixed keys there is no loop, so that each key is a constant and each value keeps its own type.
   */
  eachOwn(object: Any, visit: (key: string | symbol, held: Any, isMethod: boolean) => void, skipsMethods?: true): void;
  /** If `source` is a plain struct, gives `target` its fields but the symbols, converted. Says whether it is one. */
  convertInto(target: Any, source: Any, convert: (value: Any) => Any): boolean;
  /** Marks an object as a descriptor: what a property holds if it is an accessor or lacks an attribute. */
  descriptor(object: Any): Any;
  isDescriptor(held: Any): boolean;
  /** The object that a descriptor was made of. */
  descriptorFields(held: Any): Any;
  /** Calls `target` with a `this` and an array of arguments. */
  apply(target: Any, self: Any, items: Any[]): Any;
  construct(target: Any, items: Any[], newTarget: Any): Any;
  /** Whether a function was written as a class. */
  isClass(target: Any): boolean;
}

type MathName =
  | `${"" | "a"}${"sin" | "cos" | "tan"}${"" | "h"}`
  | `log${"" | "1p" | "2" | "10"}`
  | "sqrt"
  | "cbrt"
  | "exp"
  | "expm1"
  | "fround";

/** The rows of `ir/primitives.ts`. */
export interface Primitives extends Record<MathName, (x: number) => number> {
  atan2(y: number, x: number): number;
  random(): number;
  imul(a: number, b: number): number;
  clz32(bits: number): number;
  ctz32(bits: number): number;
  countOnes(bits: number): number;

  parseFloat(text: string): number;
  parseInt(text: string, radix: number): number;
  parseBigint(text: string): bigint;
  textInRadix(x: number, radix: number): string;
  bigintInRadix(x: bigint, radix: number): string;
  toFixed(x: number, decimals: number): string;
  toExponential(x: number, decimals: number): string;
  toPrecision(x: number, digits: number): string;

  codeAt(text: string, index: number): number;
  pointAt(text: string, index: number): number;
  part(text: string, from: number, to: number): string;
  sliceText(text: string, from: number, to: number): string;
  hasAt(text: string, wanted: string, index: number): boolean;
  indexOf(text: string, wanted: string, from: number): number;
  trim(text: string): string;
  trimStart(text: string): string;
  trimEnd(text: string): string;
  cycled(text: string, total: number): string;
  toUpperCase(text: string): string;
  toLowerCase(text: string): string;
  localeCompare(a: string, b: string): number;
  split(text: string, separator: string): string[];
  splitAtBlanks(text: string, inRuns: boolean): string[];
  fromCharCode(code: number): string;
  arrayIndexOf(key: string): number;
  encode(text: string): Uint8Array;
  decode(bytes: Uint8Array): string;

  byteOffset(array: Any): number;
  bufferBytes(array: Any): Uint8Array;
  subarray<T>(array: T, from: number, to: number): T;
  sortAscending(array: Any): void;

  compilePattern(source: string, flags: string): Pattern;
  groupCount(pattern: Pattern): number;
  groupName(pattern: Pattern, group: number): string;
  search(pattern: Pattern, text: string, from: number, isSticky: boolean): boolean;
  groupStart(pattern: Pattern, group: number): number;
  groupEnd(pattern: Pattern, group: number): number;

  readAll(): string;
  readLine(): string;
  readText(): string;
  readBytes(all: boolean): Uint8Array;
  readInto(bytes: Uint8Array): number;
  hasUnread(): boolean;
  awaitInput(milliseconds: number): boolean;
  print(stream: number, value: string | number | bigint | boolean | null | undefined): void;
  /** As `print`, but with the sign of -0 and the `n` of a bigint. */
  display(stream: number, value: string | number | bigint | boolean | null | undefined): void;
  printBytes(stream: number, bytes: Uint8Array): void;
  flush(): void;
  exit(code: number): never;
  uptime(): number;
  dateNow(): number;
  sleep(milliseconds: number): void;
  processId(): number;
  hasEnvironment(name: string): boolean;
  environment(name: string): string;
  environmentNames(): string[];
  baked(name: string): string;

  fail(kind: Failure, message: string): never;
  failureKind(): Failure;
  failureMessage(): string;
  printThrowPlace(): void;
}

/** Everything that the prelude can call as `native.name(…)`. */
export interface Native extends Intrinsics, Primitives {}

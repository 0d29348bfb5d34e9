/** What the typed arrays have in common. A `name` is that of a class, such as "Int32Array", and always a constant. */
import { ArrayBuffer } from "./array_buffer.ts";
import { toBigint } from "./bigint.ts";
import { checkFunction, endOf, startOf, toIndex, toInteger, toObject } from "./conversions.ts";
import { EntryIterator, IndexIterator, ItemIterator } from "./iteration.ts";
import { type Any, Failure, type Native } from "./native.ts";
import * as sequences from "./sequences.ts";
import { itemWithin, lengthOf } from "./sequences.ts";

declare const native: Native;

export class TypedArray {
  static from(this: Any, source: Any, convert?: Any, self?: Any): Any {
    if (convert !== undefined) checkFunction(convert);
    const items = listOf(source);
    const length = lengthOf(items);
    const array = instanceOf(this, length);
    for (let i = 0; i < length; i++) {
      const item = itemWithin(items, i);
      store(array, i, convert === undefined ? item : native.apply(convert, self, [item, i]));
    }
    return array;
  }

  static of(this: Any, ...values: Any[]): Any {
    const array = instanceOf(this, values.length);
    native.each(values, (value, i) => store(array, i, value));
    return array;
  }

  get BYTES_PER_ELEMENT(): number {
    return itemSize(native.typedName(checked(this)));
  }

  get buffer(): ArrayBuffer {
    return new ArrayBuffer(0, undefined, native.bufferBytes(checked(this)));
  }

  get byteOffset(): number {
    return native.byteOffset(checked(this));
  }

  get byteLength(): number {
    return checked(this).length * this.BYTES_PER_ELEMENT;
  }

  get [Symbol.toStringTag](): string | undefined {
    if (!native.isTyped(this)) return undefined;
    return native.typedName(this) === "Buffer" ? "Uint8Array" : native.typedName(this);
  }

  set(source: Any, offset?: Any): void {
    const array = checked(this);
    const at = toInteger(offset);
    const items = typeof source === "string" ? source : toObject(source);
    const count = lengthOf(items);
    if (at < 0 || at + count > array.length) native.fail(Failure.RangeError, "offset is out of bounds");
    const mayOverlap = native.isTyped(items) && native.typedName(items) !== native.typedName(array);
    copyInto(array, at, mayOverlap ? native.slice(items, 0, count) : items, count);
  }

  subarray(start?: Any, end?: Any): Any {
    const array = checked(this);
    return native.subarray(array, toInteger(start), end === undefined ? array.length : toInteger(end));
  }

  slice(start?: Any, end?: Any): Any {
    const array = checked(this);
    const from = startOf(start, array.length);
    return native.slice(array, from, end === undefined ? array.length : native.max(from, endOf(end, array.length)));
  }

  fill(value: Any, start?: Any, end?: Any): Any {
    const array = checked(this);
    return sequences.fill(array, toItem(array, value), start, end);
  }

  copyWithin(target: Any, start: Any, end?: Any): Any {
    return sequences.copyWithin(checked(this), target, start, end);
  }

  map(convert: Any, self?: Any): Any {
    const array = checked(this);
    checkFunction(convert);
    const results = native.newTyped(native.typedName(array), array.length);
    for (let i = 0; i < array.length; i++) {
      store(results, i, native.apply(convert, self, [native.item(array, i), i, array]));
    }
    return results;
  }

  filter(test: Any, self?: Any): Any {
    const array = checked(this);
    return create(native.typedName(array), sequences.filter(array, test, self));
  }

  sort(order?: Any): Any {
    sequences.checkOrder(order);
    const array = checked(this);
    if (order === undefined) native.sortAscending(array);
    else native.sort(array, (a, b) => +order(a, b));
    return array;
  }

  toSorted(order?: Any): Any {
    return copyOf(this).sort(order);
  }

  reverse(): Any {
    return sequences.reverse(checked(this));
  }

  toReversed(): Any {
    return sequences.reverse(copyOf(this));
  }

  with(index: Any, value: Any): Any {
    const position = toInteger(index);
    const item = toItem(checked(this), value);
    const copy = copyOf(this);
    native.put(copy, sequences.replacedIndex(position, copy.length), item);
    return copy;
  }

  at(index: Any): Any {
    return sequences.at(checked(this), index);
  }

  forEach(visit: Any, self?: Any): void {
    sequences.forEach(checked(this), visit, self);
  }

  some(test: Any, self?: Any): boolean {
    return sequences.someGives(true, checked(this), test, self);
  }

  every(test: Any, self?: Any): boolean {
    return !sequences.someGives(false, checked(this), test, self);
  }

  find(test: Any, self?: Any): Any {
    return sequences.find("item", false, checked(this), test, self);
  }

  findIndex(test: Any, self?: Any): number {
    return sequences.find("index", false, checked(this), test, self);
  }

  findLast(test: Any, self?: Any): Any {
    return sequences.find("item", true, checked(this), test, self);
  }

  findLastIndex(test: Any, self?: Any): number {
    return sequences.find("index", true, checked(this), test, self);
  }

  reduce(combine: Any, ...start: Any[]): Any {
    return sequences.reduce(false, checked(this), combine, start);
  }

  reduceRight(combine: Any, ...start: Any[]): Any {
    return sequences.reduce(true, checked(this), combine, start);
  }

  indexOf(wanted: Any, from?: Any): number {
    return sequences.indexOf(checked(this), wanted, from);
  }

  lastIndexOf(wanted: Any, ...from: Any[]): number {
    return sequences.lastIndexOf(checked(this), wanted, from);
  }

  includes(wanted: Any, from?: Any): boolean {
    return sequences.includes(checked(this), wanted, from);
  }

  join(separator?: Any): string {
    return sequences.join(checked(this), separator);
  }

  toString(): string {
    return this.join();
  }

  toLocaleString(): string {
    return sequences.toLocaleString(checked(this));
  }

  keys(): Any {
    return new IndexIterator(checked(this));
  }

  values(): Any {
    return new ItemIterator(checked(this));
  }

  entries(): Any {
    return new EntryIterator(checked(this));
  }

  [Symbol.iterator](): Any {
    return new ItemIterator(checked(this));
  }
}

function checked(receiver: Any): Any {
  if (!native.isTyped(receiver)) native.fail(Failure.TypeError, "this is not a typed array.");
  return receiver;
}

/** TypedArrayCreateFromCtor. */
function instanceOf(kind: Any, length: number): Any {
  const array = checked(new kind(length));
  if (array.length < length) {
    native.fail(Failure.TypeError, "Derived TypedArray constructor created too small an array");
  }
  return array;
}

function copyOf(receiver: Any): Any {
  return native.slice(checked(receiver), 0, receiver.length);
}

export function holdsBigints(name: string): boolean {
  return name === "BigInt64Array" || name === "BigUint64Array";
}

/** In bytes. */
export function itemSize(name: string): number {
  if (name === "Float64Array" || holdsBigints(name)) return 8;
  if (name === "Float32Array" || name === "Int32Array" || name === "Uint32Array") return 4;
  return name === "Int16Array" || name === "Uint16Array" ? 2 : 1;
}

export function toItem(array: Any, value: Any): number | bigint {
  return holdsBigints(native.typedName(array)) ? toBigint(value) : +value;
}

function store(array: Any, index: number, value: Any): void {
  native.put(array, index, toItem(array, value));
}

function copyInto(array: Any, at: number, items: Any, count: number): void {
  if (native.isTyped(items) && native.typedName(items) === native.typedName(array)) {
    native.move(array, at, items, 0, count);
  } else for (let i = 0; i < count; i++) store(array, at + i, itemWithin(items, i));
}

/** The items of an iterable, or else the array-like object itself. */
function listOf(source: Any): Any {
  const isList = native.isArray(source) || native.isTyped(source) || (source[Symbol.iterator] ?? null) === null;
  return isList ? source : [...source];
}

/** What a constructor makes of its arguments. */
export function create(name: string, source: Any, offset?: Any, length?: Any): Any {
  if (!native.isObject(source)) {
    return native.newTyped(name, toInteger(source));
  }
  if (source.$bytes !== undefined) return view(name, source.$bytes, offset, length);
  const items = listOf(source);
  const array = native.newTyped(name, lengthOf(items));
  copyInto(array, 0, items, array.length);
  return array;
}

function view(name: string, bytes: Uint8Array, offset: Any, length: Any): Any {
  const size = itemSize(name);
  const start = offset === undefined ? 0 : toIndex(offset, "Start offset is too large");
  if (start % size !== 0) native.fail(Failure.RangeError, `start offset of ${name} should be a multiple of ${size}`);
  const span = length === undefined ? bytes.length - start : toIndex(length, "Invalid typed array length") * size;
  if (span < 0 || span % size !== 0 || start + span > bytes.length) {
    native.fail(Failure.RangeError, "Invalid typed array length");
  }
  return native.newView(name, bytes, start, native.floor(span / size));
}

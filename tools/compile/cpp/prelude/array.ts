/** `Array`. Each method works on any array-like object, and folds to a block operation or a loop for a dense array. */
import { checkFunction, clamp, endOf, startOf, toInteger, toObject } from "./conversions.ts";
import { EntryIterator, IndexIterator, ItemIterator } from "./iteration.ts";
import { type Any, Failure, type Native } from "./native.ts";
import { checkDelete, checkWrite, FROZEN, NOT_EXTENSIBLE, SEALED } from "./properties.ts";
import * as sequences from "./sequences.ts";
import { isPacked, itemAt, itemWithin, lengthOf, moveItems } from "./sequences.ts";

declare const native: Native;

export class Array {
  constructor(...values: Any[]) {
    return created(values) as Any;
  }

  static $call(...values: Any[]): Any[] {
    return created(values);
  }

  static get [Symbol.species](): Any {
    return this;
  }

  static isArray(value: Any): boolean {
    return native.isArray(value);
  }

  static of(...values: Any[]): Any[] {
    const items = listed(values);
    return withLength(instanceOf(this, items, [values.length]), items);
  }

  static from(source: Any, convert?: Any, self?: Any): Any[] {
    if (convert !== undefined) checkFunction(convert);
    const items: Any[] = [];
    if (native.isNullish(source[Symbol.iterator])) {
      const length = checkedLength(lengthOf(source));
      native.reserve(items, length);
      for (let i = 0; i < length; i++) {
        const item = native.has(source, i) ? native.item(source, i) : undefined;
        native.push(items, convert === undefined ? item : native.apply(convert, self, [item, i]));
      }
      return withLength(instanceOf(this, items, [length]), items);
    }
    for (const item of source) {
      native.push(items, convert === undefined ? item : native.apply(convert, self, [item, items.length]));
    }
    return withLength(instanceOf(this, items, []), items);
  }

  static async fromAsync(source: Any, convert?: Any, self?: Any): Promise<Any[]> {
    if (convert !== undefined) checkFunction(convert);
    const isIterable = !native.isNullish(source[Symbol.asyncIterator] ?? source[Symbol.iterator]);
    const items: Any[] = [];
    const add = async (item: Any): Promise<void> =>
      native.push(items, convert === undefined ? item : await native.apply(convert, self, [item, items.length]));
    if (isIterable) {
      for await (const item of source) await add(item);
    } else for (let i = 0, length = lengthOf(source); i < length; i++) await add(await itemAt(source, i));
    return withLength(instanceOf(this, items, isIterable ? [] : [items.length]), items);
  }

  push(...added: Any[]): number {
    const items = changed(this, NOT_EXTENSIBLE);
    if (native.isArray(items)) {
      native.mayGrow(items);
      native.each(added, (item) => native.push(items, item));
      return items.length;
    }
    const length = lengthOf(items);
    replaceRange(items, length, length, 0, added);
    return length + added.length;
  }

  pop(): Any {
    const items = changed(this, SEALED);
    if (!native.isArray(items)) return removeEnd(items, true);
    if (items.length === 0) return native.missing();
    const last = itemWithin(items, items.length - 1);
    native.truncate(items, items.length - 1);
    return last;
  }

  shift(): Any {
    const items = changed(this, SEALED);
    if (!native.isArray(items)) return removeEnd(items, false);
    if (items.length === 0) return native.missing();
    const first = itemWithin(items, 0);
    native.dropFirst(items);
    return first;
  }

  unshift(...added: Any[]): number {
    const items = changed(this, NOT_EXTENSIBLE);
    const length = lengthOf(items);
    const count = added.length;
    replaceRange(items, length, 0, 0, ownCopy(added));
    return length + count;
  }

  splice(start?: Any, count?: Any, ...added: Any[]): Any[] {
    const items = changed(this, SEALED);
    const length = lengthOf(items);
    const from = startOf(start, length);
    const removedCount = arguments.length === 1 ? length - from : clamp(toInteger(count), length - from);
    const removed = like(items, copied(items, from, from + removedCount));
    replaceRange(items, length, from, removedCount, added);
    return removed;
  }

  slice(start?: Any, end?: Any): Any[] {
    const items = toObject(this);
    const length = lengthOf(items);
    const from = startOf(start, length);
    return like(items, copied(items, from, end === undefined ? length : native.max(from, endOf(end, length))));
  }

  concat(...others: Any[]): Any[] {
    const items = toObject(this);
    const all: Any[] = [];
    appendSpread(all, items);
    native.each(others, (other) => appendSpread(all, other));
    return like(items, all);
  }

  map(convert: Any, self?: Any): Any[] {
    const items = toObject(this);
    const length = lengthOf(items);
    checkFunction(convert);
    if (!native.isArray(items)) checkLength(length);
    const results: Any[] = [];
    native.reserve(results, length);
    for (let i = 0; i < length; i++) {
      if (native.isArray(items) && isPacked(items) ? native.isCutOff(items, i) : !native.has(items, i)) {
        native.pushHole(results);
      } else native.push(results, native.apply(convert, self, [native.item(items, i), i, items]));
    }
    return like(items, results, length);
  }

  filter(test: Any, self?: Any): Any[] {
    const items = toObject(this);
    return like(items, sequences.filter(items, test, self));
  }

  flat(depth?: Any): Any[] {
    const items = toObject(this);
    const all: Any[] = [];
    if (depth === undefined || native.isConstant(depth, 1)) {
      sequences.forEach(items, (item: Any) => appendFlat(all, item), undefined);
    } else if (native.isConstant(depth, Infinity)) appendLeaves(all, items);
    else appendToDepth(all, items, toInteger(depth));
    return like(items, all);
  }

  flatMap(convert: Any, self?: Any): Any[] {
    const items = toObject(this);
    checkFunction(convert);
    const all: Any[] = [];
    const visit = (item: Any, i: number) => appendFlat(all, native.apply(convert, self, [item, i, items]));
    sequences.forEach(items, visit, undefined);
    return like(items, all);
  }

  sort(order?: Any): Any {
    sequences.checkOrder(order);
    return sorted(changed(this, FROZEN), order);
  }

  toSorted(order?: Any): Any[] {
    sequences.checkOrder(order);
    return sorted(withoutHoles(toObject(this)), order);
  }

  reverse(): Any {
    return sequences.reverse(changed(this, FROZEN));
  }

  toReversed(): Any[] {
    return sequences.reverse(withoutHoles(toObject(this)));
  }

  toSpliced(start?: Any, count?: Any, ...added: Any[]): Any[] {
    const copy = withoutHoles(toObject(this));
    const from = startOf(start, copy.length);
    const left = copy.length - from;
    replaceRange(copy, copy.length, from, arguments.length === 1 ? left : clamp(toInteger(count), left), added);
    return copy;
  }

  with(index: Any, value: Any): Any[] {
    const copy = withoutHoles(toObject(this));
    native.put(copy, sequences.replacedIndex(index, copy.length), value);
    return copy;
  }

  fill(value: Any, start?: Any, end?: Any): Any {
    return sequences.fill(changed(this, FROZEN), value, start, end);
  }

  copyWithin(target: Any, start: Any, end?: Any): Any {
    return sequences.copyWithin(changed(this, FROZEN), target, start, end);
  }

  at(index: Any): Any {
    return sequences.at(toObject(this), index);
  }

  forEach(visit: Any, self?: Any): void {
    sequences.forEach(toObject(this), visit, self);
  }

  some(test: Any, self?: Any): boolean {
    return sequences.someGives(true, toObject(this), test, self);
  }

  every(test: Any, self?: Any): boolean {
    return !sequences.someGives(false, toObject(this), test, self);
  }

  find(test: Any, self?: Any): Any {
    return sequences.find("item", false, toObject(this), test, self);
  }

  findIndex(test: Any, self?: Any): number {
    return sequences.find("index", false, toObject(this), test, self);
  }

  findLast(test: Any, self?: Any): Any {
    return sequences.find("item", true, toObject(this), test, self);
  }

  findLastIndex(test: Any, self?: Any): number {
    return sequences.find("index", true, toObject(this), test, self);
  }

  reduce(combine: Any, ...start: Any[]): Any {
    return sequences.reduce(false, toObject(this), combine, start);
  }

  reduceRight(combine: Any, ...start: Any[]): Any {
    return sequences.reduce(true, toObject(this), combine, start);
  }

  indexOf(wanted: Any, from?: Any): number {
    return sequences.indexOf(toObject(this), wanted, from);
  }

  lastIndexOf(wanted: Any, ...from: Any[]): number {
    return sequences.lastIndexOf(toObject(this), wanted, from);
  }

  includes(wanted: Any, from?: Any): boolean {
    return sequences.includes(toObject(this), wanted, from);
  }

  join(separator?: Any): string {
    return sequences.join(toObject(this), separator);
  }

  toString(): string {
    const items = toObject(this);
    return typeof items.join === "function" ? items.join() : native.apply(Object.prototype.toString, items, []);
  }

  toLocaleString(): string {
    return sequences.toLocaleString(toObject(this));
  }

  keys(): Any {
    return new IndexIterator(toObject(this));
  }

  values(): Any {
    return new ItemIterator(toObject(this));
  }

  entries(): Any {
    return new EntryIterator(toObject(this));
  }

  [Symbol.iterator](): Any {
    return new ItemIterator(toObject(this));
  }
}

/** What the constructor makes of its arguments. */
function created(values: Any[]): Any[] {
  if (values.length !== 1) return listed(values);
  const only = native.item(values, 0);
  return typeof only === "number" ? native.newArray(only) : [only];
}

function listed(values: Any[]): Any[] {
  const items: Any[] = [];
  native.mayGrow(items);
  native.each(values, (value) => native.push(items, value));
  return items;
}

/** A first rest parameter is the very array that was spread, which may be the one that is about to change. */
function ownCopy(values: Any[]): Any[] {
  return native.isConstant(values.length, values.length) ? values : [...values];
}

/** A program that cannot catch the error may as well run out of memory. */
function checkedLength(length: number): number {
  if (native.catches()) checkLength(length);
  return native.min(length, 2 ** 31 - 1);
}

function checkLength(length: number): void {
  if (length > 0xffffffff) native.fail(Failure.RangeError, "Invalid array length");
}

/** The receiver of a method that an array of this integrity forbids. */
function changed(receiver: Any, level: number): Any {
  const items = toObject(receiver);
  if (items.$integrity !== undefined && items.$integrity >= level) {
    native.fail(Failure.TypeError, "Cannot change an array that is frozen, sealed or not extensible");
  }
  return items;
}

/** The items as an instance of `kind`, if that is a constructor. */
function instanceOf(kind: Any, items: Any[], given: Any[]): Any {
  if (kind === Array || typeof kind !== "function") return items;
  const instance = native.construct(kind, given, kind);
  for (let i = 0; i < items.length; i++) {
    if (!native.has(items, i)) continue;
    checkWrite(instance, i);
    checkDelete(instance, i);
    native.setOwn(instance, i, native.item(items, i));
  }
  if (native.isArray(instance)) instance.length = items.length;
  return instance;
}

function withLength(instance: Any, items: Any[]): Any {
  if (!native.isArray(instance)) instance.length = items.length;
  return instance;
}

/** ArraySpeciesCreate, after the fact: the items in an array of the same class as `model`. */
function like(model: Any, items: Any[], length = 0): Any {
  if (!native.isArray(model) || model.constructor === Array as Any) return items;
  const kind = native.isObject(model.constructor)
    ? (model.constructor as Any)[Symbol.species] ?? undefined
    : model.constructor;
  if (kind !== undefined) checkFunction(kind);
  return instanceOf(kind, items, [length]);
}

function appendRange(target: Any[], items: Any, from: number, to: number): void {
  for (let i = from; i < to; i++) {
    if (isPacked(items) || native.has(items, i)) native.push(target, native.item(items, i));
    else native.pushHole(target);
  }
}

/** A new array of some of the items, with their holes. */
function copied(items: Any, from: number, to: number): Any[] {
  if (native.isArray(items) && native.isDense(items) && items.constructor === Array as Any) {
    return native.slice(items, from, to);
  }
  checkLength(to - from);
  const copy: Any[] = [];
  appendRange(copy, items, from, to);
  return copy;
}

/** A new array of all the items, with undefined for each hole. */
function withoutHoles(items: Any): Any[] {
  const length = lengthOf(items);
  if (isPacked(items)) return copied(items, 0, length);
  checkLength(length);
  const copy: Any[] = [];
  for (let i = 0; i < length; i++) native.push(copy, itemAt(items, i));
  return copy;
}

/** Replaces `count` items from an index on by those of `added`. */
function replaceRange(items: Any, length: number, from: number, count: number, added: Any[]): void {
  const newLength = length - count + added.length;
  if (native.isArray(items)) {
    // These only make room: the move, or the items themselves, will overwrite them.
    native.each(added, (item, i) => {
      if (i >= count) native.push(items, item);
    });
  } else if (newLength > Number.MAX_SAFE_INTEGER) native.fail(Failure.TypeError, "Invalid array length");
  if (count !== added.length) moveItems(items, from + added.length, from + count, length - from - count);
  for (let i = length - 1; !native.isArray(items) && i >= newLength; i--) delete items[i];
  native.each(added, (item, i) => native.put(items, from + i, item));
  if (!native.isArray(items)) items.length = newLength;
  else if (count > added.length) native.truncate(items, newLength);
}

/** `pop` or `shift` of an object that is only like an array. */
function removeEnd(items: Any, isLast: boolean): Any {
  const length = lengthOf(items);
  const index = isLast ? native.max(length - 1, 0) : 0;
  const item = length > 0 ? itemAt(items, index) : undefined;
  replaceRange(items, length, index, native.min(length, 1), []);
  return item;
}

/** Appends one argument of `concat`. */
function appendSpread(target: Any[], value: Any): void {
  const choice = native.isObject(value) ? value[Symbol.isConcatSpreadable] : undefined;
  if (choice === undefined ? native.isArray(value) : choice) appendRange(target, value, 0, lengthOf(value));
  else native.push(target, value);
}

/** Appends the items of an array, or else the value itself. */
function appendFlat(target: Any[], value: Any): void {
  if (!native.isArray(value)) return native.push(target, value);
  for (let i = 0; i < value.length; i++) if (native.has(value, i)) native.push(target, native.item(value, i));
}

function appendLeaves(target: Any[], items: Any): void {
  for (let i = 0, length = lengthOf(items); i < length; i++) {
    if (!native.has(items, i)) continue;
    const item = native.item(items, i);
    if (native.isArray(item)) appendLeaves(target, item);
    else native.push(target, item);
  }
}

function appendToDepth(target: Any[], items: Any, depth: number): void {
  for (let i = 0, length = lengthOf(items); i < length; i++) {
    if (!native.has(items, i)) continue;
    const item = native.item(items, i);
    if (native.isArray(item) && depth > 0) appendToDepth(target, item, depth - 1);
    else native.push(target, item);
  }
}

function compareTexts(a: string, b: string): number {
  return a < b ? -1 : a === b ? 0 : 1;
}

function hasUndefined(items: Any[]): boolean {
  for (let i = 0; i < items.length; i++) if (native.item(items, i) === undefined) return true;
  return false;
}

/** Sorts in place. Undefined comes after every other item, and the holes last. */
function sorted(items: Any, order: Any): Any {
  const compare = (a: Any, b: Any) => order === undefined ? compareTexts(`${a}`, `${b}`) : +order(a, b);
  if (native.isDense(items) && isPacked(items) && !hasUndefined(items)) {
    native.sort(items, compare);
    return items;
  }
  const length = lengthOf(items);
  const values: Any[] = [];
  let undefinedCount = 0;
  for (let i = 0; i < length; i++) {
    if (!native.has(items, i)) continue;
    const item = native.item(items, i);
    if (item === undefined) undefinedCount++;
    else native.push(values, item);
  }
  native.sort(values, compare);
  for (let i = 0; i < length; i++) {
    if (i < values.length) native.put(items, i, native.item(values, i));
    else if (undefinedCount > 0 && i < values.length + undefinedCount) native.put(items, i, undefined);
    else if (!isPacked(items)) delete items[i];
  }
  return items;
}

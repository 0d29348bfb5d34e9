/** `Set`. */
import { checkFunction, checkObject } from "./conversions.ts";
import { adapted, KeyIterator, PairIterator } from "./iteration.ts";
import { checkKind } from "./map.ts";
import { type Any, Failure, type Native, type Table } from "./native.ts";

declare const native: Native;

export class Set {
  $table: Table;

  constructor(items?: Any) {
    const isCopy = new.target === Set && items?.constructor === Set;
    this.$table = isCopy ? native.copyTable(items.$table) : native.newTable();
    if (isCopy || native.isNullish(items)) return;
    for (const item of items) this.add(item);
  }

  $kind(): string {
    return "Set";
  }

  $value(position: number): Any {
    return native.tableKey(this.$table, position);
  }

  $entry(position: number): Any {
    return native.tableKey(this.$table, position);
  }

  get size(): number {
    return native.tableSize(tableOf(this));
  }

  has(item: Any): boolean {
    return native.tableHas(tableOf(this), item);
  }

  add(item: Any): this {
    native.tableSet(tableOf(this), item, undefined);
    return this;
  }

  delete(item: Any): boolean {
    return native.tableDelete(tableOf(this), item);
  }

  clear(): void {
    native.tableClear(tableOf(this));
  }

  forEach(visit: Any, self?: Any): void {
    const table = tableOf(this);
    checkFunction(visit);
    for (let at = native.tableNext(table, 0); at !== 0; at = native.tableNext(table, at)) {
      const item = native.tableKey(table, at);
      native.apply(visit, self, [item, item, this]);
    }
  }

  union(given: Any): Set {
    const other = new SetLike(this, given).keys();
    const result = copyOf(this);
    for (const item of other) result.add(item);
    return result;
  }

  intersection(given: Any): Set {
    const other = new SetLike(this, given);
    const result = new Set();
    if (native.tableSize(this.$table) <= other.$size) {
      for (const item of itemsOf(this)) if (other.has(item)) result.add(item);
    } else {
      for (const item of other.keys()) if (native.tableHas(this.$table, item)) result.add(item);
    }
    return result;
  }

  difference(given: Any): Set {
    const other = new SetLike(this, given);
    const result = copyOf(this);
    if (result.size <= other.$size) {
      for (const item of result) if (other.has(item)) result.delete(item);
    } else {
      for (const item of other.keys()) result.delete(item);
    }
    return result;
  }

  symmetricDifference(given: Any): Set {
    const other = new SetLike(this, given).keys();
    const result = copyOf(this);
    for (const item of other) {
      if (native.tableHas(this.$table, item)) result.delete(item);
      else result.add(item);
    }
    return result;
  }

  isSubsetOf(given: Any): boolean {
    const other = new SetLike(this, given);
    return native.tableSize(this.$table) <= other.$size && itemsOf(this).every((item: Any) => other.has(item));
  }

  isSupersetOf(given: Any): boolean {
    const other = new SetLike(this, given);
    const table = this.$table;
    return native.tableSize(table) >= other.$size && other.keys().every((item: Any) => native.tableHas(table, item));
  }

  isDisjointFrom(given: Any): boolean {
    const other = new SetLike(this, given);
    return native.tableSize(this.$table) <= other.$size
      ? !itemsOf(this).some((item: Any) => other.has(item))
      : !other.keys().some((item: Any) => native.tableHas(this.$table, item));
  }

  keys(): Any {
    return itemsOf(this);
  }

  values(): Any {
    return itemsOf(this);
  }

  entries(): Any {
    checkKind(this, "Set");
    return new PairIterator(this);
  }

  [Symbol.iterator](): Any {
    return itemsOf(this);
  }

  get [Symbol.toStringTag](): string {
    return "Set";
  }
}

function tableOf(set: Set): Table {
  checkKind(set, "Set");
  return set.$table;
}

function itemsOf(set: Set): Any {
  checkKind(set, "Set");
  return new KeyIterator(set);
}

/** A plain Set with the same items, whatever the class of the original. */
function copyOf(set: Set): Set {
  return new Set({ constructor: Set, $table: tableOf(set) });
}

/** GetSetRecord: the operand of `union` and its kin, which need only be like a set. */
class SetLike {
  $object: Any;
  $size: number;
  $has: Any;
  $keys: Any;

  constructor(receiver: Set, object: Any) {
    checkKind(receiver, "Set");
    checkObject(object);
    const size = +object.size;
    if (Number.isNaN(size)) native.fail(Failure.TypeError, "The .size property must not be NaN");
    if (size <= -1) native.fail(Failure.RangeError, `'${size}' is an invalid size`);
    this.$object = object;
    this.$size = native.integer(size);
    checkFunction(this.$has = object.has);
    checkFunction(this.$keys = object.keys);
  }

  has(item: Any): boolean {
    return !!native.apply(this.$has, this.$object, [item]);
  }

  keys(): Any {
    return adapted(native.apply(this.$keys, this.$object, []));
  }
}

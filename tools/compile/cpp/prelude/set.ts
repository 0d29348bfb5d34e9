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

  union(other: Any): Set {
    const result = copyOf(this);
    sizeOf(other);
    for (const item of adapted(other.keys())) result.add(item);
    return result;
  }

  intersection(other: Any): Set {
    const result = new Set();
    if (native.tableSize(tableOf(this)) <= sizeOf(other)) {
      for (const item of itemsOf(this)) if (other.has(item)) result.add(item);
    } else {
      for (const item of adapted(other.keys())) if (native.tableHas(this.$table, item)) result.add(item);
    }
    return result;
  }

  difference(other: Any): Set {
    const result = copyOf(this);
    if (result.size <= sizeOf(other)) {
      for (const item of result) if (other.has(item)) result.delete(item);
    } else {
      for (const item of adapted(other.keys())) result.delete(item);
    }
    return result;
  }

  symmetricDifference(other: Any): Set {
    const result = copyOf(this);
    sizeOf(other);
    for (const item of adapted(other.keys())) {
      if (native.tableHas(this.$table, item)) result.delete(item);
      else result.add(item);
    }
    return result;
  }

  isSubsetOf(other: Any): boolean {
    return native.tableSize(tableOf(this)) <= sizeOf(other) && itemsOf(this).every((item: Any) => other.has(item));
  }

  isSupersetOf(other: Any): boolean {
    const table = tableOf(this);
    return native.tableSize(table) >= sizeOf(other) &&
      adapted(other.keys()).every((item: Any) => native.tableHas(table, item));
  }

  isDisjointFrom(other: Any): boolean {
    const table = tableOf(this);
    return native.tableSize(table) <= sizeOf(other)
      ? !itemsOf(this).some((item: Any) => other.has(item))
      : !adapted(other.keys()).some((item: Any) => native.tableHas(table, item));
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

/** GetSetRecord: checks that the operand of `union` and its kin is like a set, and gives its size. */
function sizeOf(other: Any): number {
  checkObject(other);
  const size = +other.size;
  if (Number.isNaN(size)) native.fail(Failure.TypeError, "The .size property must not be NaN");
  if (size <= -1) native.fail(Failure.RangeError, `'${size}' is an invalid size`);
  checkFunction(other.has);
  checkFunction(other.keys);
  return native.integer(size);
}

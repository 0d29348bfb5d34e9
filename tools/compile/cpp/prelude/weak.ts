/** The weak collections. They hold their keys strongly, which a program can tell only by the memory that it takes. */
import { checkFunction } from "./conversions.ts";
import { addEntries } from "./map.ts";
import { type Any, Failure, type Native, type Table } from "./native.ts";

declare const native: Native;

/** CanBeHeldWeakly, or else a TypeError. */
function weakKey(key: Any): Any {
  if (typeof key === "symbol" ? Symbol.keyFor(key) !== undefined : !native.isObject(key)) {
    native.fail(Failure.TypeError, "Invalid value used as a weak key");
  }
  return key;
}

export class WeakMap {
  $weakTable: Table = native.newTable();

  constructor(entries?: Any) {
    if (!native.isNullish(entries)) addEntries(this, entries);
  }

  has(key: Any): boolean {
    return native.tableHas(this.$weakTable, key);
  }

  get(key: Any): Any {
    return native.tableGet(this.$weakTable, key);
  }

  set(key: Any, value: Any): this {
    native.tableSet(this.$weakTable, weakKey(key), value);
    return this;
  }

  getOrInsert(key: Any, value: Any): Any {
    return this.getOrInsertComputed(key, () => value);
  }

  getOrInsertComputed(key: Any, compute: Any): Any {
    checkFunction(compute);
    if (!native.tableHas(this.$weakTable, weakKey(key))) native.tableSet(this.$weakTable, key, compute(key));
    return native.tableGet(this.$weakTable, key);
  }

  delete(key: Any): boolean {
    return native.tableDelete(this.$weakTable, key);
  }

  get [Symbol.toStringTag](): string {
    return "WeakMap";
  }
}

export class WeakSet {
  $weakTable: Table = native.newTable();

  constructor(items?: Any) {
    for (const item of items ?? []) this.add(item);
  }

  has(item: Any): boolean {
    return native.tableHas(this.$weakTable, item);
  }

  add(item: Any): this {
    native.tableSet(this.$weakTable, weakKey(item), undefined);
    return this;
  }

  delete(item: Any): boolean {
    return native.tableDelete(this.$weakTable, item);
  }

  get [Symbol.toStringTag](): string {
    return "WeakSet";
  }
}

export class WeakRef {
  $target: Any;

  constructor(target: Any) {
    this.$target = weakKey(target);
  }

  deref(): Any {
    return this.$target;
  }

  get [Symbol.toStringTag](): string {
    return "WeakRef";
  }
}

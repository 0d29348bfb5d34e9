/** `Map`. */
import { checkFunction, checkObject } from "./conversions.ts";
import { KeyIterator, PairIterator, ValueIterator } from "./iteration.ts";
import { type Any, Failure, type Native, type Table } from "./native.ts";

declare const native: Native;

export class Map {
  $table: Table;

  constructor(entries?: Any) {
    const isCopy = new.target === Map && entries?.constructor === Map;
    this.$table = isCopy ? native.copyTable(entries.$table) : native.newTable();
    if (!isCopy && !native.isNullish(entries)) addEntries(this, entries);
  }

  static groupBy(items: Any, keyOf: Any): Map {
    checkFunction(keyOf);
    const groups = new Map();
    let index = 0;
    for (const item of items) native.push(groups.getOrInsertComputed(keyOf(item, index++), () => []), item);
    return groups;
  }

  $kind(): string {
    return "Map";
  }

  $value(position: number): Any {
    return native.tableValue(this.$table, position);
  }

  $entry(position: number): Any {
    return [native.tableKey(this.$table, position), native.tableValue(this.$table, position)];
  }

  get size(): number {
    return native.tableSize(tableOf(this));
  }

  has(key: Any): boolean {
    return native.tableHas(tableOf(this), key);
  }

  get(key: Any): Any {
    return native.tableGet(tableOf(this), key);
  }

  set(key: Any, value: Any): this {
    native.tableSet(tableOf(this), key, value);
    return this;
  }

  getOrInsert(key: Any, value: Any): Any {
    return this.getOrInsertComputed(key, () => value);
  }

  getOrInsertComputed(key: Any, compute: Any): Any {
    const table = tableOf(this);
    checkFunction(compute);
    if (!native.tableHas(table, key)) native.tableSet(table, key, compute(key));
    return native.tableGet(table, key);
  }

  delete(key: Any): boolean {
    return native.tableDelete(tableOf(this), key);
  }

  clear(): void {
    native.tableClear(tableOf(this));
  }

  forEach(visit: Any, self?: Any): void {
    const table = tableOf(this);
    checkFunction(visit);
    for (let at = native.tableNext(table, 0); at !== 0; at = native.tableNext(table, at)) {
      native.apply(visit, self, [native.tableValue(table, at), native.tableKey(table, at), this]);
    }
  }

  keys(): Any {
    return new KeyIterator(checked(this));
  }

  values(): Any {
    return new ValueIterator(checked(this));
  }

  entries(): Any {
    return new PairIterator(checked(this));
  }

  [Symbol.iterator](): Any {
    return new PairIterator(checked(this));
  }

  get [Symbol.toStringTag](): string {
    return "Map";
  }
}

/** Throws unless a method's receiver is a collection of this kind. */
export function checkKind(receiver: Any, kind: string): void {
  if (native.isNullish(receiver) || receiver.$table === undefined || receiver.$kind() !== kind) {
    native.fail(Failure.TypeError, `The receiver is not a ${kind}`);
  }
}

function checked(map: Map): Map {
  checkKind(map, "Map");
  return map;
}

function tableOf(map: Map): Table {
  return checked(map).$table;
}

/** AddEntriesFromIterable. */
export function addEntries(map: Any, entries: Any): void {
  for (const entry of entries) {
    checkObject(entry);
    map.set(entry[0], entry[1]);
  }
}

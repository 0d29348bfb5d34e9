/**
 * The internal protocol of iteration: `$advance()` says whether there is another item, `$current` is that item, and
 * `$close()`, where it exists, is for leaving early. Unlike `next()`, it makes no object for each step.
 */
import { checkObject, describe } from "./conversions.ts";
import { Iterator } from "./iterator.ts";
import { currentOf } from "./language.ts";
import { type Any, Failure, type Native } from "./native.ts";
import { itemWithin, lengthOf } from "./sequences.ts";

declare const native: Native;

/** GetIterator, as an object of the internal protocol. */
export function getIterator(iterable: Any): Any {
  const method = native.isNullish(iterable) ? undefined : iterable[Symbol.iterator];
  if (typeof method !== "function") native.fail(Failure.TypeError, `${describe(iterable)} is not iterable`);
  return adapted(native.apply(method, iterable, []));
}

/** Any iterator, as an object of the internal protocol. */
export function adapted(iterator: Any): Any {
  checkObject(iterator);
  return iterator.$advance !== undefined ? iterator : new Adapter(iterator);
}

/** An iterator of the library's own, which has `next()` on top of the internal protocol. */
export abstract class BuiltinIterator extends Iterator {
  abstract $advance(): boolean;

  next(this: Any): IteratorResult<Any> {
    return this.$advance() ? { value: this.$current, done: false } : { value: native.missing(), done: true };
  }
}

/** The internal protocol on top of a program's own `next()` and `return()`. */
export class Adapter extends BuiltinIterator {
  $iterator: Any;
  $next: Any;
  $isClosed = false;
  declare $step: Any;

  constructor(iterator: Any) {
    super();
    this.$iterator = iterator;
    this.$next = iterator.next;
  }

  $advance(): boolean {
    const step = native.apply(this.$next, this.$iterator, []);
    checkObject(step);
    this.$step = step;
    return !step.done;
  }

  get $current(): Any {
    return native.present(this.$step).value;
  }

  $close(): void {
    if (this.$isClosed) return;
    this.$isClosed = true;
    const close = this.$iterator.return;
    if (!native.isNullish(close)) checkObject(native.apply(close, this.$iterator, []));
  }

  return(): IteratorResult<Any> {
    return this.$iterator.return?.() ?? { value: undefined, done: true };
  }
}

/** Gives a pattern one item at a time. */
export class Unpacker {
  $iterator: Any;
  $taken = 0;
  $isDone = false;

  constructor(iterable: Any) {
    this.$iterator = getIterator(iterable);
  }

  /** The item at a place that has not been passed. */
  $take(index: number): Any {
    for (; this.$taken <= index && !this.$isDone; this.$taken++) {
      // One that throws is not closed.
      this.$isDone = true;
      this.$isDone = !this.$iterator.$advance();
    }
    return this.$isDone ? undefined : currentOf(this.$iterator);
  }

  $takeRest(index: number): Any[] {
    const items: Any[] = [];
    for (let item; (item = this.$take(index++)), !this.$isDone;) native.push(items, item);
    return items;
  }

  $close(): void {
    if (!this.$isDone) this.$iterator.$close?.();
  }
}

/** Goes through an array, or anything like one, which may change meanwhile. */
export abstract class ArrayIterator extends BuiltinIterator {
  $items: Any;
  $index = -1;
  $hasMore = true;

  constructor(items: Any) {
    super();
    this.$items = items;
  }

  $advance(): boolean {
    return this.$hasMore &&= ++this.$index < lengthOf(this.$items);
  }

  override get [Symbol.toStringTag](): string {
    return "Array Iterator";
  }
}

export class IndexIterator extends ArrayIterator {
  get $current(): number {
    return this.$index;
  }
}

export class ItemIterator extends ArrayIterator {
  get $current(): Any {
    return itemWithin(this.$items, this.$index);
  }
}

export class EntryIterator extends ArrayIterator {
  get $current(): Any {
    return [this.$index, itemWithin(this.$items, this.$index)];
  }
}

/** Goes through the code points of a string. */
export class PointIterator extends BuiltinIterator {
  $text: string;
  $end = 0;
  $current = "";

  constructor(text: string) {
    super();
    this.$text = text;
  }

  $advance(): boolean {
    const start = this.$end;
    if (start >= this.$text.length) return false;
    this.$end += native.pointAt(this.$text, start) > 0xffff ? 2 : 1;
    this.$current = native.part(this.$text, start, this.$end);
    return true;
  }

  override get [Symbol.toStringTag](): string {
    return "String Iterator";
  }
}

/** Goes through the table of a Map or a Set, which may change meanwhile. */
abstract class TableIterator extends BuiltinIterator {
  $owner: Any;
  /** It is -1 after the last entry. */
  $position = 0;

  constructor(owner: Any) {
    super();
    this.$owner = owner;
  }

  $advance(): boolean {
    this.$position = this.$position < 0 ? -1 : native.tableNext(this.$owner.$table, this.$position) || -1;
    return this.$position > 0;
  }

  /** Another iterator over what is left. */
  $copy(this: Any): Any {
    const copy = new this.constructor(this.$owner);
    copy.$position = this.$position;
    return copy;
  }

  override get [Symbol.toStringTag](): string {
    return `${this.$owner.$kind()} Iterator`;
  }
}

export class KeyIterator extends TableIterator {
  get $current(): Any {
    return native.tableKey(this.$owner.$table, this.$position);
  }
}

export class ValueIterator extends TableIterator {
  get $current(): Any {
    return this.$owner.$value(this.$position);
  }
}

export class PairIterator extends TableIterator {
  get $isOfPairs(): boolean {
    return true;
  }

  get $current(): Any {
    return [native.tableKey(this.$owner.$table, this.$position), this.$owner.$value(this.$position)];
  }
}

/** `Iterator`, with the helpers that every built-in iterator inherits. */
import { checkFunction, checkObject } from "./conversions.ts";
import { adapted } from "./iteration.ts";
import { type Any, Failure, type Native } from "./native.ts";

declare const native: Native;

export class Iterator {
  static from(source: Any): Any {
    if (typeof source !== "string") checkObject(source);
    const iterator = iteratorOf(source);
    return iterator instanceof Iterator ? iterator : adapted(iterator);
  }

  static concat(...sources: Any[]): Any {
    native.each(sources, (source) => checkFunction(source[Symbol.iterator]));
    return flattened(sources);
  }

  [Symbol.iterator](): Any {
    return this;
  }

  [Symbol.dispose](this: Any): void {
    this.return?.();
  }

  get [Symbol.toStringTag](): string {
    return "Iterator";
  }

  set [Symbol.toStringTag](tag: string) {
    native.setOwn(this, Symbol.toStringTag, tag);
  }

  map(convert: Any): Any {
    checkFunction(convert);
    return mapped(adapted(this), convert);
  }

  filter(test: Any): Any {
    checkFunction(test);
    return filtered(adapted(this), test);
  }

  flatMap(convert: Any): Any {
    checkFunction(convert);
    return flattened(mapped(adapted(this), convert));
  }

  take(limit: Any): Any {
    return taken(toCount(limit), adapted(this));
  }

  drop(limit: Any): Any {
    const count = toCount(limit);
    return filtered(adapted(this), (_: Any, index: number) => index >= count);
  }

  toArray(): Any[] {
    return [...adapted(this)];
  }

  forEach(visit: Any): void {
    checkFunction(visit);
    let index = 0;
    for (const item of adapted(this)) visit(item, index++);
  }

  reduce(combine: Any, ...start: Any[]): Any {
    checkFunction(combine);
    const source = adapted(this);
    if (start.length === 0 && !source.$advance()) {
      native.fail(Failure.TypeError, "Reduce of a done iterator with no initial value");
    }
    let total = start.length === 0 ? source.$current : start[0];
    let index = start.length === 0 ? 1 : 0;
    for (const item of source) total = combine(total, item, index++);
    return total;
  }

  some(test: Any): boolean {
    checkFunction(test);
    let index = 0;
    for (const item of adapted(this)) if (test(item, index++)) return true;
    return false;
  }

  every(test: Any): boolean {
    checkFunction(test);
    let index = 0;
    for (const item of adapted(this)) if (!test(item, index++)) return false;
    return true;
  }

  find(test: Any): Any {
    checkFunction(test);
    let index = 0;
    for (const item of adapted(this)) if (test(item, index++)) return item;
    return native.missing();
  }
}

/** The iterator of an iterable. Anything else is taken to be an iterator. */
function iteratorOf(source: Any): Any {
  return native.isNullish(source[Symbol.iterator]) ? source : source[Symbol.iterator]();
}

function toCount(limit: Any): number {
  const count = +limit;
  if (!(count > -1)) native.fail(Failure.RangeError, `${count} must be positive`);
  return native.integer(count);
}

function* mapped(source: Any, convert: Any): Any {
  let index = 0;
  for (const item of source) yield convert(item, index++);
}

function* filtered(source: Any, test: Any): Any {
  let index = 0;
  for (const item of source) if (test(item, index++)) yield item;
}

function* flattened(source: Any): Any {
  for (const inner of source) {
    checkObject(inner);
    for (const item of native.isArray(inner) ? inner : adapted(iteratorOf(inner))) yield item;
  }
}

function* taken(count: number, source: Any): Any {
  if (count === 0) return source.$close?.();
  for (const item of source) {
    yield item;
    if (--count === 0) return;
  }
}

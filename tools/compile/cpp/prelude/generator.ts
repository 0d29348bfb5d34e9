/** Generators. The compiler turns a body into `$resume`, which runs to the next `yield` and says if it came to one. */
import { checkObject } from "./conversions.ts";
import { BuiltinIterator, getIterator } from "./iteration.ts";
import { type Any, Failure, type Native } from "./native.ts";

declare const native: Native;

const FRESH = 0;
const PAUSED = 1;
const RUNNING = 2;
const DONE = 3;

/** The slots that are only declared cost nothing until the program calls the method that sets them. */
export class Generator extends BuiltinIterator {
  $state = FRESH;
  declare $resume: () => boolean;
  declare $current: Any;
  declare $result: Any;
  declare $sent: Any;
  declare $thrown: Any;
  declare $mustThrow?: boolean;
  declare $mustReturn?: boolean;

  $advance(): boolean {
    if (this.$state === DONE) return false;
    if (this.$state === RUNNING) native.fail(Failure.TypeError, "Generator is already running");
    this.$state = RUNNING;
    const isPaused = native.catches() ? this.$resumeOrEnd() : native.present(this.$resume)();
    this.$state = isPaused ? PAUSED : DONE;
    return isPaused;
  }

  $resumeOrEnd(): boolean {
    try {
      return native.present(this.$resume)();
    } finally {
      this.$state = DONE;
    }
  }

  $close(): void {
    if (this.$state === FRESH) this.$state = DONE;
    this.$mustReturn = this.$state === PAUSED;
    this.$advance();
  }

  $isReturning(): boolean {
    if (!this.$mustReturn) return false;
    this.$mustReturn = false;
    return true;
  }

  $isThrowing(): boolean {
    if (!this.$mustThrow) return false;
    this.$mustThrow = false;
    return true;
  }

  /** The value of the `yield` that the body goes on from. */
  $received(): Any {
    if (this.$isThrowing()) throw this.$thrown;
    const sent = this.$sent;
    if (sent !== undefined) this.$sent = native.missing();
    return sent;
  }

  $setResult(value: Any): void {
    this.$result = value;
  }

  /** What the body returned, which is given out once. */
  $takeResult(): Any {
    const result = this.$result;
    if (result !== undefined) this.$result = native.missing();
    return result;
  }

  override next(value?: Any): IteratorResult<Any> {
    if (value !== undefined && this.$state === PAUSED) this.$sent = value;
    // A `finally` may have thrown after the body returned.
    if (this.$state === DONE) this.$takeResult();
    return this.$advance() ? { value: this.$current, done: false } : { value: this.$takeResult(), done: true };
  }

  return(value?: Any): IteratorResult<Any> {
    this.$result = value;
    this.$close();
    return this.$state === PAUSED ? { value: this.$current, done: false } : { value: this.$takeResult(), done: true };
  }

  throw(error: Any): IteratorResult<Any> {
    this.$prepareThrow(error);
    return this.next();
  }

  $prepareThrow(error: Any): void {
    if (this.$state === FRESH) this.$state = DONE;
    if (this.$state === DONE) throw error;
    this.$thrown = error;
    this.$mustThrow = this.$state === PAUSED;
  }

  override get [Symbol.toStringTag](): string {
    return "Generator";
  }
}

export function newGenerator(): Generator {
  return new Generator();
}

/** Passes an error on to the iterator of a `yield*`. One that cannot take it is closed. */
export function throwInto(iterator: Any, error: Any): Any {
  const method = iterator.throw;
  if (!native.isNullish(method)) return native.apply(method, iterator, [error]);
  iterator.return?.();
  native.fail(Failure.TypeError, "The iterator does not provide a 'throw' method");
}

/** Asks the iterator of a `yield*` to return. `sent` holds the value, if there is one. */
export function returnFrom(iterator: Any, sent: Any[]): Any {
  const method = iterator.return;
  return native.isNullish(method) ? { value: sent[0], done: true } : native.apply(method, iterator, sent);
}

/** `yield*`: passes on to an inner iterator whatever the outer generator is asked. */
class Delegation {
  $outer: Generator;
  $inner: Any;
  declare $hasReturned?: boolean;
  /** The last result of the inner iterator's own methods, if the internal protocol would not do. */
  declare $answer: Any;

  constructor(outer: Generator, iterable: Any) {
    this.$outer = outer;
    this.$inner = getIterator(iterable);
  }

  $step(): boolean {
    const outer = this.$outer;
    const inner = this.$inner;
    const iterator = inner.$iterator ?? inner;
    if (this.$answer !== undefined) this.$answer = undefined;
    if (outer.$isReturning()) {
      this.$hasReturned = !this.$accept(returnFrom(iterator, [outer.$takeResult()]));
      if (this.$hasReturned) outer.$setResult(this.$current);
      return !this.$hasReturned;
    }
    if (outer.$isThrowing()) return this.$accept(throwInto(iterator, outer.$thrown));
    const sent = outer.$received();
    if (inner.$next !== undefined) return this.$accept(native.apply(inner.$next, iterator, [sent]));
    return sent === undefined ? inner.$advance() : this.$accept(iterator.next(sent));
  }

  $accept(answer: Any): boolean {
    checkObject(answer);
    this.$answer = answer;
    return !answer.done;
  }

  get $current(): Any {
    return this.$answer === undefined ? this.$inner.$current : this.$answer.value;
  }

  $isReturning(): boolean {
    return !!this.$hasReturned;
  }

  $result(): Any {
    return this.$answer === undefined ? this.$inner.$takeResult?.() : this.$answer.value;
  }
}

export function delegate(outer: Generator, iterable: Any): Delegation {
  return new Delegation(outer, iterable);
}

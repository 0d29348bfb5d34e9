/** Async generators, and the iterator of `for await`. */
import { checkObject, isNullish } from "./conversions.ts";
import { Generator } from "./generator.ts";
import { getIterator } from "./iteration.ts";
import type { Any, Native } from "./native.ts";
import { pending, type Promise, promiseOf } from "./promise.ts";

declare const native: Native;

/** A generator that also pauses at `await`, and so queues the calls of its methods. */
class AsyncGenerator extends Generator {
  /** The first is being served. */
  $requests: { $answer: Promise; $begin: () => IteratorResult<Any> }[] = [];
  $isAwaiting = false;

  override next(value?: Any): Any {
    return this.$request(() => super.next(value));
  }

  override return(value?: Any): Any {
    return this.$request(() => super.return(value));
  }

  override throw(error: Any): Any {
    return this.$request(() => {
      this.$prepareThrow(error);
      return super.next();
    });
  }

  $request($begin: () => IteratorResult<Any>): Promise {
    const $answer = pending();
    native.push(this.$requests, { $answer, $begin });
    if (this.$requests.length === 1) this.$serve($begin);
    return $answer;
  }

  $await(promise: Promise): void {
    this.$isAwaiting = true;
    promise.$subscribe(() => this.$serve(() => super.next()));
  }

  /** Runs the body on, and answers the first request unless it comes to an `await`. */
  $serve(run: () => IteratorResult<Any>): void {
    const answer = native.item(this.$requests, 0).$answer;
    this.$isAwaiting = false;
    answer.$attempt(() => {
      const result = run();
      if (!this.$isAwaiting) answer.$fulfil(result);
    });
    if (this.$isAwaiting) return;
    native.dropFirst(this.$requests);
    if (this.$requests.length > 0) this.$serve(native.item(this.$requests, 0).$begin);
  }

  [Symbol.asyncIterator](): this {
    return this;
  }

  override get [Symbol.toStringTag](): string {
    return "AsyncGenerator";
  }
}

export function newAsyncGenerator(): AsyncGenerator {
  return new AsyncGenerator();
}

/** GetIterator, for `for await`. */
export function getAsyncIterator(iterable: Any): Any {
  if (!isNullish(iterable[Symbol.asyncIterator])) {
    const iterator = iterable[Symbol.asyncIterator]();
    checkObject(iterator);
    return iterator;
  }
  const source = getIterator(iterable);
  const end = () => promiseOf(undefined).then(() => ({ value: native.missing(), done: true }));
  return {
    next: () => source.$advance() ? promiseOf(source.$current).then((value: Any) => ({ value, done: false })) : end(),
    return() {
      source.$close?.();
      return end();
    },
  };
}

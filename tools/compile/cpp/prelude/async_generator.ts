/** Async generators, and the iterator of `for await`. */
import { checkObject } from "./conversions.ts";
import { Generator, returnFrom, throwInto } from "./generator.ts";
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
  const method = iterable[Symbol.asyncIterator];
  if (native.isNullish(method)) return fromSync(getIterator(iterable));
  const iterator = native.apply(method, iterable, []);
  checkObject(iterator);
  return iterator;
}

/** CreateAsyncFromSyncIterator. */
function fromSync(source: Any): Any {
  const iterator = source.$iterator ?? source;
  return {
    next: (...sent: Any[]) => withValueAwaited(native.apply(source.$next ?? source.next, iterator, sent)),
    return: (...sent: Any[]) => withValueAwaited(returnFrom(iterator, sent)),
    throw: (error: Any) => withValueAwaited(throwInto(iterator, error)),
  };
}

/** AsyncFromSyncIteratorContinuation. */
function withValueAwaited(step: Any): Promise {
  checkObject(step);
  const done = !!step.done;
  return promiseOf(step.value).then((value: Any) => ({ value, done }));
}

/** `yield*` in an async generator. Each turn awaits `$request()`, and passes the answer to `$accept`. */
class AsyncDelegation {
  $outer: AsyncGenerator;
  $iterator: Any;
  $next: Any;
  declare $hasReturned?: boolean;
  declare $current: Any;

  constructor(outer: AsyncGenerator, iterable: Any) {
    this.$outer = outer;
    this.$iterator = getAsyncIterator(iterable);
    this.$next = this.$iterator.next;
  }

  $request(): Any {
    const outer = this.$outer;
    const iterator = this.$iterator;
    this.$hasReturned = outer.$isReturning();
    if (this.$hasReturned) return returnFrom(iterator, [outer.$takeResult()]);
    if (outer.$isThrowing()) return throwInto(iterator, outer.$thrown);
    return native.apply(this.$next, iterator, [outer.$received()]);
  }

  $accept(answer: Any): boolean {
    checkObject(answer);
    const isDone = answer.done;
    this.$current = answer.value;
    if (isDone && this.$hasReturned) this.$outer.$setResult(this.$current);
    return !isDone;
  }

  $isReturning(): boolean {
    return !!this.$hasReturned;
  }

  $result(): Any {
    return this.$current;
  }
}

export function delegateAsync(outer: AsyncGenerator, iterable: Any): AsyncDelegation {
  return new AsyncDelegation(outer, iterable);
}

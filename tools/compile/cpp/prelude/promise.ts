/** `Promise`. In a program that cannot catch, an error ends the program at once, and nothing here needs a `try`. */
import { checkFunction } from "./conversions.ts";
import { afterJobs, queueMicrotask } from "./jobs.ts";
import { type Any, Failure, type Native } from "./native.ts";
import { uncaught } from "./operations.ts";

declare const native: Native;

export class Promise {
  $isSettled = false;
  $isHandled = false;
  $reactions: (() => void)[] = [];
  declare $value: Any;
  declare $reason: Any;
  declare $isRejected?: boolean;

  constructor(start: Any) {
    checkFunction(start);
    this.$settleBy(start);
  }

  static resolve(value?: Any): Promise {
    return promiseOf(value);
  }

  static reject(reason?: Any): Promise {
    const promise = pending();
    promise.$reject(reason);
    return promise;
  }

  static try(action: Any, ...values: Any[]): Promise {
    return new Promise((resolve: Any) => resolve(native.apply(action, undefined, values)));
  }

  static withResolvers(): Any {
    const promise = pending();
    return { promise, ...resolversOf(promise) };
  }

  static all(items: Any): Promise {
    return combined(
      items,
      (result, part) => part.$isRejected && result.$reject(part.$reason),
      (result, parts) => result.$fulfil(parts.map((part) => part.$value)),
    );
  }

  static allSettled(items: Any): Promise {
    const report = (part: Promise) =>
      part.$isRejected ? { status: "rejected", reason: part.$reason } : { status: "fulfilled", value: part.$value };
    native.useHandlers();
    return combined(items, () => {}, (result, parts) => result.$fulfil(parts.map(report)));
  }

  static any(items: Any): Promise {
    const failure = (parts: Promise[]) =>
      new AggregateError(parts.map((part) => part.$reason), "All promises were rejected");
    native.useHandlers();
    return combined(
      items,
      (result, part) => part.$isRejected || result.$fulfil(part.$value),
      (result, parts) => result.$reject(failure(parts)),
    );
  }

  static race(items: Any): Promise {
    return combined(items, (result, part) => result.$settleAs(part), () => {});
  }

  then(onValue?: Any, onReason?: Any): Promise {
    if (typeof onReason === "function") native.useHandlers();
    const next = pending();
    const react = () => {
      if (this.$isRejected) {
        if (typeof onReason === "function") next.$resolve(onReason(this.$reason));
        else next.$reject(this.$reason);
      } else next.$resolve(typeof onValue === "function" ? onValue(this.$value) : this.$value);
    };
    this.$subscribe(() => next.$attempt(react));
    return next;
  }

  catch(onReason?: Any): Promise {
    return this.then(undefined, onReason);
  }

  finally(action?: Any): Promise {
    if (typeof action !== "function") return this.then();
    const react = () => promiseOf(action()).then(() => this.$outcome());
    return this.then(react, react);
  }

  get [Symbol.toStringTag](): string {
    return "Promise";
  }

  /** Has `reaction` run as a microtask once the promise is settled. */
  $subscribe(reaction: () => void): void {
    this.$isHandled = true;
    if (this.$isSettled) queueMicrotask(reaction);
    else native.push(this.$reactions, reaction);
  }

  /** The value of a settled promise, as `await` gives it. */
  $outcome(): Any {
    if (this.$isRejected) throw this.$reason;
    return this.$value;
  }

  /** Runs `action`, and is rejected with what it throws. */
  $attempt(action: () => void): void {
    if (!native.catches()) return runUnguarded(action);
    try {
      action();
    } catch (error) {
      this.$reject(error);
    }
  }

  /** Calls `start` with the functions that resolve and reject the promise. */
  $settleBy(start: Any): void {
    const { resolve, reject } = resolversOf(this);
    if (!native.catches()) runUnguarded(() => start(resolve, reject));
    else {
      try {
        start(resolve, reject);
      } catch (error) {
        reject(error);
      }
    }
  }

  $resolve(value: Any): void {
    if (value instanceof Promise) {
      if (value === this) this.$attempt(() => native.fail(Failure.TypeError, "Chaining cycle detected for promise"));
      else queueMicrotask(() => value.$subscribe(() => this.$settleAs(value)));
      return;
    }
    const then = native.isObject(value) ? value.then : undefined;
    if (typeof then !== "function") return this.$fulfil(value);
    queueMicrotask(() => this.$settleBy((resolve: Any, reject: Any) => native.apply(then, value, [resolve, reject])));
  }

  $settleAs(other: Promise): void {
    if (other.$isRejected) this.$reject(other.$reason);
    else this.$fulfil(other.$value);
  }

  $fulfil(value: Any): void {
    this.$value = value;
    this.$settle();
  }

  $reject(reason: Any): void {
    this.$isRejected = true;
    this.$reason = reason;
    this.$settle();
    afterJobs(() => this.$isHandled || uncaught(reason));
  }

  $settle(): void {
    this.$isSettled = true;
    for (const reaction of this.$reactions) queueMicrotask(reaction);
    native.truncate(this.$reactions, 0);
  }
}

/** The compiler has to look past even an action that always throws, since the handler may be given only afterwards. */
function runUnguarded(action: () => void): void {
  if (native.opaque(true)) action();
}

/** A promise for the library itself to settle. */
export function pending(): Promise {
  return new Promise(() => {});
}

/** PromiseResolve. */
export function promiseOf(value: Any): Promise {
  if (value instanceof Promise) return value;
  const promise = pending();
  promise.$attempt(() => promise.$resolve(value));
  return promise;
}

/** The promise of what `action` gives, when the code that is running now has paused. */
export function soon(action: () => Any): Promise {
  return promiseOf(undefined).then(action);
}

/** CreateResolvingFunctions: only the first call of either counts. */
function resolversOf(promise: Promise): { resolve: (value: Any) => void; reject: (reason: Any) => void } {
  let isCalled = false;
  return {
    resolve(value) {
      if (isCalled) return;
      isCalled = true;
      promise.$attempt(() => promise.$resolve(value));
    },
    reject(reason) {
      if (isCalled) return;
      isCalled = true;
      promise.$reject(reason);
    },
  };
}

/** A promise that `onEach` may settle as each part does, and else `onAll` after the last. */
function combined(
  items: Any,
  onEach: (result: Promise, part: Promise) => void,
  onAll: (result: Promise, parts: Promise[]) => void,
): Promise {
  const result = pending();
  const parts: Promise[] = [];
  let settledCount = 0;
  result.$attempt(() => {
    for (const item of items) {
      const part = promiseOf(item);
      native.push(parts, part);
      part.$subscribe(() => {
        if (!result.$isSettled) onEach(result, part);
        if (!result.$isSettled && ++settledCount === parts.length) onAll(result, parts);
      });
    }
    if (parts.length === 0) onAll(result, parts);
  });
  return result;
}

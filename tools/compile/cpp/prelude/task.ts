/** Async functions. The compiler turns a body into `$resume`, which runs to the next `await`. */
import type { Any, Native } from "./native.ts";
import { pending, type Promise, promiseOf } from "./promise.ts";

declare const native: Native;

/** One call of an async function. */
class Task {
  $promise = pending();
  declare $resume: () => boolean;
  declare $result: Any;

  $start(): Promise {
    this.$step();
    return this.$promise;
  }

  $step(): void {
    this.$promise.$attempt(() => {
      if (!native.present(this.$resume)()) this.$promise.$resolve(this.$result);
    });
  }

  $await(promise: Promise): void {
    promise.$subscribe(() => this.$step());
  }

  $setResult(value: Any): void {
    this.$result = value;
  }
}

export function newTask(): Task {
  return new Task();
}

/** Has a task, or an async generator, go on when `value` is settled. */
export function awaitValue(task: Any, value: Any): Promise {
  const promise = promiseOf(value);
  task.$await(promise);
  return promise;
}

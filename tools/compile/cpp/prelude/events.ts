/** The event loop, which runs when the program's own statements have ended. */
import { type Any, Failure, type Native } from "./native.ts";
import { entry, uncaught } from "./operations.ts";

declare const native: Native;

/** Each part of the loop is set by the first call that needs it, so a program carries only the parts that it uses. */
export const loop: {
  /** Runs the microtasks, and the callbacks of `nextTick`, until none is left. */
  $runJobs?: (areMicrotasksFirst: boolean) => void;
  /** Runs the timers that are due. Gives the milliseconds until the next, if there is one. */
  $runTimers?: () => number | undefined;
  /** Checks that the program's top level has ended. */
  $checkMain?: () => void;
} = {};

/** Passes on the input that has arrived. It is set only while the program wants more. */
let inputReader: (() => void) | undefined;

export function setInputReader(reader: (() => void) | undefined): void {
  native.useEvents();
  inputReader = reader;
}

export function wantsInput(): boolean {
  return inputReader !== undefined;
}

/** The top level of an ES module is itself a microtask, so its microtasks come before its `nextTick` callbacks. */
export function runEvents(): void {
  loop.$runJobs?.(!entry.$isCommonJs);
  for (;;) {
    const wait = loop.$runTimers?.();
    const readInput = inputReader;
    if (readInput === undefined) {
      if (wait === undefined) break;
      native.sleep(wait);
    } else if (wait === undefined || native.awaitInput(wait)) {
      readInput();
      loop.$runJobs?.(false);
    }
  }
  loop.$checkMain?.();
}

/** Takes the promise of a program that has a top-level `await`. */
export function runMain(promise: Any): void {
  native.useEvents();
  promise.$subscribe(() => {
    if (promise.$isRejected) uncaught(promise.$reason);
  });
  loop.$checkMain = () => {
    if (!promise.$isSettled) native.fail(Failure.Error, "Top-level await promise never resolved");
  };
}

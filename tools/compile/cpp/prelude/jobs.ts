/** The queues that are emptied after each event. */
import { checkFunction } from "./conversions.ts";
import { loop } from "./events.ts";
import type { Any, Native } from "./native.ts";

declare const native: Native;

type Job = () => void;

const ticks: Job[] = [];
const microtasks: Job[] = [];
/** For rejections that may yet get a handler. */
const lastChecks: Job[] = [];

function runAll(queue: Job[]): void {
  while (queue.length > 0) {
    const job = native.item(queue, 0);
    native.dropFirst(queue);
    job();
  }
}

function runJobs(areMicrotasksFirst: boolean): void {
  if (areMicrotasksFirst) runAll(microtasks);
  do {
    runAll(ticks);
    runAll(microtasks);
  } while (ticks.length > 0);
  runAll(lastChecks);
}

function enqueue(queue: Job[], job: Job): void {
  native.useEvents();
  loop.$runJobs = runJobs;
  native.push(queue, job);
}

export function queueMicrotask(job: Job): void {
  checkFunction(job);
  enqueue(microtasks, job);
}

export function nextTick(callback: Any, ...values: Any[]): void {
  checkFunction(callback);
  enqueue(ticks, () => native.apply(callback, undefined, values));
}

/** Runs `check` when no other job is left. */
export function afterJobs(check: Job): void {
  enqueue(lastChecks, check);
}

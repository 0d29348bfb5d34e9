/** `setTimeout`, `setInterval` and `setImmediate`. */
import { checkFunction } from "./conversions.ts";
import { loop, wantsInput } from "./events.ts";
import type { Any, Native } from "./native.ts";

declare const native: Native;

/** The timeouts and intervals, the earliest first. */
const timers: Timer[] = [];
const immediates: Timer[] = [];
let count = 0;

/**
 * The time in milliseconds, read once in each turn of the loop. So timers that are set in one turn run in the order of
 * their delays, however long that turn takes.
 */
let turnTime: number | undefined;

class Timer {
  $id = ++count;
  $run: () => void;
  $due = 0;
  $isActive = true;
  $keepsAlive = true;

  constructor(run: () => void) {
    this.$run = run;
    native.useEvents();
    loop.$runTimers = runTimers;
  }

  ref(): this {
    this.$keepsAlive = true;
    return this;
  }

  unref(): this {
    this.$keepsAlive = false;
    return this;
  }

  hasRef(): boolean {
    return this.$keepsAlive;
  }

  [Symbol.toPrimitive](): number {
    return this.$id;
  }
}

function now(): number {
  return native.uptime() * 1000;
}

function schedule(timer: Timer, delay: number): Timer {
  turnTime ??= now();
  timer.$due = turnTime + (delay >= 1 && delay <= 0x7fffffff ? native.trunc(delay) : 1);
  let index = timers.length;
  native.push(timers, timer);
  for (; index > 0 && native.item(timers, index - 1).$due > timer.$due; index--) {
    native.put(timers, index, native.item(timers, index - 1));
  }
  native.put(timers, index, timer);
  return timer;
}

function runFirst(queue: Timer[]): void {
  const timer = native.item(queue, 0);
  native.dropFirst(queue);
  if (timer.$isActive) timer.$run();
  loop.$runJobs?.(false);
}

function isAlive(timer: Timer): boolean {
  return timer.$isActive && timer.$keepsAlive;
}

function runTimers(): number | undefined {
  const time = turnTime = now();
  while (timers.length > 0 && native.item(timers, 0).$due <= time) runFirst(timers);
  for (let left = immediates.length; left > 0; left--) runFirst(immediates);
  turnTime = undefined;
  if (immediates.length > 0) return 0;
  const isAwaited = wantsInput() ? timers.length > 0 : timers.some(isAlive);
  return isAwaited ? native.max(native.item(timers, 0).$due - now(), 0) : undefined;
}

export function setTimeout(callback: Any, delay?: Any, ...values: Any[]): Timer {
  checkFunction(callback);
  return schedule(new Timer(() => native.apply(callback, undefined, values)), +delay);
}

export function setInterval(callback: Any, delay?: Any, ...values: Any[]): Timer {
  checkFunction(callback);
  const period = +delay;
  const timer: Timer = new Timer(() => {
    native.apply(callback, undefined, values);
    if (timer.$isActive) schedule(timer, period);
  });
  return schedule(timer, period);
}

export function setImmediate(callback: Any, ...values: Any[]): Timer {
  checkFunction(callback);
  const timer = new Timer(() => native.apply(callback, undefined, values));
  native.push(immediates, timer);
  return timer;
}

export function clearTimeout(handle: Any): void {
  const timer = typeof handle === "number" ? timers.find((other) => other.$id === handle) : handle;
  if (timer instanceof Timer) timer.$isActive = false;
}

export { clearTimeout as clearImmediate, clearTimeout as clearInterval };

/** `node:timers/promises`. */
import type { Any } from "../native.ts";
import * as timers from "../timers.ts";

export function setTimeout(delay?: Any, value?: Any): Promise<Any> {
  return new Promise((resolve) => timers.setTimeout(resolve, delay, value));
}

export function setImmediate(value?: Any): Promise<Any> {
  return new Promise((resolve) => timers.setImmediate(resolve, value));
}

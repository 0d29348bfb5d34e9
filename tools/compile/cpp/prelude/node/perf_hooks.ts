/** `node:perf_hooks`. */
import type { Native } from "../native.ts";

declare const native: Native;

export const performance = {
  now: (): number => native.uptime() * 1000,
};

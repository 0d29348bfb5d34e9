/** The counters and the stopwatches of `console`. */
import { error, log } from "./console.ts";
import type { Any, Native } from "./native.ts";

declare const native: Native;

const counts = new Map<string, number>();
const starts = new Map<string, number>();

export function count(label: string): void {
  counts.set(label, (counts.get(label) ?? 0) + 1);
  log(`${label}: ${counts.get(label)}`);
}

export function countReset(label: string): void {
  counts.delete(label);
}

export function time(label: string): void {
  if (!starts.has(label)) starts.set(label, native.uptime());
}

export function timeLog(label: string, values: Any[]): void {
  const start = starts.get(label);
  if (start === undefined) return error(`Timer '${label}' does not exist`);
  const elapsed = (native.uptime() - start) * 1000;
  log(`${label}: ${elapsed.toFixed(elapsed < 1 ? 3 : elapsed < 10 ? 2 : elapsed < 100 ? 1 : 0)}ms`, ...values);
}

export function timeEnd(label: string): void {
  timeLog(label, []);
  starts.delete(label);
}

/** The counters and the stopwatches of `console`. In Deno, a group does not indent their lines. */
import { error } from "./console.ts";
import { format } from "./format.ts";
import type { Any, Native } from "./native.ts";

declare const native: Native;

const counts = new Map<string, number>();
const starts = new Map<string, number>();

export function count(label: string): void {
  counts.set(label, (counts.get(label) ?? 0) + 1);
  native.print(1, `${label}: ${counts.get(label)}\n`);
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
  const text = `${label}: ${elapsed.toFixed(elapsed < 1 ? 3 : elapsed < 10 ? 2 : elapsed < 100 ? 1 : 0)}ms`;
  native.print(1, values.length === 0 ? `${text}\n` : `${text} ${format(values)}\n`);
}

export function timeEnd(label: string): void {
  timeLog(label, []);
  starts.delete(label);
}

/** The globals of V8's shell, and of SpiderMonkey's, which CodinGame imitates. */
import type { Any, Native } from "./native.ts";

declare const native: Native;

export { readLine as readline } from "./files.ts";

function printAll(stream: number, values: Any[], ending: string): void {
  native.each(values, (value, i) => {
    if (i > 0) native.print(stream, " ");
    native.print(stream, typeof value === "number" ? value : `${value}`);
  });
  native.print(stream, ending);
}

export function print(...values: Any[]): void {
  printAll(1, values, "\n");
}

export function write(...values: Any[]): void {
  printAll(1, values, "");
}

export function printErr(...values: Any[]): void {
  printAll(2, values, "\n");
}

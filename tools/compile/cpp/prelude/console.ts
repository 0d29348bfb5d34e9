/** `console`. Primitives are printed as they are, with no text made for the line. */
import { isNegativeZero } from "./conversions.ts";
import { format } from "./format.ts";
import { inspect } from "./inspect.ts";
import { count, countReset, time, timeEnd, timeLog } from "./labels.ts";
import type { Any, Native } from "./native.ts";
import { table } from "./table.ts";

declare const native: Native;

/** What `console.group` puts before each line. */
const group: { $indent?: string } = {};

/** Whether the first value is a text with a `%` in it, and others follow. */
function isFormatted(values: Any[]): boolean {
  if (values.length < 2) return false;
  const first = native.item(values, 0);
  return typeof first === "string" && native.indexOf(first, "%", 0) >= 0;
}

function printValue(stream: number, value: Any): void {
  if ((typeof value === "object" && value !== null) || typeof value === "function" || typeof value === "symbol") {
    native.print(stream, inspect(value));
  } else if (typeof value === "number" && isNegativeZero(value)) native.print(stream, "-0");
  else native.print(stream, value);
  if (typeof value === "bigint") native.print(stream, "n");
}

function printLine(stream: number, values: Any[]): void {
  const indent = group.$indent;
  if (indent !== undefined) native.print(stream, indent + format(values).replaceAll("\n", `\n${indent}`));
  else if (isFormatted(values)) native.print(stream, format(values));
  else {
    native.each(values, (value, i) => {
      if (i > 0) native.print(stream, " ");
      printValue(stream, value);
    });
  }
  native.print(stream, "\n");
}

export function log(...values: Any[]): void {
  printLine(1, values);
}

export function error(...values: Any[]): void {
  printLine(2, values);
}

function openGroup(...label: Any[]): void {
  if (label.length > 0) printLine(1, label);
  group.$indent = `${group.$indent ?? ""}  `;
}

export const console = {
  log,
  info: log,
  debug: log,
  error,
  warn: error,
  trace: error,
  group: openGroup,
  groupCollapsed: openGroup,
  groupEnd(): void {
    group.$indent = group.$indent?.slice(2);
  },
  assert(condition: Any, ...values: Any[]): void {
    if (!condition) error(values.length > 0 ? `Assertion failed: ${format(values)}` : "Assertion failed");
  },
  dir: (value: Any, options?: Any): void => log(typeof value === "string" ? value : inspect(value, options)),
  table: (rows: Any, columns?: Any): void => log(table(rows, columns)),
  count: (label: Any = "default"): void => count(`${label}`),
  countReset: (label: Any = "default"): void => countReset(`${label}`),
  time: (label: Any = "default"): void => time(`${label}`),
  timeLog: (label: Any = "default", ...values: Any[]): void => timeLog(`${label}`, values),
  timeEnd: (label: Any = "default"): void => timeEnd(`${label}`),
};

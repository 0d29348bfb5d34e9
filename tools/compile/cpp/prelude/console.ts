/** `console`. Primitives are printed as they are, with no text made for the line. */
import { format, writeFormatted } from "./format.ts";
import { inspect } from "./inspect.ts";
import { count, countReset, time, timeEnd, timeLog } from "./labels.ts";
import type { Any, Native } from "./native.ts";
import { table } from "./table.ts";

declare const native: Native;

/** What `console.group` puts before each line. */
const group: { $indent?: string } = {};

function printLine(stream: number, values: Any[]): void {
  const indent = group.$indent;
  if (indent === undefined) writeFormatted(stream, values);
  else native.print(stream, indent + format(values).replaceAll("\n", `\n${indent}`));
  native.print(stream, "\n");
}

export function log(...values: Any[]): void {
  if (group.$indent !== undefined || !native.printPrimitives(1, values)) printLine(1, values);
}

export function error(...values: Any[]): void {
  if (group.$indent !== undefined || !native.printPrimitives(2, values)) printLine(2, values);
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

/** `console.table`. */
import { inspect } from "./inspect.ts";
import { eachProperty } from "./keys.ts";
import { spaces, widthOf } from "./layout.ts";
import type { Any, Native } from "./native.ts";

declare const native: Native;

/** A column's cells, by the number of their row. */
type Column = Map<number, string>;

function cellOf(value: Any): string {
  return inspect(value, { depth: 1, breakLength: Infinity });
}

/** What to print: a table, or the value itself if it has no rows. `wanted` names the columns. */
export function table(data: Any, wanted: Any): Any {
  if (typeof data !== "object" || data === null) return data;
  const labels: Column = new Map();
  const keys: Column = new Map();
  const values: Column = new Map();
  const columns: Record<string, Column> = {};
  for (const name of wanted ?? []) columns[name] = new Map();

  function addRow(label: string, value: Any): void {
    const row = labels.size;
    labels.set(row, label);
    if (!native.isObject(value)) values.set(row, cellOf(value));
    else {
      eachProperty(value, (key, read) => {
        if (typeof key !== "string" || (wanted !== undefined && !wanted.includes(key))) return;
        if (!native.hasOwn(columns, key)) columns[key] = new Map();
        columns[key].set(row, cellOf(read()));
      });
    }
  }

  if (data instanceof Map) {
    for (const [key, value] of data) {
      keys.set(labels.size, cellOf(key));
      values.set(labels.size, cellOf(value));
      labels.set(labels.size, `${labels.size}`);
    }
  } else if (data instanceof Set) data.forEach((item) => addRow(`${labels.size}`, item));
  else eachProperty(data, (key, read) => typeof key === "string" && addRow(key, read()));

  const drawn = [drawColumn(data.$table === undefined ? "(idx)" : "(iter idx)", labels, labels.size)];
  if (keys.size > 0) drawn.push(drawColumn("Key", keys, labels.size));
  for (const name of wanted ?? Object.keys(columns)) drawn.push(drawColumn(name, columns[name], labels.size));
  if (values.size > 0 && wanted === undefined) drawn.push(drawColumn("Values", values, labels.size));
  const line = (row: number, edges: string) => edges[0] + drawn.map((cells) => cells[row]).join(edges[1]) + edges[2];
  const body = Array.from({ length: labels.size }, (_, row) => line(row + 2, "│││"));
  return [line(1, "┌┬┐"), line(0, "│││"), line(1, "├┼┤"), ...body, line(1, "└┴┘")].join("\n");
}

/** The heading, a rule and the cells, all of one width. A column of numbers is aligned to the right. */
function drawColumn(heading: string, column: Column, rowCount: number): string[] {
  const cells = Array.from({ length: rowCount }, (_, row) => column.get(row) ?? "");
  const width = cells.reduce((widest, cell) => native.max(widest, widthOf(cell)), widthOf(heading));
  const areNumbers = cells.every((cell) => !Number.isNaN(+cell));
  const padded = (text: string, isRight: boolean) =>
    isRight ? ` ${spaces(width - widthOf(text))}${text} ` : ` ${text}${spaces(width - widthOf(text))} `;
  return [padded(heading, false), "─".repeat(width + 2), ...cells.map((cell) => padded(cell, areNumbers))];
}

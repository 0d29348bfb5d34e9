import { percentText, scoreText } from "./numbers.ts";
import { type Style, styled } from "./terminal.ts";
import { printable } from "./words.ts";

/** One column of a table. Numbers go to the right; `text` goes to the left. */
export interface Column<Row> {
  title: string;
  text?: boolean;
  cell(row: Row): string | number | null;
  style?(row: Row): Style;
}

/** A column whose width is settled, so that rows can be printed as they come. */
export type SizedColumn<Row> = Column<Row> & { width: number };

function cellText(value: string | number | null): string {
  return printable(typeof value === "number" ? scoreText(value) : value ?? "");
}

function padded<Row>({ text, width }: SizedColumn<Row>, value: string | number | null): string {
  return text ? cellText(value).padEnd(width) : cellText(value).padStart(width);
}

/** The first line of a table. */
export function headingLine<Row>(columns: SizedColumn<Row>[]): string {
  return styled("bold", columns.map((column) => padded(column, column.title)).join("  ").trimEnd());
}

/** The line of one row. */
export function rowLine<Row>(columns: SizedColumn<Row>[], row: Row): string {
  return columns.map((column) => {
    const cell = padded(column, column.cell(row));
    return column.style ? styled(column.style(row), cell) : cell;
  }).join("  ").trimEnd();
}

/** A whole table, with a heading. A column with nothing in it is left out. */
export function tableText<Row>(columns: Column<Row>[], rows: Row[]): string {
  const sized = columns.flatMap((column) => {
    const widest = rows.reduce((most, row) => Math.max(most, cellText(column.cell(row)).length), 0);
    return widest === 0 ? [] : { ...column, width: Math.max(widest, cellText(column.title).length) };
  });
  return [headingLine(sized), ...rows.map((row) => rowLine(sized, row))].join("\n");
}

/** A cell for a share from 0 to 1. */
export function percentCell(share: number | null): string | null {
  return share === null ? null : percentText(share);
}

/** A cell for a number with so many decimals, and a unit. */
export function fixedCell(value: number | null | undefined, decimals: number, unit = ""): string | null {
  return typeof value === "number" ? value.toFixed(decimals) + unit : null;
}

/** A cell for a peak of memory, rounded up so that one past its limit never reads as the limit. */
export function memoryCell(megabytes: number | null): string | null {
  return megabytes ? `${Math.ceil(megabytes)} MB` : null;
}

/** A cell for a stored time, in the user's time zone. */
export function timeCell(iso: string): string {
  const time = new Date(iso);
  return new Date(time.getTime() - 60_000 * time.getTimezoneOffset()).toISOString().slice(0, 16).replace("T", " ");
}

/** Where `inspect` breaks its lines. */
import type { Native } from "./native.ts";

declare const native: Native;

/** How many columns a terminal gives the text. */
export function widthOf(text: string): number {
  let width = 0;
  for (const point of text) {
    const code = native.pointAt(point, 0);
    width += code < 32 || isCombining(code) ? 0 : isWide(code) ? 2 : 1;
  }
  return width;
}

function isCombining(code: number): boolean {
  return (code >= 0x300 && code <= 0x36f) || (code >= 0x200b && code <= 0x200f) || (code >= 0xfe00 && code <= 0xfe0f);
}

/** East Asian scripts, and emoji. */
function isWide(code: number): boolean {
  return (code >= 0x1100 && code <= 0x115f) || (code >= 0x2e80 && code <= 0xa4c6) ||
    (code >= 0xac00 && code <= 0xd7a3) || (code >= 0xf900 && code <= 0xfaff) || (code >= 0xff01 && code <= 0xff60) ||
    (code >= 0x1f300 && code <= 0x1f64f) || code >= 0x20000;
}

export function spaces(count: number): string {
  return native.cycled(" ", native.max(count, 0));
}

/** Whether the entries fit on one line, after `used` columns and with some room to spare. */
export function fitsOnLine(entries: string[], used: number, lineWidth: number): boolean {
  let total = used + 10;
  for (const entry of entries) {
    if (native.indexOf(entry, "\n", 0) >= 0) return false;
    total += entry.length + 2;
  }
  return total <= lineWidth;
}

/**
 * The first `count` entries of a long list as the rows of a block that looks about square, or else the entries as they
 * are, if some are too long for that. Numbers are aligned to the right.
 */
export function inColumns(entries: string[], count: number, room: number, areNumbers: boolean): string[] {
  let total = 0;
  let widest = 0;
  for (let i = 0; i < count; i++) {
    const width = widthOf(native.item(entries, i)) + 2;
    total += width;
    widest = native.max(widest, width);
  }
  if (3 * widest >= room || (total <= 5 * widest && widest > 8)) return entries;
  // A character is taken to be 2.5 times as high as it is wide. Entries of uneven width get more columns.
  const typical = native.max(widest - 3 - native.sqrt(widest - total / entries.length), 1);
  const square = native.round(native.sqrt(2.5 * typical * count) / typical);
  const columns = native.integer(native.min(native.min(square, room / widest), 12));
  if (columns <= 1) return entries;

  const rows: string[] = [];
  for (let start = 0; start < count; start += columns) {
    const end = native.min(start + columns, count);
    let row = "";
    for (let i = start; i < end; i++) {
      const entry = native.item(entries, i);
      const padding = spaces(columnWidth(entries, i - start, columns, count) - widthOf(entry));
      if (areNumbers) row += padding;
      row += i === end - 1 ? entry : `${entry}, ${areNumbers ? "" : padding}`;
    }
    native.push(rows, row);
  }
  if (count < entries.length) native.push(rows, native.item(entries, count));
  return rows;
}

function columnWidth(entries: string[], column: number, columns: number, count: number): number {
  let width = 0;
  for (let i = column; i < count; i += columns) width = native.max(width, widthOf(native.item(entries, i)));
  return width;
}

/** An output beside the expected one, with the tokens that differ in colour. */
import { diffArrays } from "diff";
import { type Style, styled } from "../../base/terminal.ts";
import { clipped, printable } from "../../base/words.ts";
import { gap, linesOf } from "./excerpt.ts";

const MOST_ROWS = 16;
const CONTEXT_ROWS = 2;
/** Lines are paired by position unless a few added or missing ones explain the difference. */
const MOST_EDITS = 200;
const TITLES = ["expected", "output"];
const COLOURS: Style[] = ["green", "red"];

type Matches = (found: string, wanted: string) => boolean;

/** A line of each text, or of one alone. `number` is that of the output's. */
interface Row {
  sides: [wanted?: string, found?: string];
  number?: number;
  same: boolean;
}

function tokensOf(line = ""): string[] {
  return line.match(/\S+/g) ?? [];
}

/** The first tokens that differ, which are `null` past a line's end. A line may be too long to split whole. */
function firstDifference(
  [wanted = "", found = ""]: Row["sides"],
  matches: Matches,
): (RegExpExecArray | null)[] | undefined {
  const [inWanted, inFound] = [/\S+/g, /\S+/g];
  for (;;) {
    const [a, b] = [inWanted.exec(wanted), inFound.exec(found)];
    if (!a && !b) return undefined;
    if (!a || !b || !matches(b[0], a[0])) return [a, b];
  }
}

function rowsOf(expected: string[], output: string[], matches: Matches): Row[] {
  const comparator = (wanted: string, found: string): boolean =>
    wanted === found || !firstDifference([wanted, found], matches);
  const changes = expected.length !== output.length &&
    diffArrays(expected, output, { comparator, maxEditLength: MOST_EDITS });
  const rows: Row[] = [];
  let [i, j] = [0, 0];
  const pairUpTo = (endI: number, endJ: number): void => {
    while (i < endI || j < endJ) {
      const [wanted, found] = [i < endI ? expected[i++] : undefined, j < endJ ? output[j++] : undefined];
      const same = wanted !== undefined && found !== undefined && comparator(wanted, found);
      rows.push({ sides: [wanted, found], number: found === undefined ? undefined : j, same });
    }
  };
  let [endI, endJ] = [0, 0];
  for (const { added, removed, count } of changes || []) {
    if (!added && !removed) pairUpTo(endI, endJ);
    if (!added) endI += count;
    if (!removed) endJ += count;
    if (!added && !removed) pairUpTo(endI, endJ);
  }
  pairUpTo(expected.length, output.length);
  return rows;
}

/** The indices of the rows to show: all of a short text, and else the first differences with their neighbours. */
function chosen(rows: Row[]): number[] {
  const indices: number[] = [];
  const showAll = rows.length <= MOST_ROWS || rows.every(({ same }) => same);
  for (let i = 0; i < rows.length && indices.length < MOST_ROWS; i++) {
    const near = rows.slice(Math.max(0, i - CONTEXT_ROWS), i + CONTEXT_ROWS + 1);
    if (showAll || near.some(({ same }) => !same)) indices.push(i);
  }
  return indices;
}

/** Both lines of a row from a little before their first difference, if that would not show otherwise. */
function windowed(row: Row, width: number, matches: Matches): (string | undefined)[] {
  const tokens = !row.same && firstDifference(row.sides, matches);
  if (!tokens) return row.sides;
  const [a = "", b = ""] = tokens.map((token) => token?.[0]);
  let common = 0;
  while (common < a.length && a[common] === b[common]) common++;
  const offsets = row.sides.map((line = "", side) => (tokens[side]?.index ?? line.length) + common);
  if (row.sides.every((line = "") => line.length <= width) || Math.max(...offsets) < width * 2 / 3) return row.sides;
  const lead = Math.min(...offsets, Math.floor(width / 3));
  return row.sides.map((line, side) => line && `…${line.slice(offsets[side] - lead)}`);
}

function cellsOf(row: Row, widths: number[], matches: Matches): string[] {
  const lines = windowed(row, Math.max(...widths), matches);
  const tokens = lines.map((line) => tokensOf(line?.slice(0, 10 * widths[0])));
  const differs = (i: number): boolean => {
    const [wanted, found] = tokens.map((side) => side[i]);
    return !row.same && (wanted === undefined || found === undefined || !matches(found, wanted));
  };
  return lines.map((line = "", side) => {
    let index = 0;
    const text = clipped(line.trimEnd(), widths[side]);
    const coloured = text.replace(/\S+/g, (token) => differs(index++) ? styled(COLOURS[side], token) : token);
    return coloured + " ".repeat(widths[side] - text.length);
  });
}

/** A table of at most `width` columns. `matches` says whether a token will do for the expected one. */
export function diffLines(
  expected: string,
  output: string,
  width: number,
  matches: Matches = (found, wanted) => found === wanted,
): string[] {
  const rows = rowsOf(linesOf(expected), linesOf(output), matches);
  const indices = chosen(rows);
  const digits = String(Math.max(1, ...indices.map((i) => rows[i].number ?? 0))).length;
  const room = Math.floor((width - digits - 5) / 2);
  const widths = TITLES.map((title, side) => {
    const lengths = indices.map((i) => printable(rows[i].sides[side]?.slice(0, room).trimEnd() ?? "").length);
    return Math.min(room, Math.max(title.length, ...lengths));
  });
  const margin = " ".repeat(digits + 2);
  const lines = [margin + styled("bold", `${TITLES[0].padEnd(widths[0])}   ${TITLES[1]}`)];
  let next = 0;
  for (const index of indices) {
    if (index > next) lines.push(margin + gap(index - next));
    next = index + 1;
    const row = rows[index];
    const [wanted, found] = cellsOf(row, widths, matches);
    const mark = row.same ? styled("dim", "│") : styled("red", "≠");
    lines.push(`${styled("dim", `${row.number ?? ""}`.padStart(digits))}  ${wanted} ${mark} ${found}`.trimEnd());
  }
  if (next < rows.length) lines.push(margin + gap(rows.length - next));
  return lines;
}

/** Reads a table of scores, as people and spreadsheets save one. */
import { parse } from "csv-parse/sync";
import { messageOf, UsageError } from "../../base/errors.ts";
import { shown } from "../../base/places.ts";
import { readText } from "../../base/text.ts";

const DELIMITERS = [",", ";", "\t", "|"];
/** Titles and notes above the header may take up this many lines. */
const MAX_PREAMBLE = 20;

/** The titles that a column with a fixed meaning may have. */
const TITLES = {
  hash: ["sha256", "sha-256", "hash"],
  seed: ["seed"],
  name: ["case", "name", "file", "input", "test", "id"],
  verdict: ["verdict", "status"],
  problem: ["problem"],
};

/** A table's rows, and its columns by meaning. */
export interface ScoreTable {
  titles: string[];
  rows: { line: number; cells: string[] }[];
  delimiter: string;
  /** Each an index into a row's cells, or -1. */
  columns: Record<keyof typeof TITLES, number>;
}

/** The index of the first of `wanted` that is a title, in any case; -1 if none is. */
export function columnOf(titles: string[], wanted: string[]): number {
  const lower = titles.map((title) => title.toLowerCase());
  return wanted.map((title) => lower.indexOf(title.toLowerCase())).find((index) => index >= 0) ?? -1;
}

function rowsOf(text: string, delimiter: string, skipped: number): ScoreTable["rows"] {
  const options = { delimiter, relax_column_count: true, relax_quotes: true, ltrim: delimiter !== "\t", info: true };
  const records = parse(text, options) as unknown as { record: string[]; info: { lines: number } }[];
  return records.map(({ record, info }) => ({
    line: skipped + info.lines,
    // A leading apostrophe, or ="…", is how a spreadsheet is told that a cell is text.
    cells: record.map((cell) => cell.trim().replace(/^'|^="(.*)"$/, "$1")),
  })).filter(({ cells }) => cells.some(Boolean) && !/^#(\s|$)/.test(cells[0]));
}

/** Finds the header, which is the first line with a column that tells the case, and reads the rows under it. */
export function readScoreTable(path: string): ScoreTable {
  const lines = readText(path).split("\n");
  for (let start = 0; start < Math.min(lines.length, MAX_PREAMBLE); start++) {
    for (const delimiter of DELIMITERS) {
      const guess = lines[start].split(delimiter).map((title) => title.replaceAll('"', "").trim());
      if (guess.filter(Boolean).length < 2 || columnOf(guess, [...TITLES.hash, ...TITLES.seed, ...TITLES.name]) < 0) {
        continue;
      }
      try {
        const [{ cells: titles }, ...rows] = rowsOf(lines.slice(start).join("\n"), delimiter, start);
        const columns = Object.fromEntries(
          Object.entries(TITLES).map(([key, wanted]) => [key, columnOf(titles, wanted)]),
        );
        const body = rows.filter(({ cells }) => cells.join() !== titles.join());
        return { titles, rows: body, delimiter, columns: columns as ScoreTable["columns"] };
      } catch (error) {
        throw new UsageError(
          `${shown(path)}:${start + ((error as { lines?: number }).lines ?? 1)}: ${messageOf(error)}`,
        );
      }
    }
  }
  throw new UsageError(`${shown(path)}:1: no header; expected a score column and a column named seed, case or sha256`);
}

/** A number with this decimal mark, and maybe its thousands set apart; NaN for other text. */
export function numberIn(text: string, decimal: string): number {
  const groups = `[${decimal === "." ? "," : "."}\\s'’_]`;
  const form = new RegExp(
    `^[+-]?(([1-9]\\d{0,2}(${groups}\\d{2,3})*${groups}\\d{3}|\\d+)([${decimal}]\\d*)?|[${decimal}]\\d+)(e[+-]?\\d+)?$`,
    "i",
  );
  const plain = text.replace("−", "-");
  return form.test(plain) ? Number(plain.replace(new RegExp(groups, "g"), "").replace(",", ".")) : NaN;
}

/** The decimal mark of a column. Where `1,234` could be either number, and the file does not tell, it is an error. */
export function decimalMarkOf(table: ScoreTable, column: number, path: string): string {
  const readings = table.rows.map(({ line, cells: { [column]: text = "" } }) => ({
    line,
    text,
    point: numberIn(text, "."),
    comma: numberIn(text, ","),
  }));
  const telling = readings.find(({ point, comma }) => Number.isNaN(point) !== Number.isNaN(comma));
  if (telling) return Number.isNaN(telling.point) ? "," : ".";
  const doubt = readings.find(({ point, comma }) => !Object.is(point, comma));
  if (!doubt || table.delimiter === ",") return ".";
  const { line, text, point, comma } = doubt;
  throw new UsageError(
    `${shown(path)}:${line}: "${text}" may mean ${point} or ${comma}; add --decimal . or --decimal ,`,
  );
}

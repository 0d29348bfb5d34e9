import { basename, dirname, extname, resolve } from "@std/path";
import { Fault } from "../../../lib/rules/fault.ts";
import { unknownName, UsageError } from "../../base/errors.ts";
import { shown } from "../../base/places.ts";
import { note } from "../../base/terminal.ts";
import { printable } from "../../base/words.ts";
import { problemAround } from "../../problem/cases.ts";
import { loadProblem } from "../../problem/load.ts";
import { isBetter, type LoadedProblem } from "../../problem/problem.ts";
import type { Verdict } from "../../problem/result.ts";
import { parseSeed } from "../../problem/seeds.ts";
import { checkRunName } from "../find_runs.ts";
import { locateStore } from "../location.ts";
import { openStore, writing } from "../open.ts";
import { problemDraft } from "../problems.ts";
import { transaction } from "../schema.ts";
import type { Run, Store } from "../store.ts";
import { addCase, addRun, type CaseDraft, sealRun } from "../writes.ts";
import { CaseFinder, type Clues, type Found } from "./case_finder.ts";
import { columnOf, decimalMarkOf, numberIn, readScoreTable, type ScoreTable } from "./score_table.ts";

const FAILURES = ["WA", "TLE", "MLE", "OLE", "RE", "BAD-CASE", "CHECKER-ERROR"];
const SUMMARY_ROW = /^((grand )?totals?|sum|mean|average|avg)\b/i;
const NO_VALUE = /^(|-|#?n\/?a|null|none|nan)$/i;

/** What the user says of a table of scores. Whatever is absent is worked out from the table. */
export interface ImportOptions {
  problem?: string;
  family?: string;
  /** The title of the column of scores. */
  column?: string;
  decimal?: "." | ",";
  name?: string;
  comment?: string;
  /** Stored with the run. */
  commandLine: string;
}

/** A row whose case has been found. */
interface Entry {
  line: number;
  cells: string[];
  found: Found;
}

async function findProblem(
  path: string,
  table: ScoreTable,
  store: Store | undefined,
  named?: string,
): Promise<LoadedProblem> {
  const runs = store?.runs() ?? [];
  const name = named ?? table.rows[0].cells[table.columns.problem];
  if (name) return loadProblem(runs.findLast((run) => run.problem === name)?.source ?? name);
  const stored = [...new Set(runs.map(({ source }) => source))];
  try {
    return await problemAround(dirname(resolve(path)));
  } catch (error) {
    if (error instanceof UsageError && stored.length === 1) return loadProblem(stored[0]);
    throw error;
  }
}

function cluesIn(cells: string[], { columns }: ScoreTable): Clues {
  const [hash, seed, name] = [columns.hash, columns.seed, columns.name].map((column) => cells[column] || undefined);
  if (hash !== undefined && !/^[\da-f]{64}$/i.test(hash)) {
    throw new Fault(`the sha256 is "${hash}", expected 64 hexadecimal digits`);
  }
  const number = parseSeed(seed ?? "") ??
    [".", ","].map((mark) => numberIn(seed ?? "", mark)).find((one) => Number.isSafeInteger(one) && one >= 0);
  if (seed !== undefined && number === undefined) throw new Fault(`the seed is "${seed}", expected a whole number`);
  if (!(hash ?? seed ?? name)) throw new Fault("this row has no seed, case or sha256");
  return { hash: hash?.toLowerCase(), seed: number, name };
}

async function findEntries(path: string, table: ScoreTable, finder: CaseFinder): Promise<Entry[]> {
  const entries: Entry[] = [];
  const seen = new Map<string, number>();
  for (const { line, cells } of table.rows) {
    try {
      const clues = cluesIn(cells, table);
      const key = JSON.stringify(clues);
      if (seen.has(key)) {
        throw new Fault(`this case is on line ${seen.get(key)} too; expected one run, with one row per case`);
      }
      seen.set(key, line);
      entries.push({ line, cells, found: await finder.find(clues) });
    } catch (error) {
      if (!(error instanceof Fault)) throw error;
      if (!SUMMARY_ROW.test(cells.find(Boolean)!)) {
        throw new UsageError(printable(`${shown(path)}:${line}: ${error.message}`));
      }
      note(`${shown(path)}:${line}: skipped a row of totals`);
    }
  }
  return entries;
}

/** The column that was named, or the one called `score`, or the only one of numbers that does not describe the case. */
function scoreColumn(path: string, { titles, columns }: ScoreTable, entries: Entry[], named?: string): number {
  const index = columnOf(titles, [named ?? "score"]);
  if (index >= 0) return index;
  if (named !== undefined) throw unknownName("column", named, titles);
  const described = ["", "bound", ...Object.keys(entries[0].found.features)];
  const hasNumbers = (i: number): boolean => entries.some(({ cells }) => /^[-−+]?[.,]?\d/.test(cells[i] ?? ""));
  const others = titles.filter((title, i) =>
    !Object.values(columns).includes(i) && columnOf(described, [title]) < 0 && hasNumbers(i)
  );
  if (others.length === 1) return titles.indexOf(others[0]);
  const choices = (others.length > 0 ? others : titles).join(", ");
  throw new UsageError(printable(`${shown(path)}: no column is named "score"; add --column with one of ${choices}`));
}

function draftsOf(path: string, table: ScoreTable, entries: Entry[], column: number, decimal: string): CaseDraft[] {
  const numbers = entries.map(({ cells }) => numberIn(cells[column] ?? "", decimal));
  // Topcoder's tester scores a failure as -1, which must not become the best score of a minimising problem.
  const minusOneFails = !numbers.some((score) => score < 0 && score !== -1);
  const drafts: CaseDraft[] = [];
  entries.forEach(({ line, cells, found }, i) => {
    const text = cells[column] ?? "";
    const refuse = (what: string): UsageError => new UsageError(printable(`${shown(path)}:${line}: ${what}`));
    const stated = (cells[table.columns.verdict] ?? "").toUpperCase();
    if (!["", "AC", "OK", "ACCEPTED", ...FAILURES].includes(stated)) {
      throw refuse(`the verdict is "${stated}", expected AC, ${FAILURES.join(", ")}`);
    }
    const failure = [stated, text.toUpperCase()].find((word) => FAILURES.includes(word)) ??
      (minusOneFails && numbers[i] === -1 ? "WA" : undefined);
    if (!failure && NO_VALUE.test(text)) return note(`${shown(path)}:${line}: skipped a row without a score`);
    if (!failure && !Number.isFinite(numbers[i])) {
      throw refuse(`the score is "${text}", expected a number or a verdict such as WA`);
    }
    if (cells.slice(table.titles.length).some(Boolean)) {
      throw refuse(`found ${cells.length} cells, expected ${table.titles.length} as in the header`);
    }
    const { name, bound, features, hash, seed, input } = found;
    const outcome = { verdict: (failure ?? "AC") as Verdict, score: failure ? null : numbers[i] };
    const unmeasured = { seconds: null, cpuSeconds: null, reportedSeconds: null, megabytes: null };
    const result = { name, ...outcome, ...unmeasured, message: "", bound, features };
    drafts.push({ position: drafts.length, seed, hash, input, result });
  });
  return drafts;
}

/** Stores a column of scores as a run, all of it or none, and returns that run. */
export async function importScores(path: string, options: ImportOptions): Promise<Run> {
  const table = readScoreTable(path);
  const empty = new UsageError(`${shown(path)}: no scores under the header`);
  if (table.rows.length === 0) throw empty;
  using known = await openStore();
  const problem = await findProblem(path, table, known, options.problem);
  const entries = await findEntries(path, table, new CaseFinder(problem, known, options.family));
  if (entries.length === 0) throw empty;
  const column = scoreColumn(path, table, entries, options.column);
  const decimal = options.decimal ?? decimalMarkOf({ ...table, rows: entries }, column, path);
  const drafts = draftsOf(path, table, entries, column, decimal);
  if (drafts.length === 0) throw empty;
  const odd = drafts.find(({ result: { score, bound } }) =>
    score !== null && bound !== null && isBetter(problem.goal, score, bound)
  );
  if (odd) {
    note(
      `warning: the score of case ${odd.result.name} beats its bound; is "${table.titles[column]}" the right column?`,
    );
  }

  const title = table.titles[column].toLowerCase() === "score" ? basename(path, extname(path)) : table.titles[column];
  const run = {
    key: crypto.randomUUID(),
    name: checkRunName(options.name ?? title.replace(/^(?=\d+$)/, "v")),
    comment: options.comment ?? null,
    command: options.commandLine,
    ...{ commit: null, started: new Date().toISOString(), planned: drafts.length, files: [] },
    problem: problemDraft(problem, locateStore().project),
  };
  return await writing((store) =>
    transaction(store.database, () => {
      addRun(store, run);
      for (const draft of drafts) addCase(store, run.key, { ...draft, variant: run.problem.variant });
      sealRun(store, run.key);
      return store.runWithKey(run.key)!;
    })
  );
}

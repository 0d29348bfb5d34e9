/** Gathers the report on some stored runs. */
import { scoredCases } from "../../analysis/relative.ts";
import { standings } from "../../analysis/standings.ts";
import { UsageError } from "../../base/errors.ts";
import { isWithin, PODIUM_ROOT } from "../../base/places.ts";
import { note } from "../../base/terminal.ts";
import { naturalOrder } from "../../base/words.ts";
import { progressIn } from "../../process/stderr_lines.ts";
import { findRuns, labelOf, runsOf } from "../../store/find_runs.ts";
import { problemOf } from "../../store/moves.ts";
import { noRuns } from "../../store/open.ts";
import type { Run, Store } from "../../store/store.ts";
import { html, packed, PLAYER_STYLES } from "../page.ts";
import { isDrawn, loadPlayable } from "../playable.ts";
import { outcomeOf, stderrTail } from "../subject.ts";
import { distinctions } from "./distinctions.ts";
import type { Report, Result, Row, RunSummary } from "./report.ts";

/** Each run that is shown case by case has a colour of its own, and the palette has this many. */
const MAX_SHOWN_RUNS = 8;
const DEFAULT_SHOWN_RUNS = 3;
/** What a report may spend on replays. The others are a command away. */
const REPLAY_BYTES = 5 * 2 ** 20;
const MAX_REPLAYS = 2000;
/** The search for replays that still fit ends after this many that do not. */
const MAX_MISFITS = 10;
/** The mean score over time needs no more cases than this. */
const MAX_PROGRESS_CASES = 200;

/** A result, and the way back to its texts. */
interface Entry {
  row: Row;
  result: Result;
  run: Run;
  position: number;
}

function chooseRuns(all: Run[], references: string[]): Run[] {
  if (all.length === 0) throw new UsageError(noRuns());
  if (references.length === 0) {
    return all.filter(({ problemId }) => problemId === all.at(-1)!.problemId).slice(-DEFAULT_SHOWN_RUNS);
  }
  const runs = [...new Set(findRuns(all, references))];
  if (runs.length <= MAX_SHOWN_RUNS) return runs;
  throw new UsageError(
    `found ${runs.length} runs, expected at most ${MAX_SHOWN_RUNS}; the history shows all the others`,
  );
}

/** The cases of some runs, paired by the content of their inputs. */
function pairCases(store: Store, runs: Run[]): Entry[] {
  const rows = new Map<string, Row>();
  return runs.flatMap((run, column) => {
    const seen = new Map<string, number>();
    return scoredCases(store, run).map((stored) => {
      const { name, seed, relative, seconds, features, best, bound, position } = stored;
      const content = `${stored.input ?? `unread ${name}`}`;
      // A run may hold one input under two names.
      seen.set(content, (seen.get(content) ?? 0) + 1);
      const key = `${content} ${seen.get(content)}`;
      const row = rows.get(key) ?? { name, seed, best, bound, results: runs.map(() => null) };
      rows.set(key, row);
      const rounded = relative === null ? null : Number(relative.toFixed(7));
      const result = row.results[column] = { name, ...outcomeOf(stored), relative: rounded, seconds, features };
      return { row, result, run, position };
    });
  });
}

/**
 * Packs in the replays that there is room for. The cases with the worst results come first, since they have the most to
 * teach, each with the answers of all runs.
 */
function embedReplays(store: Store, entries: Entry[]): void {
  let [room, count, misfits] = [REPLAY_BYTES, 0, 0];
  const ran = entries.filter(({ result }) => result.seconds !== null)
    .sort((a, b) => (a.result.relative ?? 0) - (b.result.relative ?? 0));
  for (const { row, result, run, position } of [...Map.groupBy(ran, ({ row }) => row).values()].flat()) {
    if (count === MAX_REPLAYS || misfits === MAX_MISFITS) return;
    const { input, answer, stderr } = store.texts(run, position);
    if (input === undefined || answer === undefined) continue;
    const replay = packed({ answer, stderr: stderrTail(stderr) });
    const newInput = row.input === undefined ? packed(input) : "";
    if (replay.length + newInput.length > room) {
      misfits++;
      continue;
    }
    room -= replay.length + newInput.length;
    count++;
    result.replay = replay;
    row.input ??= newInput;
  }
}

/** Adds the progress of an even sample of the cases. */
function embedProgress(store: Store, entries: Entry[]): void {
  const cases = [...Map.groupBy(entries, ({ row }) => row).values()];
  const stride = Math.ceil(cases.length / MAX_PROGRESS_CASES);
  for (const { result, run, position } of cases.filter((_, index) => index % stride === 0).flat()) {
    const reports = store.stderr(run, position).split("\n").flatMap((line) => progressIn(line) ?? [])
      .filter(({ seconds, value }) => Number.isFinite(seconds + value));
    if (reports.length > 0) result.progress = reports.map(({ seconds, value }) => [seconds, value]);
  }
}

function summaries(store: Store, runs: Run[]): RunSummary[] {
  const apart = new Map(distinctions(store, runs).map((text, i) => [runs[i].id, text]));
  return standings(store, runs).map(({ run, relative, failed, unjudged }) => {
    const { id, comment, command, commit, started, planned, done, slowest } = run;
    const figures = { relative, failed, unjudged, distinction: apart.get(id)! };
    return { id, label: labelOf(run), comment, command, commit, started, planned, done, slowest, ...figures };
  });
}

/** The folder to take a player from, if there is one that works. The report is worth having without it. */
async function findPlayer(run: Run): Promise<{ folder?: string } & Pick<Report, "unplayable" | "inWindow">> {
  try {
    const problem = await problemOf(run);
    if (problem.referee.picture && !isDrawn(problem)) return {};
    if (problem.referee.showInWindow && !isDrawn(problem)) return { inWindow: true };
    await loadPlayable(problem);
    return { folder: problem.folder };
  } catch (error) {
    if (!(error instanceof UsageError)) throw error;
    note(`the report has no replays: ${error.message}`);
    return { unplayable: error.message };
  }
}

/** The report on the runs that `references` name, or else on the latest, and the folder that has their player. */
export async function gatherReport(
  store: Store,
  references: string[],
  problem?: string,
): Promise<{ report: Report; folder?: string }> {
  const all = runsOf(store.runs(), problem);
  const runs = chooseRuns(all, references);
  const [first] = runs;
  const { folder, unplayable, inWindow } = await findPlayer(first);
  const entries = pairCases(store, runs);
  if (unplayable === undefined && !inWindow) embedReplays(store, entries);
  embedProgress(store, entries);
  const history = summaries(store, all.filter(({ problemId }) => problemId === first.problemId));
  const report: Report = {
    problem: first.problem,
    goal: first.goal,
    history,
    shown: distinctions(store, runs).map((distinction, i) => ({
      ...history.find(({ id }) => id === runs[i].id)!,
      distinction,
    })),
    rows: [...new Set(entries.map(({ row }) => row))].sort((a, b) => naturalOrder(a.name, b.name)),
    program: isWithin(PODIUM_ROOT, Deno.cwd()) ? "deno task" : "podium",
    unplayable,
    inWindow,
  };
  return { report, folder };
}

/** The page of {@linkcode gatherReport}. */
export async function reportPage(store: Store, references: string[], problem?: string): Promise<string> {
  const { report, folder } = await gatherReport(store, references, problem);
  const styles = [...PLAYER_STYLES, "report/report.css", "report/dialog.css"];
  return html({ title: `Runs · ${report.problem}`, entry: "report/report.ts", styles, folder, data: report });
}

/** The actions of `runs` that change what is stored. */
import { UsageError } from "../../base/errors.ts";
import { kindOf } from "../../base/files.ts";
import { shown } from "../../base/places.ts";
import { note } from "../../base/terminal.ts";
import { counted, printable } from "../../base/words.ts";
import { loadProblem } from "../../problem/load.ts";
import { runsOf } from "../../store/find_runs.ts";
import { importScores } from "../../store/import/import_scores.ts";
import { problemOf } from "../../store/moves.ts";
import { requireStore, writing } from "../../store/open.ts";
import { moveProblem, problemDraft } from "../../store/problems.ts";
import { rescore } from "../../store/rescore.ts";
import { absorb, RESCUE_ENDING } from "../../store/rescue.ts";
import { isRunning } from "../../store/running.ts";
import type { Run, Store } from "../../store/store.ts";
import { removeRuns } from "../../store/writes.ts";
import { type Arguments, commandLine } from "../arguments.ts";

/** `runs remove`. A name must mean one run. */
export async function remove(store: Store, runs: Run[], _rest: unknown, args: Arguments): Promise<void> {
  const { location } = store;
  for (const reference of args.positionals.slice(1)) {
    const ids = runsOf(store.runs(), args.text("problem")).filter(({ name }) => name === reference).map(({ id }) => id);
    if (ids.length > 1) throw new UsageError(`runs ${ids.join(", ")} are all named "${reference}"; give a number`);
  }
  const busy = runs.find(({ key }) => isRunning(location, key));
  if (busy) throw new UsageError(`run ${busy.id} is still going; stop it first`);
  await writing((store) => removeRuns(store, runs));
  for (const { id, name, problem } of runs) {
    note(printable(`removed run ${id}${name ? ` (${name})` : ""} of ${problem}`));
  }
}

/** `runs rescore`. */
export async function rescoreRuns(_store: Store, runs: Run[]): Promise<void> {
  const groups = [...Map.groupBy(runs, ({ problemId }) => problemId).values()];
  const problems = await Promise.all(groups.map(([run]) => problemOf(run)));
  for (const { referee } of problems) referee.requireTools?.();
  await writing(async (store) => {
    for (const [i, problem] of problems.entries()) await rescore(store, problem, groups[i], true);
  });
}

/** `runs move`. */
export async function move(args: Arguments): Promise<void> {
  const [, old, folder] = args.expect(["the action", "the problem's old name or folder", "its new folder"]);
  const problem = await loadProblem(folder);
  using store = await requireStore({ refreshed: false });
  const draft = problemDraft(problem, store.location.project);
  const named = runsOf(store.runs(), old);
  const runs = named.filter(({ place }) => place !== draft.place);
  if (runs.length === 0) return note(`the runs of ${old} are with ${shown(problem.folder)} already`);
  const places = [...new Set(runs.map(({ source }) => shown(source)))];
  if (places.length > 1) throw new UsageError(`${places.join(" and ")} are both named ${old}; give the old folder`);
  await writing((store) => moveProblem(store, runs[0].problemId, draft));
  note(`moved ${counted(runs.length, "run")} from ${places[0]} to ${shown(problem.folder)}`);
}

/** `runs import`, of a table of scores or of a rescue file. */
export async function importRun(args: Arguments): Promise<void> {
  const [, path] = args.expect(["the action", "the CSV file"]);
  if (path.endsWith(RESCUE_ENDING) && kindOf(path)) {
    const id = await writing((store) => absorb(store, path));
    if (id === undefined) throw new UsageError(`${shown(path)}: holds no run`);
    return note(`imported run ${id}`);
  }
  const { id, name, problem, done, accepted } = await importScores(path, {
    problem: args.text("problem"),
    family: args.text("family"),
    column: args.text("column"),
    decimal: args.choice("decimal", [".", ","]),
    name: args.text("name"),
    comment: args.text("comment"),
    commandLine: commandLine(args.line),
  });
  const failed = accepted < done ? `, ${done - accepted} of them failed,` : "";
  note(printable(`imported ${counted(done, "case")} of ${problem}${failed} as run ${id} (${name})`));
}

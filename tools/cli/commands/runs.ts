import { resolve } from "@std/path";
import { unknownName, UsageError } from "../../base/errors.ts";
import { shown } from "../../base/places.ts";
import { note } from "../../base/terminal.ts";
import { counted, printable } from "../../base/words.ts";
import { loadProblem } from "../../problem/load.ts";
import { findRun, runsOf } from "../../store/find_runs.ts";
import { importScores } from "../../store/import/import_scores.ts";
import { problemOf } from "../../store/moves.ts";
import { requireStore, writing } from "../../store/open.ts";
import { moveProblem, problemDraft } from "../../store/problems.ts";
import { rescore } from "../../store/rescore.ts";
import { restore } from "../../store/restore.ts";
import { isRunning } from "../../store/running.ts";
import type { Run, Store } from "../../store/store.ts";
import { removeRuns } from "../../store/writes.ts";
import { type Arguments, type Command, commandLine } from "../arguments.ts";
import { FEATURE_FLAGS } from "../flags/features.ts";
import { exportRuns } from "../runs/export.ts";
import { rank } from "../runs/list.ts";
import { show, TEXTS } from "../runs/show.ts";

/** One form of the command. Its `flags` are those that it takes besides `--problem`. */
interface Action {
  flags: readonly string[];
  run(args: Arguments): Promise<void>;
}

/** An action on the runs that its first `count` arguments name; `rest` is the argument after them. */
function onRuns(
  { least, most, count = Infinity, refreshed }: { least: 0 | 1; most: number; count?: number; refreshed?: boolean },
  act: (store: Store, runs: Run[], rest: string | undefined, args: Arguments) => void | Promise<void>,
): Action["run"] {
  return async (args) => {
    const [, ...given] = args.expect(["the action", "the run"].slice(0, 1 + least), 1 + most);
    using store = await requireStore({ refreshed });
    const runs = runsOf(store.runs(), args.text("problem"));
    const named = new Set(given.slice(0, count).map((reference) => findRun(runs, reference)));
    await act(store, given.length > 0 ? [...named] : runs, given[count], args);
  };
}

async function remove(store: Store, runs: Run[], _rest: unknown, args: Arguments): Promise<void> {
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

async function rescoreRuns(_store: Store, runs: Run[]): Promise<void> {
  const groups = [...Map.groupBy(runs, ({ problemId }) => problemId).values()];
  const problems = await Promise.all(groups.map(([run]) => problemOf(run)));
  for (const { referee } of problems) referee.demandTools?.();
  await writing(async (store) => {
    for (const [i, problem] of problems.entries()) await rescore(store, problem, groups[i], true);
  });
}

async function move(args: Arguments): Promise<void> {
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

const ACTIONS: Record<string, Action> = {
  list: { flags: ["by", "where", "common", "json"], run: (args) => (args.expect([], 1), rank(args)) },
  show: {
    flags: ["where", "json", ...TEXTS],
    run: onRuns({ least: 1, most: 2, count: 1 }, (store, [run], name, args) => show(store, run, name, args)),
  },
  remove: { flags: [], run: onRuns({ least: 1, most: Infinity, refreshed: false }, remove) },
  restore: {
    flags: ["force"],
    run: onRuns(
      { least: 1, most: 2, count: 1, refreshed: false },
      (store, [run], folder, args) => restore(store, run, resolve(folder ?? `restored-${run.id}`), args.has("force")),
    ),
  },
  rescore: { flags: [], run: onRuns({ least: 0, most: Infinity }, rescoreRuns) },
  move: { flags: [], run: move },
  export: {
    flags: ["where", "json", "format", "out"],
    run: onRuns({ least: 0, most: Infinity }, (store, runs, _, args) => exportRuns(store, runs, args)),
  },
  import: {
    flags: ["column", "name", "comment", "family", "decimal"],
    run: (args) =>
      importScores(args.expect(["the action", "the CSV file"])[1], {
        problem: args.text("problem"),
        family: args.text("family"),
        column: args.text("column"),
        decimal: args.choice("decimal", [".", ","]),
        name: args.text("name"),
        comment: args.text("comment"),
        commandLine: commandLine(),
      }),
  },
};

async function run(args: Arguments): Promise<number> {
  const [name = "list"] = args.positionals;
  if (!Object.hasOwn(ACTIONS, name)) throw unknownName("action", name, Object.keys(ACTIONS));
  const stray = Object.keys(command.flags).find((flag) =>
    args.has(flag) && !["problem", ...ACTIONS[name].flags].includes(flag)
  );
  if (stray) throw new UsageError(`--${stray} does not go with "runs ${name}"`);
  await ACTIONS[name].run(args);
  return 0;
}

const command: Command = {
  usage: [
    "runs [list]",
    "runs show RUN [CASE]",
    "runs restore RUN [DIR]",
    "runs remove RUN...",
    "runs rescore [RUN...]",
    "runs move OLD NEW",
    "runs export [RUN...]",
    "runs import FILE.csv",
  ],
  description:
    `Ranks the stored runs by their mean relative score, which is each score against the best that any run has
    on that input. RUN is a name, a number, or "last".

    restore writes the solver's source as it was, by default into a new folder. import stores a table of scores, such
    as a rival's, as a run; its rows are matched to cases by a column named sha256, seed or case.

    Stored answers are scored again when the rules change. rescore does it now, as after correcting an expected output.
    move gives the runs of a problem to its new folder, where that was not found by itself.`,
  flags: {
    ...FEATURE_FLAGS,
    common: { help: "Rank on the cases that every run has." },
    problem: { value: "PROBLEM", help: "This problem's runs only. For import: the problem of the scores." },
    json: { help: "Print one JSON object." },
    ...Object.fromEntries(TEXTS.map((text) => [text, { help: `show: print the case's ${text} and nothing else.` }])),
    stdin: { help: "show: print all that the solver read from the tester, to replay it under a debugger." },
    force: { help: "restore: replace files that have changed. Their old text is kept." },
    out: { value: "FILE", short: "o", help: "export: write here instead of to stdout." },
    format: { value: "csv|json", help: "export: by default json for FILE.json, and otherwise csv." },
    column: { value: "TITLE", help: "import: the column of scores, if it is not clear." },
    name: { value: "NAME", help: "import: the run's name. Default: the column's, or else the file's." },
    comment: { value: "TEXT", short: "m", help: "import: a note to store with the run." },
    family: { value: "NAME", help: "import: the kind of case that the seeds are of." },
    decimal: { value: ".|,", help: "import: the decimal mark, if it is not clear." },
  },
  examples: [
    "runs --by N",
    "runs show last 0007 --stderr",
    "runs export -o all.csv",
    "runs import cases/slider/peer.csv --column peer",
  ],
  run,
};
export default command;

import { resolve } from "@std/path";
import { unknownName, UsageError } from "../../base/errors.ts";
import { findRun, runsOf } from "../../store/find_runs.ts";
import { requireStore } from "../../store/open.ts";
import type { Run, Store } from "../../store/store.ts";
import type { Arguments, Command } from "../arguments.ts";
import { FEATURE_FLAGS } from "../flags/features.ts";
import { importRun, move, remove, rescoreRuns } from "../runs/changes.ts";
import { exportRuns } from "../runs/export.ts";
import { rank } from "../runs/list.ts";
import { restore } from "../runs/restore.ts";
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
  import: { flags: ["column", "name", "comment", "family", "decimal"], run: importRun },
};

async function run(args: Arguments): Promise<number> {
  const [name = "list"] = args.positionals;
  if (!Object.hasOwn(ACTIONS, name)) throw unknownName("action", name, Object.keys(ACTIONS));
  const taken = ["problem", ...ACTIONS[name].flags];
  const stray = args.firstOf(Object.keys(command.flags).filter((flag) => !taken.includes(flag)));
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
    move gives a problem's runs to its new folder, if Podium has not found that folder by itself.`,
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

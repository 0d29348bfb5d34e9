/** `judge --again`: the command line of an earlier run, with the flags that are given now on top. */
import { resolve } from "@std/path";
import { UsageError } from "../../base/errors.ts";
import { kindOf } from "../../base/files.ts";
import { isWithin, shown } from "../../base/places.ts";
import { findRun, labelOf, runsOf } from "../../store/find_runs.ts";
import { requireStore } from "../../store/open.ts";
import type { Run, Store } from "../../store/store.ts";
import { Arguments, type Flag } from "../arguments.ts";
import { isSeedFile } from "../flags/seeds.ts";

/** Values by the flag's name, with the positional arguments under `_`. */
type Given = Record<string, string[]>;

/** These belong to one run, and not to its command. */
const UNREPEATED = ["name", "comment", "json"];
/** A flag given now drops the earlier ones that cannot go with it. */
const DISPLACED: Record<string, string[]> = {
  run: ["solver", "engine", "checked"],
  solver: ["run", "build"],
  engine: ["checked"],
  time: ["work"],
  work: ["time"],
};
const FILE_FLAGS = ["params", "hosts"];

/** A command line to run, from the word `judge` on, and the folder to run it in. */
export interface Repetition {
  line: string[];
  folder: string;
}

function isOfJudge(store: Store, run: Run): boolean {
  return /^judge\b/.test(run.command) && store.plan(run) !== undefined;
}

/** The run that is named; or else the last of the problem that the current folder is in; or else the last of all. */
function runToRepeat(store: Store, args: Arguments): Run {
  const [reference] = args.expect([], 1);
  const runs = runsOf(store.runs(), args.text("problem"));
  if (reference !== undefined) {
    const run = findRun(runs, reference);
    if (isOfJudge(store, run)) return run;
    throw new UsageError(`${labelOf(run)} was not made by judge, so it has no command to repeat`);
  }
  const near = runs.filter(({ source }) => source === resolve(source) && isWithin(source, Deno.cwd()));
  const last = [near, runs].map((some) => some.findLast((run) => isOfJudge(store, run))).find(Boolean);
  if (last) return last;
  throw new UsageError("no stored run was made by judge, so there is no command to repeat");
}

function merged(earlier: Given, now: Given): Given {
  const dropped = [...UNREPEATED, ...Object.keys(now).flatMap((name) => DISPLACED[name] ?? [])];
  const all = { ...Object.fromEntries(Object.entries(earlier).filter(([name]) => !dropped.includes(name))), ...now };
  // They are named from here, and the command may run in another folder.
  for (const name of FILE_FLAGS) if (now[name]) all[name] = now[name].map((path) => resolve(path));
  if (now.seeds && isSeedFile(now.seeds[0])) all.seeds = [resolve(now.seeds[0])];
  const parameters = [...earlier.param ?? [], ...now.param ?? []].map((pair) => [pair.split("=")[0], pair] as const);
  return now.param ? { ...all, param: [...new Map(parameters).values()] } : all;
}

function wordsOf({ _: positionals = [], ...flags }: Given): string[] {
  const words = Object.entries(flags).flatMap(([name, values]) =>
    values.length === 0
      ? [`--${name}`]
      : values.flatMap((value) => value.startsWith("-") ? [`--${name}=${value}`] : [`--${name}`, value])
  );
  return [...positionals.map((path) => path.replace(/^-/, "./-")), ...words];
}

/** What `--again` stands for. `flags` are all those of `judge`. */
export async function repetitionFor(args: Arguments, flags: Record<string, Flag>): Promise<Repetition> {
  if (args.has("resume")) throw new UsageError("give --again or --resume, not both");
  using store = await requireStore({ refreshed: false });
  const run = runToRepeat(store, args);
  const { args: line, flags: kept, folder } = store.plan(run)!;
  if (kindOf(folder) !== "folder") throw new UsageError(`${labelOf(run)} was made in ${shown(folder)}, which is gone`);
  const names = Object.keys(flags).filter((name) => name !== "again");
  const earlier = line ? new Arguments(line, flags).given(names) : kept;
  // Here these two only choose the run.
  const { _: _reference, problem: _problem, ...now } = args.given(names);
  return { line: ["judge", ...wordsOf(merged(earlier, now))], folder };
}

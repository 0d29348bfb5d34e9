import { type ScoredCase, scoredCases } from "../../analysis/relative.ts";
import { UsageError } from "../../base/errors.ts";
import { INTERRUPTED, interruption } from "../../base/interrupt.ts";
import { shown } from "../../base/places.ts";
import { note, print } from "../../base/terminal.ts";
import { counted, printable } from "../../base/words.ts";
import type { Case } from "../../problem/problem.ts";
import { openCaseRunner } from "../../run/case_runner.ts";
import { replayCase } from "../../run/judge_case.ts";
import { judgeRuns } from "../../run/judge_runs.ts";
import { Progress, type RankedResult } from "../../run/progress.ts";
import { requireResumable, runsToResume } from "../../run/resume.ts";
import { judgeAll } from "../../run/schedule.ts";
import { newSpecs, type RunSpec, storedSpec } from "../../run/spec.ts";
import { checkRunName, labelOf } from "../../store/find_runs.ts";
import { locateStore, type Location } from "../../store/location.ts";
import { openStore, prepareStore } from "../../store/open.ts";
import { recover } from "../../store/rescue.ts";
import { Store } from "../../store/store.ts";
import { Arguments, type Command, commandLine, type Flag } from "../arguments.ts";
import { CASE_FLAGS, casesFrom } from "../flags/cases.ts";
import { jobsFrom } from "../flags/limits.ts";
import { hostOptionsFrom, RUN_FLAGS, runOptionsFrom } from "../flags/run.ts";
import { parametersFrom, SOLVER_FLAGS } from "../flags/solver.ts";
import { repetitionFor } from "../judge/again.ts";
import { closingLine } from "../judge/closing_line.ts";
import { ResultTable } from "../result_table.ts";

const STORE_FLAGS: Record<string, Flag> = {
  name: { value: "NAME", help: "A name for the stored run." },
  comment: { value: "TEXT", short: "m", help: "A note to store with the run." },
  resume: { help: "Finish an interrupted run, with the solver and settings that it began with." },
  again: { help: "Repeat the last run's command on the solver as it is now. Other flags replace that run's." },
};

/** Flags that do not change what a run is, and so may differ when it is resumed. */
const FREE_FLAGS = ["jobs", "hosts", "json", "resume"];

function exitCodeOf(rows: RankedResult[], signal: AbortSignal): number {
  return signal.aborted ? INTERRUPTED : rows.every(({ verdict }) => verdict === "AC") ? 0 : 1;
}

async function replay(args: Arguments): Promise<number> {
  const forPrograms = Object.keys({ ...RUN_FLAGS, ...SOLVER_FLAGS, ...STORE_FLAGS }).filter((name) => name !== "jobs");
  const idle = args.firstOf(["seeds", ...forPrograms]);
  if (idle) throw new UsageError(`--${idle} needs a program to run; add --solver default or --run CMD`);
  const jobs = jobsFrom(args);
  const cases = await casesFrom(args);
  const signal = interruption();
  using table = args.has("json") ? new Progress(cases) : new ResultTable(cases);
  try {
    await judgeAll({
      cases,
      jobs,
      judge: (testCase) => (signal.throwIfAborted(), replayCase(testCase, signal)),
      onOutcome: ({ result }, testCase) => table.add(result, testCase),
    });
  } catch (error) {
    if (!signal.aborted) throw error;
  }
  const rows = table.close();
  if (args.has("json")) print(JSON.stringify({ cases: rows }));
  if (signal.aborted) note(`interrupted after ${rows.length} of ${cases.length} cases`);
  return exitCodeOf(rows, signal);
}

/** The runs that the flags ask for, each with the cases that it has finished before. */
async function specsFrom(args: Arguments, location: Location): Promise<Map<RunSpec, ScoredCase[]>> {
  const flags = args.given(Object.keys(command.flags).filter((name) => !FREE_FLAGS.includes(name)));
  if (!args.has("resume")) {
    if (args.has("name")) checkRunName(args.text("name")!);
    const parameters = parametersFrom(args);
    const cases = await casesFrom(args);
    const options = runOptionsFrom(args, parameters, flags);
    const specs = await newSpecs(cases, options, location, interruption());
    await prepareStore(location, specs.map(({ problem }) => problem));
    return new Map(specs.map((spec) => [spec, []]));
  }
  using store = await openStore();
  const runs = runsToResume(store, flags);
  const specs = new Map<RunSpec, ScoredCase[]>();
  for (const run of runs) specs.set(await storedSpec(store!, run), scoredCases(store!, run));
  for (const [spec, finished] of specs) requireResumable(spec, finished);
  for (const run of runs) note(`resuming ${printable(labelOf(run))}: ${counted(run.planned - run.done, "case")} left`);
  return specs;
}

function noteComparisons(ids: number[], location: Location): void {
  using store = Store.open(location);
  for (const id of ids) {
    const line = store && closingLine(store, id);
    if (line) note(ids.length > 1 ? line.replace(/^/gm, `run ${id} `) : line);
  }
}

async function runProgram(args: Arguments): Promise<number> {
  const hosts = hostOptionsFrom(args);
  const location = locateStore();
  await recover(location);
  const finished = await specsFrom(args, location);
  const specs = [...finished.keys()];
  await using runner = await openCaseRunner(specs, hosts, interruption());
  const table = (cases: Case[], ranked: boolean): Progress => new ResultTable(cases, { running: true, ranked });
  const follow = args.has("json") ? undefined : table;
  const { rows, runs, lost, failure } = await judgeRuns(specs, runner, { location, finished, follow });
  if (args.has("json")) print(JSON.stringify({ cases: rows, runs }));
  const ids = runs.flatMap(({ id }) => id ?? []);
  const name = runs[0].name === null ? "" : ` (${printable(runs[0].name)})`;
  if (ids.length > 0) note(`stored as ${ids.length > 1 ? "runs" : "run"} ${ids.join(", ")}${name}`);
  if (failure) note(`error: ${failure.message}`);
  if (runner.signal.aborted || failure) {
    const total = specs.reduce((sum, { cases }) => sum + cases.length, 0);
    note(
      `${failure ? "stopped" : "interrupted"} after ${rows.length} of ${total} cases; "judge --resume" runs the rest`,
    );
  } else if (!lost) noteComparisons(ids, location);
  return exitCodeOf(rows, runner.signal) || Number(lost || failure !== undefined);
}

async function repeat(args: Arguments): Promise<number> {
  const { line, folder } = await repetitionFor(args, command.flags);
  const here = Deno.cwd();
  note(printable(`again${folder === here ? "" : `, in ${shown(folder)}`}: ${commandLine(line)}`));
  Deno.chdir(folder);
  try {
    return await runProgram(new Arguments(line, command.flags));
  } finally {
    // A problem's own imports may start the command afresh, and it must then find the same run.
    Deno.chdir(here);
  }
}

function run(args: Arguments): Promise<number> {
  if (args.has("again")) return repeat(args);
  return args.firstOf(["run", "solver", "resume"]) ? runProgram(args) : replay(args);
}

const command: Command = {
  usage: [
    "judge [PATH...]",
    "judge [PATH...] --run CMD",
    "judge <problem> --seeds LIST --solver NAME",
    "judge --again [RUN]",
    "judge --resume [RUN]",
  ],
  description: `Scores the saved answer of each case under PATH (default: cases). With --run or --solver it runs a
    program on each case instead, under the contest's limits, and stores the run for "runs" and "compare".
    Exits with 1 unless every case is accepted.`,
  flags: {
    ...CASE_FLAGS,
    ...RUN_FLAGS,
    ...SOLVER_FLAGS,
    ...STORE_FLAGS,
    json: { help: "Print one JSON object instead of a table." },
  },
  examples: [
    "judge",
    "judge slider --seeds 1-10 --solver default --time 1 --name first",
    'judge cases/slider --build "g++ -O2 -o slider slider.cpp" --run ./slider',
  ],
  run,
};
export default command;

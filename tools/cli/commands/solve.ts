import { basename, extname, resolve } from "@std/path";
import { kindOf, MAX_FILE_MEGABYTES, writeWhole } from "../../base/files.ts";
import { interruption } from "../../base/interrupt.ts";
import { scoreText } from "../../base/numbers.ts";
import { shown } from "../../base/places.ts";
import { note, write } from "../../base/terminal.ts";
import { blaming, readText } from "../../base/text.ts";
import { printable } from "../../base/words.ts";
import { findCases } from "../../problem/cases.ts";
import { loadProblem } from "../../problem/load.ts";
import { type Case, isBetter, type LoadedProblem } from "../../problem/problem.ts";
import type { CaseResult } from "../../problem/result.ts";
import { type ExecuteOptions, NO_LIMITS } from "../../process/execute.ts";
import { repeatIfSuspended } from "../../process/suspension.ts";
import { type Outcome, replayCase, runCase, runOpened } from "../../run/judge_case.ts";
import { noteUndeclared } from "../../solver/parameters.ts";
import { environmentFor } from "../../solver/environment.ts";
import { openSolver, type Solver, solverEntry, withEnvironment } from "../../solver/program.ts";
import type { Arguments, Command } from "../arguments.ts";
import { engineFrom, parametersFrom, settingsFrom, SOLVER_FLAGS } from "../flags/solver.ts";
import { SolverProgress } from "../solver_progress.ts";
import { readStdin } from "../stdin.ts";

/** What this command spends outside both its own clock and the solver's: starting Deno twice, and scoring. */
const UNSEEN_SECONDS = 0.08;

/** Runs the solver once, by way of `judge`, with a progress bar. */
type RunSolver = (
  name: string,
  judge: (options: Omit<ExecuteOptions, "input">) => Promise<Outcome>,
) => Promise<Outcome>;

function solverRunner(solver: Solver, problem: LoadedProblem, settings: Record<string, string>): RunSolver {
  const seconds = settings.WORK ? Number(settings.WORK) / 1000 : Number(settings.TIME ?? problem.limits.seconds);
  // Limits are the judge's business: here a slow answer is still an answer.
  const limits = { ...NO_LIMITS, outputMegabytes: MAX_FILE_MEGABYTES, stackMegabytes: problem.limits.megabytes };
  return (name, judge) =>
    solver((program) =>
      repeatIfSuspended(async () => {
        using progress = new SolverProgress(name, seconds);
        const environment = { ...environmentFor(settings), ...progress.environment };
        const options = { program: withEnvironment(program, environment), limits, onStderr: progress.onStderr };
        return await judge({ ...options, signal: interruption() });
      }), interruption());
}

function summary({ verdict, score, bound, seconds, message, features }: CaseResult): string {
  if (score === null) return `${verdict}: ${printable(message)}`;
  const limit = features.optimal === 1
    ? " (optimal, by the solver's proof)"
    : bound === null
    ? ""
    : score === bound
    ? " (optimal: it meets the bound)"
    : ` (bound ${scoreText(bound)})`;
  return `score ${scoreText(score)}${limit} in ${seconds?.toFixed(2)} s`;
}

async function solveFolder(cases: Case[], runSolver: RunSolver): Promise<number> {
  let exitCode = 0;
  for (const testCase of cases) {
    const { goal, referee } = testCase.problem;
    const { result, execution } = await runSolver(testCase.name, (options) => runCase(testCase, options));
    const line = `${printable(testCase.name)}: ${summary(result)}`;
    if (result.score === null) {
      note(line);
      exitCode = 1;
      continue;
    }
    const path = referee.answerPath(testCase.path!);
    const saved = (await replayCase(testCase)).result;
    if (saved.verdict === "CHECKER-ERROR") {
      note(`${line}; kept ${shown(path)}, which could not be scored`);
    } else if (saved.score !== null && !isBetter(goal, result.score, saved.score)) {
      note(`${line}; kept ${shown(path)}, which scores ${scoreText(saved.score)}`);
    } else {
      writeWhole(path, execution!.stdout);
      note(`${line}; wrote ${shown(path)}`);
    }
  }
  return exitCode;
}

async function run(args: Arguments): Promise<number> {
  const [place, file = "-"] = args.expect(["the problem"], 2);
  const problem = await loadProblem(place);
  const entry = solverEntry(problem, args.text("solver"));
  const engine = engineFrom(args);
  const parameters = parametersFrom(args);
  const settings = settingsFrom(args, parameters);
  await noteUndeclared(entry, Object.keys(parameters));
  if (kindOf(file) === "folder") {
    const cases = await findCases([file], problem);
    return solveFolder(cases, solverRunner(await openSolver(entry, engine), problem, settings));
  }

  let startUp = performance.now() / 1000 + UNSEEN_SECONDS;
  const path = file === "-" ? undefined : resolve(file);
  const input = path ? readText(path) : await readStdin(problem.referee);
  const read = performance.now();
  const facts = await blaming(path ?? "stdin", () => problem.referee.inspect(input));
  startUp += (performance.now() - read) / 1000;
  if (!settings.WORK && !Deno.env.has("PODIUM_WORK")) {
    // The time is for this whole command, so the solver gets what our own start-up has left.
    const seconds = Number(settings.TIME ?? Deno.env.get("PODIUM_TIME")) || problem.limits.seconds;
    settings.TIME = Math.max(seconds / 2, seconds - startUp).toFixed(4);
  }
  const testCase = { problem, name: path ? basename(path, extname(path)) : "stdin", path };
  const runSolver = solverRunner(await openSolver(entry, engine), problem, settings);
  const { result, execution } = await runSolver(
    testCase.name,
    (options) => runOpened({ testCase, input, ...facts }, options),
  );
  write(new TextDecoder().decode(execution!.stdout));
  note(summary(result));
  return result.verdict === "AC" ? 0 : 1;
}

const command: Command = {
  usage: ["solve <problem> [FILE]", "solve <problem> FOLDER"],
  description: `Runs one of the problem's solvers on FILE, or on stdin. The answer goes to stdout; its score and time go
    to stderr. Given a folder, it saves an answer beside each case, unless the one saved there is as good.`,
  flags: SOLVER_FLAGS,
  examples: [
    "solve slider cases/slider/0001.in --time 1",
    "solve rotating-numbers cases/rotating-numbers --engine native",
  ],
  run,
};
export default command;

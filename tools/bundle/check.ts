/** Shows that a bundle is still the program that was tested, by running both on the same inputs. */
import { interruption } from "../base/interrupt.ts";
import { tempFolder } from "../base/temp_folder.ts";
import { hideProgress, showProgress } from "../base/terminal.ts";
import { decodeText, readText } from "../base/text.ts";
import { counted, printable, quotedLines } from "../base/words.ts";
import { Refusal } from "../compile/refusal.ts";
import type { LoadedProblem } from "../problem/problem.ts";
import type { Execution, Limits, Program } from "../process/execute.ts";
import { plainLines } from "../process/stderr_lines.ts";
import { repeatIfSuspended } from "../process/suspension.ts";
import { undeclared } from "../solver/parameters.ts";
import { environmentFor } from "../solver/environment.ts";
import { denoProgram, withEnvironment } from "../solver/program.ts";
import type { CheckInput, CheckOutput } from "./check_inputs.ts";
import { installPackages } from "./judge_packages.ts";
import type { Bundle } from "./make.ts";
import { type Runner, runnersFor } from "./runners.ts";
import type { Target } from "./targets.ts";

/** Enough for a search to get past its first answer, where a fault of the build would show. */
const CHECK_WORK = 150;
/** These only end a program that runs away. */
const LIMITS = { seconds: 60, megabytes: 4096, outputMegabytes: 64, stackMegabytes: 1024 };
/** The run by the clock may go on for this long past twice the limit, which a busy machine does not explain. */
const OVERTIME_SECONDS = 5;
/** The `--checked` build runs only briefly, so it is built quickly. */
const CHECKED_FLAGS = ["-std=gnu++17", "-O1"];
const UNCHECKED = /^\s*\/\/ podium: unchecked\s*$/m;
const QUOTED_CHARACTERS = 60;
const QUOTED_STDERR_LINES = 8;

/** A bundle, and what it was made from. */
export interface Candidate extends Pick<Bundle, "code" | "packages" | "checkedCode"> {
  target: Target;
  /** The file that it was made from. */
  entry: string;
  baked: Record<string, string>;
  /** The names of the parameters among `baked`. */
  parameters: string[];
  /** The problem's limits, if they are known. */
  limits?: LoadedProblem["limits"];
}

function trouble({ exceeded, failure, stderr, megabytes }: Execution): string | undefined {
  const what = exceeded === "memory"
    ? `it passed the memory limit, with ${Math.ceil(megabytes)} MB`
    : exceeded
    ? `it passed the check's ${exceeded} limit`
    : failure;
  const lines = plainLines(stderr).filter((line) => !/^\s+at /.test(line));
  return what && what + quotedLines(lines.slice(-QUOTED_STDERR_LINES));
}

function firstDifference(source: CheckOutput, bundle: CheckOutput): string | undefined {
  const [expected, found] = [source, bundle].map(({ execution }) => decodeText(execution.stdout).split("\n"));
  const line = [...expected, undefined].findIndex((text, index) => text !== found[index]);
  if (line < 0) return undefined;
  const column = Math.max(
    0,
    (expected[line] ?? "").split("").findIndex((letter, i) => letter !== found[line]?.[i]) - 20,
  );
  const quote = (text?: string): string =>
    text === undefined
      ? "nothing"
      : `"${column ? "…" : ""}${printable(text.slice(column, column + QUOTED_CHARACTERS))}"`;
  return `on line ${line + 1} the source prints ${quote(expected[line])} and the bundle ${quote(found[line])}`;
}

/** A mistyped parameter would be baked in and never read. */
function refuseUnknown(parameters: string[], { stderr }: Execution): void {
  const [error] = undeclared(parameters, stderr);
  if (error) throw error;
}

function workOf({ baked }: Candidate): string {
  return `${Math.min(Number(baked.WORK ?? CHECK_WORK), CHECK_WORK)}`;
}

function run(
  input: CheckInput,
  program: Program,
  settings: Record<string, string>,
  limits: Limits = LIMITS,
  carriageReturns = false,
): Promise<CheckOutput> {
  const options = { program: withEnvironment(program, environmentFor(settings)), limits, signal: interruption() };
  return repeatIfSuspended(() => input.run(options, carriageReturns));
}

/** Runs a bundle with its judge's line ends, stack and memory. `work` is all that it is given: the rest is baked in. */
function runAsJudge(
  { target, baked, limits: { megabytes } = LIMITS }: Candidate,
  input: CheckInput,
  { program }: Runner,
  work: string,
  seconds = LIMITS.seconds,
): Promise<CheckOutput> {
  // A bundle makes its own stack under Node alone, and Deno takes Node's place where there is none.
  const stackMegabytes = target.smallStack && program.argv[0] !== Deno.execPath() ? 0 : megabytes;
  const wrapper = target.limitsAddressSpace && Deno.build.os === "linux"
    ? ["sh", "-c", `ulimit -v ${Math.ceil(1024 * megabytes)}; exec "$@"`, "sh"]
    : [];
  // An empty variable counts as not set.
  const unset = Object.fromEntries([...Object.keys(baked), "TIME"].map((name) => [name, ""]));
  return run(
    input,
    { ...program, argv: [...wrapper, ...program.argv] },
    { ...unset, WORK: work },
    { ...LIMITS, seconds, megabytes, stackMegabytes },
    target.carriageReturns,
  );
}

/** What a `--checked` build warned of in these runs, once for each line. */
function warningsIn(outputs: CheckOutput[]): string[] {
  const warnings = new Map<string, string>();
  for (const line of outputs.flatMap(({ execution }) => plainLines(execution.stderr))) {
    const [, place, message] = /^(\S.*?:\d+): (?:warning: |(?=Index out of range))(.*)/.exec(line) ?? [];
    if (place && !warnings.has(place)) warnings.set(place, printable(`warning: ${place}: ${message}`));
  }
  return [...warnings.values()];
}

/** Makes the `--checked` build of a C++ bundle, for its warnings. */
async function checkedWarnings(candidate: Candidate, inputs: CheckInput[]): Promise<string[]> {
  if (!candidate.checkedCode) return [];
  using folder = tempFolder();
  const quickly = { ...candidate.target, compiler: { flags: CHECKED_FLAGS } };
  const [{ program }] = await runnersFor(quickly, candidate.checkedCode(), folder.path);
  const outputs = [];
  for (const input of inputs) outputs.push(await run(input, program, { WORK: workOf(candidate) }));
  return warningsIn(outputs);
}

/** How a bundle did on one input. */
interface Comparison {
  input: CheckInput;
  /** One for each runner. */
  outputs: CheckOutput[];
  outcome: keyof typeof OUTCOMES;
  remark?: string;
}

/** What may be said of some cases, the weakest claim first. */
const OUTCOMES = {
  unjudged: (cases: string): string => `could not check it on ${cases}`,
  varying: (cases: string): string =>
    `could not compare answers, because the source's own differ from run to run; it ran on ${cases}`,
  accepted: (cases: string): string => `checked on ${cases}: answers that the jury accepts`,
  same: (cases: string): string => `checked on ${cases}: the same answers as the source`,
};

/** Runs the source and each runner on one input. */
async function compare(candidate: Candidate, input: CheckInput, runners: Runner[]): Promise<Comparison> {
  const { entry, baked, parameters } = candidate;
  const WORK = workOf(candidate);
  const runSource = (): Promise<CheckOutput> => run(input, denoProgram(entry), { ...baked, WORK, DESCRIBE: "1" });
  const [source, ...outputs] = await Promise.all([
    runSource(),
    ...runners.map((runner) => runAsJudge(candidate, input, runner, WORK)),
  ]);
  // An interactor that fails cuts both short.
  if (source.judgeFailure && input.isInteractive) {
    return { input, outputs, outcome: "unjudged", remark: `warning: ${source.judgeFailure}` };
  }

  const sourceTrouble = trouble(source.execution);
  if (sourceTrouble && !outputs.every(({ matchesJury }) => matchesJury)) {
    throw new Refusal(`the source itself fails on ${input.name}: ${sourceTrouble}`);
  }
  if (!sourceTrouble) refuseUnknown(parameters, source.execution);
  let outcome: Comparison["outcome"] = "same";
  let remark = source.rejection && `warning: the answer to ${input.name} is wrong: ${source.rejection}`;
  for (const [index, output] of outputs.entries()) {
    const where = `on ${input.name} with ${runners[index].title}`;
    const failure = trouble(output.execution);
    if (failure) throw new Refusal(`the bundle fails ${where}: ${failure}${lineEndsOf(candidate)}`);
    const difference = firstDifference(source, output);
    if (!difference) continue;
    if (output.matchesJury) {
      if (outcome === "same") outcome = "accepted";
      remark = `the bundle differs from the source on ${input.name}, and is right: ${difference}`;
      continue;
    }
    outcome = "varying";
    if (!firstDifference(source, await runSource())) {
      throw new Refusal(
        `the bundle differs from the source ${where}, at --work ${WORK}: ${difference}${lineEndsOf(candidate)}`,
      );
    }
    if (output.rejection && !source.rejection) throw new Refusal(`the bundle is wrong ${where}: ${output.rejection}`);
  }
  return { input, outputs, outcome, remark };
}

function lineEndsOf({ target }: Candidate): string {
  return target.carriageReturns ? "\nAs on the judge, the lines of its input ended in CR LF." : "";
}

/** Runs a bundle as it will be submitted, by the clock, on the input that took longest. Returns any warning. */
async function checkTime(candidate: Candidate, comparisons: Comparison[], runner: Runner): Promise<string[]> {
  const limit = candidate.limits?.seconds;
  const secondsOf = ({ outputs }: Comparison): number => outputs[0].execution.seconds;
  const { input, outputs: [before], outcome } = comparisons.reduce((a, b) => secondsOf(b) > secondsOf(a) ? b : a);
  if (limit === undefined || outcome === "unjudged") return [];
  showProgress(1, `timing ${input.name}`);
  const { execution, rejection } = await runAsJudge(candidate, input, runner, "", 2 * limit + OVERTIME_SECONDS);
  const { seconds, cpuSeconds = seconds, exceeded } = execution;
  const where = `by the clock on ${input.name} with ${runner.title}`;
  const lateness = `it ${execution.stopped ? "was stopped after" : "took"} ${
    seconds.toFixed(2)
  } s, and the limit is ${limit} s`;
  if (exceeded === "time" || Math.min(seconds, cpuSeconds) > limit) {
    throw new Refusal(`the bundle is late ${where}: ${lateness}`);
  }
  const failure = trouble(execution) ?? (before.rejection ? undefined : rejection);
  if (failure) throw new Refusal(`the bundle fails ${where}: ${failure}`);
  // It did not have the processor all that time, so the machine may be to blame.
  return seconds > limit ? [`warning: the bundle is late ${where}: ${lateness}`] : [];
}

/** Throws a `Refusal` for a bundle that fails, differs or is late. Otherwise returns lines that say what was checked. */
export async function check(candidate: Candidate, inputs: CheckInput[]): Promise<string[]> {
  using folder = tempFolder();
  try {
    interruption();
    showProgress(0, "preparing the check");
    if (candidate.packages?.length && inputs.length > 0) await installPackages(candidate.packages, folder.path);
    const runners = await runnersFor(candidate.target, candidate.code, folder.path);
    if (runners.length === 0) return ["could not check it: no C++ compiler is installed"];
    if (inputs.length === 0) return ["could not check it: there are no cases to run it on; name some with --cases"];
    const comparisons: Comparison[] = [];
    for (const [index, input] of inputs.entries()) {
      showProgress(index / inputs.length, `checking ${input.name}`);
      // The warnings are the likely cause of a difference.
      const explain = async (error: unknown): Promise<never> => {
        if (!(error instanceof Refusal)) throw error;
        throw new Refusal([error.message, ...await checkedWarnings(candidate, [input])].join("\n"));
      };
      comparisons.push(await compare(candidate, input, runners).catch(explain));
    }
    const [, describe] = Object.entries(OUTCOMES).find(([name]) =>
      comparisons.some(({ outcome }) => outcome === name)
    )!;
    const isCpp = candidate.target.language === "C++";
    return [
      ...new Set(comparisons.flatMap(({ remark }) => remark ?? [])),
      ...runners.map(({ title }) => `${describe(counted(inputs.length, "case"))}, with ${title}`),
      ...runners.flatMap(({ warning }) => warning ?? []),
      ...await checkTime(candidate, comparisons, runners[0]),
      ...isCpp ? warningsIn(comparisons.flatMap(({ outputs }) => outputs)) : [],
      // Without its checks, a bad index may give the right answer here and another on the judge.
      ...UNCHECKED.test(readText(candidate.entry)) ? await checkedWarnings(candidate, inputs) : [],
    ];
  } finally {
    hideProgress();
  }
}

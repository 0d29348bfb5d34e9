/** Checks a bundle before it is submitted: its answers, its time, and for C++ the warnings of a `--checked` build. */
import { interruption } from "../base/interrupt.ts";
import { isWithin } from "../base/places.ts";
import { tempFolder } from "../base/temp_folder.ts";
import { hideProgress, showProgress } from "../base/terminal.ts";
import { readText } from "../base/text.ts";
import { counted, printable } from "../base/words.ts";
import { LIBRARY } from "../compile/modules.ts";
import { Refusal } from "../compile/refusal.ts";
import { isScript } from "../problem/paths.ts";
import { OVERTIME_SHARE } from "../process/execute.ts";
import { plainLines } from "../process/stderr_lines.ts";
import { Learner } from "../solver/learning.ts";
import { type Candidate, run, runAsJudge, trouble, workOf } from "./candidate.ts";
import type { CheckInput, CheckOutput } from "./check_inputs.ts";
import { compare, type Comparison, OUTCOMES } from "./compare.ts";
import { installPackages } from "./judge_packages.ts";
import type { Bundle } from "./make.ts";
import { type Runner, runnersFor } from "./runners.ts";

/** How long a run by the clock may go on past its limit, so that its CPU time can tell whose fault that is. */
const OVERTIME_SECONDS = 3;
/** The `--checked` build runs only briefly, so it is built quickly. */
const CHECKED_FLAGS = ["-std=gnu++17", "-O1"];
/** What a program says if it makes a promise that only that build checks. */
const PROMISES = /^\s*\/\/ podium: unchecked\s*$|host\/numbers\.ts/m;

/** Whether any of the user's own files makes one. */
function makesPromises({ entry, paths }: Candidate): boolean {
  const own = paths.filter((path) => isScript(path) && !isWithin(LIBRARY, path));
  return [entry, ...own].some((path) => PROMISES.test(readText(path)));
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
  const [{ program }] = await runnersFor(quickly, await candidate.checkedCode(), folder.path);
  const outputs = [];
  for (const input of inputs) outputs.push(await run(input, program, { WORK: workOf(candidate) }));
  return warningsIn(outputs);
}

/** Runs a bundle as it will be submitted, by the clock, on the input that took longest. Returns any warning. */
async function checkTime(candidate: Candidate, comparisons: Comparison[], runner: Runner): Promise<string[]> {
  const limit = candidate.limits?.seconds;
  const secondsOf = ({ outputs }: Comparison): number => outputs[0].execution.seconds;
  const { input, outputs: [before], outcome } = comparisons.reduce((a, b) => secondsOf(b) > secondsOf(a) ? b : a);
  if (limit === undefined || outcome === "unjudged") return [];
  showProgress(1, `timing ${input.name}`);
  const where = `by the clock on ${input.name} with ${runner.title}`;
  for (let attempt = 1;; attempt++) {
    const { execution, rejection } = await runAsJudge(candidate, input, runner, "", limit + OVERTIME_SECONDS);
    const { seconds, cpuSeconds = seconds, exceeded, stopped } = execution;
    const failure = exceeded === "time" ? undefined : trouble(execution) ?? (before.rejection ? undefined : rejection);
    if (failure) throw new Refusal(`the bundle fails ${where}: ${failure}`);
    if (seconds <= limit) return [];
    // One that did not have the processor all that time may be late only because the machine is busy.
    if (cpuSeconds <= limit && attempt === 1) continue;
    const time = `${stopped ? "was stopped after" : "took"} ${seconds.toFixed(2)} s`;
    const lateness = `the bundle is late ${where}: it ${time}, and the limit is ${limit} s`;
    if (cpuSeconds > limit || seconds > (1 + OVERTIME_SHARE) * limit) throw new Refusal(lateness);
    return [`warning: ${lateness}`];
  }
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
    if (inputs.length === 0) return ["could not check it: there are no cases to run it on"];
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
      ...candidate.checkedCode && makesPromises(candidate) ? await checkedWarnings(candidate, inputs) : [],
    ];
  } finally {
    hideProgress();
  }
}

/** Checks a bundle, and makes it again if one of the compiler's guesses fails meanwhile. Returns the one that passed. */
export function checkAndLearn(
  first: Bundle,
  terms: Omit<Candidate, keyof Bundle>,
  inputs: CheckInput[],
): Promise<{ bundle: Bundle; findings: string[] }> {
  return new Learner(first).run(
    async (bundle, { environment }) => ({
      bundle,
      findings: await check({ ...bundle, ...terms, reporting: environment }, inputs),
    }),
    interruption(),
  );
}

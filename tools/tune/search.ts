import { meanOf } from "../analysis/statistics.ts";
import { digest } from "../base/digest.ts";
import { hideProgress, note, showProgress } from "../base/terminal.ts";
import { counted, printable } from "../base/words.ts";
import type { LoadedProblem } from "../problem/problem.ts";
import { type CaseResult, isJudged } from "../problem/result.ts";
import type { CaseRunner } from "../run/case_runner.ts";
import { judgeAll } from "../run/schedule.ts";
import type { RunSpec } from "../run/spec.ts";
import { parameterEnvironment } from "../solver/environment.ts";
import type { StoredCase } from "../store/store.ts";
import type { Optuna, Trial } from "./optuna.ts";
import type { Study } from "./study_file.ts";

/** The gain of a failure: below that of any score, since scores span fewer than 100 powers of e. */
const FAILURE_GAIN = -100;
/** On hosts a trial goes out in this many rounds at most, and may be dropped after each. */
const REMOTE_ROUNDS = 4;
const DIGITS = 6;

/** How much better `score` is than the defaults' `reference`, as a log ratio, so that large cases weigh no more than small. */
export function gainOn(goal: LoadedProblem["goal"], score: number | null, reference: number | null): number {
  if (score === null) return FAILURE_GAIN;
  const squashed = (value: number): number => Math.sign(value) * Math.log1p(Math.abs(value));
  const rise = reference !== null && score > 0 && reference > 0
    ? Math.log(score / reference)
    : squashed(score) - squashed(reference ?? 0);
  return goal === "minimize" ? -rise : rise;
}

/** Parameters with no more digits than matter. Trials run with these, so the winner's file holds what was tried. */
export function rounded(parameters: Trial["parameters"]): Trial["parameters"] {
  const short = (value: number): number => Number.isInteger(value) ? value : Number(value.toPrecision(DIGITS));
  return Object.fromEntries(Object.entries(parameters).map(([name, value]) => [name, short(value)]));
}

/** `spec` with other values for some parameters. */
export function withParameters(spec: RunSpec, parameters: Trial["parameters"]): RunSpec {
  const texts = Object.fromEntries(Object.entries(parameters).map(([name, value]) => [name, String(value)]));
  return { ...spec, environment: { ...spec.environment, ...parameterEnvironment(texts, spec.command) } };
}

/** `a=1 b=2`. */
export function parametersText(parameters: Trial["parameters"]): string {
  return Object.entries(parameters).map((pair) => pair.join("=")).join(" ");
}

/** What tells a study's trials under the present rules from those under the rules that it began with. */
export function rulesSuffix({ problem, rules = problem.fingerprint() }: RunSpec): string {
  return rules === problem.fingerprint() ? "" : `-${problem.fingerprint()}`;
}

/** A search under way. `baseline` is how the defaults did on the spec's cases. */
export interface Search {
  study: Study;
  /** Optuna's file. */
  file: string;
  spec: RunSpec;
  baseline: StoredCase[];
  runner: CaseRunner;
  optuna: Optuna;
}

/** Runs one trial on the cases in a fresh order, until they are done or the pruner gives it up. */
async function runTrial({ spec, baseline, runner, optuna, study }: Search, label: string): Promise<void> {
  const { number, parameters } = await optuna.call("ask", {});
  const tried = withParameters(spec, rounded(parameters));
  // A fixed order would tune the solver to the first few cases.
  const lots = baseline.map((_, step) => digest(`${number} ${step}`));
  const order = [...baseline.keys()].sort((a, b) => lots[a] < lots[b] ? -1 : 1);
  const steps = new Map(order.map((step) => [spec.cases[baseline[step].position], step]));
  const gains: number[] = [];
  let failure: CaseResult | undefined;
  let dropped = false;
  let reporting = Promise.resolve();
  await judgeAll({
    cases: [...steps.keys()],
    jobs: Math.min(runner.jobs, Math.max(runner.slots, Math.ceil(steps.size / REMOTE_ROUNDS))),
    judge: (testCase) => runner.judge(tried, testCase),
    isCalledOff: () => dropped,
    onOutcome({ result }, testCase): Promise<void> {
      const step = steps.get(testCase)!;
      const gain = gainOn(spec.problem.goal, result.score, baseline[step].score);
      gains.push(gain);
      if (result.score === null) failure ??= result;
      showProgress(gains.length / steps.size, `trial ${label}: ${gains.length}/${steps.size} cases`);
      return reporting = reporting.then(async () => void (dropped ||= await optuna.call("report", { step, gain })));
    },
  });
  const gain = meanOf(gains)!;
  const whole = gains.length === steps.size;
  await optuna.call("tell", { gain, whole });
  const isBest = bestOf(await optuna.call("trials", {})).number === number;
  const ratio = Math.exp(spec.problem.goal === "minimize" ? -gain : gain);
  const comparable = !failure && baseline.every(({ score }) => score !== null);
  const outcome = failure
    ? `${failure.verdict} on ${failure.name}`
    : comparable
    ? `${ratio.toFixed(4)} of defaults`
    : `gain ${gain.toFixed(4)}`;
  const fate = isBest ? "best so far" : whole ? "" : `dropped at ${gains.length}/${steps.size}`;
  const cells = [`trial ${label.padStart(2 * String(study.trials).length + 1)}`, outcome.padEnd(18), fate.padEnd(18)];
  note(printable([...cells, parametersText(rounded(parameters))].join("  ")));
}

/** Of equals the earliest, so that the defaults stay unless they are beaten. */
function bestOf(trials: Trial[]): Trial {
  return trials.filter(({ whole }) => whole).reduce((best, trial) => trial.gain > best.gain ? trial : best);
}

/** Runs trials until the study has as many as it wants, and returns them all with the best. */
export async function search(given: Search): Promise<{ trials: Trial[]; best: Trial }> {
  const { study: { name, space, trials: wanted }, optuna, file, spec } = given;
  const baseline = given.baseline.filter(isJudged);
  const inRange = space.filter(({ fallback, low, high, integer }) =>
    fallback !== undefined && fallback >= low && fallback <= high && (!integer || Number.isInteger(fallback))
  );
  const defaults = inRange.length < space.length
    ? {}
    : Object.fromEntries(space.map((one) => [one.name, one.fallback!]));
  const gains = baseline.map(({ score }) => gainOn(spec.problem.goal, score, score));
  const setAside = await optuna.call("open", { file, name: name + rulesSuffix(spec), space, defaults, gains });
  if (setAside > 0) {
    note(
      `the rules have changed, and the answers of trials are not kept; setting aside ${counted(setAside, "trial")} ` +
        "and starting again from the best of them",
    );
  }
  try {
    for (let count = (await optuna.call("trials", {})).length; count <= wanted; count++) {
      await runTrial({ ...given, baseline }, `${count}/${wanted}`);
    }
  } finally {
    hideProgress();
  }
  const trials = await optuna.call("trials", {});
  return { trials: trials.slice(1), best: bestOf(trials) };
}

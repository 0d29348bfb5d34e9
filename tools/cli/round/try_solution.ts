/** A solution on its samples: their verdicts, and its failures in full. */
import { UsageError } from "../../base/errors.ts";
import { shown } from "../../base/places.ts";
import { note, print, styled } from "../../base/terminal.ts";
import { counted, printable } from "../../base/words.ts";
import { judgedInput } from "../../bundle/check_inputs.ts";
import type { Meanwhile } from "../../compile/cpp/binary.ts";
import type { Case } from "../../problem/problem.ts";
import { repeatIfSuspended } from "../../process/suspension.ts";
import { examine } from "../../round/failure.ts";
import { solverOf } from "../../round/programs.ts";
import { limitsOf, type Solution } from "../../round/solution.ts";
import { Warner } from "../../round/warnings.ts";
import { type Outcome, runCase } from "../../run/judge_case.ts";
import { judgeAll } from "../../run/schedule.ts";
import type { Arguments } from "../arguments.ts";
import { jobsFrom } from "../flags/limits.ts";
import { engineFrom } from "../flags/solver.ts";
import { failureHeading, failureLines, verdictLine } from "./failure_text.ts";

/** Further failures get their one line, so that the first stays on the screen. */
export const MOST_DETAILED = 3;

/** Refuses a solution that has nothing to be tried on. */
export function requireSamples({ file, samples, sampleFolder }: Solution): void {
  if (samples.length > 0) return;
  throw new UsageError(`${shown(file)} has no samples; put each in ${shown(sampleFolder)}/, as NAME.in and NAME.out`);
}

/** Prints a heading and each sample's verdict, and gives the outcomes to `onOutcome`. Both come in the samples' order. */
export async function runSamples(
  solution: Solution,
  args: Arguments,
  signal: AbortSignal,
  onOutcome: (testCase: Case, outcome: Outcome) => void,
  meanwhile?: Meanwhile,
): Promise<void> {
  requireSamples(solution);
  const { file, samples, judgedBy, problem: { limits } } = solution;
  const terms = [`${limits.seconds} s`, `${limits.megabytes} MB`, ...judgedBy ? [`judged by ${shown(judgedBy)}`] : []];
  print(`${styled("bold", printable(shown(file)))}  ${styled("dim", printable(terms.join(", ")))}`);
  const solver = await solverOf(solution, engineFrom(args), meanwhile);
  const options = { limits: limitsOf(solution), signal };
  const width = Math.max(...samples.map(({ name }) => name.length));
  const waiting = new Map<Case, Outcome>();
  let printed = 0;
  await judgeAll({
    cases: samples,
    jobs: jobsFrom(args),
    judge: (testCase) =>
      solver((program) => repeatIfSuspended(() => runCase(testCase, { ...options, program })), signal),
    onOutcome(outcome, testCase): void {
      waiting.set(testCase, outcome);
      for (let next; (next = waiting.get(samples[printed])); waiting.delete(samples[printed++])) {
        print(verdictLine(next.result.name.padEnd(width), next.result));
        onOutcome(samples[printed], next);
      }
    },
  });
}

/** Runs the samples, and shows the first `detailed` failures in full, and then any warnings. Returns the samples that passed. */
export async function trySolution(
  solution: Solution,
  args: Arguments,
  detailed: number,
  signal: AbortSignal,
): Promise<Case[]> {
  const [passed, ended]: Case[][] = [[], []];
  const failures = new Map<string, [Case, Outcome]>();
  using warner = new Warner(solution.file);
  const lookAhead: Meanwhile = (built) =>
    warner.lookAhead(solution.samples.map(judgedInput), AbortSignal.any([built, signal]));
  await runSamples(solution, args, signal, (testCase, outcome) => {
    const { verdict, message, name } = outcome.result;
    // One crash or hang looks like the next.
    const kind = verdict === "WA" ? name : verdict === "TLE" ? verdict : message;
    if (outcome.execution?.stopped === false) ended.push(testCase);
    if (verdict === "AC") passed.push(testCase);
    else if (!failures.has(kind) && failures.size < detailed) failures.set(kind, [testCase, outcome]);
  }, lookAhead);
  for (const [testCase, outcome] of failures.values()) {
    const lines = failureLines(await examine(solution, testCase, outcome, signal));
    if (lines.length > 0) print(["", failureHeading(testCase.name), ...lines].join("\n"));
  }
  const { length } = solution.samples;
  const colour = passed.length === length ? "green" : "red";
  const total = styled([colour, "bold"], `${passed.length} of ${counted(length, "sample")} passed`);
  print(detailed > 0 ? `\n${total}` : total);
  (await warner.linesFor(ended.map(judgedInput), signal)).forEach((line) => note(line));
  return passed;
}

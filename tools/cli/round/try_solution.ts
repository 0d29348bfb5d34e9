/** `try` on one solution: its verdicts, its failures, and with `--copy` its submission. */
import { Buffer } from "node:buffer";
import { copyToClipboard } from "../../base/clipboard.ts";
import { UsageError } from "../../base/errors.ts";
import { shown } from "../../base/places.ts";
import { note, print, styled } from "../../base/terminal.ts";
import { counted, printable } from "../../base/words.ts";
import { kilobytes } from "../../bundle/make.ts";
import { defaultTarget, TARGET_NAMES, targetOf } from "../../bundle/targets.ts";
import type { Case } from "../../problem/problem.ts";
import { repeatIfSuspended } from "../../process/suspension.ts";
import { examine } from "../../round/failure.ts";
import { programOf } from "../../round/programs.ts";
import { findSolution, limitsOf, type Solution } from "../../round/solution.ts";
import { submissionOf } from "../../round/submission.ts";
import { type Outcome, runCase } from "../../run/judge_case.ts";
import { judgeAll } from "../../run/schedule.ts";
import type { Arguments } from "../arguments.ts";
import { jobsFrom } from "../flags/limits.ts";
import { overridesFrom } from "../flags/solution.ts";
import { engineFrom } from "../flags/solver.ts";
import { failureHeading, failureLines, verdictLine } from "./failure_text.ts";

/** Prints each sample's verdict in order, and the first `detailed` failures in full. Returns how many passed. */
async function runSamples(solution: Solution, args: Arguments, detailed: number, signal: AbortSignal): Promise<number> {
  const { samples } = solution;
  const options = { program: await programOf(solution.file, engineFrom(args)), limits: limitsOf(solution), signal };
  const width = Math.max(...samples.map(({ name }) => name.length));
  const waiting = new Map<Case, Outcome>();
  const explained = new Set<string>();
  const failures: [Case, Outcome][] = [];
  let [printed, passed] = [0, 0];
  await judgeAll({
    cases: samples,
    jobs: jobsFrom(args),
    judge: (which) => repeatIfSuspended(() => runCase(which, options)),
    onOutcome(outcome, which): void {
      waiting.set(which, outcome);
      for (let next; (next = waiting.get(samples[printed])); waiting.delete(samples[printed++])) {
        const { verdict, message, name } = next.result;
        print(verdictLine(name.padEnd(width), next.result));
        if (verdict === "AC") passed++;
        // One crash or hang looks like the next.
        const kind = verdict === "WA" ? name : verdict === "TLE" ? verdict : message;
        if (verdict !== "AC" && !explained.has(kind) && failures.length < detailed) {
          explained.add(kind);
          failures.push([samples[printed], next]);
        }
      }
    },
  });
  for (const [which, outcome] of failures) {
    const lines = failureLines(await examine(solution, which, outcome, signal));
    if (lines.length > 0) print(["", failureHeading(which.name), ...lines].join("\n"));
  }
  return passed;
}

async function copy(solution: Solution, args: Arguments, signal: AbortSignal): Promise<void> {
  const named = args.choice("target", TARGET_NAMES) ?? defaultTarget(solution.problem);
  // What is copied is what was tried.
  const asCpp = engineFrom(args).engine === "native";
  const target = asCpp && targetOf(named, true).language !== "C++" ? "cpp" : named;
  const { code, kind, findings } = await submissionOf(solution, target, asCpp);
  signal.throwIfAborted();
  await copyToClipboard(code);
  findings.forEach((line) => note(line));
  note(`copied to the clipboard: ${kilobytes(Buffer.byteLength(code))} of ${kind}`);
}

/** Tries the solution at `path`, and says whether every sample passed. */
export async function trySolution(
  path: string,
  args: Arguments,
  detailed: number,
  signal: AbortSignal,
): Promise<boolean> {
  const solution = await findSolution(path, overridesFrom(args));
  const { file, samples, sampleFolder, problem: { limits } } = solution;
  if (samples.length === 0) {
    throw new UsageError(`${shown(file)} has no samples; put each in ${shown(sampleFolder)}/, as NAME.in and NAME.out`);
  }
  print(`${styled("bold", printable(shown(file)))}  ${styled("dim", `${limits.seconds} s, ${limits.megabytes} MB`)}`);
  const passed = await runSamples(solution, args, detailed, signal);
  const isClean = passed === samples.length;
  const total = styled([isClean ? "green" : "red", "bold"], `${passed} of ${counted(samples.length, "sample")} passed`);
  print(detailed > 0 ? `\n${total}` : total);
  if (args.has("copy") && isClean) await copy(solution, args, signal);
  else if (args.has("copy")) note("nothing was copied");
  return isClean;
}

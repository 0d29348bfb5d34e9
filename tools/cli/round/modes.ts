/** What `try` does in place of judging, under `--accept`, `--debug` or `--interactive`. Each returns the exit code. */
import { UsageError } from "../../base/errors.ts";
import { INTERRUPTED, interruption } from "../../base/interrupt.ts";
import { shown } from "../../base/places.ts";
import { note, print, styled, write } from "../../base/terminal.ts";
import { decodeText } from "../../base/text.ts";
import { printable } from "../../base/words.ts";
import { inputOf } from "../../problem/cases.ts";
import { usualAnswerPath } from "../../problem/paths.ts";
import type { Case } from "../../problem/problem.ts";
import { debugSession, runAttached } from "../../round/attached.ts";
import { programOf } from "../../round/programs.ts";
import { answerTo, replaceKeeping } from "../../round/samples.ts";
import type { Solution } from "../../round/solution.ts";
import type { Arguments } from "../arguments.ts";
import { engineFrom } from "../flags/solver.ts";
import { excerpt, linesOf, reportWidth } from "./excerpt.ts";
import { runSamples } from "./try_solution.ts";

const SHOWN_LINES = [8, 4];

/** Saves the output on the sample of `--case` as the expected one; or else that on each sample which has none. */
export async function accept(solution: Solution, args: Arguments): Promise<number> {
  if (!solution.problem.referee.jury) throw new UsageError("this problem is judged without expected outputs");
  const samples = solution.samples.filter(({ path }) => args.has("case") || !answerTo(path!));
  if (samples.length === 0) {
    throw new UsageError("every sample has an expected output; name one to replace with --case");
  }
  const outputs = new Map<Case, string>();
  await runSamples({ ...solution, samples }, args, interruption(), (testCase, { execution }) => {
    if (execution && !execution.failure && !execution.exceeded) outputs.set(testCase, decodeText(execution.stdout));
  });
  for (const [{ path: input }, output] of outputs) {
    const path = answerTo(input!) ?? usualAnswerPath(input!);
    const old = replaceKeeping(path, output);
    print(
      `\nsaved as ${styled("bold", printable(shown(path)))}${old ? `; the old one is ${printable(shown(old))}` : ""}`,
    );
    excerpt(linesOf(output), SHOWN_LINES, reportWidth() - 4).forEach((line) => print(`    ${line}`));
  }
  if (outputs.size < samples.length) note("the output of a run that did not end well is not saved");
  return outputs.size < samples.length ? 1 : 0;
}

/** Starts the only sample, or else the first that fails, under a debugger. */
export async function debug(solution: Solution, args: Arguments): Promise<number> {
  const { file, samples, problem } = solution;
  const failed: Case[] = [];
  const isInteractive = problem.referee.conduct !== undefined;
  if (samples.length > 1 && !isInteractive) {
    await runSamples(
      solution,
      args,
      interruption(),
      (testCase, { result }) => result.verdict === "AC" || failed.push(testCase),
    );
  }
  const [testCase] = [...failed, ...samples];
  const session = await debugSession(
    file,
    isInteractive ? undefined : { path: testCase.path!, text: await inputOf(testCase) },
  );
  note(`debugging ${shown(file)} on ${isInteractive ? "what you type" : testCase.name}; ${session.advice}`);
  return exitCodeFor(await runAttached(session, problem.limits.megabytes));
}

/** Lets the user play the judge of an interactive problem. */
export async function playByHand(
  { file, problem }: Pick<Solution, "file" | "problem">,
  args: Arguments,
): Promise<number> {
  const program = await programOf(file, engineFrom(args));
  note(`${shown(file)} is running: type what the judge would say. Ctrl-D ends its input.`);
  const show = (text: string): void => write(styled("cyan", text.split(/\r?\n/).map(printable).join("\n")));
  return exitCodeFor(await runAttached({ program }, problem.limits.megabytes, show));
}

function exitCodeFor(failure: string | undefined): number {
  if (interruption().aborted) return INTERRUPTED;
  if (failure) note(`it ended: ${failure}`);
  return failure ? 1 : 0;
}

/** Shows that a bundle is still the program that was tested, by running both on the same input. */
import { decodeText } from "../base/text.ts";
import { printable } from "../base/words.ts";
import { Refusal } from "../compile/refusal.ts";
import type { Execution } from "../process/execute.ts";
import { undeclared } from "../solver/parameters.ts";
import { denoProgram } from "../solver/program.ts";
import { type Candidate, run, runAsJudge, trouble, workOf } from "./candidate.ts";
import type { CheckInput, CheckOutput } from "./check_inputs.ts";
import type { Runner } from "./runners.ts";

const QUOTED_CHARACTERS = 60;

/** How a bundle did on one input. */
export interface Comparison {
  input: CheckInput;
  /** One for each runner. */
  outputs: CheckOutput[];
  outcome: keyof typeof OUTCOMES;
  remark?: string;
}

/** What may be said of some cases, the weakest claim first. */
export const OUTCOMES = {
  unjudged: (cases: string): string => `could not check it on ${cases}`,
  varying: (cases: string): string =>
    `could not compare answers, because the source's own differ from run to run; it ran on ${cases}`,
  accepted: (cases: string): string => `checked on ${cases}: answers that the jury accepts`,
  same: (cases: string): string => `checked on ${cases}: the same answers as the source`,
};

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

function lineEndsOf({ target }: Candidate): string {
  return target.carriageReturns ? "\nAs on the judge, the lines of its input ended in CR LF." : "";
}

/** Runs the source and each runner on one input. Throws a `Refusal` for a bundle that fails or differs. */
export async function compare(candidate: Candidate, input: CheckInput, runners: Runner[]): Promise<Comparison> {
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

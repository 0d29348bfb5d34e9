import { dirname } from "@std/path";
import { UsageError } from "../../base/errors.ts";
import { writeWhole } from "../../base/files.ts";
import { INTERRUPTED, interruption } from "../../base/interrupt.ts";
import { shown } from "../../base/places.ts";
import { hideProgress, note, print, showProgress, styled } from "../../base/terminal.ts";
import { counted, printable } from "../../base/words.ts";
import { plainInput } from "../../bundle/check_inputs.ts";
import { usualAnswerPath } from "../../problem/paths.ts";
import { helperFrom, helperIn, solverOf } from "../../round/programs.ts";
import { addSample, answerTo, holds, isFromStress } from "../../round/samples.ts";
import { findSolution, type Solution } from "../../round/solution.ts";
import { stress, type Tally } from "../../round/stress.ts";
import { warningsFor } from "../../round/warnings.ts";
import type { Arguments, Command } from "../arguments.ts";
import { jobsFrom } from "../flags/limits.ts";
import { overridesFrom, SOLUTION_FLAGS } from "../flags/solution.ts";
import { engineFrom } from "../flags/solver.ts";
import { failureLines, verdictLine } from "../round/failure_text.ts";

const USUAL_COUNT = 1000;
const USUAL_MAX_SIZE = 100;

function progressText({ tests, largest, smallest }: Tally): string {
  return smallest
    ? `${smallest.outcome.result.verdict} at size ${smallest.size}; looking for a smaller input, test ${tests}`
    : `${counted(tests, "test")} passed, sizes up to ${largest}`;
}

/** What a search that found nothing has shown, and what it has not. */
function reportPassed({ tests, repeats, largest, tooSlowAt }: Tally, seconds: number): void {
  const extent = `${counted(tests - repeats, "different input")}, sizes up to ${largest}, ${seconds.toFixed(1)} s`;
  print(`${styled(["green", "bold"], `✓ no failure in ${counted(tests, "test")}`)}  ${styled("dim", extent)}`);
  if (tooSlowAt) note(`the brute force ran out of time at size ${tooSlowAt}, so later sizes stayed below that`);
  if (tests >= 10 && repeats > 0.9 * tests) note("warning: the inputs hardly vary; does the generator use its seed?");
}

/** Makes a sample of a failure, unless it is one. The jury's own output is never replaced. Returns its input's path. */
function save({ samples, sampleFolder, samplePrefix = "" }: Solution, input: string, expected?: string): string {
  const path = samples.map((testCase) => testCase.path!).find((path) => holds(path, input));
  if (!path) return addSample(sampleFolder, `${samplePrefix}stress`, input, expected);
  const answer = answerTo(path);
  if (expected === undefined || (answer && (!expected || holds(answer, expected)))) return path;
  if (!answer || isFromStress(path)) writeWhole(answer ?? usualAnswerPath(path), expected);
  else note(`warning: the brute force's output differs from ${shown(answer)}, which is kept`);
  return path;
}

/** Looks for overflow on the failure and on the largest inputs, unless the user has asked to stop. */
async function warn({ file, problem }: Solution, { smallest, kept }: Tally, signal: AbortSignal): Promise<void> {
  if (signal.aborted) return;
  // An interactive problem's input is not what the solution reads.
  const tests = problem.referee.conduct
    ? []
    : [...smallest?.outcome.execution?.stopped === false ? [smallest] : [], ...kept];
  const inputs = tests.map(({ seed, size, input }) => plainInput(`seed ${seed}, size ${size}`, input));
  (await warningsFor(file, inputs, signal)).forEach((line) => note(line));
}

async function run(args: Arguments): Promise<number> {
  const [path = "."] = args.expect([], 1);
  const seconds = args.number("time", 0.001, 86400) ?? Infinity;
  const bounds = {
    seconds,
    count: args.integer("count", 1, 1e9) ?? (args.has("time") ? Infinity : USUAL_COUNT),
    seed: args.integer("seed", 0, 2 ** 31 - 1) ?? 1,
    maxSize: args.integer("max-size", 1, 1e15) ?? USUAL_MAX_SIZE,
    jobs: jobsFrom(args),
  };
  const solution = await findSolution(path, overridesFrom(args));
  const { file, problem: { referee } } = solution;
  const named = (name: string): string | undefined => {
    const beside = helperIn(dirname(file), name, file);
    return args.text(name) ?? (beside && shown(beside));
  };
  const [gen, brute] = [named("gen"), referee.jury || args.has("brute") ? named("brute") : undefined];
  if (!gen) {
    throw new UsageError(
      '--gen is missing: a program that is given a seed and a size, and prints an input; "new DIR --add gen" starts one',
    );
  }
  if (brute && !referee.jury) {
    throw new UsageError("this problem is judged without expected outputs; leave out --brute");
  }
  const onlyCrashes = !brute && referee.jury?.matches;
  const against = brute ? `against ${brute}` : onlyCrashes ? "for crashes and time alone" : "against the checker";
  print(`${styled("bold", printable(shown(file)))}  ${styled("dim", printable(`${against}, on inputs from ${gen}`))}`);

  const programs = {
    solver: await solverOf(solution, engineFrom(args)),
    generator: await helperFrom(gen, dirname(file)),
    brute: brute ? await helperFrom(brute, dirname(file)) : undefined,
  };
  const start = performance.now();
  const elapsed = (): number => (performance.now() - start) / 1000;
  const onProgress = (tally: Tally): void =>
    showProgress(Math.max(tally.tests / bounds.count, elapsed() / seconds), progressText(tally));
  const signal = interruption();
  const found = await stress({ solution, ...programs, ...bounds, signal, onProgress }).finally(hideProgress);
  const { first, smallest, failure } = found;
  if (!failure) {
    if (found.tests === 0 && !signal.aborted) throw new UsageError(`no test ended within --time ${seconds}`);
    reportPassed(found, elapsed());
    if (onlyCrashes) note("answers were not checked; add --brute or --checker for that");
    await warn(solution, found, signal);
    return signal.aborted ? INTERRUPTED : 0;
  }
  const { seed, size, input, expected } = smallest!;
  // A checker that needs no jury's answer is still given a file.
  const inputPath = save(
    solution,
    input,
    expected ?? (referee.jury && !brute && !onlyCrashes ? "" : undefined),
  );
  print(verdictLine(`seed ${seed}, size ${size}`, failure.result));
  print(["", ...failureLines({ ...failure, inputPath })].join("\n"));
  const shrunk = first === smallest
    ? ""
    : `, down from size ${first!.size} and ${counted(first!.input.length, "byte")}`;
  print(`\nsaved as ${styled("bold", printable(shown(inputPath)))}: ${counted(input.length, "byte")}${shrunk}`);
  await warn(solution, found, signal);
  return 1;
}

const command: Command = {
  usage: ["stress [FILE or DIR] --gen G --brute B", "stress [FILE or DIR] --gen G --checker FILE"],
  description: `Looks for an input on which a solution differs from a brute force, crashes or is late. It tries small
    sizes first, searches for a smaller failure, saves the smallest as a new sample, and exits with 1.

    G and B are files or shell commands, in any language. G is given a seed and a size, from 1 up, and prints an input.`,
  flags: {
    gen: { value: "G", short: "g", help: "The generator. Default: gen.ts, gen.py or the like beside the solution." },
    brute: { value: "B", short: "b", help: "The brute force. Default: brute.ts or the like beside it." },
    count: {
      value: "N",
      short: "n",
      help: `Stop after this many tests. Default: ${USUAL_COUNT}, or none with --time.`,
    },
    time: { value: "SECONDS", help: "Stop after this long." },
    "max-size": { value: "N", help: `The largest size to ask for. Default: ${USUAL_MAX_SIZE}.` },
    seed: { value: "N", help: "The first seed. Default: 1." },
    ...SOLUTION_FLAGS,
  },
  examples: [
    "stress C",
    "stress a.cpp --gen gen.py --brute brute.py",
    'stress a.ts --gen "./gen --tree" --checker check.cpp',
  ],
  run,
};
export default command;

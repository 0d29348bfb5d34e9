import { Buffer } from "node:buffer";
import { availableParallelism } from "node:os";
import { dirname } from "@std/path";
import { copyToClipboard } from "../../base/clipboard.ts";
import { UsageError } from "../../base/errors.ts";
import { kindOf } from "../../base/files.ts";
import { INTERRUPTED, interruption } from "../../base/interrupt.ts";
import { commonFolders, isWithin, shown, upFrom } from "../../base/places.ts";
import { note, print, styled, write } from "../../base/terminal.ts";
import { counted, printable } from "../../base/words.ts";
import { kilobytes } from "../../bundle/make.ts";
import { defaultTarget, TARGET_NAMES, targetOf } from "../../bundle/targets.ts";
import { isProblemFolder } from "../../problem/load.ts";
import type { Case } from "../../problem/problem.ts";
import { repeatIfSuspended } from "../../process/suspension.ts";
import { programIn } from "../../round/programs.ts";
import { examine, limitsOf } from "../../round/samples.ts";
import { candidatesIn, findSolution, problemsUnder, type Solution } from "../../round/solution.ts";
import { submissionOf } from "../../round/submission.ts";
import { watch } from "../../round/watch.ts";
import { type Outcome, runCase } from "../../run/judge_case.ts";
import { judgeAll } from "../../run/schedule.ts";
import type { Arguments, Command } from "../arguments.ts";
import { overridesFrom, SOLUTION_FLAGS } from "../flags/solution.ts";
import { engineFrom } from "../flags/solver.ts";
import { failureLines, headingLine, verdictLine } from "../round/failure_text.ts";

/** Further failures get their one line, so that the first stays on the screen. */
const MOST_DETAILED = 3;
const CLEAR_SCREEN = "\x1b[H\x1b[2J";

/** Prints each sample's verdict in order, and the first `detailed` failures in full. Returns how many passed. */
async function runSamples(solution: Solution, args: Arguments, detailed: number, signal: AbortSignal): Promise<number> {
  const { samples } = solution;
  const options = { program: await programIn(solution.file, engineFrom(args)), limits: limitsOf(solution), signal };
  const width = Math.max(...samples.map(({ name }) => name.length));
  const waiting = new Map<Case, Outcome>();
  const explained = new Set<string>();
  const failures: [Case, Outcome][] = [];
  let [printed, passed] = [0, 0];
  await judgeAll({
    cases: samples,
    jobs: args.integer("jobs", 1, 1024) ?? availableParallelism(),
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
    if (lines.length > 0) print(["", headingLine(which.name), ...lines].join("\n"));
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
async function tryOne(path: string, args: Arguments, detailed: number, signal: AbortSignal): Promise<boolean> {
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

/** Shows a mistake of the user's and goes on, as one does among many problems or many saves. */
function carryOn(error: unknown): false {
  if (!(error instanceof UsageError)) throw error;
  note(`error: ${error.message}`);
  return false;
}

async function tryContest(problems: string[], args: Arguments): Promise<boolean> {
  if (args.has("copy")) throw new UsageError(`--copy needs one problem, such as ${shown(problems[0])}, or --watch`);
  let isClean = true;
  for (const [index, folder] of problems.entries()) {
    if (index > 0) print("");
    isClean = await tryOne(folder, args, 0, interruption()).catch(carryOn) && isClean;
  }
  return isClean;
}

/** What to choose among by saving: a contest's problems, or the solutions of a folder that has several. */
function choicesIn(path: string): string[] {
  const problems = problemsUnder(path);
  if (problems.length > 0 || kindOf(path) !== "folder" || isProblemFolder(path)) return problems;
  const files = candidatesIn(path);
  return files.length > 1 ? files : [];
}

async function tryOnSave(path: string, args: Arguments): Promise<void> {
  if (!kindOf(path)) throw new UsageError(`${path}: no such file or folder`);
  const folder = Deno.realPathSync(kindOf(path) === "file" ? dirname(path) : path);
  const home = [...upFrom(folder)].find(isProblemFolder) ?? folder;
  // A problem's libraries tend to lie in the contest's folder, beside the other problems.
  const root = dirname(home) === Deno.cwd() && !commonFolders().includes(Deno.cwd()) ? Deno.cwd() : home;
  const isAnothers = (file: string): boolean =>
    !isWithin(home, file) && problemsUnder(root).some((problem) => isWithin(problem, file));
  let current: string | undefined;
  await watch(root, isAnothers, interruption(), async (changed, signal) => {
    const choices = choicesIn(path);
    const saved = choices.findLast((choice) => changed.some((file) => isWithin(Deno.realPathSync(choice), file)));
    current = choices.length > 0 ? saved ?? current : path;
    if (Deno.stdout.isTerminal()) write(CLEAR_SCREEN);
    if (current) await tryOne(current, args, 1, signal).catch(carryOn);
    const what = choices.length > 0 ? `${counted(choices.length, "problem")}; save one to try it` : "for changes";
    note(`${current ? "\n" : ""}watching ${what} (${new Date().toTimeString().slice(0, 8)}); Ctrl-C stops`);
  });
}

async function run(args: Arguments): Promise<number> {
  const [path = "."] = args.expect([], 1);
  if (args.choice("target", TARGET_NAMES) && !args.has("copy")) throw new UsageError("--target needs --copy");
  if (args.has("watch")) {
    await tryOnSave(path, args);
    return INTERRUPTED;
  }
  const problems = problemsUnder(path);
  const isClean = problems.length > 0 ? tryContest(problems, args) : tryOne(path, args, MOST_DETAILED, interruption());
  return await isClean ? 0 : 1;
}

const command: Command = {
  usage: ["try [FILE or DIR] [--watch] [--copy]"],
  description: `Runs a solution on its samples, shows what went wrong, and stores nothing. A lone a.ts, a.cpp or a.py
    beside test/ needs no configuration. Exits with 1 unless every sample is accepted.

    In a contest's folder it tries every problem, or with --watch the one that you save.`,
  flags: {
    watch: { short: "w", help: "Run again whenever a file is saved." },
    copy: { short: "c", help: "When every sample passes, put the checked bundle on the clipboard." },
    target: { value: "NAME", help: "The judge that --copy bundles for. Default: the problem's, or node." },
    ...SOLUTION_FLAGS,
  },
  examples: ["try A", "try a.cpp --tolerance 1e-6", "try --watch --copy"],
  run,
};
export default command;

import { dirname } from "@std/path";
import { UsageError } from "../../base/errors.ts";
import { kindOf } from "../../base/files.ts";
import { INTERRUPTED, interruption } from "../../base/interrupt.ts";
import { commonFolders, isWithin, shown } from "../../base/places.ts";
import { note, print, write } from "../../base/terminal.ts";
import { counted } from "../../base/words.ts";
import { TARGET_NAMES } from "../../bundle/targets.ts";
import { isProblemFolder, problemFolderAround } from "../../problem/folders.ts";
import { filesBehind } from "../../round/programs.ts";
import {
  candidatesIn,
  findSolution,
  locateSolution,
  problemsUnder,
  sampleNamed,
  type Solution,
} from "../../round/solution.ts";
import { type Turn, watch } from "../../round/watch.ts";
import type { Arguments, Command } from "../arguments.ts";
import { overridesFrom, SOLUTION_FLAGS, SUBMISSION_FLAGS } from "../flags/solution.ts";
import { copy, submissionFrom } from "../round/hand_in.ts";
import { accept, debug, playByHand } from "../round/modes.ts";
import { MOST_DETAILED, requireSamples, trySolution } from "../round/try_solution.ts";

const CLEAR_SCREEN = "\x1b[H\x1b[2J";
const MODES = ["accept", "debug", "interactive"];

/** The solution at `path`, with only the sample of `--case` if that is given. */
async function solutionAt(path: string, args: Arguments): Promise<Solution> {
  const solution = await findSolution(path, overridesFrom(args));
  requireSamples(solution);
  const name = args.text("case");
  return name === undefined ? solution : { ...solution, samples: [sampleNamed(solution, name)] };
}

/** Tries a solution, copies it if that is asked, and says whether every sample passed. */
async function tryAndCopy(
  solution: Solution,
  args: Arguments,
  detailed: number,
  signal: AbortSignal,
): Promise<boolean> {
  const isClean = (await trySolution(solution, args, detailed, signal)).length === solution.samples.length;
  if (args.has("copy") && isClean) await copy(await submissionFrom(solution, args, signal));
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
  let isClean = true;
  for (const [index, folder] of problems.entries()) {
    if (index > 0) print("");
    const trying = solutionAt(folder, args).then((solution) => tryAndCopy(solution, args, 0, interruption()));
    isClean = await trying.catch(carryOn) && isClean;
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

async function tryAndFollow(path: string, args: Arguments, { signal, follow }: Turn): Promise<void> {
  const solution = await solutionAt(path, args);
  follow([
    solution.file,
    ...solution.samples.map(({ path }) => path!),
    ...solution.judgedBy ? [solution.judgedBy] : [],
  ]);
  await tryAndCopy(solution, args, 1, signal).catch(carryOn);
  follow(await filesBehind(solution.file));
}

async function tryOnSave(path: string, args: Arguments): Promise<void> {
  if (!kindOf(path)) throw new UsageError(`${path}: no such file or folder`);
  const folder = Deno.realPathSync(kindOf(path) === "file" ? dirname(path) : path);
  const home = problemFolderAround(folder) ?? folder;
  // A problem's libraries tend to lie in the contest's folder, beside the other problems.
  const root = dirname(home) === Deno.cwd() && !commonFolders().includes(Deno.cwd()) ? Deno.cwd() : home;
  const isAnothers = (file: string): boolean =>
    !isWithin(home, file) && problemsUnder(root).some((problem) => isWithin(problem, file));
  let current: string | undefined;
  await watch(root, isAnothers, interruption(), async (turn) => {
    const choices = choicesIn(path);
    const saved = choices.findLast((choice) => turn.changed.some((file) => isWithin(Deno.realPathSync(choice), file)));
    current = choices.length > 0 ? saved ?? current : path;
    if (Deno.stdout.isTerminal()) write(CLEAR_SCREEN);
    if (current) await tryAndFollow(current, args, turn).catch(carryOn);
    const what = choices.length > 0 ? `${counted(choices.length, "problem")}; save one to try it` : "for changes";
    note(`${current ? "\n" : ""}watching ${what} (${new Date().toTimeString().slice(0, 8)}); Ctrl-C stops`);
  });
}

function refuseMisuse(args: Arguments): void {
  args.choice("target", TARGET_NAMES);
  const idle = !args.has("copy") && args.firstOf(Object.keys(SUBMISSION_FLAGS));
  if (idle) throw new UsageError(`--${idle} needs --copy`);
  for (
    const rivals of [[...MODES, "watch"], [...MODES, "copy"], ["case", "copy"], ["case", "interactive"], [
      "debug",
      "engine",
    ]]
  ) {
    const [one, other] = rivals.filter((name) => args.has(name));
    if (other) throw new UsageError(`give --${one} or --${other}, not both`);
  }
}

async function run(args: Arguments): Promise<number> {
  const [path = "."] = args.expect([], 1);
  refuseMisuse(args);
  if (args.has("watch")) {
    await tryOnSave(path, args);
    return INTERRUPTED;
  }
  const problems = problemsUnder(path);
  if (problems.length > 0) {
    const flag = args.firstOf([...MODES, "copy", "case"]);
    const choices = `${shown(problems[0])}${flag === "copy" ? ", or --watch" : ""}`;
    if (flag) throw new UsageError(`--${flag} needs one problem, such as ${choices}`);
    return await tryContest(problems, args) ? 0 : 1;
  }
  if (args.has("interactive")) return await playByHand(await locateSolution(path, overridesFrom(args)), args);
  const solution = await solutionAt(path, args);
  if (args.has("accept")) return await accept(solution, args);
  if (args.has("debug")) return await debug(solution, args);
  return await tryAndCopy(solution, args, MOST_DETAILED, interruption()) ? 0 : 1;
}

const command: Command = {
  usage: ["try [FILE or DIR] [--watch] [--copy]", "try [FILE or DIR] [--case NAME] [--accept | --debug]"],
  description: `Runs a solution on its samples, shows what went wrong, and stores nothing. A lone a.ts, a.cpp or a.py
    beside test/ needs no configuration. Exits with 1 unless every sample is accepted.

    In a contest's folder it tries every problem, or with --watch the one that you save.`,
  flags: {
    watch: { short: "w", help: "Run again whenever a file is saved." },
    copy: { short: "c", help: "When every sample passes, put the checked bundle on the clipboard." },
    case: { value: "NAME", help: "Run only this sample. Its number will do." },
    accept: { help: "Save the output as the expected one: for --case, or else wherever there is none." },
    debug: { help: "Start --case, or else the first sample that fails, under a debugger." },
    interactive: { short: "i", help: "Play the judge by hand." },
    ...SUBMISSION_FLAGS,
    ...SOLUTION_FLAGS,
  },
  examples: ["try A", "try a.cpp --tolerance 1e-6", "try --watch --copy", "try A --case 2 --debug"],
  run,
};
export default command;

import { dirname } from "@std/path";
import { UsageError } from "../../base/errors.ts";
import { kindOf } from "../../base/files.ts";
import { INTERRUPTED, interruption } from "../../base/interrupt.ts";
import { commonFolders, isWithin, shown } from "../../base/places.ts";
import { note, print, write } from "../../base/terminal.ts";
import { counted } from "../../base/words.ts";
import { TARGET_NAMES } from "../../bundle/targets.ts";
import { isProblemFolder, problemFolderAround } from "../../problem/folders.ts";
import { candidatesIn, problemsUnder } from "../../round/solution.ts";
import { watch } from "../../round/watch.ts";
import type { Arguments, Command } from "../arguments.ts";
import { SOLUTION_FLAGS } from "../flags/solution.ts";
import { trySolution } from "../round/try_solution.ts";

/** Further failures get their one line, so that the first stays on the screen. */
const MOST_DETAILED = 3;
const CLEAR_SCREEN = "\x1b[H\x1b[2J";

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
    isClean = await trySolution(folder, args, 0, interruption()).catch(carryOn) && isClean;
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
  const home = problemFolderAround(folder) ?? folder;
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
    if (current) await trySolution(current, args, 1, signal).catch(carryOn);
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
  const isClean = problems.length > 0
    ? tryContest(problems, args)
    : trySolution(path, args, MOST_DETAILED, interruption());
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

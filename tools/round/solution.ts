/** Finds a solution, its problem and its samples from one path, with or without a `problem.json`. */
import { basename, dirname, join, resolve } from "@std/path";
import { unknownName, UsageError } from "../base/errors.ts";
import { kindOf, MAX_FILE_MEGABYTES, namesIn } from "../base/files.ts";
import { readJson } from "../base/json.ts";
import { shown } from "../base/places.ts";
import { naturalOrder } from "../base/words.ts";
import { findCases } from "../problem/cases.ts";
import { isProblemFolder, problemFolderAround } from "../problem/folders.ts";
import { linkLibrary } from "../problem/library_link.ts";
import { assemble, loadProblem } from "../problem/load.ts";
import { inputsUnder } from "../problem/paths.ts";
import type { Case, LoadedProblem, Referee } from "../problem/problem.ts";
import { loadSupplied } from "../problem/testers/load.ts";
import type { Limits } from "../process/execute.ts";
import { answerTo, isFromStress, loneSamples, SAMPLE_FOLDERS, type SampleFiles } from "./samples.ts";
import { helperIn, programsIn, stemOf } from "./programs.ts";

const SOLUTION_NAMES = ["solver", "main", "solution", "sol"];
/** What lies beside a solution and is not one. */
const OTHER_NAMES = /^(gen|brute|naive|slow|check|interactor|validator|verifier|template|submi|bundle)|[._]test$/i;

/** A file to try, and what it is tried on. */
export interface Solution extends Omit<SampleFiles, "inputs"> {
  file: string;
  problem: LoadedProblem;
  samples: Case[];
  /** The checker or interactor that was found beside it, or named on the command line. */
  judgedBy?: string;
}

/** Ways to judge that take the place of the problem's own. */
export interface Overrides {
  /** The path of a testlib checker. */
  checker?: string;
  tolerance?: number;
  ignoreCase?: boolean;
  seconds?: number;
  megabytes?: number;
}

function defined<T extends object>(values: T): Partial<T> {
  return Object.fromEntries(Object.entries(values).filter(([, value]) => value !== undefined)) as Partial<T>;
}

/** An input that `stress` saved with no brute force has no expected output, and is passed by any answer. */
function sparingCrashTests(referee: Referee): Referee {
  const isCrashTest = ({ path }: Case): boolean => path !== undefined && isFromStress(path) && !answerTo(path);
  return {
    ...referee,
    async check(testCase, ...rest): ReturnType<Referee["check"]> {
      const ruling = await referee.check(testCase, ...rest);
      if (ruling.verdict !== "BAD-CASE" || !isCrashTest(testCase)) return ruling;
      return { verdict: "AC", score: 1, message: "it ran to its end; there is no expected output" };
    },
  };
}

/**
 * The problem in `folder` as a round judges it, which need have no `problem.json`. That file is read afresh each time,
 * since it may change while it is watched.
 */
export async function problemIn(
  folder: string,
  { seconds, megabytes, ...judging }: Overrides = {},
  solution?: string,
): Promise<Pick<Solution, "problem" | "judgedBy">> {
  const limited = (problem: LoadedProblem): LoadedProblem => ({
    ...problem,
    limits: { ...problem.limits, ...defined({ seconds, megabytes }) },
  });
  const isAsDefined = Object.keys(defined(judging)).length === 0;
  if (kindOf(join(folder, "problem.ts"))) {
    if (isAsDefined) return { problem: limited(await loadProblem(folder)) };
    throw new UsageError(`${shown(folder)} is judged by its own rules, and takes no checker or way to compare`);
  }
  const file = join(folder, "problem.json");
  const { compare, tolerance, ignoreCase, ...common } = kindOf(file)
    ? readJson(file)
    : { kind: "expected" } as Record<string, unknown>;
  const beside = (name: string): string | undefined =>
    isAsDefined && common.kind === "expected" ? helperIn(folder, name, solution) : undefined;
  const judges = defined({
    interactor: beside("interactor"),
    checker: judging.checker ? resolve(judging.checker) : beside("checker"),
  });
  const [judgedBy] = Object.values(judges);
  const json: Record<string, unknown> = judgedBy
    ? { ...common, kind: common.kind === "expected" ? "testlib" : common.kind, ...judges }
    : { ...common, ...defined({ compare, tolerance, ignoreCase }), ...defined(judging) };
  if (judging.tolerance !== undefined) delete json.compare;
  const { problem, referee } = loadSupplied(file, json);
  [folder, dirname(folder)].forEach(linkLibrary);
  return { problem: limited(assemble(folder, problem, sparingCrashTests(referee))), judgedBy };
}

/** The files in `folder` that may be its solution. */
export function candidatesIn(folder: string): string[] {
  const all = programsIn(folder).filter((path) => !OTHER_NAMES.test(stemOf(path)));
  const named = all.filter((path) =>
    [...SOLUTION_NAMES, basename(folder).toLowerCase()].includes(stemOf(path).toLowerCase())
  );
  return named.length > 0 ? named : all;
}

/** The solution in a folder: the first that its problem lists, or else the only likely file. */
export function solutionIn(folder: string, problem: LoadedProblem): string {
  const [listed] = Object.values(problem.solvers);
  if (listed && kindOf(listed)) return listed;
  const candidates = candidatesIn(folder);
  if (candidates.length === 1) return candidates[0];
  throw new UsageError(
    candidates.length === 0
      ? `${shown(folder)}: no solution here; name a file such as a.ts, a.cpp or a.py, or a folder that holds one`
      : `${shown(folder)}: found ${candidates.map((path) => basename(path)).join(", ")}; name the one to run`,
  );
}

function problemSamples({ casesFolder, referee }: LoadedProblem): SampleFiles {
  const usual = SAMPLE_FOLDERS.map((name) => join(casesFolder, name));
  const sampleFolder = usual.find(kindOf);
  // Such as a file that the solution writes for debugging.
  const isStray = (path: string): boolean =>
    Boolean(sampleFolder && referee.jury && dirname(path) === casesFolder && !answerTo(path));
  return {
    inputs: [...inputsUnder(casesFolder)].filter((path) => !isStray(path)),
    sampleFolder: sampleFolder ?? usual[0],
  };
}

/** The solution at `path`, which is its file or its folder, and its problem. Its samples are not looked for. */
export async function locateSolution(
  path: string,
  overrides: Overrides = {},
): Promise<Omit<Solution, "samples" | "sampleFolder">> {
  if (!kindOf(path)) throw new UsageError(`${path}: no such file or folder`);
  const isFile = kindOf(path) === "file";
  const folder = Deno.realPathSync(isFile ? dirname(path) : path);
  const named = isFile ? join(folder, basename(path)) : undefined;
  const judged = await problemIn(problemFolderAround(folder) ?? folder, overrides, named);
  return { ...judged, file: named ?? solutionIn(folder, judged.problem) };
}

/** The same with its samples, of which it may have none. */
export async function findSolution(path: string, overrides: Overrides = {}): Promise<Solution> {
  const located = await locateSolution(path, overrides);
  const { file, problem } = located;
  problem.referee.requireTools?.();
  const { inputs, ...place } = isProblemFolder(problem.folder) ? problemSamples(problem) : loneSamples(file);
  return { ...located, ...place, samples: await findCases(inputs, problem) };
}

/** The sample that goes by `name`: its own, its file's, or the number at its end. */
export function sampleNamed({ samples }: Solution, name: string): Case {
  const numbered = samples.filter((testCase) => /\d+$/.exec(testCase.name)?.[0].replace(/^0+(?=.)/, "") === name);
  const given = numbered.filter(({ path }) => !isFromStress(path!));
  const found =
    samples.find((testCase) =>
      [testCase.name, basename(testCase.path!)].includes(name) || testCase.path === resolve(name)
    ) ??
      [numbered, given].find((matches) => matches.length === 1)?.[0];
  if (found) return found;
  throw unknownName("sample", name, samples.map((testCase) => testCase.name));
}

/** The problems in a contest's folder. None if `path` is a problem or a solution itself. */
export function problemsUnder(path: string): string[] {
  const hasSamples = (folder: string): boolean =>
    isProblemFolder(folder) ||
    (SAMPLE_FOLDERS.some((name) => kindOf(join(folder, name))) && candidatesIn(folder).length > 0);
  if (kindOf(path) !== "folder" || hasSamples(path)) return [];
  return namesIn(path).filter((name) => !name.startsWith("."))
    .sort(naturalOrder).map((name) => resolve(path, name))
    .filter((folder) => kindOf(folder) === "folder" && hasSamples(folder));
}

/** The limits that a solution runs under. */
export function limitsOf({ problem }: Solution): Limits {
  return { ...problem.limits, outputMegabytes: MAX_FILE_MEGABYTES };
}

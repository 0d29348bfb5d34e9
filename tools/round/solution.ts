/** Finds a solution, its problem and its samples from one path, with or without a `problem.json`. */
import { basename, dirname, join, resolve } from "@std/path";
import { UsageError } from "../base/errors.ts";
import { kindOf, MAX_FILE_MEGABYTES, namesIn } from "../base/files.ts";
import { readJson } from "../base/json.ts";
import { shown } from "../base/places.ts";
import { naturalOrder } from "../base/words.ts";
import { findCases } from "../problem/cases.ts";
import { isProblemFolder, problemFolderAround } from "../problem/folders.ts";
import { linkLibrary } from "../problem/library_link.ts";
import { assemble, loadProblem } from "../problem/load.ts";
import { inputsUnder } from "../problem/paths.ts";
import type { Case, LoadedProblem } from "../problem/problem.ts";
import { loadSupplied } from "../problem/testers/load.ts";
import type { Limits } from "../process/execute.ts";
import { loneSamples, SAMPLE_FOLDERS } from "./samples.ts";
import { programsIn, stemOf } from "./programs.ts";

const SOLUTION_NAMES = ["solver", "main", "solution", "sol"];
/** What lies beside a solution and is not one. */
const OTHER_NAMES = /^(gen|brute|naive|slow|check|interactor|validator|verifier|template|submi|bundle)|[._]test$/i;

/** A file to try, and what it is tried on. */
export interface Solution {
  file: string;
  problem: LoadedProblem;
  samples: Case[];
  /** Where a new sample goes. */
  sampleFolder: string;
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

/** A `problem.json` is read afresh each time, since it may change while it is watched. */
async function problemIn(folder: string, { seconds, megabytes, ...judging }: Overrides): Promise<LoadedProblem> {
  const limited = (problem: LoadedProblem): LoadedProblem => ({
    ...problem,
    limits: { ...problem.limits, ...defined({ seconds, megabytes }) },
  });
  if (kindOf(join(folder, "problem.ts"))) {
    if (Object.keys(defined(judging)).length === 0) return limited(await loadProblem(folder));
    throw new UsageError(`${shown(folder)} is judged by its own rules, and takes no checker or way to compare`);
  }
  const file = join(folder, "problem.json");
  const { compare, tolerance, ignoreCase, ...common } = kindOf(file)
    ? readJson(file)
    : { kind: "expected" } as Record<string, unknown>;
  const json: Record<string, unknown> = judging.checker
    ? { ...common, kind: common.kind === "expected" ? "testlib" : common.kind, checker: resolve(judging.checker) }
    : { ...common, ...defined({ compare, tolerance, ignoreCase }), ...defined(judging) };
  if (judging.tolerance !== undefined) delete json.compare;
  const { problem, referee } = loadSupplied(file, json);
  [folder, dirname(folder)].forEach(linkLibrary);
  return limited(assemble(folder, problem, referee));
}

/** The files in `folder` that may be its solution. */
export function candidatesIn(folder: string): string[] {
  const all = programsIn(folder).filter((path) => !OTHER_NAMES.test(stemOf(path)));
  const named = all.filter((path) =>
    [...SOLUTION_NAMES, basename(folder).toLowerCase()].includes(stemOf(path).toLowerCase())
  );
  return named.length > 0 ? named : all;
}

function solutionIn(folder: string, problem: LoadedProblem): string {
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

function problemSamples({ casesFolder }: LoadedProblem): { inputs: string[]; sampleFolder: string } {
  const inputs = [...inputsUnder(casesFolder)];
  const usual = SAMPLE_FOLDERS.map((name) => join(casesFolder, name));
  return { inputs, sampleFolder: usual.find(kindOf) ?? usual[0] };
}

/** The solution at `path`, which is its file or its folder. It may have no samples. */
export async function findSolution(path: string, overrides: Overrides = {}): Promise<Solution> {
  if (!kindOf(path)) throw new UsageError(`${path}: no such file or folder`);
  const isFile = kindOf(path) === "file";
  const folder = Deno.realPathSync(isFile ? dirname(path) : path);
  const home = problemFolderAround(folder);
  const problem = await problemIn(home ?? folder, overrides);
  const file = isFile ? join(folder, basename(path)) : solutionIn(folder, problem);
  problem.referee.requireTools?.();
  const { inputs, sampleFolder } = home ? problemSamples(problem) : loneSamples(file);
  return { file, problem, samples: await findCases(inputs, problem), sampleFolder };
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

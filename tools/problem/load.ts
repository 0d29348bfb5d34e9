import { pathToFileURL } from "node:url";
import { basename, dirname, join, resolve } from "@std/path";
import * as v from "valibot";
import type { Problem } from "../../lib/problem.ts";
import { unknownName, UsageError } from "../base/errors.ts";
import { kindOf } from "../base/files.ts";
import { readJson } from "../base/json.ts";
import { PODIUM_ROOT, shown } from "../base/places.ts";
import { moduleFingerprint, settingsFingerprint } from "./fingerprint.ts";
import { requireImportsOf } from "./imports.ts";
import { linkLibrary } from "./library_link.ts";
import { SKIPPED_FOLDERS } from "./paths.ts";
import type { LoadedProblem, Referee } from "./problem.ts";
import { describeCrash } from "./rules/crash.ts";
import { rulesReferee } from "./rules/referee.ts";
import { allowed, fields, GOAL, LIMIT, numberFrom, SOLVERS, someFields, SUBMISSION, validated } from "./schema.ts";

const BUILT_IN_FOLDER = join(PODIUM_ROOT, "lib", "problems");
/** A search for problems may start in a folder of any size. */
const MAX_SEARCHED_FOLDERS = 2000;
const FUNCTION = v.function("a function");
const PROBLEM = fields(
  {
    goal: GOAL,
    limits: someFields({ seconds: LIMIT, megabytes: LIMIT }, "an object with seconds, megabytes"),
    rules: someFields(
      { readCase: FUNCTION, start: FUNCTION, readMoves: FUNCTION, play: FUNCTION, score: FUNCTION },
      "the exports of rules.ts",
    ),
    features: v.optional(FUNCTION),
    bound: v.optional(FUNCTION),
    generate: v.optional(FUNCTION),
    families: v.optional(allowed("a list of names", Array.isArray)),
    solvers: v.optional(SOLVERS),
    submission: v.optional(SUBMISSION),
    toolSeconds: v.optional(numberFrom(0.001, 86400)),
  } satisfies Record<keyof Problem, unknown>,
);

const loaded = new Map<string, Promise<LoadedProblem>>();

function definitionsIn(folder: string): string[] {
  return ["problem.ts", "problem.json"].map((name) => join(folder, name)).filter((path) => kindOf(path) === "file");
}

/** Whether `folder` defines a problem. */
export function isProblemFolder(folder: string): boolean {
  return definitionsIn(folder).length > 0;
}

/** The problem folders at or under `top`, nearest first. */
export function problemFoldersUnder(top: string): string[] {
  const folders = [top];
  for (let i = 0; i < folders.length && folders.length < MAX_SEARCHED_FOLDERS; i++) {
    try {
      for (const { name, isDirectory } of Deno.readDirSync(folders[i])) {
        if (isDirectory && !name.startsWith(".") && !SKIPPED_FOLDERS.includes(name)) {
          folders.push(join(folders[i], name));
        }
      }
    } catch {
      // A folder that cannot be read holds no problem of this user's.
    }
  }
  return folders.filter(isProblemFolder);
}

/** The fingerprint of a problem, without running any of its code. */
export async function fingerprintIn(nameOrPath: string): Promise<string> {
  const [file] = definitionsIn(findFolder(nameOrPath));
  return file.endsWith(".ts") ? moduleFingerprint(file) : (await loadProblem(nameOrPath)).fingerprint();
}

/** The names of the problems that ship with Podium. */
export function builtInNames(): string[] {
  return Array.from(Deno.readDirSync(BUILT_IN_FOLDER), ({ name }) => name)
    .filter((name) => isProblemFolder(join(BUILT_IN_FOLDER, name)))
    .sort();
}

/** Loads a built-in problem by its name, or any problem by the path of its folder. */
export function loadProblem(nameOrPath: string): Promise<LoadedProblem> {
  const folder = findFolder(nameOrPath);
  if (!loaded.has(folder)) loaded.set(folder, loadFolder(folder));
  return loaded.get(folder)!;
}

function findFolder(nameOrPath: string): string {
  const builtIns = builtInNames();
  if (builtIns.includes(nameOrPath)) return join(BUILT_IN_FOLDER, nameOrPath);
  if (isProblemFolder(nameOrPath)) return resolve(nameOrPath);
  if (kindOf(nameOrPath) === "folder") {
    throw new UsageError(`${nameOrPath}: problem.ts or problem.json is missing; "podium new" writes one`);
  }
  if (definitionsIn(dirname(nameOrPath)).includes(join(nameOrPath))) return resolve(dirname(nameOrPath));
  if (/[\\/]/.test(nameOrPath)) throw new UsageError(`${nameOrPath}: no such problem folder`);
  throw unknownName("problem", nameOrPath, builtIns);
}

async function loadFolder(folder: string): Promise<LoadedProblem> {
  const [file, second] = definitionsIn(folder);
  if (second) throw new UsageError(`${shown(folder)}: found both problem.ts and problem.json; keep one of them`);
  // The problems of a contest share the settings of the folder above them.
  [folder, dirname(folder)].forEach(linkLibrary);
  if (file.endsWith(".json")) {
    // Named by URL so that it stays out of the start-up of other problems.
    const testers: typeof import("./testers/load.ts") = await import(import.meta.resolve("./testers/load.ts"));
    const { problem, referee } = testers.loadSupplied(file);
    return assemble(folder, problem, referee);
  }
  requireImportsOf(file);
  const problem: Problem | undefined = await import(pathToFileURL(file).href).then(
    (module) => module.default,
    (error) => Promise.reject(new UsageError(describeCrash(error, file))),
  );
  if (typeof problem !== "object" || problem === null || Array.isArray(problem)) {
    throw new UsageError(`${shown(file)}: the default export is missing; expected { goal, limits, rules }`);
  }
  validated(file, PROBLEM, problem);
  return assemble(folder, problem, rulesReferee(problem, file));
}

/** The problem in `folder`, from its checked definition. */
export function assemble(
  folder: string,
  problem: Omit<Problem, "rules"> & { target?: string },
  referee: Referee,
): LoadedProblem {
  const { goal, limits, families = [], submission } = problem;
  const solvers = Object.entries(problem.solvers ?? {}).map(([name, entry]) => [name, resolve(folder, entry)]);
  const name = basename(folder);
  let fingerprint: string | undefined;
  function takeFingerprint(): string {
    const [file] = definitionsIn(folder);
    if (file.endsWith(".ts")) return moduleFingerprint(file);
    return settingsFingerprint(file, { ...readJson(file), goal }, referee.variant !== undefined);
  }
  return {
    name,
    folder,
    casesFolder: folder === join(BUILT_IN_FOLDER, name) ? join(PODIUM_ROOT, "cases", name) : folder,
    goal,
    limits,
    solvers: Object.fromEntries(solvers),
    families,
    target: problem.target,
    submission: submission ??
      name.replace(/(?:^|[-_ ]+)(.)/g, (_: string, letter: string) => letter.toUpperCase()),
    referee,
    fingerprint: () => fingerprint ??= takeFingerprint(),
  };
}

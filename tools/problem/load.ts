import { pathToFileURL } from "node:url";
import { basename, dirname, join, resolve } from "@std/path";
import * as v from "valibot";
import type { Problem } from "../../lib/problem.ts";
import { UsageError } from "../base/errors.ts";
import { readJson } from "../base/json.ts";
import { PODIUM_ROOT, shown } from "../base/places.ts";
import { moduleFingerprint, settingsFingerprint } from "./fingerprint.ts";
import { definitionsIn, findFolder, isBuiltIn } from "./folders.ts";
import { requireImportsOf } from "./imports.ts";
import { linkLibrary } from "./library_link.ts";
import type { LoadedProblem, Referee } from "./problem.ts";
import { describeCrash } from "./rules/crash.ts";
import { rulesReferee } from "./rules/referee.ts";
import { allowed, fields, GOAL, LIMIT, numberFrom, SOLVERS, someFields, SUBMISSION, validated } from "./schema.ts";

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

/** The fingerprint of a problem, without running any of its code. */
export async function fingerprintIn(nameOrPath: string): Promise<string> {
  const [file] = definitionsIn(findFolder(nameOrPath));
  return file.endsWith(".ts") ? moduleFingerprint(file) : (await loadProblem(nameOrPath)).fingerprint();
}

/** Loads a built-in problem by its name, or any problem by the path of its folder. */
export function loadProblem(nameOrPath: string): Promise<LoadedProblem> {
  const folder = findFolder(nameOrPath);
  if (!loaded.has(folder)) loaded.set(folder, loadFolder(folder));
  return loaded.get(folder)!;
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
    casesFolder: isBuiltIn(folder) ? join(PODIUM_ROOT, "cases", name) : folder,
    goal,
    limits,
    solvers: Object.fromEntries(solvers),
    families,
    hasBound: problem.bound !== undefined,
    target: problem.target,
    submission: submission ??
      name.replace(/(?:^|[-_ ]+)(.)/g, (_: string, letter: string) => letter.toUpperCase()),
    referee,
    fingerprint: () => fingerprint ??= takeFingerprint(),
  };
}

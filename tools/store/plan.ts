/** What a store keeps of a run so that it can be resumed or repeated. It is part of the store's format. */
import { fileURLToPath, pathToFileURL } from "node:url";
import { isAbsolute, relative } from "@std/path";
import type { Case } from "../problem/problem.ts";
import type { Limits } from "../process/execute.ts";
import type { SolverCommand } from "../solver/snapshot/snapshot.ts";
import { livePath, type Roots, storedPath } from "./paths.ts";

/** A case without its problem. */
export type PlannedCase = Omit<Case, "problem">;

/** A row of the table `plans`. Its paths are absolute, except while it is stored. */
export interface Plan {
  launch: SolverCommand;
  limits: Limits;
  environment: Record<string, string>;
  cases: PlannedCase[];
  /** The flags that decide what the run is, by name; `_` holds the positional arguments. */
  flags: Record<string, string[]>;
  /** The whole command line, from the command's name on. Format 1 did not keep it. */
  args?: string[];
  /** The fingerprint of the rules that the run began under. */
  rules?: string;
  /** Where that command was given. */
  folder: string;
}

/** Cases in the form that the store keeps. A file outside the project is taken to move with it. */
export function storedCases(cases: PlannedCase[], roots: Roots): PlannedCase[] {
  return cases.map(({ name, path, seed, family }) => {
    const stored = path && storedPath(path, roots);
    return { name, path: stored && isAbsolute(stored) ? relative(roots.project, stored) : stored, seed, family };
  });
}

/** The reverse of {@linkcode storedCases}. */
export function liveCases(cases: PlannedCase[], roots: Roots): PlannedCase[] {
  return cases.map((testCase) => ({ ...testCase, path: testCase.path && livePath(testCase.path, roots) }));
}

function mapLaunch(launch: SolverCommand, map: (path: string) => string): SolverCommand {
  if (launch.kind === "native") return { ...launch, binary: map(launch.binary) };
  if (launch.kind === "command") {
    const pieces = launch.pieces.map((piece) => typeof piece === "string" ? piece : { file: map(piece.file) });
    return { ...launch, pieces, folder: map(launch.folder), data: launch.data.map(map) };
  }
  const imports = Object.entries(launch.imports).map(([name, target]) => {
    if (!/^(file:|<)/.test(target)) return [name, target];
    const path = map(target.startsWith("<") ? target : fileURLToPath(target));
    const mapped = isAbsolute(path) ? pathToFileURL(path).href : path;
    return [name, target.endsWith("/") ? mapped.replace(/\/?$/, "/") : mapped];
  });
  return { ...launch, entry: map(launch.entry), imports: Object.fromEntries(imports) };
}

/** A plan in the form that the store keeps. */
export function storedPlan(plan: Plan, roots: Roots): Plan {
  const map = (path: string): string => storedPath(path, roots);
  const cases = storedCases(plan.cases, roots);
  return { ...plan, launch: mapLaunch(plan.launch, map), folder: map(plan.folder), cases };
}

/** The reverse of {@linkcode storedPlan}. */
export function livePlan(plan: Plan, roots: Roots): Plan {
  const map = (path: string): string => livePath(path, roots);
  const cases = liveCases(plan.cases, roots);
  return { ...plan, launch: mapLaunch(plan.launch, map), folder: map(plan.folder), cases };
}

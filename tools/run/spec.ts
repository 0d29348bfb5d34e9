/** A spec is everything that one stored run depends on, so that it can be taken up again later. */
import { MAX_FILE_MEGABYTES } from "../base/files.ts";
import type { Case, LoadedProblem } from "../problem/problem.ts";
import type { Limits } from "../process/execute.ts";
import { noteUndeclared } from "../solver/parameters.ts";
import { environmentFor, inheritedSettings, noteGuardedNames, parameterEnvironment } from "../solver/environment.ts";
import { type Engine, solverEntry } from "../solver/program.ts";
import { snapshotSolver } from "../solver/snapshot/modules.ts";
import { snapshotCommand } from "../solver/snapshot/shell_command.ts";
import type { Snapshot } from "../solver/snapshot/snapshot.ts";
import type { Location } from "../store/location.ts";
import { problemOf } from "../store/moves.ts";
import { rootsOf, storedPath } from "../store/paths.ts";
import { type Plan, storedPlan } from "../store/plan.ts";
import { problemDraft } from "../store/problems.ts";
import type { Run, Store } from "../store/store.ts";
import type { RunDraft } from "../store/writes.ts";
import { runBuild } from "./build.ts";
import { commitOf } from "./git.ts";

/** A program has hung if it takes this many times its due, and these seconds more. */
const HANG_FACTOR = 5;
const HANG_SECONDS = 10;
/** How much longer than its nominal time a unit of work may take, as in JavaScript on an old machine. */
const WORK_SLOWDOWN = 10;

/** What the user asks of a new run. */
export interface RunOptions {
  /** The program to run. Without one, it is the problem's `solver`, in `engine`. */
  shellCommand?: string;
  /** A shell command to run once, before the cases. */
  buildCommand?: string;
  solver?: string;
  engine: Engine;
  /** By their names without `PODIUM_`. */
  settings: Record<string, string>;
  /** By their own names. */
  parameters: Record<string, string>;
  /** In place of the problem's. */
  limits: Partial<Limits>;
  name?: string;
  comment?: string;
  commandLine: string;
  args: string[];
  flags: RunSpec["flags"];
}

/** One snapshot of a solver, with its settings, on some cases of one problem. */
export interface RunSpec extends Snapshot, Omit<Plan, "launch"> {
  problem: LoadedProblem;
  cases: Case[];
  /** The run's heading in the store. */
  heading: Pick<RunDraft, "key" | "name" | "comment" | "command" | "commit" | "started">;
}

/** Under `--work` a result must not depend on the machine, so the limit is one that only a hang passes. */
function usualSeconds({ limits }: LoadedProblem, { PODIUM_WORK: work }: Record<string, string>): number {
  if (!work || Number(work) < 0) return limits.seconds;
  return Math.ceil(HANG_SECONDS + HANG_FACTOR * (limits.seconds + WORK_SLOWDOWN * Number(work) / 1000));
}

/** Builds the program and takes its snapshot, and returns one spec for each problem among `cases`. */
export async function newSpecs(
  cases: Case[],
  options: RunOptions,
  { project }: Location,
  signal: AbortSignal,
): Promise<RunSpec[]> {
  const { shellCommand, buildCommand, parameters, limits, flags } = options;
  const settings = { ...inheritedSettings(), ...environmentFor(options.settings) };
  if (buildCommand !== undefined) await runBuild(buildCommand, signal);
  // Taken now, since the contest's programs are compiled already, and may be edited while the solver is.
  for (const { problem } of cases) problem.fingerprint();
  if (shellCommand !== undefined) noteGuardedNames(Object.keys(parameters));
  const shared = shellCommand === undefined ? undefined : snapshotCommand(shellCommand, buildCommand, project);
  const heading = {
    name: options.name ?? null,
    comment: options.comment ?? null,
    command: options.commandLine,
    commit: await commitOf(project),
    started: new Date().toISOString(),
  };
  const specs: RunSpec[] = [];
  for (const [problem, own] of Map.groupBy(cases, ({ problem }) => problem)) {
    let snapshot = shared;
    if (!snapshot) {
      const entry = solverEntry(problem, options.solver);
      snapshot = await snapshotSolver(entry, options.engine, project);
      await noteUndeclared(entry, Object.keys(parameters), signal);
    }
    specs.push({
      ...snapshot,
      problem,
      cases: own,
      limits: {
        seconds: limits.seconds ?? usualSeconds(problem, settings),
        megabytes: limits.megabytes ?? problem.limits.megabytes,
        outputMegabytes: limits.outputMegabytes ?? MAX_FILE_MEGABYTES,
      },
      environment: { ...settings, ...parameterEnvironment(parameters, snapshot.command) },
      heading: { ...heading, key: crypto.randomUUID() },
      flags,
      args: options.args,
      folder: Deno.cwd(),
    });
  }
  return specs;
}

/** A spec as the start of a stored run. */
export function draftOf(spec: RunSpec, { project }: Location): RunDraft {
  const { problem, command, limits, environment, flags, args, folder, cases } = spec;
  const about = problemDraft(problem, project);
  const roots = rootsOf(project, about.place);
  return {
    ...spec.heading,
    planned: cases.length,
    problem: about,
    plan: storedPlan({ launch: command, limits, environment, flags, args, folder, rules: about.rules, cases }, roots),
    files: spec.files.map((file) => ({ ...file, path: storedPath(file.path, roots) })),
  };
}

/** The spec of a stored run. */
export async function storedSpec(store: Store, run: Run): Promise<RunSpec> {
  const { launch, ...plan } = store.plan(run)!;
  const problem = await problemOf(run);
  const { key, name, comment, command, commit, started } = run;
  return {
    ...plan,
    command: launch,
    problem,
    cases: plan.cases.map((testCase) => ({ ...testCase, problem })),
    files: store.snapshot(run),
    heading: { key, name, comment, command, commit, started },
  };
}

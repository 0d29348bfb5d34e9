import { unknownName, UsageError } from "../base/errors.ts";
import { kindOf } from "../base/files.ts";
import { shown } from "../base/places.ts";
import type { NativeBuild, NativeOptions } from "../compile/cpp/binary.ts";
import { configWith, denoFlags, type Imports, importsFor } from "../problem/imports.ts";
import { isScript } from "../problem/paths.ts";
import type { LoadedProblem } from "../problem/problem.ts";
import { isSourceFile } from "../problem/source_files.ts";
import type { Execution, Program } from "../process/execute.ts";
import { Learner } from "./learning.ts";
import { preloadFlags } from "./preloads.ts";

/** How to run a solver's source. */
export interface Engine {
  engine: "js" | "native";
  checked: boolean;
}

/** Runs `attempt` with a solver's program, and again with a new one if that has taught the compiler something. */
export type Solver = <T extends { execution?: Execution }>(
  attempt: (program: Program) => Promise<T>,
  signal?: AbortSignal,
) => Promise<T>;

/** How a program without its second half ends when a guess fails. */
const FAILED_GUESS_CODE = 75;

/** Refuses a file in another language, which Deno would try to run as JavaScript. */
function requireScript(path: string): string {
  if (isScript(path) || !isSourceFile(path)) return path;
  throw new UsageError(`${shown(path)} is not TypeScript or JavaScript; run it with "try" or "judge --run CMD"`);
}

/** The entry file of a solver named by `--solver`. */
export function solverEntry(problem: LoadedProblem, name = "default"): string {
  const names = Object.keys(problem.solvers);
  const listed = names.includes(name) ? name : name === "default" ? names[0] : undefined;
  if (listed !== undefined) {
    const entry = problem.solvers[listed];
    if (kindOf(entry) !== "file") throw new UsageError(`${shown(entry)}: the file of solver "${listed}" is missing`);
    return requireScript(entry);
  }
  if (isSourceFile(name)) {
    if (kindOf(name) !== "file") throw new UsageError(`${name}: no such file`);
    return Deno.realPathSync(requireScript(name));
  }
  if (names.length > 0) throw unknownName("solver", name, names);
  throw new UsageError(`${problem.name} lists no solvers; add "solvers" to its definition, or give --solver FILE.ts`);
}

/** Deno, running a TypeScript or JavaScript file as it is, with what it would have on a judge. */
export function denoProgram(entry: string, imports: Imports = importsFor(entry)): Program {
  const flags = ["-A", ...denoFlags(configWith(imports)), ...preloadFlags(entry)];
  const environment = { NO_COLOR: "1", DENO_NO_UPDATE_CHECK: "1", PODIUM_DENO_FLAGS: JSON.stringify(flags) };
  return { argv: [Deno.execPath(), "run", ...flags, entry], environment };
}

/** Builds a solver's entry file for the native engine, unless it is cached. */
export async function buildNative(entry: string, options: NativeOptions): Promise<NativeBuild> {
  // Named by URL so that the compiler stays out of the start-up of every other command.
  const native: typeof import("../compile/cpp/binary.ts") = await import(
    import.meta.resolve("../compile/cpp/binary.ts")
  );
  return await native.nativeBuild(entry, options);
}

/** The program that runs a solver's entry file, for a run that cannot be repeated. */
export async function solverProgram(entry: string, { engine, checked }: Engine): Promise<Program> {
  return engine === "js" ? denoProgram(entry) : { argv: [(await buildNative(entry, { checked })).binary] };
}

/** A solver that is always the same program. */
export function fixedSolver(program: Program): Solver {
  return (attempt) => attempt(program);
}

/** The solver in an entry file, for runs that can be repeated. */
export async function openSolver(
  entry: string,
  { engine, checked }: Engine,
  options: Pick<NativeOptions, "isForRound" | "meanwhile"> = {},
): Promise<Solver> {
  if (engine === "js") return fixedSolver(denoProgram(entry));
  const learner = new Learner(await buildNative(entry, { ...options, checked, isHalf: true }));
  return (attempt, signal) =>
    learner.run(async ({ binary, isHalf }, { environment, add }) => {
      const result = await attempt({ argv: [binary], environment });
      // It may have been unable to write the place.
      if (isHalf && result.execution?.code === FAILED_GUESS_CODE) add("\n");
      return result;
    }, signal);
}

/** `program` with more environment variables. */
export function withEnvironment(program: Program, environment: Record<string, string>): Program {
  return { ...program, environment: { ...program.environment, ...environment } };
}

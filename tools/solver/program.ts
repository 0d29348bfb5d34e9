import { unknownName, UsageError } from "../base/errors.ts";
import { kindOf } from "../base/files.ts";
import { shown } from "../base/places.ts";
import { configWith, denoFlags, type Imports, importsFor } from "../problem/imports.ts";
import { isScript } from "../problem/paths.ts";
import type { LoadedProblem } from "../problem/problem.ts";
import { isSourceFile } from "../problem/source_files.ts";
import type { Program } from "../process/execute.ts";
import { preloadFlags } from "./preloads.ts";

/** How to run a solver's source. */
export interface Engine {
  engine: "js" | "native";
  checked: boolean;
}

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

/** The program that runs a solver's entry file. A native one is built now, unless it is cached. */
export async function solverProgram(entry: string, { engine, checked }: Engine): Promise<Program> {
  if (engine === "js") return denoProgram(entry);
  // Named by URL so that the compiler stays out of the start-up of every other command.
  const native: typeof import("../compile/cpp/binary.ts") = await import(
    import.meta.resolve("../compile/cpp/binary.ts")
  );
  return { argv: [await native.nativeBinary(entry, { checked })] };
}

/** `program` with more environment variables. */
export function withEnvironment(program: Program, environment: Record<string, string>): Program {
  return { ...program, environment: { ...program.environment, ...environment } };
}

/** Starting the files of a round, in whatever language they are. */
import { isBuiltin } from "node:module";
import { basename, dirname, extname, join, resolve } from "@std/path";
import { UsageError } from "../base/errors.ts";
import { kindOf } from "../base/files.ts";
import { readText } from "../base/text.ts";
import { naturalOrder } from "../base/words.ts";
import type { Meanwhile } from "../compile/cpp/binary.ts";
import { configWith, denoFlags, importsFor } from "../problem/imports.ts";
import { isScript } from "../problem/paths.ts";
import { build, commandFor, isSourceFile } from "../problem/source_files.ts";
import { type Program, shellProgram } from "../process/execute.ts";
import { type Engine, fixedSolver, openSolver, type Solver, solverProgram } from "../solver/program.ts";
import type { Solution } from "./solution.ts";

const AS_IT_IS: Engine = { engine: "js", checked: false };

/** A file's name without its ending. */
export function stemOf(path: string): string {
  return basename(path, extname(path));
}

/** Whether a file's name is that of a program's source. */
export function isProgram(path: string): boolean {
  return !basename(path).startsWith(".") && isSourceFile(path);
}

/** Whether a file is C or C++. */
export function isCFamily(path: string): boolean {
  return /\.(c|cc|cpp|cxx)$/.test(path);
}

/** The source files that lie in `folder` itself. */
export function programsIn(folder: string): string[] {
  return Array.from(Deno.readDirSync(folder), ({ name }) => join(folder, name))
    .filter((path) => isProgram(path) && kindOf(path) === "file").sort(naturalOrder);
}

/** The program in `folder` that is called `name`, in any language, unless that is the `solution` itself. */
export function helperIn(folder: string, name: string, solution?: string): string | undefined {
  return programsIn(folder).find((path) => path !== solution && stemOf(path) === name);
}

/** Downloads the packages that a script imports, which would otherwise count as its time. */
async function fetchPackages(entry: string): Promise<void> {
  const imports = importsFor(entry);
  const named = Array.from(
    readText(entry).matchAll(/\b(?:from|require\()\s*["']([^"'./][^"'\n]*)/g),
    ([, name]) => name,
  );
  const packages = named.filter((name) => !isBuiltin(name)).map((name) => imports[name.split("/")[0]] ?? name)
    .filter((specifier) => specifier.startsWith("npm:"));
  if (packages.length === 0) return;
  const args = ["cache", "--no-check", ...denoFlags(configWith(imports)), ...packages];
  // If this fails, so does the run, which says why.
  await new Deno.Command(Deno.execPath(), { args }).output();
}

/** The program in a file, compiled if need be. */
export async function programOf(path: string, engine: Engine = AS_IT_IS): Promise<Program> {
  if (!isScript(path)) return { argv: commandFor(path) };
  await fetchPackages(path);
  return await solverProgram(path, engine);
}

/** A solution, for runs that can be repeated. */
export async function solverOf({ file, problem }: Solution, engine: Engine, meanwhile?: Meanwhile): Promise<Solver> {
  if (!isScript(file) || engine.engine === "js") return fixedSolver(await programOf(file));
  return await openSolver(file, engine, { isForRound: problem.target !== "topcoder", meanwhile });
}

/** The user's own files that the program in `path` is made of, as far as they can be told. */
export async function filesBehind(path: string): Promise<string[]> {
  if (isScript(path)) {
    const { userModules }: typeof import("../compile/lint/modules.ts") = await import(
      import.meta.resolve("../compile/lint/modules.ts")
    );
    return userModules(path);
  }
  try {
    return build(path)?.sources ?? [];
  } catch (error) {
    if (error instanceof UsageError) return [];
    throw error;
  }
}

/** A script's program with `flags` that start Deno's inspector. `--quiet` would hide its address. */
export function withInspector({ argv: [deno, run, ...rest], ...program }: Program, ...flags: string[]): Program {
  return { ...program, argv: [deno, run, ...flags, ...rest.filter((word) => word !== "--quiet")] };
}

/** A program that takes arguments. */
export type Helper = (...args: number[]) => Program;

/** What the user gave as a file, here or in `folder`, or else as a shell command. */
export async function helperFrom(given: string, folder: string): Promise<Helper> {
  const path = [resolve(given), resolve(folder, given)].find((path) => kindOf(path) === "file");
  if (!path) {
    if (!/\s/.test(given) && (isProgram(given) || dirname(given) !== ".")) {
      throw new UsageError(`${given}: no such file`);
    }
    return (...args) => shellProgram([given, ...args].join(" "));
  }
  const program = await programOf(path);
  return (...args) => ({ ...program, argv: [...program.argv, ...args.map(String)] });
}

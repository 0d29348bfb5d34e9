import { configWith, type Imports, importsFor } from "../problem/imports.ts";
import type { Program } from "../process/execute.ts";
import { preloadFlags } from "./preloads.ts";
import type { Engine } from "./settings.ts";

/** Deno, running a TypeScript or JavaScript file as it is, with what it would have on a judge. */
export function denoProgram(entry: string, imports: Imports = importsFor(entry)): Program {
  const flags = ["-A", "--quiet", "--no-lock", "--config", configWith(imports), ...preloadFlags(entry)];
  const environment = { NO_COLOR: "1", DENO_NO_UPDATE_CHECK: "1", PODIUM_DENO_FLAGS: JSON.stringify(flags) };
  return { argv: [Deno.execPath(), "run", ...flags, entry], environment };
}

/** The program that runs a solver's entry file. A native one is built now, unless it is cached. */
export async function solverProgram(entry: string, { engine, checked }: Engine): Promise<Program> {
  if (engine === "js") return denoProgram(entry);
  // Named by URL so that the compiler stays out of the start-up of every other command.
  const native: typeof import("../compile/cpp/binary.ts") = await import(
    new URL("../compile/cpp/binary.ts", import.meta.url).href
  );
  return { argv: [await native.nativeBinary(entry, { checked })] };
}

/** `program` with more environment variables. */
export function withEnvironment(program: Program, environment: Record<string, string>): Program {
  return { ...program, environment: { ...program.environment, ...environment } };
}

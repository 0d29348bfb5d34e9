import { isReserved } from "../../lib/kit/_settings.ts";
import { unknownName, UsageError } from "../base/errors.ts";
import { kindOf } from "../base/files.ts";
import { note } from "../base/terminal.ts";
import { configFor } from "../problem/imports.ts";
import { modulesOf } from "../problem/modules.ts";
import { execute, NO_LIMITS } from "../process/execute.ts";
import { parametersIn } from "../process/stderr_lines.ts";
import { denoProgram, withEnvironment } from "./program.ts";

const ASKING_SECONDS = 5;

/** Refuses a name that cannot be a parameter's. `source` says where it was found. */
export function checkParameterName(name: string, source: string): void {
  if (!/^\w+$/.test(name)) throw new UsageError(`${source}: "${name}" may hold only letters, digits and _`);
  if (isReserved(name.toUpperCase())) throw new UsageError(`${source}: "${name}" is one of Podium's own settings`);
}

/** An error for each name that a solver did not list on `stderr` under `PODIUM_DESCRIBE`. */
export function undeclared(names: string[], stderr: string): UsageError[] {
  const declared = parametersIn(stderr).map(({ name }) => name);
  return names
    .filter((name) => !declared.some((other) => other.toUpperCase() === name.toUpperCase()))
    .map((name) => unknownName("parameter", name, declared));
}

/** The parameters that a solver's source names, which it may declare only after it has read its input. */
function namedInSource(entry: string): string[] {
  const texts = modulesOf(entry, configFor(entry)).filter(kindOf).map((path) => Deno.readTextFileSync(path));
  const calls = texts.join("\n").replace(/^\s*(\*|\/\/).*/gm, "").matchAll(/\b(?:intP|p)arameter\(\s*["'`](\w+)["'`]/g);
  return Array.from(calls, ([, name]) => name.toUpperCase());
}

/**
 * Warns of each name that the solver does not declare as a parameter, which would otherwise be ignored in silence.
 * It is no error, since a solver may also read the environment by itself.
 */
export async function noteUndeclared(entry: string, names: string[], signal?: AbortSignal): Promise<void> {
  if (names.length === 0) return;
  // Most parameters are declared as modules load, so the solver needs no input to list them.
  const program = withEnvironment(denoProgram(entry), { PODIUM_DESCRIBE: "1", PODIUM_WORK: "0" });
  const { stderr } = await execute({ program, input: "", limits: { ...NO_LIMITS, seconds: ASKING_SECONDS }, signal });
  if (undeclared(names, stderr).length === 0) return;
  const late = namedInSource(entry);
  const unknown = names.filter((name) => !late.includes(name.toUpperCase()));
  for (const { message } of undeclared(unknown, stderr)) note(`warning: ${message}`);
}

/** Settings and parameters reach a solver as environment variables. */
import { note } from "../base/terminal.ts";
import type { SolverCommand } from "./snapshot/snapshot.ts";

/** Variables that steer the shell, the loader or a runtime, and that a parameter must never replace. */
const SYSTEM_VARIABLE = new RegExp(
  "^(PATH|HOME|USER|LOGNAME|SHELL|PWD|OLDPWD|IFS|ENV|BASH_ENV|CDPATH|LANG|TERM|TZ|TMPDIR|TMP|COMSPEC|PATHEXT|" +
    "SYSTEMROOT|CLASSPATH|PYTHON.*|(LD|DYLD|LC|PODIUM|DENO|SSH)_.*|NODE_(OPTIONS|PATH)|JAVA_(HOME|TOOL_OPTIONS))$",
  Deno.build.os === "windows" ? "i" : "",
);

/** Settings as the environment variables that carry them. */
export function environmentFor(settings: Record<string, string>): Record<string, string> {
  return Object.fromEntries(Object.entries(settings).map(([name, value]) => [`PODIUM_${name}`, value]));
}

function mayGoPlain(name: string): boolean {
  return !SYSTEM_VARIABLE.test(name) && !/^\d/.test(name);
}

/** The variables that carry parameters: `PODIUM_<NAME>`, and for the program of `--run` the plain name too. */
export function parameterEnvironment(
  parameters: Record<string, string>,
  command: SolverCommand,
): Record<string, string> {
  return Object.fromEntries(
    Object.entries(parameters).flatMap(([name, value]) => [
      [`PODIUM_${name.toUpperCase()}`, value],
      ...command.kind === "command" && mayGoPlain(name) ? [[name, value]] : [],
    ]),
  );
}

/** Tells the user of each parameter that a `--run` program will not find under its plain name. */
export function noteGuardedNames(names: string[]): void {
  for (const name of names.filter((name) => !mayGoPlain(name))) {
    note(`${name} cannot be set as a variable of its own, so the program gets it as PODIUM_${name.toUpperCase()} only`);
  }
}

/** The solver settings that this process was started with. Settings are numbers, which tells them from paths. */
export function inheritedSettings(): Record<string, string> {
  const all = Object.entries(Deno.env.toObject());
  return Object.fromEntries(
    all.filter(([name, value]) => name.startsWith("PODIUM_") && Number.isFinite(Number(value))),
  );
}

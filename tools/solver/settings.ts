import { isReserved } from "../../lib/kit/_settings.ts";
import { unknownName, UsageError } from "../base/errors.ts";
import { kindOf } from "../base/files.ts";
import { shown } from "../base/places.ts";
import type { LoadedProblem } from "../problem/problem.ts";

/** How to run a solver's source. */
export interface Engine {
  engine: "js" | "native";
  checked: boolean;
}

/** The entry file of a solver named by `--solver`. */
export function solverEntry(problem: LoadedProblem, name = "default"): string {
  const names = Object.keys(problem.solvers);
  const listed = names.includes(name) ? name : name === "default" ? names[0] : undefined;
  if (listed !== undefined) {
    const entry = problem.solvers[listed];
    if (kindOf(entry) !== "file") throw new UsageError(`${shown(entry)}: the file of solver "${listed}" is missing`);
    return entry;
  }
  if (/\.[cm]?[jt]s$/.test(name) && kindOf(name) === "file") return Deno.realPathSync(name);
  if (names.length > 0) throw unknownName("solver", name, names);
  throw new UsageError(`${problem.name} lists no solvers; add "solvers" to its definition, or give --solver FILE.ts`);
}

/** Refuses a name that cannot be a parameter's. `source` says where it was found. */
export function checkParameterName(name: string, source: string): void {
  if (!/^\w+$/.test(name)) throw new UsageError(`${source}: "${name}" may hold only letters, digits and _`);
  if (isReserved(name.toUpperCase())) throw new UsageError(`${source}: "${name}" is one of Podium's own settings`);
}

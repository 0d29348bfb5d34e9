import { UsageError } from "../base/errors.ts";
import { kindOf } from "../base/files.ts";
import { shown } from "../base/places.ts";
import { labelOf, matchRun } from "../store/find_runs.ts";
import { isRunning } from "../store/running.ts";
import type { Run, Store } from "../store/store.ts";
import type { RunSpec } from "./spec.ts";

/** The first of the `given` flags that differs from the `stored` ones, as a message shows it. */
export function changedFlag(given: RunSpec["flags"], stored: RunSpec["flags"]): string | undefined {
  const name = Object.keys(given).find((name) => JSON.stringify(given[name]) !== JSON.stringify(stored[name]));
  return name && (name === "_" ? given._ : [`--${name}`, ...given[name]]).join(" ");
}

/**
 * The unfinished runs that `--resume` means: the one named, or else those of the last interrupted call that the given
 * flags fit. So the first command line works again, with `--resume` added.
 */
export function runsToResume(store: Store | undefined, given: RunSpec["flags"]): Run[] {
  const runs = store?.runs() ?? [];
  const named = given._?.length === 1 ? matchRun(runs, given._[0]) : undefined;
  const { _: _reference, ...rest } = given;
  if (named && named.done >= named.planned) {
    throw new UsageError(`${labelOf(named)} is finished; nothing is left to run`);
  }
  const unfinished = (named ? [named] : runs).filter(({ done, planned }) => done < planned);
  if (unfinished.length === 0) throw new UsageError("there is no interrupted run to resume");
  const idle = unfinished.filter(({ key }) => !isRunning(store!.location, key));
  if (idle.length === 0) throw new UsageError(`${labelOf(unfinished.at(-1)!)} is still going, in another process`);
  const change = (run: Run): string | undefined => changedFlag(named ? rest : given, store!.plan(run)?.flags ?? {});
  const last = idle.findLast((run) => !change(run));
  if (last) return idle.filter(({ started, command }) => started === last.started && command === last.command);
  throw new UsageError(
    `${labelOf(idle.at(-1)!)} was not started with ${change(idle.at(-1)!)}; --resume keeps a run's solver and settings`,
  );
}

/** Refuses to go on with a run while something that it needs is missing, which would be stored as its cases' fault. */
export function requireResumable({ problem, cases, command }: RunSpec, finished: { position: number }[]): void {
  problem.referee.requireTools?.();
  const done = new Set(finished.map(({ position }) => position));
  const paths = cases.flatMap(({ path }, position) => path && !done.has(position) ? path : []);
  const missing = [...command.kind === "command" ? [command.folder] : [], ...paths].find((path) => !kindOf(path));
  if (missing) throw new UsageError(`${shown(missing)} is missing; put it back, or start a new run`);
}

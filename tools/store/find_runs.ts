import { resolve } from "@std/path";
import { unknownName, UsageError } from "../base/errors.ts";
import { hasGone, moveAdvice } from "./moves.ts";
import type { Run, StoredCase } from "./store.ts";

const MAX_LISTED_CASES = 20;

/** What tables and messages call a run. */
export function labelOf(run: Pick<Run, "id" | "name">): string {
  return run.name ?? `run ${run.id}`;
}

/** Refuses a name that could be taken for a run's number. */
export function checkRunName(name: string): string {
  if (/^#?\d+$/.test(name)) throw new UsageError(`the name "${name}" reads as a run's number; add a letter: v${name}`);
  return name;
}

/** The runs of the problem with this name or folder; all of them without one. */
export function runsOf(runs: Run[], problem?: string): Run[] {
  if (problem === undefined) return runs;
  const own = runs.filter((run) => run.problem === problem || run.source === resolve(problem));
  if (own.length > 0) return own;
  throw unknownName("stored problem", problem, [...new Set(runs.map((run) => run.problem))]);
}

/** The run that a number, a name or `last` stands for, if any. A name used twice means the later run. */
export function matchRun(runs: Run[], reference: string): Run | undefined {
  if (/^#?\d+$/.test(reference)) return runs.find(({ id }) => id === Number(reference.replace("#", "")));
  return runs.findLast(({ name }) => name === reference) ?? (reference === "last" ? runs.at(-1) : undefined);
}

/** Like {@linkcode matchRun}, but a miss is a usage error. */
export function findRun(runs: Run[], reference: string): Run {
  const run = matchRun(runs, reference);
  if (run) return run;
  const names = [...new Set(runs.flatMap(({ name }) => name ?? []))];
  if (names.length > 0 && !/^#?\d+$/.test(reference)) throw unknownName("run", reference, names);
  throw new UsageError(`there is no run "${reference}"; "runs" lists them`);
}

/** Runs of one problem. Where several problems have runs of all these names, the one last worked on is meant. */
export function findRuns(runs: Run[], references: string[]): Run[] {
  const anywhere = references.map((reference) => findRun(runs, reference));
  for (const own of Map.groupBy(runs.toReversed(), ({ problemId }) => problemId).values()) {
    own.reverse();
    const found = references.flatMap((reference) => matchRun(own, reference) ?? []);
    if (found.length === references.length) return found;
  }
  const owners = anywhere.map((run) => `${labelOf(run)} is of ${run.problem}`);
  const gone = anywhere.find(hasGone);
  throw new UsageError(
    `these runs are of different problems: ${owners.join(", ")}${gone ? `. ${moveAdvice(gone)}` : ""}`,
  );
}

/** The case of a run that has this name or seed. */
export function findCase<Case extends StoredCase>(cases: Case[], name: string): Case {
  const found = cases.find((one) => one.name === name) ?? cases.find(({ seed }) => seed?.toString() === name);
  if (found) return found;
  if (cases.length <= MAX_LISTED_CASES) throw unknownName("case", name, cases.map((one) => one.name));
  throw new UsageError(`unknown case "${name}"; this run has ${cases[0].name} to ${cases.at(-1)!.name}`);
}

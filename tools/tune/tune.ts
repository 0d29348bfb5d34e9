/** A study from start to end: the defaults, the search, and the check of the winner on fresh cases. */
import { resolve } from "@std/path";
import { compareRuns, type RunComparison } from "../analysis/compare_runs.ts";
import { type ScoredCase, scoredCases } from "../analysis/relative.ts";
import { UsageError } from "../base/errors.ts";
import { fileError, writeWhole } from "../base/files.ts";
import { interruption } from "../base/interrupt.ts";
import { tryLock } from "../base/lock.ts";
import { note } from "../base/terminal.ts";
import { counted, printable } from "../base/words.ts";
import { inputOf } from "../problem/cases.ts";
import type { Case } from "../problem/problem.ts";
import { type CaseRunner, type HostOptions, openCaseRunner } from "../run/case_runner.ts";
import { judgeRuns } from "../run/judge_runs.ts";
import type { RunSpec } from "../run/spec.ts";
import { inputHash } from "../store/input_hash.ts";
import { type Location, placeOf } from "../store/location.ts";
import { requireStore, writing } from "../store/open.ts";
import { rootsOf } from "../store/paths.ts";
import { liveCases } from "../store/plan.ts";
import { startOptuna, type Trial } from "./optuna.ts";
import { parametersText, rounded, rulesSuffix, search, withParameters } from "./search.ts";
import { type Setup, spaceOf } from "./setup.ts";
import { atEdges, type Edge, spaceText } from "./space.ts";
import { saveStudy, studyPath } from "./study_file.ts";

/** What a study found. */
export interface TuneResult {
  trials: number;
  /** How many of the trials were dropped early. */
  dropped: number;
  parameters: Trial["parameters"];
  /** Those that lie at an end of their range, and which. */
  edges: Record<string, Edge>;
  /** The file that holds the parameters. */
  file: string;
  /** The defaults against the winner, on held-out cases; null if no trial beat the defaults. */
  check: RunComparison | null;
}

/** Runs what is left of a spec, as a stored run, and returns all its cases. */
async function complete(spec: RunSpec, runner: CaseRunner, location: Location): Promise<ScoredCase[]> {
  const stored = async (): Promise<ScoredCase[]> => {
    using store = await requireStore({ refreshed: false });
    const run = store.runWithKey(spec.heading.key);
    return run ? scoredCases(store, run) : [];
  };
  const { failure } = await judgeRuns([spec], runner, { location, finished: new Map([[spec, await stored()]]) });
  runner.signal.throwIfAborted();
  if (failure) throw failure;
  const cases = await stored();
  if (cases.length === spec.cases.length) return cases;
  throw new UsageError("tune cannot go on until the store can be written; then add --resume", 1);
}

/** The held-out cases whose content the search has not seen under another name. */
async function unseenCases({ study, spec }: Setup, baseline: ScoredCase[], location: Location): Promise<Case[]> {
  const seen = new Set(baseline.map(({ hash }) => hash));
  const unseen: Case[] = [];
  const { problem } = spec;
  for (const held of liveCases(study.heldOut, rootsOf(location.project, placeOf(problem, location.project)))) {
    const testCase = { ...held, problem };
    if (!seen.has(inputHash(await inputOf(testCase), problem.referee.variant))) unseen.push(testCase);
  }
  if (unseen.length > 0) return unseen;
  throw new UsageError("every case kept for the check equals one that is tuned on; give other cases or --check-seeds");
}

/** Runs the defaults and the winner on fresh cases, and compares them. */
async function check(
  { study, spec }: Setup,
  best: Trial,
  cases: Case[],
  runner: CaseRunner,
  location: Location,
): Promise<RunComparison> {
  note(
    `checking trial ${best.number} against the defaults on ${counted(cases.length, "case")} that it was not tuned on`,
  );
  const winner = rounded(best.parameters);
  // Keys made from the study's own let a resumed check go on where it was.
  const headed = (base: RunSpec, key: string, name: string, comment: string): RunSpec => ({
    ...base,
    cases,
    heading: {
      ...spec.heading,
      key: `${study.baseline}-${key}`,
      name: `${study.name}-${name}`,
      comment,
      started: new Date().toISOString(),
    },
  });
  const specs = [
    headed(spec, "defaults", "defaults", "on held-out cases"),
    headed(withParameters(spec, winner), `trial-${best.number}${rulesSuffix(spec)}`, "best", parametersText(winner)),
  ];
  for (const one of specs) await complete(one, runner, location);
  using store = await requireStore({ refreshed: false });
  const [a, b] = specs.map(({ heading }) => store.runWithKey(heading.key)!);
  return compareRuns(store, a, b);
}

function lockStudy(location: Location, name: string): Disposable {
  try {
    const lock = tryLock(studyPath(location, name, "lock"));
    if (lock) return lock;
  } catch (error) {
    throw fileError(location.folder, error);
  }
  throw new UsageError(`the study ${name} is still going, in another process`);
}

/** Runs what is left of a study, and writes the winner to its file. */
export async function tune(setup: Setup, hosts: HostOptions, location: Location): Promise<TuneResult> {
  const { study, spec } = setup;
  await using optuna = await startOptuna();
  await writing(() => {});
  using _lock = lockStudy(location, study.name);
  await using runner = await openCaseRunner([spec], hosts, interruption());
  if (study.space.length === 0) study.space = await spaceOf(setup, runner);
  saveStudy(location, study);
  note(
    `${study.name}: ${counted(study.trials, "trial")} on ${counted(spec.cases.length, "case")}\n\n${
      spaceText(study.space)
    }\n`,
  );

  const baseline = await complete(spec, runner, location);
  const failed = baseline.filter(({ score }) => score === null);
  const trouble = printable(
    `the defaults fail on ${counted(failed.length, "case")}; ${failed[0]?.name}: ${failed[0]?.verdict}: ${
      failed[0]?.message
    }`,
  );
  if (baseline.every(({ relative }) => relative === null)) {
    throw new UsageError(failed.length > 0 ? trouble : "the defaults' answers could not be scored by the new rules", 1);
  }
  if (failed.length > 0) note(`warning: ${trouble}`);
  const fresh = await unseenCases(setup, baseline, location);
  const file = studyPath(location, study.name, "sqlite");
  const { trials, best } = await search({ study, file, spec, baseline, runner, optuna });
  if (best.number === 0 && failed.length === baseline.length) {
    throw new UsageError("the solver failed in every trial", 1);
  }

  const known = study.space.flatMap(({ name, fallback }) => fallback === undefined ? [] : [[name, fallback]]);
  const fixed = Object.entries(study.fixed).map(([name, value]) => [name, Number(value)]);
  const parameters = { ...Object.fromEntries([...fixed, ...known]), ...best.number > 0 && rounded(best.parameters) };
  const out = resolve(location.project, study.out);
  writeWhole(out, JSON.stringify(parameters, null, 2) + "\n");
  const comparison = best.number > 0 ? await check(setup, best, fresh, runner, location) : null;
  const dropped = trials.filter(({ whole }) => !whole).length;
  return {
    trials: trials.length,
    dropped,
    parameters,
    edges: atEdges(study.space, parameters),
    file: out,
    check: comparison,
  };
}

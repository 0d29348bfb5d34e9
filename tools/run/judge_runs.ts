import type { ScoredCase } from "../analysis/relative.ts";
import { isShortage, SystemFailure } from "../base/system_failure.ts";
import { note } from "../base/terminal.ts";
import { printable } from "../base/words.ts";
import type { Case } from "../problem/problem.ts";
import type { Location } from "../store/location.ts";
import type { CaseRunner } from "./case_runner.ts";
import { Progress, type RankedResult } from "./progress.ts";
import { Recorder } from "./recorder.ts";
import { judgeAll } from "./schedule.ts";
import { draftOf, type RunSpec } from "./spec.ts";

/** What came of some runs. */
export interface RunResults {
  /** Every finished case in order, those from before a resume included. */
  rows: RankedResult[];
  /** `id` is null if the store could not take the run. */
  runs: { id: number | null; name: string | null; problem: string }[];
  /** Whether some finished case could be written nowhere. */
  lost: boolean;
  /** What ended the runs early, if the machine failed. The cases that it hit are not stored, so a resume runs them. */
  failure?: SystemFailure;
}

/** How to judge some runs. */
export interface JudgeOptions {
  location: Location;
  /** The cases that the store has already. */
  finished: Map<RunSpec, ScoredCase[]>;
  /** Makes what follows the results. They are `ranked` if the store has scores to beat. Default: a progress bar. */
  follow?(cases: Case[], ranked: boolean): Progress;
}

/** Runs the cases of some runs that are not finished, and stores them. An interrupt ends it early. */
export async function judgeRuns(
  specs: RunSpec[],
  runner: CaseRunner,
  { location, finished, follow = (cases) => new Progress(cases) }: JudgeOptions,
): Promise<RunResults> {
  using recorders = new DisposableStack();
  const waiting = new Map<Case, { spec: RunSpec; recorder: Recorder; position: number }>();
  const opened = specs.map((spec) => {
    const recorder = recorders.use(new Recorder(location, draftOf(spec, location)));
    spec.cases.forEach((testCase, position) => waiting.set(testCase, { spec, recorder, position }));
    return recorder;
  });
  using progress = follow([...waiting.keys()], opened.some(({ hasBests }) => hasBests));
  for (const [{ cases, problem }, stored] of finished) {
    for (const { position, seed: _seed, input: _input, hash: _hash, outdated: _outdated, ...row } of stored) {
      progress.add({ problem: problem.name, ...row }, cases[position], { earlier: true });
      waiting.delete(cases[position]);
    }
  }
  let failure: SystemFailure | undefined;
  try {
    await judgeAll({
      cases: [...waiting.keys()],
      jobs: runner.jobs,
      judge: (testCase) => runner.judge(waiting.get(testCase)!.spec, testCase),
      onOutcome(outcome, testCase): void {
        const { recorder, position } = waiting.get(testCase)!;
        progress.add({ ...outcome.result, ...recorder.add(outcome, position, testCase.seed) }, testCase);
      },
      onRerun: ({ name }) => note(`${printable(name)} passed the time limit beside other jobs; running it again alone`),
    });
  } catch (error) {
    if (error instanceof SystemFailure) failure = error;
    else if (isShortage(error)) failure = new SystemFailure("cannot judge a case", error);
    else if (!runner.signal.aborted) throw error;
  }
  return {
    rows: progress.close(),
    runs: opened.map(({ id, draft }) => ({ id: id ?? null, name: draft.name, problem: draft.problem.name })),
    lost: opened.some(({ lost }) => lost > 0),
    failure,
  };
}

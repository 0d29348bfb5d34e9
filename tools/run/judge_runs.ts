import type { ScoredCase } from "../analysis/relative.ts";
import { isShortage, SystemFailure } from "../base/system_failure.ts";
import { note } from "../base/terminal.ts";
import { printable } from "../base/words.ts";
import type { Case } from "../problem/problem.ts";
import type { Location } from "../store/location.ts";
import type { CaseRunner } from "./case_runner.ts";
import type { Outcome } from "./judge_case.ts";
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

/** A run that is being stored. */
interface Recording {
  /** With the build of the solver that all its results come from. */
  spec: RunSpec;
  recorder: Recorder;
  rows: Map<Case, RankedResult>;
}

function storedRows({ cases, problem }: RunSpec, stored: ScoredCase[] = []): Recording["rows"] {
  return new Map(stored.map((
    { position, seed: _seed, input: _input, hash: _hash, outdated: _outdated, ...row },
  ) => [cases[position], { problem: problem.name, ...row }]));
}

/**
 * Runs the cases of some runs that are not finished, and stores them. An interrupt ends it early. A run whose solver is
 * built again begins anew, so that its results are all of the program that is stored with it.
 */
export async function judgeRuns(
  specs: RunSpec[],
  runner: CaseRunner,
  { location, finished, follow = (cases) => new Progress(cases) }: JudgeOptions,
): Promise<RunResults> {
  using resources = new DisposableStack();
  const recordings = specs.map((given): Recording => {
    const spec = runner.latest(given);
    const recorder = new Recorder(location, draftOf(spec, location));
    const recording = { spec, recorder, rows: storedRows(spec, finished.get(given)) };
    return resources.adopt(recording, () => recording.recorder[Symbol.dispose]());
  });
  const places = new Map(
    recordings.flatMap((recording) => recording.spec.cases.map((one, position) => [one, { recording, position }])),
  );
  const showRows = (): Progress => {
    const progress = follow([...places.keys()], recordings.some(({ recorder }) => recorder.hasBests));
    for (const { rows } of recordings) rows.forEach((row, testCase) => progress.add(row, testCase, { earlier: true }));
    return progress;
  };
  let progress = showRows();
  resources.defer(() => progress[Symbol.dispose]());

  function beginAnew(recording: Recording, spec: RunSpec): void {
    const { recorder, rows } = recording;
    recorder.discard();
    Object.assign(recording, {
      spec,
      recorder: new Recorder(location, draftOf(spec, location), recorder.id),
      rows: new Map(),
    });
    if (rows.size === 0) return;
    progress[Symbol.dispose]();
    note("the cases so far were run by the old build, so they are run again");
    progress = showRows();
  }

  function record(outcome: Outcome, testCase: Case): void {
    const { recording, position } = places.get(testCase)!;
    const latest = runner.latest(recording.spec);
    if (latest.command !== recording.spec.command) beginAnew(recording, latest);
    const row = { ...outcome.result, ...recording.recorder.add(outcome, position, testCase.seed) };
    recording.rows.set(testCase, row);
    progress.add(row, testCase);
  }

  const waiting = (): Case[] => [...places.keys()].filter((one) => !places.get(one)!.recording.rows.has(one));
  let failure: SystemFailure | undefined;
  try {
    for (let cases; (cases = waiting()).length > 0;) {
      const before = progress;
      await judgeAll({
        cases,
        jobs: runner.jobs,
        judge: (testCase) => runner.judge(places.get(testCase)!.recording.spec, testCase),
        onOutcome: record,
        onRerun: ({ name }) =>
          note(`${printable(name)} passed the time limit beside other jobs; running it again alone`),
        // The first cases go first again, so that their rows can be shown.
        isCalledOff: () => progress !== before,
      });
    }
  } catch (error) {
    if (error instanceof SystemFailure) failure = error;
    else if (isShortage(error)) failure = new SystemFailure("cannot judge a case", error);
    else if (!runner.signal.aborted) throw error;
  }
  const recorders = recordings.map(({ recorder }) => recorder);
  return {
    rows: progress.close(),
    runs: recorders.map(({ id, draft }) => ({ id: id ?? null, name: draft.name, problem: draft.problem.name })),
    lost: recorders.some(({ lost }) => lost > 0),
    failure,
  };
}

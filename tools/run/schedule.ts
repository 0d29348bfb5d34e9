import type { Case } from "../problem/problem.ts";
import type { Outcome } from "./judge_case.ts";

/** Many cases to judge. */
export interface ScheduleOptions {
  cases: Case[];
  jobs: number;
  judge(testCase: Case): Promise<Outcome>;
  /** Called once per case, with its final outcome, in the order that they finish. */
  onOutcome(outcome: Outcome, testCase: Case): void | Promise<void>;
  /** Called before a case is run again. */
  onRerun?(testCase: Case): void;
  /** Once this is true, no further case is started. */
  isCalledOff?(): boolean;
}

/**
 * Judges cases, several at once. One that passes its time limit in company is run again alone before it counts.
 * If `judge` or `onOutcome` throws, the cases under way are finished first.
 */
export async function judgeAll(
  { cases, jobs, judge, onOutcome, onRerun, isCalledOff }: ScheduleOptions,
): Promise<void> {
  const workers = Math.min(jobs, cases.length);
  const late: { testCase: Case; seconds: number | null }[] = [];
  const errors: unknown[] = [];
  let next = 0;
  let stopped = 0;
  const hasMore = (): boolean => next < cases.length && !isCalledOff?.();

  async function work(): Promise<void> {
    // The workers pause for the reruns once as many cases have hung, or a solver that hangs would show no result.
    while (hasMore() && errors.length === 0 && stopped < workers) {
      const testCase = cases[next++];
      const outcome = await judge(testCase);
      if (workers === 1 || outcome.result.verdict !== "TLE") {
        await onOutcome(outcome, testCase);
        continue;
      }
      late.push({ testCase, seconds: outcome.result.seconds });
      if (outcome.execution?.stopped) stopped++;
    }
  }

  async function rerunLate(): Promise<void> {
    for (let entry; !isCalledOff?.() && (entry = late.shift());) {
      const { testCase, seconds } = entry;
      onRerun?.(testCase);
      const second = await judge(testCase);
      const { result } = second;
      const remark = `run again alone, after ${seconds?.toFixed(2)} s beside other jobs`;
      result.message = result.message ? `${result.message} (${remark})` : remark;
      await onOutcome(second, testCase);
    }
    stopped = 0;
  }

  while (hasMore()) {
    await Promise.all(Array.from({ length: workers }, () => work().catch((error) => errors.push(error))));
    if (errors.length > 0) throw errors[0];
    await rerunLate();
  }
}

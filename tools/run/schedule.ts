import type { Case } from "../problem/problem.ts";
import type { Outcome } from "./judge_case.ts";

/** After this many hung cases in a row hang alone too, the load is not to blame and the rest are not run again. */
const CONFIRMED_HANGS = 2;

/** Many cases to judge. */
export interface ScheduleOptions {
  cases: Case[];
  jobs: number;
  judge(which: Case): Promise<Outcome>;
  /** Called once per case, with its final outcome, in the order that they finish. */
  onOutcome(outcome: Outcome, which: Case): void | Promise<void>;
  /** Called before a case is run again. */
  onRerun?(which: Case): void;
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
  /** `hung` is the outcome of a case that had to be stopped, which may yet be the one that counts. */
  const late: { which: Case; seconds: number | null; hung?: Outcome }[] = [];
  const errors: unknown[] = [];
  let next = 0;
  let held = 0;
  let hangs = 0;
  const hasMore = (): boolean => next < cases.length && !isCalledOff?.();

  async function work(): Promise<void> {
    // Outcomes are bulky, so the workers pause for the reruns once each has left one waiting.
    while (hasMore() && errors.length === 0 && held < workers) {
      const which = cases[next++];
      const outcome = await judge(which);
      const hung = outcome.execution?.stopped ? outcome : undefined;
      if (workers === 1 || outcome.result.verdict !== "TLE" || (hung && hangs >= CONFIRMED_HANGS)) {
        await onOutcome(outcome, which);
        continue;
      }
      late.push({ which, seconds: outcome.result.seconds, hung });
      if (hung) held++;
    }
  }

  async function rerunLate(): Promise<void> {
    for (let entry; !isCalledOff?.() && (entry = late.shift());) {
      const { which, seconds, hung } = entry;
      if (hung && hangs >= CONFIRMED_HANGS) {
        await onOutcome(hung, which);
        continue;
      }
      onRerun?.(which);
      const second = await judge(which);
      const { result } = second;
      hangs = result.verdict === "TLE" && second.execution?.stopped ? hangs + 1 : 0;
      const remark = `run again alone, after ${seconds?.toFixed(2)} s beside other jobs`;
      result.message = result.message ? `${result.message} (${remark})` : remark;
      await onOutcome(second, which);
    }
    held = 0;
  }

  while (hasMore()) {
    await Promise.all(Array.from({ length: workers }, () => work().catch((error) => errors.push(error))));
    if (errors.length > 0) throw errors[0];
    await rerunLate();
  }
}

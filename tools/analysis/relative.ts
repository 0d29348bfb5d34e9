import { type CaseResult, isJudged } from "../problem/result.ts";
import type { Run, Store, StoredCase } from "../store/store.ts";

/** A stored case with its relative score. */
export interface ScoredCase extends StoredCase {
  /** From 0 to 1, and 0 for a failure. Null if it is unjudged: the case or the checker was at fault, or it is outdated. */
  relative: number | null;
}

/**
 * A score against the best known, from 0 to 1, as Topcoder and AtCoder count it: `best / score` where lower is better
 * and `score / best` where higher is. A failure gets 0. Meeting the best gets 1, also when the best is 0.
 */
export function relativeScore(score: number | null, best: number): number {
  if (score === null || Number.isNaN(score)) return 0;
  if (score === best) return 1;
  // The best is on the good side of the score, so the ratio below 1 is the right one for either goal and either sign.
  return score * best > 0 ? Math.min(score / best, best / score) : 0;
}

/** The finished cases of a run, in its order. */
export function scoredCases(store: Store, run: Run): ScoredCase[] {
  return store.cases(run).map((one) => ({
    ...one,
    relative: isJudged(one) ? relativeScore(one.score, one.best ?? NaN) : null,
  }));
}

/** The mean relative score; null without cases. An unjudged case counts as 0, so that it never helps a run. */
export function meanRelative(cases: { relative?: number | null }[]): number | null {
  return cases.length === 0 ? null : cases.reduce((sum, { relative }) => sum + (relative ?? 0), 0) / cases.length;
}

/** The mean of score / bound over the accepted cases that have a bound above 0; null if none has. */
export function boundShare(results: Pick<CaseResult, "score" | "bound">[]): number | null {
  const shares = results.flatMap(({ score, bound }) =>
    score !== null && bound !== null && bound > 0 ? score / bound : []
  );
  return shares.length > 0 ? shares.reduce((sum, share) => sum + share) / shares.length : null;
}

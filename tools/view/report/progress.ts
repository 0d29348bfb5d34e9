/** How a run's score rose over its running time, by what its solver reported. */
import { relativeScore } from "../../analysis/relative.ts";
import { meanOf } from "../../analysis/statistics.ts";
import type { Row } from "./report.ts";

const POINTS = 60;

/** A run's mean relative score at one time. */
export interface Moment {
  seconds: number;
  relative: number;
}

/**
 * The curve of the run in one column, over the accepted cases that have progress. It begins once all of them have
 * reported, and ends with their final scores.
 */
export function progressCurve(rows: Row[], column: number): Moment[] {
  const cases = rows.flatMap(({ results, best }) => {
    const { progress, score = null, seconds = null } = results[column] ?? {};
    if (!progress || score === null || seconds === null || best === null) return [];
    return [{ best, points: [...progress, [Math.max(seconds, progress.at(-1)![0]), score]] }];
  });
  if (cases.length === 0) return [];
  const first = Math.max(...cases.map(({ points }) => points[0][0]));
  const last = Math.max(...cases.map(({ points }) => points.at(-1)![0]));
  return Array.from({ length: POINTS + 1 }, (_, i) => {
    const seconds = i === POINTS ? last : first + (last - first) * i / POINTS;
    const scores = cases.map(({ best, points }) => relativeScore(points.findLast(([at]) => at <= seconds)![1], best));
    return { seconds, relative: meanOf(scores)! };
  });
}

/** What a curve gained in the last `share` of its time; `undefined` if it had not begun by then. */
export function lateGain(curve: Moment[], share: number): number | undefined {
  const end = curve.at(-1)!;
  const before = curve.findLast(({ seconds }) => seconds <= end.seconds * (1 - share));
  return before && end.relative - before.relative;
}

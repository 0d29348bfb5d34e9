import jStat from "jstat";

/** Up to this many differences the p-value is exact; the cost grows with the cube. */
const MAX_EXACT = 100;

/** The outcome of a Wilcoxon signed-rank test. */
export interface SignedRanks {
  /** The sums of the ranks of the positive and of the negative differences. */
  positive: number;
  negative: number;
  /** Two-sided. */
  p: number;
}

/** The chance that a random subset of `ranks`, which are whole or halves, sums to at most `sum`. */
function exactTail(ranks: number[], sum: number): number {
  const chances = new Float64Array(2 * sum + 1);
  chances[0] = 1;
  for (const rank of ranks) {
    for (let i = chances.length - 1; i >= 0; i--) {
      chances[i] = (chances[i] + (i >= 2 * rank ? chances[i - 2 * rank] : 0)) / 2;
    }
  }
  return chances.reduce((total, chance) => total + chance);
}

/** The same by the normal approximation, corrected for ties and for continuity. */
function normalTail(ranks: number[], sum: number): number {
  const mean = ranks.reduce((total, rank) => total + rank, 0) / 2;
  const deviation = Math.sqrt(ranks.reduce((total, rank) => total + rank * rank, 0) / 4);
  return jStat.normal.cdf(sum + 0.5, mean, deviation);
}

/** Tests whether paired differences lean to one side. Zeros are dropped, and equal sizes share their mean rank. */
export function signedRankTest(differences: number[]): SignedRanks {
  const sorted = differences.filter((one) => one !== 0).sort((a, b) => Math.abs(a) - Math.abs(b));
  const ranks: number[] = [];
  for (let start = 0, end = 0; start < sorted.length; start = end) {
    while (end < sorted.length && Math.abs(sorted[end]) === Math.abs(sorted[start])) end++;
    for (let i = start; i < end; i++) ranks.push((start + end + 1) / 2);
  }
  const positive = ranks.reduce((sum, rank, i) => sorted[i] > 0 ? sum + rank : sum, 0);
  const negative = ranks.length * (ranks.length + 1) / 2 - positive;
  const tail = (ranks.length <= MAX_EXACT ? exactTail : normalTail)(ranks, Math.min(positive, negative));
  return { positive, negative, p: Math.min(1, 2 * tail) };
}

/** A mean with the ends of its 95% confidence interval, which a single value does not have. */
export interface Estimate {
  value: number;
  low: number | null;
  high: number | null;
}

/** The mean of some values; null if there are none. */
export function meanOf(values: number[]): number | null {
  return values.length === 0 ? null : values.reduce((sum, value) => sum + value, 0) / values.length;
}

/** The mean, with Student's t interval; null if there are no values. */
export function meanEstimate(values: number[]): Estimate | null {
  const value = meanOf(values);
  if (value === null) return null;
  if (values.length === 1) return { value, low: null, high: null };
  const margin = jStat.studentt.inv(0.975, values.length - 1) * jStat.stdev(values, true) / Math.sqrt(values.length);
  return { value, low: value - margin, high: value + margin };
}

/** The geometric mean of positive values, with the t interval of their logarithms. */
export function geometricEstimate(values: number[]): Estimate | null {
  const logs = meanEstimate(values.map(Math.log));
  const back = (end: number | null): number | null => end === null ? null : Math.exp(end);
  return logs && { value: Math.exp(logs.value), low: back(logs.low), high: back(logs.high) };
}

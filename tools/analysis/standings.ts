import { type Run, type Store, UNJUDGED } from "../store/store.ts";
import { relativeScore } from "./relative.ts";

/** How a run stands among the others of its problem. Each mean is null if there is nothing to take it of. */
export interface RunStanding {
  run: Run;
  /** The cases in scope, and how many of them failed, are unjudged, meet the best score, and are in no other run. */
  cases: number;
  failed: number;
  unjudged: number;
  best: number;
  alone: number;
  /** The mean relative score, from 0 to 1. An unjudged case counts as 0. */
  relative: number | null;
  /** The mean score, and the mean of score / bound, of the accepted cases. */
  mean: number | null;
  boundShare: number | null;
  /** The mean relative score in each group of the scope. */
  groups: (number | null)[];
}

/** Which cases to count, as input ids. */
export interface Scope {
  only?: number[];
  groups?: number[][];
}

/** How many of `runs` have each input, by its id. */
export function coverage(store: Store, runs: Run[]): Uint32Array {
  const size = store.bests(runs[0]).length;
  const counts = new Uint32Array(size);
  const lastSeen = new Uint32Array(size);
  for (const { id } of runs) {
    const sheet = store.sheet({ id });
    for (let i = 0; i < sheet.length; i += 2) {
      if (lastSeen[sheet[i]] !== id) counts[sheet[i]]++;
      lastSeen[sheet[i]] = id;
    }
  }
  return counts;
}

/** The standing of each of some runs of one problem, in their order. It holds one run's scores at a time. */
export function standings(store: Store, runs: Run[], { only, groups = [] }: Scope = {}): RunStanding[] {
  if (runs.length === 0) return [];
  const bests = store.bests(runs[0]);
  const rivals = coverage(store, runs);
  const bounds = store.bounds(runs[0]);
  const included = new Uint8Array(bests.length).fill(only ? 0 : 1);
  for (const id of only ?? []) included[id] = 1;
  const per = (sum: number, count: number): number | null => count > 0 ? sum / count : null;

  return runs.map((run) => {
    const sheet = store.sheet(run);
    const sums = new Float64Array(bests.length);
    const counts = new Uint32Array(bests.length);
    const sum = { cases: 0, failed: 0, unjudged: 0, best: 0, alone: 0, relative: 0, score: 0, share: 0, bounded: 0 };
    for (let i = 0; i < sheet.length; i += 2) {
      const input = sheet[i] | 0;
      const score = sheet[i + 1];
      if (!included[input]) continue;
      const relative = score === UNJUDGED ? 0 : relativeScore(score, bests[input]);
      sums[input] += relative;
      counts[input]++;
      sum.cases++;
      sum.relative += relative;
      if (rivals[input] === 1) sum.alone++;
      if (score === bests[input]) sum.best++;
      if (!Number.isFinite(score)) {
        sum[score === UNJUDGED ? "unjudged" : "failed"]++;
        continue;
      }
      sum.score += score;
      if (bounds[input] === 0) continue;
      sum.share += score / bounds[input];
      sum.bounded++;
    }
    const { cases, failed, unjudged, best, alone } = sum;
    return {
      ...{ run, cases, failed, unjudged, best, alone },
      relative: per(sum.relative, cases),
      mean: per(sum.score, cases - failed - unjudged),
      boundShare: per(sum.share, sum.bounded),
      groups: groups.map((ids) =>
        per(ids.reduce((all, id) => all + sums[id], 0), ids.reduce((all, id) => all + counts[id], 0))
      ),
    };
  });
}

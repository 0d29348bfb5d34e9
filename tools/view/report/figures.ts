/** The figures of a report. The page works them out with the code of `compare`, so that the two agree. */
import { comparePairs, type Comparison, isPair, matchCases, type Pair } from "../../analysis/comparison.ts";
import { binned, filtered } from "../../analysis/features.ts";
import { boundShare, meanRelative, type ScoredCase } from "../../analysis/relative.ts";
import type { Report, Result, Row } from "./report.ts";

/** The part of a report that the reader has chosen: some cases, and the columns of two runs to compare. */
export interface Selection {
  report: Report;
  rows: Row[];
  /** They are the same if there is only one run. */
  a: number;
  b: number;
}

/** How one run did on some cases. */
export interface Tally {
  cases: number;
  failed: number;
  unjudged: number;
  relative: number | null;
  /** The mean of score / bound. */
  boundShare: number | null;
  slowest: number | null;
}

/** The cases that are alike in one feature. */
export interface FeatureBin {
  label: string;
  /** The feature's value in each. */
  values: (number | string | undefined)[];
  /** The mean relative score of each run; null for one that lacks some of these cases. */
  means: (number | null)[];
  comparison: Comparison;
}

/** The names of all features, in the order that they are met. */
export function featureNames({ rows }: Report): string[] {
  const names = new Set<string>();
  for (const { results } of rows) {
    for (const result of results) for (const name in result?.features) names.add(name);
  }
  return [...names];
}

/** The value of a feature, whatever the feature is called. */
export function featureOf(holder: Pick<Result, "features"> | null, name: string): number | string | undefined {
  return holder && Object.hasOwn(holder.features, name) ? holder.features[name] : undefined;
}

/** The rows that pass a test of `--where`. Where the runs differ in a feature, B's value counts. */
export function rowsWhere({ rows, a, b }: Selection, test: string): Row[] {
  const items = rows.map((row) => {
    const inOrder = [...row.results, row.results[a], row.results[b]];
    const features = Object.fromEntries(inOrder.flatMap((result) => Object.entries(result?.features ?? {})));
    return { row, seed: row.seed, features };
  });
  return filtered(items, [test]).map(({ row }) => row);
}

/** The rows that every run has. */
export function sharedRows(rows: Row[]): Row[] {
  return rows.filter(({ results }) => results.every((result) => result !== null));
}

/** The figures of the run in one column, on those of `rows` that it has. */
export function tally(rows: Row[], column: number): Tally {
  const results = rows.flatMap((row) => row.results[column] ?? []);
  const judged = results.filter(({ relative }) => relative !== null);
  const times = results.flatMap(({ seconds }) => seconds ?? []);
  return {
    cases: results.length,
    failed: judged.filter(({ verdict }) => verdict !== "AC").length,
    unjudged: results.length - judged.length,
    relative: meanRelative(results),
    boundShare: boundShare(rows.map(({ results, bound }) => ({ score: results[column]?.score ?? null, bound }))),
    slowest: times.length > 0 ? times.reduce((a, b) => Math.max(a, b)) : null,
  };
}

/** The cases that `compare` would pair. The `input` of each is the index of its row. */
export function pairsOf({ rows, a, b }: Selection): Pair[] {
  const casesOf = (column: number): ScoredCase[] =>
    rows.flatMap(({ results, seed, best, bound }, input) =>
      results[column] ? { ...results[column], seed, best, bound, input } as unknown as ScoredCase : []
    );
  return matchCases(casesOf(a), casesOf(b)).filter(isPair);
}

/** The bins that `--by` gives for a feature. `own` is what would follow its `=`. */
export function featureBins({ report, rows }: Selection, pairs: Pair[], feature: string, own = ""): FeatureBin[] {
  // Under a plain name, since a feature's own may hold anything.
  const items = pairs.map((pair) => ({ pair, seed: null, features: { x: featureOf(pair, feature)! } }));
  if (items.every(({ features }) => features.x === undefined)) return [];
  return binned(items, `x=${own}`).bins.map(({ label, items }) => {
    const inBin = items.map(({ pair }) => rows[pair.b.input!]);
    const tallies = report.shown.map((_, column) => tally(inBin, column));
    return {
      label,
      values: items.map(({ features }) => features.x),
      means: tallies.map(({ cases, relative }) => cases === inBin.length ? relative : null),
      comparison: comparePairs(items.map(({ pair }) => pair), report.goal),
    };
  });
}

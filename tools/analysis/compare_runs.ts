import { UsageError } from "../base/errors.ts";
import { printable } from "../base/words.ts";
import type { Features } from "../problem/result.ts";
import { labelOf } from "../store/find_runs.ts";
import type { Run, Store } from "../store/store.ts";
import { comparePairs, type Comparison, gainOf, isJudgedPair, isPair, matchCases, ratioOf } from "./comparison.ts";
import { conclusionOf } from "./conclusion.ts";
import { binned, filtered } from "./features.ts";
import { scoredCases } from "./relative.ts";
import { type Difference, differencesOf } from "./settings.ts";

const REGRESSIONS = 5;

/** What `compare --json` prints. */
export interface RunComparison extends Comparison {
  problem: string;
  goal: Run["goal"];
  runs: Record<"a" | "b", Pick<Run, "id" | "name" | "comment"> & { label: string }>;
  /** Those in which the runs differ. */
  settings: Difference[];
  verdict: string;
  /** Names of cases that could not be paired. */
  onlyA: string[];
  onlyB: string[];
  /** Names of cases that are unjudged in either run. */
  unjudged: string[];
  /** Worst first. A failure stands as its verdict. */
  regressions: { name: string; a: number | string; b: number | string; ratio: number | null; features: Features }[];
  by: { feature: string; bins: (Comparison & { label: string })[] }[];
}

/** Compares two stored runs of one problem. */
export function compareRuns(
  store: Store,
  a: Run,
  b: Run,
  { by = [], where = [] }: { by?: string[]; where?: string[] } = {},
): RunComparison {
  const [casesA, casesB] = [scoredCases(store, a), scoredCases(store, b)];
  const matches = filtered(matchCases(casesA, casesB), where);
  const pairs = matches.filter(isPair);
  const [labelA, labelB] = [a, b].map((run) => a.name === b.name ? `run ${run.id}` : labelOf(run));
  if (pairs.length === 0) {
    const passing = where.length > 0 ? " that passes --where" : "";
    throw new UsageError(printable(`${labelA} and ${labelB} have no case in common${passing}`));
  }
  const overall = comparePairs(pairs, a.goal);
  const losses = pairs.filter(isJudgedPair).map((pair) => ({ pair, gain: gainOf(pair, a.goal) })).filter(({ gain }) =>
    gain < 0
  );
  const heading = ({ id, name, comment }: Run, label: string): RunComparison["runs"]["a"] => ({
    id,
    name,
    comment,
    label,
  });
  return {
    problem: a.problem,
    goal: a.goal,
    runs: { a: heading(a, labelA), b: heading(b, labelB) },
    settings: differencesOf(store.plan(a), store.plan(b)),
    verdict: conclusionOf(overall, { a: labelA, b: labelB }),
    ...overall,
    onlyA: matches.filter((match) => !match.b).map(({ name }) => name),
    onlyB: matches.filter((match) => !match.a).map(({ name }) => name),
    unjudged: matches.filter(({ a, b }) => a?.relative === null || b?.relative === null).map(({ name }) => name),
    regressions: losses.sort((x, y) => x.gain - y.gain).slice(0, REGRESSIONS).map(({ pair }) => ({
      name: pair.name,
      a: pair.a.score ?? pair.a.verdict,
      b: pair.b.score ?? pair.b.verdict,
      ratio: ratioOf(pair),
      features: pair.features,
    })),
    by: by.map((text) => binned(pairs, text)).map(({ feature, bins }) => ({
      feature,
      bins: bins.map(({ label, items }) => ({ label, ...comparePairs(items, a.goal) })),
    })),
  };
}

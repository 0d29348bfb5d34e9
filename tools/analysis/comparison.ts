/** Compares run B with run A, case by case. */
import { isBetter } from "../problem/problem.ts";
import type { Features } from "../problem/result.ts";
import type { Seed } from "../problem/seeds.ts";
import type { Run } from "../store/store.ts";
import { boundShare, meanRelative, relativeScore, type ScoredCase } from "./relative.ts";
import { type Estimate, geometricEstimate, meanEstimate, meanOf, signedRankTest } from "./statistics.ts";

/** A p-value below this is called a difference. */
export const SIGNIFICANCE = 0.05;
/** Larger than any gain between two accepted scores, so that a failure outranks them all. */
const FAILURE_GAIN = 2;

/** One input, as either run or both have it. */
export interface Match {
  name: string;
  seed: Seed | null;
  features: Features;
  a?: ScoredCase;
  b?: ScoredCase;
}

/** An input that both runs have. */
export type Pair = Required<Match>;

/** One run's figures on the paired cases. */
export interface Side {
  failed: number;
  /** These count as 0 in `relative`. */
  unjudged: number;
  mean: number | null;
  relative: number | null;
  boundShare: number | null;
}

/** What some pairs say. Wins and losses are B's. */
export interface Comparison {
  /** The pairs that are judged in both runs. The statistics are of these. */
  cases: number;
  wins: number;
  ties: number;
  losses: number;
  /** The geometric mean of B / A, over the `ratioCases` where both have scores of one sign, or both 0. */
  ratio: Estimate | null;
  ratioCases: number;
  /** The mean of B - A where both have a score. */
  difference: Estimate | null;
  p: number;
  /**
   * `mixed`: one run wins the rank test, and the other would win the contest. A run wins only if it would also
   * with its unjudged cases as failures.
   */
  winner: "a" | "b" | "mixed" | "none";
  /** The run that the ranks favour, however slightly. */
  leaning: "a" | "b";
  a: Side;
  b: Side;
}

/** Matches two runs' cases by content; one that a run has twice is matched in order. */
export function matchCases(a: ScoredCase[], b: ScoredCase[]): Match[] {
  const unmatched = Map.groupBy(a, ({ input, name }) => input ?? name);
  const matches = b.map((own): Match => {
    const other = unmatched.get(own.input ?? own.name)?.shift();
    return { name: own.name, seed: own.seed, features: { ...other?.features, ...own.features }, a: other, b: own };
  });
  const rest = [...unmatched.values()].flat();
  return [...matches, ...rest.map((own) => ({ name: own.name, seed: own.seed, features: own.features, a: own }))];
}

/** Whether both runs have the case. */
export function isPair(match: Match): match is Pair {
  return match.a !== undefined && match.b !== undefined;
}

/** Whether both runs' results say something about their solvers. */
export function isJudgedPair({ a, b }: Pair): boolean {
  return a.relative !== null && b.relative !== null;
}

/** How much B gains on A: the share of relative score that the worse one loses to the better, above 0 if B is better. */
export function gainOf({ a: { score: a }, b: { score: b } }: Pair, goal: Run["goal"]): number {
  if (a === b) return 0;
  if (a === null || b === null) return a === null ? FAILURE_GAIN : -FAILURE_GAIN;
  return (isBetter(goal, b, a) ? 1 : -1) * (1 - relativeScore(a, b));
}

/** B / A, if that means anything. */
export function ratioOf({ a: { score: a }, b: { score: b } }: Pair): number | null {
  return a === null || b === null ? null : a === b ? 1 : a * b > 0 ? b / a : null;
}

function sideOf(pairs: Pair[], side: "a" | "b"): Side {
  const cases = pairs.map((pair) => pair[side]);
  const judged = pairs.filter(isJudgedPair).map((pair) => pair[side]);
  return {
    failed: cases.filter(({ score, relative }) => score === null && relative !== null).length,
    unjudged: cases.filter(({ relative }) => relative === null).length,
    mean: meanOf(judged.flatMap(({ score }) => score ?? [])),
    relative: meanRelative(cases),
    boundShare: boundShare(judged),
  };
}

function rankTest(gains: number[]): Pick<Comparison, "p" | "winner" | "leaning"> {
  const { positive, negative, p } = signedRankTest(gains);
  const leaning = positive >= negative ? "b" : "a";
  const net = gains.reduce((sum, gain) => sum + Math.max(-1, Math.min(1, gain)), 0);
  return { p, winner: p >= SIGNIFICANCE ? "none" : net > 0 === (leaning === "b") ? leaning : "mixed", leaning };
}

/** The statistics of some pairs. */
export function comparePairs(pairs: Pair[], goal: Run["goal"]): Comparison {
  const judged = pairs.filter(isJudgedPair);
  const gains = judged.map((pair) => gainOf(pair, goal));
  const ratios = judged.flatMap((pair) => ratioOf(pair) ?? []);
  const { p, winner, leaning } = rankTest(gains);
  const other = leaning === "a" ? "b" : "a";
  const forfeits = pairs.filter((pair) => pair[leaning].relative === null && pair[other].relative !== null)
    .map(() => leaning === "a" ? FAILURE_GAIN : -FAILURE_GAIN);
  const stands = winner !== leaning || forfeits.length === 0 || rankTest([...gains, ...forfeits]).winner === winner;
  const wins = gains.filter((gain) => gain > 0).length;
  const losses = gains.filter((gain) => gain < 0).length;
  return {
    ...{ cases: judged.length, wins, ties: judged.length - wins - losses, losses },
    ratio: geometricEstimate(ratios),
    ratioCases: ratios.length,
    difference: meanEstimate(
      judged.flatMap(({ a, b }) => a.score === null || b.score === null ? [] : b.score - a.score),
    ),
    p,
    winner: stands ? winner : "none",
    leaning,
    a: sideOf(pairs, "a"),
    b: sideOf(pairs, "b"),
  };
}

/**
 * What a solver tells the tools, over stderr.
 *
 * @example
 * ```ts
 * import { reportData, reportProgress } from "podium/kit/report.ts";
 *
 * reportProgress("annealing", 1215);
 * reportData("rounds", 40000);
 * ```
 *
 * @module
 */
import type { float } from "../host/numbers.ts";
import { clock, log, setting } from "../host/process.ts";

const WATCHED = setting("PROGRESS") !== "";
/** So many lines of progress may come at once, and so many more each time that the running time doubles. */
const FIRST_LINES = 16;
const LINES_PER_DOUBLING = 12;
const FIRST_SECONDS = 0.02;

const reported = { lines: 0, phase: "", score: NaN };

/**
 * Reports the phase and the best score so far, as the contest counts it. `podium solve` shows them, and a stored run
 * keeps the score over time. Call it as often as you like: it writes about a hundred lines, and none on a judge.
 */
export function reportProgress(phase: string, score: float): void {
  if (!WATCHED || (score === reported.score && phase === reported.phase)) return;
  const seconds = clock();
  if (reported.lines >= FIRST_LINES + LINES_PER_DOUBLING * Math.log2(1 + seconds / FIRST_SECONDS)) return;
  reported.lines++;
  reported.phase = phase;
  reported.score = score;
  log(`[PROGRESS] ${Math.round(seconds * 1000) / 1000} ${score} ${phase}`);
}

/** Stores a figure with the case, as a feature for `runs --by` and `compare --where`. */
export function reportData(key: string, value: float): void {
  log(`[DATA] ${key} = ${value}`);
}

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
import { log, setting } from "../host/process.ts";

const WATCHED = setting("PROGRESS") !== "";

/** Shows the phase and the best score so far on the progress line of `podium solve`. Free when nobody watches. */
export function reportProgress(phase: string, score: float): void {
  if (WATCHED) log(`[PROGRESS] ${score} ${phase}`);
}

/** Stores a figure with the case, as a feature for `runs --by` and `compare --where`. */
export function reportData(key: string, value: float): void {
  log(`[DATA] ${key} = ${value}`);
}

/** How a case ended. */
export type Verdict = "AC" | "WA" | "TLE" | "MLE" | "OLE" | "RE" | "MISSING" | "BAD-CASE" | "CHECKER-ERROR";

/** Facts about a case, by name. */
export type Features = Record<string, number | string>;

/** How one case went: an entry of `judge --json`. */
export interface CaseResult {
  problem: string;
  name: string;
  verdict: Verdict;
  /** Null unless the verdict is `AC`. */
  score: number | null;
  /** Wall-clock time. Null if no program was run, like `megabytes`. */
  seconds: number | null;
  /** User and system time of all its processes. Null if the system cannot say. */
  cpuSeconds: number | null;
  /** The solver's time by the contest's tester, if that reports one. */
  reportedSeconds: number | null;
  message: string;
  megabytes: number | null;
  bound: number | null;
  /** The problem's features, and the `[DATA] key = value` lines on stderr. */
  features: Features;
}

/** Whether a verdict says something about the solver, rather than about the case or the checker. */
export function counts(verdict: string): boolean {
  return verdict !== "BAD-CASE" && verdict !== "CHECKER-ERROR";
}

/** Whether a stored result says something about the solver under the present rules. */
export function isJudged({ verdict, outdated }: { verdict: string; outdated: boolean }): boolean {
  return counts(verdict) && !outdated;
}

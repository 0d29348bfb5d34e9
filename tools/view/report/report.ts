/** The data of a report: what the command gathers and the page shows. */
import type { Verdict } from "../../problem/result.ts";
import type { Seed } from "../../problem/seeds.ts";
import type { Run } from "../../store/store.ts";
import type { Showing } from "../replay/showing.ts";

/** A run as a whole. */
export interface RunSummary
  extends Pick<Run, "id" | "comment" | "command" | "commit" | "started" | "planned" | "done" | "slowest"> {
  label: string;
  /** The flags and edits that set it apart from the runs listed with it; empty if none do. */
  distinction: string;
  /** The mean relative score of its cases; null if none counts. */
  relative: number | null;
  failed: number;
  /** Cases with a bad input, a checker error, or a result of earlier rules. */
  unjudged: number;
}

/** How one run did on one case. */
export interface Result {
  /** What this run calls the case. */
  name: string;
  verdict: Verdict | "OUTDATED";
  score: number | null;
  /** Null if it is unjudged. */
  relative: number | null;
  seconds: number | null;
  message: string;
  features: Showing["features"];
  /** The scores that the solver reported as it ran, for a sample of the cases. */
  progress?: [seconds: number, score: number][];
  /** `{ answer, stderr }`, packed, if the page has room for it. */
  replay?: string;
}

/** One input. */
export interface Row {
  name: string;
  seed: Seed | null;
  best: number | null;
  bound: number | null;
  /** One for each of {@linkcode Report.shown}; null where that run lacks the case. */
  results: (Result | null)[];
  /** The input's text, packed, if a result has its replay. */
  input?: string;
}

/** Some runs of one problem case by case, and all of its runs in brief. */
export interface Report {
  problem: string;
  goal: Showing["goal"];
  /** Oldest first. */
  history: RunSummary[];
  shown: RunSummary[];
  rows: Row[];
  /** How the user starts Podium. */
  program: string;
  /** Whether an answer is shown in the window of the contest's tester, and not in a page. */
  inWindow?: boolean;
  /** Why no command can show an answer, if none can. */
  unplayable?: string;
}

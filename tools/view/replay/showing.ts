import type { Drawing } from "../../../lib/draw.ts";
import type { Rules } from "../../../lib/rules/rules.ts";
import type { Pictures } from "./pictures.ts";

/** The two files of a problem that a replay needs. */
export interface Playable {
  rules: Rules<unknown, unknown, unknown>;
  drawing: Drawing<unknown, unknown, unknown>;
}

/** One answer to one case, as a page gets it. */
export interface Showing {
  problem: string;
  goal: "minimize" | "maximize";
  name: string;
  features: Record<string, number | string>;
  bound?: number;
  input: string;
  /** Absent when there is only the input to show. */
  answer?: string;
  /** Where the answer is from: a file's name, or a run's. */
  source: string;
  /** The colour of its run, in a report. */
  colour?: string;
  /** How the program did, if the answer is from a stored run. */
  run?: { verdict: string; score?: number; message: string; stderr: string };
  /** The step to open at. */
  step?: number;
}

/** An answer that the contest's own program has drawn. */
export interface Pictured extends Showing {
  /** SVG or HTML, which is not to be trusted. */
  pictures: Pictures;
  /** What a step is called. */
  unit: string;
  /** The line that filled up each part of the answer, if one did. */
  pad?: string;
  /** Whether a picture has a script. */
  scripted: boolean;
  ruling: { verdict: string; score?: number; message?: string };
}

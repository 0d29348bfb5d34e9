import { linesOf } from "./tool.ts";

const SCORE_LINE = /^(?:Seed = \d+, )?Score\s*=\s*(-?\d+(?:\.\d+)?(?:e[+-]?\d+)?)\s*(?:,.*)?$/i;
/** A figure that a tool reports beside the score, as in `Placement cost = 120`. */
const FIGURE_LINE = /^[\w ]{1,30}=\s*-?[\d.]+$/;

/** The last `Score = N` in a tool's output, and its other lines that are not mere figures. */
export function readScore(text: string): { score?: number; remarks: string[] } {
  const lines = linesOf(text);
  const found = lines.map((line) => SCORE_LINE.exec(line)).findLast(Boolean);
  const remarks = lines.filter((line) => !SCORE_LINE.test(line) && !FIGURE_LINE.test(line));
  return { score: found ? Number(found[1]) : undefined, remarks };
}

/** Reads the verdict out of what a heuristic contest's program printed. */
import * as v from "valibot";
import type { Ruling } from "../problem.ts";
import { allowed } from "../schema.ts";
import { messageFrom, remarksIn, type Tool, type ToolOutput } from "./tool.ts";

const SCORE_LINE = /^(?:Seed = \d+, )?Score\s*=\s*(-?\d+(?:\.\d+)?(?:e[+-]?\d+)?)\s*(?:,.*)?$/i;
/** A figure that a tool reports beside the score, as in `Placement cost = 120`. */
const FIGURE_LINE = /^[\w ]{1,30}=\s*-?[\d.]+$/;
const OTHER_SCORE_LINE = /\b(score|cost|points?)\b\W{0,3}\d[\d.,]*$/i;
const TIMEOUT_WORDS = /^TIMEOUT!|\bTLE\b|time limit exceeded/i;
/** What a program says when it was started wrongly, or could not be built or loaded: no answer would have done. */
const SET_UP_FAULT = new RegExp(
  [
    "^usage: |^no such file|^error: (could not|manifest path|no bin target|unexpected argument|module not found)",
    "can't open file|^(ModuleNotFound|Import|Indentation|Syntax)Error|error while loading shared|GLIBC_",
    "Unable to access jarfile|Could not find or load main class|(UnsupportedClassVersion|OutOfMemory)Error",
    "HeadlessException",
  ].join("|"),
  "im",
);

function hasGroup(pattern: unknown): boolean {
  try {
    return typeof pattern === "string" && new RegExp(`${new RegExp(pattern).source}|`).exec("")!.length > 1;
  } catch {
    return false;
  }
}

/** The keys of `problem.json` that say how a score is printed. */
export const SCORE_KEYS = {
  scorePattern: v.optional(
    allowed<string>('a regular expression with a group for the number, such as "Cost: (\\\\d+)"', hasGroup),
  ),
  failureScore: v.optional(allowed<number>("a number", Number.isFinite)),
};

/** What one stream of a tool says. */
export interface Reading {
  score?: number;
  /** Its other lines, mere figures aside. */
  remarks: string[];
}

/** The last score in `text`, on a line `Score = N` or on one that has `pattern`. */
export function readScore(text: string, pattern?: string): Reading {
  const expression = pattern === undefined ? SCORE_LINE : new RegExp(pattern);
  const reading: Reading = { remarks: [] };
  let afterRemark = false;
  for (const line of remarksIn(text)) {
    const match = expression.exec(line);
    const digits = (match?.groups?.score ?? match?.[1])?.replace(/[,_]/g, "").trim();
    const isScore = Boolean(digits) && Number.isFinite(Number(digits));
    if (isScore) reading.score = Number(digits);
    // AHC003's tester follows its complaint and its 0 with the score of the turns before.
    if (isScore && reading.score === 0 && afterRemark && pattern === undefined) break;
    afterRemark = !isScore && !FIGURE_LINE.test(line);
    if (afterRemark) reading.remarks.push(line);
  }
  return reading;
}

/** The ruling on an answer that a tool has refused with these `remarks`. */
export function refusal(remarks: string[], otherwise: string): Ruling {
  const late = remarks.find((line) => TIMEOUT_WORDS.test(line));
  return late ? { verdict: "TLE", message: late } : { verdict: "WA", message: messageFrom(remarks) || otherwise };
}

/**
 * The ruling when a tool gave no score, or did not end well. Many refuse an answer that way, with a complaint, a panic
 * or an exit code. It is the tool's own fault if it hung, was killed, was started wrongly, or ended well in silence.
 */
export function withoutScore(tool: Tool, printed: ToolOutput, { score, remarks }: Reading, pattern?: string): Ruling {
  const { code, failure } = printed;
  // From 126 up, a code is the shell's report of a program that could not start or was killed.
  const broken = code === undefined || code >= 126 || score !== undefined || SET_UP_FAULT.test(remarks.join("\n"));
  const unread = code === 0 && (remarks.length === 0 || remarks.some((line) => OTHER_SCORE_LINE.test(line)));
  if (!broken && !unread) return refusal(remarks, `${tool.key} gave no score (${failure})`);
  const missing = pattern === undefined
    ? 'it printed no "Score = N"; "scorePattern" in problem.json sets another form'
    : 'no line that it printed has the "scorePattern"';
  return tool.blamed(printed, broken ? "it gave no score" : missing);
}

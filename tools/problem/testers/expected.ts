/** Comparison with the jury's output. An accepted answer scores 1. */
import * as v from "valibot";
import { quoted } from "../../../lib/rules/scanner.ts";
import type { Referee, Ruling } from "../problem.ts";
import { choice, type Fields, numberFrom, validated } from "../schema.ts";
import { actualPath, expectedFingerprint, expectedOutput } from "./expected_file.ts";
import type { Kind } from "./kind.ts";

const DECIMAL = /^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i;

/** A line or a token, with the number of its line. */
type Piece = [text: string, line: number];

/** The lines without their trailing blanks, up to the last that holds something. */
function* lines(text: string): Generator<Piece> {
  let line = 0;
  for (const [whole] of text.trimEnd().matchAll(/[^\n]*\n|[^\n]+/g)) yield [whole.trimEnd(), ++line];
}

function* tokens(text: string): Generator<Piece> {
  for (const [whole, line] of lines(text)) for (const [token] of whole.matchAll(/\S+/g)) yield [token, line];
}

function* tokensAndBlanks(text: string): Generator<Piece> {
  let line = 1;
  for (const [piece] of text.matchAll(/\S+|\s/g)) yield [piece, piece === "\n" ? line++ : line];
}

const SPLITS = { lines, tokens, "tokens and blanks": tokensAndBlanks };

/** How an answer is compared with the jury's. A number may have either of the errors that are allowed. */
export interface Comparison {
  split: keyof typeof SPLITS;
  ignoreCase?: boolean;
  absolute?: number;
  relative?: number;
}

function isClose(found: string, wanted: string, { absolute, relative }: Comparison): boolean {
  if ((absolute ?? relative) === undefined || !DECIMAL.test(found) || !DECIMAL.test(wanted)) return false;
  const size = Math.abs(Number(wanted));
  // An error of exactly the tolerance passes, though binary fractions may put it a hair above.
  const allowed = Math.max(absolute ?? 0, (relative ?? 0) * size) * (1 + Number.EPSILON) + Number.EPSILON * size;
  return Number.isFinite(size) && Math.abs(Number(found) - Number(wanted)) <= allowed;
}

/** Whether a line or a token will do for the jury's. */
export function matches(found: string, wanted: string, comparison: Comparison): boolean {
  if (found === wanted || isClose(found, wanted, comparison)) return true;
  return comparison.ignoreCase === true && found.toLowerCase() === wanted.toLowerCase();
}

/** `text` from a little before the place where it differs from `other`, so that the difference shows in a message. */
function nearDifference(text: string, other: string): string {
  let same = 0;
  while (same < text.length && text[same] === other[same]) same++;
  return quoted(same > 30 ? `…${text.slice(same - 15)}` : text);
}

/** The ruling on `output`, where the jury has `expected`. */
export function compare(output: string, expected: string, comparison: Comparison): Ruling {
  const split = SPLITS[comparison.split];
  const answer = split(output);
  const tolerance = comparison.absolute ?? comparison.relative;
  let line = 1;
  const wrong = (message: string): Ruling => ({ verdict: "WA", message, line });
  for (const [wanted] of split(expected)) {
    const next = answer.next();
    if (next.done) return wrong(`the output ends here, expected ${quoted(wanted)} to follow`);
    const found = next.value[0];
    line = next.value[1];
    if (matches(found, wanted, comparison)) continue;
    const within = tolerance !== undefined && DECIMAL.test(wanted) ? ` within ${tolerance}` : "";
    return wrong(`found ${nearDifference(found, wanted)}, expected ${nearDifference(wanted, found)}${within}`);
  }
  for (let next = answer.next(); !next.done; next = answer.next()) {
    line = next.value[1];
    if (next.value[0]) return wrong(`found ${quoted(next.value[0])} after the end of the expected output`);
  }
  return { verdict: "AC", score: 1 };
}

export const COMPARISON_KEYS = {
  compare: v.optional(choice<"lines" | "tokens">(["lines", "tokens"])),
  tolerance: v.optional(numberFrom(0, 1)),
  ignoreCase: v.optional(v.boolean("true or false")),
};

/** The comparison that the `values` of `file` ask for. What they leave open is as in `usual`. */
export function comparisonOf(file: string, values: Fields<typeof COMPARISON_KEYS>, usual: Comparison): Comparison {
  const { tolerance, compare: split = usual.split, ignoreCase = usual.ignoreCase } = values;
  if (tolerance === undefined) return { ...usual, split, ignoreCase };
  // A tolerance applies to numbers, and whole lines are not numbers.
  validated(file, v.object({ compare: v.optional(choice(["tokens"])) }), values);
  return { split: "tokens", ignoreCase, absolute: tolerance, relative: tolerance };
}

export const EXPECTED: Kind<typeof COMPARISON_KEYS> = {
  keys: COMPARISON_KEYS,
  seconds: 2,
  goal: "maximize",
  referee({ file, values }, inspect): Referee {
    const comparison = comparisonOf(file, values, { split: "lines" });
    return {
      inspect,
      answerPath: actualPath,
      caseFingerprint: expectedFingerprint,
      jury: {
        output: (testCase, input) => Promise.resolve(expectedOutput(testCase, input)),
        matches: (found, wanted) => matches(found, wanted, comparison),
      },
      check(testCase, input, answer): Promise<Ruling> {
        const expected = expectedOutput(testCase, input);
        return Promise.resolve(typeof expected === "string" ? compare(answer, expected, comparison) : expected);
      },
    };
  },
};

/** Comparison with the jury's output. An accepted answer scores 1. */
import * as v from "valibot";
import { quoted } from "../../../lib/rules/scanner.ts";
import type { Jury, Referee, Ruling } from "../problem.ts";
import { choice, type Fields, numberFrom, validated } from "../schema.ts";
import { actualPath, expectedOutput } from "./expected_file.ts";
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

/** Whether the absolute or the relative error is within `tolerance`. */
function isClose(found: string, wanted: string, tolerance: number): boolean {
  if (!DECIMAL.test(found) || !DECIMAL.test(wanted) || !Number.isFinite(Number(wanted))) return false;
  const size = Math.max(1, Math.abs(Number(wanted)));
  // An error of exactly the tolerance passes, though binary fractions may put it a hair above.
  return Math.abs(Number(found) - Number(wanted)) <= (tolerance + Number.EPSILON) * size;
}

/** `text` from a little before the place where it differs from `other`, so that the difference shows in a message. */
function nearDifference(text: string, other: string): string {
  let same = 0;
  while (same < text.length && text[same] === other[same]) same++;
  return quoted(same > 30 ? `…${text.slice(same - 15)}` : text);
}

function compare(
  answer: Iterator<Piece>,
  expected: Iterable<Piece>,
  matches: Required<Jury>["matches"],
  tolerance?: number,
): Ruling {
  let line = 1;
  const wrong = (message: string): Ruling => ({ verdict: "WA", message, line });
  for (const [wanted] of expected) {
    const next = answer.next();
    if (next.done) return wrong(`the output ends here, expected ${quoted(wanted)} to follow`);
    const found = next.value[0];
    line = next.value[1];
    if (matches(found, wanted)) continue;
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
  compare: v.optional(choice(["lines", "tokens"])),
  tolerance: v.optional(numberFrom(0, 1)),
  ignoreCase: v.optional(v.boolean("true or false")),
};

/** The parts of a referee that compare an answer with what `output` gives, as the `values` of `file` ask. */
export function comparisonParts(
  file: string,
  values: Fields<typeof COMPARISON_KEYS>,
  output: Jury["output"],
): Pick<Referee, "check" | "jury"> {
  const { tolerance, ignoreCase } = values;
  // A tolerance applies to numbers, and whole lines are not numbers.
  if (tolerance !== undefined) validated(file, v.object({ compare: v.optional(choice(["tokens"])) }), values);
  const split = tolerance !== undefined || values.compare === "tokens" ? tokens : lines;
  const matches = (found: string, wanted: string): boolean =>
    found === wanted || (ignoreCase === true && found.toLowerCase() === wanted.toLowerCase()) ||
    (tolerance !== undefined && isClose(found, wanted, tolerance));
  return {
    jury: { output, matches },
    async check(which, input, answer, signal): Promise<Ruling> {
      const expected = await output(which, input, signal);
      return typeof expected === "string" ? compare(split(answer), split(expected), matches, tolerance) : expected;
    },
  };
}

export const EXPECTED: Kind<typeof COMPARISON_KEYS> = {
  keys: COMPARISON_KEYS,
  seconds: 2,
  goal: "maximize",
  referee: ({ file, values }, inspect) => ({
    inspect,
    answerPath: actualPath,
    ...comparisonParts(file, values, (which, input) => Promise.resolve(expectedOutput(which, input))),
  }),
};

/** A problem that leaves its rules to the contest's own programs, as set in a `problem.json`. */
import * as v from "valibot";
import type { Problem } from "../../../lib/problem.ts";
import { readJson } from "../../base/json.ts";
import type { Facts, Referee } from "../problem.ts";
import { allowed, choice, fields, GOAL, LIMIT, numberFrom, SOLVERS, SUBMISSION, validated } from "../schema.ts";
import { AHC } from "./ahc.ts";
import { EXPECTED } from "./expected.ts";
import { KATTIS } from "./kattis.ts";
import type { Kind } from "./kind.ts";
import { TESTLIB } from "./testlib.ts";
import { TOPCODER } from "./topcoder.ts";

const KINDS: Record<string, Kind> = {
  ahc: AHC,
  topcoder: TOPCODER,
  testlib: TESTLIB,
  expected: EXPECTED,
  kattis: KATTIS,
};
const COMMON_KEYS = {
  kind: choice(Object.keys(KINDS)),
  goal: v.optional(GOAL),
  limits: v.optional(fields({ seconds: v.optional(LIMIT), megabytes: v.optional(LIMIT) })),
  solvers: v.optional(SOLVERS),
  submission: v.optional(SUBMISSION),
  features: v.optional(allowed<(string | null)[]>(
    'names for the first numbers of an input, such as ["N", "M"]',
    (value) => v.is(v.array(v.nullable(v.string())), value),
  )),
  target: v.optional(v.string("the name of a target of bundle")),
  url: v.optional(v.string("the address of the statement")),
  toolSeconds: v.optional(numberFrom(0.001, 86400)),
};
const USUAL_MEGABYTES = 1024;

/** Gives the first numbers of an input their `names`. A null skips one. */
function leadingFeatures(names: (string | null)[], input: string): Facts["features"] {
  const values = input.trimStart().split(/\s+/, names.length).map((token) => token ? Number(token) : NaN);
  const pairs = names.map((name, i) => [name, values[i]]);
  return Object.fromEntries(pairs.filter(([name, value]) => name !== null && Number.isFinite(value)));
}

/** Checks a `problem.json`, or values that stand in for it. */
export function loadSupplied(
  file: string,
  json: Record<string, unknown> = readJson(file),
): { problem: Omit<Problem, "rules"> & { target?: string }; referee: Referee } {
  const kind = Object.entries(KINDS).find(([name]) => name === json.kind)?.[1];
  // Without a kind the check fails. Until then any kind's keys pass, so that the error is about the kind.
  const ownKeys = kind?.keys ?? Object.assign({}, ...Object.values(KINDS).map(({ keys }) => keys));
  const schema = fields<typeof COMMON_KEYS>({ ...COMMON_KEYS, ...ownKeys });
  const values = validated(file, schema, json);
  const { solvers, submission, target, limits, features = [] } = values;
  const referee = kind!.referee({ file, values }, (input) => ({ features: leadingFeatures(features, input) }));
  const { goal } = validated(file, v.object({ goal: GOAL }), { goal: values.goal ?? kind!.goal });
  const usual = { seconds: kind!.seconds, megabytes: USUAL_MEGABYTES, ...kind!.statedLimits?.(file) };
  return { problem: { goal, solvers, submission, target, limits: { ...usual, ...limits } }, referee };
}

/** A problem that leaves its rules to the contest's own programs, as set in a `problem.json`. */
import type { Problem } from "../../../lib/problem.ts";
import { readJson } from "../../base/json.ts";
import { demandKeys } from "../demand.ts";
import type { Facts, Referee } from "../problem.ts";
import { AHC } from "./ahc.ts";
import { Definition } from "./definition.ts";
import { EXPECTED } from "./expected.ts";
import type { Kind } from "./kind.ts";
import { TESTLIB } from "./testlib.ts";
import { TOPCODER } from "./topcoder.ts";

const KINDS: Record<string, Kind> = { ahc: AHC, topcoder: TOPCODER, testlib: TESTLIB, expected: EXPECTED };
const COMMON_KEYS = ["kind", "goal", "limits", "solvers", "submission", "features", "toolSeconds"];
const USUAL_MEGABYTES = 1024;

/** Gives the first numbers of an input their `names`. A null skips one. */
function leadingFeatures(names: (string | null)[], input: string): Facts["features"] {
  const values = input.trimStart().split(/\s+/, names.length).map((token) => token ? Number(token) : NaN);
  const pairs = names.map((name, i) => [name, values[i]]);
  return Object.fromEntries(pairs.filter(([name, value]) => name !== null && Number.isFinite(value)));
}

/** Reads a `problem.json`. The keys that it shares with a `problem.ts` are left for the caller to check. */
export function loadSupplied(file: string): { problem: Omit<Problem, "rules">; referee: Referee } {
  const values = readJson(file);
  const definition = new Definition(file, values);
  const name = definition.choice("kind", Object.keys(KINDS));
  const kinds = name === undefined ? Object.values(KINDS) : [KINDS[name]];
  demandKeys(file, "", values, [...new Set([...COMMON_KEYS, ...kinds.flatMap(({ keys }) => keys)])]);
  if (name === undefined) throw definition.missing("kind", Object.keys(KINDS).join(", "));
  const [kind] = kinds;
  const features = definition.get<(string | null)[]>(
    "features",
    'names for the first numbers of an input, such as ["N", "M"]',
    (value) => Array.isArray(value) && value.every((name) => name === null || typeof name === "string"),
  ) ?? [];
  const usual = { seconds: kind.seconds, megabytes: USUAL_MEGABYTES };
  if (values.limits !== undefined) demandKeys(file, "limits", values.limits, Object.keys(usual));
  const { goal = kind.goal, solvers, submission, limits } = values as Partial<Problem>;
  return {
    problem: { goal: goal!, solvers, submission, limits: { ...usual, ...limits } },
    referee: kind.referee(definition, (input) => leadingFeatures(features, input)),
  };
}

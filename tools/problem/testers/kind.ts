import type { ObjectEntries } from "valibot";
import type { Facts, LoadedProblem, Referee } from "../problem.ts";
import type { Fields } from "../schema.ts";

/** A `problem.json` whose keys have been checked. */
export interface Definition<Values> {
  file: string;
  values: Values & { toolSeconds?: number };
}

/** One way in which contests supply their rules: a value of `kind` in `problem.json`. */
export interface Kind<Keys extends ObjectEntries = ObjectEntries> {
  /** The schemas of its own keys. */
  keys: Keys;
  /** The usual time limit. */
  seconds: number;
  /** Absent if it differs from contest to contest. */
  goal?: LoadedProblem["goal"];
  /** The limits that the contest's own files state, beside the `problem.json` in `file`. */
  statedLimits?(file: string): Partial<LoadedProblem["limits"]>;
  /** `inspect` names the numbers at the start of an input. */
  referee(definition: Definition<Fields<Keys>>, inspect: (input: string) => Facts): Referee;
}

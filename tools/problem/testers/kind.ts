import type { Facts, LoadedProblem, Referee } from "../problem.ts";
import type { Definition } from "./definition.ts";

/** One way in which contests supply their rules: a value of `kind` in `problem.json`. */
export interface Kind {
  /** Its own keys. */
  keys: string[];
  /** The usual time limit. */
  seconds: number;
  /** Absent if it differs from contest to contest. */
  goal?: LoadedProblem["goal"];
  /** `features` names the numbers at the start of an input. */
  referee(definition: Definition, features: (input: string) => Facts["features"]): Referee;
}

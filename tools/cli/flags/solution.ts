import { UsageError } from "../../base/errors.ts";
import { kindOf } from "../../base/files.ts";
import type { Overrides } from "../../round/solution.ts";
import type { Arguments, Flag } from "../arguments.ts";
import { limitsFrom } from "./limits.ts";
import { SOLVER_FLAGS } from "./solver.ts";

/** The flags that say how `try` and `stress` run and judge a solution. */
export const SOLUTION_FLAGS: Record<string, Flag> = {
  checker: {
    value: "FILE",
    help: "Judge with this testlib checker, for many right answers. Default: checker.ts or the like.",
  },
  tolerance: { value: "ERROR", help: "Allow numbers this absolute or relative error, as in 1e-6." },
  "ignore-case": { help: "Accept any letter case, such as Yes for YES." },
  "time-limit": { value: "SECONDS", help: "Default: the problem's, or 2." },
  "memory-limit": { value: "MB", help: "Default: the problem's, or 1024." },
  engine: SOLVER_FLAGS.engine,
  checked: SOLVER_FLAGS.checked,
  jobs: { value: "N", short: "j", help: "Inputs to run at once. Default: one per core." },
};

/** The flags that say what `try --copy` and `submit` make of a script. */
export const SUBMISSION_FLAGS: Record<string, Flag> = {
  target: { value: "NAME", help: "The judge to bundle for. Default: the problem's, or node." },
  minify: { help: "Make the bundle as short as it can be." },
};

/** What {@linkcode SOLUTION_FLAGS} change in a problem. */
export function overridesFrom(args: Arguments): Overrides {
  const checker = args.text("checker");
  if (checker && kindOf(checker) !== "file") throw new UsageError(`${checker}: no such file`);
  const rival = args.firstOf(["tolerance", "ignore-case"]);
  if (checker && rival) throw new UsageError(`give --checker or --${rival}, not both`);
  return {
    checker,
    tolerance: args.number("tolerance", 0, 1),
    ignoreCase: args.has("ignore-case") || undefined,
    ...limitsFrom(args),
  };
}

import type { float } from "../host/numbers.ts";
import type { Budget } from "../kit/budget.ts";
import { pow } from "../kit/math.ts";

/** The value that goes from `start` to `end` by a constant factor as `progress` goes from 0 to 1. Both are positive. */
export function geometric(start: float, end: float, progress: float): float {
  return start * pow(end / start, progress);
}

/**
 * A geometric cooling schedule over a budget, for a search with an acceptance rule or a loop of its own. `Annealer`
 * follows the same one. It serves as well for any quantity that should drift, such as the weight of a penalty.
 *
 * @example
 * ```ts
 * import { assertAlmostEquals } from "@std/assert";
 * import { Budget } from "podium/kit/budget.ts";
 * import { Cooling } from "podium/search/cooling.ts";
 *
 * const budget = Budget.ofWork(10);
 * const cooling = new Cooling(budget, 100, 1);
 * budget.spend(5e6);
 * assertAlmostEquals(cooling.temperature(), 10, 0.01);
 * ```
 */
export class Cooling {
  /** Requires positive, finite temperatures. */
  constructor(private readonly budget: Budget, private readonly start: float, private readonly end: float) {
    if (!(start > 0 && end > 0 && start + end < Infinity)) {
      throw new RangeError(`the temperatures are ${start} and ${end}, expected above 0 and finite`);
    }
  }

  /** The temperature now. It reads the clock and takes about 100 ns, so ask once for many steps. */
  temperature(): float {
    return geometric(this.start, this.end, this.budget.progress());
  }
}

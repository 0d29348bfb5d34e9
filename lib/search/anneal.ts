import type { float } from "../host/numbers.ts";
import type { Budget } from "../kit/budget.ts";
import type { Random } from "../kit/random.ts";
import { toleranceOf } from "./_tolerance.ts";
import { geometric } from "./cooling.ts";

/** The clock is read, and the temperature lowered, after about this much work. */
const NANOSECONDS_PER_LOOK = 20000;

/**
 * Simulated annealing: the schedule and the acceptance rule, for a loop that owns its state and moves. The temperature
 * falls geometrically over the budget. A change that is worse by `loss` is accepted with probability
 * `exp(-loss / temperature)`. Each call is O(1) and allocates nothing.
 *
 * @example
 * ```ts
 * import { assertEquals } from "@std/assert";
 * import { Budget } from "podium/kit/budget.ts";
 * import { Random } from "podium/kit/random.ts";
 * import { Annealer } from "podium/search/anneal.ts";
 *
 * const random = new Random(1);
 * const annealer = new Annealer(Budget.ofWork(1), random, 10, 0.01);
 * let x = 0;
 * while (annealer.step(20)) {
 *   const next = x + random.between(-1, 1);
 *   if (annealer.accepts(Math.abs(next - 42) - Math.abs(x - 42))) x = next;
 * }
 * assertEquals(x, 42);
 * ```
 */
export class Annealer {
  private temperature: float = 0;
  private untilLook: float = 0;

  /** Requires positive temperatures, in the units of the loss. */
  constructor(
    private readonly budget: Budget,
    private readonly random: Random,
    private readonly startTemperature: float,
    private readonly endTemperature: float,
  ) {
    this.temperature = startTemperature;
  }

  /** Charges one step's work, roughly in native nanoseconds, and says whether there is time for it. */
  step(nanoseconds: float): boolean {
    this.budget.spend(nanoseconds);
    this.untilLook -= Math.max(1, nanoseconds);
    if (this.untilLook > 0) return true;
    const progress = this.budget.progress();
    if (progress >= 1) return false;
    this.temperature = geometric(this.startTemperature, this.endTemperature, progress);
    this.untilLook = NANOSECONDS_PER_LOOK;
    return true;
  }

  /** Draws the largest loss to accept. Draw it before a costly evaluation, which can then stop once it is passed. */
  tolerance(): float {
    return toleranceOf(this.random.bits(), this.temperature);
  }

  /** Whether to keep a change that makes the state worse by `loss` (negative for a gain). */
  accepts(loss: float): boolean {
    return loss <= 0 || loss <= this.tolerance();
  }
}

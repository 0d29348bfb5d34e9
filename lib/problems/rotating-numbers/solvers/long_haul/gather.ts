import type { Budget } from "../../../../kit/budget.ts";
import { pow } from "../../../../kit/math.ts";
import { intParameter, parameter } from "../../../../kit/parameter.ts";
import type { Random } from "../../../../kit/random.ts";
import { Cooling, geometric } from "../../../../search/cooling.ts";
import { type Board, clamp, type Turn } from "../grid.ts";
import type { Plan } from "../plan.ts";
import { STEP } from "./energy.ts";
import { SinkhornPrices } from "./sinkhorn.ts";
import { TileEnergies } from "./tile_energies.ts";
import { TurnSequence } from "./turn_sequence.ts";

/** The price of a turn, in `STEP`s, at the start and at the end. */
const FIRST_PRICE = parameter("gather_first_price", 6.6, 2, 12);
const LAST_PRICE = parameter("gather_last_price", 5.4, 2, 12);
/** How much the walk to a source weighs against the walk home after the haul, at the start and at the end. */
export const FIRST_URGENCY = parameter("first_urgency", 1.35, 0.3, 3);
const LAST_URGENCY = parameter("last_urgency", 60, 10, 200);
/** The temperature, as a share of the price. */
const TEMPERATURE = parameter("gather_heat", 0.115, 0.05, 0.25);
/** Above 1, the urgency stays low for longer. */
const URGENCY_DELAY = parameter("urgency_delay", 1.5, 0.5, 3);
/** How often the sources are priced anew. */
const ROUNDS = intParameter("gather_rounds", 30, 5, 100);
const FEWEST_ROUNDS = 8;

/**
 * Small turns that bring each tile to a cell from which the large turns of `haul` will take it close to home. After the
 * first pricing, which cannot be cut short, it takes `share` of what is left of `available`.
 */
export function gather(puzzle: Plan, haul: Turn[], available: Budget, share: number, random: Random): Turn[] {
  const turns: Turn[] = [];
  const prices = new SinkhornPrices(puzzle, haul, available);
  const energies = new TileEnergies(puzzle, available);

  function reprice(urgency: number): Board {
    const { board } = puzzle.after(turns);
    prices.update(board, urgency);
    return energies.update(board, prices);
  }

  let keys = reprice(FIRST_URGENCY);
  const budget = available.share(share), seconds = budget.remaining();
  const sequence = new TurnSequence(puzzle, turns, energies.table, budget, random);
  const cooling = new Cooling(budget, FIRST_PRICE, LAST_PRICE);
  for (let until = seconds / ROUNDS; !budget.expired();) {
    const price = STEP * cooling.temperature();
    sequence.sweep(keys, price, TEMPERATURE * price);
    const now = budget.used();
    if (now < until || now >= seconds) continue;
    keys = reprice(geometric(FIRST_URGENCY, LAST_URGENCY, pow(budget.progress(), URGENCY_DELAY)));
    // Where pricing is slow there are fewer rounds, but always enough for the urgency to rise.
    until = budget.used() + clamp(2 * (budget.used() - now), seconds / ROUNDS, seconds / FEWEST_ROUNDS);
  }
  return turns;
}

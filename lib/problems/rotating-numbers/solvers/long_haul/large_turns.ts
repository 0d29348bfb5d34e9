import type { Budget } from "../../../../kit/budget.ts";
import { ln, pow } from "../../../../kit/math.ts";
import { intParameter, parameter } from "../../../../kit/parameter.ts";
import type { Random } from "../../../../kit/random.ts";
import { Cooling } from "../../../../search/cooling.ts";
import { clamp, HALF, LEFT, RIGHT, Turn } from "../grid.ts";
import type { Plan } from "../plan.ts";
import { Mismatch } from "./mismatch.ts";
import { gumbel } from "./turn_sequence.ts";

/** The smallest side of a new turn. Variations may go one lower. */
const MIN_SIDE = intParameter("haul_min_side", 5, 4, 10);
/** The temperature at the start and at the end, in units of cost per cell of the board's side. */
const FIRST_TEMPERATURE = parameter("haul_first_heat", 0.55, 0.02, 2);
const LAST_TEMPERATURE = parameter("haul_last_heat", 0.05, 0.005, 0.3);
/** The temperature at the start when there are turns to revise. */
const REVISION_TEMPERATURE = parameter("revision_heat", 0.2, 0.05, 1);
/** Tries per turn and sweep: variations of the turn, and new turns after it. */
const VARIATIONS = intParameter("haul_variations", 4, 1, 16);
const INSERTIONS = intParameter("haul_insertions", 2, 1, 16);
/** The factor on a turn's cost at the start; it falls to 1. */
const FIRST_COST_WEIGHT = parameter("haul_toll", 1.5, 0.3, 4);
/** The share of half turns among new turns. */
const HALF_CHANCE = parameter("haul_half", 0.1, 0, 0.5);
/** Above 1, new turns are more often small than large. */
const SIDE_POWER = parameter("haul_side_power", 2, 1, 4);

/** Anneals a sequence of large turns, from `start`, to lower `costWeight` times their cost plus the mismatch. */
export function annealHaul(puzzle: Plan, start: Turn[], costWeight: number, budget: Budget, random: Random): Turn[] {
  const isRevision = start.length > 0;
  const cooling = new Cooling(budget, isRevision ? REVISION_TEMPERATURE : FIRST_TEMPERATURE, LAST_TEMPERATURE);
  const mismatch = new Mismatch(puzzle, budget, random);
  for (const turn of start) mismatch.insert(turn);
  while (!budget.expired()) {
    const weight = isRevision ? costWeight : costWeight * pow(FIRST_COST_WEIGHT, 1 - budget.progress());
    sweep(mismatch, puzzle.size, weight, puzzle.size * cooling.temperature(), random);
  }
  return mismatch.turns;
}

/** Tries new turns in every gap of the haul, and variations of every turn. */
function sweep(mismatch: Mismatch, size: number, costWeight: number, temperature: number, random: Random): void {
  const loss = (turn: Turn) => mismatch.change(turn) + costWeight * turn.cost;

  function tryNewTurns(): void {
    for (let i = 0; i < INSERTIONS; i++) {
      const turn = fitted(randomTurn(size, random), size);
      if (loss(turn) <= -temperature * ln(random.fraction() + 1e-10)) mismatch.insert(turn);
    }
  }

  const turns = mismatch.rewind();
  tryNewTurns();
  for (const old of turns) {
    // A heat-bath choice among the turn, its variations and no turn at all.
    let chosen: Turn | undefined = old;
    let least = mismatch.remove(old) + costWeight * old.cost + temperature * gumbel(random);
    for (let i = 0; i <= VARIATIONS; i++) {
      const turn = i === 0 ? undefined : fitted(variation(old, random), size);
      const value = (turn ? loss(turn) : 0) + temperature * gumbel(random);
      if (value < least) [chosen, least] = [turn, value];
    }
    if (chosen) mismatch.insert(chosen);
    tryNewTurns();
  }
}

function randomTurn(size: number, random: Random): Turn {
  const side = Math.floor(MIN_SIDE + pow(random.fraction(), SIDE_POWER) * (size - MIN_SIDE));
  const quarters = random.fraction() < HALF_CHANCE ? HALF : random.below(2) === 0 ? LEFT : RIGHT;
  return new Turn(random.between(-1, size - side + 1), random.between(-1, size - side + 1), side, quarters);
}

/** A turn much like the given one: in another direction, moved, or grown or shrunk at one corner or all round. */
function variation({ row, column, side, quarters }: Turn, random: Random): Turn {
  const kind = random.below(8);
  if (kind === 0) return new Turn(row, column, side, 1 + (quarters + random.below(2)) % 3);
  if (kind < 4) return new Turn(row + random.between(-1, 1), column + random.between(-1, 1), side, quarters);
  const growth = random.below(2) === 0 ? 1 : -1;
  if (kind === 7) return new Turn(row - growth, column - growth, side + 2 * growth, quarters);
  return new Turn(row - growth * random.below(2), column - growth * random.below(2), side + growth, quarters);
}

/** The nearest turn that lies on the board. */
function fitted({ row, column, side, quarters }: Turn, size: number): Turn {
  side = clamp(side, MIN_SIDE - 1, size);
  return new Turn(clamp(row, 0, size - side), clamp(column, 0, size - side), side, quarters);
}

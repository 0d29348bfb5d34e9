import { type float, type int, max, min, mul, toInt } from "../../../../host/numbers.ts";
import type { Budget } from "../../../../kit/budget.ts";
import { ln, pow } from "../../../../kit/math.ts";
import { intParameter, parameter } from "../../../../kit/parameter.ts";
import type { Random } from "../../../../kit/random.ts";
import { geometric } from "../../../../search/cooling.ts";
import { cellAt, columnOf, cornerOf, costOf, HALF, LEFT, quartersOf, RIGHT, rowOf, sideOf, turnOf } from "../grid.ts";
import type { Mismatch } from "./mismatch.ts";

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
const FIRST_TOLL = parameter("haul_toll", 1.5, 0.3, 4);
/** The share of half turns among new turns. */
const HALF_CHANCE = parameter("haul_half", 0.1, 0, 0.5);
/** Above 1, new turns are more often small than large. */
const SIDE_POWER = parameter("haul_side_power", 2, 1, 4);
const NO_TURN = 0;

/** Anneals a sequence of large turns, from `start`, to lower `lastToll` times their cost plus the mismatch. */
export function annealHaul(mismatch: Mismatch, start: int[], lastToll: float, budget: Budget, random: Random): int[] {
  const size = mismatch.plan.size;
  const firstTemperature = start.length > 0 ? REVISION_TEMPERATURE : FIRST_TEMPERATURE;
  mismatch.reset(random);
  let turns = start;
  for (const turn of turns) mismatch.insert(turn);
  while (!budget.expired()) {
    const temperature = size * geometric(firstTemperature, LAST_TEMPERATURE, budget.progress());
    const toll = start.length > 0 ? lastToll : lastToll * pow(FIRST_TOLL, 1 - budget.progress());
    mismatch.rewind(turns);
    const rewritten: int[] = [];
    for (let i = 0; i <= turns.length; i++) {
      for (let k = 0; k < INSERTIONS; k++) {
        const turn = randomTurn(size, random);
        if (mismatch.change(turn) + toll * costOf(turn) > -temperature * ln(random.fraction() + 1e-10)) continue;
        mismatch.insert(turn);
        rewritten.push(turn);
      }
      if (i === turns.length) break;
      mismatch.remove(turns[i]);
      let least = temperature * gumbel(random);
      let chosen = NO_TURN;
      for (let k = 0; k <= VARIATIONS; k++) {
        const turn = k === 0 ? turns[i] : variation(turns[i], size, random);
        const value = mismatch.change(turn) + toll * costOf(turn) + temperature * gumbel(random);
        if (value >= least) continue;
        least = value;
        chosen = turn;
      }
      if (chosen === NO_TURN) continue;
      mismatch.insert(chosen);
      rewritten.push(chosen);
    }
    turns = rewritten;
  }
  return turns;
}

function gumbel(random: Random): float {
  return ln(-ln(random.fraction() + 1e-10));
}

function randomQuarters(random: Random): int {
  return random.fraction() < HALF_CHANCE ? HALF : (random.bits() & 1) === 0 ? LEFT : RIGHT;
}

function randomTurn(size: int, random: Random): int {
  const side = MIN_SIDE + toInt(pow(random.fraction(), SIDE_POWER) * (size - MIN_SIDE));
  return fitted(
    random.between(-1, size - side + 1),
    random.between(-1, size - side + 1),
    side,
    randomQuarters(random),
    size,
  );
}

/** A turn much like `turn`: moved, grown or shrunk by a cell, or the other way round. */
function variation(turn: int, size: int, random: Random): int {
  const row = rowOf(cornerOf(turn));
  const column = columnOf(cornerOf(turn));
  const side = sideOf(turn);
  const quarters = quartersOf(turn);
  const kind = random.below(8);
  if (kind === 0) return turnOf(cornerOf(turn), side, 1 + (quarters + random.below(2)) % 3);
  if (kind < 4) return fitted(row + random.between(-1, 1), column + random.between(-1, 1), side, quarters, size);
  const growth = (kind < 7 ? 1 : 2) * (2 * random.below(2) - 1);
  if (kind === 7) return fitted(row - (growth >> 1), column - (growth >> 1), side + growth, quarters, size);
  return fitted(
    row - mul(growth, random.below(2)),
    column - mul(growth, random.below(2)),
    side + growth,
    quarters,
    size,
  );
}

/** The nearest turn that lies on the board. */
function fitted(row: int, column: int, side: int, quarters: int, size: int): int {
  side = max(MIN_SIDE - 1, min(size, side));
  return turnOf(cellAt(max(0, min(size - side, row)), max(0, min(size - side, column))), side, quarters);
}

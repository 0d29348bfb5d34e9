import type { float, int } from "../../../../host/numbers.ts";
import type { Budget } from "../../../../kit/budget.ts";
import { ln, pow } from "../../../../kit/math.ts";
import { intParameter, parameter } from "../../../../kit/parameter.ts";
import type { Random } from "../../../../kit/random.ts";
import { Cooling } from "../../../../search/cooling.ts";
import {
  cellAt,
  columnOf,
  cornerOf,
  costOf,
  HALF,
  LEFT,
  NO_TURN,
  quartersOf,
  RIGHT,
  rowOf,
  sideOf,
  turnOf,
} from "../grid.ts";
import type { Mismatch } from "./mismatch.ts";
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
export function annealHaul(mismatch: Mismatch, start: int[], costWeight: float, budget: Budget, random: Random): int[] {
  const isRevision = start.length > 0;
  const cooling = new Cooling(budget, isRevision ? REVISION_TEMPERATURE : FIRST_TEMPERATURE, LAST_TEMPERATURE);
  mismatch.reset(random);
  for (const turn of start) mismatch.insert(turn);
  let turns = start;
  while (!budget.expired()) {
    const temperature = mismatch.plan.size * cooling.temperature();
    const weight = isRevision ? costWeight : costWeight * pow(FIRST_COST_WEIGHT, 1 - budget.progress());
    turns = sweep(mismatch, turns, weight, temperature, random);
  }
  return turns;
}

/** Tries new turns in every gap of `turns`, and variations of every turn. Returns the turns that result. */
function sweep(mismatch: Mismatch, turns: int[], costWeight: float, temperature: float, random: Random): int[] {
  const { size } = mismatch.plan;
  const kept: int[] = [];
  const loss = (turn: int) => mismatch.change(turn) + costWeight * costOf(turn);

  function keep(turn: int): void {
    mismatch.insert(turn);
    kept.push(turn);
  }

  function tryNewTurns(): void {
    for (let i = 0; i < INSERTIONS; i++) {
      const turn = randomTurn(size, random);
      if (loss(turn) <= -temperature * ln(random.fraction() + 1e-10)) keep(turn);
    }
  }

  mismatch.rewind(turns);
  tryNewTurns();
  for (const old of turns) {
    // A heat-bath choice among the turn, its variations and no turn at all.
    mismatch.remove(old);
    let chosen = NO_TURN;
    let least = temperature * gumbel(random);
    for (let i = 0; i <= VARIATIONS; i++) {
      const turn = i === 0 ? old : variation(old, size, random);
      const value = loss(turn) + temperature * gumbel(random);
      if (value < least) [chosen, least] = [turn, value];
    }
    if (chosen !== NO_TURN) keep(chosen);
    tryNewTurns();
  }
  return kept;
}

function randomTurn(size: int, random: Random): int {
  const side: int = Math.floor(MIN_SIDE + pow(random.fraction(), SIDE_POWER) * (size - MIN_SIDE));
  const row = random.between(-1, size - side + 1);
  const column = random.between(-1, size - side + 1);
  const quarters = random.fraction() < HALF_CHANCE ? HALF : (random.bits() & 1) === 0 ? LEFT : RIGHT;
  return fitted(row, column, side, quarters, size);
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
  return fitted(row - growth * random.below(2), column - growth * random.below(2), side + growth, quarters, size);
}

/** The nearest turn that lies on the board. */
function fitted(row: int, column: int, side: int, quarters: int, size: int): int {
  side = Math.max(MIN_SIDE - 1, Math.min(size, side));
  return turnOf(
    cellAt(Math.max(0, Math.min(size - side, row)), Math.max(0, Math.min(size - side, column))),
    side,
    quarters,
  );
}

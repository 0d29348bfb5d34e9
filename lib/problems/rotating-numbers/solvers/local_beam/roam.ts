import { type float, type int, max, min } from "../../../../host/numbers.ts";
import type { Budget } from "../../../../kit/budget.ts";
import type { Random } from "../../../../kit/random.ts";
import { reportProgress } from "../../../../kit/report.ts";
import { cellAt, CELLS, columnOf, distance, rowOf } from "../grid.ts";
import type { Plan } from "../plan.ts";
import { Area } from "./area.ts";

/** Tiles further from home than this are dealt with first. */
const NEAR = 6;
/** A tile's claim to be next is its distance plus a random share of this. */
const JITTER = 5;
/** The cost that one search may spend. */
const DEPTH = 20;
/** A search covers the cells this many rows and columns around its tile. */
const REACH = 4;
/** The 5×5 area around a tile is nearly solved when its distances sum to at most this. */
const NEARLY_SOLVED = 25;
/** A tile is passed over once this many searches around it in a row have failed. */
const MAX_FAILURES = 3;
/** After a failure, the search is this many times as wide, in a smaller area. */
const RETRY_WIDENING = 8;
const PICK_NANOSECONDS = 6;
const SEARCHES_PER_REPORT = 256;

/**
 * Improves the surroundings of one far tile after another, until no search helps or the time is up.
 * Returns a copy of the plan at the first moment when every tile was near home, or else at the end.
 */
export function roam(plan: Plan, width: int, budget: Budget, random: Random): Plan {
  const area = new Area(plan.size, RETRY_WIDENING * width);
  const failures = new Uint8Array(CELLS);
  let allNear = plan;
  for (let searches = 0; !budget.expired(); searches++) {
    budget.spend(PICK_NANOSECONDS * plan.cells.length);
    let cell = farCell(plan, NEAR, failures, random);
    if (cell < 0) {
      if (allNear === plan) allNear = plan.copy();
      cell = farCell(plan, 0, failures, random);
    }
    if (cell < 0) break;
    // A nearly solved area stays nearly solved unless the search is wider.
    const cost = plan.cost;
    if (failures[cell] > 0) improve(plan, area, cell, 1 + failures[cell], RETRY_WIDENING * width, budget);
    else if (distanceAround(plan, cell) <= NEARLY_SOLVED) improve(plan, area, cell, REACH, 2 * width, budget);
    else improve(plan, area, cell, REACH, width, budget);
    if (plan.cost === cost) failures[cell] += 1;
    for (let i = 0; plan.cost > cost && i < plan.cells.length; i++) {
      if (distance(plan.cells[i], cell) <= NEAR) failures[plan.cells[i]] = 0;
    }
    if (searches % SEARCHES_PER_REPORT === 0) reportProgress("local beams", plan.score());
  }
  return allNear === plan ? plan.copy() : allNear;
}

/** The cell of one of the tiles furthest from home, among those further than `beyond`; -1 if there is none. */
function farCell(plan: Plan, beyond: int, failures: Uint8Array, random: Random): int {
  let chosen = -1;
  let greatest: float = 0;
  for (let i = 0; i < plan.cells.length; i++) {
    const cell = plan.cells[i];
    const away = distance(cell, plan.board[cell]);
    if (away <= beyond || away + JITTER <= greatest || failures[cell] >= MAX_FAILURES) continue;
    const claim = away + JITTER * random.fraction();
    if (claim <= greatest) continue;
    greatest = claim;
    chosen = cell;
  }
  return chosen;
}

function distanceAround(plan: Plan, cell: int): int {
  let sum = 0;
  for (let row = max(0, rowOf(cell) - 2); row < min(plan.size, rowOf(cell) + 3); row++) {
    for (let column = max(0, columnOf(cell) - 2); column < min(plan.size, columnOf(cell) + 3); column++) {
      sum += distance(cellAt(row, column), plan.board[cellAt(row, column)]);
    }
  }
  return sum;
}

/** Searches the cells within `reach` of `cell`, and plays the line that lowers the value most, if any does. */
function improve(plan: Plan, area: Area, cell: int, reach: int, width: int, budget: Budget): void {
  area.start(plan, rowOf(cell) - reach, columnOf(cell) - reach, 2 * reach + 1, width);
  let best: float = 0;
  while (area.beam.depth < DEPTH && !budget.expired() && area.advance(width, budget)) {
    if (area.valueChange(plan.penalty) >= best) continue;
    best = area.valueChange(plan.penalty);
    area.beam.keep(area.beam.slot(0));
  }
  plan.playAll(area.beam.kept());
}

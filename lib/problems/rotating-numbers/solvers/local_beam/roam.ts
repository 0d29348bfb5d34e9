import type { float, int } from "../../../../host/numbers.ts";
import type { Budget } from "../../../../kit/budget.ts";
import type { Random } from "../../../../kit/random.ts";
import { reportProgress } from "../../../../kit/report.ts";
import { around, CELLS, columnOf, distance, rowOf, STRIDE } from "../grid.ts";
import type { Plan } from "../plan.ts";
import { Area } from "./area.ts";

/** Tiles further from home than this are dealt with first. */
const NEAR = 6;
/** A tile's priority is its distance plus a random share of this. */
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
  let allNear: Plan | undefined;
  for (let searches = 0; !budget.expired(); searches++) {
    budget.spend(PICK_NANOSECONDS * plan.cells.length);
    const far = farCell(plan, NEAR, failures, random);
    if (far === undefined) allNear ??= plan.copy();
    const cell = far ?? farCell(plan, 0, failures, random);
    if (cell === undefined) break;
    // A nearly solved area stays nearly solved unless the search is wider.
    const widening = failures[cell] > 0 ? RETRY_WIDENING : distanceAround(plan, cell) <= NEARLY_SOLVED ? 2 : 1;
    const reach = failures[cell] > 0 ? 1 + failures[cell] : REACH;
    const turns = bestLine(plan, area, cell, reach, widening * width, budget);
    plan.playAll(turns);
    if (turns.length === 0) failures[cell]++;
    else for (const other of plan.cells) if (distance(other, cell) <= NEAR) failures[other] = 0;
    if (searches % SEARCHES_PER_REPORT === 0) reportProgress("local beams", plan.score());
  }
  return allNear ?? plan.copy();
}

/** The cell of one of the tiles furthest from home, among those further than `beyond`, if there is one. */
function farCell(plan: Plan, beyond: int, failures: Uint8Array, random: Random): int | undefined {
  let chosen: int | undefined;
  let greatest: float = 0;
  for (const cell of plan.cells) {
    const away = distance(cell, plan.board[cell]);
    if (away <= beyond || away + JITTER <= greatest || failures[cell] >= MAX_FAILURES) continue;
    const priority = away + JITTER * random.fraction();
    if (priority <= greatest) continue;
    greatest = priority;
    chosen = cell;
  }
  return chosen;
}

function distanceAround(plan: Plan, cell: int): int {
  const { first, last, span } = around(cell, 2, plan.size);
  let sum = 0;
  for (let start = first; start <= last; start += STRIDE) {
    for (let at = start; at <= start + span; at++) sum += distance(at, plan.board[at]);
  }
  return sum;
}

/** The turns within `reach` of `cell` that lower the value most; none if no line does. */
function bestLine(plan: Plan, area: Area, cell: int, reach: int, width: int, budget: Budget): int[] {
  area.start(plan, rowOf(cell) - reach, columnOf(cell) - reach, 2 * reach + 1, width);
  let best: float = 0;
  while (area.beam.depth < DEPTH && !budget.expired() && area.advance(width, budget)) {
    if (area.valueChange(plan.penalty) >= best) continue;
    best = area.valueChange(plan.penalty);
    area.beam.keep(area.beam.slot(0));
  }
  return area.beam.kept();
}

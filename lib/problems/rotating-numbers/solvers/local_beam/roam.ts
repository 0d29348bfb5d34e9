import type { Budget } from "../../../../kit/budget.ts";
import type { Random } from "../../../../kit/random.ts";
import { reportProgress } from "../../../../kit/report.ts";
import { around, CELLS, cellsIn, distance, type Square, totalDistance, type Turn } from "../grid.ts";
import type { Plan } from "../plan.ts";
import { Area, turnsOf } from "./area.ts";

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
export function roam(plan: Plan, width: number, budget: Budget, random: Random): Plan {
  const area = new Area(plan.size, RETRY_WIDENING * width);
  const failures = new Uint8Array(CELLS);
  let allNear: Plan | undefined;
  for (let searches = 0; !budget.expired(); searches++) {
    budget.spend(PICK_NANOSECONDS * plan.cells.length);
    const far = farCell(plan, NEAR, failures, random);
    if (far === undefined) allNear ??= plan.after([]);
    const cell = far ?? farCell(plan, 0, failures, random);
    if (cell === undefined) break;
    // A nearly solved area stays nearly solved unless the search is wider.
    const isNearlySolved = totalDistance(plan.board, cellsIn(around(cell, 2), plan.size)) <= NEARLY_SOLVED;
    const widening = failures[cell] > 0 ? RETRY_WIDENING : isNearlySolved ? 2 : 1;
    const reach = failures[cell] > 0 ? 1 + failures[cell] : REACH;
    const turns = bestLine(plan, area, around(cell, reach), widening * width, budget);
    plan.play(turns);
    if (turns.length === 0) failures[cell]++;
    else for (const other of plan.cells) if (distance(other, cell) <= NEAR) failures[other] = 0;
    if (searches % SEARCHES_PER_REPORT === 0) reportProgress("local beams", plan.score());
  }
  return allNear ?? plan.after([]);
}

/** The cell of one of the tiles furthest from home, among those further than `beyond`, if there is one. */
function farCell(plan: Plan, beyond: number, failures: Uint8Array, random: Random): number | undefined {
  let chosen: number | undefined;
  let greatest = 0;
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

/** The turns inside `square` that lower the value most; none if no line does. */
function bestLine(plan: Plan, area: Area, square: Square, width: number, budget: Budget): Turn[] {
  area.start(plan, square, width);
  let best = 0;
  while (area.beam.depth < DEPTH && !budget.expired() && area.advance(width, budget)) {
    if (area.valueChange(plan.penalty) >= best) continue;
    best = area.valueChange(plan.penalty);
    area.beam.keep(area.beam.slot(0));
  }
  return turnsOf(area.beam.kept());
}

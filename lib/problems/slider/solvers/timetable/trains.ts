/**
 * A train is the blocks on a straight or L-shaped path from a hole, dropped one after another. Digging through cheap
 * blocks pays only once those behind them follow, which edits of single blocks seldom get to see.
 *
 * @module
 */
import { DOWN, isAcross, NOWHERE, RIGHT, STEPS } from "../grid.ts";
import type { Editor } from "./editor.ts";
import { type Leg, NONE } from "./legs.ts";

const MAX_BLOCKS = 12;
/** A block joins a train only if it gives up at most this many legs. */
const MAX_LEGS_PER_BLOCK = 2;

/** A block of a train, by the leg that brought it onto the path, and the corner that it must turn; else `NOWHERE`. */
interface Wagon {
  arrival: Leg;
  corner: number;
}

/** Enters a train that sets off at `time`, if a random path has one that is good enough. */
export function proposeTrain(editor: Editor, time: number): boolean {
  const { puzzle, legs, random } = editor;
  const hole = puzzle.holes[random.below(puzzle.holes.length)];
  const wagons = randomPath(editor, hole, time);
  wagons.length = wagons.length < 2 ? 0 : bestLength(editor, wagons, time);
  let slot = time - 1;
  for (const { arrival: { block, to: cell, next: old }, corner } of wagons) {
    if (old?.next) editor.erase(old.next);
    const free = legs.freeAfter(slot);
    if (free === NONE) return false;
    slot = old && old.slot > slot && old.slot < free ? old.slot : free;
    const route = corner === NOWHERE
      ? [puzzle.move(cell, hole)]
      : [puzzle.move(cell, corner), puzzle.move(corner, hole)];
    editor.impose(old ?? block.newLeg(slot), slot, route);
  }
  return wagons.length > 0;
}

/** The blocks on a random path, nearest first. */
function randomPath({ timetable, puzzle, legs, random }: Editor, hole: number, time: number): Wagon[] {
  const board = timetable.history.boardAt(time);
  const wagons: Wagon[] = [];
  let step = STEPS[random.below(4)];
  let corner = NOWHERE;
  const turning = hole + step * random.between(1, 2 * puzzle.size);
  for (let cell = hole + step; wagons.length < MAX_BLOCKS && puzzle.isFloor(cell); cell += step) {
    if (board.isTaken(cell)) wagons.push({ arrival: legs.occupant(cell, time)!, corner });
    if (cell !== turning) continue;
    corner = cell;
    step = (isAcross(step) ? DOWN : RIGHT) * (random.bits() < 0 ? 1 : -1);
    // Without a stopper, no block can turn the corner.
    if (!board.isTaken(corner - step)) return [];
  }
  return wagons;
}

/** How many of the wagons make the best train, or 0 if even that falls below the floor. */
function bestLength({ timetable: { scores }, floor }: Editor, wagons: Wagon[], time: number): number {
  let { multiplier, price } = scores.at(time);
  let [score, moves] = [scores.score, 0];
  let [best, bestScore] = [0, floor - 1];
  const replaced: Leg[] = [];
  for (const [index, { arrival, corner }] of wagons.entries()) {
    for (let leg = arrival.next, count = 0; leg; leg = leg.next) {
      if (count++ === MAX_LEGS_PER_BLOCK) return best;
      score -= scores.earnings(leg) - leg.worth * moves;
      // Of two legs that both go, the earlier one no longer delays the later one.
      for (const other of replaced) score -= other.slot < leg.slot ? other.moves * leg.worth : leg.moves * other.worth;
      price -= leg.worth;
      replaced.push(leg);
    }
    const ownMoves = corner === NOWHERE ? 1 : 2;
    moves += ownMoves;
    score += arrival.block.worth * (multiplier + 1 - moves) - ownMoves * price;
    if (index > 0 && score > bestScore) [best, bestScore] = [index + 1, score];
  }
  return best;
}

/**
 * Iterated local search, for changes that pay only once other blocks have made use of them, such as a new stopper.
 * A kick is a change that may lose a turn or two. The blocks near it then look for gains, and all of it is kept or undone
 * together.
 *
 * @module
 */
import type { int } from "../../../../host/numbers.ts";
import { IndexSet } from "../../../../kit/index_set.ts";
import { intParameter, parameter } from "../../../../kit/parameter.ts";
import { CELLS, NOWHERE, stepOf } from "../grid.ts";
import { NONE } from "./legs.ts";
import type { Neighbourhood } from "./neighbourhood.ts";
import type { Timetable } from "./timetable.ts";

/** A kick may lose up to this many turns, at the price of a turn where it lands. */
const KICK_TURNS = parameter("kick_turns", 4, 0.5, 10);
/** The changes tried after a kick, for each block near it. */
const TRIES_PER_BLOCK = intParameter("tries_per_block", 14, 1, 40);
const MAX_TRIES = 400;

/** The blocks that the present kick may concern. */
const nearby = new IndexSet(CELLS);

/** Tries one kick, and keeps the outcome if it loses at most `tolerance` points. Requires an empty journal. */
export function kick(neighbourhood: Neighbourhood, tolerance: int): void {
  const { timetable, random } = neighbourhood;
  const { score } = timetable;
  const time = random.below(timetable.legs.end);
  const allowance: int = Math.floor(random.fraction() * KICK_TURNS * timetable.scores.price(time));
  if (!neighbourhood.tryAt(time, allowance)) return;
  // A leg that only moved in time opens nothing up, and keeping such losses would just blur the order.
  const plain = isPlainMove(timetable);
  const floor = plain ? score : score - tolerance;
  if (!plain && timetable.score < floor) searchNearby(neighbourhood, floor);
  if (timetable.score < floor) timetable.undoAll();
}

/** Whether the kick left one leg as long as it was, ending as it did, and touched no other. */
function isPlainMove({ puzzle, legs, journal, edits }: Timetable): boolean {
  const { old, slot, oldRoute } = journal[0];
  if (edits > 1 || old === NONE || slot === NONE) return false;
  const oldTo = puzzle.isHole(oldRoute.end()) ? NOWHERE : oldRoute.end();
  return legs.to[slot] === oldTo && legs.moves[slot] === oldRoute.moves;
}

/** Makes changes that lose nothing to the blocks near the kick, until the score is back at `floor`. */
function searchNearby(neighbourhood: Neighbourhood, floor: int): void {
  const { timetable, random } = neighbourhood;
  const { legs, journal } = timetable;
  nearby.clear();
  for (let i = 0; i < timetable.edits; i++) {
    const { old, slot, oldRoute } = journal[i];
    const time = slot === NONE ? old : slot;
    if (old !== NONE) addNeighbours(timetable, oldRoute.cells[0], time);
    else if (legs.has(time)) addNeighbours(timetable, legs.from[time], time);
    if (slot !== NONE && legs.has(time)) addNeighbours(timetable, legs.to[time], time);
  }
  let noted = 0;
  for (let tries = 0; timetable.score < floor && timetable.hasRoom(); tries++) {
    while (noted < timetable.edits) addBlock(timetable, journal[noted++].block);
    const allowed: int = TRIES_PER_BLOCK * nearby.size;
    if (tries >= Math.min(MAX_TRIES, allowed)) break;
    neighbourhood.tryFor(nearby.choose(random), 0);
  }
}

/** Adds the first block that `cell` sees in each direction at `time`. */
function addNeighbours(timetable: Timetable, cell: int, time: int): void {
  if (cell === NOWHERE) return;
  const { puzzle, legs, history } = timetable;
  const board = history.boardAt(time);
  for (let direction = 0; direction < 4; direction++) {
    const last = history.boards.slide(board, cell, direction);
    if (!puzzle.isHole(last)) addBlock(timetable, legs.occupant(last + stepOf(direction), time, NOWHERE));
  }
}

/** Adds a block, unless it is worthless and never moves. */
function addBlock({ puzzle, legs }: Timetable, block: int): void {
  if (block !== NOWHERE && (legs.first[block] < legs.end || puzzle.worth(block) > 0)) nearby.add(block);
}

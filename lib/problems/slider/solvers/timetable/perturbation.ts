/**
 * Iterated local search, for changes that pay only once other blocks have made use of them, such as a new stopper.
 * A kick is a change that may lose a turn or two. The blocks near it then look for gains, and all of it is kept or undone
 * together.
 *
 * @module
 */
import { intParameter, parameter } from "../../../../kit/parameter.ts";
import { NOWHERE, STEPS } from "../grid.ts";
import type { Block } from "./legs.ts";
import type { Neighbourhood } from "./neighbourhood.ts";
import type { Timetable } from "./timetable.ts";

/** A kick may lose up to this many turns, at the price of a turn where it lands. */
const KICK_TURNS = parameter("kick_turns", 4, 0.5, 10);
/** The changes tried after a kick, for each block near it. */
const TRIES_PER_BLOCK = intParameter("tries_per_block", 14, 1, 40);
const MAX_TRIES = 400;

/** Tries one kick, and keeps the outcome if it loses at most `tolerance` points. Requires an empty journal. */
export function kick(neighbourhood: Neighbourhood, tolerance: number): void {
  const { timetable, random } = neighbourhood;
  const before = timetable.begin();
  const time = random.below(timetable.legs.end);
  if (!neighbourhood.tryAt(time, Math.floor(random.fraction() * KICK_TURNS * timetable.scores.at(time).price))) return;
  // A leg that only moved in time opens nothing up, and keeping such losses would just blur the order.
  const plain = isPlainMove(timetable);
  const floor = plain ? before.score : before.score - tolerance;
  if (!plain && timetable.score < floor) searchNearby(neighbourhood, floor);
  if (timetable.score < floor) timetable.undo(before);
}

/** Whether the kick left one leg as long as it was, ending as it did, and touched no other. */
function isPlainMove({ puzzle, journal }: Timetable): boolean {
  const { leg, route } = journal[0];
  if (journal.length > 1 || leg.moves !== route.length) return false;
  const { to } = route[route.length - 1];
  return leg.to === (puzzle.isHole(to) ? NOWHERE : to);
}

/** Makes changes that lose nothing to the blocks near the kick, until the score is back at `floor`. */
function searchNearby(neighbourhood: Neighbourhood, floor: number): void {
  const { timetable, random } = neighbourhood;
  const { journal } = timetable;
  const nearby: Block[] = [];
  for (const { leg: { from, to, slot } } of journal) {
    addNeighbours(nearby, timetable, from, slot);
    if (to !== NOWHERE && to !== from) addNeighbours(nearby, timetable, to, slot);
  }
  for (let tries = 0, noted = 0; timetable.score < floor; tries++) {
    while (noted < journal.length) add(nearby, journal[noted++].leg.block);
    if (tries >= Math.min(MAX_TRIES, TRIES_PER_BLOCK * nearby.length)) break;
    neighbourhood.tryFor(nearby[random.below(nearby.length)], 0);
  }
}

/** Adds the first block that `cell` sees in each direction at `time`. */
function addNeighbours(nearby: Block[], { puzzle, legs, history }: Timetable, cell: number, time: number): void {
  const board = history.boardAt(time);
  for (const step of STEPS) {
    const last = board.slide(cell, step);
    const arrival = puzzle.isHole(last) ? undefined : legs.occupant(last + step, time);
    if (arrival) add(nearby, arrival.block);
  }
}

/** Adds a block, unless it is worthless and never moves. */
function add(nearby: Block[], block: Block): void {
  if ((block.origin.next || block.worth > 0) && !nearby.includes(block)) nearby.push(block);
}

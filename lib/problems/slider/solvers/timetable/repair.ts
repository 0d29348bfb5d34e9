/**
 * An ejection chain, which makes a timetable legal again after an edit. A leg that the change has touched gets its way,
 * and the board is rearranged for it; any other leg gives way. Each repair is an edit too, and may call for the next.
 *
 * @module
 */
import { trailingZeros } from "../../../../host/numbers.ts";
import type { Random } from "../../../../kit/random.ts";
import type { Board } from "../board.ts";
import { cellOn, NOWHERE, STEPS } from "../grid.ts";
import type { Editor } from "./editor.ts";
import { type Leg, MAX_MOVES, NONE, type Route } from "./legs.ts";

/** Repair is given up after this many edits. Longer chains of repairs cost more than they find. */
const MAX_EDITS = 6;
/** A change that puts this many legs in doubt at once is given up: it is seldom repaired at a profit. */
const MAX_SUSPECTS = 20;

/** What stops a leg: a block in `cell`, or else the lack of a stopper there. */
interface Fault {
  cell: number;
  blocked: boolean;
}

/** Repairs every broken leg. Returns false, for the change to be undone, once that takes too much score or work. */
export function repair(editor: Editor): boolean {
  const { timetable, legs } = editor;
  const { journal, suspects, history } = timetable;
  const editLimit = journal.length + MAX_EDITS;
  while (timetable.score >= editor.floor && suspects.length < MAX_SUSPECTS) {
    if (suspects.length === 0) return true;
    const leg = legs.bySlot[suspects.pop()!];
    const fault = leg && firstFault(history.seenBy(leg, leg.slot), leg.route);
    if (!fault) continue;
    if (journal.length >= editLimit) return false;
    suspects.push(leg.slot); // It may have a second fault.
    if (!(timetable.hasEdited(leg.block) ? makeWay(editor, leg, fault) : giveWay(editor, leg, fault))) return false;
  }
  return false;
}

function firstFault(board: Board, route: Route): Fault | undefined {
  for (const move of route) {
    const faults = board.faults(move);
    if (faults === 0) continue;
    const blockers = faults & move.path;
    if (blockers === 0) return { cell: cellOn(move.line, trailingZeros(faults)), blocked: false };
    // The farthest blocker goes first, since the others may want to follow it along this line.
    const place = move.to > move.from ? 31 - Math.clz32(blockers) : trailingZeros(blockers);
    return { cell: cellOn(move.line, place), blocked: true };
  }
}

/** Finds the leg another route, or else a time when its own is open. */
function giveWay(editor: Editor, leg: Leg, { cell, blocked }: Fault): boolean {
  const { timetable, legs, random } = editor;
  if (editor.send(leg, leg.slot, leg.to, oneIn(2, random) ? MAX_MOVES : leg.moves)) return true;
  if (leg.worth === 0 && oneIn(2, random)) {
    return oneIn(4, random) ? editor.erase(leg) : editor.pushAside(leg, leg.slot);
  }
  if (!blocked) {
    const departure = legs.lastDeparture(cell, leg.slot);
    if (departure && timetable.hasEdited(departure.block)) return editor.putBefore(leg, departure);
    const arrival = legs.nextArrival(cell, leg.slot);
    return arrival !== undefined && editor.putAfter(leg, arrival);
  }
  const arrival = legs.occupant(cell, leg.slot, leg.block);
  if (!arrival) return false;
  if (!timetable.hasEdited(arrival.block)) return clear(editor, arrival, leg);
  if (arrival.next && (arrival.slot === NONE || oneIn(2, random))) return editor.putAfter(leg, arrival.next);
  return arrival.slot === NONE ? !leg.next && editor.erase(leg) : editor.putBefore(leg, arrival);
}

function makeWay(editor: Editor, leg: Leg, { cell, blocked }: Fault): boolean {
  if (!blocked) return fill(editor, cell, leg);
  const arrival = editor.legs.occupant(cell, leg.slot, leg.block);
  return arrival !== undefined && !editor.timetable.hasEdited(arrival.block) && clear(editor, arrival, leg);
}

/** Has the block of `arrival` gone by the time of `leg`: it comes later or never, leaves sooner, or is pushed aside. */
function clear(editor: Editor, arrival: Leg, leg: Leg): boolean {
  const { timetable, legs, random } = editor;
  const { block, next: departure } = arrival;
  if (arrival.slot !== NONE && oneIn(2, random)) {
    if (oneIn(3, random)) return editor.putAfter(arrival, leg);
    return oneIn(2, random) ? editor.erase(arrival) : editor.pushAside(arrival, arrival.slot);
  }
  const slot = legs.freeBefore(leg.slot);
  if (slot <= arrival.slot) return false;
  if (departure && !(block.worth > 0 && oneIn(4, random))) return editor.retime(departure, slot);
  const exit = block.newLeg(slot);
  if (!departure && block.worth > 0 && editor.send(exit, slot, NOWHERE)) return true;
  const mayShorten = departure && departure.moves > 1 && oneIn(4, random);
  return (mayShorten || editor.canLose(timetable.scores.at(slot).price)) && editor.pushAside(exit, slot);
}

/** Has a stopper in `cell` at the time of `leg`: one that stays longer, comes sooner, or is fetched. */
function fill(editor: Editor, cell: number, leg: Leg): boolean {
  const { timetable, legs, random } = editor;
  const departure = legs.lastDeparture(cell, leg.slot);
  if (departure && !timetable.hasEdited(departure.block) && oneIn(2, random)) {
    return departure.block.worth === 0 && oneIn(4, random) ? editor.erase(departure) : editor.putAfter(departure, leg);
  }
  const arrival = legs.nextArrival(cell, leg.slot);
  if (arrival && !timetable.hasEdited(arrival.block) && !oneIn(4, random)) return editor.putBefore(arrival, leg);
  return fetchStopper(editor, cell, leg);
}

/** Parks in `cell`, just before `leg`, a block that is one move away. */
function fetchStopper(editor: Editor, cell: number, leg: Leg): boolean {
  const { timetable, puzzle, legs, random } = editor;
  const slot = legs.freeBefore(leg.slot);
  if (slot === NONE || puzzle.isHole(cell)) return false;
  const board = timetable.history.boardAt(slot);
  if (board.isTaken(cell)) return false;
  const shuffle = random.below(4);
  for (let turn = 0; turn < 4; turn++) {
    const step = STEPS[turn ^ shuffle];
    const last = board.slide(cell, step);
    if (puzzle.isHole(last) || (last !== cell && !board.isTaken(cell - step))) continue;
    const arrival = legs.occupant(last + step, slot, leg.block);
    if (!arrival) continue;
    // From beside a hole's line a block drops in two moves, so one that needed more may come for free.
    const mayShorten = arrival.next && arrival.next.moves > 2;
    if (!mayShorten && !editor.canLose(timetable.scores.at(slot).price)) return false;
    return editor.park(arrival.block.newLeg(slot), slot, [puzzle.move(arrival.to, cell)]);
  }
  return false;
}

function oneIn(count: number, random: Random): boolean {
  return random.below(count) === 0;
}

/**
 * An ejection chain, which makes a timetable legal again after an edit. A leg that the change has touched gets its way,
 * and the board is rearranged for it; any other leg gives way. Each repair is an edit too, and may call for the next.
 *
 * @module
 */
import { type int, trailingZeros } from "../../../../host/numbers.ts";
import type { Random } from "../../../../kit/random.ts";
import { lineThrough, NOWHERE, pathMask, placeOn, stepOf, stepTowards } from "../grid.ts";
import type { Editor } from "./editor.ts";
import { NONE } from "./legs.ts";
import { MAX_MOVES } from "./route.ts";

/** Repair is given up after this many edits. Longer chains of repairs cost more than they find. */
const MAX_EDITS = 6;

/** What stops a leg: a block in `cell`, or else the lack of a stopper there. */
interface Fault {
  cell: int;
  blocked: boolean;
}

/** Repairs every broken leg. Returns false, for the change to be undone, once that takes too much score or work. */
export function repair(editor: Editor): boolean {
  const { timetable, legs } = editor;
  const editLimit = timetable.edits + MAX_EDITS;
  while (timetable.score >= editor.floor && !timetable.hasTooManySuspects()) {
    const leg = timetable.nextSuspect();
    if (leg === NONE) return true;
    const fault = legs.has(leg) ? firstFault(editor, leg) : undefined;
    if (!fault) continue;
    if (timetable.edits >= editLimit) return false;
    timetable.suspect(leg); // It may have a second fault.
    const repaired = timetable.hasEdited(legs.block[leg]) ? makeWay(editor, leg, fault) : giveWay(editor, leg, fault);
    if (!repaired) return false;
  }
  return false;
}

function firstFault(editor: Editor, leg: int): Fault | undefined {
  const { timetable, legs, boards } = editor;
  const board = timetable.history.boardAt(leg);
  let fault: Fault | undefined;
  boards.toggle(board, legs.from[leg]);
  for (let i = 0; i < legs.moves[leg] && !fault; i++) {
    fault = faultOfMove(editor, board, legs.cell(leg, i), legs.cell(leg, i + 1));
  }
  boards.toggle(board, legs.from[leg]);
  return fault;
}

function faultOfMove({ puzzle, boards }: Editor, board: int, from: int, to: int): Fault | undefined {
  const line = lineThrough(from, to);
  const blockers = boards.mask(board, line) & pathMask(line, from, to);
  if (blockers !== 0) {
    // The farthest blocker goes first, since the others may want to follow it along this line.
    const start = placeOn(line, from);
    const steps = to > from ? 31 - Math.clz32(blockers) - start : start - trailingZeros(blockers);
    return { cell: from + steps * stepTowards(from, to), blocked: true };
  }
  const stopper = puzzle.stopperOf(from, to);
  return stopper === NOWHERE || boards.isTaken(board, stopper) ? undefined : { cell: stopper, blocked: false };
}

/** Finds the leg another route, or else a time when its own is open. */
function giveWay(editor: Editor, leg: int, { cell, blocked }: Fault): boolean {
  const { timetable, legs, random } = editor;
  const block = legs.block[leg];
  if (editor.send(block, leg, leg, legs.to[leg], oneIn(2, random) ? MAX_MOVES : legs.moves[leg])) return true;
  if (legs.worth(leg) === 0 && oneIn(2, random)) {
    return oneIn(4, random) ? editor.erase(leg) : editor.pushAside(block, leg, leg, legs.next[leg]);
  }
  if (!blocked) {
    const departure = legs.lastDeparture(cell, leg);
    if (departure !== NONE && timetable.hasEdited(legs.block[departure])) return editor.putBefore(leg, departure);
    return editor.putAfter(leg, legs.nextArrival(cell, leg));
  }
  const blocker = legs.occupant(cell, leg, block);
  if (blocker === NOWHERE) return false;
  if (!timetable.hasEdited(blocker)) return clear(editor, cell, leg);
  const arrival = legs.before(blocker, leg);
  const departure = legs.after(blocker, arrival);
  if (departure < legs.end && (arrival === NONE || oneIn(2, random))) return editor.putAfter(leg, departure);
  if (arrival !== NONE) return editor.putBefore(leg, arrival);
  return legs.next[leg] === legs.end && editor.erase(leg);
}

function makeWay(editor: Editor, leg: int, { cell, blocked }: Fault): boolean {
  return blocked ? clear(editor, cell, leg) : fill(editor, cell, leg);
}

/** Has the block in `cell` gone by the time of `leg`: it comes later or never, leaves sooner, or is pushed aside. */
function clear(editor: Editor, cell: int, leg: int): boolean {
  const { timetable, puzzle, legs, random } = editor;
  const blocker = legs.occupant(cell, leg, legs.block[leg]);
  if (blocker === NOWHERE || timetable.hasEdited(blocker)) return false;
  const arrival = legs.before(blocker, leg);
  const departure = legs.after(blocker, arrival);
  if (arrival !== NONE && oneIn(2, random)) {
    if (oneIn(3, random)) return editor.putAfter(arrival, leg);
    return oneIn(2, random) ? editor.erase(arrival) : editor.pushAside(blocker, arrival, arrival, departure);
  }
  const slot = legs.freeBefore(leg);
  if (slot <= arrival) return false;
  const valuable = puzzle.worth(blocker) > 0;
  if (departure < legs.end && !(valuable && oneIn(4, random))) return editor.retime(departure, slot, true);
  if (departure === legs.end && valuable && editor.send(blocker, NONE, slot, NOWHERE, MAX_MOVES)) return true;
  const mayShorten = departure < legs.end && legs.moves[departure] > 1 && oneIn(4, random);
  return (mayShorten || editor.canAffordMove(slot)) && editor.pushAside(blocker, NONE, slot, departure);
}

/** Has a stopper in `cell` at the time of `leg`: one that stays longer, comes sooner, or is fetched. */
function fill(editor: Editor, cell: int, leg: int): boolean {
  const { timetable, puzzle, legs, random } = editor;
  const departure = legs.lastDeparture(cell, leg);
  if (departure !== NONE && !timetable.hasEdited(legs.block[departure]) && oneIn(2, random)) {
    const needless = puzzle.worth(legs.block[departure]) === 0 && oneIn(4, random);
    return needless ? editor.erase(departure) : editor.putAfter(departure, leg);
  }
  const arrival = legs.nextArrival(cell, leg);
  const comesLater = arrival < legs.end && !timetable.hasEdited(legs.block[arrival]);
  return comesLater && !oneIn(4, random) ? editor.putBefore(arrival, leg) : fetchStopper(editor, cell, leg);
}

/** Parks in `cell`, just before `leg`, a block that is one move away. */
function fetchStopper(editor: Editor, cell: int, leg: int): boolean {
  const { timetable, puzzle, legs, boards, random } = editor;
  const slot = legs.freeBefore(leg);
  if (slot === NONE || puzzle.isHole(cell)) return false;
  const board = timetable.history.boardAt(slot);
  if (boards.isTaken(board, cell)) return false;
  const shuffle = random.bits() & 3;
  for (let turn = 0; turn < 4; turn++) {
    const step = stepOf(turn ^ shuffle);
    const last = boards.slide(board, cell, turn ^ shuffle);
    if (puzzle.isHole(last) || (last !== cell && !boards.isTaken(board, cell - step))) continue;
    const block = legs.occupant(last + step, slot, legs.block[leg]);
    if (block === NOWHERE) continue;
    // From beside a hole's line a block drops in two moves, so one that needed more may come for free.
    const next = legs.upcoming(block, slot);
    const mayShorten = next < legs.end && legs.moves[next] > 2;
    return (mayShorten || editor.canAffordMove(slot)) && editor.step(block, slot, last + step, cell);
  }
  return false;
}

function oneIn(count: int, random: Random): boolean {
  return random.below(count) === 0;
}

/**
 * The first edit of a change: a random one of one block or a few, made for their good and with no regard for the others.
 * Each function returns false if the edit that it drew cannot be made.
 *
 * @module
 */
import type { int } from "../../../../host/numbers.ts";
import type { Random } from "../../../../kit/random.ts";
import { NOWHERE } from "../grid.ts";
import type { Editor } from "./editor.ts";
import { NONE } from "./legs.ts";
import { MAX_MOVES } from "./route.ts";
import { proposeTrain } from "./trains.ts";

/** Out of 128 proposals: those that drop a block with no drop yet, form a train, and move a run of legs. */
const NEW_DROPS = 6;
const TRAINS = 8;
const RUNS = 5;
const MAX_RUN = 12;
/** Percentages of the edits of a drop. The rest erase it, or push a worthless block aside instead. */
const DROP_RETIMES = 40;
const DROP_FORCINGS = 35;
const DROP_SPLITS = 17;
/** Percentages of the edits of a park. The rest turn it into a drop. */
const PARK_RETIMES = 35;
const PARK_ERASURES = 25;
const PARK_PUSHES = 15;
const PARK_WANDERS = 15;
/** A jump in time is up to 2^k slots long, with k drawn evenly from this up. Shorter ones seldom pass a leg. */
const LEAST_JUMP_BITS = 4;

/** The legs that `moveRun` moves. */
const run = new Int32Array(MAX_RUN);

/** An edit at about the slot `time`. Requires a puzzle with a block. */
export function proposeAt(editor: Editor, time: int): boolean {
  const { puzzle, legs, random } = editor;
  const kind = random.bits() & 127;
  // Trains lean to early times, when the lines are still full.
  if (kind < TRAINS) return proposeTrain(editor, coin(random) ? time : random.between(0, time));
  if (kind < TRAINS + RUNS) return moveRun(editor, time);
  const leg = kind < TRAINS + RUNS + NEW_DROPS ? NONE : legs.near(time);
  return leg === NONE ? addDrop(editor, puzzle.blocks[random.below(puzzle.blocks.length)]) : changeLeg(editor, leg);
}

/** An edit of `block`. */
export function proposeFor(editor: Editor, block: int): boolean {
  const { legs, random } = editor;
  let leg = legs.first[block];
  if (leg === legs.end) return addDrop(editor, block);
  while (legs.next[leg] < legs.end && coin(random)) leg = legs.next[leg];
  return changeLeg(editor, leg);
}

function changeLeg(editor: Editor, leg: int): boolean {
  return editor.legs.to[leg] === NOWHERE ? changeDrop(editor, leg) : changePark(editor, leg);
}

/** Moves a few consecutive legs together, so that those which depend on each other stay in order. */
function moveRun(editor: Editor, front: int): boolean {
  const { legs, random, timetable: { scores } } = editor;
  const direction = coin(random) ? 1 : -1;
  const wanted = random.between(2, random.between(2, MAX_RUN));
  let count: int = 0;
  for (let slot = front; slot >= 0 && slot < legs.end && count < wanted; slot -= direction) {
    run[count] = slot;
    count += legs.has(slot) ? 1 : 0;
  }
  let slot: int = front + direction * (1 + jump(editor));
  if (count < 2 || slot < 0 || slot >= legs.end) return false;
  const back = run[count - 1];
  const gain = direction > 0 ? scores.swapGain(back, front + 1, slot) : scores.swapGain(slot, front, back + 1);
  if (gain === 0 || scores.score + gain < editor.floor) return false;
  for (let i = 0; i < count && slot >= 0 && slot < legs.end; i++) {
    slot = direction > 0 ? legs.freeAfter(slot) : legs.freeBefore(slot);
  }
  // The front leg goes first and farthest, so that none passes another of the run.
  for (let i = 0; i < count; i++) {
    if (!legs.canMove(run[i], slot)) return false;
    editor.imposeTime(run[i], slot);
    slot = direction > 0 ? legs.freeBefore(slot) : legs.freeAfter(slot);
  }
  return true;
}

function addDrop(editor: Editor, block: int): boolean {
  const { puzzle, legs, random } = editor;
  const last = legs.before(block, legs.end);
  if (puzzle.worth(block) === 0 || legs.placeAfter(block, last) === NOWHERE) return false;
  const slot = coin(random) ? legs.freeAfter(random.between(last, legs.end - 1)) : earlier(editor, legs.end);
  if (slot <= last || slot === legs.end) return false;
  return editor.send(block, NONE, slot, NOWHERE, MAX_MOVES) || editor.forceDrop(block, NONE, slot);
}

function changeDrop(editor: Editor, leg: int): boolean {
  const { legs, random } = editor;
  const block = legs.block[leg];
  let percent = random.below(100);
  if ((percent -= DROP_RETIMES) < 0) return editor.retime(leg, near(editor, leg), coin(random));
  if ((percent -= DROP_FORCINGS) < 0) {
    const slot = coin(random) ? leg : near(editor, leg);
    return legs.canMove(leg, slot) && editor.forceDrop(block, leg, slot);
  }
  if (percent < DROP_SPLITS) return splitDrop(editor, leg);
  if (legs.worth(leg) === 0) return coin(random) ? editor.erase(leg) : editor.pushAside(block, leg, leg, legs.end);
  return editor.isExpendable(leg) && editor.erase(leg);
}

/** Makes the first moves of a drop early, so that the block waits where it is less in the way, or of use. */
function splitDrop(editor: Editor, leg: int): boolean {
  const { legs, random } = editor;
  const slot = earlier(editor, leg);
  if (legs.moves[leg] < 2 || !legs.canMove(leg, slot)) return false;
  const moves = random.between(1, legs.moves[leg] - 1);
  if (coin(random)) return editor.wander(legs.block[leg], NONE, slot, moves);
  return editor.travel(legs.block[leg], NONE, slot, legs.cell(leg, moves), moves) && editor.reconnect(leg);
}

function changePark(editor: Editor, leg: int): boolean {
  const { legs, random } = editor;
  const block = legs.block[leg];
  const next = legs.next[leg];
  let percent = random.below(100);
  if ((percent -= PARK_RETIMES) < 0) return editor.retime(leg, near(editor, leg), coin(random));
  if ((percent -= PARK_ERASURES) < 0) return editor.erase(leg);
  const slot = coin(random) ? leg : near(editor, leg);
  if (!legs.canMove(leg, slot)) return false;
  if ((percent -= PARK_PUSHES) < 0) return editor.pushAside(block, leg, slot, next);
  if (percent < PARK_WANDERS) {
    return editor.wander(block, leg, slot, random.between(1, Math.min(MAX_MOVES, legs.moves[leg] + 1)));
  }
  if (next < legs.end && !(legs.next[next] === legs.end && editor.erase(next))) return false;
  return editor.send(block, leg, slot, NOWHERE, MAX_MOVES);
}

/** A free slot before or after `time`; `NONE` or `end` if it falls outside. */
function near(editor: Editor, time: int): int {
  return coin(editor.random) ? editor.legs.freeAfter(time + jump(editor)) : earlier(editor, time);
}

function earlier(editor: Editor, time: int): int {
  return editor.legs.freeBefore(time - jump(editor));
}

function jump({ legs, random }: Editor): int {
  const scales = 32 - Math.clz32(legs.end) - LEAST_JUMP_BITS;
  return random.bits() >>> (32 - LEAST_JUMP_BITS - random.below(scales));
}

function coin(random: Random): boolean {
  return random.bits() < 0;
}

/**
 * The first edit of a change: a random one of one block or a few, made for their good and with no regard for the others.
 * Each function returns false if the edit that it drew cannot be made.
 *
 * @module
 */
import type { Random } from "../../../../kit/random.ts";
import { NOWHERE } from "../grid.ts";
import type { Editor } from "./editor.ts";
import { type Block, type Leg, MAX_MOVES, NONE } from "./legs.ts";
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

/** An edit at about the slot `time`. Requires a puzzle with a block. */
export function proposeAt(editor: Editor, time: number): boolean {
  const { legs, random } = editor;
  const kind = random.bits() & 127;
  // Trains lean to early times, when the lines are still full.
  if (kind < TRAINS) return proposeTrain(editor, coin(random) ? time : random.between(0, time));
  if (kind < TRAINS + RUNS) return moveRun(editor, time);
  const leg = kind < TRAINS + RUNS + NEW_DROPS ? undefined : legs.near(time);
  return leg ? changeLeg(editor, leg) : addDrop(editor, legs.blocks[random.below(legs.blocks.length)]);
}

/** An edit of `block`. */
export function proposeFor(editor: Editor, block: Block): boolean {
  let leg = block.origin.next;
  while (leg?.next && coin(editor.random)) leg = leg.next;
  return leg ? changeLeg(editor, leg) : addDrop(editor, block);
}

function changeLeg(editor: Editor, leg: Leg): boolean {
  return leg.to === NOWHERE ? changeDrop(editor, leg) : changePark(editor, leg);
}

/** Moves a few consecutive legs together, so that those which depend on each other stay in order. */
function moveRun(editor: Editor, front: number): boolean {
  const { legs, random, timetable: { scores } } = editor;
  const direction = coin(random) ? 1 : -1;
  const wanted = random.between(2, random.between(2, MAX_RUN));
  let slot = front + direction * (1 + jump(editor));
  if (slot < 0 || slot >= legs.end) return false;
  const run: Leg[] = [];
  for (let at = front; at >= 0 && at < legs.end && run.length < wanted; at -= direction) {
    const leg = legs.bySlot[at];
    if (leg) run.push(leg);
  }
  if (run.length < 2) return false;
  const back = run[run.length - 1].slot;
  const gain = direction > 0 ? scores.swapGain(back, front + 1, slot) : scores.swapGain(slot, front, back + 1);
  if (gain === 0 || !editor.canLose(-gain)) return false;
  const slots: number[] = [];
  while (slots.length < run.length && slot !== NONE) {
    slots.push(slot = direction > 0 ? legs.freeAfter(slot) : legs.freeBefore(slot));
  }
  // The front leg goes first and farthest, so that none passes another of the run.
  return run.every((leg) => {
    const slot = slots.pop()!;
    return leg.canMoveTo(slot) && editor.impose(leg, slot, leg.route);
  });
}

function addDrop(editor: Editor, block: Block): boolean {
  const { legs, random } = editor;
  const last = block.before(legs.end);
  if (block.worth === 0 || last.to === NOWHERE) return false;
  const slot = coin(random) ? legs.freeAfter(random.between(last.slot, legs.end - 1)) : earlier(editor, legs.end);
  if (slot <= last.slot) return false;
  const leg = block.newLeg(slot);
  return editor.send(leg, slot, NOWHERE) || editor.forceDrop(leg, slot);
}

function changeDrop(editor: Editor, leg: Leg): boolean {
  const { timetable, random } = editor;
  let percent = random.below(100);
  if ((percent -= DROP_RETIMES) < 0) return editor.retime(leg, near(editor, leg), coin(random));
  if ((percent -= DROP_FORCINGS) < 0) {
    const slot = coin(random) ? leg.slot : near(editor, leg);
    return leg.canMoveTo(slot) && editor.forceDrop(leg, slot);
  }
  if (percent < DROP_SPLITS) return splitDrop(editor, leg);
  if (leg.worth === 0) return coin(random) ? editor.erase(leg) : editor.pushAside(leg, leg.slot);
  return editor.canLose(timetable.scores.earnings(leg)) && editor.erase(leg);
}

/** Makes the first moves of a drop early, so that the block waits where it is less in the way, or of use. */
function splitDrop(editor: Editor, leg: Leg): boolean {
  if (leg.moves < 2) return false;
  const slot = earlier(editor, leg.slot);
  if (!leg.canMoveTo(slot)) return false;
  const { random, timetable: { scores } } = editor;
  const moves = random.between(1, leg.moves - 1);
  // At best the drop is left with one move.
  if (!editor.canLose(moves * scores.at(slot).price - (leg.moves - 1) * scores.at(leg.slot).price)) return false;
  const park = leg.block.newLeg(slot);
  if (coin(random)) return editor.wander(park, slot, moves);
  return editor.travel(park, slot, leg.route[moves].from, moves) && editor.reconnect(leg);
}

function changePark(editor: Editor, leg: Leg): boolean {
  const { random } = editor;
  let percent = random.below(100);
  if ((percent -= PARK_RETIMES) < 0) return editor.retime(leg, near(editor, leg), coin(random));
  if ((percent -= PARK_ERASURES) < 0) return editor.erase(leg);
  const slot = coin(random) ? leg.slot : near(editor, leg);
  if (!leg.canMoveTo(slot)) return false;
  if ((percent -= PARK_PUSHES) < 0) return editor.pushAside(leg, slot);
  if (percent < PARK_WANDERS) return editor.wander(leg, slot, random.between(1, Math.min(MAX_MOVES, leg.moves + 1)));
  if (leg.next && (leg.next.next || !editor.erase(leg.next))) return false;
  return editor.send(leg, slot, NOWHERE);
}

/** A free slot before or after a leg, or `NONE`. */
function near(editor: Editor, { slot }: Leg): number {
  return coin(editor.random) ? editor.legs.freeAfter(slot + jump(editor)) : earlier(editor, slot);
}

function earlier(editor: Editor, time: number): number {
  return editor.legs.freeBefore(time - jump(editor));
}

function jump({ legs, random }: Editor): number {
  return random.bits() >>> (32 - random.between(LEAST_JUMP_BITS, 31 - Math.clz32(legs.end)));
}

function coin(random: Random): boolean {
  return random.bits() < 0;
}

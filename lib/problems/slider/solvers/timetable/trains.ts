/**
 * A train is the blocks on a straight or L-shaped path from a hole, dropped one after another. Digging through cheap
 * blocks pays only once those behind them follow, which edits of single blocks seldom get to see.
 *
 * @module
 */
import type { int } from "../../../../host/numbers.ts";
import { NOWHERE, stepOf } from "../grid.ts";
import type { Editor } from "./editor.ts";
import { NONE } from "./legs.ts";
import type { Timetable } from "./timetable.ts";

const MAX_BLOCKS = 12;
/** A block joins a train only if it gives up at most this many legs. */
const MAX_LEGS_PER_BLOCK = 2;

/** A path with `count` blocks, of which the first `straight` come before the corner. */
interface Path {
  corner: int;
  straight: int;
  count: int;
}

/** For the present path: its blocks and their cells, nearest first, and the legs that its train would replace. */
const cells = new Int32Array(MAX_BLOCKS);
const blocks = new Int32Array(MAX_BLOCKS);
const replaced = new Int32Array(MAX_BLOCKS * MAX_LEGS_PER_BLOCK);

/** Enters a train that sets off at `time`, if a random path has one that is good enough. */
export function proposeTrain(editor: Editor, time: int): boolean {
  const { puzzle, legs, random } = editor;
  const hole = puzzle.holes[random.below(puzzle.holes.length)];
  const path = randomPath(editor, hole, time);
  const length = path.count < 2 ? 0 : bestLength(editor, path, time);
  let slot = time - 1;
  for (let i = 0; i < length; i++) {
    const old = legs.upcoming(blocks[i], time);
    if (old < legs.end && legs.next[old] < legs.end) editor.erase(legs.next[old]);
    const free = legs.freeAfter(slot);
    slot = old > slot && old < free ? old : free;
    if (slot === legs.end) return false;
    const corner = i < path.straight ? hole : path.corner;
    editor.imposeDrop(blocks[i], old < legs.end ? old : NONE, slot, cells[i], corner, hole);
  }
  return length > 0;
}

function randomPath({ timetable, puzzle, boards, random }: Editor, hole: int, time: int): Path {
  const board = timetable.history.boardAt(time);
  const bits = random.bits();
  let step = stepOf(bits & 3);
  const corner = bits < 0 ? NOWHERE : hole + Math.imul(step, random.between(1, puzzle.size));
  let straight: int = MAX_BLOCKS;
  let count: int = 0;
  for (let cell = hole + step; count < MAX_BLOCKS && puzzle.isFloor(cell); cell += step) {
    cells[count] = cell;
    count += boards.isTaken(board, cell) ? 1 : 0;
    if (cell !== corner) continue;
    straight = count;
    step = stepOf((bits & 3) ^ 2 ^ ((bits >> 2) & 1));
    // Without a stopper, no block can turn the corner.
    if (!boards.isTaken(board, corner - step)) return { corner, straight, count: 0 };
  }
  return { corner, straight, count };
}

/** How many of the path's blocks make the best train, or 0 if even that falls below the floor. */
function bestLength({ timetable, puzzle, legs, floor }: Editor, { straight, count }: Path, time: int): int {
  const multiplier = timetable.scores.multiplier(time);
  let laterWorth = timetable.scores.price(time);
  let score: int = timetable.score;
  let bestScore = floor - 1;
  let best: int = 0;
  let moves: int = 0;
  let gone: int = 0;
  for (let i = 0; i < count; i++) {
    const block = blocks[i] = legs.occupant(cells[i], time, NOWHERE);
    const limit = gone + MAX_LEGS_PER_BLOCK;
    for (let leg = legs.upcoming(block, time); leg < legs.end; leg = legs.next[leg]) {
      if (gone === limit) return best;
      score -= earningsWithout(timetable, leg, gone) - legs.worth(leg) * moves;
      laterWorth -= legs.worth(leg);
      replaced[gone++] = leg;
    }
    const blockMoves = i < straight ? 1 : 2;
    moves += blockMoves;
    score += puzzle.worth(block) * (multiplier + 1 - moves) - blockMoves * laterWorth;
    if (i === 0 || score <= bestScore) continue;
    bestScore = score;
    best = i + 1;
  }
  return best;
}

/** What a leg adds to the score once the first `count` replaced legs have gone. */
function earningsWithout({ legs, scores }: Timetable, leg: int, count: int): int {
  let earnings: int = scores.score - scores.scoreWithout(leg, legs.worth(leg), legs.moves[leg]);
  for (let i = 0; i < count; i++) {
    // Of two legs, the moves of the earlier one delay the later one.
    const gone = replaced[i];
    earnings += legs.moves[Math.min(gone, leg)] * legs.worth(Math.max(gone, leg));
  }
  return earnings;
}

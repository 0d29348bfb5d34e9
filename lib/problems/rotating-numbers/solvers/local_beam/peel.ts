import type { int } from "../../../../host/numbers.ts";
import type { Budget } from "../../../../kit/budget.ts";
import { IndexSet } from "../../../../kit/index_set.ts";
import { cellAt, CELLS, columnOf, LEFT, RIGHT, rowOf, STRIDE, turnOf } from "../grid.ts";
import type { Plan } from "../plan.ts";

/** The side of the square that `peel` leaves unsorted. */
export const CORE: int = 4;
const UNREACHED = 1 << 20;
const CELL_NANOSECONDS = 200;

/** Puts home the top row, then the left column, and so on inwards, until a `CORE` square is left at the bottom right. */
export function peel(plan: Plan, budget: Budget): void {
  const locked = new IndexSet(CELLS);

  function lockAt(tile: int, goal: int): void {
    moveTile(plan, tile, goal, locked, budget);
    locked.add(goal);
  }

  /** Places and locks the cells from `first` to `last`, in steps of `along`. The free cells lie towards `inward`. */
  function placeLine(first: int, last: int, along: int, inward: int): void {
    const second = last - along;
    for (let home = first; home < second; home += along) {
      if (budget.expired()) return;
      lockAt(home, home);
    }
    // No square reaches the last cell alone, so the last two tiles line up across the line and swing in together.
    if (plan.board[second] !== second || plan.board[last] !== last) {
      lockAt(second, last);
      if (!moveTile(plan, last, last + inward, locked, budget)) {
        // The last tile is shut in beside the corner: park it out of the way and start again.
        locked.delete(last);
        lockAt(last, last + 2 * inward);
        lockAt(second, last);
        locked.delete(last + 2 * inward);
        moveTile(plan, last, last + inward, locked, budget);
      }
      plan.play(turnOf(second, 2, along === 1 ? LEFT : RIGHT));
    }
    locked.add(second);
    locked.add(last);
  }

  for (let ring = 0; ring < plan.size - CORE && !budget.expired(); ring++) {
    placeLine(cellAt(ring, ring), cellAt(ring, plan.size - 1), 1, STRIDE);
    placeLine(cellAt(ring + 1, ring), cellAt(plan.size - 1, ring), STRIDE, 1);
  }
}

/**
 * Takes `tile` to `goal` by the cheapest 2×2 and 3×3 turns that leave the locked cells alone, if there are any.
 * It searches back from the goal by Dial's algorithm, which is Dijkstra's with a bucket of cells for each cost.
 */
function moveTile(plan: Plan, tile: int, goal: int, locked: IndexSet, budget: Budget): boolean {
  const start = plan.board.indexOf(tile);
  const costs = new Int32Array(CELLS).fill(UNREACHED);
  const onward = new Map<int, { turn: int; to: int }>();
  const buckets: int[][] = [[goal]];
  costs[goal] = 0;

  function relax(from: int, to: int, turn: int, cost: int): void {
    if (cost >= costs[from]) return;
    costs[from] = cost;
    onward.set(from, { turn, to });
    while (buckets.length <= cost) buckets.push([]);
    buckets[cost].push(from);
  }

  /** Reaches every cell from which one turn leads to `cell`. The span of a small turn is also its cost. */
  function visit(cell: int): void {
    const row = rowOf(cell);
    const column = columnOf(cell);
    for (let span = 1; span <= 2; span++) {
      for (let top = Math.max(0, row - span); top <= Math.min(row, plan.size - 1 - span); top++) {
        for (let left = Math.max(0, column - span); left <= Math.min(column, plan.size - 1 - span); left++) {
          const corner = cellAt(top, left);
          if (!isFree(corner, span, locked)) continue;
          const [down, across] = [row - top, column - left];
          relax(cellAt(top + span - across, left + down), cell, turnOf(corner, span + 1, RIGHT), costs[cell] + span);
          relax(cellAt(top + across, left + span - down), cell, turnOf(corner, span + 1, LEFT), costs[cell] + span);
        }
      }
    }
  }

  for (let cost = 0; cost < costs[start]; cost++) {
    if (cost === buckets.length) return false;
    budget.spend(CELL_NANOSECONDS * buckets[cost].length);
    for (const cell of buckets[cost]) if (costs[cell] === cost) visit(cell);
  }
  for (let step = onward.get(start); step; step = onward.get(step.to)) plan.play(step.turn);
  return true;
}

function isFree(corner: int, span: int, locked: IndexSet): boolean {
  for (let start = corner; start <= corner + span * STRIDE; start += STRIDE) {
    for (let cell = start; cell <= start + span; cell++) if (locked.has(cell)) return false;
  }
  return true;
}

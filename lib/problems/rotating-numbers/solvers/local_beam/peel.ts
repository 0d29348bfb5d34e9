import { Heap } from "../../../../algorithms/heap.ts";
import type { Budget } from "../../../../kit/budget.ts";
import { IndexSet } from "../../../../kit/index_set.ts";
import { cellAt, CELLS, cellsIn, columnOf, LEFT, RIGHT, rowOf, STRIDE, Turn } from "../grid.ts";
import type { Plan } from "../plan.ts";

/** The side of the square that `peel` leaves unsorted. */
export const CORE = 4;
const CELL_NANOSECONDS = 200;

/** Puts home the top row, then the left column, and so on inwards, until a `CORE` square is left at the bottom right. */
export function peel(plan: Plan, budget: Budget): void {
  const locked = new IndexSet(CELLS);

  function lockAt(tile: number, goal: number): void {
    moveTile(plan, tile, goal, locked, budget);
    locked.add(goal);
  }

  /** Places and locks the cells from `first` to `last`, in steps of `along`. The free cells lie towards `inward`. */
  function placeLine(first: number, last: number, along: number, inward: number): void {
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
      plan.play([new Turn(rowOf(second), columnOf(second), 2, along === 1 ? LEFT : RIGHT)]);
    }
    locked.add(second);
    locked.add(last);
  }

  for (let ring = 0; ring < plan.size - CORE && !budget.expired(); ring++) {
    placeLine(cellAt(ring, ring), cellAt(ring, plan.size - 1), 1, STRIDE);
    placeLine(cellAt(ring + 1, ring), cellAt(plan.size - 1, ring), STRIDE, 1);
  }
}

/** A way to the goal from `cell`: its cost, its first turn, and the rest. */
interface Way {
  cell: number;
  cost: number;
  first?: { turn: Turn; rest: Way };
}

/**
 * Takes `tile` to `goal` by the cheapest 2×2 and 3×3 turns that leave the locked cells alone, if there are any.
 * It searches back from the goal by Dijkstra's algorithm.
 */
function moveTile(plan: Plan, tile: number, goal: number, locked: IndexSet, budget: Budget): boolean {
  const costs = new Map([[goal, 0]]);
  const ways = new Heap<Way>((a, b) => a.cost - b.cost, [{ cell: goal, cost: 0 }]);
  while (ways.size > 0) {
    const way = ways.pop();
    if (plan.board[way.cell] === tile) {
      for (let step = way.first; step; step = step.rest.first) plan.play([step.turn]);
      return true;
    }
    if (way.cost > costs.get(way.cell)!) continue;
    budget.spend(CELL_NANOSECONDS);
    const row = rowOf(way.cell), column = columnOf(way.cell);
    for (let side = 2; side <= 3; side++) {
      for (const corner of cellsIn({ row: row - side + 1, column: column - side + 1, side }, plan.size - side + 1)) {
        const right = new Turn(rowOf(corner), columnOf(corner), side, RIGHT);
        if (cellsIn(right).some((cell) => locked.has(cell))) continue;
        for (const turn of [right, right.inverse()]) {
          const cell = turn.inverse().target(row - turn.row, column - turn.column), cost = way.cost + turn.cost;
          if (cost >= (costs.get(cell) ?? Infinity)) continue;
          costs.set(cell, cost);
          ways.push({ cell, cost, first: { turn, rest: way } });
        }
      }
    }
  }
  return false;
}

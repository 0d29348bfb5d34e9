import { type int, max, min } from "../../../../host/numbers.ts";
import type { Budget } from "../../../../kit/budget.ts";
import { cellAt, CELLS, columnOf, LEFT, RIGHT, rowOf, STRIDE, turnOf } from "../grid.ts";
import type { Plan } from "../plan.ts";

/** The side of the square that `peel` leaves unsorted. */
export const CORE: int = 4;
const UNREACHED: int = 1 << 20;
const CELL_NANOSECONDS = 200;

/** Puts home the top row, then the left column, and so on inwards, until a `CORE` square is left at the bottom right. */
export function peel(plan: Plan, budget: Budget): void {
  const mover = new Mover(plan, budget);
  for (let ring = 0; ring < plan.size - CORE && !budget.expired(); ring++) {
    mover.placeLine(cellAt(ring, ring), plan.size - ring, 1, STRIDE);
    mover.placeLine(cellAt(ring + 1, ring), plan.size - ring - 1, STRIDE, 1);
  }
}

/** Moves one tile at a time by the cheapest 2×2 and 3×3 turns that leave the locked cells alone. */
class Mover {
  private readonly locked: Uint8Array = new Uint8Array(CELLS);
  /** For each cell, the cost of the cheapest way from it to the goal, and that way's first turn and next cell. */
  private readonly costs: Int32Array = new Int32Array(CELLS);
  private readonly turns: Int32Array = new Int32Array(CELLS);
  private readonly nexts: Int32Array = new Int32Array(CELLS);
  /** Dial's queue: the cells to visit, by cost modulo 3. */
  private readonly queues: int[][] = [[], [], []];

  constructor(private readonly plan: Plan, private readonly budget: Budget) {
  }

  /** Places and locks `count` cells from `first` on, in steps of `along`. The free cells lie towards `inward`. */
  placeLine(first: int, count: int, along: int, inward: int): void {
    const last = first + (count - 1) * along;
    const second = last - along;
    for (let home = first; home < second; home += along) {
      if (this.budget.expired()) return;
      this.lockAt(home, home);
    }
    // No square reaches the last cell alone, so the last two tiles line up across the line and swing in together.
    if (this.plan.board[second] !== second || this.plan.board[last] !== last) {
      this.lockAt(second, last);
      if (!this.move(last, last + inward)) {
        // The last tile is shut in beside the corner: park it out of the way and start again.
        this.locked[last] = 0;
        this.lockAt(last, last + 2 * inward);
        this.lockAt(second, last);
        this.locked[last + 2 * inward] = 0;
        this.move(last, last + inward);
      }
      this.plan.play(turnOf(second, 2, along === 1 ? LEFT : RIGHT));
    }
    this.locked[second] = 1;
    this.locked[last] = 1;
  }

  private lockAt(tile: int, goal: int): void {
    this.move(tile, goal);
    this.locked[goal] = 1;
  }

  /** Takes `tile` to `goal`, if there is a way. */
  private move(tile: int, goal: int): boolean {
    const start = this.plan.board.indexOf(tile);
    this.costs.fill(UNREACHED);
    for (let i = 0; i < 3; i++) this.queues[i].length = 0;
    this.costs[goal] = 0;
    this.queues[0].push(goal);
    for (let cost = 0; cost < this.costs[start]; cost++) {
      if (this.queues[0].length + this.queues[1].length + this.queues[2].length === 0) return false;
      const queue = this.queues[cost % 3];
      this.budget.spend(CELL_NANOSECONDS * queue.length);
      for (let i = 0; i < queue.length; i++) if (this.costs[queue[i]] === cost) this.visit(queue[i]);
      queue.length = 0;
    }
    for (let cell = start; cell !== goal; cell = this.nexts[cell]) this.plan.play(this.turns[cell]);
    return true;
  }

  /** Reaches every cell from which one turn leads to `cell`. */
  private visit(cell: int): void {
    const row = rowOf(cell);
    const column = columnOf(cell);
    for (let span = 1; span <= 2; span++) {
      for (let top = max(0, row - span); top <= min(row, this.plan.size - 1 - span); top++) {
        for (let left = max(0, column - span); left <= min(column, this.plan.size - 1 - span); left++) {
          const corner = cellAt(top, left);
          if (!this.isFree(corner, span)) continue;
          const down = row - top;
          const across = column - left;
          this.reach(cellAt(top + span - across, left + down), cell, turnOf(corner, span + 1, RIGHT), span);
          this.reach(cellAt(top + across, left + span - down), cell, turnOf(corner, span + 1, LEFT), span);
        }
      }
    }
  }

  private reach(from: int, to: int, turn: int, price: int): void {
    const cost = this.costs[to] + price;
    if (cost >= this.costs[from]) return;
    this.costs[from] = cost;
    this.turns[from] = turn;
    this.nexts[from] = to;
    this.queues[cost % 3].push(from);
  }

  private isFree(corner: int, span: int): boolean {
    for (let start = corner; start <= corner + span * STRIDE; start += STRIDE) {
      for (let cell = start; cell <= start + span; cell++) if (this.locked[cell] !== 0) return false;
    }
    return true;
  }
}

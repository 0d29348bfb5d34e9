import type { Budget } from "../../../../kit/budget.ts";
import { Beam, type BeamSpace } from "../../../../search/beam.ts";
import { Visited } from "../../../../search/visited.ts";
import { CELLS, cellsIn, LEFT, RIGHT, sortedBoard, type Square, tabulate, totalDistance, type Turn } from "../grid.ts";
import type { Plan } from "../plan.ts";
import { Changes, hashChange, kindOf, SMALL_TURNS, STEPS } from "../small_turns.ts";

/** The largest side of an area. */
export const MAX_SIDE = 10;
/** A state's value is this many times its score, plus the extra weight of far tiles. */
const SCORE_WEIGHT = 4;
/** The table of visited states has this many bits more than the width, so that a narrow beam's stays in the cache. */
const VISITED_EXTRA_BITS = 4;
const MAX_VISITED_BITS = 16;
/** The work of one state in a layer, per cell of the area. */
const CELL_NANOSECONDS = 25;

/** What a tile adds to the value, per unit of P. */
function tileValue(rows: number, columns: number): number {
  return (SCORE_WEIGHT + Math.max(rows, columns)) * (rows + columns);
}

/** The turns of a path through the beam. */
export function turnsOf(moves: number[]): Turn[] {
  return moves.map((move) => SMALL_TURNS[move]);
}

/** Beam search over the 2×2 and 3×3 turns inside a part of the board. */
export class Area implements BeamSpace {
  readonly beam: Beam;
  private readonly changes: Changes;
  private readonly visited: Visited;
  /** Each state's tiles, in the order of `cells`, and a board to lay one state out on. */
  private readonly states: Int16Array;
  private readonly board = sortedBoard();
  private cells: number[] = [];
  private readonly indexes = new Int32Array(CELLS);
  /** The corners of the area's squares, by side less 2. */
  private corners: number[][] = [];

  constructor(size: number, maxWidth: number) {
    this.beam = new Beam(maxWidth, 2);
    this.visited = new Visited(Math.min(MAX_VISITED_BITS, 32 - Math.clz32(maxWidth) + VISITED_EXTRA_BITS));
    this.changes = new Changes(tabulate(size, tileValue), size);
    this.states = new Int16Array(this.beam.slots * MAX_SIDE * MAX_SIDE);
  }

  /** Starts a search in the part of a square that is on the board. */
  start({ size, board }: Plan, { row, column, side }: Square, width: number): void {
    this.cells = cellsIn({ row, column, side }, size);
    this.corners = [1, 2].map((span) => cellsIn({ row, column, side: side - span }, size - span));
    this.cells.forEach((cell, i) => {
      this.indexes[cell] = i;
      this.states[i] = board[cell];
    });
    this.beam.start(width);
    this.visited.clear();
    this.visited.add(0);
  }

  /** The work of one state, in native nanoseconds. */
  stateNanoseconds(): number {
    return CELL_NANOSECONDS * this.cells.length;
  }

  /** Goes one layer deeper. Returns false when no state is left. */
  advance(width: number, budget: Budget): boolean {
    budget.spend(this.stateNanoseconds() * this.beam.size);
    return this.beam.advance(this, width);
  }

  /** How much the best state of this layer adds to the value, its turns' cost included. */
  valueChange(penalty: number): number {
    return SCORE_WEIGHT * this.beam.depth + penalty * this.beam.value(this.beam.slot(0));
  }

  /** The summed distance from home of the area's tiles, in the best state of this layer. */
  distance(): number {
    this.layOut(this.beam.slot(0));
    return totalDistance(this.board, this.cells);
  }

  expand(slot: number, beam: Beam): void {
    this.layOut(slot);
    for (let side = 2; side <= 3; side++) {
      let room = beam.cutoff(side - 1) - beam.value(slot);
      for (const corner of this.corners[side - 2]) {
        const { right, left } = this.changes.of(this.board, corner, side);
        if (Math.min(right, left) >= room) continue;
        if (right < room) this.offer(slot, corner, side, RIGHT, right);
        if (left < room) this.offer(slot, corner, side, LEFT, left);
        room = beam.cutoff(side - 1) - beam.value(slot);
      }
    }
  }

  apply(parent: number, move: number, child: number): void {
    const { states, indexes, cells: { length } } = this;
    const corner = Math.floor(move / 4), source = parent * length, target = child * length;
    this.visited.add(this.beam.hash(child));
    states.copyWithin(target, source, source + length);
    for (const { from, to } of STEPS[move % 4]) {
      states[target + indexes[corner + to]] = states[source + indexes[corner + from]];
    }
  }

  private offer(slot: number, corner: number, side: number, quarters: number, change: number): void {
    const { beam } = this;
    const kind = kindOf(side, quarters);
    const hash = beam.hash(slot) ^ hashChange(this.board, corner, kind);
    if (!this.visited.has(hash)) beam.offer(side - 1, 4 * corner + kind, beam.value(slot) + change, hash);
  }

  private layOut(slot: number): void {
    const { board, cells, states } = this;
    const first = slot * cells.length;
    for (let i = 0; i < cells.length; i++) board[cells[i]] = states[first + i];
  }
}

import { type int, trailingZeros } from "../../../../host/numbers.ts";
import { columnLine, columnOf, LINES, lineThrough, NOWHERE, pathMask, rowOf } from "../grid.ts";
import type { Puzzle } from "../puzzle.ts";
import type { Legs } from "./legs.ts";

/** An index of the legs that depend on a cell: on its being empty, to pass, or on its being taken, to stop. */
export class Dependencies {
  /** By line, one bit for each slot whose leg moves along it. */
  private readonly movers: Int32Array;
  /** By line and slot: the cells of the line that the leg depends on. */
  private readonly masks: Int32Array;

  constructor(private readonly puzzle: Puzzle, private readonly legs: Legs) {
    this.movers = new Int32Array(LINES * (legs.end >> 5));
    this.masks = new Int32Array(LINES * legs.end);
  }

  add(leg: int): void {
    const legs = this.legs;
    for (let i = legs.moves[leg]; i > 0; i--) {
      const from = legs.cell(leg, i - 1);
      const to = legs.cell(leg, i);
      const stopper = this.puzzle.stopperOf(from, to);
      const line = lineThrough(from, to);
      const index: int = line * legs.end + leg;
      const earlier = (this.movers[index >> 5] >> (leg & 31)) & 1 ? this.masks[index] : 0;
      this.masks[index] = earlier | pathMask(line, from, stopper === NOWHERE ? to : stopper);
      this.movers[index >> 5] |= 1 << (leg & 31);
    }
  }

  remove(leg: int): void {
    const legs = this.legs;
    for (let i = legs.moves[leg]; i > 0; i--) {
      const index: int = lineThrough(legs.cell(leg, i - 1), legs.cell(leg, i)) * legs.end + leg;
      this.movers[index >> 5] &= ~(1 << (leg & 31));
    }
  }

  /**
   * Appends the legs strictly between two times that depend on `cell` to the first `count` entries of `found`, and
   * returns the new count. It stops when `found` is full.
   */
  collect(cell: int, early: int, late: int, found: Int32Array, count: int): int {
    if (early + 1 >= late) return count;
    const inRow = this.collectOn(rowOf(cell), columnOf(cell), early + 1, late - 1, found, count);
    return this.collectOn(columnLine(cell), rowOf(cell), early + 1, late - 1, found, inRow);
  }

  private collectOn(line: int, place: int, first: int, last: int, found: Int32Array, count: int): int {
    const offset: int = line * this.legs.end;
    const lastWord = (offset + last) >> 5;
    let wanted: int = -1 << (first & 31);
    for (let word = (offset + first) >> 5; word <= lastWord; word++) {
      if (word === lastWord) wanted &= ~(-2 << (last & 31));
      for (let bits = this.movers[word] & wanted; bits !== 0; bits &= bits - 1) {
        if (count === found.length) return count;
        const index = (word << 5) | trailingZeros(bits);
        found[count] = index - offset;
        count += (this.masks[index] >> place) & 1;
      }
      wanted = -1;
    }
    return count;
  }
}

import { trailingZeros } from "../../../../host/numbers.ts";
import { columnLine, columnOf, LINES, rowOf } from "../grid.ts";
import type { Leg } from "./legs.ts";
import { SlotSet } from "./slot_set.ts";

/** An index of the legs that depend on a cell: on its being empty, to pass, or on its being taken, to stop. */
export class Dependencies {
  /** By line: the slots whose legs move along it, and by slot the mask of the cells that they depend on. */
  private readonly lines: { movers: SlotSet; masks: Int32Array }[];

  constructor(slots: number) {
    this.lines = Array.from({ length: LINES }, () => ({ movers: new SlotSet(slots), masks: new Int32Array(slots) }));
  }

  add({ slot, route }: Leg): void {
    for (const { line, path, stopper } of route) {
      const { movers, masks } = this.lines[line];
      masks[slot] = (movers.has(slot) ? masks[slot] : 0) | path | stopper;
      movers.add(slot);
    }
  }

  remove({ slot, route }: Leg): void {
    for (const { line } of route) this.lines[line].movers.delete(slot);
  }

  /** Appends to `found` the slots strictly between two times whose legs depend on `cell`. */
  collect(cell: number, early: number, late: number, found: number[]): number[] {
    this.collectOn(rowOf(cell), columnOf(cell), early, late, found);
    this.collectOn(columnLine(cell), rowOf(cell), early, late, found);
    return found;
  }

  private collectOn(line: number, place: number, early: number, late: number, found: number[]): void {
    const { movers, masks } = this.lines[line];
    for (let word = early >> 5, wanted = -2 << early; word <= late >> 5; word++, wanted = -1) {
      if (word === late >> 5) wanted &= ~(-1 << late);
      for (let bits = movers.word(word) & wanted; bits !== 0; bits &= bits - 1) {
        const slot = 32 * word + trailingZeros(bits);
        if ((masks[slot] >> place) & 1) found.push(slot);
      }
    }
  }
}

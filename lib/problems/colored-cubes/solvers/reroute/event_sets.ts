import type { int } from "../../../../host/numbers.ts";

/** Bit sets of the events of a timetable, in one block. A set is named by where it begins, a multiple of `stride`. */
export class EventSets {
  readonly words: Int32Array;
  readonly stride: int;

  constructor(count: number, events: number) {
    this.stride = (events >> 5) + 1;
    this.words = new Int32Array(count * this.stride);
  }

  has(set: int, event: number): boolean {
    return ((this.words[set + (event >> 5)] >> event) & 1) !== 0;
  }

  add(set: int, event: number): void {
    this.words[set + (event >> 5)] |= 1 << event;
  }

  /** Makes `set` the union of two that have no event after `last`. Words beyond that one's are left alone. */
  unite(set: int, first: int, second: int, last: number): void {
    const { words } = this;
    for (let word = last >> 5; word >= 0; word--) words[set + word] = words[first + word] | words[second + word];
  }
}

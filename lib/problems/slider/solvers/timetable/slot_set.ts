/** A bit set of slots. Unlike the library's, it can be read a word at a time. */
export class SlotSet {
  private readonly words: Int32Array;

  constructor(slots: number) {
    this.words = new Int32Array((slots >> 5) + 1);
  }

  has(slot: number): boolean {
    return ((this.words[slot >> 5] >> slot) & 1) !== 0;
  }

  add(slot: number): void {
    this.words[slot >> 5] |= 1 << slot;
  }

  delete(slot: number): void {
    this.words[slot >> 5] &= ~(1 << slot);
  }

  /** The members among the 32 slots from `32 × index` on, as a mask. */
  word(index: number): number {
    return this.words[index];
  }
}

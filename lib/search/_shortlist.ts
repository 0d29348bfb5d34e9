import type { float, int } from "../host/numbers.ts";

const MAX_BUCKETS = 1024;
/** A candidate's entries in `details`. */
const HASH = 0;
const PARENT = 1;
const MOVE = 2;
const DETAILS = 3;

/**
 * The best candidates offered to one layer of a beam, at most one per hash. Lower values are better.
 *
 * Candidates pile up to twice the width and are then cut back by a bucket sort, so an offer is amortised O(1).
 */
export class Shortlist {
  count: int = 0;
  /** An offer at or above this value cannot be among the best. */
  cutoff: float = Infinity;
  /** Whether a hash other than 0 has come. Until then, no candidates are merged. */
  isHashed = false;
  private values: Float64Array;
  private details: Int32Array;
  private spareValues: Float64Array;
  private spareDetails: Int32Array;
  private readonly bucketStarts = new Int32Array(MAX_BUCKETS + 1);
  /** Open addressing from hash to candidate index + 1. Only the first `1 << bits` entries are in use. */
  private readonly table: Int32Array;
  private bits: int = 1;
  private width: int = 1;

  constructor(maxWidth: int) {
    this.values = new Float64Array(2 * maxWidth);
    this.details = new Int32Array(2 * maxWidth * DETAILS);
    this.spareValues = new Float64Array(2 * maxWidth);
    this.spareDetails = new Int32Array(2 * maxWidth * DETAILS);
    this.table = new Int32Array(1 << tableBits(maxWidth));
  }

  value(index: int): float {
    return this.values[index];
  }

  hash(index: int): int {
    return this.details[index * DETAILS + HASH];
  }

  parent(index: int): int {
    return this.details[index * DETAILS + PARENT];
  }

  move(index: int): int {
    return this.details[index * DETAILS + MOVE];
  }

  /** Empties the list, which will keep the best `width` from now on. */
  clear(width: int): void {
    this.width = width;
    this.bits = tableBits(width);
    this.count = 0;
    this.cutoff = Infinity;
    if (this.isHashed) this.table.fill(0, 0, 1 << this.bits);
  }

  /** Returns whether the candidate is taken, for now. */
  offer(value: float, hash: int, parent: int, move: int): boolean {
    if (value >= this.cutoff) return false;
    let index = this.count;
    if (hash !== 0 || this.isHashed) {
      this.isHashed = true;
      const entry = this.find(hash);
      if (this.table[entry] === 0) this.table[entry] = index + 1;
      else index = this.table[entry] - 1;
    }
    if (index === this.count) this.count++;
    else if (value >= this.values[index]) return false;
    this.values[index] = value;
    this.details[index * DETAILS + HASH] = hash;
    this.details[index * DETAILS + PARENT] = parent;
    this.details[index * DETAILS + MOVE] = move;
    if (this.count === 2 * this.width) this.cutBack();
    return true;
  }

  /**
   * Leaves the best `width` candidates: the very best first, and the rest roughly in order, so that expanding them
   * brings the next cutoffs down early. The list takes no more offers until it is cleared.
   */
  close(width: int): void {
    if (this.count === 0) return;
    this.keepBest(Math.min(width, this.count));
    let best = 0;
    for (let i = 1; i < this.count; i++) if (this.values[i] < this.values[best]) best = i;
    this.swap(0, best);
  }

  private find(hash: int): int {
    const mask = (1 << this.bits) - 1;
    let entry = Math.imul(hash, 0x61c88647) >>> (32 - this.bits);
    while (this.table[entry] !== 0 && this.hash(this.table[entry] - 1) !== hash) entry = (entry + 1) & mask;
    return entry;
  }

  private cutBack(): void {
    this.keepBest(this.width);
    this.cutoff = this.values[this.width - 1];
    if (!this.isHashed) return;
    this.table.fill(0, 0, 1 << this.bits);
    for (let i = 0; i < this.count; i++) this.table[this.find(this.hash(i))] = i + 1;
  }

  /** Keeps the `count` best, the worst of them last. Only the bucket that the cut falls in needs comparisons. */
  private keepBest(count: int): void {
    const { values, details, bucketStarts: starts } = this;
    let lowest = values[0];
    let highest = values[0];
    for (let i = 1; i < this.count; i++) {
      lowest = values[i] < lowest ? values[i] : lowest;
      highest = values[i] > highest ? values[i] : highest;
    }
    const buckets = Math.min(MAX_BUCKETS, this.count);
    const scale = (buckets - 1) / (highest - lowest);
    if (!(scale > 0 && scale < Infinity)) {
      this.select(0, this.count - 1, count);
      return;
    }

    starts.fill(0, 0, buckets + 1);
    for (let i = 0; i < this.count; i++) starts[((values[i] - lowest) * scale | 0) + 1]++;
    for (let bucket = 1; bucket <= buckets; bucket++) starts[bucket] += starts[bucket - 1];
    let cut = 0;
    while (starts[cut + 1] < count) cut++;
    const low = starts[cut];
    for (let i = 0; i < this.count; i++) {
      const bucket = (values[i] - lowest) * scale | 0;
      const to = starts[bucket];
      starts[bucket] = to + 1;
      this.spareValues[to] = values[i];
      for (let k = 0; k < DETAILS; k++) this.spareDetails[to * DETAILS + k] = details[i * DETAILS + k];
    }
    this.values = this.spareValues;
    this.details = this.spareDetails;
    this.spareValues = values;
    this.spareDetails = details;
    this.select(low, starts[cut] - 1, count);
  }

  /** Hoare's selection between two indexes, both included, so that the list can end after `count` candidates. */
  private select(low: int, high: int, count: int): void {
    const values = this.values;
    while (low < high) {
      const pivot = values[(low + high) >> 1];
      let i = low;
      let j = high;
      while (i <= j) {
        while (values[i] < pivot) i++;
        while (values[j] > pivot) j--;
        if (i <= j) this.swap(i++, j--);
      }
      if (count - 1 <= j) high = j;
      else if (count - 1 >= i) low = i;
      else break;
    }
    this.count = count;
  }

  private swap(i: int, j: int): void {
    const value = this.values[i];
    this.values[i] = this.values[j];
    this.values[j] = value;
    for (let k = 0; k < DETAILS; k++) {
      const detail = this.details[i * DETAILS + k];
      this.details[i * DETAILS + k] = this.details[j * DETAILS + k];
      this.details[j * DETAILS + k] = detail;
    }
  }
}

/** Enough bits to keep the table at most a quarter full. */
function tableBits(width: int): int {
  let bits = 2;
  while (1 << bits < 8 * width) bits++;
  return bits;
}

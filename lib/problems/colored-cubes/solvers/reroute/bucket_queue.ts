/** What `pop` returns when the queue is empty. */
export const NO_ITEM = -1;

/** More than any item's cost exceeds the lowest. A power of two. */
const BUCKETS = 64;

/** Dial's priority queue: a ring of linked lists, one for each cost. Items are numbers, each in it at most once. */
export class BucketQueue {
  /** The cost of the item that was popped last. */
  cost = 0;
  private size = 0;
  private readonly firsts = new Int32Array(BUCKETS).fill(NO_ITEM);
  private readonly lasts = new Int32Array(BUCKETS);
  private readonly nexts: Int32Array;

  /** For items below `capacity`. */
  constructor(capacity: number) {
    this.nexts = new Int32Array(capacity);
  }

  /** Adds an item before or after the others of its cost. Requires a cost from `this.cost` to 63 more. */
  push(item: number, cost: number, inFront: boolean): void {
    const bucket = cost & (BUCKETS - 1);
    const first = this.firsts[bucket];
    this.size++;
    if (inFront || first === NO_ITEM) {
      if (first === NO_ITEM) this.lasts[bucket] = item;
      this.nexts[item] = first;
      this.firsts[bucket] = item;
    } else {
      this.nexts[item] = NO_ITEM;
      this.nexts[this.lasts[bucket]] = item;
      this.lasts[bucket] = item;
    }
  }

  /** Removes the first item of the lowest cost. */
  pop(): number {
    if (this.size === 0) return NO_ITEM;
    while (this.firsts[this.cost & (BUCKETS - 1)] === NO_ITEM) this.cost++;
    const item = this.firsts[this.cost & (BUCKETS - 1)];
    this.firsts[this.cost & (BUCKETS - 1)] = this.nexts[item];
    this.size--;
    return item;
  }

  clear(): void {
    this.firsts.fill(NO_ITEM);
    this.cost = this.size = 0;
  }
}

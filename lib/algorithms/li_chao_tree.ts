/**
 * A Li Chao tree: the lowest of some lines `y = slope × x + intercept` at a whole `x`. Lines come in any order. For the
 * highest, negate the slopes, the intercepts and the answers. For w values of `x`, a line and a query are O(log w), and a
 * segment O(log² w). Nodes are made as they are needed, so w may be up to 2^53.
 *
 * @example
 * ```ts
 * import { assertEquals } from "@std/assert";
 * import { LiChaoTree } from "podium/algorithms/li_chao_tree.ts";
 *
 * const lines = new LiChaoTree(-100, 100);
 * lines.addSegment(0, 10, -1, 3);
 * assertEquals(lines.min(-4), undefined);
 * lines.addLine(2, 0);
 * assertEquals([lines.min(-4), lines.min(5), lines.min(10)], [-8, -2, 20]);
 * ```
 *
 * @module
 */
import { checkBetween, checkWhole } from "../kit/_checks.ts";
import { checkType, exact, like, type Numeric, plus, times } from "./_arithmetic.ts";

const TWIN = "BigLiChaoTree";

interface Line<T> {
  readonly slope: T;
  readonly intercept: T;
}

/** A range of `x`, with the line that is lowest at its middle, of those that have come this far. */
interface Node<T> {
  line: Line<T> | undefined;
  left: Node<T> | undefined;
  right: Node<T> | undefined;
}

class LowerEnvelope<T extends Numeric> {
  private readonly zero: T;
  /** The first and the last `x`. */
  private readonly first: number;
  private readonly last: number;
  private readonly root: Node<T> = newNode();

  constructor(left: number, right: number, zero: T) {
    checkWhole("the left end", left);
    checkBetween("the right end", right, left + 1, Math.min(left, 0) + Number.MAX_SAFE_INTEGER);
    this.zero = zero;
    this.first = left;
    this.last = right - 1;
  }

  addLine(slope: T, intercept: T): void {
    this.sink(this.root, this.first, this.last, this.lineOf(slope, intercept, this.first, this.last));
  }

  /** Adds a line that counts only from `left` up to, but not including, `right`. */
  addSegment(left: T, right: T, slope: T, intercept: T): void {
    const from = Number(left);
    const to = Number(right) - 1;
    checkBetween("the left end", from, this.first, this.last + 1);
    checkBetween("the right end", to + 1, from, this.last + 1);
    if (from <= to) this.cover(this.root, this.first, this.last, from, to, this.lineOf(slope, intercept, from, to));
  }

  /** The least `y` at `x`, if any line is there. */
  min(x: T): T | undefined {
    const place = Number(x);
    checkType("x", x, this.zero, TWIN);
    checkBetween("x", place, this.first, this.last);
    let least: T | undefined;
    let low = this.first;
    let high = this.last;
    for (let node: Node<T> | undefined = this.root; node !== undefined;) {
      if (node.line !== undefined) {
        const y = valueAt(node.line, x);
        if (least === undefined || y < least) least = y;
      }
      const middle = middleOf(low, high);
      if (place <= middle) high = middle;
      else low = middle + 1;
      node = place <= middle ? node.left : node.right;
    }
    return least;
  }

  /** A line that is exact at both ends is exact between them. */
  private lineOf(slope: T, intercept: T, from: number, to: number): Line<T> {
    checkType("the slope", slope, this.zero, TWIN);
    checkType("the intercept", intercept, this.zero, TWIN);
    if (typeof slope === "number") {
      for (const x of [from, to]) exact("a line's y", exact("slope × x", slope * x, TWIN) + Number(intercept), TWIN);
    }
    return { slope, intercept };
  }

  /** Gives a segment to the nodes under `node` that it spans. */
  private cover(node: Node<T>, low: number, high: number, from: number, to: number, line: Line<T>): void {
    if (from <= low && high <= to) return this.sink(node, low, high, line);
    // Most segments are hidden by one line, long before they are cut into pieces.
    const kept = node.line;
    if (kept && !this.isBelow(line, kept, Math.max(low, from)) && !this.isBelow(line, kept, Math.min(high, to))) return;
    const middle = middleOf(low, high);
    if (from <= middle) this.cover(node.left ??= newNode(), low, middle, from, to, line);
    if (to > middle) this.cover(node.right ??= newNode(), middle + 1, high, from, to, line);
  }

  /** Two lines cross at most once, so the one that loses at the middle goes down to one side only. */
  private sink(node: Node<T>, low: number, high: number, line: Line<T>): void {
    for (let kept = node.line; kept !== undefined; kept = node.line) {
      const middle = middleOf(low, high);
      if (this.isBelow(line, kept, middle)) {
        node.line = line;
        line = kept;
        kept = node.line;
      }
      if (line.slope > kept.slope) {
        if (!this.isBelow(line, kept, low)) return;
        node = node.left ??= newNode();
        high = middle;
      } else {
        if (!this.isBelow(line, kept, high)) return;
        node = node.right ??= newNode();
        low = middle + 1;
      }
    }
    node.line = line;
  }

  private isBelow(line: Line<T>, other: Line<T>, place: number): boolean {
    const x = like(this.zero, place);
    return valueAt(line, x) < valueAt(other, x);
  }
}

function newNode<T>(): Node<T> {
  return { line: undefined, left: undefined, right: undefined };
}

function valueAt<T extends Numeric>(line: Line<T>, x: T): T {
  return plus(times(line.slope, x), line.intercept);
}

function middleOf(low: number, high: number): number {
  return low + Math.floor((high - low) / 2);
}

/** Lines of numbers, whole or not. Requires that each stays within ±2^53 over its range, as does `slope × x`. */
export class LiChaoTree extends LowerEnvelope<number> {
  /** No lines, for each `x` from `left` up to, but not including, `right`. */
  constructor(left: number, right: number) {
    super(left, right, 0);
  }
}

/** Lines of bigints, of any size. Requires that `x` is within ±2^53. */
export class BigLiChaoTree extends LowerEnvelope<bigint> {
  /** No lines, for each `x` from `left` up to, but not including, `right`. */
  constructor(left: bigint, right: bigint) {
    super(Number(left), Number(right), 0n);
  }
}

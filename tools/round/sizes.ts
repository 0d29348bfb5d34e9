/** The sizes that a stress test asks its generator for. */

/** Up to here every size is tried, twice in a row. */
const SMALL = 10;
const GROWTH = 1.25;
/** Moves each sweep's sizes into the widest gaps that the earlier ones left. */
const GOLDEN_RATIO = (1 + Math.sqrt(5)) / 2;

/** Sweeps from 1 up to `largest()`, again and again. That bound may fall in the meantime. */
export function* growingSizes(largest: () => number): Generator<number, never> {
  for (let sweep = 0;; sweep++) {
    for (let size = 1; size <= Math.min(SMALL, largest()); size++) yield* [size, size];
    for (let size = SMALL * GROWTH ** (1 - sweep * GOLDEN_RATIO % 1); size < largest(); size *= GROWTH) {
      yield Math.min(Math.ceil(size), largest());
    }
    yield largest();
  }
}

/** Sizes up to `failed()`, the size of the smallest failure so far: some far below it, and more just below it. */
export function* shrinkingSizes(failed: () => number): Generator<number, never> {
  for (;;) {
    const size = failed();
    const gaps = Array.from({ length: Math.ceil(Math.log2(size)) }, (_, i) => 2 ** i);
    const sizes = new Set([...gaps, ...gaps.map((gap) => size - gap), size]);
    for (const next of [...sizes].sort((a, b) => a - b)) if (failed() === size) yield next;
  }
}

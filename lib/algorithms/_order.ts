import type { Numeric } from "./_arithmetic.ts";

/** A radix sort takes this many bits in each pass, and pays from about as many keys as it has buckets. */
const DIGIT_BITS = 11;
const BUCKETS = 1 << DIGIT_BITS;

/** The indexes of `keys` from the least key to the greatest. Equal keys keep their order. */
export function ascendingOrder(keys: ArrayLike<Numeric>): Int32Array {
  const n = keys.length;
  const digits = new Int32Array(n);
  let small = n >= BUCKETS / 8;
  for (let i = 0; i < n && small; i++) {
    const key = Number(keys[i]);
    small = (key | 0) === key;
    // With the sign bit flipped, the order is that of unsigned integers.
    digits[i] = key ^ (1 << 31);
  }
  if (small) return radixOrder(digits);
  const order = Array.from({ length: n }, (_, i) => i);
  return Int32Array.from(order.sort((a, b) => keys[a] < keys[b] ? -1 : keys[a] > keys[b] ? 1 : 0));
}

/** The order of unsigned 32-bit keys, which it spoils. O(n). */
function radixOrder(keys: Int32Array): Int32Array {
  const n = keys.length;
  let order: Int32Array = keys.map((_, i) => i);
  let nextOrder: Int32Array = new Int32Array(n);
  let nextKeys: Int32Array = new Int32Array(n);
  for (let shift = 0; shift < 32; shift += DIGIT_BITS) {
    const starts = new Int32Array(BUCKETS + 1);
    for (let i = 0; i < n; i++) starts[((keys[i] >>> shift) & (BUCKETS - 1)) + 1]++;
    for (let digit = 0; digit < BUCKETS; digit++) starts[digit + 1] += starts[digit];
    for (let i = 0; i < n; i++) {
      const place = starts[(keys[i] >>> shift) & (BUCKETS - 1)]++;
      nextKeys[place] = keys[i];
      nextOrder[place] = order[i];
    }
    [keys, nextKeys] = [nextKeys, keys];
    [order, nextOrder] = [nextOrder, order];
  }
  return order;
}

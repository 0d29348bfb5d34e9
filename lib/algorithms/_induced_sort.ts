/**
 * Suffix sorting by induction (SA-IS, by Nong, Zhang and Chan).
 *
 * A suffix is "rising" if it sorts before the next one. A "valley" is a rising suffix after one that is not. Once the
 * valleys are in order, two scans put the other suffixes in order; and ordering the valleys is the same problem on a
 * text of at most half the length.
 *
 * @module
 */

/** The suffix array of a text whose letters are from 0 to `letters - 1`. O(n + letters). */
export function sortSuffixes(text: Int32Array, letters: number): Int32Array {
  const n = text.length;
  const order = new Int32Array(n);
  if (n < 2) return order;
  const rising = new Uint8Array(n);
  for (let i = n - 2; i >= 0; i--) rising[i] = text[i] === text[i + 1] ? rising[i + 1] : text[i] < text[i + 1] ? 1 : 0;
  const buckets = new Int32Array(letters + 1);
  for (let i = 0; i < n; i++) buckets[text[i] + 1]++;
  for (let letter = 0; letter < letters; letter++) buckets[letter + 1] += buckets[letter];

  const found = new Int32Array((n >> 1) + 1);
  let count = 0;
  for (let i = 1; i < n; i++) {
    found[count] = i;
    count += rising[i] & ~rising[i - 1];
  }
  const valleys = found.slice(0, count);
  induce(text, rising, buckets, valleys, order);
  if (count < 2) return order;

  // The valleys are now in the order of their pieces of text, each up to the next valley. Name the pieces by rank.
  // No two valleys are adjacent, so half of a valley's position identifies it.
  const indexes = found;
  for (let k = 0; k < count; k++) indexes[valleys[k] >> 1] = k;
  const names = new Int32Array(count);
  let distinct = 0;
  let previous = -1;
  for (let rank = 0; rank < n; rank++) {
    const start = order[rank];
    if (start === 0 || rising[start] <= rising[start - 1]) continue;
    const k = indexes[start >> 1];
    if (previous < 0 || !samePiece(text, valleys, previous, k)) distinct++;
    names[k] = distinct - 1;
    previous = k;
  }
  const sorted = distinct === count ? inverseOf(names) : sortSuffixes(names, distinct);
  for (let rank = 0; rank < count; rank++) sorted[rank] = valleys[sorted[rank]];
  induce(text, rising, buckets, sorted, order);
  return order;
}

function inverseOf(permutation: Int32Array): Int32Array {
  const inverse = new Int32Array(permutation.length);
  for (let i = 0; i < permutation.length; i++) inverse[permutation[i]] = i;
  return inverse;
}

function samePiece(text: Int32Array, valleys: Int32Array, a: number, b: number): boolean {
  // The last piece runs to the end of the text, which no other does.
  if (a + 1 === valleys.length || b + 1 === valleys.length) return false;
  const length = valleys[a + 1] - valleys[a];
  if (length !== valleys[b + 1] - valleys[b]) return false;
  for (let i = 0; i <= length; i++) if (text[valleys[a] + i] !== text[valleys[b] + i]) return false;
  return true;
}

/** Fills `order` with every suffix, given the order of the valleys. */
function induce(
  text: Int32Array,
  rising: Uint8Array,
  buckets: Int32Array,
  valleys: Int32Array,
  order: Int32Array,
): void {
  const n = text.length;
  // An empty place holds 0: like suffix 0, it has no suffix before it to place.
  order.fill(0);
  let ends = buckets.slice(1);
  for (let k = valleys.length - 1; k >= 0; k--) order[--ends[text[valleys[k]]]] = valleys[k];
  const starts = buckets.slice();
  order[starts[text[n - 1]]++] = n - 1;
  for (let rank = 0; rank < n; rank++) {
    const before = order[rank] - 1;
    if (before >= 0 && rising[before] === 0) order[starts[text[before]]++] = before;
  }
  ends = buckets.slice(1);
  for (let rank = n - 1; rank >= 0; rank--) {
    const before = order[rank] - 1;
    if (before >= 0 && rising[before] === 1) order[--ends[text[before]]] = before;
  }
}

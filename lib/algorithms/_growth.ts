/** A copy with twice the room. */
export function doubled(items: Int32Array): Int32Array {
  const larger = new Int32Array(2 * items.length);
  larger.set(items);
  return larger;
}

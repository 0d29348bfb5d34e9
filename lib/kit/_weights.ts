/** The sum of the weights of a random choice. Requires that they are finite, none negative and not all zero. */
export function totalWeight(weights: ArrayLike<number>): number {
  let total = 0;
  for (let i = 0; i < weights.length; i++) {
    if (!(weights[i] >= 0)) throw new RangeError(`weight ${i} is ${weights[i]}, expected at least 0`);
    total += weights[i];
  }
  if (total === 0 || total === Infinity) {
    throw new RangeError(`the weights sum to ${total}, expected above 0 and finite`);
  }
  return total;
}

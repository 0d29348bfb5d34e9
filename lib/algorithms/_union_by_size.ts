/**
 * Puts the smaller of two groups under the larger, and returns the leader of that. `parents` has a vertex's parent, and
 * for a leader, minus the size of its group.
 */
export function unionBySize(parents: Int32Array, first: number, second: number): number {
  const larger = parents[first] <= parents[second] ? first : second;
  const smaller = first + second - larger;
  parents[larger] += parents[smaller];
  parents[smaller] = larger;
  return larger;
}

import { checkVertex } from "../kit/_checks.ts";
import { exact } from "./_arithmetic.ts";
import { ascendingOrder } from "./_order.ts";
import { Dsu } from "./dsu.ts";

/**
 * Kruskal's algorithm: the indexes of the edges `[a, b, weight]` of a minimum spanning forest, from the lightest on. It
 * is one tree if there are n - 1. Of equal edges, the earlier is preferred. Weights are bigints, or numbers within
 * ±2^53. O(n + m log m).
 *
 * @example
 * ```ts
 * import { assertEquals } from "@std/assert";
 * import { minimumSpanningTree } from "podium/algorithms/spanning_tree.ts";
 *
 * assertEquals(minimumSpanningTree(3, [[0, 1, 7], [1, 2, 4], [0, 2, 5]]), [1, 2]);
 * ```
 */
export function minimumSpanningTree(
  n: number,
  edges: ArrayLike<readonly number[] | readonly [number, number, bigint]>,
): number[] {
  const dsu = new Dsu(n);
  const weights = Array.from(edges, (edge) => {
    checkVertex(edge[0], n);
    checkVertex(edge[1], n);
    if (edge.length < 3) throw new RangeError(`an edge has ${edge.length} items, expected two vertices and a weight`);
    return exact("a weight", edge[2], "bigints");
  });
  const chosen: number[] = [];
  for (const index of ascendingOrder(weights)) {
    if (chosen.length === n - 1) break;
    if (dsu.same(edges[index][0], edges[index][1])) continue;
    dsu.merge(edges[index][0], edges[index][1]);
    chosen.push(index);
  }
  return chosen;
}

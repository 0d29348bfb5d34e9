import type { Tree } from "./tree.ts";

/**
 * Rerooting: the result of a dynamic program on a tree, with each vertex as the root in turn. O(n) calls of the three
 * functions, none of which may change its arguments. It does not recurse.
 *
 * - `op` joins the branches at a vertex. It is associative and commutative, with identity `e`.
 * - `addVertex(branches, vertex)` is the result for the subtree of `vertex`.
 * - `addEdge(subtree, edge, child)` makes a branch of the subtree of `child`. `edge` is the index of the edge above it.
 *
 * @example
 * ```ts
 * import { assertEquals } from "@std/assert";
 * import { reroot } from "podium/algorithms/rerooting.ts";
 * import { Tree } from "podium/algorithms/tree.ts";
 *
 * const edges = [[0, 1, 5], [1, 2, 1], [1, 3, 2]];
 * const farthest = reroot(new Tree(4, edges), (a, b) => Math.max(a, b), 0, (x) => x, (x, edge) => x + edges[edge][2]);
 * assertEquals(farthest, [7, 5, 6, 7]);
 * ```
 */
export function reroot<S, R>(
  tree: Tree,
  op: (a: S, b: S) => S,
  e: S,
  addVertex: (branches: S, vertex: number) => R,
  addEdge: (subtree: R, edge: number, child: number) => S,
): R[] {
  const { order, parents, parentEdges } = tree;
  const n = order.length;
  // By vertex: the product of its children's branches, its own branch, and the product of its later siblings'.
  const products = new Array<S>(n).fill(e);
  const branches = products.slice();
  const later = products.slice();
  for (let at = n - 1; at > 0; at--) {
    const vertex = order[at];
    const parent = parents[vertex];
    branches[vertex] = addEdge(addVertex(products[vertex], vertex), parentEdges[vertex], vertex);
    later[vertex] = products[parent];
    products[parent] = op(branches[vertex], products[parent]);
  }
  // From here on, a vertex's product is of the branch above it and those of the children passed so far: at last, all.
  products[order[0]] = e;
  for (let at = 1; at < n; at++) {
    const vertex = order[at];
    const parent = parents[vertex];
    products[vertex] = addEdge(addVertex(op(products[parent], later[vertex]), parent), parentEdges[vertex], parent);
    products[parent] = op(products[parent], branches[vertex]);
  }
  return products.map((product, vertex) => addVertex(product, vertex));
}

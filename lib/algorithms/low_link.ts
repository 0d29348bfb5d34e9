import { checkSize, checkVertex } from "../kit/_checks.ts";
import { adjacency, type Edge } from "./_adjacency.ts";

/**
 * Bridges, articulation points and the components between them, by Tarjan's low links. The graph is undirected, on the
 * vertices 0 to n - 1, and may have loops, parallel edges and several components. It does not recurse. Building it is
 * O(n + m), and each call O(n).
 *
 * @example
 * ```ts
 * import { assertEquals } from "@std/assert";
 * import { LowLink } from "podium/algorithms/low_link.ts";
 *
 * const graph = new LowLink(4, [[0, 1], [1, 2], [2, 0], [2, 3]]);
 * assertEquals([graph.bridges(), graph.articulationPoints()], [[3], [2]]);
 * assertEquals(graph.twoEdgeConnectedComponents(), [[0, 1, 2], [3]]);
 * assertEquals(graph.biconnectedComponents(), [[0, 1, 2], [2, 3]]);
 * ```
 */
export class LowLink {
  private readonly edgeCount: number;
  /** The vertices in the order of a depth-first search. */
  private readonly order: Int32Array;
  /** By vertex: its parent in that search and the edge to it, or -1; and its depth, counted from 1. */
  private readonly parents: Int32Array;
  private readonly parentEdges: Int32Array;
  private readonly depths: Int32Array;
  /** By vertex, the least depth that its subtree reaches by an edge other than that to its parent. */
  private readonly lows: Int32Array;

  /** A graph of the edges `[a, b]`. */
  constructor(n: number, edges: ArrayLike<Edge>) {
    checkSize(n);
    this.edgeCount = edges.length;
    // Edge `i` is the arcs `2i` and `2i + 1`.
    const tails = new Int32Array(2 * edges.length);
    for (let arc = 0; arc < tails.length; arc++) {
      const tail = arc % 2 === 0 ? edges[arc >> 1][0] : edges[arc >> 1][1];
      checkVertex(tail, n);
      tails[arc] = tail;
    }
    const { starts, targets: arcs } = adjacency(n, tails, tails.map((_, arc) => arc));
    const order = this.order = new Int32Array(n);
    const parents = this.parents = new Int32Array(n).fill(-1);
    const parentEdges = this.parentEdges = new Int32Array(n).fill(-1);
    const depths = this.depths = new Int32Array(n);
    const lows = this.lows = new Int32Array(n);
    const cursors = starts.slice();
    for (let root = 0, count = 0; root < n; root++) {
      if (depths[root] !== 0) continue;
      order[count++] = root;
      lows[root] = depths[root] = 1;
      for (let vertex = root; vertex >= 0;) {
        if (cursors[vertex] === starts[vertex + 1]) {
          const parent = parents[vertex];
          if (parent >= 0) lows[parent] = Math.min(lows[parent], lows[vertex]);
          vertex = parent;
          continue;
        }
        const arc = arcs[cursors[vertex]++];
        const next = tails[arc ^ 1];
        if (depths[next] === 0) {
          order[count++] = next;
          parents[next] = vertex;
          parentEdges[next] = arc >> 1;
          lows[next] = depths[next] = depths[vertex] + 1;
          vertex = next;
        } else if (arc >> 1 !== parentEdges[vertex]) {
          lows[vertex] = Math.min(lows[vertex], depths[next]);
        }
      }
    }
  }

  /** The indexes of the edges whose removal cuts a component in two, in order. O(n + m). */
  bridges(): number[] {
    const isBridge = new Uint8Array(this.edgeCount);
    for (const vertex of this.order) {
      if (this.parents[vertex] >= 0 && this.lows[vertex] === this.depths[vertex]) {
        isBridge[this.parentEdges[vertex]] = 1;
      }
    }
    return indexesWith(isBridge, 1);
  }

  /** The vertices whose removal cuts a component apart, in order. */
  articulationPoints(): number[] {
    // They are those in two or more biconnected components.
    const counts = this.parents.map((parent) => parent < 0 ? 0 : 1);
    for (const vertex of this.order) if (this.startsBlock(vertex)) counts[this.parents[vertex]]++;
    return indexesWith(counts, 2);
  }

  /** The vertices of each component that is left without the bridges. */
  twoEdgeConnectedComponents(): number[][] {
    const components: number[][] = [];
    const ids = new Int32Array(this.order.length);
    for (const vertex of this.order) {
      if (this.lows[vertex] === this.depths[vertex]) ids[vertex] = components.push([vertex]) - 1;
      else components[ids[vertex] = ids[this.parents[vertex]]].push(vertex);
    }
    return components;
  }

  /** The vertices of each largest connected part that has no articulation point of its own. A lone vertex is one. */
  biconnectedComponents(): number[][] {
    const { order, parents } = this;
    const components: number[][] = [];
    const ids = new Int32Array(order.length);
    for (let i = 0; i < order.length; i++) {
      const vertex = order[i];
      if (this.startsBlock(vertex)) ids[vertex] = components.push([parents[vertex], vertex]) - 1;
      else if (parents[vertex] >= 0) components[ids[vertex] = ids[parents[vertex]]].push(vertex);
      else if (i + 1 === order.length || parents[order[i + 1]] < 0) components.push([vertex]);
    }
    return components;
  }

  /** Whether `vertex` has a parent, without which its subtree is cut off. */
  private startsBlock(vertex: number): boolean {
    return this.parents[vertex] >= 0 && this.lows[vertex] >= this.depths[vertex] - 1;
  }
}

function indexesWith(counts: ArrayLike<number>, least: number): number[] {
  const indexes: number[] = [];
  for (let i = 0; i < counts.length; i++) if (counts[i] >= least) indexes.push(i);
  return indexes;
}

import { adjacency } from "./_adjacency.ts";
import { checkSize, checkVertex } from "../kit/_checks.ts";

/**
 * The strongly connected components of a directed graph on the vertices 0 to n - 1, by Tarjan's algorithm. It does not
 * recurse, so a long path is safe.
 *
 * @example
 * ```ts
 * import { assertEquals } from "@std/assert";
 * import { SccGraph } from "podium/algorithms/scc.ts";
 *
 * const graph = new SccGraph(3);
 * for (const [from, to] of [[2, 0], [0, 1], [1, 0]]) graph.addEdge(from, to);
 * assertEquals(graph.scc(), [[2], [0, 1]]);
 * assertEquals([...graph.ids()], [1, 1, 0]);
 * ```
 */
export class SccGraph {
  private readonly vertices: number;
  private readonly tails: number[] = [];
  private readonly heads: number[] = [];

  /** A graph of `n` vertices and no edges. */
  constructor(n: number) {
    checkSize(n);
    this.vertices = n;
  }

  /** Adds an edge. Amortised O(1). */
  addEdge(from: number, to: number): void {
    checkVertex(from, this.vertices);
    checkVertex(to, this.vertices);
    this.tails.push(from);
    this.heads.push(to);
  }

  /** The components in topological order: no edge leads to an earlier one. Each is in ascending order. O(n + m). */
  scc(): number[][] {
    const ids = this.ids();
    const sizes = new Int32Array(ids.length);
    for (let vertex = 0; vertex < ids.length; vertex++) sizes[ids[vertex]]++;
    const components: number[][] = [];
    for (let id = 0; id < sizes.length && sizes[id] > 0; id++) components.push(new Array<number>(sizes[id]).fill(0));
    for (let vertex = ids.length - 1; vertex >= 0; vertex--) components[ids[vertex]][--sizes[ids[vertex]]] = vertex;
    return components;
  }

  /** For each vertex, the index of its component in {@linkcode SccGraph.scc}. O(n + m). */
  ids(): Int32Array {
    const n = this.vertices;
    const { starts, targets } = adjacency(n, this.tails, this.heads);
    // 0 until a vertex is met; then the lowest height in `open` that it is known to reach; at last, above n, a mark of
    // its component.
    const marks = new Int32Array(n);
    const open = new Int32Array(n + 1);
    const path = new Int32Array(n);
    const resumeAt = new Int32Array(n);
    let height = 0;
    let lastMark = n;
    for (let root = 0; root < n; root++) {
      if (marks[root] !== 0) continue;
      let depth = 0;
      let vertex = root;
      let place = starts[root];
      marks[root] = ++height;
      open[height] = root;
      while (true) {
        if (place < starts[vertex + 1]) {
          const next = targets[place];
          if (marks[next] !== 0) {
            marks[vertex] = Math.min(marks[vertex], marks[next]);
            place++;
            continue;
          }
          // The same edge is looked at again on the way back, when `next` has its mark.
          path[depth] = vertex;
          resumeAt[depth++] = place;
          vertex = next;
          place = starts[next];
          marks[next] = ++height;
          open[height] = next;
          continue;
        }
        const lowest = marks[vertex];
        if (open[lowest] === vertex) {
          lastMark++;
          while (height >= lowest) marks[open[height--]] = lastMark;
        }
        if (depth === 0) break;
        vertex = path[--depth];
        place = resumeAt[depth];
      }
    }
    for (let vertex = 0; vertex < n; vertex++) marks[vertex] = lastMark - marks[vertex];
    return marks;
  }
}

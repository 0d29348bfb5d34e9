import { type Adjacency, adjacency } from "./_adjacency.ts";
import { checkSize, checkVertex } from "../kit/_checks.ts";
import { VertexQueue } from "./_vertex_queue.ts";

/** The shortest paths from some sources to every vertex. */
export class ShortestPaths {
  /** By vertex. `Infinity` where no path leads, and `-Infinity` where a cycle of negative weight does. */
  readonly distances: Float64Array;
  /** The vertex before each on its path; -1 where a path starts, or none leads. */
  readonly previous: Int32Array;

  /** The paths of no edges, where a search starts. */
  constructor(vertices: number, sources: number[]) {
    this.distances = new Float64Array(vertices).fill(Infinity);
    this.previous = new Int32Array(vertices).fill(-1);
    for (const source of sources) {
      checkVertex(source, vertices);
      this.distances[source] = 0;
    }
  }

  /** The vertices of a shortest path, from a source to `target`; none if its distance is not finite. O(length). */
  pathTo(target: number): number[] {
    checkVertex(target, this.distances.length);
    const path: number[] = [];
    if (!Number.isFinite(this.distances[target])) return path;
    for (let vertex = target; vertex >= 0; vertex = this.previous[vertex]) path.push(vertex);
    return path.reverse();
  }
}

/**
 * Shortest paths in a directed graph on the vertices 0 to n - 1. For an undirected edge, add both directions. A search
 * starts from one vertex or from a list of them. Distances of whole weights are exact within ±2^53.
 *
 * @example
 * ```ts
 * import { assertEquals } from "@std/assert";
 * import { Graph } from "podium/algorithms/shortest_paths.ts";
 *
 * const graph = new Graph(4);
 * for (const [from, to, weight] of [[0, 1, 2], [1, 2, 3], [0, 2, 9]]) graph.addEdge(from, to, weight);
 * const paths = graph.dijkstra(0);
 * assertEquals([...paths.distances], [0, 2, 5, Infinity]);
 * assertEquals(paths.pathTo(2), [0, 1, 2]);
 * assertEquals(graph.bfs(0).pathTo(2), [0, 2]);
 * ```
 */
export class Graph {
  private readonly vertices: number;
  private readonly tails: number[] = [];
  private readonly heads: number[] = [];
  private readonly weights: number[] = [];
  private lightest = 0;
  /** The edges grouped by vertex, and their weights in that order, as of the last search. */
  private grouped: Adjacency;
  private groupedWeights: Float64Array = new Float64Array(0);

  /** A graph of `n` vertices and no edges. */
  constructor(n: number) {
    checkSize(n);
    this.vertices = n;
    this.grouped = adjacency(n, this.tails, this.heads);
  }

  /** Adds an edge. Requires a finite weight. Amortised O(1). */
  addEdge(from: number, to: number, weight: number = 1): void {
    checkVertex(from, this.vertices);
    checkVertex(to, this.vertices);
    if (!Number.isFinite(weight)) throw new RangeError(`the weight is ${weight}, expected a finite number`);
    this.tails.push(from);
    this.heads.push(to);
    this.weights.push(weight);
    if (weight < this.lightest) this.lightest = weight;
  }

  /** Breadth-first search: the paths of fewest edges, whatever their weights. O(n + m). */
  bfs(from: number | number[]): ShortestPaths {
    const queue = typeof from === "number" ? [from] : from.slice();
    const paths = new ShortestPaths(this.vertices, queue);
    const { distances, previous } = paths;
    const { starts, targets } = this.group();
    for (let head = 0; head < queue.length; head++) {
      const vertex = queue[head];
      for (let place = starts[vertex]; place < starts[vertex + 1]; place++) {
        const next = targets[place];
        if (distances[next] !== Infinity) continue;
        distances[next] = distances[vertex] + 1;
        previous[next] = vertex;
        queue.push(next);
      }
    }
    return paths;
  }

  /** Dijkstra's algorithm. Requires that no weight is negative. O((n + m) log n). */
  dijkstra(from: number | number[]): ShortestPaths {
    if (this.lightest < 0) {
      throw new RangeError(`an edge weighs ${this.lightest}, expected at least 0: use bellmanFord`);
    }
    const sources = typeof from === "number" ? [from] : from;
    const paths = new ShortestPaths(this.vertices, sources);
    const { distances, previous } = paths;
    const { starts, targets } = this.group();
    const weights = this.groupedWeights;
    const queue = new VertexQueue(this.vertices);
    for (const source of sources) queue.offer(source, 0);
    while (queue.size > 0) {
      const vertex = queue.pop();
      for (let place = starts[vertex]; place < starts[vertex + 1]; place++) {
        const next = targets[place];
        const distance = distances[vertex] + weights[place];
        if (distance >= distances[next]) continue;
        distances[next] = distance;
        previous[next] = vertex;
        queue.offer(next, distance);
      }
    }
    return paths;
  }

  /** The Bellman-Ford algorithm, for any weights. O(nm). */
  bellmanFord(from: number | number[]): ShortestPaths {
    const paths = new ShortestPaths(this.vertices, typeof from === "number" ? [from] : from);
    const { distances, previous } = paths;
    const { tails, heads, weights } = this;
    for (let round = 1, changed = true; changed; round++) {
      changed = false;
      for (let edge = 0; edge < tails.length; edge++) {
        const distance = distances[tails[edge]] + weights[edge];
        if (distance >= distances[heads[edge]]) continue;
        // A path without a cycle has fewer than n edges, so only a negative cycle still shortens one in round n.
        distances[heads[edge]] = round < this.vertices ? distance : -Infinity;
        previous[heads[edge]] = tails[edge];
        changed = true;
      }
    }
    return paths;
  }

  /** The Floyd-Warshall algorithm, for any weights: `[from][to]` is a distance, as in `ShortestPaths`. O(n³ + m). */
  floydWarshall(): Float64Array[] {
    const n = this.vertices;
    const rows = Array.from({ length: n }, () => new Float64Array(n).fill(Infinity));
    for (let vertex = 0; vertex < n; vertex++) rows[vertex][vertex] = 0;
    for (let edge = 0; edge < this.tails.length; edge++) {
      const row = rows[this.tails[edge]];
      row[this.heads[edge]] = Math.min(row[this.heads[edge]], this.weights[edge]);
    }
    for (let via = 0; via < n; via++) {
      const onward = rows[via];
      const onNegativeCycle = onward[via] < 0;
      for (const row of rows) {
        if (row[via] === Infinity) continue;
        const first = onNegativeCycle ? -Infinity : row[via];
        for (let to = 0; to < n; to++) {
          // Where nothing leads onward the sum is Infinity or NaN, and neither is less.
          const distance = first + onward[to];
          if (distance < row[to]) row[to] = distance;
        }
      }
    }
    return rows;
  }

  private group(): Adjacency {
    if (this.groupedWeights.length === this.weights.length) return this.grouped;
    this.grouped = adjacency(this.vertices, this.tails, this.heads);
    this.groupedWeights = new Float64Array(this.weights.length);
    const places = this.grouped.places;
    for (let edge = 0; edge < places.length; edge++) this.groupedWeights[places[edge]] = this.weights[edge];
    return this.grouped;
  }
}

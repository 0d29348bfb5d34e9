/**
 * Shortest paths in a directed graph on the vertices 0 to n - 1. For an undirected edge, add both directions. A search
 * starts from one vertex or from a list of them.
 *
 * @example
 * ```ts
 * import { assertEquals } from "@std/assert";
 * import { BigGraph, Graph } from "podium/algorithms/shortest_paths.ts";
 *
 * const graph = new Graph(4);
 * for (const [from, to, weight] of [[0, 1, 2], [1, 2, 3], [0, 2, 9]]) graph.addEdge(from, to, weight);
 * const paths = graph.dijkstra(0);
 * assertEquals([...paths.distances], [0, 2, 5, Infinity]);
 * assertEquals(paths.pathTo(2), [0, 1, 2]);
 * assertEquals(graph.bfs(0).pathTo(2), [0, 2]);
 *
 * const far = new BigGraph(2);
 * far.addEdge(0, 1, 10n ** 18n + 1n);
 * assertEquals(far.dijkstra(0).distances, [0n, 1000000000000000001n]);
 * ```
 *
 * @module
 */
import { checkSize, checkVertex } from "../kit/_checks.ts";
import { type Adjacency, adjacency } from "./_adjacency.ts";
import {
  BIG_INFINITY,
  checkType,
  exact,
  filled,
  infinityLike,
  largestLike,
  magnitude,
  minus,
  type Numeric,
  oneLike,
  plus,
  type Store,
} from "./_arithmetic.ts";
import { VertexQueue } from "./_vertex_queue.ts";

const TWIN = "BigGraph";

/** The shortest paths from some sources to every vertex. */
export class ShortestPaths<Distances extends ArrayLike<number | bigint> = Float64Array> {
  /** By vertex. Infinity where no path leads, and minus infinity where a cycle of negative weight does. */
  readonly distances: Distances;
  /** The vertex before each on its path; -1 where a path starts, or none leads. */
  readonly previous: Int32Array;

  constructor(distances: Distances) {
    this.distances = distances;
    this.previous = new Int32Array(distances.length).fill(-1);
  }

  /** The vertices of a shortest path, from a source to `target`; none if its distance is not finite. O(length). */
  pathTo(target: number): number[] {
    checkVertex(target, this.distances.length);
    const path: number[] = [];
    if (isInfinite(this.distances[target])) return path;
    for (let vertex = target; vertex >= 0; vertex = this.previous[vertex]) path.push(vertex);
    return path.reverse();
  }
}

class WeightedGraph<T extends Numeric, Distances extends Store<T>> {
  private readonly vertices: number;
  private readonly zero: T;
  private readonly tails: number[] = [];
  private readonly heads: number[] = [];
  private readonly weights: T[] = [];
  private lightest: T;
  /** The edges grouped by vertex, and their weights in that order, as of the last search. */
  private grouped: Adjacency;
  private groupedWeights: Store<T>;

  constructor(n: number, zero: T) {
    checkSize(n);
    this.vertices = n;
    this.zero = zero;
    this.lightest = zero;
    this.grouped = adjacency(n, this.tails, this.heads);
    this.groupedWeights = filled(0, zero);
  }

  /** Adds an edge, by default of weight 1. Requires a finite weight. Amortised O(1). */
  addEdge(from: number, to: number, weight: T = oneLike(this.zero)): void {
    checkVertex(from, this.vertices);
    checkVertex(to, this.vertices);
    checkType("the weight", weight, this.zero, TWIN);
    if (typeof weight === "bigint" ? magnitude(weight) > largestLike(weight) : !Number.isFinite(weight)) {
      const allowed = typeof weight === "bigint" ? "one within ±2^120" : "a finite number";
      throw new RangeError(`the weight is ${weight}, expected ${allowed}`);
    }
    this.tails.push(from);
    this.heads.push(to);
    this.weights.push(weight);
    if (weight < this.lightest) this.lightest = weight;
  }

  /** Breadth-first search: the paths of fewest edges, whatever their weights. Its distances are numbers. O(n + m). */
  bfs(from: number | number[]): ShortestPaths {
    const queue = typeof from === "number" ? [from] : from.slice();
    const paths = new ShortestPaths(firstDistances(this.vertices, queue, 0 as number) as Float64Array);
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
  dijkstra(from: number | number[]): ShortestPaths<Distances> {
    if (this.lightest < this.zero) {
      throw new RangeError(`an edge weighs ${this.lightest}, expected at least 0: use bellmanFord`);
    }
    const sources = typeof from === "number" ? [from] : from;
    const distances = firstDistances(this.vertices, sources, this.zero);
    const paths = new ShortestPaths(distances as Distances);
    const { starts, targets } = this.group();
    const weights = this.groupedWeights;
    const queue = new VertexQueue(this.vertices, this.zero);
    for (const source of sources) queue.offer(source, this.zero);
    while (queue.size > 0) {
      const vertex = queue.pop();
      // A rounded sum does no harm if a shorter path replaces it.
      const base = checked(distances[vertex]);
      for (let place = starts[vertex]; place < starts[vertex + 1]; place++) {
        const next = targets[place];
        const distance = plus(base, weights[place]);
        if (distance >= distances[next]) continue;
        distances[next] = distance;
        paths.previous[next] = vertex;
        queue.offer(next, distance);
      }
    }
    return paths;
  }

  /** The Bellman-Ford algorithm, for any weights. O(nm). */
  bellmanFord(from: number | number[]): ShortestPaths<Distances> {
    const { tails, heads, weights, zero } = this;
    const distances = firstDistances(this.vertices, typeof from === "number" ? [from] : from, zero);
    const paths = new ShortestPaths(distances as Distances);
    // A path without a cycle has fewer than n edges, and weighs no less than all the negative ones, or twice that with
    // the rounding of fractions. So only a negative cycle shortens one in round n, or to below this floor.
    let floor = zero;
    for (const weight of weights) if (weight < zero) floor = plus(floor, plus(weight, weight));
    const unbounded = minus(zero, infinityLike(zero));
    for (let round = 1, changed = true; changed; round++) {
      changed = false;
      for (let edge = 0; edge < tails.length; edge++) {
        const distance = extended(distances[tails[edge]], weights[edge]);
        if (distance >= distances[heads[edge]]) continue;
        distances[heads[edge]] = round < this.vertices && distance >= floor ? checked(distance) : unbounded;
        paths.previous[heads[edge]] = tails[edge];
        changed = true;
      }
    }
    return paths;
  }

  /** The Floyd-Warshall algorithm, for any weights: `[from][to]` is a distance, as in `ShortestPaths`. O(n³ + m). */
  floydWarshall(): Distances[] {
    const { vertices: n, zero } = this;
    const rows = Array.from({ length: n }, (_, vertex) => firstDistances(n, [vertex], zero));
    for (let edge = 0; edge < this.tails.length; edge++) {
      const row = rows[this.tails[edge]];
      if (this.weights[edge] < row[this.heads[edge]]) row[this.heads[edge]] = this.weights[edge];
    }
    const infinity = infinityLike(zero);
    // Only a negative weight can bring a rounded sum back within range, where the last check would miss it.
    const hasNegative = this.lightest < zero;
    for (let via = 0; via < n; via++) {
      const onward = rows[via];
      const onNegativeCycle = onward[via] < zero;
      if (hasNegative) checkAll(onward);
      for (const row of rows) {
        if (row[via] === infinity) continue;
        if (hasNegative) checked(row[via]);
        const first = onNegativeCycle ? minus(zero, infinity) : row[via];
        for (let to = 0; to < n; to++) {
          const distance = extended(first, onward[to]);
          if (distance < row[to]) row[to] = distance;
        }
      }
    }
    for (const row of rows) checkAll(row);
    return rows as Distances[];
  }

  private group(): Adjacency {
    if (this.groupedWeights.length === this.weights.length) return this.grouped;
    this.grouped = adjacency(this.vertices, this.tails, this.heads);
    this.groupedWeights = filled(this.weights.length, this.zero);
    const places = this.grouped.places;
    for (let edge = 0; edge < places.length; edge++) this.groupedWeights[places[edge]] = this.weights[edge];
    return this.grouped;
  }
}

/** The lengths of the paths of no edges, where a search starts. */
function firstDistances<T extends Numeric>(vertices: number, sources: number[], zero: T): Store<T> {
  const distances = filled(vertices, infinityLike(zero));
  for (const source of sources) {
    checkVertex(source, vertices);
    distances[source] = zero;
  }
  return distances;
}

function isInfinite(distance: Numeric): boolean {
  return magnitude(distance) === infinityLike(distance);
}

/** The length of one path after another. Where either is missing it is infinity or NaN, and neither is less. */
function extended<T extends Numeric>(first: T, second: T): T {
  if (typeof first === "number") return plus(first, second);
  if (first === BIG_INFINITY || second === BIG_INFINITY) return BIG_INFINITY as T;
  return first === -BIG_INFINITY || second === -BIG_INFINITY ? -BIG_INFINITY as T : plus(first, second);
}

/** Returns a distance, unless it is finite and too large to be trusted. */
function checked<T extends Numeric>(distance: T): T {
  if (magnitude(distance) <= largestLike(distance) || isInfinite(distance)) return distance;
  if (typeof distance === "bigint") throw new RangeError(`a distance is ${distance}, expected one within ±2^120`);
  return exact("a distance", distance, TWIN);
}

function checkAll<T extends Numeric>(distances: Store<T>): void {
  for (let i = 0; i < distances.length; i++) checked(distances[i]);
}

/** A graph whose weights are numbers, whole or not. Requires that distances stay within ±2^53. */
export class Graph extends WeightedGraph<number, Float64Array> {
  /** A graph of `n` vertices and no edges. */
  constructor(n: number) {
    super(n, 0);
  }
}

/** A graph whose weights are bigints. Requires that distances stay within ±2^120. Its infinity is `BIG_INFINITY`. */
export class BigGraph extends WeightedGraph<bigint, bigint[]> {
  /** A graph of `n` vertices and no edges. */
  constructor(n: number) {
    super(n, 0n);
  }
}

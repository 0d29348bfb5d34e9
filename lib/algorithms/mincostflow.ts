/**
 * Minimum-cost flow on the vertices 0 to n - 1, by successive shortest paths with potentials. Costs may be negative, at
 * O(nm) once, if no cycle is. Flow may be sent more than once, between any vertices.
 *
 * @example
 * ```ts
 * import { assertEquals } from "@std/assert";
 * import { McfGraph } from "podium/algorithms/mincostflow.ts";
 *
 * const graph = new McfGraph(2);
 * graph.addEdge(0, 1, 2, 10);
 * graph.addEdge(0, 1, 1, 3);
 * assertEquals(graph.flow(0, 1, 2), [2, 13]);
 * ```
 *
 * @module
 */
import {
  checkType,
  exact,
  filled,
  infinityLike,
  largestLike,
  like,
  magnitude,
  minus,
  type Numeric,
  plus,
  quotient,
  type Store,
  times,
} from "./_arithmetic.ts";
import { Network } from "./_network.ts";
import { VertexQueue } from "./_vertex_queue.ts";

const TWIN = "BigMcfGraph";

/** An edge of an {@linkcode McfGraph}, with its capacity, its present flow and its cost per unit. */
export interface McfEdge<T = number> {
  from: number;
  to: number;
  cap: T;
  flow: T;
  cost: T;
}

class MinCostFlow<T extends Numeric> {
  private readonly network: Network<T>;
  /** Small enough that no sum of potentials and distances passes the largest value. */
  private readonly largestCost: T;
  private readonly costs: T[] = [];
  /** The cost of the arc at each place of the residual graph. */
  private arcCosts: Store<T>;
  /** For every arc with room, `cost + potentials[from] - potentials[to] ≥ 0`. */
  private readonly potentials: Store<T>;
  private feasible = true;
  private readonly distances: Store<T>;
  /** The place of the arc by which the last search reached each vertex. */
  private readonly entries: Int32Array;
  private readonly queue: VertexQueue<T>;

  constructor(n: number, zero: T) {
    this.network = new Network(n, zero, TWIN);
    this.largestCost = quotient(plus(largestLike(zero), like(zero, 1)), like(zero, 4 * Math.max(1, n)));
    this.arcCosts = filled(0, zero);
    this.potentials = filled(n, zero);
    this.distances = filled(n, zero);
    this.entries = new Int32Array(n);
    this.queue = new VertexQueue(n, zero);
  }

  /** Adds an edge and returns its index, counted from 0. Amortised O(1). */
  addEdge(from: number, to: number, cap: T, cost: T): number {
    const zero = this.network.zero;
    checkType("the cost", cost, zero, TWIN);
    if (!(magnitude(cost) <= this.largestCost) || (typeof cost === "number" && !Number.isInteger(cost))) {
      const advice = typeof cost === "number" ? `; past that, use ${TWIN}` : "";
      throw new RangeError(`the cost is ${cost}, expected a whole number within ±${this.largestCost}${advice}`);
    }
    const index = this.network.addEdge(from, to, cap);
    this.costs.push(cost);
    if (cap > zero && plus(cost, this.potentials[from]) < this.potentials[to]) this.feasible = false;
    return index;
  }

  /** The edge with that index. O(1). */
  getEdge(index: number): McfEdge<T> {
    const { tails, heads, capacities } = this.network;
    const flow = this.network.flowOn(index);
    return { from: tails[2 * index], to: heads[2 * index], cap: capacities[index], flow, cost: this.costs[index] };
  }

  /** Every edge, by index. O(m). */
  edges(): McfEdge<T>[] {
    return this.costs.map((_, index) => this.getEdge(index));
  }

  /**
   * Sends as much more as it can from `source` to `sink`, up to `limit`, as cheaply as it can. Returns the amount and
   * its cost. O(F (n + m) log n) for an amount F.
   */
  flow(source: number, sink: number, limit: T = infinityLike(this.network.zero)): [T, T] {
    const points = this.slope(source, sink, limit);
    return points[points.length - 1];
  }

  /** Like {@linkcode MinCostFlow.flow}, but returns each corner `[amount, cost]` of the least cost, from `[0, 0]` on. */
  slope(source: number, sink: number, limit: T = infinityLike(this.network.zero)): [T, T][] {
    const network = this.network;
    network.checkRequest(source, sink, limit);
    if (network.layOut()) this.layOutCosts();
    if (!this.feasible) this.findPotentials();
    const zero = network.zero;
    const points: [T, T][] = [[zero, zero]];
    const path = new Int32Array(network.vertices);
    let sent = zero;
    let cost = zero;
    let lastUnitCost = infinityLike(zero);
    while (sent < limit && this.findCheapestPath(source, sink)) {
      let length = 0;
      for (let vertex = sink; vertex !== source; vertex = network.targets[network.opposites[this.entries[vertex]]]) {
        path[length++] = this.entries[vertex];
      }
      const amount = network.augment(path, length, sent, limit);
      const unitCost = minus(this.potentials[sink], this.potentials[source]);
      const added = exact("the cost of the flow", times(amount, unitCost), TWIN);
      sent = plus(sent, amount);
      cost = exact("the cost of the flow", plus(cost, added), TWIN);
      if (unitCost === lastUnitCost) points.pop();
      points.push([sent, cost]);
      lastUnitCost = unitCost;
    }
    return points;
  }

  private layOutCosts(): void {
    const { places, zero } = this.network;
    this.arcCosts = filled(places.length, zero);
    for (let edge = 0; edge < this.costs.length; edge++) {
      this.arcCosts[places[2 * edge]] = this.costs[edge];
      this.arcCosts[places[2 * edge + 1]] = minus(zero, this.costs[edge]);
    }
  }

  /** The Bellman-Ford algorithm, from every vertex at once. */
  private findPotentials(): void {
    const { vertices, starts, targets, residuals, zero } = this.network;
    const potentials = this.potentials;
    potentials.fill(zero);
    for (let round = 0; !this.feasible; round++) {
      if (round === vertices) throw new RangeError("the graph has a cycle of negative cost with room for flow");
      let changed = false;
      for (let vertex = 0; vertex < vertices; vertex++) {
        for (let place = starts[vertex]; place < starts[vertex + 1]; place++) {
          const potential = plus(potentials[vertex], this.arcCosts[place]);
          if (residuals[place] === zero || potential >= potentials[targets[place]]) continue;
          potentials[targets[place]] = potential;
          changed = true;
        }
      }
      this.feasible = !changed;
    }
  }

  /** Dijkstra's algorithm on reduced costs. If it reaches `sink`, it makes those of the path zero. */
  private findCheapestPath(source: number, sink: number): boolean {
    const { starts, targets, residuals, zero } = this.network;
    const { arcCosts, potentials, distances, entries, queue } = this;
    distances.fill(infinityLike(zero));
    distances[source] = zero;
    queue.clear();
    queue.offer(source, zero);
    while (queue.size > 0) {
      const vertex = queue.pop();
      if (distances[vertex] >= distances[sink]) break;
      const base = plus(distances[vertex], potentials[vertex]);
      const end = starts[vertex + 1];
      for (let place = starts[vertex]; place < end; place++) {
        if (residuals[place] === zero) continue;
        const next = targets[place];
        const distance = minus(plus(base, arcCosts[place]), potentials[next]);
        if (distance >= distances[next]) continue;
        distances[next] = distance;
        entries[next] = place;
        queue.offer(next, distance);
      }
    }
    const reach = distances[sink];
    if (reach === infinityLike(zero)) return false;
    for (let vertex = 0; vertex < potentials.length; vertex++) {
      if (distances[vertex] < reach) potentials[vertex] = plus(potentials[vertex], minus(distances[vertex], reach));
    }
    return true;
  }
}

/**
 * A network of numbers. A capacity is whole and up to 2^53, or `Infinity`. A cost is whole, with n times the largest
 * within ±2^51. Requires that a flow and its cost are within ±2^53.
 */
export class McfGraph extends MinCostFlow<number> {
  /** A graph of `n` vertices and no edges. */
  constructor(n: number) {
    super(n, 0);
  }
}

/** A network of bigints. A capacity is up to 2^120, or `BIG_INFINITY`. n times the largest cost is within ±2^118. */
export class BigMcfGraph extends MinCostFlow<bigint> {
  /** A graph of `n` vertices and no edges. */
  constructor(n: number) {
    super(n, 0n);
  }
}

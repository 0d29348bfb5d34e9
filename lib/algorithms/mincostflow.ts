import { checkBetween, checkWhole } from "../kit/_checks.ts";
import { Network } from "./_network.ts";
import { VertexQueue } from "./_vertex_queue.ts";

/** An edge of an {@linkcode McfGraph}, with its capacity, its present flow and its cost per unit. */
export interface McfEdge {
  from: number;
  to: number;
  cap: number;
  flow: number;
  cost: number;
}

/**
 * Minimum-cost flow on the vertices 0 to n - 1, by successive shortest paths with potentials.
 *
 * A capacity is a whole number up to 2^53, or `Infinity`. A cost is a whole number, with n times the largest within
 * ±2^51. Costs may be negative, at O(nm) once, if no cycle is. Flow may be sent more than once, between any vertices.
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
 */
export class McfGraph {
  private readonly network: Network;
  private readonly costs: number[] = [];
  /** The cost of the arc at each place of the residual graph. */
  private arcCosts: Float64Array = new Float64Array(0);
  /** For every arc with room, `cost + potentials[from] - potentials[to] ≥ 0`. */
  private readonly potentials: Float64Array;
  private feasible = true;
  private readonly distances: Float64Array;
  /** The place of the arc by which the last search reached each vertex. */
  private readonly entries: Int32Array;
  private readonly queue: VertexQueue;

  /** A graph of `n` vertices and no edges. */
  constructor(n: number) {
    this.network = new Network(n);
    this.potentials = new Float64Array(n);
    this.distances = new Float64Array(n);
    this.entries = new Int32Array(n);
    this.queue = new VertexQueue(n);
  }

  /** Adds an edge and returns its index, counted from 0. Amortised O(1). */
  addEdge(from: number, to: number, cap: number, cost: number): number {
    const largest = Math.floor(2 ** 51 / Math.max(1, this.network.vertices));
    checkBetween("the cost", cost, -largest, largest);
    const index = this.network.addEdge(from, to, cap);
    this.costs.push(cost);
    if (cap > 0 && cost + this.potentials[from] < this.potentials[to]) this.feasible = false;
    return index;
  }

  /** The edge with that index. O(1). */
  getEdge(index: number): McfEdge {
    const { tails, heads, capacities } = this.network;
    const flow = this.network.flowOn(index);
    return { from: tails[2 * index], to: heads[2 * index], cap: capacities[index], flow, cost: this.costs[index] };
  }

  /** Every edge, by index. O(m). */
  edges(): McfEdge[] {
    return this.costs.map((_, index) => this.getEdge(index));
  }

  /**
   * Sends as much more as it can from `source` to `sink`, up to `limit`, as cheaply as it can. Returns the amount and
   * its cost, which must both be within ±2^53. O(F (n + m) log n) for an amount F.
   */
  flow(source: number, sink: number, limit: number = Infinity): [number, number] {
    const points = this.slope(source, sink, limit);
    return points[points.length - 1];
  }

  /** Like {@linkcode McfGraph.flow}, but returns each corner `[amount, cost]` of the least cost, from `[0, 0]` on. */
  slope(source: number, sink: number, limit: number = Infinity): [number, number][] {
    const network = this.network;
    network.checkRequest(source, sink, limit);
    if (network.layOut()) this.layOutCosts();
    if (!this.feasible) this.findPotentials();
    const points: [number, number][] = [[0, 0]];
    const path = new Int32Array(network.vertices);
    let sent = 0;
    let cost = 0;
    let lastUnitCost = Infinity;
    while (sent < limit && this.findCheapestPath(source, sink)) {
      let length = 0;
      for (let vertex = sink; vertex !== source; vertex = network.targets[network.opposites[this.entries[vertex]]]) {
        path[length++] = this.entries[vertex];
      }
      const amount = network.augment(path, length, sent, limit);
      const unitCost = this.potentials[sink] - this.potentials[source];
      checkWhole("the cost of the flow", amount * unitCost);
      sent += amount;
      cost += amount * unitCost;
      checkWhole("the cost of the flow", cost);
      if (unitCost === lastUnitCost) points.pop();
      points.push([sent, cost]);
      lastUnitCost = unitCost;
    }
    return points;
  }

  private layOutCosts(): void {
    const places = this.network.places;
    this.arcCosts = new Float64Array(places.length);
    for (let edge = 0; edge < this.costs.length; edge++) {
      this.arcCosts[places[2 * edge]] = this.costs[edge];
      this.arcCosts[places[2 * edge + 1]] = -this.costs[edge];
    }
  }

  /** The Bellman-Ford algorithm, from every vertex at once. */
  private findPotentials(): void {
    const { vertices, starts, targets, residuals } = this.network;
    const potentials = this.potentials.fill(0);
    for (let round = 0; !this.feasible; round++) {
      if (round === vertices) throw new RangeError("the graph has a cycle of negative cost with room for flow");
      let changed = false;
      for (let vertex = 0; vertex < vertices; vertex++) {
        for (let place = starts[vertex]; place < starts[vertex + 1]; place++) {
          const potential = potentials[vertex] + this.arcCosts[place];
          if (residuals[place] === 0 || potential >= potentials[targets[place]]) continue;
          potentials[targets[place]] = potential;
          changed = true;
        }
      }
      this.feasible = !changed;
    }
  }

  /** Dijkstra's algorithm on reduced costs. If it reaches `sink`, it makes those of the path zero. */
  private findCheapestPath(source: number, sink: number): boolean {
    const { starts, targets, residuals } = this.network;
    const { arcCosts, potentials, distances, entries, queue } = this;
    distances.fill(Infinity);
    distances[source] = 0;
    queue.clear();
    queue.offer(source, 0);
    while (queue.size > 0) {
      const vertex = queue.pop();
      if (distances[vertex] >= distances[sink]) break;
      const base = distances[vertex] + potentials[vertex];
      const end = starts[vertex + 1];
      for (let place = starts[vertex]; place < end; place++) {
        if (residuals[place] === 0) continue;
        const next = targets[place];
        const distance = base + arcCosts[place] - potentials[next];
        if (distance >= distances[next]) continue;
        distances[next] = distance;
        entries[next] = place;
        queue.offer(next, distance);
      }
    }
    const reach = distances[sink];
    if (reach === Infinity) return false;
    for (let vertex = 0; vertex < potentials.length; vertex++) {
      if (distances[vertex] < reach) potentials[vertex] += distances[vertex] - reach;
    }
    return true;
  }
}

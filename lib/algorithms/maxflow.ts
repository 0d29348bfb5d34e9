/**
 * Maximum flow on the vertices 0 to n - 1, by Dinic's algorithm. It does not recurse.
 *
 * @example
 * ```ts
 * import { assertEquals } from "@std/assert";
 * import { MfGraph } from "podium/algorithms/maxflow.ts";
 *
 * const graph = new MfGraph(3);
 * const first = graph.addEdge(0, 1, 5);
 * graph.addEdge(1, 2, 3);
 * assertEquals(graph.flow(0, 2), 3);
 * assertEquals(graph.getEdge(first), { from: 0, to: 1, cap: 5, flow: 3 });
 * assertEquals(graph.minCut(0), [true, true, false]);
 * ```
 *
 * @module
 */
import { checkIndex, checkVertex } from "../kit/_checks.ts";
import { infinityLike, largestLike, minus, type Numeric, plus } from "./_arithmetic.ts";
import { Network } from "./_network.ts";

/** An edge of an {@linkcode MfGraph}, with its capacity and its present flow. */
export interface MfEdge<T = number> {
  from: number;
  to: number;
  cap: T;
  flow: T;
}

class MaxFlow<T extends Numeric> {
  private readonly network: Network<T>;

  constructor(n: number, zero: T) {
    this.network = new Network(n, zero, "BigMfGraph");
  }

  /** Adds an edge and returns its index, counted from 0. Amortised O(1). */
  addEdge(from: number, to: number, cap: T): number {
    return this.network.addEdge(from, to, cap);
  }

  /** The edge with that index. O(1). */
  getEdge(index: number): MfEdge<T> {
    const network = this.network;
    const flow = network.flowOn(index);
    return { from: network.tails[2 * index], to: network.heads[2 * index], cap: network.capacities[index], flow };
  }

  /** Every edge, by index. O(m). */
  edges(): MfEdge<T>[] {
    return this.network.capacities.map((_, index) => this.getEdge(index));
  }

  /** Sets one edge's capacity and flow, and no other's. Requires `0 ≤ flow ≤ cap`. O(1), or O(n + m) after `addEdge`. */
  changeEdge(index: number, cap: T, flow: T): void {
    const network = this.network;
    checkIndex(index, network.capacities.length);
    network.checkAmount("the capacity", cap);
    network.checkAmount("the flow", flow);
    if (flow > cap || flow > largestLike(flow)) {
      throw new RangeError(`the flow is ${flow}, expected a finite one of at most ${cap}`);
    }
    network.layOut();
    network.capacities[index] = cap;
    network.residuals[network.places[2 * index]] = minus(cap, flow);
    network.residuals[network.places[2 * index + 1]] = flow;
  }

  /**
   * Sends as much more as it can from `source` to `sink`, up to `limit`, and returns the amount. O(n²m);
   * O(m√m) if every capacity is 1, and O(m√n) for a bipartite matching.
   */
  flow(source: number, sink: number, limit: T = infinityLike(this.network.zero)): T {
    this.network.checkRequest(source, sink, limit);
    this.network.layOut();
    const levels = new Int32Array(this.network.vertices);
    const scratch = new Int32Array(this.network.vertices);
    let sent = this.network.zero;
    while (sent < limit) {
      this.findLevels(source, sink, levels, scratch);
      if (levels[sink] < 0) break;
      sent = this.sendBlockingFlow(source, sink, levels, scratch, sent, limit);
    }
    return sent;
  }

  /** Which vertices `source` can still send flow to. After a maximum flow, that is its side of a minimum cut. O(n + m). */
  minCut(source: number): boolean[] {
    checkVertex(source, this.network.vertices);
    this.network.layOut();
    const levels = new Int32Array(this.network.vertices);
    this.findLevels(source, -1, levels, new Int32Array(levels.length));
    return Array.from(levels, (level) => level >= 0);
  }

  /** Breadth-first distances in the residual graph, -1 where there is none. It does not go on from `sink`. */
  private findLevels(source: number, sink: number, levels: Int32Array, queue: Int32Array): void {
    const { starts, targets, residuals, zero } = this.network;
    levels.fill(-1);
    levels[source] = 0;
    queue[0] = source;
    for (let head = 0, tail = 1; head < tail; head++) {
      const vertex = queue[head];
      const end = starts[vertex + 1];
      for (let place = starts[vertex]; place < end; place++) {
        const next = targets[place];
        if (residuals[place] === zero || levels[next] >= 0) continue;
        levels[next] = levels[vertex] + 1;
        if (next !== sink) queue[tail++] = next;
      }
    }
  }

  /**
   * Fills the shortest paths to each neighbour of the sink, not only to the nearest, which saves most phases of a hard
   * matching. Returns the new total. Searching back from the sink meets fewer dead ends.
   */
  private sendBlockingFlow(
    source: number,
    sink: number,
    levels: Int32Array,
    path: Int32Array,
    sent: T,
    limit: T,
  ): T {
    const { starts, targets, opposites, residuals, zero } = this.network;
    const cursors = starts.slice();
    let depth = 0;
    let vertex = sink;
    levels[sink] = -1;
    while (sent < limit) {
      if (vertex === source) {
        sent = plus(sent, this.network.augment(path, depth, sent, limit));
        depth = 0;
        vertex = sink;
        continue;
      }
      const level = levels[vertex] - 1;
      const end = starts[vertex + 1];
      let place = cursors[vertex];
      for (; place < end; place++) {
        const other = levels[targets[place]];
        if ((depth === 0 ? other >= 0 : other === level) && residuals[opposites[place]] > zero) break;
      }
      cursors[vertex] = place;
      if (place < end) {
        path[depth++] = opposites[place];
        vertex = targets[place];
      } else if (depth > 0) {
        levels[vertex] = -1;
        vertex = targets[path[--depth]];
      } else {
        break;
      }
    }
    return sent;
  }
}

/** A network of numbers. A capacity is whole and up to 2^53, or `Infinity`. Requires that a flow is below 2^53. */
export class MfGraph extends MaxFlow<number> {
  /** A graph of `n` vertices and no edges. */
  constructor(n: number) {
    super(n, 0);
  }
}

/** A network of bigints. A capacity is up to 2^120, or `BIG_INFINITY`. Requires that a flow is up to 2^120. */
export class BigMfGraph extends MaxFlow<bigint> {
  /** A graph of `n` vertices and no edges. */
  constructor(n: number) {
    super(n, 0n);
  }
}

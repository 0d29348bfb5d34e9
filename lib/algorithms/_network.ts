import { checkIndex, checkSize, checkVertex } from "../kit/_checks.ts";
import { adjacency } from "./_adjacency.ts";
import { checkType, filled, infinityLike, largestLike, minus, type Numeric, plus, type Store } from "./_arithmetic.ts";

/** A flow network and its residual graph, where each edge is two opposite arcs. */
export class Network<T extends Numeric> {
  readonly zero: T;
  /** The name of the class that takes bigints, for messages. */
  readonly twin: string;
  readonly vertices: number;
  /** The ends of the arcs: edge `i` is arc `2i` forwards and arc `2i + 1` backwards. */
  readonly tails: number[] = [];
  readonly heads: number[] = [];
  readonly capacities: T[] = [];
  /** The arcs grouped by vertex, as in an `Adjacency`, when {@linkcode Network.layOut} was last called. */
  starts: Int32Array;
  places: Int32Array = new Int32Array(0);
  targets: Int32Array = new Int32Array(0);
  /** By place: the place of the opposite arc, and how much more the arc can carry. */
  opposites: Int32Array = new Int32Array(0);
  residuals: Store<T>;

  constructor(vertices: number, zero: T, twin: string) {
    checkSize(vertices);
    this.zero = zero;
    this.twin = twin;
    this.vertices = vertices;
    this.starts = new Int32Array(vertices + 1);
    this.residuals = filled(0, zero);
  }

  addEdge(from: number, to: number, capacity: T): number {
    checkVertex(from, this.vertices);
    checkVertex(to, this.vertices);
    this.checkAmount("the capacity", capacity);
    this.tails.push(from, to);
    this.heads.push(to, from);
    this.capacities.push(capacity);
    return this.capacities.length - 1;
  }

  flowOn(edge: number): T {
    checkIndex(edge, this.capacities.length);
    return 2 * edge < this.places.length ? this.residuals[this.places[2 * edge + 1]] : this.zero;
  }

  /** Requires a capacity, a flow or a limit: a whole number that is not negative, or infinity. */
  checkAmount(name: string, amount: T): void {
    checkType(name, amount, this.zero, this.twin);
    const whole = typeof amount === "bigint" || Number.isInteger(amount);
    if (amount === infinityLike(amount) || (whole && amount >= this.zero && amount <= largestLike(amount))) return;
    const allowed = typeof amount === "bigint"
      ? "2^120, or BIG_INFINITY"
      : `2^53, or Infinity; past that, use ${this.twin}`;
    throw new RangeError(`${name} is ${amount}, expected a whole number from 0 to ${allowed}`);
  }

  /** Checks the arguments of a call that sends flow. */
  checkRequest(source: number, sink: number, limit: T): void {
    checkVertex(source, this.vertices);
    checkVertex(sink, this.vertices);
    if (source === sink) throw new RangeError(`the source and the sink are both ${source}, expected two vertices`);
    this.checkAmount("the limit", limit);
  }

  /** Brings the residual graph up to date with the edges, keeping the flow. Says whether there were new ones. */
  layOut(): boolean {
    if (this.places.length === this.tails.length) return false;
    const { starts, places, targets } = adjacency(this.vertices, this.tails, this.heads);
    const opposites = new Int32Array(places.length);
    const residuals = filled(places.length, this.zero);
    for (let edge = 0; edge < this.capacities.length; edge++) {
      const forwards = places[2 * edge];
      const backwards = places[2 * edge + 1];
      const flow = this.flowOn(edge);
      opposites[forwards] = backwards;
      opposites[backwards] = forwards;
      residuals[forwards] = minus(this.capacities[edge], flow);
      residuals[backwards] = flow;
    }
    this.starts = starts;
    this.places = places;
    this.targets = targets;
    this.opposites = opposites;
    this.residuals = residuals;
    return true;
  }

  /** Sends as much as fits along the first `length` arcs of `path`, up to `limit - sent`, and returns the amount. */
  augment(path: Int32Array, length: number, sent: T, limit: T): T {
    const { residuals, opposites } = this;
    let amount = minus(limit, sent);
    for (let i = 0; i < length; i++) if (residuals[path[i]] < amount) amount = residuals[path[i]];
    this.checkFlow(plus(sent, amount));
    for (let i = 0; i < length; i++) {
      const opposite = opposites[path[i]];
      residuals[path[i]] = minus(residuals[path[i]], amount);
      residuals[opposite] = plus(residuals[opposite], amount);
      // Over several calls, an edge of infinite capacity may carry more than any one of them sends.
      if (typeof amount === "number" && residuals[opposite] !== Infinity) this.checkFlow(residuals[opposite]);
    }
    return amount;
  }

  private checkFlow(flow: T): void {
    if (flow <= largestLike(flow)) return;
    const limit = typeof flow === "bigint" ? "2^120" : `2^53: use ${this.twin}`;
    throw new RangeError(`the flow is unbounded, or passes ${limit}`);
  }
}

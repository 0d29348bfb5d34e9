import { adjacency } from "./_adjacency.ts";
import { checkIndex, checkSize, checkVertex } from "../kit/_checks.ts";

/** Requires a capacity, a flow or a limit: a whole number from 0 to 2^53, or infinity. */
export function checkAmount(name: string, amount: number): void {
  if (amount === Infinity || (Number.isSafeInteger(amount) && amount >= 0)) return;
  throw new RangeError(`${name} is ${amount}, expected a whole number from 0 to 2^53, or Infinity`);
}

/** A flow network and its residual graph, where each edge is two opposite arcs. */
export class Network {
  readonly vertices: number;
  /** The ends of the arcs: edge `i` is arc `2i` forwards and arc `2i + 1` backwards. */
  readonly tails: number[] = [];
  readonly heads: number[] = [];
  readonly capacities: number[] = [];
  /** The arcs grouped by vertex, as in an `Adjacency`, when {@linkcode Network.layOut} was last called. */
  starts: Int32Array;
  places: Int32Array = new Int32Array(0);
  targets: Int32Array = new Int32Array(0);
  /** By place: the place of the opposite arc, and how much more the arc can carry. */
  opposites: Int32Array = new Int32Array(0);
  residuals: Float64Array = new Float64Array(0);

  constructor(vertices: number) {
    checkSize(vertices);
    this.vertices = vertices;
    this.starts = new Int32Array(vertices + 1);
  }

  addEdge(from: number, to: number, capacity: number): number {
    checkVertex(from, this.vertices);
    checkVertex(to, this.vertices);
    checkAmount("the capacity", capacity);
    this.tails.push(from, to);
    this.heads.push(to, from);
    this.capacities.push(capacity);
    return this.capacities.length - 1;
  }

  flowOn(edge: number): number {
    checkIndex(edge, this.capacities.length);
    return 2 * edge < this.places.length ? this.residuals[this.places[2 * edge + 1]] : 0;
  }

  /** Checks the arguments of a call that sends flow. */
  checkRequest(source: number, sink: number, limit: number): void {
    checkVertex(source, this.vertices);
    checkVertex(sink, this.vertices);
    if (source === sink) throw new RangeError(`the source and the sink are both ${source}, expected two vertices`);
    checkAmount("the limit", limit);
  }

  /** Brings the residual graph up to date with the edges, keeping the flow. Says whether there were new ones. */
  layOut(): boolean {
    if (this.places.length === this.tails.length) return false;
    const { starts, places, targets } = adjacency(this.vertices, this.tails, this.heads);
    const opposites = new Int32Array(places.length);
    const residuals = new Float64Array(places.length);
    for (let edge = 0; edge < this.capacities.length; edge++) {
      const forwards = places[2 * edge];
      const backwards = places[2 * edge + 1];
      const flow = this.flowOn(edge);
      opposites[forwards] = backwards;
      opposites[backwards] = forwards;
      residuals[forwards] = this.capacities[edge] - flow;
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
  augment(path: Int32Array, length: number, sent: number, limit: number): number {
    const residuals = this.residuals;
    let amount = limit - sent;
    for (let i = 0; i < length; i++) amount = Math.min(amount, residuals[path[i]]);
    if (sent + amount > Number.MAX_SAFE_INTEGER) throw new RangeError("the flow is unbounded, or passes 2^53");
    for (let i = 0; i < length; i++) {
      residuals[path[i]] -= amount;
      residuals[this.opposites[path[i]]] += amount;
    }
    return amount;
  }
}

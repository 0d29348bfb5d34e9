import type { float, int } from "../../../../host/numbers.ts";
import { intParameter } from "../../../../kit/parameter.ts";
import type { Random } from "../../../../kit/random.ts";
import { moverOf, packMove, type Plan } from "../plan.ts";
import { columnOf, distance, DOWN, type Puzzle, RIGHT, rowOf, STEPS, stepTowards } from "../puzzle.ts";
import { BucketQueue, NO_ITEM } from "./bucket_queue.ts";
import { Crowd } from "./crowd.ts";
import { Histories, NO_MOVES } from "./histories.ts";
import { FIRST_MOVE, holds, NEVER, OUTSET, type Timetable } from "./timetable.ts";

/** What `search` returns when it finds no route. */
export const NO_ROUTE: int = -1;

// Which of two steps towards the target a search tries first. `OUTWARD` is the one further from the crowd's middle.
export const VERTICAL: int = 0;
export const HORIZONTAL: int = 1;
export const EITHER: int = 2;
export const OUTWARD: int = 3;

// Where on its route a search first tries to take a detour.
const EARLY = 0;
const LATE = 1;
const ANYWHERE = 2;

/** The most cubes that one route may evict. */
export const MOST_EVICTED: int = 3;
/** What a detour adds to the cost of a route, unless a search says otherwise. */
export const DETOUR_PRICE: int = 4;
/** A cube with a higher price than this is never evicted. */
export const HIGHEST_PRICE: int = 40;

const NO_NODE = -1;
/** More than the cost of any route. */
const UNREACHED: int = 1 << 30;

/** An obstacle is sought up to about this many steps further from the target than the search came. */
const OBSTACLE_SPREAD = intParameter("obstacle_spread", 4, 1, 30);
/** Native nanoseconds, for `--work`. */
const NANOSECONDS_PER_NODE = 80;

/**
 * Finds a route for one more cube through the gaps of a timetable, and weaves it into the plan.
 *
 * The cube waits in a gap while the others move, and they wait for it. A *node* is a gap with the *history* of the route
 * to it: the events that must have happened by then. A step to a neighbouring gap is possible if that gap is not yet
 * closed in the history, and can be opened without closing the gap that the cube is in. At a price, the cube may also
 * stay through another's visit to its cell, which *evicts* that cube. The search is Dijkstra's, and depth-first among
 * equal costs. It keeps one history for each gap and number of evictions, so it may miss a route.
 */
export class Router {
  /** The work of the last search, in native nanoseconds. */
  work: float = 0;
  /** Whether routes take their detours first. Those fit together best in a full row. */
  tidy: boolean = false;
  /** `VERTICAL`, `HORIZONTAL`, `EITHER` or `OUTWARD`. */
  preference: int = VERTICAL;
  /** What a detour costs more if it leads to a start or a target. */
  toll: int = 0;
  /** By cube: what evicting it adds to the cost of a route; at least 1. */
  readonly prices: Int32Array;
  private readonly puzzle: Puzzle;
  private readonly timetable: Timetable;
  private readonly random: Random;
  private readonly onBoard: Uint8Array;
  private readonly crowd: Crowd;
  private readonly histories: Histories;
  /** Holds `2 × node` for a node to expand, and `2 × node + 1` for its detours, which most searches never come to. */
  private readonly queue: BucketQueue;
  /** By label, which is `gap × 4 + evictions`: the lowest cost that it has been reached at. */
  private readonly cheapest: Int32Array;

  // By node.
  private readonly labels: Int32Array;
  private readonly detours: Int32Array;
  /** The cubes evicted on the way, each plus one, in a byte of its own. */
  private readonly victims: Int32Array;
  /** The gap whose opening the cube waits for; `OUTSET` if it evicted the cube that would open it. */
  private readonly openers: Int32Array;
  private readonly cells: Int32Array;
  private readonly parents: Int32Array;
  private readonly historyOf: Int32Array;
  private nodes: int = 0;

  private target: int = 0;
  private allowance: int = 0;
  private mostEvicted: int = 0;
  private detourPrice: int = 0;
  /** `EARLY`, `LATE` or `ANYWHERE`. */
  private timing: int = EARLY;
  private arrival: int = NO_NODE;

  constructor(puzzle: Puzzle, timetable: Timetable, random: Random) {
    const labels = 4 * timetable.closer.length;
    this.puzzle = puzzle;
    this.timetable = timetable;
    this.random = random;
    this.prices = new Int32Array(puzzle.cubes);
    this.onBoard = new Uint8Array(puzzle.cells).map((_, cell) => puzzle.holds(cell) ? 1 : 0);
    this.crowd = new Crowd(puzzle);
    this.histories = new Histories(timetable);
    this.queue = new BucketQueue(2 * labels);
    this.cheapest = new Int32Array(labels).fill(UNREACHED);
    this.labels = new Int32Array(labels);
    this.detours = new Int32Array(labels);
    this.victims = new Int32Array(labels);
    this.openers = new Int32Array(labels);
    this.cells = new Int32Array(labels);
    this.parents = new Int32Array(labels);
    this.historyOf = new Int32Array(labels);
  }

  /**
   * Looks for a random route of the lowest cost, with at most `allowance` detours and `mostEvicted` evictions. Returns
   * its detours, or `NO_ROUTE`.
   */
  search(start: int, target: int, allowance: int, mostEvicted: int, detourPrice: int): int {
    this.target = target;
    this.allowance = allowance;
    this.mostEvicted = mostEvicted;
    this.detourPrice = detourPrice;
    this.reset(start);
    const found = this.explore();
    this.work = NANOSECONDS_PER_NODE * this.nodes;
    return found ? this.detours[this.arrival] : NO_ROUTE;
  }

  /** The cubes that the route just found evicts. The plan is not valid until they are lifted. */
  evicted(): int[] {
    const cubes: int[] = [];
    for (let victims = this.victims[this.arrival]; victims !== 0; victims >>= 8) cubes.push((victims & 255) - 1);
    return cubes;
  }

  /** Writes the timetable's moves and those of the route just found to `plan`, in an order that can be played. */
  weave(cube: int, plan: Plan): void {
    const route: int[] = [];
    for (let node = this.arrival; node !== 0; node = this.parents[node]) route.push(node);
    plan.length = 0;
    for (let step = route.length - 1; step >= 0; step--) {
      const node = route[step];
      const parent = this.parents[node];
      this.histories.addMoves(plan, this.historyOf[parent], this.historyOf[node]);
      if (this.cells[parent] !== this.cells[node]) plan.add(packMove(cube, this.cells[parent], this.cells[node]));
    }
    this.histories.addMoves(plan, this.historyOf[this.arrival], this.histories.whole());
  }

  /** After a search that failed: a cube that stood in the way, near where the search came closest; or `NO_CUBE`. */
  obstacle(): int {
    const { timetable, histories: { bits } } = this;
    const node = this.promisingNode();
    const cell = this.cells[node];
    const step = stepTowards(cell, this.target, this.random.below(2) === 0);
    // Either the cube that drives ours out of its gap, or the next one to leave the cell ahead.
    let event = timetable.closer[this.labels[node] >> 2];
    if (step !== 0 && (event === NEVER || this.random.below(2) === 0)) {
      let gap = timetable.firstGaps + cell + step;
      while (timetable.nextGap[gap] !== NEVER && holds(bits, this.historyOf[node], timetable.nextGap[gap])) {
        gap = timetable.nextGap[gap];
      }
      event = timetable.nextGap[gap] !== NEVER ? timetable.nextGap[gap] : timetable.closer[gap];
    }
    return event < FIRST_MOVE ? this.puzzle.residentOf(cell + step) : moverOf(timetable.moves[event]);
  }

  private promisingNode(): int {
    let best: int = 0;
    let lowest = UNREACHED;
    for (let node = 0; node < this.nodes; node++) {
      // In sixteenths of a step, so that ties are rare.
      const rank = distance(this.cells[node], this.target) * 16 + this.random.below(16 * OBSTACLE_SPREAD);
      if (rank >= lowest) continue;
      best = node;
      lowest = rank;
    }
    return best;
  }

  private reset(start: int): void {
    for (let node = 0; node < this.nodes; node++) this.cheapest[this.labels[node]] = UNREACHED;
    this.queue.clear();
    this.nodes = 0;
    this.timing = this.random.between(EARLY, this.tidy ? EARLY : ANYWHERE);
    this.histories.clear();
    this.historyOf[0] = NO_MOVES;
    this.addNode(4 * (this.timetable.firstGaps + start), start, 0, 0, 0, 0, OUTSET);
  }

  /** Says whether the cube got home to stay. */
  private explore(): boolean {
    const queue = this.queue;
    for (let item = queue.pop(); item !== NO_ITEM; item = queue.pop()) {
      const node = item >> 1;
      if ((item & 1) !== 0) this.turnAway(node);
      else if (this.cheapest[this.labels[node]] === queue.cost && this.advance(node)) return true;
    }
    return false;
  }

  /** Adds the nodes that `node` leads to without a detour, unless it is the end of the route. Says whether it is. */
  private advance(node: int): boolean {
    const cell = this.cells[node];
    const gap = this.labels[node] >> 2;
    const detours = this.detours[node];
    const cost = this.queue.cost;
    this.historyOf[node] = this.histories.opening(this.historyOf[node], this.openers[node]);
    if (this.timetable.closer[gap] !== NEVER) {
      if (this.mostEvicted > 0) this.evict(node, gap, cell, detours, cost);
    } else if (cell === this.target) {
      this.arrival = node;
      return true;
    }
    const down = Math.sign(rowOf(this.target) - rowOf(cell)) * DOWN;
    const right = Math.sign(columnOf(this.target) - columnOf(cell)) * RIGHT;
    const first = this.prefersVertical(cell + down, cell + right) ? down : right;
    const second = down + right - first;
    // What is added last is tried first. A detour that costs nothing comes first or last by the toss of a coin.
    const mayTurn = detours < this.allowance;
    const turnsLast = mayTurn && this.detourPrice === 0 && this.random.bits() < 0;
    if (turnsLast) this.turnAway(node);
    if (second !== 0) this.stepTo(node, cell + second, detours, cost);
    if (first !== 0) this.stepTo(node, cell + first, detours, cost);
    if (mayTurn && !turnsLast) this.enqueue(2 * node + 1, cost + this.detourPrice);
    return false;
  }

  private prefersVertical(vertical: int, horizontal: int): boolean {
    const further = this.crowd.remoteness[vertical] - this.crowd.remoteness[horizontal];
    const noise = this.random.bits() >> 27; // From -16 to 15.
    const preference = this.preference;
    return preference < EITHER ? preference === VERTICAL : noise + (preference === OUTWARD ? further : 0) >= 0;
  }

  /** Adds the nodes that `node` leads to by a detour. */
  private turnAway(node: int): void {
    const cell = this.cells[node];
    const remaining = distance(cell, this.target);
    const heading = this.random.bits() & 3;
    for (let turn = 0; turn < 4; turn++) {
      const neighbour = cell + STEPS[(heading + turn) & 3];
      if (this.onBoard[neighbour] === 0 || distance(neighbour, this.target) < remaining) continue;
      this.stepTo(node, neighbour, this.detours[node] + 1, this.queue.cost + this.toll * this.crowd.inside[neighbour]);
    }
  }

  private enqueue(item: int, cost: int): void {
    const inFront = cost === this.queue.cost || this.timing === LATE ||
      (this.timing === ANYWHERE && this.random.bits() < 0);
    this.queue.push(item, cost, inFront);
  }

  /** Adds a node for each gap of `cell` that the cube can step into from `node`. */
  private stepTo(node: int, cell: int, detours: int, cost: int): void {
    const { firstGaps, stride, pasts, closer, nextGap } = this.timetable;
    const histories = this.histories.bits;
    const history = this.historyOf[node];
    const deadline = closer[this.labels[node] >> 2];
    const evictions = this.labels[node] & 3;
    let earliest = NEVER;
    for (let gap = firstGaps + cell; gap !== NEVER; gap = nextGap[gap]) {
      if (holds(histories, history, closer[gap])) {
        const occupied = this.mostEvicted > 0 && !holds(histories, history, nextGap[gap]);
        if (occupied) this.evict(node, gap, cell, detours, cost);
        continue;
      }
      if (gap < firstGaps && gap >= deadline && holds(pasts, gap * stride, deadline)) break;
      const label = (gap << 2) | evictions;
      if (cost >= this.cheapest[label]) continue;
      if (earliest === NEVER) earliest = gap;
      else this.addNode(label, cell, node, detours, cost, this.victims[node], gap);
    }
    // The earliest gap has the smallest history, and so leaves the most ways open. It is tried first.
    if (earliest !== NEVER) {
      this.addNode((earliest << 2) | evictions, cell, node, detours, cost, this.victims[node], earliest);
    }
  }

  /** Adds a node for the gap that follows `gap`, reached by evicting the cube between them. */
  private evict(node: int, gap: int, cell: int, detours: int, cost: int): void {
    const cube = this.timetable.closingCube(gap);
    let victims = this.victims[node];
    let evictions = this.labels[node] & 3;
    if ((victims & 255) !== cube + 1 && ((victims >> 8) & 255) !== cube + 1 && victims >> 16 !== cube + 1) {
      if (++evictions > this.mostEvicted || this.prices[cube] > HIGHEST_PRICE) return;
      victims = (victims << 8) | (cube + 1);
      cost += this.prices[cube];
    }
    const next = this.timetable.nextGap[gap];
    const label = ((next === NEVER ? this.timetable.finalGaps + cube : next) << 2) | evictions;
    if (cost < this.cheapest[label]) this.addNode(label, cell, node, detours, cost, victims, OUTSET);
  }

  private addNode(label: int, cell: int, parent: int, detours: int, cost: int, victims: int, opener: int): void {
    if (this.nodes === this.labels.length) return;
    const node = this.nodes++;
    this.cheapest[label] = cost;
    this.labels[node] = label;
    this.cells[node] = cell;
    this.parents[node] = parent;
    this.detours[node] = detours;
    this.victims[node] = victims;
    this.openers[node] = opener;
    this.historyOf[node] = this.historyOf[parent];
    this.enqueue(2 * node, cost);
  }
}

import { type int, trailingZeros } from "../../../../host/numbers.ts";
import { intParameter } from "../../../../kit/parameter.ts";
import type { Random } from "../../../../kit/random.ts";
import { Move, type Plan } from "../plan.ts";
import { columnOf, distance, DOWN, NO_CUBE, type Puzzle, rowOf, STEPS, stepTowards } from "../puzzle.ts";
import { BucketQueue, NO_ITEM } from "./bucket_queue.ts";
import { Crowd } from "./crowd.ts";
import { FIRST_MOVE, NEVER, NO_MOVES, OUTSET, type Timetable } from "./timetable.ts";

/** The most cubes that one route may evict, and the highest price that one of them may have. */
export const MOST_EVICTED = 3;
export const HIGHEST_PRICE = 40;

/** More than the cost of any route. */
const UNREACHED = 1 << 30;
/** An obstacle is sought up to about this many steps further from the target than the search came. */
const OBSTACLE_SPREAD = intParameter("obstacle_spread", 4, 1, 30);

/** What a route may do, at what cost, and which of the equally cheap routes it leans to. */
export interface Terms {
  /** The most detours and evictions. */
  readonly allowance: number;
  readonly mostEvicted: number;
  /** What a detour costs, and how much more if it leads to a start or a target. */
  readonly detourPrice: number;
  readonly toll: number;
  /** By cube: what evicting it costs; at least 1. */
  readonly prices: readonly number[];
  /** Whether to take the detours first. Such routes fit together best in a full row. */
  readonly tidy: boolean;
  /** Which of two steps towards the target is tried first. */
  readonly preference: Preference;
}

/** `OUTWARD` is the step that leads further from the crowd's middle. */
export const enum Preference {
  VERTICAL,
  HORIZONTAL,
  EITHER,
  OUTWARD,
}

/** Any number of detours, and no eviction. */
export const PLAIN: Terms = {
  allowance: 1000,
  mostEvicted: 0,
  detourPrice: 4,
  toll: 0,
  prices: [],
  tidy: true,
  preference: Preference.VERTICAL,
};

/** A plan with one more cube in it. It is not valid until the `evicted` cubes are lifted. */
export interface Routing {
  readonly plan: Plan;
  readonly detours: number;
  readonly evicted: number[];
}

/** A way to a gap. `parent` is the `index` of the node before it. */
class Node {
  cell: int = 0;
  gap: int = 0;
  cost: int = 0;
  detours: int = 0;
  /** How many cubes are evicted on the way, and the last of them. */
  evictions: int = 0;
  victim: int = NO_CUBE;
  parent: int = 0;
  /** The gap whose opening the cube waits for; `OUTSET` if it evicted the cube that would open it. */
  opener: int = OUTSET;
  /** A set of events: the parent's, until the node is expanded. */
  history: int = NO_MOVES;
  /** An expanded node is queued once more for its detours, which most searches never come to. */
  expanded = false;

  constructor(readonly index: number) {}
}

/** The parent of the first node. */
const ROOT = new Node(0);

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
  /** How many nodes the last search made. The next one reuses them. */
  size = 0;
  private readonly nodes: Node[] = [];
  private readonly queue: BucketQueue;
  /** By `4 × gap + evictions`: the lowest cost that it has been reached at. */
  private readonly cheapest: Int32Array;
  private readonly crowd: Crowd;
  private terms = PLAIN;
  private target = 0;
  private lastHistory = 0;
  /** The share of the costlier nodes that go before others of their cost. The more do, the later detours come. */
  private lateness = 0;

  constructor(private readonly puzzle: Puzzle, readonly timetable: Timetable, private readonly random: Random) {
    this.cheapest = new Int32Array(4 * timetable.closer.length).fill(UNREACHED);
    this.queue = new BucketQueue(this.cheapest.length);
    this.crowd = new Crowd(puzzle);
  }

  /** Looks for a random route of the lowest cost. */
  route(cube: number, start: number, target: number, terms: Terms): Routing | undefined {
    const { nodes, queue, cheapest, timetable: { firstGaps, closer, sets, pasts, everything, plan } } = this;
    while (this.size > 0) {
      const { gap, evictions } = nodes[--this.size];
      cheapest[4 * gap + evictions] = UNREACHED;
    }
    [this.target, this.terms, this.lastHistory] = [target, terms, everything];
    this.lateness = terms.tidy ? 0 : this.random.below(3) / 2;
    queue.clear();
    this.add(ROOT, start, firstGaps + start, 0, 0, OUTSET, NO_CUBE);
    for (let index = queue.pop(); index !== NO_ITEM; index = queue.pop()) {
      const node = nodes[index];
      if (node.expanded) {
        this.turnAway(node);
      } else if (node.cost === cheapest[4 * node.gap + node.evictions]) {
        if (node.opener < firstGaps && !sets.has(node.history, node.opener)) {
          sets.unite(this.lastHistory += sets.stride, node.history, pasts[node.opener], FIRST_MOVE + plan.length);
          node.history = this.lastHistory;
        }
        if (node.cell === target && closer[node.gap] === NEVER) return this.weave(cube, node);
        this.advance(node);
      }
    }
  }

  /** After a search that failed: a cube that stood in the way, near where the search came closest; or `NO_CUBE`. */
  obstacle(): number {
    const { timetable, random, target } = this;
    const { closer, nextGap } = timetable;
    let [node, lowest] = [ROOT, Infinity];
    for (const other of this.nodes.slice(0, this.size)) {
      const rank = distance(other.cell, target) + random.fraction() * OBSTACLE_SPREAD;
      if (rank < lowest) [node, lowest] = [other, rank];
    }
    const ahead = node.cell + stepTowards(node.cell, target, random.below(2) === 0);
    // Either the cube that drives ours out of its gap, or the next one to leave the cell ahead.
    let event = closer[node.gap];
    if (ahead !== node.cell && (event === NEVER || random.below(2) === 0)) {
      const gap = this.lastOpened(ahead, node);
      event = nextGap[gap] === NEVER ? closer[gap] : nextGap[gap];
    }
    return event < FIRST_MOVE ? this.puzzle.residentOf(ahead) : timetable.moveOf(event).cube;
  }

  /** Adds the nodes that `node` leads to without a detour. */
  private advance(node: Node): void {
    const { cell, gap, cost, detours } = node;
    const { terms, target } = this;
    node.expanded = true;
    if (this.timetable.closer[gap] !== NEVER) this.evict(node, cell, gap, cost, detours);
    const vertical = cell + Math.sign(rowOf(target) - rowOf(cell)) * DOWN;
    const horizontal = cell + Math.sign(columnOf(target) - columnOf(cell));
    const first = this.prefersVertical(vertical, horizontal) ? vertical : horizontal;
    const second = vertical + horizontal - first;
    // What is added last is tried first. A detour that costs nothing comes first or last by the toss of a coin.
    const mayTurn = detours < terms.allowance;
    const turnsLast = mayTurn && terms.detourPrice === 0 && this.random.bits() < 0;
    if (turnsLast) this.turnAway(node);
    if (second !== cell) this.stepTo(node, second, cost, detours);
    if (first !== cell) this.stepTo(node, first, cost, detours);
    if (mayTurn && !turnsLast) this.enqueue(node, cost + terms.detourPrice);
  }

  private prefersVertical(vertical: number, horizontal: number): boolean {
    const { terms: { preference }, crowd: { remoteness } } = this;
    if (preference < Preference.EITHER) return preference === Preference.VERTICAL;
    const further = preference === Preference.OUTWARD ? remoteness[vertical] - remoteness[horizontal] : 0;
    return further + (this.random.bits() >> 27) >= 0; // The noise is from -16 to 15.
  }

  /** Adds the nodes that `node` leads to by a detour. */
  private turnAway(node: Node): void {
    const { puzzle, target, terms } = this;
    const remaining = distance(node.cell, target);
    const heading = this.random.bits() & 3;
    for (let turn = 0; turn < 4; turn++) {
      const cell = node.cell + STEPS[(heading + turn) & 3];
      if (distance(cell, target) < remaining || !puzzle.holds(cell)) continue;
      this.stepTo(node, cell, this.queue.cost + terms.toll * this.crowd.inside[cell], node.detours + 1);
    }
  }

  /** Adds a node for each gap of `cell` that the cube can step into from `node`. */
  private stepTo(node: Node, cell: number, cost: number, detours: number): void {
    const { sets, pasts, closer, nextGap } = this.timetable;
    const deadline = closer[node.gap];
    let gap: int = this.lastOpened(cell, node);
    if (sets.has(node.history, closer[gap])) {
      this.evict(node, cell, gap, cost, detours);
      gap = nextGap[gap];
    }
    let earliest = NEVER;
    for (; gap !== NEVER && !sets.has(pasts[gap], deadline); gap = nextGap[gap]) {
      if (cost >= this.cheapest[4 * gap + node.evictions]) continue;
      if (earliest === NEVER) earliest = gap;
      else this.add(node, cell, gap, cost, detours, gap, node.victim);
    }
    // The earliest gap has the smallest history, and so leaves the most ways open. It is tried first.
    if (earliest !== NEVER) this.add(node, cell, earliest, cost, detours, earliest, node.victim);
  }

  /** The last gap of `cell` that is opened in the history of `node`. If it is closed too, a cube is in the cell. */
  private lastOpened(cell: number, { history }: Node): number {
    const { firstGaps, sets, nextGap } = this.timetable;
    let gap = firstGaps + cell;
    while (sets.has(history, nextGap[gap])) gap = nextGap[gap];
    return gap;
  }

  /** Adds a node for the gap that follows `gap`, reached by evicting the cube between them. */
  private evict(node: Node, cell: number, gap: number, cost: number, detours: number): void {
    const { terms: { mostEvicted, prices }, timetable } = this;
    if (mostEvicted === 0) return;
    const cube = timetable.closingCube(gap);
    let { evictions } = node;
    if (cube !== node.victim) {
      if (++evictions > mostEvicted || prices[cube] > HIGHEST_PRICE) return;
      cost += prices[cube];
    }
    const next = timetable.nextGap[gap] === NEVER ? timetable.finalGaps + cube : timetable.nextGap[gap];
    if (cost < this.cheapest[4 * next + evictions]) this.add(node, cell, next, cost, detours, OUTSET, cube);
  }

  private add(
    parent: Node,
    cell: number,
    gap: number,
    cost: number,
    detours: number,
    opener: number,
    victim: number,
  ): void {
    if (this.size === this.cheapest.length) return;
    if (this.size === this.nodes.length) this.nodes.push(new Node(this.size));
    const node = this.nodes[this.size++];
    node.cell = cell;
    node.gap = gap;
    node.cost = cost;
    node.detours = detours;
    node.opener = opener;
    node.victim = victim;
    node.parent = parent.index;
    node.history = parent.history;
    node.expanded = false;
    node.evictions = parent.evictions + (victim === parent.victim ? 0 : 1);
    this.cheapest[4 * gap + node.evictions] = cost;
    this.enqueue(node, cost);
  }

  private enqueue({ index }: Node, cost: number): void {
    this.queue.push(index, cost, cost === this.queue.cost || this.random.fraction() < this.lateness);
  }

  /** The timetable's moves and those of the route to `arrival`, in an order that can be played. */
  private weave(cube: number, arrival: Node): Routing {
    const route = [arrival];
    for (let node = arrival; node.index > 0;) route.push(node = this.nodes[node.parent]);
    const plan = this.timetable.plan.slice();
    const evicted: number[] = [];
    let length = 0;
    for (let step = route.length - 1; step > 0; step--) {
      const [from, to] = [route[step], route[step - 1]];
      if (from.history !== to.history) length = this.writeMoves(plan, length, from.history, to.history);
      if (from.cell !== to.cell) plan[length++] = new Move(cube, from.cell, to.cell);
      if (from.victim !== to.victim && !evicted.includes(to.victim)) evicted.push(to.victim);
    }
    plan.length = this.writeMoves(plan, length, arrival.history, this.timetable.everything);
    return { plan, detours: arrival.detours, evicted };
  }

  /** Writes from `length` on the moves that are in the set `after` but not in `before`. Returns the new length. */
  private writeMoves(plan: Move[], length: number, before: number, after: number): number {
    const { sets: { words }, plan: source } = this.timetable;
    for (let word = 0; word <= (FIRST_MOVE + source.length) >> 5; word++) {
      for (let fresh = words[after + word] & ~words[before + word]; fresh !== 0; fresh &= fresh - 1) {
        plan[length++] = source[32 * word + trailingZeros(fresh) - FIRST_MOVE];
      }
    }
    return length;
  }
}

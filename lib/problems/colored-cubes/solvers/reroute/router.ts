import { type float, type int, trailingZeros } from "../../../../host/numbers.ts";
import { intParameter } from "../../../../kit/parameter.ts";
import type { Random } from "../../../../kit/random.ts";
import { moverOf, packMove, type Plan } from "../plan.ts";
import { distance, type Puzzle, STEPS, stepTowards } from "../puzzle.ts";
import { FIRST_MOVE, NEVER, OUTSET, type Timetable } from "./timetable.ts";

/** What `search` returns when it finds no route. */
export const NO_ROUTE: int = -1;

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
 * stay through another's visit to its cell, which *evicts* that cube. The search is Dijkstra's with a bucket for each
 * cost, and depth-first among equal costs. It keeps one history for each gap and number of evictions, so it may miss a
 * route.
 */
export class Router {
  /** The work of the last search, in native nanoseconds. */
  work: float = 0;
  /** Whether to find straight routes that take their detours first. Those fit together best in a full row. */
  tidy: boolean = false;
  /** By cube: what evicting it adds to the cost of a route; at least 1. */
  readonly prices: Int32Array;
  private readonly puzzle: Puzzle;
  private readonly timetable: Timetable;
  private readonly random: Random;
  private readonly onBoard: Uint8Array;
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
  /** Where its bit set begins in `histories`. Nodes that add nothing share their parent's. */
  private readonly historyOf: Int32Array;
  private nodes: int = 0;

  private readonly histories: Int32Array;
  private historiesEnd: int = 0;
  private words: int = 0;

  /** Nodes to expand at the present cost. */
  private readonly stack: Int32Array;
  private stacked: int = 0;
  /** By cost: the nodes that wait for it. */
  private readonly buckets: int[][] = [];
  private cost: int = 0;
  private highestCost: int = 0;

  private target: int = 0;
  private allowance: int = 0;
  private mostEvicted: int = 0;
  private detourPrice: int = 0;
  /** 0 to 7: the step tried first and the sense of rotation, which gives straight routes. Negative: drawn at each node. */
  private heading: int = 0;
  private arrival: int = NO_NODE;

  constructor(puzzle: Puzzle, timetable: Timetable, random: Random) {
    const labels = 4 * timetable.closer.length;
    this.puzzle = puzzle;
    this.timetable = timetable;
    this.random = random;
    this.prices = new Int32Array(puzzle.cubes);
    this.onBoard = new Uint8Array(puzzle.cells);
    this.cheapest = new Int32Array(labels).fill(UNREACHED);
    this.labels = new Int32Array(labels);
    this.detours = new Int32Array(labels);
    this.victims = new Int32Array(labels);
    this.openers = new Int32Array(labels);
    this.cells = new Int32Array(labels);
    this.parents = new Int32Array(labels);
    this.historyOf = new Int32Array(labels);
    this.histories = new Int32Array(4 * timetable.pasts.length);
    this.stack = new Int32Array(labels);
    this.histories[0] = 1 << OUTSET;
    for (let cell = 0; cell < puzzle.cells; cell++) this.onBoard[cell] = puzzle.holds(cell) ? 1 : 0;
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
    const timing = this.tidy ? EARLY : this.random.between(EARLY, ANYWHERE);
    let found = this.descend(0);
    while (!found && ++this.cost <= this.highestCost) {
      const bucket = this.buckets[this.cost];
      for (let first = 0, last = bucket.length - 1; !found && first <= last;) {
        const pick = timing === EARLY ? first : timing === LATE ? last : this.random.between(first, last);
        const node = bucket[pick];
        if (pick === first) first++;
        else bucket[pick] = bucket[last--];
        found = this.cheapest[this.labels[node]] === this.cost && this.descend(node);
      }
    }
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
    let steps: int = 0;
    for (let node = this.arrival; node !== 0; node = this.parents[node]) this.stack[steps++] = node;
    plan.length = 0;
    while (steps > 0) {
      const node = this.stack[--steps];
      const parent = this.parents[node];
      this.addEvents(plan, this.historyOf[parent], this.historyOf[node]);
      if (this.cells[parent] !== this.cells[node]) plan.add(packMove(cube, this.cells[parent], this.cells[node]));
    }
    this.addEvents(plan, this.historyOf[this.arrival], this.wholeHistory());
  }

  /** After a search that failed: a cube that stood in the way, near where the search came closest; or `NO_CUBE`. */
  obstacle(): int {
    const timetable = this.timetable;
    const node = this.promisingNode();
    const cell = this.cells[node];
    const step = stepTowards(cell, this.target, this.random.below(2) === 0);
    // Either the cube that drives ours out of its gap, or the next one to leave the cell ahead.
    let event = timetable.closer[this.labels[node] >> 2];
    if (step !== 0 && (event === NEVER || this.random.below(2) === 0)) {
      let gap = timetable.firstGaps + cell + step;
      while (timetable.nextGap[gap] !== NEVER && holds(this.histories, this.historyOf[node], timetable.nextGap[gap])) {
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
    for (let cost = 1; cost <= this.highestCost; cost++) {
      if (this.buckets[cost].length > 0) this.buckets[cost] = [];
    }
    this.nodes =
      this.stacked =
      this.cost =
      this.highestCost =
        0;
    this.historiesEnd = this.timetable.stride;
    this.words = (this.timetable.events >> 5) + 1;
    this.heading = this.random.between(this.tidy ? 0 : -8, 7);
    this.addNode(4 * (this.timetable.firstGaps + start), start, 0, 0, 0, 0, OUTSET);
  }

  /** Explores all that `root` leads to at no cost. Says whether the cube got home to stay. */
  private descend(root: int): boolean {
    this.stack[0] = root;
    this.stacked = 1;
    while (this.stacked > 0) {
      const node = this.stack[--this.stacked];
      const cell = this.cells[node];
      const gap = this.labels[node] >> 2;
      this.historyOf[node] = this.extendHistory(this.historyOf[node], this.openers[node]);
      if (this.timetable.closer[gap] !== NEVER) {
        if (this.mostEvicted > 0) this.evict(node, gap, cell, this.detours[node], this.cost);
      } else if (cell === this.target) {
        this.arrival = node;
        return true;
      }
      const remaining = distance(cell, this.target);
      const heading = this.heading >= 0 ? this.heading : this.random.bits() & 7;
      for (let turn = 0; turn < 4; turn++) {
        const neighbour = cell + STEPS[(heading + turn * (1 + ((heading >> 2) << 1))) & 3];
        if (this.onBoard[neighbour] === 0) continue;
        const detours = this.detours[node];
        if (distance(neighbour, this.target) < remaining) this.stepTo(node, neighbour, detours, this.cost);
        else if (detours < this.allowance) this.stepTo(node, neighbour, detours + 1, this.cost + this.detourPrice);
      }
    }
    return false;
  }

  /** Adds a node for each gap of `cell` that the cube can step into from `node`. */
  private stepTo(node: int, cell: int, detours: int, cost: int): void {
    const { firstGaps, stride, pasts, closer, nextGap } = this.timetable;
    const histories = this.histories;
    const history = this.historyOf[node];
    const deadline = closer[this.labels[node] >> 2];
    const bottom = this.stacked;
    for (let gap = firstGaps + cell; gap !== NEVER; gap = nextGap[gap]) {
      if (holds(histories, history, closer[gap])) {
        const occupied = this.mostEvicted > 0 && !holds(histories, history, nextGap[gap]);
        if (occupied) this.evict(node, gap, cell, detours, cost);
        continue;
      }
      if (gap < firstGaps && gap >= deadline && holds(pasts, gap * stride, deadline)) break;
      const label = (gap << 2) | (this.labels[node] & 3);
      if (cost < this.cheapest[label]) this.addNode(label, cell, node, detours, cost, this.victims[node], gap);
    }
    // The earliest gap has the smallest history, and so leaves the most ways open.
    if (this.stacked - bottom > 1) this.raise(bottom);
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

  /** Brings an entry to the top of the stack. */
  private raise(index: int): void {
    const node = this.stack[index];
    this.stack[index] = this.stack[this.stacked - 1];
    this.stack[this.stacked - 1] = node;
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
    if (cost === this.cost) {
      this.stack[this.stacked++] = node;
      return;
    }
    while (this.buckets.length <= cost) this.buckets.push([]);
    this.buckets[cost].push(node);
    if (cost > this.highestCost) this.highestCost = cost;
  }

  /** `history` with all that it takes to open `gap`. */
  private extendHistory(history: int, gap: int): int {
    const histories = this.histories;
    if (gap >= this.timetable.firstGaps || holds(histories, history, gap)) return history;
    const pasts = this.timetable.pasts;
    const past: int = gap * this.timetable.stride;
    const words = this.words;
    const extended = this.historiesEnd;
    for (let word = 0; word < words; word++) {
      histories[extended + word] = histories[history + word] | pasts[past + word];
    }
    this.historiesEnd += words;
    return extended;
  }

  /** The history in which every move has happened. */
  private wholeHistory(): int {
    const whole = this.historiesEnd;
    for (let word = 0; word < this.words; word++) this.histories[whole + word] = -1;
    this.histories[whole + this.words - 1] = ~(-1 << (this.timetable.events & 31));
    this.histories[whole] &= -1 << FIRST_MOVE;
    return whole;
  }

  /** Appends the moves that are in the history `after` but not in `before`. */
  private addEvents(plan: Plan, before: int, after: int): void {
    if (before === after) return;
    const histories = this.histories;
    const source = this.timetable.moves;
    const moves = plan.moves;
    let length = plan.length;
    for (let word = 0; word < this.words; word++) {
      for (let bits = histories[after + word] & ~histories[before + word]; bits !== 0; bits &= (bits - 1) | 0) {
        moves[length++] = source[(word << 5) + trailingZeros(bits)];
      }
    }
    plan.length = length;
  }
}

/** Whether the bit set that begins at `offset` has `event`. */
function holds(sets: Int32Array, offset: int, event: int): boolean {
  return ((sets[offset + (event >> 5)] >> (event & 31)) & 1) !== 0;
}

import type { int } from "../../../../host/numbers.ts";
import type { Budget } from "../../../../kit/budget.ts";
import { parameter } from "../../../../kit/parameter.ts";
import type { Children, TreeSpace } from "../../../../search/tree_beam.ts";
import { Visited } from "../../../../search/visited.ts";
import { cellAt, LEFT, RIGHT, totalDistance, Turn } from "../grid.ts";
import { hashChange, keyOf, kindOf, SMALL_TURNS } from "../small_turns.ts";
import { type Disorder, UNIT } from "./disorder.ts";
import { type Ends, FINISH, START } from "./ends.ts";
import { contains, frontOf, type Stage, type Window, windowFor } from "./strips.ts";

/** A state's value is its disorder, less this for each stage that it has settled. */
export const STAGE_BONUS = UNIT * parameter("stage_bonus", 2, 0, 5);
/** Breaks are not counted for a turn that would have to mend more than this much, per cell of its side, to be kept. */
const HOPE = UNIT * parameter("settle_hope", 0.85, 0, 4);
/** How far a layer's cutoff may lie above the one that the last layer predicts. */
const SLACK = 0.7 * UNIT;
/** A layer of fewer states than this predicts too little. */
const TELLING_STATES = 100;
/** Leaving the last tiles misplaced is looked into when P is at most this, and the disorder at most this. */
const LOW_PENALTY = 4;
const LOW_DISORDER = 20 * UNIT;
const VISITED_BITS = 16;
/** The work of one state, per end. */
export const STATE_NANOSECONDS = 900;

/** A layer of the search is one unit of cost, so a 3×3 turn is followed by this turn of no cells. */
const WAIT = new Turn(0, 0, 0, RIGHT);

/** A turn at one end, and the state that it leads to, in which no stage before `settled` has a wrong tile. */
export class Move {
  constructor(
    readonly end: int,
    readonly turn: Turn,
    readonly settled: int,
    readonly disorder: int,
    readonly hash: int,
  ) {}
}

/**
 * The beam search's space for closing the gap between two ends. Only squares near a state's front (its first stage with
 * a wrong tile) may turn, so the beam's states differ in one place and are all worth comparing.
 */
export class SettleSpace implements TreeSpace<Move> {
  /** The number of ends at which turns are tried; 0 ends the search. */
  openEnds: number;
  /** Set while the search is stuck, to widen the window by a row and keep it from going round in circles. */
  stuck = false;
  /** The latest state: its front, and the move that led to it. */
  front = 0;
  private last: Move;
  private hash = 0;
  private depth = 0;
  /** The score of the best ending so far. */
  private score = Infinity;
  /** A little under what a layer lowers the value by, as a moving average. A 3×3 turn is charged this until it waits. */
  private gain = 0;
  /** The cutoff is only low late in a layer, so until then `bound` stands in for it, by where the last one ended. */
  private cutoff = Infinity;
  private bound = Infinity;
  private states = 0;
  private readonly visited = new Visited(VISITED_BITS);

  constructor(
    private readonly ends: Ends,
    private readonly stages: Stage[],
    private readonly disorder: Disorder,
    private readonly budget: Budget,
  ) {
    this.openEnds = ends.count;
    this.last = new Move(START, WAIT, 0, disorder.of(ends.gaps[START]), 0);
  }

  /** Begins a layer whose best value is `gain` lower than any before. */
  beginLayer(gain: number): void {
    this.gain = 0.8 * this.gain + 0.17 * gain;
    this.bound = this.states < TELLING_STATES ? Infinity : this.cutoff - this.gain + SLACK;
    this.states = 0;
  }

  apply(move: Move): void {
    this.ends.rotate(move.end, move.turn);
    this.last = move;
  }

  undo({ end, turn }: Move): void {
    this.ends.rotate(end, turn.inverse());
  }

  expand(children: Children<Move>, depth: number): void {
    const { ends: { gaps, puzzle, count }, stages, last: { turn, settled, disorder, hash } } = this;
    if (depth + 1 >= this.score || this.openEnds === 0) return;
    this.front = frontOf(stages, gaps[START], settled);
    const wait = new Move(START, WAIT, this.front, disorder, hash);
    if (turn.side === 3) return children.offer(wait, disorder - STAGE_BONUS * this.front, hash);
    if (count === 1 && puzzle.penalty <= LOW_PENALTY && disorder <= LOW_DISORDER) {
      this.finish(children, wait, depth + puzzle.penalty * totalDistance(gaps[START], puzzle.cells));
    }

    this.depth = depth;
    this.states++;
    this.hash = this.hashOf(stages[this.front].window);
    if (this.stuck) this.visited.add(this.hash);
    for (let end = START; end < this.openEnds; end++) this.expandEnd(children, end);
    this.cutoff = children.cutoff;
    this.budget.spend(STATE_NANOSECONDS * this.openEnds);
  }

  private expandEnd(children: Children<Move>, end: number): void {
    const { ends: { gaps, puzzle: { size } }, disorder } = this;
    const gap = gaps[end];
    const window = windowFor(this.stages[this.front], gaps[1 - end], size);
    const bottom = Math.min(size, window.bottom + (this.stuck ? 1 : 0));
    for (let side = 2; side <= 3; side++) {
      const room = Math.min(children.cutoff, this.bound) - this.valueAfter(side, 0);
      for (let row = window.top; row + side <= bottom; row++) {
        for (let column = window.left; column + side <= window.right; column++) {
          const corner = cellAt(row, column);
          const distances = disorder.changes.of(gap, corner, side);
          if (Math.min(distances.right, distances.left) >= room + side * HOPE) continue;
          const breaks = disorder.breaksChange(gap, corner, side);
          const right = distances.right + breaks.right, left = distances.left + breaks.left;
          if (right < room) this.offer(children, end, corner, kindOf(side, RIGHT), right);
          if (left < room) this.offer(children, end, corner, kindOf(side, LEFT), left);
        }
      }
    }
  }

  private valueAfter(side: number, change: number): number {
    return this.last.disorder + change - STAGE_BONUS * this.front + (side === 3 ? this.gain : 0);
  }

  private offer(children: Children<Move>, end: number, corner: number, kind: number, change: number): void {
    const turn = SMALL_TURNS[4 * corner + kind];
    const { column, side } = turn;
    const hash = this.hash ^ hashChange(this.ends.gaps[end], corner, kind, end === FINISH);
    if (this.stuck && this.visited.has(hash)) return;
    const settled = this.front - Math.max(0, this.stages[this.front].column - column);
    const move = new Move(end, turn, settled, this.last.disorder + change, hash);
    if (move.disorder === 0) this.finish(children, move, this.depth + turn.cost);
    else children.offer(move, this.valueAfter(side, change), side === 3 ? ~hash : hash);
  }

  private finish(children: Children<Move>, move: Move, score: number): void {
    this.score = Math.min(this.score, score);
    children.finish(move, score);
  }

  /** The hash of the tiles that are in a window, at either end. States that differ only elsewhere count as one. */
  private hashOf(window: Window): number {
    const gap = this.ends.gaps[START], places = this.ends.gaps[FINISH];
    let hash = 0;
    for (let row = window.top; row < window.bottom; row++) {
      for (let cell = cellAt(row, window.left); cell < cellAt(row, window.right); cell++) {
        hash ^= keyOf(gap[cell], cell);
        if (this.ends.count === 2 && !contains(window, places[cell])) hash ^= keyOf(cell, places[cell]);
      }
    }
    return hash;
  }
}

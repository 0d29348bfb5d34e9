import { type float, type int, max, min, toInt } from "../../../../host/numbers.ts";
import type { Budget } from "../../../../kit/budget.ts";
import { intParameter } from "../../../../kit/parameter.ts";
import { Beam } from "../../../../search/beam.ts";
import { cellAt } from "../grid.ts";
import { swapTiles } from "../swap.ts";
import { type Ends, START } from "./ends.ts";
import { Strip } from "./strip.ts";

/** The height of a strip. A beam narrower than `NARROW_WIDTH` does better with lower strips. */
const STRIP_ROWS = intParameter("strip_rows", 3, 2, 8);
const NARROW_WIDTH = intParameter("narrow_width", 500, 0, 5000);
/** The last strip has nowhere below to put tiles, so it is taller: from `MIN_LAST_ROWS` up to this many rows. */
const LAST_ROWS = intParameter("last_rows", 6, 3, 10);
const MIN_LAST_ROWS = 3;
/** A board up to this side is one strip. */
const ONE_STRIP_SIZE = intParameter("one_strip_size", 8, 6, 10);
/** From this side up, the search turns at both ends of the answer. */
const BOTH_ENDS_SIZE = intParameter("both_ends_size", 9, 4, 20);
/**
 * Near the goal, two ends only move the last faults about, and the beam fills with such states. So the finish closes
 * after this many layers without progress, and once the last strip's distances sum to at most this.
 */
const ONE_END_LAYERS = 2;
const ONE_END_DISTANCE = intParameter("one_end_distance", 24, 0, 60);
/** Layers without progress after which the search avoids repeats, and after which it starts afresh. */
const STUCK_LAYERS = intParameter("stuck_layers", 4, 0, 30);
const HOPELESS_LAYERS = intParameter("hopeless_layers", 30, 10, 60);
/** The layers that the width is planned for: per unsettled cell, per cell of distance at the start, and to spare. */
const LAYERS_PER_CELL = 0.65;
const LAYERS_PER_STEP = 0.25;
const SPARE_LAYERS = 6;
/** Leaving tiles misplaced is looked into when it costs at most this, for so many of a layer's best states. */
const MAX_FINE = 8;
const FINED_RANKS = 256;
/** Kept back, for a last strip that takes more layers than planned. */
const RESERVE_SHARE = 0.03;
const RESERVE_SECONDS = 0.02;
const MIN_WIDTH = 12;
/** However short the time, a search that makes no progress widens by this much per layer. */
const WIDTH_PER_IDLE_LAYER = 5;
const MAX_WIDTH = intParameter("max_width", 100000, 1000, 200000);
/** The work of one state, per end. */
export const STATE_NANOSECONDS: float = 900;
/** How much of the measured speed is remembered from one layer to the next. */
const MEMORY = 0.9;

/** Puts every tile exactly home, strip by strip from the top, by a beam search as wide as the time allows. */
export class Settler {
  private readonly beam: Beam;
  private readonly strip: Strip;
  private readonly ends: int;
  private layersPerCell: float = 1;
  /** Recent time and the states expanded in it. Both fade, so that the width follows a machine that slows down. */
  private recentSeconds: float = 1e-4;
  private recentStates: float = 100;
  /** The cheapest way found to stop short in the last strip, and its cost with the fine. */
  private shortcut: int[] = [];
  private shortcutScore: int = 0;

  /** A settler for runs of up to `seconds`. */
  constructor(private readonly size: int, seconds: float) {
    this.ends = size >= BOTH_ENDS_SIZE ? 2 : 1;
    const affordable = 2e9 * seconds / STATE_NANOSECONDS / (size * size);
    const beam = new Beam(
      max(WIDTH_PER_IDLE_LAYER * HOPELESS_LAYERS, toInt(Math.min(MAX_WIDTH, affordable))),
      2,
    );
    this.beam = beam;
    this.strip = new Strip(size, beam, this.ends);
  }

  /** Closes the gap of `ends`, aiming to end within `share`. Should `limit` run out, it leaves the rest as it is. */
  settle(ends: Ends, share: Budget, limit: Budget): void {
    const budget = share.share(1 - RESERVE_SHARE - Math.min(0.3, RESERVE_SECONDS / (share.remaining() + 1e-9)));
    this.layersPerCell = LAYERS_PER_CELL + LAYERS_PER_STEP * ends.distance() / (this.size * this.size);
    for (let top = 0; top < this.size && !limit.expired();) {
      const rows = this.size - top;
      const narrow = this.widthFor(top, this.size, 0, budget) < NARROW_WIDTH;
      const last = this.size <= ONE_STRIP_SIZE || rows <= (narrow ? LAST_ROWS - 2 : LAST_ROWS);
      const bottom = last ? this.size : top + min(narrow ? STRIP_ROWS - 1 : STRIP_ROWS, rows - MIN_LAST_ROWS);
      while (!limit.expired() && !this.search(ends, top, bottom, budget, limit));
      top = bottom;
    }
  }

  /** Plays the best way found through a strip. If it gets stuck, it plays what progress it can and returns false. */
  private search(ends: Ends, top: int, bottom: int, budget: Budget, limit: Budget): boolean {
    const beam = this.beam;
    const strip = this.strip;
    strip.load(ends, top, bottom);
    let front = strip.front(0);
    if (front === this.size) return true;
    beam.start(this.widthFor(top, bottom, front, budget));
    this.shortcutScore = 1 << 30;
    let lowest: float = 0;
    for (let idle = 0; idle < HOPELESS_LAYERS && !limit.expired(); idle++) {
      strip.stuck = idle >= STUCK_LAYERS;
      const near = bottom === this.size && strip.distanceUpTo(beam.slot(0), ONE_END_DISTANCE) <= ONE_END_DISTANCE;
      strip.openEnds = near || idle >= ONE_END_LAYERS ? 1 : this.ends;
      const width = this.widthFor(top, bottom, strip.front(beam.slot(0)), budget);
      if (!this.advance(max(WIDTH_PER_IDLE_LAYER * idle, width), budget)) break;
      const finisher = this.bestFrom(this.size);
      if (finisher >= 0) {
        ends.playAll(beam.path(finisher));
        return true;
      }
      if (bottom === this.size) this.seekShortcut(ends);
      if (this.shortcutScore <= beam.depth + 1) {
        ends.playAll(this.shortcut);
        return true;
      }
      // Progress is a front further on than any before, or a lower value without losing ground.
      const best = beam.slot(0);
      const improved = beam.value(best) < lowest;
      const leader = improved && strip.front(best) >= front ? best : this.bestFrom(front + 1);
      lowest = Math.min(lowest, beam.value(best));
      if (improved) idle = -1;
      if (leader < 0) continue;
      front = strip.front(leader);
      beam.keep(leader);
    }
    const progress = beam.kept();
    ends.playAll(progress);
    if (progress.length === 0 && !limit.expired()) force(ends, bottom, front);
    return false;
  }

  private advance(width: int, budget: Budget): boolean {
    const began = budget.used();
    const states = this.beam.size;
    const alive = this.beam.advance(this.strip, width);
    budget.spend(STATE_NANOSECONDS * this.strip.openEnds * states);
    this.recentSeconds = MEMORY * this.recentSeconds + budget.used() - began;
    this.recentStates = MEMORY * this.recentStates + states;
    return alive;
  }

  /** The best state whose front is at `column` or beyond; -1 if there is none. */
  private bestFrom(column: int): int {
    const beam = this.beam;
    if (this.strip.furthest < column) return -1;
    let best = -1;
    for (let rank = 0; rank < beam.size; rank++) {
      const slot = beam.slot(rank);
      if (this.strip.front(slot) >= column && (best < 0 || beam.value(slot) < beam.value(best))) best = slot;
    }
    return best;
  }

  /** Where P is small, the fine for the last few tiles can be less than the turns that would place them. */
  private seekShortcut(ends: Ends): void {
    const beam = this.beam;
    const penalty = ends.plans[START].penalty;
    if (2 * penalty > MAX_FINE) return;
    let nearest = -1;
    let least = MAX_FINE + 1;
    for (let rank = 0; rank < min(FINED_RANKS, beam.size); rank++) {
      const fine = penalty * this.strip.distanceUpTo(beam.slot(rank), MAX_FINE);
      if (fine >= least) continue;
      least = fine;
      nearest = beam.slot(rank);
    }
    if (nearest < 0) return;
    // The turns at the finish carry the misplaced tiles on, so only the whole answer shows the true fine.
    const stopped = ends.copy();
    stopped.playAll(beam.path(nearest));
    const score = beam.depth + penalty * stopped.joined().distance();
    if (score >= this.shortcutScore) return;
    this.shortcutScore = score;
    this.shortcut = beam.path(nearest);
  }

  private widthFor(top: int, bottom: int, front: int, budget: Budget): int {
    const cells = (this.size - bottom) * this.size + (bottom - top) * (this.size - front);
    const whole = ((this.size - top) * this.size) * this.layersPerCell;
    // The front may stand still while the tiles ahead of it are being sorted, so the depth counts as progress too.
    const layers = Math.max(0.3 * cells, Math.min(cells * this.layersPerCell, 1.1 * whole - this.beam.depth));
    const width = budget.remaining() / (layers + SPARE_LAYERS) * this.recentStates / this.recentSeconds;
    return max(MIN_WIDTH, toInt(Math.min(width, MAX_WIDTH)));
  }
}

/** Settles one column, down to row `bottom`, by plain swaps. */
function force(ends: Ends, bottom: int, column: int): void {
  const [start, finish] = ends.plans;
  for (let row = 0; row < bottom; row++) {
    const home = cellAt(row, column);
    swapTiles(start, start.board.indexOf(finish.board[home]), home);
  }
}

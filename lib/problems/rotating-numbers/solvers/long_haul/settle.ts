import type { float, int } from "../../../../host/numbers.ts";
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
const MAX_PENALTY = 8;
const EARLY_ENDING_RANKS = 256;
/** Kept back, for a last strip that takes more layers than planned. */
const RESERVE_SHARE = 0.03;
const RESERVE_SECONDS = 0.02;
const MIN_WIDTH = 12;
/** However short the time, a search that makes no progress widens by this much per layer. */
const WIDTH_PER_IDLE_LAYER = 5;
const MAX_WIDTH = intParameter("max_width", 100000, 1000, 200000);
/** The work of one state, per end. */
export const STATE_NANOSECONDS: float = 900;

/** Moves that end a search, and their cost plus the penalty for the tiles that they leave misplaced. */
interface Ending {
  moves: int[];
  score: float;
}

const NO_ENDING: Ending = { moves: [], score: Infinity };

/** Puts every tile exactly home, strip by strip from the top, by a beam search as wide as the time allows. */
export class Settler {
  private readonly beam: Beam;
  private readonly strip: Strip;
  private readonly ends: int;
  private layersPerCell: float = 1;

  /** A settler for runs of up to `seconds`. */
  constructor(private readonly size: int, seconds: float) {
    const affordable = Math.min(MAX_WIDTH, 2e9 * seconds / STATE_NANOSECONDS / size / size);
    this.ends = size >= BOTH_ENDS_SIZE ? 2 : 1;
    this.beam = new Beam(Math.floor(Math.max(WIDTH_PER_IDLE_LAYER * HOPELESS_LAYERS, affordable)), 2);
    this.strip = new Strip(size, this.beam, this.ends);
  }

  /** Closes the gap of `ends`, aiming to end within `share`. Should `limit` run out, it leaves the rest as it is. */
  settle(ends: Ends, share: Budget, limit: Budget): void {
    const { size, beam } = this;
    const budget = share.share(1 - RESERVE_SHARE - Math.min(0.3, RESERVE_SECONDS / (share.remaining() + 1e-9)));
    this.layersPerCell = LAYERS_PER_CELL + LAYERS_PER_STEP * ends.distance() / size / size;
    for (let top = 0; top < size && !limit.expired();) {
      const rows = size - top;
      const narrow = beam.affordableWidth(budget, this.layersLeft(top, size, 0)) < NARROW_WIDTH;
      const last = size <= ONE_STRIP_SIZE || rows <= (narrow ? LAST_ROWS - 2 : LAST_ROWS);
      const bottom = last ? size : top + Math.min(narrow ? STRIP_ROWS - 1 : STRIP_ROWS, rows - MIN_LAST_ROWS);
      while (!limit.expired() && !this.search(ends, top, bottom, budget, limit));
      top = bottom;
    }
  }

  /** Plays the best way found through a strip. If it gets stuck, it plays what progress it can and returns false. */
  private search(ends: Ends, top: int, bottom: int, budget: Budget, limit: Budget): boolean {
    const { size, beam, strip } = this;
    const isLast = bottom === size;
    strip.load(ends, top, bottom);
    let front = strip.front(0);
    if (front === size) return true;
    let ending = NO_ENDING;
    let lowest = Infinity;
    let idle: int = 0;
    const hasEnded = () => ending.score <= beam.depth + 1;

    beam.minWidth = MIN_WIDTH;
    beam.start(beam.affordableWidth(budget, this.layersLeft(top, bottom, front)));
    beam.run(strip, budget, STATE_NANOSECONDS, () => {
      const finisher = this.bestFrom(size);
      if (finisher !== undefined) ending = { moves: beam.path(finisher), score: beam.depth };
      else if (isLast) ending = this.earlyEnding(ends, ending);
      if (hasEnded()) return 0;

      // Progress is a front further on than any before, or a lower value without losing ground.
      const best = beam.slot(0);
      const improved = beam.value(best) < lowest;
      const leader = improved && strip.front(best) >= front ? best : this.bestFrom(front + 1);
      if (leader !== undefined) {
        front = strip.front(leader);
        beam.keep(leader);
      }
      lowest = Math.min(lowest, beam.value(best));
      idle = improved ? 0 : idle + 1;
      if (idle >= HOPELESS_LAYERS || limit.expired()) return 0;

      const near = isLast && strip.distanceUpTo(best, ONE_END_DISTANCE) <= ONE_END_DISTANCE;
      strip.openEnds = near || idle >= ONE_END_LAYERS ? 1 : this.ends;
      strip.stuck = idle >= STUCK_LAYERS;
      beam.minWidth = Math.max(MIN_WIDTH, WIDTH_PER_IDLE_LAYER * idle);
      if (strip.openEnds === 2) budget.spend(STATE_NANOSECONDS * beam.size);
      return this.layersLeft(top, bottom, strip.front(best));
    });

    const moves = hasEnded() ? ending.moves : beam.kept();
    ends.playAll(moves);
    if (!hasEnded() && moves.length === 0 && !limit.expired()) force(ends, bottom, front);
    return hasEnded();
  }

  /** The best state whose front is at `column` or beyond, if there is one. */
  private bestFrom(column: int): int | undefined {
    const { beam, strip } = this;
    if (strip.furthest < column) return undefined;
    let best: int | undefined;
    for (let rank = 0; rank < beam.size; rank++) {
      const slot = beam.slot(rank);
      if (strip.front(slot) >= column && (best === undefined || beam.value(slot) < beam.value(best))) best = slot;
    }
    return best;
  }

  /** Where P is small, leaving the last few tiles can cost less than placing them. Returns that, if it beats `known`. */
  private earlyEnding(ends: Ends, known: Ending): Ending {
    const { beam, strip } = this;
    const { penalty } = ends.plans[START];
    if (2 * penalty > MAX_PENALTY) return known;
    let nearest: int | undefined;
    let least = MAX_PENALTY + 1;
    for (let rank = 0; rank < Math.min(EARLY_ENDING_RANKS, beam.size); rank++) {
      const estimate: int = penalty * strip.distanceUpTo(beam.slot(rank), MAX_PENALTY);
      if (estimate < least) [nearest, least] = [beam.slot(rank), estimate];
    }
    if (nearest === undefined) return known;
    // The turns at the finish carry the misplaced tiles on, so only the whole answer shows the true penalty.
    const moves = beam.path(nearest);
    const stopped = ends.copy();
    stopped.playAll(moves);
    const score: int = beam.depth + penalty * stopped.joined().distance();
    return score < known.score ? { moves, score } : known;
  }

  /** About how many layers it takes to settle the rest of the board, from column `front` of a strip. */
  private layersLeft(top: int, bottom: int, front: int): float {
    const { size, layersPerCell } = this;
    const cells: int = (size - bottom) * size + (bottom - top) * (size - front);
    const whole = layersPerCell * (size - top) * size;
    // The front may stand still while the tiles ahead of it are being sorted, so the depth counts as progress too.
    return SPARE_LAYERS + Math.max(0.3 * cells, Math.min(cells * layersPerCell, 1.1 * whole - this.beam.depth));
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

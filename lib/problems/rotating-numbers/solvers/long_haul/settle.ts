import type { Budget } from "../../../../kit/budget.ts";
import { intParameter } from "../../../../kit/parameter.ts";
import { type BeamResult, beamSearch } from "../../../../search/tree_beam.ts";
import { clamp } from "../grid.ts";
import { Disorder, UNIT } from "./disorder.ts";
import { type Ends, FINISH, START } from "./ends.ts";
import { type Move, SettleSpace, STAGE_BONUS, STATE_NANOSECONDS } from "./settle_space.ts";
import { frontOf, type Stage, stagesOf } from "./strips.ts";
import { swapping } from "./swap.ts";

/**
 * Near the goal, two ends only move the last faults about, and the beam fills with such states. So the finish closes
 * after this many layers without progress, and once the tiles' distances sum to about this.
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
/** Kept back, for a last strip that takes more layers than planned. */
const RESERVE_SHARE = 0.03;
const RESERVE_SECONDS = 0.02;
const MIN_WIDTH = 12;
/** However short the time, a search that makes no progress widens by this much per layer. */
const WIDTH_PER_IDLE_LAYER = 5;
const MAX_WIDTH = intParameter("max_width", 100000, 1000, 200000);

/**
 * Puts every tile exactly home, by a beam search that is as wide as `share` allows. It takes more of `limit` only to
 * finish, and should that run out it leaves the rest as it is.
 */
export function settle(ends: Ends, share: Budget, limit: Budget): void {
  const { size, cells } = ends.puzzle;
  const budget = share.share(1 - RESERVE_SHARE - Math.min(0.3, RESERVE_SECONDS / share.remaining()));
  const layersPerCell = LAYERS_PER_CELL + LAYERS_PER_STEP * ends.meanDistance();
  const stateSeconds = STATE_NANOSECONDS * ends.count / 1e9;
  const width = budget.remaining() / stateSeconds / (layersPerCell * cells.length);
  const stages = stagesOf(size, width);
  const disorder = new Disorder(size, ends.count === 2);

  /** About how many more layers it takes. The front may stand still while the tiles ahead are being sorted. */
  function layersLeft({ cellsLeft }: Stage, depth: number): number {
    const byDepth = stages.length === size ? 1.1 * layersPerCell * cells.length - depth : Infinity;
    return SPARE_LAYERS + clamp(byDepth, 0.3 * cellsLeft, layersPerCell * cellsLeft);
  }

  /** Searches until the gap is closed, or the search is stuck, or the time is up. */
  function search(): BeamResult<Move> {
    const space = new SettleSpace(ends, stages, disorder, budget);
    let lowest = disorder.of(ends.gaps[START]), idle = 0;
    return beamSearch(space, {
      depth: Infinity,
      width: Math.floor(clamp(6 * width, WIDTH_PER_IDLE_LAYER * HOPELESS_LAYERS, MAX_WIDTH)),
      budget: limit,
      stateNanoseconds: 0,
      layersLeft(depth, value) {
        idle = value < lowest ? 0 : idle + 1;
        space.beginLayer(Math.max(0, lowest - value));
        lowest = Math.min(lowest, value);
        space.stuck = idle >= STUCK_LAYERS;
        const isNear = value + STAGE_BONUS * space.front <= 2 * UNIT * ONE_END_DISTANCE;
        space.openEnds = isNear || idle >= ONE_END_LAYERS ? 1 : ends.count;
        if (idle >= HOPELESS_LAYERS || limit.expired()) space.openEnds = 0;
        // A layer gets its share of the budget, but always enough for the least width.
        const leastSeconds = stateSeconds * Math.max(MIN_WIDTH, WIDTH_PER_IDLE_LAYER * idle);
        return limit.remaining() / Math.max(leastSeconds, budget.remaining() / layersLeft(stages[space.front], depth));
      },
    });
  }

  while (!limit.expired()) {
    const front = frontOf(stages, ends.gaps[START]);
    if (front === stages.length) return;
    const { moves, finished } = search();
    const useful = finished ? moves : progressIn(moves, front, disorder.of(ends.gaps[START]));
    for (const { end, turn } of useful) if (turn.side > 0) ends.play(end, turn);
    if (finished) return;
    if (useful.length === 0 && !limit.expired()) force(ends, stages[front]);
  }
}

/** The moves up to the least disorder below `disorder` that loses no ground from `front`; none if there is none. */
function progressIn(moves: Move[], front: number, disorder: number): Move[] {
  let length = 0;
  moves.forEach((move, i) => {
    if (move.settled >= front && move.disorder < disorder) [length, disorder] = [i + 1, move.disorder];
  });
  return moves.slice(0, length);
}

/** Settles a stage by plain swaps. */
function force(ends: Ends, { cells }: Stage): void {
  for (const home of cells) {
    for (const turn of swapping(ends.gaps[FINISH][home], home, ends.puzzle.size)) ends.play(START, turn);
  }
}

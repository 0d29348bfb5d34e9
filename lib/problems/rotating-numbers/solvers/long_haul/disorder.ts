import type { float, int } from "../../../../host/numbers.ts";
import { pow } from "../../../../kit/math.ts";
import { parameter } from "../../../../kit/parameter.ts";
import { blendedLength, CENTRE, tabulate } from "../grid.ts";
import { pairOf, roleChanges } from "../small_turns.ts";

/** The disorder of a tile that is one cell from home. */
export const UNIT: float = 32;
/** A tile counts by this power of its distance. */
const POWER = parameter("settle_power", 1.45, 1, 2);
/** Distance is this much Manhattan, and Euclidean for the rest. */
const MANHATTAN = parameter("settle_manhattan", 0.3, 0, 1);
/** What two tiles side by side add, in `UNIT`s, if their homes are diagonal, two in line, or further apart. */
const DIAGONAL_BREAK = parameter("diagonal_break", 0.7, 0, 1.5);
const STRAIGHT_BREAK = parameter("straight_break", 0.5, 0, 1.5);
const FAR_BREAK = parameter("far_break", 0.66, 0, 1.5);
/** What each further cell between their homes adds. */
const BREAK_SLOPE = parameter("break_slope", 0.07, 0, 1.5);

function distanceDisorder(rows: int, columns: int): int {
  return Math.round(UNIT * pow(blendedLength(rows, columns, MANHATTAN), POWER));
}

function breakDisorder(rows: int, columns: int): int {
  if (rows + columns < 2) return 0;
  if (rows + columns > 2) return Math.floor(UNIT * (FAR_BREAK + BREAK_SLOPE * (rows + columns - 3)));
  return Math.floor(UNIT * (rows === 1 ? DIAGONAL_BREAK : STRAIGHT_BREAK));
}

function flatBreakDisorder(rows: int, columns: int): int {
  return Math.floor(rows + columns < 2 ? 0 : UNIT * FAR_BREAK);
}

/**
 * The value that the last search lowers, as tables of displacements. It counts each tile's distance from home, and each
 * pair of neighbours that do not belong side by side: a turn mends at most 8 or 12 such breaks.
 */
export class Disorder {
  /** By tile less cell. */
  readonly distances: Int16Array;
  /** By tile less neighbouring tile. */
  readonly breaks: Int16Array;
  /** What small turns do to `distances`. */
  readonly changes: Int32Array;

  /** If `symmetric`, all breaks count alike, so that a board and its inverse have the same value. */
  constructor(size: int, symmetric: boolean) {
    this.distances = tabulate(size, distanceDisorder);
    this.breaks = tabulate(size, symmetric ? flatBreakDisorder : breakDisorder);
    this.changes = roleChanges(this.distances, size);
  }

  /** The pair of changes in breaks for the 2×2 square at index `at` of a patch stored by columns of `height` cells. */
  doubleBreaks(tiles: Int16Array, at: int, height: int): int {
    const breaks = this.breaks;
    const a = tiles[at], b = tiles[at + height], c = tiles[at + height + 1], d = tiles[at + 1];
    // Each corner's two neighbours outside the square.
    const a1 = CENTRE - tiles[at - 1], a2 = CENTRE - tiles[at - height];
    const b1 = CENTRE - tiles[at + height - 1], b2 = CENTRE - tiles[at + 2 * height];
    const c1 = CENTRE - tiles[at + 2 * height + 1], c2 = CENTRE - tiles[at + height + 2];
    const d1 = CENTRE - tiles[at + 2], d2 = CENTRE - tiles[at - height + 1];
    const now = breaks[a1 + a] + breaks[a2 + a] + breaks[b1 + b] + breaks[b2 + b] +
      breaks[c1 + c] + breaks[c2 + c] + breaks[d1 + d] + breaks[d2 + d];
    const right = breaks[a1 + d] + breaks[a2 + d] + breaks[b1 + a] + breaks[b2 + a] +
      breaks[c1 + b] + breaks[c2 + b] + breaks[d1 + c] + breaks[d2 + c];
    const left = breaks[a1 + b] + breaks[a2 + b] + breaks[b1 + c] + breaks[b2 + c] +
      breaks[c1 + d] + breaks[c2 + d] + breaks[d1 + a] + breaks[d2 + a];
    return pairOf(right - now, left - now);
  }

  /** The same for a 3×3 square. Only its rim matters: the neighbours inside it stay neighbours. */
  tripleBreaks(tiles: Int16Array, at: int, height: int): int {
    const breaks = this.breaks;
    const mid = at + height;
    const far = mid + height;
    const a = tiles[at], b = tiles[far], c = tiles[far + 2], d = tiles[at + 2];
    const e = tiles[mid], f = tiles[far + 1], g = tiles[mid + 2], h = tiles[at + 1];
    const a1 = CENTRE - tiles[at - 1], a2 = CENTRE - tiles[at - height];
    const b1 = CENTRE - tiles[far - 1], b2 = CENTRE - tiles[far + height];
    const c1 = CENTRE - tiles[far + height + 2], c2 = CENTRE - tiles[far + 3];
    const d1 = CENTRE - tiles[at + 3], d2 = CENTRE - tiles[at - height + 2];
    const e1 = CENTRE - tiles[mid - 1], f1 = CENTRE - tiles[far + height + 1];
    const g1 = CENTRE - tiles[mid + 3], h1 = CENTRE - tiles[at - height + 1];
    const now = breaks[a1 + a] + breaks[a2 + a] + breaks[b1 + b] + breaks[b2 + b] +
      breaks[c1 + c] + breaks[c2 + c] + breaks[d1 + d] + breaks[d2 + d] +
      breaks[e1 + e] + breaks[f1 + f] + breaks[g1 + g] + breaks[h1 + h];
    const right = breaks[a1 + d] + breaks[a2 + d] + breaks[b1 + a] + breaks[b2 + a] +
      breaks[c1 + b] + breaks[c2 + b] + breaks[d1 + c] + breaks[d2 + c] +
      breaks[e1 + h] + breaks[f1 + e] + breaks[g1 + f] + breaks[h1 + g];
    const left = breaks[a1 + b] + breaks[a2 + b] + breaks[b1 + c] + breaks[b2 + c] +
      breaks[c1 + d] + breaks[c2 + d] + breaks[d1 + a] + breaks[d2 + a] +
      breaks[e1 + f] + breaks[f1 + g] + breaks[g1 + h] + breaks[h1 + e];
    return pairOf(right - now, left - now);
  }
}

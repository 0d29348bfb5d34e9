import type { float, int } from "../../../../host/numbers.ts";
import { ln } from "../../../../kit/math.ts";
import { parameter } from "../../../../kit/parameter.ts";
import type { Random } from "../../../../kit/random.ts";
import {
  cellAt,
  CELLS,
  columnOf,
  cornerOf,
  inverseOf,
  LEFT,
  NO_TURN,
  RIGHT,
  rowOf,
  sideOf,
  STRIDE,
  turnOf,
} from "../grid.ts";
import type { Plan } from "../plan.ts";
import { leftOf, pairOf, rightOf, rotateSmall } from "../small_turns.ts";
import { Swirl } from "./swirl.ts";

/** How many of the latest turns stay open to change, per cell of the board. */
const OPEN_TURNS = parameter("open_turns", 0.8, 0.1, 2);
/** Where time is short, fewer turns stay open, so that there are still this many sweeps. */
const FEWEST_SWEEPS = parameter("fewest_sweeps", 250, 50, 2000);
/** What a 3×3 turn is charged, in 2×2 turns. A little under its true cost works best. */
const TRIPLE_PRICE = parameter("triple_price", 1.9, 1.5, 2.3);
/** The chance of trying one more turn right after each turn. */
const INSERT_CHANCE = parameter("insert_chance", 0.35, 0, 1);
/** A sweep tries one new first turn and one new last turn per this many cells. */
const CELLS_PER_END_TRY: int = Math.floor(parameter("end_try", 40, 4, 100));
export const CHOICE_NANOSECONDS: float = 450;

const NOISE_LENGTH = 4096;
/** More than the squares that one choice looks at. */
const NOISE_RUN = 64;

/** Gumbel noise: the choice with the least energy + temperature × noise is a draw from the Boltzmann distribution. */
export function gumbel(random: Random): float {
  return ln(-ln(random.fraction() + 1e-10));
}

/**
 * Heat-bath annealing (Gibbs sampling) of the latest 2×2 and 3×3 turns of a plan: any of them may be dropped or replaced,
 * and a turn may be put in anywhere.
 *
 * A cursor walks through the turns. At the cursor we know which tile is in each cell, and where the later turns will
 * take whatever is in that cell (its destination). So a change there is priced by at most eight tiles, however long the rest.
 * The energy of a tile that ends in `cell` is `energies[keys[tile] - cell]`.
 */
export class TurnSequence {
  /** Its biases are added to the energy of each turn. They are 0 until it is measured. */
  readonly swirl: Swirl;
  /** At the cursor, the key of the tile in each cell, and the cell that it will end in. */
  private readonly tiles = new Int32Array(CELLS);
  private readonly destinations = new Int32Array(CELLS);
  /** Gumbel noise, in 256ths. */
  private readonly noise: Int32Array;
  private readonly maxOpen: int;
  /** The open turns; during a sweep, those before the cursor. */
  private turns: int[] = [];
  private doublePrice: int = 0;
  private triplePrice: int = 0;
  private temperature: int = 0;

  /** A sequence with no turns yet, to be annealed for `seconds`. */
  constructor(
    private readonly plan: Plan,
    private readonly keys: Int32Array,
    private readonly energies: Int16Array,
    seconds: float,
    private readonly random: Random,
  ) {
    const affordable = 1e9 * seconds / CHOICE_NANOSECONDS / FEWEST_SWEEPS;
    this.maxOpen = Math.floor(Math.min(OPEN_TURNS * plan.cells.length, affordable));
    this.swirl = new Swirl(plan.size);
    this.noise = Int32Array.from({ length: NOISE_LENGTH + NOISE_RUN }, () => 256 * gumbel(random));
  }

  /**
   * Reconsiders every open turn once. A unit of cost is worth `price` of energy.
   * Returns the work done, in native nanoseconds.
   */
  sweep(price: float, temperature: float): float {
    const { plan: { cells }, random } = this;
    const endTries: int = Math.floor(cells.length / CELLS_PER_END_TRY + 1);
    this.doublePrice = Math.floor(price);
    this.triplePrice = Math.floor(price * TRIPLE_PRICE);
    this.temperature = Math.floor(temperature);
    this.commitAllBut(this.maxOpen);
    const old = this.rewind();

    for (let i = 0; i < endTries; i++) this.choose(cells[random.below(cells.length)], 2);
    for (const turn of old) {
      rotateSmall(this.destinations, turn);
      this.choose(cornerOf(turn), sideOf(turn));
      if (random.fraction() < INSERT_CHANCE) this.choose(cornerOf(turn), sideOf(turn));
    }
    for (let i = 0; i < endTries; i++) this.choose(cells[random.below(cells.length)], 2);

    this.shuffleIndependent();
    return CHOICE_NANOSECONDS * (old.length * (1 + INSERT_CHANCE) + 2 * endTries);
  }

  /** Writes the board that the open turns lead to. */
  outcome(board: Int32Array): void {
    board.set(this.plan.board);
    for (const turn of this.turns) rotateSmall(board, turn);
  }

  /** Plays the oldest turns on the plan, for good, until only `open` are left. */
  commitAllBut(open: int): void {
    this.plan.playAll(this.turns.splice(0, Math.max(0, this.turns.length - open)));
  }

  /** Puts the cursor before the first open turn, and returns the turns that now lie after it. */
  private rewind(): int[] {
    const { plan: { cells, board }, keys, tiles, destinations, turns } = this;
    for (let i = 0; i < cells.length; i++) {
      const cell = cells[i];
      tiles[cell] = keys[board[cell]];
      destinations[cell] = cell;
    }
    for (let i = turns.length - 1; i >= 0; i--) rotateSmall(destinations, inverseOf(turns[i]));
    this.turns = [];
    return turns;
  }

  /** Draws one of the turns that overlap a square, or none, and puts it in at the cursor. */
  private choose(corner: int, side: int): void {
    const { tiles, destinations, energies, noise, temperature, swirl, plan: { size } } = this;
    const row = rowOf(corner);
    const column = columnOf(corner);
    let draw: int = this.random.bits() & (NOISE_LENGTH - 1);
    let least: int = Math.imul(temperature, noise[draw++]) >> 8;
    let chosen = NO_TURN;

    for (let span = 1; span <= 2; span++) {
      const price = span === 1 ? this.doublePrice : this.triplePrice;
      const left = Math.max(0, column - span);
      const width: int = Math.min(size - span, column + side) - left;
      const end = cellAt(Math.min(size - span, row + side), left);
      for (let start: int = cellAt(Math.max(0, row - span), left); start < end; start += STRIDE) {
        for (let at: int = start; at < start + width; at++) {
          const pair: int = span === 1
            ? swirl.doubleBiases[at] + ringChange(tiles, destinations, energies, at, 1, STRIDE)
            : swirl.tripleBiases[at] + ringChange(tiles, destinations, energies, at, 2, 2 * STRIDE) +
              ringChange(tiles, destinations, energies, at + 1, STRIDE + 1, STRIDE - 1);
          const value: int = Math.min(rightOf(pair), leftOf(pair)) + price +
            (Math.imul(temperature, noise[draw++]) >> 8);
          if (value >= least) continue;
          least = value;
          chosen = turnOf(at, span + 1, leftOf(pair) < rightOf(pair) ? LEFT : RIGHT);
        }
      }
    }
    if (chosen === NO_TURN) return;
    rotateSmall(tiles, chosen);
    this.turns.push(chosen);
  }

  /** Swaps neighbours that commute, so that the next sweep sees other moments between the turns. */
  private shuffleIndependent(): void {
    const { turns, random } = this;
    for (let i = 1; i < turns.length; i++) {
      if ((random.bits() & 3) === 0 || overlap(turns[i - 1], turns[i])) continue;
      [turns[i - 1], turns[i]] = [turns[i], turns[i - 1]];
    }
  }
}

/** The pair of changes in energy from cycling four cells: a square from `a`, with the steps `along` and `down` as sides. */
function ringChange(
  tiles: Int32Array,
  destinations: Int32Array,
  energies: Int16Array,
  a: int,
  along: int,
  down: int,
): int {
  const b = a + along, c = b + down, d = a + down;
  const tileA = tiles[a], tileB = tiles[b], tileC = tiles[c], tileD = tiles[d];
  const toA = destinations[a], toB = destinations[b], toC = destinations[c], toD = destinations[d];
  const now = energies[tileA - toA] + energies[tileB - toB] + energies[tileC - toC] + energies[tileD - toD];
  const right = energies[tileA - toB] + energies[tileB - toC] + energies[tileC - toD] + energies[tileD - toA];
  const left = energies[tileA - toD] + energies[tileB - toA] + energies[tileC - toB] + energies[tileD - toC];
  return pairOf(right - now, left - now);
}

function overlap(first: int, second: int): boolean {
  const rows = rowOf(cornerOf(second)) - rowOf(cornerOf(first));
  const columns = columnOf(cornerOf(second)) - columnOf(cornerOf(first));
  return Math.max(rows, columns) < sideOf(first) && Math.min(rows, columns) + sideOf(second) > 0;
}

import { div, type float, type int, max, min, mul, toInt } from "../../../../host/numbers.ts";
import { ln } from "../../../../kit/math.ts";
import { parameter } from "../../../../kit/parameter.ts";
import type { Random } from "../../../../kit/random.ts";
import {
  CELLS,
  columnOf,
  cornerOf,
  cycle,
  inverseOf,
  LEFT,
  quartersOf,
  RIGHT,
  rowOf,
  sideOf,
  STRIDE,
  turnOf,
} from "../grid.ts";
import type { Plan } from "../plan.ts";
import { leftOf, pairOf, rightOf } from "../small_turns.ts";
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
const CELLS_PER_END_TRY = toInt(parameter("end_try", 40, 4, 100));
export const CHOICE_NANOSECONDS: float = 450;

const NOISE_LENGTH = 4096;
/** More than the squares that one choice looks at. */
const NOISE_RUN = 64;
const NO_TURN = 0;

/**
 * The latest 2×2 and 3×3 turns of a plan, annealed as a whole: any of them may be dropped or replaced, and a turn may
 * be put in anywhere.
 *
 * A cursor walks through the turns. At the cursor we know which tile is in each cell, and where the later turns will
 * take whatever is in that cell (its destination). So a change there is priced by at most eight tiles, however long the rest.
 * The energy of a tile that ends in `cell` is `energies[keys[tile] - cell]`.
 */
export class Circuit {
  /** Its biases are added to the energy of each turn. They are 0 until it is measured. */
  readonly swirl: Swirl;
  /** At the cursor, the key of the tile in each cell, and the cell that it will end in. */
  private readonly tiles: Int32Array = new Int32Array(CELLS);
  private readonly destinations: Int32Array = new Int32Array(CELLS);
  /** Gumbel noise, in 256ths: the least of energy + temperature × noise is a draw from the Boltzmann distribution. */
  private readonly noise: Int32Array = new Int32Array(NOISE_LENGTH + NOISE_RUN);
  private readonly open: int;
  private turns: Int32Array;
  private count: int = 0;
  private rewritten: Int32Array;
  private written: int = 0;
  private doublePrice: int = 0;
  private triplePrice: int = 0;
  private temperature: int = 0;

  /** A circuit with no turns yet, to be annealed for `seconds`. */
  constructor(
    private readonly plan: Plan,
    private readonly keys: Int32Array,
    private readonly energies: Int16Array,
    seconds: float,
    private readonly random: Random,
  ) {
    const affordable = 1e9 * seconds / CHOICE_NANOSECONDS / FEWEST_SWEEPS;
    const open = toInt(Math.min(OPEN_TURNS * plan.cells.length, affordable));
    const room = 2 * open + plan.cells.length + 8;
    this.swirl = new Swirl(plan.size);
    this.open = open;
    this.turns = new Int32Array(room);
    this.rewritten = new Int32Array(room);
    for (let i = 0; i < this.noise.length; i++) this.noise[i] = toInt(256 * ln(-ln(random.fraction() + 1e-10)));
  }

  /**
   * Reconsiders every open turn once. A unit of cost is worth `price` of energy.
   * Returns the work done, in native nanoseconds.
   */
  sweep(price: float, temperature: float): float {
    const cells = this.plan.cells;
    const random = this.random;
    const endTries = 1 + div(cells.length, CELLS_PER_END_TRY);
    this.doublePrice = toInt(price);
    this.triplePrice = toInt(price * TRIPLE_PRICE);
    this.temperature = toInt(temperature);
    this.commitAllBut(this.open);
    this.rewind();

    for (let i = 0; i < endTries; i++) this.choose(cells[random.below(cells.length)], 2);
    for (let i = 0; i < this.count; i++) {
      const turn = this.turns[i];
      spin(this.destinations, turn);
      this.choose(cornerOf(turn), sideOf(turn));
      if (random.fraction() < INSERT_CHANCE) this.choose(cornerOf(turn), sideOf(turn));
    }
    for (let i = 0; i < endTries; i++) this.choose(cells[random.below(cells.length)], 2);

    const choices = this.count * (1 + INSERT_CHANCE) + (2 * endTries);
    const old = this.turns;
    this.turns = this.rewritten;
    this.count = this.written;
    this.rewritten = old;
    this.shuffleIndependent();
    return CHOICE_NANOSECONDS * choices;
  }

  /** Writes the board that the open turns lead to. */
  outcome(board: Int32Array): void {
    board.set(this.plan.board);
    for (let i = 0; i < this.count; i++) spin(board, this.turns[i]);
  }

  /** Plays the oldest turns on the plan, for good, until only `open` are left. */
  commitAllBut(open: int): void {
    const closed = max(0, this.count - open);
    for (let i = 0; i < closed; i++) this.plan.play(this.turns[i]);
    this.turns.copyWithin(0, closed, this.count);
    this.count -= closed;
  }

  /** Puts the cursor before the first open turn. */
  private rewind(): void {
    const cells = this.plan.cells;
    for (let i = 0; i < cells.length; i++) {
      const cell = cells[i];
      this.tiles[cell] = this.keys[this.plan.board[cell]];
      this.destinations[cell] = cell;
    }
    for (let i = this.count - 1; i >= 0; i--) spin(this.destinations, inverseOf(this.turns[i]));
    this.written = 0;
  }

  /** Draws one of the turns that overlap a square, or none, and puts it in at the cursor. */
  private choose(corner: int, side: int): void {
    const tiles = this.tiles;
    const destinations = this.destinations;
    const energies = this.energies;
    const noise = this.noise;
    const temperature = this.temperature;
    const size = this.plan.size;
    const row = rowOf(corner);
    const column = columnOf(corner);
    let draw = this.random.bits() & (NOISE_LENGTH - 1);
    let least: int = mul(temperature, noise[draw++]) >> 8;
    let chosen = NO_TURN;

    for (let r = max(0, row - 1); r < min(size - 1, row + side); r++) {
      const start: int = (r + 1) * STRIDE + 1;
      const end = start + min(size - 1, column + side);
      for (let at = start + max(0, column - 1); at < end; at++) {
        const both = this.swirl.doubleBiases[at] +
          ringChange(tiles, destinations, energies, at, at + 1, at + STRIDE + 1, at + STRIDE);
        const right = rightOf(both);
        const left = leftOf(both);
        const value: int = min(right, left) + this.doublePrice + (mul(temperature, noise[draw++]) >> 8);
        if (value < least) {
          least = value;
          chosen = turnOf(at, 2, left < right ? LEFT : RIGHT);
        }
      }
    }
    for (let r = max(0, row - 2); r < min(size - 2, row + side); r++) {
      const start: int = (r + 1) * STRIDE + 1;
      const end = start + min(size - 2, column + side);
      for (let at = start + max(0, column - 2); at < end; at++) {
        const both = this.swirl.tripleBiases[at] +
          ringChange(tiles, destinations, energies, at, at + 2, at + 2 * STRIDE + 2, at + 2 * STRIDE) +
          ringChange(tiles, destinations, energies, at + 1, at + STRIDE + 2, at + 2 * STRIDE + 1, at + STRIDE);
        const right = rightOf(both);
        const left = leftOf(both);
        const value: int = min(right, left) + this.triplePrice + (mul(temperature, noise[draw++]) >> 8);
        if (value < least) {
          least = value;
          chosen = turnOf(at, 3, left < right ? LEFT : RIGHT);
        }
      }
    }
    if (chosen === NO_TURN) return;
    spin(tiles, chosen);
    this.rewritten[this.written++] = chosen;
  }

  /** Swaps neighbours that commute, so that the next sweep sees other moments between the turns. */
  private shuffleIndependent(): void {
    const turns = this.turns;
    for (let i = 1; i < this.count; i++) {
      const first = turns[i - 1];
      const second = turns[i];
      if ((this.random.bits() & 3) === 0 || overlap(first, second)) continue;
      turns[i - 1] = second;
      turns[i] = first;
    }
  }
}

/** The change of energy from cycling four cells: clockwise in the high 16 bits, anticlockwise in the low. */
function ringChange(
  tiles: Int32Array,
  destinations: Int32Array,
  energies: Int16Array,
  a: int,
  b: int,
  c: int,
  d: int,
): int {
  const tileA = tiles[a], tileB = tiles[b], tileC = tiles[c], tileD = tiles[d];
  const toA = destinations[a], toB = destinations[b], toC = destinations[c], toD = destinations[d];
  const now = energies[tileA - toA] + energies[tileB - toB] + energies[tileC - toC] + energies[tileD - toD];
  const right = energies[tileA - toB] + energies[tileB - toC] + energies[tileC - toD] + energies[tileD - toA];
  const left = energies[tileA - toD] + energies[tileB - toA] + energies[tileC - toB] + energies[tileD - toC];
  return pairOf(right - now, left - now);
}

/** `rotate` for sides 2 and 3, without its loops. */
function spin(items: Int32Array, turn: int): void {
  const at = cornerOf(turn);
  if (sideOf(turn) === 2) {
    cycle(items, at, at + 1, at + STRIDE + 1, at + STRIDE, quartersOf(turn));
  } else {
    cycle(items, at, at + 2, at + 2 * STRIDE + 2, at + 2 * STRIDE, quartersOf(turn));
    cycle(items, at + 1, at + STRIDE + 2, at + 2 * STRIDE + 1, at + STRIDE, quartersOf(turn));
  }
}

function overlap(first: int, second: int): boolean {
  const rows = rowOf(cornerOf(second)) - rowOf(cornerOf(first));
  const columns = columnOf(cornerOf(second)) - columnOf(cornerOf(first));
  return max(rows, columns) < sideOf(first) && min(rows, columns) + sideOf(second) > 0;
}

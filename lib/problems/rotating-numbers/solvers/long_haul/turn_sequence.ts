import type { Budget } from "../../../../kit/budget.ts";
import { ln } from "../../../../kit/math.ts";
import { parameter } from "../../../../kit/parameter.ts";
import type { Random } from "../../../../kit/random.ts";
import { type Board, cellAt, CELLS, CENTRE, LEFT, overlap, RIGHT, rotate, type Square, STRIDE, Turn } from "../grid.ts";
import type { Plan } from "../plan.ts";
import type { Change } from "../small_turns.ts";
import { Swirl } from "./swirl.ts";

/** How many of the latest turns stay open to change, per cell of the board. */
const OPEN_TURNS = parameter("open_turns", 0.8, 0.1, 2);
/** Where time is short, fewer turns stay open, so that there are still this many sweeps. */
const FEWEST_SWEEPS = parameter("fewest_sweeps", 250, 50, 2000);
/** What a 3×3 turn is charged, in 2×2 turns. A little under its true cost works best. */
const TRIPLE_PRICE = parameter("triple_price", 1.9, 1.5, 2.3);
/** A turn that gains this many times the temperature is seldom beaten, so it gets rivals only with this chance. */
const SAFE_GAIN = parameter("safe_gain", 5, 0, 15);
const RIVAL_CHANCE = parameter("rival_chance", 0.08, 0, 1);
/** The chance of trying one more turn next to each turn, and the chance that a new turn may be a 3×3 one. */
const INSERT_CHANCE = parameter("insert_chance", 0.6, 0, 1);
const TRIPLE_CHANCE = parameter("triple_chance", 0.4, 0, 1);
/** A 3×3 turn is given up unless its corners gain this share of the price. */
const CORNER_GAIN = parameter("corner_gain", 0.3, -1, 1);
/** A sweep tries one new first turn and one new last turn per this many cells. */
const CELLS_PER_END_TRY = parameter("end_try", 40, 4, 100);
/** The work of passing a turn, of setting out on a choice, of valuing a square, and about all that for one turn. */
const PASS_NANOSECONDS = 60;
const CHOICE_NANOSECONDS = 150;
const SQUARE_NANOSECONDS = 11;
const TURN_NANOSECONDS = 450;

const NOISE_LENGTH = 4096;
/** More than the squares that one choice looks at. */
const NOISE_RUN = 64;

/** Gumbel noise: the choice with the least energy + temperature × noise is a draw from the Boltzmann distribution. */
export function gumbel(random: Random): number {
  return ln(-ln(random.fraction() + 1e-10));
}

/**
 * Heat-bath annealing (Gibbs sampling) of a sequence of 2×2 and 3×3 turns: any of the latest may be dropped or replaced,
 * and a turn may be put in anywhere among them.
 *
 * A cursor walks back through the turns. At the cursor we know which tile is in each cell, and where the later turns
 * will take whatever is in that cell (its destination). So a change there is priced by at most eight tiles, however long
 * the rest. The energy of a tile that ends in `cell` is `energies[CENTRE + tile - cell]`.
 */
export class TurnSequence {
  /** It adds to the energy of each turn, once it has been measured. */
  readonly swirl: Swirl;
  private readonly tiles = new Int32Array(CELLS);
  private readonly destinations = new Int32Array(CELLS);
  private readonly noise: number[];
  private readonly maxOpen: number;
  /** The turns after the cursor, the last one first. */
  private passed: Turn[] = [];
  private price = 0;
  private temperature = 0;

  /** It will change `turns` in place, for about as long as `budget` lasts. */
  constructor(
    private readonly puzzle: Plan,
    private readonly turns: Turn[],
    private readonly energies: Int16Array,
    private readonly budget: Budget,
    private readonly random: Random,
  ) {
    const affordable = 1e9 * budget.remaining() / TURN_NANOSECONDS / FEWEST_SWEEPS;
    this.maxOpen = Math.floor(Math.min(OPEN_TURNS * puzzle.cells.length, affordable));
    this.swirl = new Swirl(puzzle.size);
    this.noise = Array.from({ length: NOISE_LENGTH + NOISE_RUN }, () => gumbel(random));
  }

  /**
   * Reconsiders every open turn once, with a unit of cost worth `price` of energy. Before and after, `board` is the one
   * that the turns lead to.
   */
  sweep(board: Board, price: number, temperature: number): void {
    const { puzzle: { cells }, turns, tiles, destinations, random } = this;
    const open = turns.splice(Math.max(0, turns.length - this.maxOpen)).reverse();
    this.price = price;
    this.temperature = temperature;
    this.passed = [];
    tiles.set(board);
    for (const cell of cells) destinations[cell] = cell;

    this.insertAnywhere();
    for (const turn of open) {
      rotate(tiles, turn.inverse());
      if (random.fraction() >= RIVAL_CHANCE && this.isSafe(turn)) this.pass(turn);
      else this.choose(turn, 3);
      if (random.fraction() < INSERT_CHANCE) this.insertNear(turn);
    }
    this.insertAnywhere();

    for (const cell of cells) board[destinations[cell]] = tiles[cell];
    turns.push(...shuffleIndependent(this.passed, random).reverse());
    this.budget.spend(PASS_NANOSECONDS * open.length + 3 * cells.length);
  }

  private insertAnywhere(): void {
    const { puzzle: { size }, random } = this;
    for (let i = 0; i < size * size / CELLS_PER_END_TRY; i++) {
      this.insertNear({ row: random.below(size - 1), column: random.below(size - 1), side: 2 });
    }
  }

  private insertNear({ row, column, side }: Square): void {
    this.choose({ row, column, side }, this.random.fraction() < TRIPLE_CHANCE ? 3 : 2);
  }

  private isSafe({ corner, side, quarters }: Turn): boolean {
    const { right, left } = this.changeOf(corner, side);
    return (quarters === RIGHT ? right : left) + this.priceOf(side) < -SAFE_GAIN * this.temperature;
  }

  private priceOf(side: number): number {
    return side === 2 ? this.price : TRIPLE_PRICE * this.price;
  }

  /** Draws one of the turns that overlap `near`, or none, and puts it in at the cursor. */
  private choose(near: Square, maxSide: number): void {
    const { puzzle: { size }, noise, temperature } = this;
    const firstDraw = this.random.below(NOISE_LENGTH);
    let draw = firstDraw;
    let least = temperature * noise[draw++];
    let chosen: Turn | undefined;
    for (let side = 2; side <= maxSide; side++) {
      const price = this.priceOf(side);
      const lastRow = Math.min(size - side, near.row + near.side - 1);
      const lastColumn = Math.min(size - side, near.column + near.side - 1);
      for (let row = Math.max(0, near.row - side + 1); row <= lastRow; row++) {
        for (let column = Math.max(0, near.column - side + 1); column <= lastColumn; column++) {
          const { right, left } = this.changeOf(cellAt(row, column), side);
          const value = Math.min(right, left) + price + temperature * noise[draw++];
          if (value >= least) continue;
          least = value;
          chosen = new Turn(row, column, side, left < right ? LEFT : RIGHT);
        }
      }
    }
    if (chosen) this.pass(chosen);
    this.budget.spend(CHOICE_NANOSECONDS + SQUARE_NANOSECONDS * (draw - firstDraw));
  }

  private pass(turn: Turn): void {
    rotate(this.destinations, turn.inverse());
    this.passed.push(turn);
  }

  /** What turning a square at the cursor would add to the energy. */
  private changeOf(corner: number, side: number): Change {
    let { right, left } = this.ringChange(corner, side - 1, (side - 1) * STRIDE);
    if (side === 3 && Math.min(right, left) < -CORNER_GAIN * this.price) {
      const edges = this.ringChange(corner + 1, STRIDE + 1, STRIDE - 1);
      right += edges.right;
      left += edges.left;
    }
    const bias = this.swirl.bias(corner, side);
    return { right: right - bias, left: left + bias };
  }

  /** The same for cycling four cells: a square from `a`, with the steps `along` and `down` as its sides. */
  private ringChange(a: number, along: number, down: number): Change {
    const { tiles, destinations, energies } = this;
    const b = a + along, c = b + down, d = a + down;
    const tileA = CENTRE + tiles[a], tileB = CENTRE + tiles[b], tileC = CENTRE + tiles[c], tileD = CENTRE + tiles[d];
    const toA = destinations[a], toB = destinations[b], toC = destinations[c], toD = destinations[d];
    const now = energies[tileA - toA] + energies[tileB - toB] + energies[tileC - toC] + energies[tileD - toD];
    const right = energies[tileA - toB] + energies[tileB - toC] + energies[tileC - toD] + energies[tileD - toA];
    const left = energies[tileA - toD] + energies[tileB - toA] + energies[tileC - toB] + energies[tileD - toC];
    return { right: right - now, left: left - now };
  }
}

/** Swaps neighbours that commute, so that the next sweep sees other moments between the turns. */
function shuffleIndependent(turns: Turn[], random: Random): Turn[] {
  for (let i = 1; i < turns.length; i++) {
    if (random.below(4) > 0 && !overlap(turns[i - 1], turns[i])) [turns[i - 1], turns[i]] = [turns[i], turns[i - 1]];
  }
  return turns;
}

/**
 * The rules of RotatingNumbers, Topcoder Marathon Match 117: sort a grid of numbers by turning squares of it.
 *
 * @module
 */
import { Fault, type Scanner } from "../../problem.ts";

const MAX_MOVES = 100_000;
/** The blanks that the tester lets a line end with: none after the move count, and tabs then spaces after a move. */
const COUNT_PADDING = /^$/;
const MOVE_PADDING = /^\t* *$/;

/** An input: the side N, the penalty P, and the numbers 1 to N² in row order. */
export interface Case {
  size: number;
  penalty: number;
  grid: number[];
}

/** The grid after some moves, and what those moves cost. */
export interface State extends Case {
  cost: number;
}

/** A quarter turn of the square of side `size` whose top-left cell is at `row`, `column`. `R` is clockwise. */
export interface Move {
  row: number;
  column: number;
  size: number;
  direction: "L" | "R";
}

/** Reads N, P and the grid, which holds each number once. */
export function readCase(input: Scanner): Case {
  const size = input.int("N", 4, 40);
  const penalty = input.int("P", 1, 10);
  const numbers = new Set<number>();
  for (let cell = 0; cell < size * size; cell++) {
    const name = `the number at row ${Math.floor(cell / size)}, column ${cell % size}`;
    const number = input.int(name, 1, size * size);
    if (numbers.has(number)) throw new Fault(`${name} is ${number} again, expected each of 1 to ${size * size} once`);
    numbers.add(number);
  }
  return { size, penalty, grid: [...numbers] };
}

/** The grid as given, with nothing spent. */
export function start(puzzle: Case): State {
  return { ...puzzle, grid: [...puzzle.grid], cost: 0 };
}

/** Reads the move count, then one move per line. The tester ignores what follows. */
export function* readMoves(answer: Scanner, puzzle: Case): Iterable<Move> {
  const count = answer.fields("the move count", 1, COUNT_PADDING).int("the move count", 0, MAX_MOVES);
  for (let i = 0; i < count; i++) {
    const fields = answer.fields("the move", 4, MOVE_PADDING);
    yield {
      row: fields.int("the row", 0, puzzle.size - 1),
      column: fields.int("the column", 0, puzzle.size - 1),
      size: fields.int("the size", 2, puzzle.size),
      direction: fields.word("the direction", ["L", "R"]),
    };
  }
  answer.skipRest();
}

/** Turns the square, which must lie inside the grid, and pays floor((size - 1)^1.5). */
export function play(state: State, { row, column, size, direction }: Move): void {
  const room = state.size - Math.max(row, column);
  if (size > room) {
    throw new Fault(`a square of size ${size} at row ${row}, column ${column} leaves the grid; at most ${room} fits`);
  }
  const { grid, size: width } = state;
  const corner = row * width + column;
  const last = size - 1;
  const old = grid.slice(corner, corner + last * width + size);
  // R: new[r][c] = old[last - c][r]. L: new[r][c] = old[c][last - r].
  const clockwise = direction === "R";
  for (let r = 0; r < size; r++) {
    for (let c = 0; c < size; c++) {
      grid[corner + r * width + c] = old[clockwise ? (last - c) * width + r : c * width + last - r];
    }
  }
  state.cost += Math.floor(Math.sqrt((size - 1) ** 3));
}

/** The cost of the moves, plus P times the sum of every number's Manhattan distance from home. */
export function score({ size, penalty, grid, cost }: State): number {
  let distance = 0;
  grid.forEach((number, cell) => {
    const home = number - 1;
    distance += Math.abs(Math.floor(cell / size) - Math.floor(home / size)) + Math.abs(cell % size - home % size);
  });
  return cost + penalty * distance;
}

/**
 * The rules of Slider, Topcoder Marathon Match 126: drop blocks into holes, the valuable ones first.
 *
 * @module
 */
import { Fault, type Scanner } from "../../problem.ts";

/** A cell without a block. A block's cell holds its colour, from 1 up. */
export const EMPTY = 0;
/** A cell that swallows the blocks that reach it. */
export const HOLE = -1;

/** The blanks that the tester lets a line end with: none after the move count, and spaces after a move. */
const COUNT_PADDING = /^$/;
const MOVE_PADDING = /^ *$/;

const STEPS = { U: [-1, 0], D: [1, 0], L: [0, -1], R: [0, 1] };

/** An input: the side N, the number of colours C, the number of holes H, and the N² cells in row order. */
export interface Case {
  size: number;
  colours: number;
  holes: number;
  grid: number[];
}

/** The grid after some turns. */
export interface State extends Case {
  /** Z: what a drop on the next turn is multiplied by. */
  multiplier: number;
  score: number;
  /** What the last turn did: the cells it went between, as indexes of `grid`, and the block's colour. */
  last: { from: number; to: number; colour: number } | null;
}

/** One turn: `M` moves the block at `row`, `column` by one cell, and `S` slides it. */
export interface Move {
  row: number;
  column: number;
  kind: "M" | "S";
  direction: "U" | "D" | "L" | "R";
}

/** Reads N, C, H and the grid, which holds exactly H holes. */
export function readCase(input: Scanner): Case {
  const size = input.int("N", 10, 30);
  const colours = input.int("C", 2, 9);
  const holes = input.int("H", 1, 10);
  const holesLine = input.line;
  const grid = Array.from(
    { length: size * size },
    (_, cell) => input.int(`the cell at row ${Math.floor(cell / size)}, column ${cell % size}`, HOLE, colours),
  );
  const found = grid.filter((cell) => cell === HOLE).length;
  if (found !== holes) throw new Fault(`H is ${holes}, expected the number of holes in the grid (${found})`, holesLine);
  return { size, colours, holes, grid };
}

/** The grid as given, with Z at N². */
export function start(puzzle: Case): State {
  return { ...puzzle, grid: [...puzzle.grid], multiplier: puzzle.size ** 2, score: 0, last: null };
}

/** Reads the move count, from 1 to N², then one move per line. The tester ignores what follows. */
export function* readMoves(answer: Scanner, puzzle: Case): Iterable<Move> {
  const count = answer.fields("the move count", 1, COUNT_PADDING).int("the move count", 1, puzzle.size ** 2);
  for (let i = 0; i < count; i++) {
    const fields = answer.fields("the move", 4, MOVE_PADDING);
    yield {
      row: fields.int("the row", 0, puzzle.size - 1),
      column: fields.int("the column", 0, puzzle.size - 1),
      kind: fields.word("the kind of move", ["M", "S"]),
      direction: fields.word("the direction", ["U", "D", "L", "R"]),
    };
  }
  answer.skipRest();
}

/** Moves or slides a block. One that reaches a hole scores Z × (colour - 1); one that is blocked stays put. */
export function play(state: State, { row, column, kind, direction }: Move): void {
  const { size, grid } = state;
  const from = row * size + column;
  const colour = grid[from];
  if (colour === EMPTY || colour === HOLE) throw new Fault(`no block at row ${row}, column ${column}`);

  const [down, right] = STEPS[direction];
  const isOpen = (r: number, c: number): boolean =>
    r >= 0 && r < size && c >= 0 && c < size && grid[r * size + c] <= EMPTY;
  while (isOpen(row + down, column + right)) {
    row += down;
    column += right;
    if (kind === "M" || grid[row * size + column] === HOLE) break;
  }

  const to = row * size + column;
  grid[from] = EMPTY;
  if (grid[to] === HOLE) state.score += state.multiplier * (colour - 1);
  else grid[to] = colour;
  state.multiplier--;
  state.last = { from, to, colour };
}

/** The points of the blocks dropped so far. */
export function score(state: State): number {
  return state.score;
}

/**
 * Colored Cubes (Codeforces 1025E): slide every cube to its own target, one cell at a time.
 *
 * @module
 */
import { Fault } from "../../rules/fault.ts";
import { Scanner } from "../../rules/scanner.ts";

const MAX_SIZE = 50;
const MAX_MOVES = 10800;
const EMPTY = -1;

/** A cell, counted from 1: `x` is its row and `y` its column. */
export interface Cell {
  x: number;
  y: number;
}

/** An `n` × `n` board. Cube `i` goes from `starts[i]` to `targets[i]`. */
export interface Case {
  n: number;
  starts: Cell[];
  targets: Cell[];
}

/** The board after some moves. */
export interface State {
  n: number;
  /** Where each cube is. */
  cubes: Cell[];
  targets: Cell[];
  /** The cube on each cell, row by row; -1 for none. */
  board: number[];
  moves: number;
}

/** One cube's step. */
export interface Move {
  from: Cell;
  to: Cell;
}

function shown(cell: Cell): string {
  return `(${cell.x}, ${cell.y})`;
}

function indexOf(n: number, cell: Cell): number {
  return (cell.x - 1) * n + cell.y - 1;
}

function readDistinctCells(input: Scanner, n: number, m: number, role: string): Cell[] {
  const cells: Cell[] = [];
  for (let cube = 1; cube <= m; cube++) {
    const name = `the ${role} of cube ${cube}`;
    const cell = { x: input.int(`x of ${name}`, 1, n), y: input.int(`y of ${name}`, 1, n) };
    const twin = cells.findIndex(({ x, y }) => x === cell.x && y === cell.y);
    if (twin >= 0) throw new Fault(`${name} is ${shown(cell)}, like that of cube ${twin + 1}; ${role}s must differ`);
    cells.push(cell);
  }
  return cells;
}

/** Reads `n m`, then `m` starts, then `m` targets. */
export function readCase(input: Scanner): Case {
  const n = input.int("n", 1, MAX_SIZE);
  const m = input.int("m", 1, n);
  return { n, starts: readDistinctCells(input, n, m, "start"), targets: readDistinctCells(input, n, m, "target") };
}

/** Every cube on its start. */
export function start({ n, starts, targets }: Case): State {
  const board = new Array<number>(n * n).fill(EMPTY);
  starts.forEach((cell, cube) => board[indexOf(n, cell)] = cube);
  return { n, cubes: [...starts], targets, board, moves: 0 };
}

/** A step over the board's edge is left for `play` to refuse, so that the viewer can mark it. */
function readDestination(answer: Scanner, name: string, n: number): number {
  const token = answer.atEnd() ? "" : answer.word(name);
  return token === "0" || token === `${n + 1}` ? Number(token) : new Scanner(token, answer.line).plainInt(name, 1, n);
}

/** Reads the move count, then `x1 y1 x2 y2` for each move. As in testlib, any blanks may separate the numbers. */
export function* readMoves(answer: Scanner, { n }: Case): Iterable<Move> {
  const count = answer.plainInt("the move count", 0, MAX_MOVES);
  for (let move = 0; move < count; move++) {
    const from = { x: answer.plainInt("x1", 1, n), y: answer.plainInt("y1", 1, n) };
    const to = { x: readDestination(answer, "x2", n), y: readDestination(answer, "y2", n) };
    yield { from, to };
  }
}

/** A move takes a cube to an empty cell that shares a side with its own. */
export function play(state: State, { from, to }: Move): void {
  const { n, board } = state;
  if (to.x < 1 || to.x > n) throw new Fault(`x2 is ${to.x}, expected 1 to ${n}`);
  if (to.y < 1 || to.y > n) throw new Fault(`y2 is ${to.y}, expected 1 to ${n}`);
  const cube = board[indexOf(n, from)];
  const blocker = board[indexOf(n, to)];
  if (cube === EMPTY) throw new Fault(`no cube at ${shown(from)}`);
  if (Math.abs(from.x - to.x) + Math.abs(from.y - to.y) !== 1) {
    throw new Fault(`${shown(to)} does not share a side with ${shown(from)}`);
  }
  if (blocker !== EMPTY) throw new Fault(`${shown(to)} holds cube ${blocker + 1}, expected an empty cell`);
  board[indexOf(n, from)] = EMPTY;
  board[indexOf(n, to)] = cube;
  state.cubes[cube] = to;
  state.moves++;
}

/** Every cube must end on its target. */
export function finish({ cubes, targets }: State): void {
  const stray = cubes.findIndex(({ x, y }, cube) => x !== targets[cube].x || y !== targets[cube].y);
  if (stray >= 0) {
    throw new Fault(`cube ${stray + 1} ends at ${shown(cubes[stray])}, expected its target ${shown(targets[stray])}`);
  }
}

/** The contest accepts any valid answer; Podium counts its moves. */
export function score(state: State): number {
  return state.moves;
}

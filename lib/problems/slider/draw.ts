/**
 * Draws Slider: holes, blocks with their values, and the paths of the latest turns.
 *
 * @module
 */
import {
  arrow,
  board,
  colours,
  type Frame,
  inkOn,
  label,
  picture,
  type Point,
  ramp,
  type Shape,
  shape,
} from "../../draw.ts";
import { type Case, EMPTY, HOLE, type Move, play, start as startState, type State } from "./rules.ts";

/** How many earlier paths stay in sight, each fainter than the next. */
const REMEMBERED_PATHS = 8;
/** Far from every colour of the ramp, and bright enough to show on a dark page. */
const HOLE_RIM = "#d8629f";
const DIRECTIONS = { U: "up", D: "down", L: "left", R: "right" };

/** What a turn did, and to which block. */
type Path = NonNullable<State["last"]> & { block: string };

export const legend: string = "Rings are holes. A block shows its value, one less than its colour; the brighter, the " +
  "richer. The arrow is this turn's path, and the fainter ones are the turns before.";

/** A turn in words. */
export function describe({ row, column, kind, direction }: Move): string {
  return `${kind === "S" ? "Slide" : "Move"} ${row}, ${column} ${DIRECTIONS[direction]}`;
}

const knownPaths = new WeakMap<readonly Move[], Path[]>();

/** The name of the block on each cell at the start: `4-2` is the second that shows 4, in reading order. */
function firstNames({ grid, colours }: Case): string[] {
  const counts = new Array<number>(colours + 1).fill(0);
  return grid.map((colour) => colour > EMPTY ? `${colour - 1}-${++counts[colour]}` : "");
}

/** Each turn's path, with the name of its block. The rules know blocks by their colour alone. */
function pathsOf({ puzzle, moves }: Frame<Case, State, Move>): Path[] {
  if (!knownPaths.has(moves)) {
    const [state, names] = [startState(puzzle), firstNames(puzzle)];
    const paths = moves.map((move) => {
      play(state, move);
      const path = state.last!;
      return { ...path, block: names[path.to] = names[path.from] };
    });
    knownPaths.set(moves, paths);
  }
  return knownPaths.get(moves)!;
}

/** Whether the turn was that of the block with this name. */
export function involves(frame: Frame<Case, State, Move>, piece: string): boolean {
  return pathsOf(frame)[frame.step - 1]?.block === piece;
}

function centre({ size }: State, cell: number): Point {
  return [cell % size + 0.5, Math.floor(cell / size) + 0.5];
}

function square([x, y]: Point, side: number): Record<string, number> {
  return { x: x - side / 2, y: y - side / 2, width: side, height: side, rx: side / 5 };
}

function block(state: State, at: Point, name: string, colour: number, scale = 1): Shape {
  const value = colour - 1;
  const fill = value === 0 ? colours.line : ramp(value / (state.colours - 1));
  return shape(
    "g",
    { "data-piece": name },
    shape("title", {}, `Block ${name}, colour ${colour}, at ${Math.floor(at[1])}, ${Math.floor(at[0])}`),
    shape("rect", { ...square(at, 0.84 * scale), fill }),
    scale === 1 && label(...at, value, { fill: value === 0 ? colours.muted : inkOn(fill) }),
  );
}

function hole([cx, cy]: Point): Shape {
  return shape("circle", { cx, cy, r: 0.37, fill: "#000", stroke: HOLE_RIM, "stroke-width": 0.11 });
}

/** The arrow along a path, which stops short of what is in its last cell. */
function pathArrow(state: State, { from, to }: Path, width: number, colour: string): Shape {
  const [start, end] = [centre(state, from), centre(state, to)];
  const short = (axis: number): number => end[axis] - 0.42 * Math.sign(end[axis] - start[axis]);
  return arrow(start, [short(0), short(1)], width, colour);
}

/** The block of this turn: on its way, in its new cell, or sinking into a hole. */
function mover(state: State, path: Path, progress: number): Shape {
  const [start, end] = [centre(state, path.from), centre(state, path.to)];
  const along = (axis: number): number => start[axis] + (end[axis] - start[axis]) * progress;
  const sunk = state.grid[path.to] === HOLE && progress > 0.9;
  const outline = { fill: "none", stroke: colours.ink };
  return shape(
    "g",
    {},
    shape("rect", { ...square(start, 0.8), ...outline, "stroke-width": 0.05, "stroke-dasharray": "0.1 0.12" }),
    pathArrow(state, path, 0.13, colours.ink),
    block(state, [along(0), along(1)], path.block, path.colour, sunk ? 0.4 : 1),
    !sunk && shape("rect", { ...square([along(0), along(1)], 0.9), ...outline, "stroke-width": 0.09 }),
  );
}

/** The grid after a turn. */
export function draw(frame: Frame<Case, State, Move>): Shape {
  const { puzzle, state, step, progress, refused } = frame;
  const { size, grid, last } = state;
  const paths = pathsOf(frame);
  const names = firstNames(puzzle);
  for (const { to, block } of paths.slice(0, step)) names[to] = block;
  const earlier = Array.from({ length: Math.max(0, Math.min(REMEMBERED_PATHS, step - 1)) }, (_, age) =>
    shape(
      "g",
      { opacity: 0.7 * (1 - age / (REMEMBERED_PATHS + 2)) },
      pathArrow(state, paths[step - 2 - age], 0.09, colours.muted),
    ));
  const blocks = grid.map((colour, cell) =>
    colour > EMPTY && cell !== last?.to && block(state, centre(state, cell), names[cell], colour)
  );
  return picture(
    size,
    size,
    board(size, size),
    shape("g", {}, earlier),
    shape("g", {}, grid.map((colour, cell) => colour === HOLE && hole(centre(state, cell)))),
    shape("g", { "font-size": 0.52, "font-weight": 600 }, last && mover(state, paths[step - 1], progress), blocks),
    refused && shape("rect", {
      ...square(centre(state, refused.row * size + refused.column), 1),
      fill: "none",
      stroke: colours.fault,
      "stroke-width": 0.16,
    }),
  );
}

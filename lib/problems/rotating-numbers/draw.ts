/**
 * Draws RotatingNumbers. A tile has the colour of its home, so a sorted grid is one smooth gradient.
 *
 * @module
 */
import { blend, colours, type Frame, inkOn, label, picture, type Shape, shape } from "../../draw.ts";
import type { Case, Move, State } from "./rules.ts";

/** The homes in the four corners. Rows differ in lightness and columns from blue to orange: neither needs red or green. */
const CORNERS = { topLeft: "#a8e0ff", topRight: "#ffe45e", bottomLeft: "#2230a8", bottomRight: "#b03a00" };
/** Smaller numbers cannot be read; they appear as the reader zooms in. */
const LEGIBLE_PIXELS = 7.5;
/** The size to draw for where there is no screen. */
const FILE_PIXELS = 640;
/** The gap on each side of a tile that is not home, in cells. */
const GAP = 0.09;

type Viewport = NonNullable<Frame<Case, State, Move>["viewport"]>;

export const legend: string = "A tile has the colour of its home: darker with each row, blue to orange across. " +
  "At home it fills its cell. The frame marks the square just turned. On a large grid, zoom in for the numbers.";

/** A turn in words. */
export function describe({ row, column, size, direction }: Move): string {
  return `${size}×${size} at ${row}, ${column} ${direction === "R" ? "clockwise" : "anticlockwise"}`;
}

/** Whether the turn moved the tile with this number. The centre of a square stays where it is. */
export function involves({ state, move }: Frame<Case, State, Move>, piece: string): boolean {
  if (!move) return false;
  const cell = state.grid.indexOf(Number(piece));
  const radius = (move.size - 1) / 2;
  const [down, across] = [Math.floor(cell / state.size) - move.row, cell % state.size - move.column];
  const distance = Math.max(Math.abs(down - radius), Math.abs(across - radius));
  return distance > 0 && distance <= radius;
}

const knownColours = new Map<number, string[]>();

/** The colour of each home cell. */
function homeColours(side: number): string[] {
  const colourOf = (_: unknown, home: number): string => {
    const [down, across] = [Math.floor(home / side) / (side - 1), home % side / (side - 1)];
    const top = blend(CORNERS.topLeft, CORNERS.topRight, across);
    return blend(top, blend(CORNERS.bottomLeft, CORNERS.bottomRight, across), down);
  };
  if (!knownColours.has(side)) knownColours.set(side, Array.from({ length: side * side }, colourOf));
  return knownColours.get(side)!;
}

/** The tiles of one square of the grid, with those of their numbers that can be read. */
function tiles({ size: side, grid }: State, top: number, left: number, size: number, seen: Viewport): Shape[] {
  const fills = homeColours(side);
  const fontSize = side < 10 ? 0.42 : side < 32 ? 0.36 : 0.28;
  const isNumbered = (x: number, y: number): boolean =>
    fontSize * seen.scale >= LEGIBLE_PIXELS &&
    x + 1 > seen.x && x < seen.x + seen.width && y + 1 > seen.y && y < seen.y + seen.height;
  const squares: Shape[] = [];
  const numbers: Shape[] = [];
  for (let y = top; y < top + size; y++) {
    for (let x = left; x < left + size; x++) {
      const home = grid[y * side + x] - 1;
      const fill = fills[home];
      // Tiles at home overlap a little, or the page would show through their seams.
      const [gap, rx] = home === y * side + x ? [-side / 1600, undefined] : [GAP, 0.2];
      const tip = shape("title", {}, `${home + 1} at ${y}, ${x}; home ${Math.floor(home / side)}, ${home % side}`);
      const width = 1 - 2 * gap;
      const tile = { x: x + gap, y: y + gap, width, height: width, rx, fill, "data-piece": home + 1 };
      squares.push(shape("rect", tile, tip));
      if (isNumbered(x, y)) numbers.push(label(x + 0.5, y + 0.5, home + 1, { fill: inkOn(fill) }));
    }
  }
  return [shape("g", {}, squares), shape("g", { "font-size": fontSize, "pointer-events": "none" }, numbers)];
}

/** The square on its way round, shrunk so that its corners stay inside its place. */
function turning(state: State, { row, column, size, direction }: Move, progress: number, seen: Viewport): Shape {
  const angle = (direction === "R" ? -1 : 1) * (1 - progress) * Math.PI / 2;
  const scale = 1 / (Math.abs(Math.cos(angle)) + Math.abs(Math.sin(angle)));
  const [x, y] = [column + size / 2, row + size / 2];
  const transform = `translate(${x} ${y}) rotate(${angle * 180 / Math.PI}) scale(${scale}) translate(${-x} ${-y})`;
  return shape(
    "g",
    {},
    shape("rect", { x: column, y: row, width: size, height: size, fill: colours.paper }),
    shape("g", { transform }, tiles(state, row, column, size, seen)),
  );
}

/** A frame around a turn's square. Arrowheads on its top and bottom, clear of the numbers, show the direction. */
function mark({ row, column, size, direction }: Move, colour: string, scale: number): Shape {
  const width = 0.02 + 2 / scale;
  const square = { x: column, y: row, width: size, height: size, rx: 0.15, fill: "none" };
  const reach = Math.min(0.1 + 5 / scale, 0.25 * size);
  const head = (y: number, sign: number): Shape =>
    shape("path", {
      d: `M${column + size / 2 + sign * reach} ${y}l${-2 * sign * reach} ${-reach}v${2 * reach}z`,
      fill: colour,
      stroke: colours.paper,
      "stroke-width": width,
      "paint-order": "stroke",
    });
  const sign = direction === "R" ? 1 : -1;
  return shape(
    "g",
    { "pointer-events": "none" },
    shape("rect", { ...square, stroke: colours.paper, "stroke-width": 2.2 * width }),
    shape("rect", { ...square, stroke: colour, "stroke-width": width }),
    head(row, sign),
    head(row + size, -sign),
  );
}

/** The grid, and the square just turned. */
export function draw({ state, move, progress, refused, viewport }: Frame<Case, State, Move>): Shape {
  const side = state.size;
  const seen = viewport ?? { x: 0, y: 0, width: side, height: side, scale: FILE_PIXELS / side };
  return picture(
    side,
    side,
    tiles(state, 0, 0, side, seen),
    move && progress < 1 && turning(state, move, progress, seen),
    refused ? mark(refused, colours.fault, seen.scale) : move && mark(move, colours.ink, seen.scale),
  );
}

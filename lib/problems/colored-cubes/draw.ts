/**
 * Draws Colored Cubes: each cube, its target, and the trail that it has left.
 *
 * @module
 */
import {
  arrow,
  board,
  category,
  colours,
  type Frame,
  inkOn,
  label,
  picture,
  type Point,
  type Shape,
  shape,
} from "../../draw.ts";
import type { Case, Cell, Move, State } from "./rules.ts";

/** Trails run in this many lanes across a cell, so that cubes which took the same way can all be seen. */
const LANES = 5;
const LANE_WIDTH = 0.11;
/** The palette's last two colours are too pale for a thin line on a light board. */
const STRONG_COLOURS = 6;

/** A rectangle of cells, counted from 0. */
interface Area {
  top: number;
  left: number;
  rows: number;
  columns: number;
}

export const legend: string = "Squares are cubes, rings their targets, and lines the ways that they have come. " +
  "A cube on its target is a full disc.";

/** A step in words. */
export function describe({ from, to }: Move): string {
  return `(${from.x}, ${from.y}) → (${to.x}, ${to.y})`;
}

/** Whether the step was that of the cube with this number. */
export function involves({ state, move }: Frame<Case, State, Move>, piece: string): boolean {
  const cube = state.cubes[Number(piece) - 1];
  return move !== undefined && cube?.x === move.to.x && cube.y === move.to.y;
}

/** The statement's x is the row. */
function centre({ x, y }: Cell): Point {
  return [y - 0.5, x - 0.5];
}

/** The nearest point that is not beyond the board's edge. */
function onBoard([x, y]: Point, n: number): Point {
  return [Math.max(0, Math.min(n, x)), Math.max(0, Math.min(n, y))];
}

/** The cells that each cube has been on in the first `step` moves. */
function routes({ n, starts }: Case, moves: readonly Move[], step: number): Cell[][] {
  const all = starts.map((cell) => [cell]);
  const endingAt = new Map(all.map((route) => [route[0].x * n + route[0].y, route]));
  for (const { from, to } of moves.slice(0, step)) {
    const route = endingAt.get(from.x * n + from.y)!;
    route.push(to);
    endingAt.set(to.x * n + to.y, route);
  }
  return all;
}

/** The part of the board that the answer uses, with a rim of one cell. */
function usedArea({ puzzle: { n, starts, targets }, moves, refused }: Frame<Case, State, Move>): Area {
  const cells = [...starts, ...targets, ...moves.map(({ to }) => to), ...refused ? [refused.from, refused.to] : []];
  const span = (values: number[]): [number, number] => {
    const first = Math.max(0, Math.min(...values) - 2);
    return [first, Math.min(n, Math.max(...values) + 1) - first];
  };
  const [[top, rows], [left, columns]] = [span(cells.map(({ x }) => x)), span(cells.map(({ y }) => y))];
  return { top, left, rows, columns };
}

/** The numbers of an area's rows and columns, in a `gutter` above it and to its left. */
function rulers({ top, left, rows, columns }: Area, gutter: number): Shape {
  const stride = Math.ceil(1.2 * gutter);
  const numbers = (first: number, count: number): number[] =>
    Array.from({ length: count }, (_, index) => first + index + 1).filter((number) => number % stride === 0);
  return shape(
    "g",
    { fill: colours.muted, "font-size": gutter / 2 },
    numbers(left, columns).map((y) => label(y - 0.5, top - gutter / 2, y)),
    numbers(top, rows).map((x) => label(left - gutter / 2, x - 0.5, x)),
  );
}

function colourOf(cube: number): string {
  return category(cube % STRONG_COLOURS);
}

function disc([cx, cy]: Point, r: number): Shape {
  return shape("circle", { cx, cy, r });
}

function trail(cube: number, points: Point[], current: boolean): Shape {
  const shift = (cube % LANES - (LANES - 1) / 2) * LANE_WIDTH;
  return shape(
    "g",
    { transform: `translate(${shift} ${shift})`, fill: colourOf(cube), opacity: current ? 1 : 0.65 },
    disc(points[0], 0.15),
    shape("polyline", {
      points: points.join(" "),
      fill: "none",
      stroke: colourOf(cube),
      "stroke-width": current ? 0.2 : 0.11,
    }),
  );
}

function target(cube: number, [cx, cy]: Point): Shape {
  return shape(
    "g",
    {},
    shape("circle", { cx, cy, r: 0.38, fill: colours.paper, stroke: colourOf(cube), "stroke-width": 0.1 }),
    label(cx, cy, cube + 1, { "font-size": 0.38 }),
  );
}

function cubeAt(cube: number, [x, y]: Point, route: Cell[], home: boolean, current: boolean): Shape {
  const fill = colourOf(cube);
  const outline = current ? { stroke: colours.ink, "stroke-width": 0.1 } : {};
  return shape(
    "g",
    { "data-piece": cube + 1 },
    shape(
      "title",
      {},
      `Cube ${cube + 1} at (${route.at(-1)!.x}, ${route.at(-1)!.y}); moves so far: ${route.length - 1}`,
    ),
    shape("rect", { x: x - 0.43, y: y - 0.43, width: 0.86, height: 0.86, rx: home ? 0.43 : 0.12, fill, ...outline }),
    label(x, y, cube + 1, { fill: inkOn(fill), "font-size": 0.46 }),
  );
}

/** All that is on the board. `halo` is the radius of the mark on a cube. */
function contents(
  { puzzle, state, moves, step, move, progress, refused, unfinished }: Frame<Case, State, Move>,
  halo: number,
): Shape {
  const { cubes, targets } = state;
  const mover = cubes.findIndex(({ x, y }) => x === move?.to.x && y === move.to.y);
  const places = cubes.map(centre);
  if (move) {
    const [from, to] = [centre(move.from), centre(move.to)];
    places[mover] = [from[0] + (to[0] - from[0]) * progress, from[1] + (to[1] - from[1]) * progress];
  }
  const ways = routes(puzzle, moves, step);
  const isHome = (cube: number): boolean => String(places[cube]) === String(centre(targets[cube]));
  return shape(
    "g",
    {},
    ways.map((way, cube) => trail(cube, [...way.slice(0, -1).map(centre), places[cube]], cube === mover)),
    // On a large board, an outline alone is too small to catch the eye.
    shape("g", { fill: colours.ink, opacity: 0.16 }, move && disc(places[mover], halo)),
    shape("path", {
      d: move && `M${places[mover]}L${centre(targets[mover])}`,
      stroke: colours.ink,
      "stroke-width": 0.07,
      "stroke-dasharray": "0 0.2",
    }),
    shape(
      "g",
      { "font-weight": 600 },
      targets.map((cell, cube) => target(cube, centre(cell))),
      places.map((place, cube) => cubeAt(cube, place, ways[cube], isHome(cube), cube === mover)),
    ),
    refused && [
      shape("g", { fill: colours.fault, opacity: 0.35 }, disc(centre(refused.from), halo)),
      arrow(centre(refused.from), onBoard(centre(refused.to), puzzle.n), 0.16, colours.fault),
    ],
    unfinished && places.map((place, cube) =>
      !isHome(cube) && [
        shape("g", { fill: colours.fault, opacity: 0.35 }, disc(place, halo)),
        arrow(place, centre(targets[cube]), 0.08, colours.fault),
      ]
    ),
  );
}

/** The board after a step. Of a board that is mostly idle, it shows the part in use. */
export function draw(frame: Frame<Case, State, Move>): Shape {
  const area = usedArea(frame);
  const { top, left, rows, columns } = area;
  const side = Math.max(rows, columns);
  const gutter = Math.min(rows, columns) < frame.puzzle.n ? side / 20 : 0;
  return picture(
    columns + gutter,
    rows + gutter,
    shape(
      "g",
      { transform: `translate(${gutter - left} ${gutter - top})` },
      shape("g", { transform: `translate(${left} ${top})` }, board(columns, rows)),
      gutter > 0 && rulers(area, gutter),
      contents(frame, 0.5 + side / 50),
    ),
  );
}

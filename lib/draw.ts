/**
 * What a problem's `draw.ts` needs. That file turns one moment of a replay into SVG shapes; `podium view` does the rest.
 * It runs in a browser, so it may import `rules.ts` but not `problem.ts`, nor anything that needs Node or Deno.
 *
 * @example
 * ```ts
 * import { assertEquals } from "@std/assert";
 * import { board, category, type Frame, inkOn, label, picture, type Shape, shape } from "podium/draw.ts";
 *
 * // A walker on a road of `puzzle` cells.
 * export function draw({ puzzle, state }: Frame<number, { at: number }, number>): Shape {
 *   return picture(
 *     puzzle,
 *     1,
 *     board(puzzle, 1),
 *     shape("circle", { cx: state.at + 0.5, cy: 0.5, r: 0.4, fill: category(0) }),
 *     label(state.at + 0.5, 0.5, state.at, { "font-size": 0.4, fill: inkOn(category(0)) }),
 *   );
 * }
 *
 * const state = { at: 2 };
 * const drawn = draw({ puzzle: 5, state, moves: [], step: 0, progress: 1, stateAt: () => state });
 * assertEquals((drawn.children[1] as Shape).attributes.cx, 2.5);
 * ```
 *
 * @module
 */

/** One moment of a replay. Read it, and change nothing in it. */
export interface Frame<Case, State, Move> {
  puzzle: Case;
  /** The state after `step` moves. */
  state: State;
  /** Every legal move of the answer, played or not. */
  moves: readonly Move[];
  /** How many moves have been played. */
  step: number;
  /** The move just played. Absent at the start. */
  move?: Move;
  /** How far `move` has got, from 0 to 1, for a drawing that animates it. It is 1 at rest, and may be ignored. */
  progress: number;
  /** In the last frame of an invalid answer: the move that the rules refused, if it could be read. */
  refused?: Move;
  /** In the last frame: whether every move was legal, but the rules refused the state that they end in. */
  unfinished?: boolean;
  /** The state after any number of moves, for drawing what came before. Each call costs a seek. */
  stateAt(step: number): State;
  /**
   * The part of the picture that is on the screen, in its own units, and the pixels to one unit. With it a drawing can
   * add detail as the reader zooms in. Absent in an SVG file.
   */
  viewport?: { x: number; y: number; width: number; height: number; scale: number };
}

/** The exports of a `draw.ts`. */
export interface Drawing<Case, State, Move> {
  /** One frame, as made by {@linkcode picture}. */
  draw(frame: Frame<Case, State, Move>): Shape;
  /** A move in a few words. Default: its fields. */
  describe?(move: Move): string;
  /**
   * Whether the frame's move concerns a piece, which is a shape that has its name as the attribute `data-piece`.
   * The player can find and pin any piece; with this, it can also jump from one of its moves to the next.
   */
  involves?(frame: Frame<Case, State, Move>, piece: string): boolean;
  /** A sentence or two on how to read the picture. */
  legend?: string;
}

/** An SVG element. A string among its children is text, and never markup. */
export interface Shape {
  tag: string;
  attributes: Attributes;
  children: (Shape | string)[];
}

/** SVG attributes by their own names, such as `stroke-width`. One that is `undefined` is left out. */
export type Attributes = Record<string, string | number | undefined>;

/** What goes inside a shape. Lists are flattened, and `false`, `null` and `undefined` draw nothing. */
export type Content = Shape | string | number | false | null | undefined | readonly Content[];

/** A place in a picture. */
export type Point = readonly [x: number, y: number];

/** Any SVG element. A `title` inside a shape is its tooltip. */
export function shape(tag: string, attributes: Attributes = {}, ...content: Content[]): Shape {
  const children: Shape["children"] = [];
  const add = (item: Content): void => {
    if (Array.isArray(item)) item.forEach(add);
    else if (typeof item === "number") children.push(String(item));
    else if (item) children.push(item as Shape | string);
  };
  add(content);
  return { tag, attributes, children };
}

/** A whole frame, in any unit: (0, 0) is the top left. A margin and a background are added around it. */
export function picture(width: number, height: number, ...content: Content[]): Shape {
  return shape("svg", { width, height }, content);
}

/** Text centred on a point. Give it, or a group around it, a `font-size`. */
export function label(x: number, y: number, text: string | number, attributes: Attributes = {}): Shape {
  return shape("text", { x, y, dy: ".35em", ...attributes }, text);
}

/** A line from one point to another with a head at its end, `width` thick. Points that coincide draw nothing. */
export function arrow(from: Point, to: Point, width: number, colour: string = colours.ink): Shape {
  const length = Math.hypot(to[0] - from[0], to[1] - from[1]);
  if (length === 0) return shape("g");
  const degrees = Math.atan2(to[1] - from[1], to[0] - from[0]) * 180 / Math.PI;
  const neck = Math.max(0, length - 3.2 * width);
  const side = [[0, width / 2], [neck, width / 2], [neck, 1.9 * width]];
  const outline = [...side, [length, 0], ...side.map(([x, y]) => [x, -y]).reverse()];
  return shape("polygon", {
    points: outline.join(" "),
    transform: `translate(${from}) rotate(${degrees})`,
    fill: colour,
  });
}

/** An empty board of unit squares, with its top left at (0, 0). */
export function board(columns: number, rows: number): Shape {
  let lines = "";
  for (let x = 1; x < columns; x++) lines += `M${x} 0v${rows}`;
  for (let y = 1; y < rows; y++) lines += `M0 ${y}h${columns}`;
  return shape(
    "g",
    { stroke: colours.line, "stroke-width": Math.min(0.05, Math.max(columns, rows) / 500) },
    shape("rect", { width: columns, height: rows, fill: colours.faint }),
    shape("path", { d: lines }),
  );
}

/** Colours that follow the theme: as a `fill` or `stroke`, each turns into its dark counterpart on a dark page. */
export const colours = {
  /** The background. */
  paper: "#fdfdfe",
  /** A board or an empty cell. */
  faint: "#eef0f4",
  /** Grid lines. */
  line: "#d5d9e2",
  /** Text of second rank. */
  muted: "#5f6878",
  /** Text, and the mark on the current move. */
  ink: "#171c26",
  /** What broke a rule. */
  fault: "#c9281d",
} as const;

/** The colours of Okabe and Ito, which colour-blind readers can tell apart, with grey in place of black. */
const CATEGORIES = ["#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00", "#f0e442", "#c2c2c2"];

/** Viridis, by van der Walt and Smith, without its darkest end, which would vanish on a dark page. */
const RAMP = ["#46327e", "#365c8d", "#277f8e", "#1fa187", "#4ac16d", "#a0da39", "#fde725"];

function channels(colour: string): number[] {
  return [1, 3, 5].map((at) => parseInt(colour.slice(at, at + 2), 16));
}

/** A colour for each kind of thing, counted from 0. They repeat after eight, so label what must be told apart. */
export function category(index: number): string {
  return CATEGORIES[index % CATEGORIES.length];
}

/** A colour for an amount from 0 to 1. Lightness rises with it, so the order shows without colour vision. */
export function ramp(amount: number): string {
  const place = Math.min(1, Math.max(0, amount || 0)) * (RAMP.length - 1);
  const below = Math.min(Math.floor(place), RAMP.length - 2);
  return blend(RAMP[below], RAMP[below + 1], place - below);
}

/** The colour `amount` of the way from one `#rrggbb` colour to another. */
export function blend(from: string, to: string, amount: number): string {
  const ends = channels(to);
  const mixed = channels(from).map((start, channel) => Math.round(start + (ends[channel] - start) * amount));
  return "#" + mixed.map((value) => value.toString(16).padStart(2, "0")).join("");
}

/** Black or white, whichever reads better on a `#rrggbb` colour. */
export function inkOn(colour: string): string {
  const [red, green, blue] = channels(colour).map((value) => ((value / 255 + 0.055) / 1.055) ** 2.4);
  // At this luminance, black and white have the same WCAG contrast.
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue > 0.179 ? "#000" : "#fff";
}

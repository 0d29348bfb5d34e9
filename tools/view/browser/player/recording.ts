import type { Frame, Shape } from "../../../../lib/draw.ts";
import type { Showing } from "../../replay/showing.ts";

/** The part of a picture that is on the screen. */
export type Viewport = Frame<unknown, unknown, unknown>["viewport"];

/** An answer as the player sees it, whether a `draw.ts` draws it or the contest's own program did. */
export interface Recording {
  showing: Showing;
  /** What one step is, such as `Move`. */
  unit: string;
  /** The last step. */
  length: number;
  /** The steps that have a picture, rising, if not all do. */
  stops?: number[];
  /** Who made the pictures. A contest's program makes either one SVG, or a `page` of its own. */
  medium: "drawing" | "svg" | "page";
  legend?: string;
  /** The score at enough steps for a curve. */
  curve: { step: number; score: number }[];
  /** The score of the whole answer, if it is valid. */
  score?: number;
  /** Why the answer is invalid. It is `marked` if the last picture shows the move at fault. */
  fault?: { title: string; message: string; line?: number; marked: boolean };
  /** NaN where there is none. */
  scoreAt(step: number): number;
  /** A step in words, and the line of the answer that it ends on. */
  describe(step: number): { text: string; line: number };
  /** A shape, or the HTML of a page. */
  draw(step: number, progress: number, viewport?: Viewport): Shape | string;
  /** Whether the move of a step concerns a piece. */
  involves?(piece: string, step: number): boolean;
  /** The nearest step after `step`, or before it, whose move concerns a piece. */
  moveOf?(piece: string, step: number, direction: 1 | -1): number | undefined;
}

import { arrow, category, colours, type Frame, picture, type Shape, shape } from "podium/draw.ts";
import { type Case, type Move, type State, TOWN_SIZE } from "./rules.ts";

export const legend =
  "The square is home, and filled houses have their paper. A round that crosses itself can be shorter.";

export function describe(house: Move): string {
  return house === 0 ? "go home" : `call at house ${house}`;
}

/** Lets the player jump to the call at a pinned house. */
export function involves({ move }: Frame<Case, State, Move>, piece: string): boolean {
  return move === Number(piece);
}

/** One frame of `podium view`. */
export function draw({ state: { houses, route }, refused }: Frame<Case, State, Move>): Shape {
  const visited = new Set(route);
  const points = route.map((house) => `${houses[house].x},${houses[house].y}`).join(" ");
  const [home, here] = [houses[0], houses[route[route.length - 1]]];
  const wrong = refused !== undefined && houses[refused];
  return picture(
    TOWN_SIZE,
    TOWN_SIZE,
    shape("polyline", { points, fill: "none", stroke: category(0), "stroke-width": 4, "stroke-linejoin": "round" }),
    houses.map(({ x, y }, house) => {
      const fill = visited.has(house) ? category(0) : colours.paper;
      const dot = { cx: x, cy: y, r: 7, fill, stroke: category(0), "stroke-width": 2, "data-piece": house };
      return shape("circle", dot, shape("title", {}, `house ${house}`));
    }),
    shape("rect", { x: home.x - 11, y: home.y - 11, width: 22, height: 22, fill: category(1) }),
    shape("circle", { cx: here.x, cy: here.y, r: 19, fill: "none", stroke: colours.ink, "stroke-width": 3 }),
    wrong && [
      arrow([here.x, here.y], [wrong.x, wrong.y], 6, colours.fault),
      shape("circle", { cx: wrong.x, cy: wrong.y, r: 26, fill: "none", stroke: colours.fault, "stroke-width": 6 }),
    ],
  );
}

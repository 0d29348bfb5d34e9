import type { Point } from "../../../lib/draw.ts";

/** The direction of each arrow key. */
export const DIRECTIONS: Record<string, Point> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};
/** In the search for a neighbour, a pixel to the side counts as this many ahead. */
const SIDEWAYS_COST = 3;

/** The nearest of `items` in a direction from a point, or without a direction of all. Of equals, it is the one drawn last. */
export function nearest<T>(items: T[], placeOf: (item: T) => Point, from: Point, direction?: Point): T | undefined {
  let found: T | undefined;
  let least = Infinity;
  for (const item of items) {
    const [x, y] = placeOf(item).map((value, axis) => value - from[axis]);
    const ahead = direction ? x * direction[0] + y * direction[1] : Math.hypot(x, y);
    const cost = ahead + (direction ? SIDEWAYS_COST * Math.abs(x * direction[1] + y * direction[0]) : 0);
    if ((!direction || ahead > 0.5) && cost <= least) [found, least] = [item, cost];
  }
  return found;
}

/**
 * Plane geometry, with y upwards. Every decision is exact, for any coordinates within ±2^53: floats settle it when their
 * error cannot matter, and bigints otherwise. So no function takes an epsilon. A fraction counts as the double that it
 * is, and 0.1 + 0.2 is not 0.3: scale decimal input to whole numbers. Each call is O(1), unless it says otherwise.
 *
 * @example
 * ```ts
 * import { assertEquals } from "@std/assert";
 * import { compareAngles, convexHull, doubledArea, lineIntersection, orientation } from "podium/algorithms/geometry.ts";
 *
 * const [a, b, c, d] = [{ x: 0, y: 0 }, { x: 4, y: 0 }, { x: 1, y: 1 }, { x: 0, y: 4 }];
 * assertEquals([orientation(a, b, c), doubledArea([a, b, d])], [1, 16n]);
 * assertEquals(convexHull([d, c, b, a]), [a, b, d]);
 * assertEquals([d, b, c].sort(compareAngles), [b, c, d]);
 * assertEquals(lineIntersection(a, c, b, d), { x: 2, y: 2 });
 * ```
 *
 * @module
 */
import type { float } from "../host/numbers.ts";
import { checkWhole } from "../kit/_checks.ts";
import { ascendingOrder } from "./_order.ts";

export interface Point {
  readonly x: number;
  readonly y: number;
}

const ORIGIN: Point = { x: 0, y: 0 };
/** A sum of two products of differences is off by less than this share of their magnitudes. */
const ERROR = 2 ** -50;

/** `(b - a) × (c - a)`: twice the signed area of the triangle. Requires whole coordinates. */
export function cross(a: Point, b: Point, c: Point): bigint {
  return (whole(b.x) - whole(a.x)) * (whole(c.y) - whole(a.y)) - (whole(b.y) - whole(a.y)) * (whole(c.x) - whole(a.x));
}

/** `(b - a) · (c - a)`. Requires whole coordinates. */
export function dot(a: Point, b: Point, c: Point): bigint {
  return (whole(b.x) - whole(a.x)) * (whole(c.x) - whole(a.x)) + (whole(b.y) - whole(a.y)) * (whole(c.y) - whole(a.y));
}

/** Requires whole coordinates. */
export function squaredDistance(a: Point, b: Point): bigint {
  return dot(a, b, b);
}

/** Twice the area of a polygon; negative if it runs clockwise. Requires whole coordinates. O(n). */
export function doubledArea(polygon: ArrayLike<Point>): bigint {
  let sum = 0n;
  for (let i = 2; i < polygon.length; i++) sum += cross(polygon[0], polygon[i - 1], polygon[i]);
  return sum;
}

/** 1 if `a`, `b`, `c` turn anticlockwise, -1 if clockwise, and 0 if they are on one line. */
export function orientation(a: Point, b: Point, c: Point): number {
  return crossSign(a, b, a, c);
}

/** For `sort`: orders vectors by their `Math.atan2(y, x)`, from just above -π to π. That of (0, 0) is 0. */
export function compareAngles(a: Point, b: Point): number {
  return sectorOf(a) - sectorOf(b) || crossSign(ORIGIN, b, ORIGIN, a);
}

/** Whether `point` is on the segment from `a` to `b`, ends included. */
export function onSegment(a: Point, b: Point, point: Point): boolean {
  return isBetween(a.x, b.x, point.x) && isBetween(a.y, b.y, point.y) && orientation(a, b, point) === 0;
}

/** Whether the segments from `a` to `b` and from `c` to `d` share a point. */
export function segmentsIntersect(a: Point, b: Point, c: Point, d: Point): boolean {
  if (orientation(a, b, c) * orientation(a, b, d) < 0 && orientation(c, d, a) * orientation(c, d, b) < 0) return true;
  return onSegment(a, b, c) || onSegment(a, b, d) || onSegment(c, d, a) || onSegment(c, d, b);
}

/** Where the lines through `a`, `b` and through `c`, `d` cross, to a few last bits; nothing if they are parallel. */
export function lineIntersection(a: Point, b: Point, c: Point, d: Point): Point | undefined {
  const { scale, values: [ax, ay, bx, by, cx, cy, dx, dy] } = scaled([a.x, a.y, b.x, b.y, c.x, c.y, d.x, d.y]);
  const across = (bx - ax) * (dy - cy) - (by - ay) * (dx - cx);
  if (across === 0n) return undefined;
  const along = (cx - ax) * (dy - cy) - (cy - ay) * (dx - cx);
  return {
    x: Number(ax * across + (bx - ax) * along) / Number(across) / scale + 0,
    y: Number(ay * across + (by - ay) * along) / Number(across) / scale + 0,
  };
}

/** The 0, 1 or 2 points where the line from `a` through `b` meets a circle, in that direction. Their number is exact. */
export function lineCircleIntersections(a: Point, b: Point, centre: Point, radius: number): Point[] {
  const { scale, values: [ax, ay, bx, by, x, y, r] } = scaled([a.x, a.y, b.x, b.y, centre.x, centre.y, radius]);
  if (ax === bx && ay === by) throw new RangeError(`both points are (${a.x}, ${a.y}), expected two on a line`);
  return chord(centre, scale, r, by - ay, ax - bx, (by - ay) * (ax - x) + (ax - bx) * (ay - y));
}

/** The 0, 1 or 2 points where two circles meet. Their number is exact. Requires that they are not one circle. */
export function circleIntersections(centre: Point, radius: number, other: Point, otherRadius: number): Point[] {
  const { scale, values: [ax, ay, r, bx, by, s] } = scaled([centre.x, centre.y, radius, other.x, other.y, otherRadius]);
  const [x, y] = [bx - ax, by - ay];
  if (x !== 0n || y !== 0n) return chord(centre, scale, r, 2n * x, 2n * y, x * x + y * y + r * r - s * s);
  if (r === s) throw new RangeError("the circles are the same, expected two");
  return [];
}

/** 1 if `point` is inside a simple polygon, 0 if it is on its boundary, and -1 if it is outside. O(n). */
export function inPolygon(polygon: ArrayLike<Point>, point: Point): number {
  let inside = false;
  for (let i = 0; i < polygon.length; i++) {
    const a = polygon[i];
    const b = polygon[i + 1 === polygon.length ? 0 : i + 1];
    if (onSegment(a, b, point)) return 0;
    // A ray to the right crosses this side.
    if (a.y > point.y !== b.y > point.y && orientation(a, b, point) > 0 === b.y > a.y) inside = !inside;
  }
  return inside ? 1 : -1;
}

/**
 * The corners of the convex hull, anticlockwise from the lowest of the leftmost, by Andrew's method. No point repeats, and
 * none lies on a side. O(n log n).
 */
export function convexHull<P extends Point>(points: ArrayLike<P>): P[] {
  const sorted: P[] = [];
  for (const index of leftToRight(points)) {
    const point = points[index];
    const last = sorted.length - 1;
    if (last < 0 || point.x !== sorted[last].x || point.y !== sorted[last].y) sorted.push(point);
  }
  if (sorted.length <= 2) return sorted;
  const hull: P[] = [];
  for (let side = 0; side < 2; side++, sorted.reverse()) {
    const start = hull.length;
    for (const point of sorted) {
      while (hull.length >= start + 2 && orientation(hull[hull.length - 2], hull[hull.length - 1], point) <= 0) {
        hull.pop();
      }
      hull.push(point);
    }
    hull.pop();
  }
  return hull;
}

/** The indexes of two points that are closest, the lesser first. Requires two points or more. O(n log n). */
export function closestPair(points: ArrayLike<Point>): [number, number] {
  if (points.length < 2) throw new RangeError(`there are ${points.length} points, expected at least 2`);
  const order = leftToRight(points);
  const sorted = Array.from(order, (index) => points[index]);
  const xs = Float64Array.from(sorted, (point) => point.x);
  const ys = Float64Array.from(sorted, (point) => point.y);
  // Places in `sorted`. A range that is done is in the order of y.
  const places = order.map((_, place) => place);
  const scratch = new Int32Array(places.length);
  let first = 0;
  let second = 1;
  let least = nearSquaredDistance(xs[0] - xs[1], ys[0] - ys[1]);
  const isNear = (gap: float): boolean => gap * gap < least * (1 + ERROR);

  const consider = (a: number, b: number): void => {
    const distance = nearSquaredDistance(xs[a] - xs[b], ys[a] - ys[b]);
    if (distance > least * (1 + ERROR)) return;
    if (distance >= least * (1 - ERROR) && !isCloser(sorted[a], sorted[b], sorted[first], sorted[second])) return;
    first = a;
    second = b;
    least = distance;
  };

  const search = (left: number, right: number): void => {
    if (right - left < 2) return;
    const middle = (left + right) >> 1;
    search(left, middle);
    search(middle, right);
    for (let i = left; i < middle; i++) scratch[i] = places[i];
    for (let i = left, j = middle, to = left; i < middle; to++) {
      places[to] = j < right && ys[places[j]] < ys[scratch[i]] ? places[j++] : scratch[i++];
    }
    // Only a point near the dividing line, and the few just below it there, can do better.
    for (let i = left, count = 0; i < right; i++) {
      const place = places[i];
      if (!isNear(xs[place] - xs[middle])) continue;
      for (let j = count - 1; j >= 0 && isNear(ys[place] - ys[scratch[j]]); j--) consider(scratch[j], place);
      scratch[count++] = place;
    }
  };

  search(0, places.length);
  return [Math.min(order[first], order[second]), Math.max(order[first], order[second])];
}

function whole(coordinate: number): bigint {
  checkWhole("a coordinate", coordinate);
  return BigInt(coordinate);
}

function checkCoordinate(coordinate: number): void {
  if (Math.abs(coordinate) <= Number.MAX_SAFE_INTEGER) return;
  throw new RangeError(`a coordinate is ${coordinate}, expected a number within ±2^53`);
}

/** The values times a power of two that makes all of them whole. */
function scaled(numbers: number[]): { scale: float; values: bigint[] } {
  let scale: float = 1;
  for (const value of numbers) {
    checkCoordinate(value);
    // The limit keeps the products finite. It drops nothing from a value of 10^-38 or more.
    while (!Number.isInteger(value * scale) && scale < 2 ** 180) scale *= 16;
  }
  return { scale, values: numbers.map((value): float => Math.trunc(value * scale)).map(BigInt) };
}

/** The sign of `(b - a) × (d - c)`. */
function crossSign(a: Point, b: Point, c: Point, d: Point): number {
  const left = nearProduct(b.x - a.x, d.y - c.y);
  const right = nearProduct(b.y - a.y, d.x - c.x);
  if (Math.abs(left - right) > (Math.abs(left) + Math.abs(right)) * ERROR) return left > right ? 1 : -1;
  if (areSmall(a, b, c, d)) return Math.sign((Math.imul(b.x - a.x, d.y - c.y) - Math.imul(b.y - a.y, d.x - c.x)) | 0);
  const [ax, ay, bx, by, cx, cy, dx, dy] = scaled([a.x, a.y, b.x, b.y, c.x, c.y, d.x, d.y]).values;
  const exact = (bx - ax) * (dy - cy) - (by - ay) * (dx - cx);
  return exact > 0n ? 1 : exact < 0n ? -1 : 0;
}

/** Whether the coordinates are 32-bit integers. What floats cannot tell from 0 is then small, and its low bits tell it. */
function areSmall(a: Point, b: Point, c: Point, d: Point): boolean {
  return isSmall(a) && isSmall(b) && isSmall(c) && isSmall(d);
}

function isSmall({ x, y }: Point): boolean {
  return (x | 0) === x && (y | 0) === y;
}

/** 0 below the x axis, 1 at an angle of 0, and 2 for the rest. */
function sectorOf(vector: Point): number {
  return vector.y < 0 ? 0 : vector.y === 0 && vector.x >= 0 ? 1 : 2;
}

function isBetween(a: number, b: number, value: number): boolean {
  return Math.min(a, b) <= value && value <= Math.max(a, b);
}

/** Where the line `ax + by = c` meets a circle of radius `r`, all of them scaled and counted from its centre. */
function chord(centre: Point, scale: float, r: bigint, a: bigint, b: bigint, c: bigint): Point[] {
  if (r < 0n) throw new RangeError(`the radius is ${Number(r) / scale}, expected at least 0`);
  const norm = a * a + b * b;
  const room = r * r * norm - c * c;
  const half = Math.sqrt(Math.max(0, Number(room)));
  return (room < 0n ? [] : room === 0n ? [0] : [-half, half]).map((offset) => ({
    x: centre.x + (Number(a * c) - Number(b) * offset) / Number(norm) / scale,
    y: centre.y + (Number(b * c) + Number(a) * offset) / Number(norm) / scale,
  }));
}

/** The indexes of the points by x, and then by y. */
function leftToRight(points: ArrayLike<Point>): Int32Array {
  for (let i = 0; i < points.length; i++) {
    checkCoordinate(points[i].x);
    checkCoordinate(points[i].y);
  }
  const byY = ascendingOrder(Array.from(points, (point) => point.y));
  return ascendingOrder(Array.from(byY, (index) => points[index].x)).map((place) => byY[place]);
}

function nearProduct(a: float, b: float): float {
  return a * b;
}

function nearSquaredDistance(x: float, y: float): float {
  return x * x + y * y;
}

/** The low 32 bits of the squared distance. */
function wrappedSquaredDistance(a: Point, b: Point): number {
  return (Math.imul(a.x - b.x, a.x - b.x) + Math.imul(a.y - b.y, a.y - b.y)) | 0;
}

/** Whether `a` is closer to `b` than `c` is to `d`. Requires that floats cannot tell. */
function isCloser(a: Point, b: Point, c: Point, d: Point): boolean {
  if (areSmall(a, b, c, d)) return ((wrappedSquaredDistance(a, b) - wrappedSquaredDistance(c, d)) | 0) < 0;
  const [ax, ay, bx, by, cx, cy, dx, dy] = scaled([a.x, a.y, b.x, b.y, c.x, c.y, d.x, d.y]).values;
  return (ax - bx) * (ax - bx) + (ay - by) * (ay - by) < (cx - dx) * (cx - dx) + (cy - dy) * (cy - dy);
}

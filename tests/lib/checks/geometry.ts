import {
  circleIntersections,
  closestPair,
  compareAngles,
  convexHull,
  cross,
  dot,
  doubledArea,
  inPolygon,
  lineCircleIntersections,
  lineIntersection,
  onSegment,
  orientation,
  type Point,
  segmentsIntersect,
  squaredDistance,
} from "../../../lib/algorithms/geometry.ts";
import type { Random } from "../../../lib/kit/random.ts";
import { ascending, expect, expectItems, expectRefusal, indexes } from "./expect.ts";

const ORIGIN = { x: 0, y: 0 };

function randomPoints(random: Random, count: number, reach: number): Point[] {
  return indexes(count).map(() => ({ x: random.between(-reach, reach), y: random.between(-reach, reach) }));
}

function turn(a: Point, b: Point, c: Point) {
  return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

function distance(a: Point, b: Point) {
  return Math.hypot(a.x - b.x, a.y - b.y);
}

function liesOn(a: Point, b: Point, point: Point) {
  return distance(a, point) + distance(point, b) < distance(a, b) + 1e-9;
}

/** None, a map to fractions, or a mirror image so thin that floats are left no digit of a turn. */
function mapped(kind: number, { x, y }: Point): Point {
  if (kind === 0) return { x, y };
  if (kind === 1) return { x: x / 64 + 0.5, y: y / 8 };
  return { x: 701408733 * x + 433494437 * y + 1e15, y: 1134903170 * x + 701408733 * y };
}

function checkPredicates(random: Random) {
  for (let round = 0; round < 900; round++) {
    const points = randomPoints(random, 4, 2);
    const [a, b, c, d] = points;
    const [p, q, r, s] = points.map((point) => mapped(round % 3, point));
    expect("orientation", orientation(p, q, r), Math.sign(round % 3 === 2 ? turn(a, c, b) : turn(a, b, c)));
    expect("onSegment", onSegment(p, q, r), liesOn(a, b, c));
    expect("cross", cross(a, b, c), BigInt(turn(a, b, c)));
    expect("dot", 2n * dot(a, b, c), squaredDistance(a, b) + squaredDistance(a, c) - squaredDistance(b, c));
    expect("doubledArea", doubledArea(points), BigInt(turn(a, b, d) + turn(b, c, d)));
    const gap = Math.atan2(a.y, a.x) - Math.atan2(b.y, b.x);
    expect("compareAngles", Math.sign(compareAngles(a, b)), Math.abs(gap) < 1e-9 ? 0 : Math.sign(gap));

    const crossing = lineIntersection(a, b, c, d);
    expect("whether lines cross", lineIntersection(p, q, r, s) !== undefined, turn(a, b, c) !== turn(a, b, d));
    if (crossing) {
      expect("lineIntersection", Math.abs(turn(a, b, crossing)) + Math.abs(turn(c, d, crossing)) < 1e-9, true);
    }
    const shared = (crossing ? [crossing] : points).some((point) => liesOn(a, b, point) && liesOn(c, d, point));
    expect("segmentsIntersect", segmentsIntersect(p, q, r, s), shared);
  }
  expect("close angles", compareAngles({ x: 1e9, y: 1e9 - 1 }, { x: 1e9 - 1, y: 1e9 - 2 }), 1);
  expect("a turn of fractions", orientation({ x: 0.5 + 2 ** -53, y: 0.5 }, { x: 12, y: 12 }, { x: 24, y: 24 }), -1);
}

function checkCircles(random: Random) {
  const count = (gap: number) => Math.abs(gap) < 1e-9 ? 1 : gap > 0 ? 2 : 0;
  for (let round = 0; round < 300; round++) {
    const [a, b, centre] = randomPoints(random, 3, 3);
    const radius = random.between(1, 8) / 2;
    const other = random.between(1, 8) / 2;
    const isOnCircle = (point: Point) => Math.abs(distance(point, centre) - radius) < 1e-9;
    if (distance(a, b) > 0) {
      const found = lineCircleIntersections(a, b, centre, radius);
      expect("the points on a line", found.length, count(radius - Math.abs(turn(a, b, centre)) / distance(a, b)));
      expect("whether they are on both", found.every((p) => isOnCircle(p) && Math.abs(turn(a, b, p)) < 1e-9), true);
      const along = found.map((point) => point.x * (b.x - a.x) + point.y * (b.y - a.y));
      if (found.length === 2) expect("whether they are in order", along[0] < along[1], true);
    }
    const apart = distance(a, centre);
    if (apart === 0) continue;
    const found = circleIntersections(centre, radius, a, other);
    const room = Math.min(radius + other - apart, apart - Math.abs(radius - other));
    expect("the points on two circles", found.length, count(room));
    expect(
      "whether they are on both",
      found.every((p) => isOnCircle(p) && Math.abs(distance(p, a) - other) < 1e-9),
      true,
    );
  }
  expectRefusal("the circles are the same, expected two", () => circleIntersections(ORIGIN, 1, ORIGIN, 1));
}

function checkPolygons(random: Random) {
  for (let round = 0; round < 100; round++) {
    const points = randomPoints(random, round === 99 ? 400 : round % 12, round === 99 ? 40 : 3);
    const hull = convexHull(points);
    const next = (i: number) => hull[(i + 1) % hull.length];
    expect("whether corners are points", hull.every((corner) => points.includes(corner)), true);
    if (hull.length < 3) {
      expect("whether a flat hull has all", points.every((point) => liesOn(hull[0], next(0), point)), true);
      continue;
    }
    expect("whether the hull is convex", hull.every((corner, i) => turn(corner, next(i), next(i + 1)) > 0), true);
    expect("whether it has all", hull.every((corner, i) => points.every((p) => turn(corner, next(i), p) >= 0)), true);
    expect("the corners far away", convexHull(points.map((point) => mapped(1 + round % 2, point))).length, hull.length);
    for (const point of randomPoints(random, 10, 3)) {
      const least = Math.min(...hull.map((corner, i) => turn(corner, next(i), point)));
      expect("inPolygon", inPolygon(round % 2 === 0 ? hull : hull.slice().reverse(), point), Math.sign(least));
    }
  }
  const notched = [ORIGIN, { x: 6, y: 0 }, { x: 6, y: 4 }, { x: 3, y: 1 }, { x: 0, y: 4 }];
  const places = indexes(8).map((x) => inPolygon(notched, { x, y: 2 }));
  expectItems("a row through a notch", places, [0, 1, 0, -1, 0, 1, 0, -1]);
}

function checkClosestPair(random: Random) {
  for (let round = 0; round < 40; round++) {
    // On a coarse grid with a little noise, many distances differ by less than a double can tell.
    const points = round % 2 === 0 ? randomPoints(random, 2 + round, 5 * round) : indexes(2 + round).map((i) => ({
      x: i % 5 * (round % 4 === 1 ? 1e9 : 4e8),
      y: round % 4 === 1 ? Math.floor(i / 5) * 2e9 + random.below(9) : Math.floor(i / 5) * 5e8 - 2e9 + random.below(9),
    }));
    const all = points.flatMap((a, i) => points.slice(0, i).map((b) => squaredDistance(a, b))).sort(ascending);
    const [first, second] = closestPair(points);
    expect("whether the pair is in order", first < second, true);
    expect("closestPair", squaredDistance(points[first], points[second]), all[0]);
  }
  expectRefusal("there are 1 points, expected at least 2", () => closestPair([ORIGIN]));
}

export function checkGeometry(random: Random) {
  checkPredicates(random);
  checkCircles(random);
  checkPolygons(random);
  checkClosestPair(random);
}

/**
 * AHC041, Christmas Tree Cutting (https://atcoder.jp/contests/ahc041): cut a planar graph of 1,000 vertices into rooted
 * trees of height at most 10. Each vertex scores its beauty times one more than its height.
 *
 * The state is only each vertex's height, since any neighbour one lower will do as its parent. Two things make the
 * annealing strong:
 *
 * - The rule is soft. A vertex with no such neighbour, an orphan, pays a fine of about what a chain down to a root would
 *   cost. Trees can then grow, shrink and merge one vertex at a time. The fines rise until no orphan is left.
 * - Most changes are refused, so counts are kept from which a loss takes O(1). Only an accepted one visits neighbours.
 */
import { Budget } from "podium/kit/budget.ts";
import { pow } from "podium/kit/math.ts";
import { parameter } from "podium/kit/parameter.ts";
import { Random } from "podium/kit/random.ts";
import { Reader } from "podium/kit/reader.ts";
import { reportProgress } from "podium/kit/report.ts";
import { anneal, type Step } from "podium/search/annealing.ts";
import { geometric } from "podium/search/cooling.ts";

const START_TEMPERATURE = parameter("start_temperature", 95, 60, 200, "log");
const END_TEMPERATURE = parameter("end_temperature", 8, 4, 20, "log");
/** Above 1, the temperature stays high for longer. */
const DELAY = parameter("delay", 2.8, 1, 4);
/** The beauty that the fines assume for each vertex of the missing chain. */
const START_FINE = parameter("start_fine", 19, 12, 50, "log");
const END_FINE = parameter("end_fine", 380, 200, 800, "log");
/** Above 1, the top of that chain counts for less, since other trees are often near. */
const TAPER = parameter("taper", 2.1, 1, 3);
const UNDERPIN_WEIGHT = parameter("underpin_weight", 0.7, 0.1, 2, "log");
const STAGES = 100;
/** The room for one vertex in a table by vertex and height. */
const ROW = 16;
/** Each set of heights has a list of this length to draw from, in which up to four heights come equally often. */
const PICKS = 12;

const budget = Budget.start(2);
const random = Random.start();
const input = new Reader();
const [count, edgeCount, limit] = [input.int(), input.int(), input.int()];
const beauty = Int32Array.from({ length: count }, () => input.int());
const neighbours = Array.from({ length: count }, (): number[] => []);
for (let i = 0; i < edgeCount; i++) {
  const [u, v] = [input.int(), input.int()];
  neighbours[u].push(v);
  neighbours[v].push(u);
}

// Each edge once in each direction, with those of one tail in a row.
const tails = Int32Array.from(neighbours.flatMap((around, v) => around.map(() => v)));
const heads = Int32Array.from(neighbours.flat());
const firstEdge = new Int32Array(count + 1);
neighbours.forEach((around, v) => firstEdge[v + 1] = firstEdge[v] + around.length);

/** The state. At first every vertex is a root. */
const heights = new Int32Array(count);
/** The fine for an orphan, by its height. */
const fines = new Int32Array(ROW);
/**
 * By vertex and height: the neighbours that could be its parent there. The low byte counts them, and the rest is the
 * XOR of their numbers, which names the parent when there is only one.
 */
const parents = new Int32Array(ROW * count);
/** For each vertex, the heights at which it would have a parent, as bits. */
const openHeights = new Int32Array(count).fill(1 << 1);
/** For each vertex, how many have no other parent. It has room for any XOR of two numbers. */
const dependants = new Int32Array(2 * count);
/** By vertex and height: how many of its neighbours are orphans at that height. */
const orphans = new Int32Array(ROW * count);

/** Adds `parent` to the possible parents of `v` at a height, or with a `sign` of -1 takes it away. */
function countParent(v: number, height: number, parent: number, sign: number): void {
  parents[ROW * v + height] = (parents[ROW * v + height] + sign) ^ (parent << 8);
}

tails.forEach((v, edge) => countParent(v, 1, heads[edge], 1));

function fineOf(v: number, height: number): number {
  return Number(parents[ROW * v + height] === 0) * fines[height];
}

function score(): number {
  return heights.reduce((sum, height, v) => sum + beauty[v] * (height + 1) - fineOf(v, height), 1);
}

function lossOf(v: number, to: number): number {
  const from = heights[v];
  const own = beauty[v] * (from - to) + fineOf(v, to) - fineOf(v, from);
  return own + dependants[v] * fines[from + 1] - orphans[ROW * v + to + 1] * fines[to + 1];
}

function countOrphan(v: number, height: number, sign: number): void {
  for (let edge = firstEdge[v]; edge < firstEdge[v + 1]; edge++) orphans[ROW * heads[edge] + height] += sign;
}

/** Notes that a vertex's entry in `parents` has changed. A branch here would be mispredicted too often. */
function countDependant(before: number, after: number): void {
  dependants[before >> 8] -= Number((before & 255) === 1);
  dependants[after >> 8] += Number((after & 255) === 1);
}

function setHeight(v: number, to: number): void {
  const from = heights[v];
  heights[v] = to;
  countDependant(parents[ROW * v + from], parents[ROW * v + to]);
  if (parents[ROW * v + from] === 0) countOrphan(v, from, -1);
  if (parents[ROW * v + to] === 0) countOrphan(v, to, 1);
  for (let edge = firstEdge[v], end = firstEdge[v + 1]; edge < end; edge++) {
    const u = heads[edge];
    const height = heights[u];
    const before = parents[ROW * u + height];
    countParent(u, from + 1, v, -1);
    countParent(u, to + 1, v, 1);
    const after = parents[ROW * u + height];
    countDependant(before, after);
    const orphaned = Number(after === 0) - Number(before === 0);
    if (orphaned !== 0) countOrphan(u, height, orphaned);
    const closed = Number(parents[ROW * u + from + 1] === 0) << (from + 1);
    openHeights[u] = (openHeights[u] & ~closed) | (1 << (to + 1));
  }
}

/** For each set of heights, the list to draw one from. The empty set gives 0, which needs no parent. */
const picks = new Uint8Array(PICKS << (limit + 1));
for (let set = 2; set < 2 << limit; set += 2) {
  const members = [...Array(limit + 1).keys()].filter((height) => (set >> height) & 1);
  for (let i = 0; i < PICKS; i++) picks[PICKS * set + i] = members[i % members.length];
}

let swept = 0;

/** Takes the vertices in turn, and tries another height at which this one has a parent. */
function rehang(step: Step): void {
  const v = swept = swept + 1 < count ? swept + 1 : 0;
  const others = openHeights[v] & ~(1 << heights[v]) & ((2 << limit) - 1);
  const to = picks[PICKS * others + random.below(PICKS)];
  if (to !== heights[v] && step.accepts(lossOf(v, to))) setHeight(v, to);
}

/** Puts a vertex just below a neighbour, even as an orphan. This is how an orphan's chain grows down to a root. */
function underpin(step: Step): void {
  const edge = random.below(heads.length);
  const v = tails[edge];
  const to = heights[heads[edge]] - 1;
  if (to >= 0 && to < limit - 1 && to !== heights[v] && step.accepts(lossOf(v, to))) setHeight(v, to);
}

const moves = [{ name: "rehang", attempt: rehang }, { name: "underpin", weight: UNDERPIN_WEIGHT, attempt: underpin }];

// The fines are part of the score, so each stage, with its own fines, is an annealing of its own.
for (let stage = 0; stage < STAGES; stage++) {
  const progress = stage / STAGES;
  const fine = geometric(START_FINE, END_FINE, progress);
  for (let height = 1; height <= limit; height++) {
    fines[height] = fines[height - 1] + fine * limit * pow(1 - (height - 1) / limit, TAPER);
  }
  const temperature = geometric(START_TEMPERATURE, END_TEMPERATURE, pow(progress, DELAY));
  const result = anneal(budget.share(1 / (STAGES - stage)), random, {
    goal: "maximize",
    score,
    moves,
    startTemperature: temperature,
    endTemperature: stage < STAGES - 1 ? temperature : 0.3,
    quiet: true,
    stepNanoseconds: 20,
  });
  reportProgress("annealing", result.score);
}

// An orphan that is left becomes a root, which only lowers its tree.
console.log(neighbours.map((around, v) => around.find((u) => heights[u] === heights[v] - 1) ?? -1).join(" "));

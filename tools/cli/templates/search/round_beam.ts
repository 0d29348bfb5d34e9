/** Beam search on the order of the houses, one call at a time. It also runs with `--engine native`, and bundles as C++. */
import { Budget } from "podium/kit/budget.ts";
import { mix } from "podium/kit/hash.ts";
import { intParameter, parameter } from "podium/kit/parameter.ts";
import { Reader } from "podium/kit/reader.ts";
import { beamSearch, type Children } from "podium/search/tree_beam.ts";

/** The contest's limit, as in problem.ts. */
const LIMIT_SECONDS = 2;
/** How many of the nearest houses that are left may come next. */
const BRANCHES = intParameter("branches", 4, 2, 10);
/** A call at a lonely house counts as this share of the way to its two neighbours, or all such would be left till last. */
const CREDIT = parameter("credit", 0.6, 0, 1.5);

const budget = Budget.start(LIMIT_SECONDS);
const input = new Reader();
const houses = Array.from({ length: input.int() }, () => ({ x: input.int(), y: input.int() }));
const distances = houses.map((a) => houses.map((b) => Math.round(Math.sqrt((a.x - b.x) ** 2 + (a.y - b.y) ** 2))));
const nearest = distances.map((row) => [...row.keys()].sort((a, b) => row[a] - row[b] || a - b));
const credits = distances.map((row, house) => CREDIT * (row[nearest[house][1]] + row[nearest[house][2]]));

// The one state, which `apply` and `undo` change.
const route = [0];
const visited = houses.map((_, house) => house === 0);
const values = [0];
let visitedHash = 0;

function expand(children: Children<number>, depth: number): void {
  const here = route[depth];
  let branches = 0;
  for (const house of nearest[here]) {
    if (visited[house]) continue;
    const value = values[depth] + distances[here][house] - credits[house];
    if (depth === houses.length - 2) children.finish(house, value + distances[house][0]);
    // Of the states that have called at the same houses and stand at the same one, only the best is kept.
    else children.offer(house, value, visitedHash ^ mix(house) ^ mix(-house));
    if (++branches === BRANCHES) return;
  }
}

function apply(house: number): void {
  const depth = route.length - 1;
  values.push(values[depth] + distances[route[depth]][house] - credits[house]);
  route.push(house);
  visited[house] = true;
  visitedHash ^= mix(house);
}

function undo(house: number): void {
  values.pop();
  route.pop();
  visited[house] = false;
  visitedHash ^= mix(house);
}

const { moves } = beamSearch({ expand, apply, undo }, { depth: houses.length - 1, width: 100_000, budget });
console.log([...moves, 0].join("\n"));

import { Dsu } from "../../../lib/algorithms/dsu.ts";
import { LowLink } from "../../../lib/algorithms/low_link.ts";
import { BIG_INFINITY } from "../../../lib/algorithms/math.ts";
import { BigMfGraph, MfGraph } from "../../../lib/algorithms/maxflow.ts";
import { BigMcfGraph, McfGraph } from "../../../lib/algorithms/mincostflow.ts";
import { SccGraph } from "../../../lib/algorithms/scc.ts";
import { BigGraph, Graph, type ShortestPaths } from "../../../lib/algorithms/shortest_paths.ts";
import { minimumSpanningTree } from "../../../lib/algorithms/spanning_tree.ts";
import { TwoSat } from "../../../lib/algorithms/two_sat.ts";
import type { Random } from "../../../lib/kit/random.ts";
import { expect, expectItems, expectRefusal, indexes, randomItems, sumOf } from "./expect.ts";

type Edge = { from: number; to: number; weight: number };

/** Longer than a recursive search could follow in JavaScript. */
const LONG_PATH = 30000;
/** A graph of bigints is checked against one of numbers, with every value this many times as large. */
const SCALE = 10n ** 18n + 1n;

function randomEdges(random: Random, n: number, count: number, lightest: number, heaviest: number): Edge[] {
  return indexes(count).map(() => ({
    from: random.below(n),
    to: random.below(n),
    weight: random.between(lightest, heaviest),
  }));
}

/** The lightest walks of up to `steps` edges. */
function walks(n: number, edges: Edge[], sources: number[], steps: number) {
  let distances = indexes(n).map((vertex) => sources.includes(vertex) ? 0 : Infinity);
  for (let step = 0; step < steps; step++) {
    const next = distances.slice();
    for (const { from, to, weight } of edges) next[to] = Math.min(next[to], distances[from] + weight);
    distances = next;
  }
  return distances;
}

export function checkScc(random: Random) {
  for (let round = 0; round < 150; round++) {
    const n = 1 + round % 12;
    const edges = randomEdges(random, n, random.below(2 * n), 0, 0);
    const graph = new SccGraph(n);
    for (const { from, to } of edges) graph.addEdge(from, to);
    const ids = graph.ids();
    const components = graph.scc();
    const reach = indexes(n).map((vertex) => walks(n, edges, [vertex], n));
    for (let a = 0; a < n; a++) {
      expectItems("a component", components[ids[a]], indexes(n).filter((b) => reach[a][b] === 0 && reach[b][a] === 0));
    }
    expect("the vertices in components", sumOf(components.map((component) => component.length)), n);
    expect("topological order", edges.every(({ from, to }) => ids[from] <= ids[to]), true);
  }
  const ring = new SccGraph(LONG_PATH);
  for (let vertex = 0; vertex < LONG_PATH; vertex++) ring.addEdge(vertex, (vertex + 1) % LONG_PATH);
  expectItems("components of a ring and of nothing", [ring.scc().length, new SccGraph(0).scc().length], [1, 0]);
}

export function checkTwoSat(random: Random) {
  for (let round = 0; round < 60; round++) {
    const n = 1 + round % 6;
    const formula = new TwoSat(n);
    let models = indexes(1 << n);
    while (models.length > 0) {
      const [i, j] = randomItems(random, 2, 0, n - 1);
      const [f, g] = randomItems(random, 2, 0, 1);
      formula.addClause(i, f === 1, j, g === 1);
      models = models.filter((bits) => ((bits >> i) & 1) === f || ((bits >> j) & 1) === g);
      expect("satisfiable", formula.satisfiable(), models.length > 0);
      if (models.length === 0) break;
      expect("the answer fits", models.includes(sumOf(formula.answer().map((value, k) => value ? 1 << k : 0))), true);
    }
    expectRefusal("there is no answer until satisfiable() has returned true", () => formula.answer());
  }
}

export function checkMaxflow(random: Random) {
  for (let round = 0; round < 200; round++) {
    const n = 2 + round % 7;
    const edges = randomEdges(random, n, random.below(5 * n), 0, 9);
    const graph = new MfGraph(n);
    let sent = 0;
    for (const { from, to, weight } of edges) {
      const index = graph.addEdge(from, to, weight >> 1);
      if (random.below(5) === 0) sent += graph.flow(0, n - 1, 2);
      graph.changeEdge(index, weight, graph.getEdge(index).flow);
    }
    sent += graph.flow(0, n - 1);
    const cut = (side: number) =>
      sumOf(edges.map(({ from, to, weight }) => (side >> from) & ~(side >> to) & 1 ? weight : 0));
    expect("flow", sent, Math.min(...indexes(1 << (n - 2)).map((inner) => cut(2 * inner + 1))));
    const big = new BigMfGraph(n);
    for (const { from, to, weight } of edges) big.addEdge(from, to, BigInt(weight) * SCALE);
    expect("flow of bigints", big.flow(0, n - 1, 1n) + big.flow(0, n - 1), BigInt(sent) * SCALE);
    expect("minCut", cut(sumOf(graph.minCut(0).map((inside, vertex) => inside ? 1 << vertex : 0))), sent);
    const balances = indexes(n).map(() => 0);
    for (const { from, to, cap, flow } of graph.edges()) {
      expect("a flow fits its edge", flow >= 0 && flow <= cap, true);
      balances[from] -= flow;
      balances[to] += flow;
    }
    expectItems("balances", balances, indexes(n).map((vertex) => vertex === 0 ? -sent : vertex === n - 1 ? sent : 0));
  }
  const line = new MfGraph(LONG_PATH);
  for (let vertex = 1; vertex < LONG_PATH; vertex++) line.addEdge(vertex - 1, vertex, vertex === 9 ? 1e15 : Infinity);
  expect("the flow along a line", line.flow(0, LONG_PATH - 1), 1e15);
  expectRefusal("the flow is unbounded, or passes 2^53: use BigMfGraph", () => line.flow(0, 5));
  const open = new BigMfGraph(2);
  open.addEdge(0, 1, BIG_INFINITY);
  expect("the flow up to a limit", open.flow(0, 1, SCALE), SCALE);
  expectRefusal("the flow is unbounded, or passes 2^120", () => open.flow(0, 1));
  expectRefusal("the source and the sink are both 1, expected two vertices", () => line.flow(1, 1));
}

/** The least cost of each amount from vertex 0 to the last, found by trying every flow on edges of capacity 2. */
function leastCosts(n: number, edges: Edge[]) {
  const least = indexes(2 * edges.length + 1).map(() => Infinity);
  for (let code = 0; code < 3 ** edges.length; code++) {
    const balances = new Int32Array(n);
    let cost = 0;
    let rest = code;
    for (const { from, to, weight } of edges) {
      balances[from] -= rest % 3;
      balances[to] += rest % 3;
      cost += weight * (rest % 3);
      rest = Math.floor(rest / 3);
    }
    const amount = balances[n - 1];
    if (amount < 0 || balances.some((balance, vertex) => vertex > 0 && vertex < n - 1 && balance !== 0)) continue;
    least[amount] = Math.min(least[amount], cost);
  }
  return least.filter((cost) => cost < Infinity);
}

export function checkMincostflow(random: Random) {
  for (let round = 0; round < 120; round++) {
    const n = 2 + round % 3;
    // Adding a difference of heights makes edges negative, but no cycle.
    const heights = randomItems(random, n, 0, 9 * (round % 2));
    const edges = randomEdges(random, n, 6, 0, 5)
      .map(({ from, to, weight }) => ({ from, to, weight: weight + heights[from] - heights[to] }));
    const least = leastCosts(n, edges);
    const most = least.length - 1;
    const whole = new McfGraph(n);
    const stepwise = new McfGraph(n);
    const big = new BigMcfGraph(n);
    for (const { from, to, weight } of edges) {
      whole.addEdge(from, to, 2, weight);
      stepwise.addEdge(from, to, 2, weight);
      big.addEdge(from, to, 2n * SCALE, BigInt(weight) * SCALE);
    }
    expect(
      "flow of bigints",
      big.flow(0, n - 1).join(),
      `${BigInt(most) * SCALE},${BigInt(least[most]) * SCALE * SCALE}`,
    );
    const corners = indexes(most + 1).filter((x) =>
      x === 0 || x === most || least[x - 1] + least[x + 1] > 2 * least[x]
    );
    const slope = whole.slope(0, n - 1);
    expectItems("the amounts of slope", slope.map(([amount]) => amount), corners);
    expectItems("the costs of slope", slope.map(([, cost]) => cost), corners.map((amount) => least[amount]));
    expect("the cost on the edges", sumOf(whole.edges().map(({ flow, cost }) => flow * cost)), least[most]);
    for (let amount = 1; amount <= most; amount++) {
      expect("the cost of one more", stepwise.flow(0, n - 1, 1)[1], least[amount] - least[amount - 1]);
      stepwise.addEdge(0, 0, 1, 1);
    }
    expect("what is left to send", stepwise.flow(0, n - 1)[0], 0);
  }
  const cycle = new McfGraph(2);
  cycle.addEdge(0, 1, 1, 1);
  cycle.addEdge(1, 0, 1, -2);
  expectRefusal("the graph has a cycle of negative cost with room for flow", () => cycle.flow(0, 1));
}

function naiveDistances(n: number, edges: Edge[], sources: number[]) {
  const later = walks(n, edges, sources, 30 * n * n);
  return walks(n, edges, sources, n).map((distance, vertex) => later[vertex] < distance ? -Infinity : distance);
}

function expectPaths(what: string, paths: ShortestPaths, n: number, edges: Edge[], sources: number[]) {
  const distances = naiveDistances(n, edges, sources);
  expectItems(what, paths.distances, distances);
  for (let target = 0; target < n; target++) {
    const path = paths.pathTo(target);
    expect("whether there is a path", path.length > 0, Number.isFinite(distances[target]));
    if (path.length === 0) continue;
    expect("a path's ends are right", sources.includes(path[0]) && path[path.length - 1] === target, true);
    const weights = path.slice(1).map((to, i) =>
      Math.min(...edges.filter((edge) => edge.from === path[i] && edge.to === to).map((edge) => edge.weight))
    );
    expect("a path's weight", sumOf(weights), distances[target]);
  }
}

function enlarged(distances: Float64Array) {
  return Array.from(distances, (x) => Number.isFinite(x) ? BigInt(x) * SCALE : BigInt(Math.sign(x)) * BIG_INFINITY);
}

export function checkShortestPaths(random: Random) {
  for (let round = 0; round < 100; round++) {
    const n = 1 + round % 7;
    const edges = randomEdges(random, n, random.below(3 * n), round % 2 === 0 ? 0 : -3, 9);
    const sources = randomItems(random, 1 + round % 3, 0, n - 1);
    const graph = new Graph(n);
    for (const { from, to, weight } of edges) {
      graph.bfs(0);
      graph.addEdge(from, to, weight);
    }
    expectPaths("bfs", graph.bfs(sources), n, edges.map(({ from, to }) => ({ from, to, weight: 1 })), sources);
    expectPaths("bellmanFord", graph.bellmanFord(sources), n, edges, sources);
    if (round % 2 === 0) expectPaths("dijkstra", graph.dijkstra(sources), n, edges, sources);
    expectItems("floydWarshall", graph.floydWarshall()[sources[0]], naiveDistances(n, edges, [sources[0]]));

    const big = new BigGraph(n);
    for (const { from, to, weight } of edges) big.addEdge(from, to, BigInt(weight) * SCALE);
    const paths = graph.bellmanFord(sources);
    expectItems("bellmanFord of bigints", big.bellmanFord(sources).distances, enlarged(paths.distances));
    expectItems("a path of bigints", big.bellmanFord(sources).pathTo(n - 1), paths.pathTo(n - 1));
    if (round % 2 === 0) expectItems("dijkstra of bigints", big.dijkstra(sources).distances, enlarged(paths.distances));
    expectItems("floydWarshall of bigints", big.floydWarshall()[0], enlarged(graph.floydWarshall()[0]));
  }
  // Going round this cycle for n rounds would pass -2^53.
  const sinking = new Graph(100);
  sinking.addEdge(0, 0, -1e15);
  expect("the distance on a steep cycle", sinking.bellmanFord(0).distances[0], -Infinity);
  const large = new Graph(300);
  for (const { from, to, weight } of randomEdges(random, 300, 3000, 0, 999)) large.addEdge(from, to, weight / 8);
  expectItems("dijkstra with a long queue", large.dijkstra(0).distances, large.bellmanFord(0).distances);
  large.addEdge(0, 1, -1);
  expectRefusal("an edge weighs -1, expected at least 0: use bellmanFord", () => large.dijkstra(0));
}

function groupsOf(n: number, edges: number[][]) {
  const dsu = new Dsu(n);
  for (const edge of edges) dsu.merge(edge[0], edge[1]);
  return dsu.groups();
}

export function checkSpanningTree(random: Random) {
  for (let round = 0; round < 60; round++) {
    const n = round < 57 ? 1 + round % 8 : 40;
    const scale = [1, 0.25, 2 ** 27][round % 3];
    const edges = randomEdges(random, n, round < 57 ? random.below(3 * n) : 300, -9, 9)
      .map(({ from, to, weight }) => [from, to, weight * scale]);
    // An edge is chosen if those that are preferred to it do not join its ends.
    const order = indexes(edges.length).sort((a, b) => edges[a][2] - edges[b][2]);
    const counts = indexes(edges.length + 1).map((k) => groupsOf(n, order.slice(0, k).map((i) => edges[i])).length);
    const chosen = order.filter((_, k) => counts[k + 1] < counts[k]);
    expectItems("minimumSpanningTree", minimumSpanningTree(n, edges), chosen);
    const big = edges.map(([a, b, weight]): [number, number, bigint] => [a, b, SCALE + BigInt(4 * weight)]);
    expectItems("the same of bigints", minimumSpanningTree(n, big), chosen);
  }
}

export function checkLowLink(random: Random) {
  const listed = (groups: number[][]) => groups.map((group) => group.sort((a, b) => a - b).join()).sort().join(";");
  for (let round = 0; round < 150; round++) {
    const n = 1 + round % 7;
    const edges = randomEdges(random, n, random.below(2 * n), 0, 0).map(({ from, to }) => [from, to]);
    const graph = new LowLink(n, edges);
    const count = groupsOf(n, edges).length;
    const bridges = indexes(edges.length).filter((i) => groupsOf(n, edges.filter((_, j) => j !== i)).length > count);
    expectItems("bridges", graph.bridges(), bridges);
    const rest = groupsOf(n, edges.filter((_, i) => !bridges.includes(i)));
    expect("twoEdgeConnectedComponents", listed(graph.twoEdgeConnectedComponents()), listed(rest));

    // By set of vertices, the number of components that it has on its own.
    const masks = indexes(1 << n);
    const members = (mask: number) => indexes(n).filter((vertex) => (mask >> vertex) & 1);
    const parts = masks.map((mask) =>
      groupsOf(n, edges.filter(([a, b]) => (mask >> a) & (mask >> b) & 1)).length - n + members(mask).length
    );
    const points = indexes(n).filter((vertex) => parts[masks.length - 1 - (1 << vertex)] > count);
    expectItems("articulationPoints", graph.articulationPoints(), points);
    const solid = masks.filter((mask) => parts[mask] === 1 && members(mask).every((v) => parts[mask ^ (1 << v)] <= 1));
    const blocks = solid.filter((mask) => solid.every((other) => other === mask || (other & mask) !== mask));
    expect("biconnectedComponents", listed(graph.biconnectedComponents()), listed(blocks.map(members)));
  }
  const line = new LowLink(LONG_PATH, indexes(LONG_PATH - 1).map((vertex) => [vertex, vertex + 1]));
  expect("the bridges of a line", line.bridges().length, LONG_PATH - 1);
}

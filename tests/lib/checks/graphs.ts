import { MfGraph } from "../../../lib/algorithms/maxflow.ts";
import { McfGraph } from "../../../lib/algorithms/mincostflow.ts";
import { SccGraph } from "../../../lib/algorithms/scc.ts";
import { Graph, type ShortestPaths } from "../../../lib/algorithms/shortest_paths.ts";
import { TwoSat } from "../../../lib/algorithms/two_sat.ts";
import type { Random } from "../../../lib/kit/random.ts";
import { expect, expectItems, expectRefusal, indexes, randomItems, sumOf } from "./expect.ts";

type Edge = { from: number; to: number; weight: number };

/** Longer than a recursive search could follow in JavaScript. */
const LONG_PATH = 30000;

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
  expectRefusal("the flow is unbounded, or passes 2^53", () => line.flow(0, 5));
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
    for (const { from, to, weight } of edges) {
      whole.addEdge(from, to, 2, weight);
      stepwise.addEdge(from, to, 2, weight);
    }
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
  }
  const large = new Graph(300);
  for (const { from, to, weight } of randomEdges(random, 300, 3000, 0, 999)) large.addEdge(from, to, weight / 8);
  expectItems("dijkstra with a long queue", large.dijkstra(0).distances, large.bellmanFord(0).distances);
  large.addEdge(0, 1, -1);
  expectRefusal("an edge weighs -1, expected at least 0: use bellmanFord", () => large.dijkstra(0));
}

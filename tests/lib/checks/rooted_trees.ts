import { Doubling, WeightedDoubling } from "../../../lib/algorithms/doubling.ts";
import { reroot } from "../../../lib/algorithms/rerooting.ts";
import { Tree } from "../../../lib/algorithms/tree.ts";
import type { Random } from "../../../lib/kit/random.ts";
import { expect, expectItems, expectRefusal, indexes, randomItems } from "./expect.ts";

function randomTree(random: Random, n: number): number[][] {
  const labels = indexes(n);
  random.shuffle(labels);
  const edges = indexes(n - 1).map((i) => [labels[i + 1], labels[random.between(n % 2 === 0 ? 0 : i >> 1, i)]]);
  for (const edge of edges) random.shuffle(edge);
  return edges;
}

/** The vertices from `from` to `to`, without going back to `before`; none if there is no way. */
function naivePath(edges: number[][], from: number, to: number, before: number): number[] {
  if (from === to) return [from];
  for (const [a, b] of edges) {
    if ((a !== from && b !== from) || a + b - from === before) continue;
    const rest = naivePath(edges, a + b - from, to, from);
    if (rest.length > 0) return [from, ...rest];
  }
  return [];
}

export function checkTree(random: Random) {
  for (let n = 1; n <= 30; n++) {
    const edges = randomTree(random, n);
    const root = random.below(n);
    const tree = new Tree(n, edges, root);
    const ups = indexes(n).map((vertex) => naivePath(edges, vertex, root, -1));
    expectItems("parents", tree.parents, ups.map((up) => up.length > 1 ? up[1] : -1));
    expectItems("depths", tree.depths, ups.map((up) => up.length - 1));
    for (let a = 0; a < n; a++) {
      const [left, right] = tree.subtree(a);
      const below = indexes(n).filter((vertex) => ups[vertex].includes(a));
      expectItems("subtree", tree.order.slice(left, right).sort(), below);
      expect("a position's vertex", tree.order[tree.positions[a]], a);
      const children = below.filter((vertex) => tree.parents[vertex] === a);
      expectItems("children", tree.children(a).sort((x, y) => x - y), children);
      if (a !== root) {
        expect(
          "parentEdges",
          edges[tree.parentEdges[a]].every((end) => end === a || end === ups[a][1]),
          true,
        );
      }

      const b = random.below(n);
      const path = naivePath(edges, a, b, -1);
      const top = ups[a].filter((vertex) => ups[b].includes(vertex))[0];
      expectItems("lca and distance", [tree.lca(a, b), tree.distance(a, b)], [top, path.length - 1]);
      expect("isAncestor", tree.isAncestor(a, b), top === a);
      expectItems("ancestor", indexes(ups[a].length + 1).map((steps) => tree.ancestor(a, steps)), [...ups[a], -1]);
      expectItems("jump", indexes(path.length + 1).map((steps) => tree.jump(a, b, steps)), [...path, -1]);
      for (const edgesOnly of [false, true]) {
        const walked = tree.path(a, b, edgesOnly).flatMap(({ left, right, upward }) =>
          indexes(right - left).map((i) => tree.order[upward ? right - 1 - i : left + i])
        );
        expectItems("path", walked, path.filter((vertex) => !edgesOnly || vertex !== top));
      }
    }
  }
  // A path with a leaf at each vertex has many ranges unless the larger child is the heavy one.
  const comb = new Tree(30001, indexes(30000).map((i) => [i + 1, i - i % 2]));
  expect("the ranges of a long path", comb.path(0, 29999).length <= 2, true);
  expectRefusal("the edges have a cycle, expected a tree", () => new Tree(4, [[0, 1], [1, 2], [2, 0]]));
  expectRefusal("the edges have a cycle, expected a tree", () => new Tree(4, [[0, 1], [2, 3], [3, 2]]));
}

export function checkRerooting(random: Random) {
  const addVertex = (branches: number, vertex: number) => (branches * branches + vertex) % 1009;
  const addEdge = (subtree: number, edge: number, child: number) => subtree * (edge + 2) + child;
  for (let n = 1; n <= 20; n++) {
    const edges = randomTree(random, n);
    const solve = (vertex: number, before: number): number => {
      let branches = 0;
      for (let edge = 0; edge < n - 1; edge++) {
        const child = edges[edge][0] + edges[edge][1] - vertex;
        if (edges[edge].includes(vertex) && child !== before) branches += addEdge(solve(child, vertex), edge, child);
      }
      return addVertex(branches, vertex);
    };
    const results = reroot(new Tree(n, edges, random.below(n)), (a: number, b: number) => a + b, 0, addVertex, addEdge);
    expectItems("reroot", results, indexes(n).map((root) => solve(root, -1)));
  }
}

export function checkDoubling(random: Random) {
  for (let round = 0; round < 70; round++) {
    const n = 1 + round % 9;
    const next = randomItems(random, n, -1, n - 1);
    const doubling = new WeightedDoubling((a: string, b: string) => a + b, "", next, next.map((_, i) => `${i}`), round);
    const start = random.below(n);
    let walked = "";
    for (let steps = 0, vertex = start; steps <= round; steps++) {
      expect("jump", doubling.jump(start, steps), vertex);
      expect("prod", doubling.prod(start, steps), walked);
      if (vertex < 0) continue;
      walked += vertex;
      vertex = next[vertex];
    }
    const line = new Doubling(indexes(50).map((i) => i < 49 ? i + 1 : -1), round);
    const limit = random.below(70);
    const most = Math.max(0, Math.min(round, 49 - start, limit - start));
    expect("stepsWhile", line.stepsWhile(start, (vertex) => vertex <= limit), most);
  }
  const ring = new Doubling([1, 2, 3, 4, 5, 6, 0], 2n ** 64n - 1n);
  expectItems("long jumps", [ring.jump(0, 2n ** 64n - 2n), ring.jump(0, 10n ** 18n), ring.jump(0, 1e15)], [0, 1, 6]);
  expectRefusal("the number of steps is 6, expected at most 5", () => new Doubling([0], 5).jump(0, 6));
}

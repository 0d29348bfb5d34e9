import { Dsu } from "../../../lib/algorithms/dsu.ts";
import { BigFenwickTree, FenwickTree } from "../../../lib/algorithms/fenwick_tree.ts";
import { LazySegtree, LazySegtreeWithLength } from "../../../lib/algorithms/lazy_segtree.ts";
import { Segtree } from "../../../lib/algorithms/segtree.ts";
import type { Random } from "../../../lib/kit/random.ts";
import { expect, expectItems, expectRefusal, indexes, randomItems, sumOf } from "./expect.ts";

const SCALE = 10n ** 18n + 1n;

export function checkDsu(random: Random) {
  for (let n = 1; n <= 40; n++) {
    const dsu = new Dsu(n);
    let labels = indexes(n);
    for (let step = 0; step < n; step++) {
      const [a, b] = randomItems(random, 2, 0, n - 1);
      expect("same", dsu.same(a, b), labels[a] === labels[b]);
      expect("the leader that merge returns", dsu.merge(a, b), dsu.leader(b));
      const old = labels;
      labels = old.map((label) => label === old[a] || label === old[b] ? Math.min(old[a], old[b]) : label);
      expect("size", dsu.size(a), labels.filter((label) => label === labels[a]).length);
    }
    const groups = indexes(n).map((first) => indexes(n).filter((vertex) => labels[vertex] === first).join());
    expectItems("groups", [...dsu].map((group) => group.join()), groups.filter((group) => group !== ""));
  }
  expect("the groups of no vertices", new Dsu(0).groups().length, 0);
  expectRefusal("the vertex is 3, expected a whole number from 0 to 2", () => new Dsu(3).merge(0, 3));
}

export function checkFenwickTree(random: Random) {
  for (let n = 0; n <= 40; n++) {
    const items = randomItems(random, n, 0, 3 * (n % 2)).map((item) => item * 1e12);
    const tree = n % 2 === 0 ? new FenwickTree(n) : new FenwickTree(items);
    const big = new BigFenwickTree(items.map((item) => BigInt(item) * SCALE));
    for (let step = 0; step < 40; step++) {
      const left = random.between(0, n);
      const right = random.between(left, n);
      expect("sum", tree.sum(left, right), sumOf(items.slice(left, right)));
      const limit = sumOf(items.slice(0, left)) + random.below(2);
      const fitting = indexes(n).filter((last) => sumOf(items.slice(0, last + 1)) <= limit);
      expect("maxPrefix", tree.maxPrefix(limit), fitting.length);
      expect("sum of bigints", big.sum(left, right), BigInt(tree.sum(left, right)) * SCALE);
      expect("maxPrefix of bigints", big.maxPrefix(BigInt(limit) * SCALE), fitting.length);
      if (left === n) continue;
      const amount = random.between(0, 5) - items[left];
      tree.add(left, amount);
      big.add(left, BigInt(amount) * SCALE);
      items[left] += amount;
    }
    expectItems("the items", [...tree], items);
  }
  expectRefusal("the right end is 1, expected a whole number from 2 to 3", () => new FenwickTree(3).sum(2, 1));
}

export function checkSegtree(random: Random) {
  for (let n = 0; n <= 33; n++) {
    const join = (a: string, b: string) => a + b;
    const items = indexes(n).map((i) => n % 3 === 0 ? "" : `${i}`);
    const tree = new Segtree(join, "", n % 3 === 0 ? n : items);
    for (let step = 0; step < 60; step++) {
      const left = random.between(0, n);
      const right = random.between(left, n);
      expect("prod", tree.prod(left, right), items.slice(left, right).join(""));
      expect("allProd", tree.allProd(), items.join(""));
      const wanted = items.slice(left, right).join("");
      let end = right;
      while (end < n && items[end] === "") end++;
      expect("maxRight", tree.maxRight(left, (text) => wanted.startsWith(text)), end);
      let start = left;
      while (start > 0 && items[start - 1] === "") start--;
      expect("minLeft", tree.minLeft(right, (text) => wanted.endsWith(text)), start);
      if (left === n) continue;
      expect("get", tree.get(left), items[left]);
      items[left] = "abc".slice(random.below(4));
      tree.set(left, items[left]);
    }
    expectItems("the items", [...tree], items);
  }
  const sums = new Segtree((a: number, b: number) => a + b, 0, 3);
  expectRefusal("the condition is false for the identity, expected true", () => sums.maxRight(0, (sum) => sum > 0));
  expectRefusal("the index is 3, expected a whole number from 0 to 2", () => sums.set(3, 1));
}

type Span = { sum: number; length: number; first: number };
type Affine = [scale: number, shift: number];

export function checkLazySegtree(random: Random) {
  for (let n = 0; n <= 33; n++) {
    const items = randomItems(random, n, 0, 9);
    const spanOf = (item: number): Span => ({ sum: item, length: 1, first: item });
    const tree = new LazySegtree<Span, Affine>(
      (a, b) => ({ sum: a.sum + b.sum, length: a.length + b.length, first: a.length > 0 ? a.first : b.first }),
      { sum: 0, length: 0, first: 0 },
      ([scale, shift], x) => ({
        sum: scale * x.sum + shift * x.length,
        length: x.length,
        first: scale * x.first + shift,
      }),
      (f, g) => [f[0] * g[0], f[0] * g[1] + f[1]],
      [1, 0],
      items.map(spanOf),
    );
    for (let step = 0; step < 200; step++) {
      const left = random.between(0, n);
      const right = random.between(left, n);
      const f: Affine = [random.below(3), random.below(4)];
      const limit = sumOf(items.slice(left, right));
      const kind = random.below(left < n ? 8 : 5);
      if (kind <= 1) {
        tree.apply(left, right, f);
        for (let i = left; i < right; i++) items[i] = f[0] * items[i] + f[1];
      } else if (kind === 2) {
        const span = tree.prod(left, right);
        expect("prod", span.sum, limit);
        if (left < right) expect("the first item of prod", span.first, items[left]);
      } else if (kind === 3) {
        let end = right;
        while (end < n && items[end] === 0) end++;
        expect("maxRight", tree.maxRight(left, (span) => span.sum <= limit), end);
      } else if (kind === 4) {
        let start = left;
        while (start > 0 && items[start - 1] === 0) start--;
        expect("minLeft", tree.minLeft(right, (span) => span.sum <= limit), start);
      } else if (kind === 5) {
        expect("get", tree.get(left).sum, items[left]);
      } else if (kind === 6) {
        items[left] = f[1];
        tree.set(left, spanOf(f[1]));
      } else {
        items[left] = f[0] * items[left] + f[1];
        tree.applyAt(left, f);
      }
      expect("allProd", tree.allProd().sum, sumOf(items));
    }
  }
  const add = (a: number, b: number) => a + b;
  const sums = new LazySegtreeWithLength<number, number>(add, 0, (f, sum, length) => sum + f * length, add, 0, 37);
  const items = indexes(37).fill(0);
  for (let step = 0; step < 1000; step++) {
    const [left, right] = randomItems(random, 2, 0, 37).sort((a, b) => a - b);
    expect("prod with lengths", sums.prod(left, right), sumOf(items.slice(left, right)));
    if (step % 2 === 0) continue;
    sums.apply(left, right, step);
    for (let i = left; i < right; i++) items[i] += step;
  }
  expectItems("the items", [...sums], items);
}

import { BigBinaryTrie, BinaryTrie } from "../../../lib/algorithms/binary_trie.ts";
import { Bitset } from "../../../lib/algorithms/bitset.ts";
import { BigIntervalSet, IntervalSet } from "../../../lib/algorithms/interval_set.ts";
import { BigLiChaoTree, LiChaoTree } from "../../../lib/algorithms/li_chao_tree.ts";
import { mo } from "../../../lib/algorithms/mo.ts";
import { RollbackDsu } from "../../../lib/algorithms/rollback_dsu.ts";
import { SortedMap } from "../../../lib/algorithms/sorted_map.ts";
import { SparseTable } from "../../../lib/algorithms/sparse_table.ts";
import { LazyTreap, Treap } from "../../../lib/algorithms/treap.ts";
import { WeightedDsu } from "../../../lib/algorithms/weighted_dsu.ts";
import type { Random } from "../../../lib/kit/random.ts";
import {
  ascending,
  expect,
  expectItems,
  expectRefusal,
  indexes,
  randomBits,
  randomItems,
  randomRange,
  randomText,
  sumOf,
} from "./expect.ts";

const FAR = 10n ** 18n;

export function checkBitset(random: Random) {
  for (const n of [1, 31, 32, 33, 64, 100]) {
    const all = indexes(n);
    const set = new Bitset(n);
    let items: number[] = [];
    for (let step = 0; step < 200; step++) {
      const old = items;
      const others = all.filter(() => random.below(3) === 0);
      const other = new Bitset(n, others);
      const index = random.below(n);
      const shift = step % 4 === 0 ? 32 * random.between(-2, 2) : random.between(-n, n);
      const keep = (holds: (i: number) => boolean) => items = all.filter(holds);
      const kind = random.below(8);
      if (kind === 0) {
        set.flip(index);
        keep((i) => old.includes(i) !== (i === index));
      } else if (kind === 1) {
        set.delete(index);
        keep((i) => old.includes(i) && i !== index);
      } else if (kind === 2) {
        set.and(other);
        keep((i) => old.includes(i) && others.includes(i));
      } else if (kind === 3) {
        set.xor(other, index);
        keep((i) => old.includes(i) !== (i >= index && others.includes(i)));
      } else if (kind === 4) {
        set.or(other, shift);
        keep((i) => old.includes(i) || others.includes(i - shift));
      } else if (kind === 5) {
        set.or(set, shift);
        keep((i) => old.includes(i) || old.includes(i - shift));
      } else if (kind === 6) {
        set.shift(shift);
        keep((i) => old.includes(i - shift));
      } else {
        set.not();
        keep((i) => !old.includes(i));
      }
      expectItems("the indexes", [...set], items);
      expect("has", set.has(index), items.includes(index));
      expect("count", set.count(), items.length);
      expect("countCommon", set.countCommon(other), items.filter((i) => others.includes(i)).length);
      expect("next", set.next(index), items.find((i) => i >= index) ?? n);
    }
  }
  expectRefusal("the other set has a length of 4, expected 3", () => new Bitset(3).or(new Bitset(4)));
}

export function checkSparseTable(random: Random) {
  for (const n of [0, 1, 15, 16, 17, 32, 48, 49, 80, 300]) {
    const text = randomText(random, n, "abcdefgh");
    const table = new SparseTable((a: string, b: string) => a + b, "", text.split(""));
    for (let step = 0; step < 300; step++) {
      const [left, right] = randomRange(random, n);
      expect("prod", table.prod(left, right), text.slice(left, right));
    }
    expect("the items", [...table].join(""), text);
  }
}

export function checkSortedMap(random: Random) {
  const map = new SortedMap<number, number>((a, b) => b - a, [[5, 1], [5, 2]]);
  const naive = new Map<number, number>([[5, 2]]);
  for (let step = 0; step < 3000; step++) {
    const key = random.below(1500);
    expect("get", map.get(key), naive.get(key));
    if (random.below(4) === 0) {
      expect("delete", map.delete(key), naive.delete(key));
    } else {
      map.set(key, step);
      naive.set(key, step);
    }
    if (step % 100 !== 99) continue;
    const entries = [...naive.keys()].sort((a, b) => b - a).map((other) => `${other},${naive.get(other)}`);
    const rank = [...naive.keys()].filter((other) => other > key).length;
    expectItems("the entries", [...map].map((entry) => entry.join()), entries);
    const copy = new SortedMap<number, number>((a, b) => b - a, naive);
    const values = [...copy.values()];
    expectItems("keys and values", [...copy.keys()].map((other, i) => `${other},${values[i]}`), entries);
    expectItems("at", entries.map((_, i) => map.at(i).join()), entries);
    expect("rank", map.rank(key), rank);
    expectItems("lower", entries.slice(1).map((_, i) => map.lower(map.at(i + 1)[0])!.join()), entries.slice(0, -1));
  }
}

export function checkIntervalSet(random: Random) {
  const n = 40;
  const set = new IntervalSet();
  const big = new BigIntervalSet();
  const held = indexes(n + 1).map(() => false);
  for (let step = 0; step < 600; step++) {
    const left = random.between(0, n);
    const right = Math.min(n, left + random.below(step % 9 === 0 ? n : 5));
    const adds = random.below(2) === 0;
    held.fill(adds, left, right);
    if (adds) {
      set.add(left, right);
      big.add(FAR + BigInt(left), FAR + BigInt(right));
    } else {
      set.delete(left, right);
      big.delete(FAR + BigInt(left), FAR + BigInt(right));
    }
    const starts = indexes(n).filter((x) => held[x] && (x === 0 || !held[x - 1]));
    const runs = starts.map((start) => [start, held.indexOf(false, start)]);
    expect("the intervals", [...set].join(";"), runs.join(";"));
    expect("those of bigints", [...big].map(([a, b]) => `${a - FAR},${b - FAR}`).join(";"), runs.join(";"));
    expectItems("size and covered", [set.size, set.covered], [runs.length, held.filter((is) => is).length]);
    const [x, y] = randomRange(random, n);
    expect("has", set.has(x), held[x]);
    expect("mex", set.mex(x), held.indexOf(false, x));
    const overlapping = runs.filter(([a, b]) => Math.max(a, x) < Math.min(b, y));
    expect("overlapping", set.overlapping(x, y).join(";"), overlapping.join(";"));
  }
  expectRefusal("the right end is 1, expected at least 2", () => set.add(2, 1));
}

export function checkTreap(random: Random) {
  const text = new Treap((a: string, b: string) => a + b, "", "treap".split(""));
  const letters = "treap".split("");
  const items = randomItems(random, 5, 0, 9);
  const sums = new LazyTreap<number, [number, number]>(
    (a, b) => a + b,
    0,
    ([scale, shift], sum, length) => scale * sum + shift * length,
    (f, g) => [f[0] * g[0], f[0] * g[1] + f[1]],
    [1, 0],
    items,
  );
  for (let step = 0; step < 2000; step++) {
    const [left, right] = randomRange(random, items.length);
    const letter = randomText(random, 1, "abcdefgh");
    const kind = random.below(left < items.length ? 8 : 6);
    if (kind <= 1 && items.length < 60) {
      text.insert(left, letter);
      letters.splice(left, 0, letter);
      sums.insert(left, step);
      items.splice(left, 0, step);
    } else if (kind === 2) {
      text.reverse(left, right);
      letters.splice(left, right - left, ...letters.slice(left, right).reverse());
      sums.reverse(left, right);
      items.splice(left, right - left, ...items.slice(left, right).reverse());
    } else if (kind === 3) {
      const middle = random.between(left, right);
      text.rotate(left, middle, right);
      letters.splice(left, 0, ...letters.splice(middle, right - middle));
      sums.rotate(left, middle, right);
      items.splice(left, 0, ...items.splice(middle, right - middle));
    } else if (kind === 4) {
      const f: [number, number] = [random.between(-1, 1), random.below(9)];
      sums.apply(left, right, f);
      for (let i = left; i < right; i++) items[i] = f[0] * items[i] + f[1];
    } else if (kind === 6) {
      expect("deleteAt", text.deleteAt(left), letters.splice(left, 1)[0]);
      expect("deleteAt with maps", sums.deleteAt(left), items.splice(left, 1)[0]);
    } else if (kind === 7) {
      text.set(left, letters[left] = letter);
    } else {
      expect("prod", text.prod(left, right), letters.slice(left, right).join(""));
      expect("prod with maps", sums.prod(left, right), sumOf(items.slice(left, right)));
    }
  }
  expect("the letters", `${text}`, letters.join());
  expectItems("the items", [...sums], items);
}

export function checkBinaryTrie(random: Random) {
  for (const bits of [1, 4, 31, 32, 53, 64]) {
    const small = new BinaryTrie();
    const big = new BigBinaryTrie();
    const items: bigint[] = [];
    for (let step = 0; step < 300; step++) {
      const known = items.length > 0 && random.below(3) > 0;
      const value = known ? items[random.below(items.length)] ^ BigInt(step % 2) : randomBits(random, bits);
      const place = items.indexOf(value);
      if (random.below(5) < (step % 100 < 50 ? 1 : 5)) {
        expect("delete", big.delete(value), place >= 0);
        if (bits <= 53) small.delete(Number(value));
        if (place >= 0) items.splice(place, 1);
      } else {
        big.add(value);
        if (bits <= 53) small.add(Number(value));
        items.push(value);
      }
      const mask = randomBits(random, bits);
      const masked = items.map((item) => item ^ mask).sort(ascending);
      const limit = step % 2 === 0 ? value ^ mask : randomBits(random, bits);
      const rank = masked.filter((item) => item < limit).length;
      expectItems("size and rank", [big.size, big.rank(limit, mask)], [items.length, rank]);
      if (items.length === 0) continue;
      const index = random.below(items.length);
      const expected = [masked[0], masked[masked.length - 1], masked[index]];
      expectItems("minXor, maxXor and at", [big.minXor(mask), big.maxXor(mask), big.at(index, mask)], expected);
      if (bits > 53) continue;
      const found = [small.minXor(Number(mask)), small.maxXor(Number(mask)), small.at(index, Number(mask))];
      expectItems("the same of numbers", found.map((item) => BigInt(item)), expected);
      expect("rank of numbers", small.rank(Number(limit), Number(mask)), rank);
    }
    expectItems("the values", [...big], items.sort(ascending));
  }
  expectRefusal("the trie is empty", () => new BinaryTrie().minXor(0));
}

export function checkLiChaoTree(random: Random) {
  for (let width = 1; width <= 30; width++) {
    const first = random.between(-20, 5);
    const tree = new LiChaoTree(first, first + width);
    const big = new BigLiChaoTree(BigInt(first), BigInt(first + width));
    const least = indexes(width).map(() => Infinity);
    for (let step = 0; step < 20; step++) {
      const slope = random.between(-5, 5);
      const intercept = random.between(-30, 30) - step;
      const [left, right] = step % 4 === 3 ? [0, width] : randomRange(random, width);
      if (step % 4 === 3) tree.addLine(slope, intercept);
      else tree.addSegment(first + left, first + right, slope, intercept);
      big.addSegment(BigInt(first + left), BigInt(first + right), BigInt(slope), FAR + BigInt(intercept));
      for (let i = left; i < right; i++) least[i] = Math.min(least[i], slope * (first + i) + intercept);
      expectItems("min", least.map((_, i) => tree.min(first + i) ?? Infinity), least);
      const lowest = least.map((_, i) => big.min(BigInt(first + i)));
      expectItems("min of bigints", lowest.map((y) => y === undefined ? Infinity : Number(y - FAR)), least);
    }
  }
  expectRefusal("x is 5, expected a whole number from 0 to 4", () => new LiChaoTree(0, 5).min(5));
}

export function checkMo(random: Random) {
  for (let n = 0; n < 30; n++) {
    const ranges = indexes(n * 7 % 40).map(() => randomRange(random, n));
    const held: number[] = [];
    const answers = mo(n, ranges, {
      add: (index, atLeft) => atLeft ? held.unshift(index) : held.push(index),
      remove: (index, atLeft) => expect("the item removed", atLeft ? held.shift() : held.pop(), index),
      answer: (query) => `${query}:${held}`,
    });
    expectItems("mo", answers, ranges.map(([left, right], query) => `${query}:${indexes(n).slice(left, right)}`));
  }
  let moves = 0;
  mo(900, indexes(900).map(() => randomRange(random, 900)), {
    add: () => moves++,
    remove: () => moves++,
    answer: () => 0,
  });
  expect("whether the moves are few", moves < 900 * 30, true);
}

export function checkWeightedDsu(random: Random) {
  // Permutations of four things, which do not commute.
  const compose = (a: number[], b: number[]) => a.map((i) => b[i]);
  const invert = (a: number[]) => a.map((_, i) => a.indexOf(i));
  for (let n = 1; n <= 30; n++) {
    const dsu = new WeightedDsu(compose, indexes(4), invert, n);
    const values = indexes(n).map(() => indexes(4));
    for (const value of values) random.shuffle(value);
    let labels = indexes(n);
    for (let step = 0; step < 2 * n; step++) {
      const [a, b] = randomItems(random, 2, 0, n - 1);
      const weight = compose(invert(values[a]), values[b]);
      const old = labels;
      expect("diff", dsu.diff(a, b)?.join() ?? "none", old[a] === old[b] ? weight.join() : "none");
      expect("merge", dsu.merge(a, b, weight), old[a] !== old[b]);
      labels = old.map((label) => label === old[a] ? old[b] : label);
      expect("size", dsu.size(a), labels.filter((label) => label === old[b]).length);
    }
  }
}

export function checkRollbackDsu(random: Random) {
  for (let n = 1; n <= 20; n++) {
    const dsu = new RollbackDsu(n);
    const saved: { snapshot: number; labels: number[] }[] = [];
    let labels = indexes(n);
    for (let step = 0; step < 100; step++) {
      const [a, b] = randomItems(random, 2, 0, n - 1);
      const old = labels;
      expect("same", dsu.same(a, b), old[a] === old[b]);
      expect("size", dsu.size(a), old.filter((label) => label === old[a]).length);
      expect("groupCount", dsu.groupCount, new Set(old).size);
      if (step % 2 === 0) saved.push({ snapshot: dsu.snapshot(), labels });
      expect("the leader that merge returns", dsu.merge(a, b), dsu.leader(b));
      labels = old.map((label) => label === old[a] ? old[b] : label);
      if (saved.length === 0 || random.below(8) > 0) continue;
      const earlier = saved.splice(random.below(saved.length))[0];
      dsu.rollback(earlier.snapshot);
      labels = earlier.labels;
    }
  }
  expectRefusal("the snapshot is 1, expected a whole number from 0 to 0", () => new RollbackDsu(2).rollback(1));
}

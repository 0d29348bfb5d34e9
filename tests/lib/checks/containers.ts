import { firstTrue, lowerBound, upperBound } from "../../../lib/algorithms/binary_search.ts";
import { Deque } from "../../../lib/algorithms/deque.ts";
import { Heap } from "../../../lib/algorithms/heap.ts";
import { nextPermutation } from "../../../lib/algorithms/permutation.ts";
import { SortedMultiset, SortedSet } from "../../../lib/algorithms/sorted_set.ts";
import type { Random } from "../../../lib/kit/random.ts";
import { expect, expectItems, expectRefusal, indexes, randomItems } from "./expect.ts";

const ascending = (a: number, b: number) => a - b;

export function checkHeap(random: Random) {
  for (let n = 0; n < 30; n++) {
    const items = randomItems(random, n, -20, 20);
    const heap = new Heap((a: number, b: number) => b - a, items);
    for (let step = 0; step < 100; step++) {
      expect("size", heap.size, items.length);
      if (items.length === 0 || random.below(2) === 0) {
        items.push(random.between(-20, 20));
        heap.push(items[items.length - 1]);
      } else {
        expect("peek", heap.peek(), items.sort(ascending)[items.length - 1]);
        expect("pop", heap.pop(), items.pop()!);
      }
    }
    expectItems("the items in order", [...heap], items.sort(ascending).reverse());
    heap.clear();
    expectRefusal("the heap is empty", () => heap.pop());
  }
  const pairs = new Heap<[number, string]>((a, b) => a[0] - b[0]);
  for (const word of ["three", "a", "four"]) pairs.push([word.length, word]);
  expectItems("words by length", [pairs.pop()[1], pairs.pop()[1], pairs.pop()[1]], ["a", "four", "three"]);
}

export function checkDeque(random: Random) {
  for (let n = 0; n < 20; n++) {
    const items = randomItems(random, n, 0, 99);
    const deque = new Deque(items);
    for (let step = 0; step < 200; step++) {
      const kind = random.below(items.length > 0 ? 5 : 2);
      if (kind === 0) {
        deque.pushFront(step);
        items.unshift(step);
      } else if (kind === 1) {
        deque.pushBack(step);
        items.push(step);
      } else if (kind === 2) {
        expect("popFront", deque.popFront(), items.shift()!);
      } else if (kind === 3) {
        expect("popBack", deque.popBack(), items.pop()!);
      } else {
        const index = random.below(items.length);
        expect("at", deque.at(index - items.length), items[index]);
        deque.set(index, step);
        items[index] = step;
      }
      expect("size", deque.size, items.length);
    }
    expectItems("toArray", deque.toArray(), items);
    expect("the text", `${deque}`, items.join());
    deque.clear();
    expectRefusal("the deque is empty", () => deque.popBack());
    expectRefusal("the index is 0, but there is none", () => deque.at(0));
  }
}

/** Grows a collection until blocks split, and shrinks it until they vanish. Items are from 0 to `span - 1`. */
function checkSorted(random: Random, sorted: SortedSet<number>, start: number[], span: number, distinct: boolean) {
  const items = start.filter((item, i) => !distinct || start.indexOf(item) === i).sort(ascending);
  for (let step = 0; step < 6000; step++) {
    const item = random.between(-1, span);
    let below = 0;
    while (below < items.length && items[below] < item) below++;
    let upTo = below;
    while (upTo < items.length && items[upTo] === item) upTo++;
    expect("has", sorted.has(item), upTo > below);
    expect("floor", sorted.floor(item) ?? -9, upTo > 0 ? items[upTo - 1] : -9);
    expect("lower", sorted.lower(item) ?? -9, below > 0 ? items[below - 1] : -9);
    expect("ceiling", sorted.ceiling(item) ?? -9, below < items.length ? items[below] : -9);
    expect("higher", sorted.higher(item) ?? -9, upTo < items.length ? items[upTo] : -9);
    if (step % 7 === 0) expectItems("rank and count", [sorted.rank(item), sorted.count(item)], [below, upTo - below]);
    if (random.below(10) < (step < 2000 ? 9 : 1)) {
      const added = !distinct || upTo === below;
      expect("add", sorted.add(item), added);
      if (added) items.splice(below, 0, item);
    } else if (items.length === 0 || random.below(3) === 0) {
      expect("delete", sorted.delete(item), upTo > below);
      if (upTo > below) items.splice(below, 1);
    } else {
      const index = random.below(2) === 0 ? random.below(items.length) : items.length >> 1;
      expect("at", sorted.at(index - items.length), items[index]);
      expect("deleteAt", sorted.deleteAt(index), items.splice(index, 1)[0]);
    }
    expect("size", sorted.size, items.length);
    if (step % 500 === 0) expectItems("toArray", sorted.toArray(), items);
  }
  if (distinct) {
    for (const item of indexes(1500)) sorted.add(item);
    const before = [...sorted];
    const met: number[] = [];
    for (const item of sorted) {
      met.push(item);
      if (item % 5 > 0) sorted.delete(item);
    }
    expectItems("what a loop meets as it deletes", met, before);
  } else {
    sorted.add(0);
    expectRefusal("the multiset changed during a loop over it: loop over a copy", () => {
      for (const item of sorted) sorted.delete(item);
    });
  }
  sorted.clear();
  sorted.add(5);
  expectItems("what is added after clear", sorted.toArray(), [5]);
}

export function checkSortedSet(random: Random) {
  for (const length of [0, 600]) {
    const start = randomItems(random, length, 0, 4999);
    checkSorted(random, new SortedSet(ascending, start), start, 5000, true);
    const repeats = randomItems(random, length, 0, 3);
    checkSorted(random, new SortedMultiset(ascending, repeats), repeats, 4, false);
  }
  // Here `a - b` is NaN for equal items.
  const ends = new SortedSet(ascending, [Infinity, -Infinity, Infinity]);
  expectItems("infinities", [ends.add(Infinity), ends.has(-Infinity), ends.delete(Infinity)], [false, true, true]);
}

export function checkBinarySearch(random: Random) {
  for (let n = 0; n < 30; n++) {
    const items = randomItems(random, n, 0, 9).sort(ascending);
    for (let value = -1; value <= 10; value++) {
      const below = items.filter((item) => item < value).length;
      expect("lowerBound", lowerBound(items, value), below);
      expect("upperBound", upperBound(Int32Array.from(items), value), items.filter((item) => item <= value).length);
      expect("firstTrue", firstTrue(-n, 0, (i) => items[n + i] >= value) + n, below);
    }
  }
  const largest = Number.MAX_SAFE_INTEGER;
  for (const edge of [-largest, 1 - largest, 7, largest - 1, largest]) {
    expect("firstTrue over every safe integer", firstTrue(-largest, largest, (x) => x >= edge), edge);
  }
  expect("lowerBound of a string", lowerBound(["a", "ab", "b"], "aa"), 1);
  expect("firstTrue of bigints", firstTrue(-(10n ** 30n), 10n ** 30n, (x) => x > 10n ** 18n), 10n ** 18n + 1n);
}

export function checkPermutation(random: Random) {
  for (let round = 0; round < 24; round++) {
    const n = round % 6;
    const items = randomItems(random, n, 0, 3).sort(ascending);
    const first = items.join("");
    const digitsOf = (code: number) => indexes(n).map((i) => (code >> (2 * (n - 1 - i))) & 3);
    const expected = indexes(1 << (2 * n)).map(digitsOf).filter((row) =>
      row.slice().sort(ascending).join("") === first
    );
    const seen: string[] = [];
    do seen.push(items.join("")); while (nextPermutation(items));
    expectItems("the permutations", seen, expected.map((row) => row.join("")));
    expect("the order after the last", items.join(""), first);
  }
}

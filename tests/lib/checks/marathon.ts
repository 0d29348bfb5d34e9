import { AliasTable } from "../../../lib/kit/alias_table.ts";
import { Budget } from "../../../lib/kit/budget.ts";
import { ClearableArray } from "../../../lib/kit/clearable_array.ts";
import { IndexSet } from "../../../lib/kit/index_set.ts";
import type { Random } from "../../../lib/kit/random.ts";
import { anneal, type Step } from "../../../lib/search/annealing.ts";
import { Beam, type BeamSpace } from "../../../lib/search/beam.ts";
import { Cooling } from "../../../lib/search/cooling.ts";
import { beamSearch } from "../../../lib/search/tree_beam.ts";
import { expect, expectItems, expectRefusal, indexes, randomItems, sumOf } from "./expect.ts";

const DRAWS = 20000;

function expectNear(what: string, actual: number, expected: number, tolerance: number) {
  expect(what, Math.abs(actual - expected) <= tolerance ? expected : actual, expected);
}

/** Each index must come up as often as its weight says, within five standard deviations. */
function expectFrequencies(what: string, weights: number[], draw: () => number) {
  const counts = new Int32Array(weights.length);
  for (let i = 0; i < DRAWS; i++) counts[draw()]++;
  for (let i = 0; i < weights.length; i++) {
    const mean = DRAWS * weights[i] / sumOf(weights);
    expectNear(what, counts[i], mean, 5 * Math.sqrt(mean));
  }
}

export function checkIndexSet(random: Random) {
  const set = new IndexSet(20);
  const members = new Set<number>();
  for (let step = 1; step < 2000; step++) {
    const item = random.below(20);
    expect("has", set.has(item), members.has(item));
    if (step % 100 === 0) {
      set.clear();
      members.clear();
    } else if (random.below(2) === 0) {
      expect("add", set.add(item), !members.has(item));
      members.add(item);
    } else {
      expect("delete", set.delete(item), members.delete(item));
    }
    const held = indexes(set.size).map((place) => set.at(place)).sort((a, b) => a - b);
    expectItems("the members", held, indexes(20).filter((other) => members.has(other)));
  }
  expectFrequencies("choose", indexes(20).map((item) => members.has(item) ? 1 : 0), () => set.choose(random));
  expectRefusal("the index is 20, expected a whole number from 0 to 19", () => set.add(20));
  expectRefusal("the set is empty", () => new IndexSet(5).choose(random));
}

export function checkClearableArray(random: Random) {
  const array = new ClearableArray(10, -1);
  const items = indexes(10).fill(-1);
  for (let step = 0; step < 1000; step++) {
    const index = random.below(array.length);
    expect("get", array.get(index), items[index]);
    expect("has", array.has(index), items[index] >= 0);
    array.set(index, step);
    items[index] = step;
    if (random.below(10) > 0) continue;
    array.clear();
    items.fill(-1);
  }
  expectRefusal("the index is -1, expected a whole number from 0 to 9", () => array.get(-1));
}

export function checkAliasTable(random: Random) {
  for (let n = 0; n < 8; n++) {
    const weights = [...randomItems(random, n, 0, 3), 1].map((weight) => weight * weight / 7);
    const table = new AliasTable(weights);
    expectFrequencies("draw", weights, () => table.draw(random));
  }
  expectRefusal("weight 1 is -2, expected at least 0", () => new AliasTable([1, -2]));
  expectRefusal("the weights sum to 0, expected above 0 and finite", () => new AliasTable([0, 0]));
}

export function checkRandom(random: Random) {
  for (const weights of [[1], [0, 2, 0, 6, 0], [0.1, 0.2, 0.7]]) {
    expectFrequencies("weighted", weights, () => random.weighted(weights));
  }
  // The shares of the normal distribution between whole numbers of standard deviations, from a table.
  const shares = [0.02275, 0.13591, 0.34134, 0.34134, 0.13591, 0.02275];
  expectFrequencies("gaussian", shares, () => Math.max(0, Math.min(5, Math.floor(random.gaussian(30, 10) / 10))));
  const orders = ["abc", "acb", "bac", "bca", "cab", "cba"];
  expectFrequencies("shuffle", [1, 1, 1, 1, 1, 1], () => {
    const letters = ["a", "b", "c"];
    random.shuffle(letters);
    return orders.indexOf(letters.join(""));
  });
}

export function checkCooling() {
  const budget = Budget.ofWork(1000);
  const cooling = new Cooling(budget, 1024, 1);
  for (let tenths = 0; tenths <= 12; tenths++) {
    expectNear("the temperature", cooling.temperature(), Math.max(1, 1024 >> tenths), 0.01);
    budget.spend(1e8);
  }
  expectRefusal("the temperatures are 5 and 0, expected above 0 and finite", () => new Cooling(budget, 5, 0));
}

/** Gives each number a sign, to bring the sum near to 0. */
class Signs implements BeamSpace {
  readonly numbers: number[];
  readonly sums: Int32Array;

  constructor(numbers: number[], slots: number) {
    this.numbers = numbers;
    this.sums = new Int32Array(slots);
  }

  expand(slot: number, beam: Beam) {
    if (beam.depth === this.numbers.length) return;
    for (const move of [this.numbers[beam.depth], -this.numbers[beam.depth]]) {
      beam.offer(1, move, Math.abs(this.sums[slot] + move), this.sums[slot] + move);
    }
  }

  apply(parent: number, move: number, child: number) {
    this.sums[child] = this.sums[parent] + move;
  }
}

export function checkBeamRun(random: Random) {
  const beam = new Beam(1000, 1);
  const search = (numbers: number[], budget: Budget, layers: number) => {
    const signs = new Signs(numbers, beam.slots);
    signs.sums[beam.start()] = 0;
    const moves = beam.run(signs, budget, 1000, () => layers - beam.depth);
    expectItems("the moves", moves.map((move) => Math.abs(move)), numbers);
    return Math.abs(sumOf(moves));
  };
  for (let n = 0; n < 10; n++) {
    const numbers = randomItems(random, n, 1, 1000);
    const sums = indexes(1 << n).map((bits) => sumOf(numbers.map((number, i) => (bits >> i) & 1 ? number : -number)));
    const least = Math.min(...sums.map((sum) => Math.abs(sum)));
    expect("the best sum", search(numbers, Budget.ofWork(1000), n), least);
    expect("the best sum when the states run out", search(numbers, Budget.ofWork(1000), n + 5), least);
    const greedy = numbers.reduce((sum, number) => Math.abs(sum - number), 0);
    expect("the sum with no time", search(numbers, Budget.ofWork(0), n), greedy);
  }
  for (const units of [3, 30]) {
    const budget = Budget.ofWork(units);
    search(randomItems(random, 100, 1, 1000000), budget, 100);
    expectNear("the share of the budget used", budget.used() * 1000 / units, 0.975, 0.025);
  }
}

export function checkTreeBeam(random: Random) {
  const numbers = randomItems(random, 9, 1, 1000);
  const sums = indexes(1 << 9).map((bits) => sumOf(numbers.map((number, i) => (bits >> i) & 1 ? number : -number)));
  let sum = 0;
  const { moves, value } = beamSearch<{ change: number }>({
    expand(children, depth) {
      for (const change of [numbers[depth], -numbers[depth]]) {
        children.offer({ change }, Math.abs(sum + change), sum + change);
      }
    },
    apply: ({ change }) => sum += change,
    undo: ({ change }) => sum -= change,
  }, { depth: 9, width: 512, budget: Budget.ofWork(1000) });
  expect("the best sum", value, Math.min(...sums.map((sum) => Math.abs(sum))));
  expectItems("the moves", moves.map(({ change }) => Math.abs(change)), numbers);
  expect("the sum of its moves", Math.abs(sumOf(moves.map(({ change }) => change))), value);
  expect("the state afterwards", sum, 0);
}

export function checkAnnealing(random: Random) {
  const items = randomItems(random, 10, 1, 1000);
  const score = () => sumOf(items.map((item, i) => item * i));
  let best = items;
  function swap(step: Step) {
    const [a, b] = [random.below(10), random.below(10)];
    const [item, before] = [items[a], score()];
    step.set(items, a, items[b]);
    step.set(items, b, item);
    step.accepts(before - score());
  }
  const moves = [{ name: "swap", attempt: swap }];
  anneal(Budget.ofWork(0.5), random, {
    goal: "maximize",
    moves,
    score,
    save: () => best = [...items],
    check: true,
    quiet: true,
  });
  expectItems("the best order", best, [...items].sort((a, b) => a - b));
}

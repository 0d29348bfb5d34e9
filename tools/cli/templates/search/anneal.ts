/**
 * An annealer to start from. It runs as it is, and as C++ with `--engine native`. Until you put in the contest's state
 * and moves, it puts some numbers in the order in which neighbours differ least.
 */
import { Budget } from "podium/kit/budget.ts";
import { Random } from "podium/kit/random.ts";
import { Reader } from "podium/kit/reader.ts";
import { anneal, type Step } from "podium/search/annealing.ts";

/** The contest's limit, as in problem.json. */
const budget = Budget.start(2);
const random = Random.start();

// Read with int(), float() and word().
const input = new Reader();
const count = Math.max(2, Math.min(input.int(), 100));
const items = Array.from({ length: count }, () => random.below(1000));

function gap(a: number, b: number): number {
  return a < 0 || b >= count ? 0 : Math.abs(items[a] - items[b]);
}

/** The contest's score, worked out in full. */
function score(): number {
  return items.reduce((sum, _, i) => sum + gap(i, i + 1), 0);
}

/** A move that knows its loss first, and changes the state only if that is accepted. */
function reverse(step: Step): void {
  let a = random.below(count - 1);
  let b = random.between(a + 1, count - 1);
  if (!step.accepts(gap(a - 1, b) + gap(a, b + 1) - gap(a - 1, a) - gap(b, b + 1))) return;
  for (; a < b; a++, b--) [items[a], items[b]] = [items[b], items[a]];
}

/** A move that changes the state first. What `step.set` writes is undone unless the loss is accepted. */
function swap(step: Step): void {
  const a = random.below(count - 1);
  const [item, before] = [items[a], gap(a - 1, a) + gap(a + 1, a + 2)];
  step.set(items, a, items[a + 1]);
  step.set(items, a + 1, item);
  step.accepts(gap(a - 1, a) + gap(a + 1, a + 2) - before);
}

let best = items;
// It guesses the temperatures and reports them; once you know better, give startTemperature and endTemperature.
anneal(budget, random, {
  goal: "minimize",
  score,
  moves: [{ name: "reverse", weight: 3, attempt: reverse }, { name: "swap", weight: 1, attempt: swap }],
  save: () => best = items.slice(),
  // Compares each loss with the full score, which is slow. Turn it on for a new move.
  check: false,
});
console.log(best.join(" "));

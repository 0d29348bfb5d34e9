import { assert, assertAlmostEquals, assertEquals, assertMatch, assertThrows } from "@std/assert";
import { describe, it } from "@std/testing/bdd";
import { Budget } from "../../../lib/kit/budget.ts";
import { Random } from "../../../lib/kit/random.ts";
import { anneal } from "../../../lib/search/annealing.ts";
import { runSource } from "../../support/program.ts";

const quietly = (work, puzzle) => anneal(Budget.ofWork(work), new Random(1), { quiet: true, ...puzzle });

/** Sorts numbers by swaps that are made first and undone if refused. The score is their distance from home. */
function sorting(scale = 1) {
  const random = new Random(2);
  const items = Int32Array.from({ length: 30 }, (_, i) => 29 - i);
  const score = () => scale * items.reduce((sum, item, i) => sum + Math.abs(item - i), 0);
  const seen = [];
  function attempt(step) {
    const [a, b, before] = [random.below(30), random.below(30), score()];
    const item = items[a];
    step.set(items, a, items[b]);
    step.set(items, b, item);
    if (a % 7 !== 3 || b % 2 === 0) step.accepts(Math.sign(scale) * (score() - before));
    seen.push(before);
  }
  return { score, seen, moves: [{ name: "swap", attempt }] };
}

describe("anneal", () => {
  it("tries each kind of move by its weight, and accepts a loss with probability exp(-loss / temperature)", () => {
    const kind = (weight, loss) => ({ name: `${loss}`, weight, attempt: (step) => step.accepts(loss) });
    const kinds = [kind(3, 4), kind(undefined, -1), kind(0.01, NaN), kind(0, 1)];
    const { moves } = quietly(2, { moves: kinds, score: () => 0, startTemperature: 4, endTemperature: 4 });
    assertAlmostEquals(moves[0].tried / moves[1].tried, 3, 0.01);
    assertAlmostEquals(moves[1].tried / moves[2].tried, 100, 2);
    assertAlmostEquals(moves[0].accepted / moves[0].tried, Math.exp(-1), 0.01);
    assertEquals([moves[1].accepted, moves[2].accepted, moves[3].tried], [moves[1].tried, 0, 0]);
  });

  it("undoes what is refused or given up, and saves the best state of all in few copies", () => {
    for (const [goal, scale] of [["minimize", 1], ["maximize", -1]]) {
      const puzzle = sorting(scale);
      const saved = [];
      const save = () => saved.push(puzzle.score());
      const { score } = quietly(0.3, { ...puzzle, goal, save, check: true, startTemperature: 9, endTemperature: 4 });
      const best = scale * Math.min(...puzzle.seen.map(Math.abs));
      assertEquals([score, saved.at(-1)], [best, best]);
      assert(puzzle.score() !== best && saved.length < 60, `${saved.length} copies`);
    }
  });

  it("guesses temperatures that fit the score's scale", () => {
    const [small, large] = [0.001, 1000].map((scale) => quietly(1, sorting(scale)));
    assertAlmostEquals(small.score, 0, 1e-9);
    assertEquals(large.score, 0);
    assertAlmostEquals(large.startTemperature / small.startTemperature / 1e6, 1, 0.3);
    assert(large.startTemperature > 5 * large.endTemperature);
  });

  it("names the kind of move whose loss is wrong", () => {
    let x = 0;
    const moves = [1, 2].map((by) => ({ name: `down ${by}`, attempt: (step) => step.accepts(-1) && (x -= by) }));
    assertThrows(
      () => quietly(1, { moves, score: () => x, check: true }),
      Error,
      'after the move "down 2", the score is',
    );
  });

  it("ends in time though a step is far slower than it was said to be", () => {
    const budget = Budget.ofWork(100);
    anneal(budget, new Random(1), {
      moves: [{ name: "slow", attempt: () => budget.spend(1e6) }],
      score: () => 0,
      quiet: true,
    });
    assertAlmostEquals(budget.used(), 0.1, 0.002);
  });

  it("reports its progress in few lines, its rates of acceptance, and a score that has drifted", async () => {
    const source = `import { Budget } from "podium/kit/budget.ts";
      import { Random } from "podium/kit/random.ts";
      import { anneal } from "podium/search/annealing.ts";
      const moves = [{ name: "go down", attempt: (step) => step.accepts(-1) }];
      anneal(Budget.ofWork(50), new Random(1), { moves, score: () => 0, startTemperature: 1, endTemperature: 1 });`;
    const { stderr } = await runSource(source, "", { PODIUM_PROGRESS: "1" });
    assertMatch(
      stderr,
      /^(\[PROGRESS\] [\d.]+ -\d+ annealing\n){16,200}\[DATA\] accepted_go_down = 1\nwarning: .* check: true\n$/,
    );
  });
});

/** Simulated annealing on the order of the houses. It also runs with `--engine native`, and bundles as C++. */
import { Budget } from "podium/kit/budget.ts";
import { parameter } from "podium/kit/parameter.ts";
import { Random } from "podium/kit/random.ts";
import { Reader } from "podium/kit/reader.ts";
import { anneal, type Step } from "podium/search/annealing.ts";
import { lossOfChange, makeChange } from "./change.ts";
import { Round } from "./round.ts";

/** The contest's limit, as in problem.ts. */
const LIMIT_SECONDS = 2;
/** The detour that is readily accepted at first. `podium tune` searches the range given after the default. */
const START_TEMPERATURE = parameter("start_heat", 1000, 1, 10000);

/** Makes `round` the shortest that it finds before the budget is spent. */
export function solve(round: Round, budget: Budget, random: Random): void {
  function change(step: Step): void {
    const first = random.between(1, round.count - 1);
    const second = random.between(1, round.count - 1);
    if (first === second) return;
    const a = Math.min(first, second);
    const b = Math.max(first, second);
    if (step.accepts(lossOfChange(round, a, b))) makeChange(round, a, b);
  }

  const best = round.order.slice();
  anneal(budget, random, {
    moves: [{ name: "change", attempt: change }],
    score: () => round.length(),
    save: () => best.set(round.order),
    startTemperature: START_TEMPERATURE,
    endTemperature: 1,
    // What one step costs in native code; `--work` counts these instead of reading the clock.
    stepNanoseconds: 20,
  });
  round.order.set(best);
}

if (import.meta.main) {
  const round = new Round(new Reader());
  solve(round, Budget.start(LIMIT_SECONDS), Random.start());
  console.log(round.order.slice(1).join("\n"));
}

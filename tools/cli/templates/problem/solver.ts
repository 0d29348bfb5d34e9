/**
 * Simulated annealing on the order of the houses. This file and its imports are portable, so they also run with
 * `--engine native` and bundle as C++. Any other TypeScript is fine for a solver that needs neither.
 */
// podium: no-gc
import { type float, max, min, toFloat } from "podium/host/numbers.ts";
import { Budget } from "podium/kit/budget.ts";
import { parameter } from "podium/kit/parameter.ts";
import { Random } from "podium/kit/random.ts";
import { Reader } from "podium/kit/reader.ts";
import { Writer } from "podium/kit/writer.ts";
import { Annealer } from "podium/search/anneal.ts";
import { lossOfChange, makeChange } from "./change.ts";
import { Round } from "./round.ts";

/** The contest's limit, as in problem.ts. */
const LIMIT_SECONDS: float = 2;
/** The detour that is readily accepted at first. `podium tune` searches the range given after the default. */
const START_HEAT: float = parameter("start_heat", 1000, 1, 10000);
const END_HEAT: float = 1;
/** What one step costs in native code; `--work` counts these instead of reading the clock. */
const STEP_NANOSECONDS: float = 20;

/** Shortens `round` until the budget is spent. */
export function solve(round: Round, budget: Budget, random: Random): void {
  const annealer = new Annealer(budget, random, START_HEAT, END_HEAT);
  while (annealer.step(STEP_NANOSECONDS)) {
    const first = random.between(1, round.count - 1);
    const second = random.between(1, round.count - 1);
    if (first === second) continue;
    const a = min(first, second);
    const b = max(first, second);
    if (annealer.accepts(toFloat(lossOfChange(round, a, b)))) makeChange(round, a, b);
  }
}

function main(): void {
  const round = new Round(new Reader());
  solve(round, Budget.start(LIMIT_SECONDS), Random.start());
  const output = new Writer();
  for (let place = 1; place <= round.count; place++) output.line(`${round.order[place]}`);
  output.flush();
}

if (import.meta.main) {
  main();
}

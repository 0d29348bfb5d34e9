/** A solver that prints how fast long-haul's two inner loops run. Give it to `solve --solver`, with either engine. */
// podium: unchecked
import { clock, log } from "podium/host/process.ts";
import { Budget } from "podium/kit/budget.ts";
import { Random } from "podium/kit/random.ts";
import { Reader } from "podium/kit/reader.ts";
import { CHOICE_NANOSECONDS } from "podium/problems/rotating-numbers/solvers/long_haul/turn_sequence.ts";
import { deliver } from "podium/problems/rotating-numbers/solvers/long_haul/deliver.ts";
import { Ends } from "podium/problems/rotating-numbers/solvers/long_haul/ends.ts";
import { Settler, STATE_NANOSECONDS } from "podium/problems/rotating-numbers/solvers/long_haul/settle.ts";
import { Plan } from "podium/problems/rotating-numbers/solvers/plan.ts";

const plan = Plan.read(new Reader());
const ends = new Ends(plan);

// A budget of work counts a fixed charge for each step, so it tells how many steps were taken.
const annealing = Budget.ofWork(2000);
let start = clock();
deliver(ends, annealing, annealing, new Random(1));
log(`annealing: ${Math.floor(1e9 * annealing.used() / CHOICE_NANOSECONDS / (clock() - start))} choices per second`);

const beam = Budget.ofWork(2000);
start = clock();
new Settler(plan.size, beam.remaining()).settle(ends, beam, beam);
log(
  `beam search: ${
    Math.floor(1e9 * beam.used() / STATE_NANOSECONDS / (clock() - start))
  } states per second, counted once per end`,
);

ends.joined().answer().flush();

import { assert, assertAlmostEquals, assertEquals } from "@std/assert";
import { describe, it } from "@std/testing/bdd";
import { Budget } from "../../../lib/kit/budget.ts";
import { Random } from "../../../lib/kit/random.ts";
import { Annealer } from "../../../lib/search/anneal.ts";

function acceptance(annealer: Annealer, loss: number) {
  return Array.from({ length: 20000 }, () => annealer.accepts(loss)).filter(Boolean).length / 20000;
}

describe("Annealer", () => {
  it("keeps its released sequence", () => {
    const annealer = new Annealer(Budget.ofWork(1), new Random(7), 10, 0.1);
    let sum = 0;
    while (annealer.step(100)) sum += annealer.tolerance();
    assertEquals(sum, 21999.08268221809);
  });

  it("accepts a loss with probability exp(-loss / heat), and every gain", () => {
    const annealer = new Annealer(Budget.ofWork(1), new Random(1), 4, 1);
    for (const loss of [1, 4, 12]) assertAlmostEquals(acceptance(annealer, loss), Math.exp(-loss / 4), 0.01);
    assertEquals([acceptance(annealer, 0), acceptance(annealer, -1)], [1, 1]);
  });

  it("cools geometrically", () => {
    const annealer = new Annealer(Budget.ofWork(10), new Random(1), 100, 1);
    assert(annealer.step(5e6));
    assertAlmostEquals(acceptance(annealer, 10), Math.exp(-1), 0.01);
  });

  it("takes as many steps as the budget pays for, and then no more", () => {
    const annealer = new Annealer(Budget.ofWork(10), new Random(1), 1, 1);
    let steps = 0;
    while (annealer.step(1000)) steps++;
    assertAlmostEquals(steps, 10000, 50);
    assert(!annealer.step(1));
  });
});

import { assert, assertAlmostEquals, assertEquals } from "@std/assert";
import { describe, it } from "@std/testing/bdd";
import { Budget } from "../../../lib/kit/budget.ts";
import { runSource } from "../../support/program.ts";

describe("Budget", () => {
  it("counts a unit of work as a millisecond", () => {
    const budget = Budget.ofWork(100);
    budget.spend(25e6);
    assertAlmostEquals(budget.used(), 0.025, 1e-6);
    assertAlmostEquals(budget.remaining(), 0.075, 1e-6);
    assertAlmostEquals(budget.progress(), 0.25, 1e-4);
    assert(!budget.expired());
    budget.spend(80e6);
    assertEquals([budget.expired(), budget.remaining(), budget.progress()], [true, 0, 1]);
  });

  it("shares what is left, and charges the whole for its shares", () => {
    const budget = Budget.ofWork(100);
    budget.spend(20e6);
    const half = budget.share(0.5);
    assertAlmostEquals(half.remaining(), 0.04, 1e-6);
    half.spend(50e6);
    assert(half.expired());
    assertAlmostEquals(budget.rest().remaining(), 0.03, 1e-6);
  });

  it("is over from the start when it is empty", () => {
    assertEquals([Budget.ofWork(0).expired(), Budget.ofWork(0).progress()], [true, 1]);
  });

  it("ends a loop that never reports work", () => {
    const budget = Budget.ofWork(1);
    let looks = 0;
    while (!budget.expired() && looks < 1e6) looks++;
    assert(looks < 1e6);
  });

  it("takes --work over --time over the limit, and keeps a reserve of real time", async () => {
    const source = `import { Budget } from "podium/kit/budget.ts";
      console.log(Math.ceil(Budget.start(1000).remaining() / 100));`;
    assertEquals((await runSource(source, "", { PODIUM_TIME: "5000" })).stdout, "49\n");
    assertEquals((await runSource(source, "", { PODIUM_TIME: "5000", PODIUM_WORK: "300000" })).stdout, "3\n");
    assertEquals((await runSource(source)).stdout, "10\n");
  });
});

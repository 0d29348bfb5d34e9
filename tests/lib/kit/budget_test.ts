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

  it("leaves out a pause, in its shares too", () => {
    const nap = () => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 30);
    const budget = Budget.start(1e6);
    const share = budget.share(0.5);
    budget.pause();
    const [before, shareBefore] = [budget.used(), share.remaining()];
    nap();
    budget.pause();
    assertEquals([budget.used(), share.remaining()], [before, shareBefore]);
    const resumed = performance.now();
    budget.resume();
    budget.resume();
    assert(budget.used() - before <= (performance.now() - resumed) / 1000 + 0.002);
    nap();
    assert(budget.used() - before >= 0.02);
  });

  it("goes by the time that a tester reports, be it later or earlier", () => {
    const budget = Budget.start(1e6);
    budget.pause();
    budget.sync(1e6);
    assert(budget.expired());
    budget.sync(0);
    assertAlmostEquals(budget.remaining(), 0.97e6 - 0.08, 1e-3);
    assertEquals(budget.progress(), 0);
  });

  it("heeds neither a pause nor a tester's time when it counts work", () => {
    const [plain, told] = [Budget.ofWork(100), Budget.ofWork(100)];
    told.pause();
    told.sync(5);
    for (const budget of [plain, told]) budget.spend(1e6);
    assertEquals(told.used(), plain.used());
  });

  it("takes --work over --time over the limit, and keeps a reserve of real time", async () => {
    const source = `import { Budget } from "podium/kit/budget.ts";
      console.log(Math.ceil(Budget.start(1000).remaining() / 100));`;
    assertEquals((await runSource(source, "", { PODIUM_TIME: "5000" })).stdout, "49\n");
    assertEquals((await runSource(source, "", { PODIUM_TIME: "5000", PODIUM_WORK: "300000" })).stdout, "3\n");
    assertEquals((await runSource(source)).stdout, "10\n");
  });
});

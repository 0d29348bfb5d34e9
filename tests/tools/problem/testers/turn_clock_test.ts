import { assertEquals } from "@std/assert";
import { describe, it } from "@std/testing/bdd";
import { ownSeconds, TurnClock } from "../../../../tools/problem/testers/relay/turn_clock.ts";

/** Each event comes at a time, when the relay has waited so long in all. */
function after(...events: ["solverSpoke" | "testerSpoke" | "testerHungUp" | "stop", number, number?][]) {
  let [now, delay] = [0, 0];
  const clock = new TurnClock(() => now, () => delay);
  for (const [event, at, waited = delay] of events) {
    [now, delay] = [at, waited];
    clock[event]();
  }
  const { solver, tester, silence } = clock.read();
  return [ownSeconds(solver), ownSeconds(tester), silence];
}

describe("the clock of an interaction", () => {
  it("charges the time up to a message to the side that sends it", () => {
    assertEquals(after(["testerSpoke", 1], ["solverSpoke", 3], ["solverSpoke", 7], ["testerSpoke", 15]), [6, 9, 0]);
  });

  it("charges nobody for the relay's own wait for a processor", () => {
    assertEquals(after(["testerSpoke", 4, 1], ["solverSpoke", 10, 5]), [2, 3, 0]);
  });

  it("takes a hang-up for an answer only if the solver was waiting for one", () => {
    assertEquals(after(["solverSpoke", 1], ["testerHungUp", 5]), [1, 4, 0]);
    assertEquals(after(["testerSpoke", 1], ["testerHungUp", 5], ["solverSpoke", 6]), [5, 1, 0]);
  });

  it("counts only silence once a side is gone", () => {
    assertEquals(after(["solverSpoke", 1], ["stop", 2], ["testerSpoke", 9]), [1, 0, 8]);
  });
});

import { assert, assertEquals } from "@std/assert";
import { describe, it } from "@std/testing/bdd";
import { judgeAll } from "../../../tools/run/schedule.ts";

/** Judges 40 cases on two workers. `conclusionOf` is given the case and how often it has run before. */
async function scheduled(conclusionOf: (index: number, runs: number) => string) {
  const runs = Array(40).fill(0);
  const verdicts = Array(40);
  const waiting = new Set();
  let mostWaiting = 0;
  await judgeAll({
    cases: runs.map((_, seed) => ({ seed })),
    jobs: 2,
    judge({ seed }) {
      const verdict = conclusionOf(seed, runs[seed]++);
      mostWaiting = Math.max(mostWaiting, waiting.add(seed).size);
      return Promise.resolve({
        result: { verdict, seconds: 1, message: "" },
        execution: { stopped: verdict === "TLE" },
      });
    },
    onOutcome({ result }, { seed }) {
      assert(waiting.delete(seed));
      verdicts[seed] = result.verdict;
    },
  });
  return { verdicts, mostWaiting, reruns: runs.filter((count) => count > 1).length };
}

describe("judging cases side by side", () => {
  it("keeps only a few cases waiting when every case hangs", async () => {
    const { verdicts, mostWaiting, reruns } = await scheduled(() => "TLE");
    assertEquals([verdicts, reruns], [Array(40).fill("TLE"), 40]);
    assert(mostWaiting <= 3, `${mostWaiting} outcomes`);
  });

  it("repeats a case that hangs in company, though earlier ones hung alone too", async () => {
    const { verdicts } = await scheduled((index, runs) => index < 4 || runs === 0 ? "TLE" : "AC");
    assertEquals(verdicts, [...Array(4).fill("TLE"), ...Array(36).fill("AC")]);
  });

  it("repeats every case that hangs only in company", async () => {
    const { verdicts, reruns } = await scheduled((index, runs) => index % 2 && runs === 0 ? "TLE" : "AC");
    assertEquals([verdicts, reruns], [Array(40).fill("AC"), 20]);
  });
});

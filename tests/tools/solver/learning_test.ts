import { assertEquals, assertRejects } from "@std/assert";
import { describe, it } from "@std/testing/bdd";
import { type Guessing, withdrawnFor } from "../../../tools/compile/cpp/withdrawn.ts";
import { Learner } from "../../../tools/solver/learning.ts";
import { scratch } from "../../support/scratch.ts";

interface Build extends Guessing<Build> {
  round: number;
}

/** Stands for a program with one guess on each of ten lines. */
function buildOf(entry: string, round = 0, isHalf = true): Build {
  const keys = Array.from({ length: 10 }, (_, line) => `a.ts:${line}`);
  const guesses = Object.fromEntries(keys.map((key) => [key, withdrawnFor(entry).has(key) ? [] : [key]]));
  return { entry, round, isHalf, guesses, again: (last) => Promise.resolve(buildOf(entry, round + 1, !last)) };
}

describe("learning", () => {
  it("builds once for the failures of runs at the same time, and repeats them all", async () => {
    using folder = scratch({ "a.ts": "" });
    const learner = new Learner(buildOf(folder.join("a.ts")));
    const rounds = await Promise.all([1, 2, 3].map((line) =>
      learner.run(async ({ round }, { environment }) => {
        if (round > 0 || line === 3) return round;
        await Deno.writeTextFile(environment.PODIUM_GUESSES, `a.ts:${line}: \n`);
        throw new Error("cut short");
      }).then((round) => line === 3 || round)
    ));
    assertEquals([rounds, [...withdrawnFor(folder.join("a.ts"))]], [[1, 1, true], ["a.ts:1", "a.ts:2"]]);
    await assertRejects(() => learner.run(() => Promise.reject(new Error("its own"))), Error, "its own");
  });

  it("ends with both halves if a place comes back, is unknown, or is one of too many", async () => {
    const endings = [];
    for (const placeFor of [() => "a.ts:1", () => "", (round: number) => `a.ts:${round}`]) {
      using folder = scratch({ "a.ts": "" });
      const { round, isHalf } = await new Learner(buildOf(folder.join("a.ts"))).run((build, { add }) => {
        add(`${placeFor(build.round)}: \n`);
        return Promise.resolve(build);
      });
      endings.push([round, isHalf]);
    }
    assertEquals(endings, [[2, false], [1, false], [6, false]]);
  });
});

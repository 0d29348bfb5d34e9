import { assert, assertEquals } from "@std/assert";
import { describe, it } from "@std/testing/bdd";
import * as fc from "fast-check";
import { Budget } from "../../../../../../lib/kit/budget.ts";
import { Random } from "../../../../../../lib/kit/random.ts";
import { Neighbourhood } from "../../../../../../lib/problems/slider/solvers/timetable/neighbourhood.ts";
import { kick } from "../../../../../../lib/problems/slider/solvers/timetable/perturbation.ts";
import { openingGame } from "../../../../../../lib/problems/slider/solvers/timetable/opening.ts";
import { Router } from "../../../../../../lib/problems/slider/solvers/timetable/router.ts";
import { Timetable } from "../../../../../../lib/problems/slider/solvers/timetable/timetable.ts";
import { puzzleOf, refereed, smallInputs } from "../../_cases.ts";

/** Every leg as plain data, in the order of play. */
function legsOf({ legs }: Timetable) {
  return legs.bySlot.flatMap((leg) => leg ? [{ slot: leg.slot, worth: leg.worth, route: leg.route }] : []);
}

/** Makes random changes and kicks that may lose `tolerance`, and shows `check` every hundredth. */
function forRandomChanges(
  check: (input: string, timetable: Timetable, change: (tolerance: number) => boolean) => void,
) {
  const property = fc.property(smallInputs, fc.nat(150), fc.nat(), (input, tolerance, seed) => {
    const puzzle = puzzleOf(input);
    fc.pre(puzzle.totalWorth > 0);
    const random = new Random(seed);
    const timetable = new Timetable(openingGame(puzzle, Budget.ofWork(0)));
    const neighbourhood = new Neighbourhood(timetable, new Router(puzzle, random), random);
    const change = (loss: number) => neighbourhood.tryAt(random.below(timetable.legs.end), loss);
    for (let round = 0; round < 2000; round++) {
      if (round % 4 === 0) kick(neighbourhood, tolerance);
      else change(tolerance);
      timetable.commit();
      if (round % 100 === 0) check(input, timetable, change);
    }
  });
  fc.assert(property, { seed: 1, numRuns: 25 });
}

describe("a Slider timetable under random changes", () => {
  it("stays a legal game, and its running score is the rules' less what drops past the end lose", () => {
    let parks = 0;
    forRandomChanges((input, timetable) => {
      const game = timetable.toGame();
      let multiplier = timetable.puzzle.turns + 1;
      let pastTheEnd = 0;
      for (const { worth, route } of legsOf(timetable)) {
        multiplier -= route.length;
        pastTheEnd += Math.min(0, multiplier) * worth;
        if (!timetable.puzzle.isHole(route.at(-1)!.to)) parks++;
      }
      assertEquals(timetable.score, refereed(input, game).score + pastTheEnd);
    });
    assert(parks > 1000, "the changes should park blocks as well as drop them");
  });

  it("is as it was after changes are undone", () => {
    forRandomChanges((_, timetable, change) => {
      const before = [legsOf(timetable), timetable.score];
      const mark = timetable.begin();
      for (let i = 0; i < 5; i++) change(1000);
      timetable.undo(mark);
      assertEquals([legsOf(timetable), timetable.score], before);
    });
  });
});

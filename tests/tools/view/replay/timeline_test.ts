import { assert, assertEquals } from "@std/assert";
import { describe, it } from "@std/testing/bdd";
import { Fault, type Rules, scoreAnswer } from "../../../../lib/problem.ts";
import { parseCase, replay } from "../../../../lib/rules/replay.ts";
import { Timeline } from "../../../../tools/view/replay/timeline.ts";
import { longestGame } from "../fixtures.ts";
import * as rotating from "../../../../lib/problems/rotating-numbers/rules.ts";

/** Adds up numbers. It refuses 13, but only after it has added it. */
const SUM: Rules<number, { total: number }, number> = {
  readCase: (input) => input.int("the start", 0, 9),
  start: (total) => ({ total }),
  *readMoves(answer) {
    while (!answer.atEnd()) yield answer.int("the term", 0, 99);
  },
  play(state, term) {
    state.total += term;
    if (term === 13) throw new Fault("unlucky");
  },
  score: (state) => state.total,
};

describe("Timeline", () => {
  it("gives the state that the rules give, at any step and in any order, without playing from the start", () => {
    const { input, answer } = longestGame(2, 3);
    const steps = [100_000, 0, 511, 512, 513, 514, 1, 99_999, 65_536, 12_345, 12_346];
    const expected = new Map([[0, rotating.start(parseCase(rotating, input))]]);
    let played = 0;
    replay(rotating, parseCase(rotating, input), answer, (state) => {
      if (steps.includes(++played)) expected.set(played, structuredClone(state));
    });
    const counting = {
      ...rotating,
      play: (state: rotating.State, move: rotating.Move) => (played++, rotating.play(state, move)),
    };
    const timeline = new Timeline(counting, input, answer);
    for (const step of steps) {
      played = 0;
      assertEquals(timeline.frame(step).state, expected.get(step));
      assert(played < 1000, `${played} moves were played to reach ${step}`);
    }
    assertEquals(timeline.curve.at(-1), { step: 100_000, score: scoreAnswer(rotating, input, answer) });
  });

  it("has a curve of true scores, from the first step to the last", () => {
    for (const count of [0, 1, 1023, 1024, 1025, 5001]) {
      const { curve } = new Timeline(SUM, "7", "2\n".repeat(count));
      assert(curve.every(({ step, score }) => score === 7 + 2 * step));
      assertEquals([curve[0].step, curve.at(-1)!.step], [0, count]);
      assert(curve.length > Math.min(count, 500) && curve.length < 1100);
    }
  });

  it("stops before a refused move, and keeps nothing that the move did", () => {
    const timeline = new Timeline(SUM, "0", "1\n\n2\n13\n4\n");
    assertEquals([timeline.moves, timeline.lines], [[1, 2], [1, 3]]);
    assertEquals([timeline.fault?.line, timeline.fault?.message], [4, "move 3: unlucky"]);
    assertEquals(timeline.frame(1).refused, undefined);
    assertEquals([timeline.frame(2).refused, timeline.frame(2).state], [13, { total: 3 }]);
  });

  it("has no refused move when the move cannot be read", () => {
    const timeline = new Timeline(SUM, "0", "1\nx\n");
    assertEquals([timeline.fault?.line, timeline.frame(1).refused], [2, undefined]);
  });

  it("plays a state that holds an instance of a class", () => {
    class Tally {
      count = 0;
      add() {
        this.count++;
      }
    }
    const rules = {
      readCase: SUM.readCase,
      readMoves: SUM.readMoves,
      start: () => ({ tallies: [new Tally()] }),
      play: (state: { tallies: Tally[] }) => state.tallies[0].add(),
      score: (state: { tallies: Tally[] }) => state.tallies[0].count,
    };
    const timeline = new Timeline(rules, "0", "1\n".repeat(1000));
    for (const step of [999, 3, 4, 501]) assertEquals(rules.score(timeline.frame(step).state), step);
  });

  it("leaves out of the curve what the rules cannot score", () => {
    const score = ({ total }: { total: number }) => [{ total: Infinity }, null, { total }][total]!.total;
    assertEquals(new Timeline({ ...SUM, score }, "0", "1 1").curve, [{ step: 2, score: 2 }]);
  });
});

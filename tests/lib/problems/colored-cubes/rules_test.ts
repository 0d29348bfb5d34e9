import { assertEquals, assertThrows } from "@std/assert";
import { describe, it } from "@std/testing/bdd";
import * as fc from "fast-check";
import { Fault, scoreAnswer } from "podium/problem.ts";
import * as rules from "podium/problems/colored-cubes/rules.ts";
import { parseCase } from "podium/rules/replay.ts";
import { anyCase } from "./_puzzles.ts";

const ONE_CUBE = "2 1\n1 1\n2 2\n";
const SWAP = "2 2\n2 1\n2 2\n2 2\n2 1\n";

function assertFault(action: () => unknown, line: number, message: string) {
  const fault = assertThrows(action, Fault);
  assertEquals([fault.line, fault.message], [line, message]);
}

describe("a Colored Cubes input", () => {
  const faults: [string, string, number, string][] = [
    ["a board that is too large", "51 1\n1 1\n1 1", 1, "n is 51, expected 1 to 50"],
    ["more cubes than rows", "2 3\n", 1, "m is 3, expected 1 to 2"],
    ["no cubes", "2 0\n", 1, "m is 0, expected 1 to 2"],
    ["a cell off the board", "2 1\n1 1\n2 3", 3, "y of the target of cube 1 is 3, expected 1 to 2"],
    [
      "equal starts",
      "2 2\n1 2\n1 2\n1 1\n2 2",
      3,
      "the start of cube 2 is (1, 2), like that of cube 1; starts must differ",
    ],
    [
      "equal targets",
      "2 2\n1 1\n1 2\n2 2\n2 2",
      5,
      "the target of cube 2 is (2, 2), like that of cube 1; targets must differ",
    ],
    ["a missing target", "2 1\n1 1\n", 2, "x of the target of cube 1 is missing, expected an integer from 1 to 2"],
  ];
  for (const [name, text, line, message] of faults) {
    it(`is refused for ${name}`, () => assertFault(() => parseCase(rules, text), line, message));
  }
});

describe("a Colored Cubes answer", () => {
  it("scores its number of moves, however the numbers are laid out", () => {
    assertEquals(scoreAnswer(rules, ONE_CUBE, "2\n1 1 1 2\n1 2 2 2\n"), 2);
    assertEquals(scoreAnswer(rules, ONE_CUBE, "\n 2 1\t1 1\r\n\r\n2 1 2 2 2"), 2);
    assertEquals(scoreAnswer(rules, "1 1\n1 1\n1 1\n", "0\n"), 0);
  });

  it("may have 10800 moves and no more", () => {
    const answer = (pairs: number) => `${2 * pairs + 2}\n${"1 1 1 2\n1 2 1 1\n".repeat(pairs)}1 1 1 2\n1 2 2 2\n`;
    assertEquals(scoreAnswer(rules, ONE_CUBE, answer(5399)), 10800);
    assertFault(() => scoreAnswer(rules, ONE_CUBE, answer(5400)), 1, "the move count is 10802, expected 0 to 10800");
  });

  const faults: [string, string, number, string][] = [
    ["a move from an empty cell", "1\n1 1 1 2", 2, "move 1: no cube at (1, 1)"],
    ["a diagonal move", "1\n2 1 1 2", 2, "move 1: (1, 2) does not share a side with (2, 1)"],
    ["a move that stays put", "1\n2 1 2 1", 2, "move 1: (2, 1) does not share a side with (2, 1)"],
    ["a move onto a cube", "1\n2 1 2 2", 2, "move 1: (2, 2) holds cube 2, expected an empty cell"],
    ["a move off the board", "2\n2 1 1 1\n2 2 2 3", 3, "move 2: y2 is 3, expected 1 to 2"],
    ["cubes on each other's targets", "0", 1, "cube 1 ends at (2, 1), expected its target (2, 2)"],
    [
      "text after the last move",
      "4\n2 1 1 1\n2 2 2 1\n1 1 1 2\n1 2 2 2\n0",
      6,
      'found "0" after the end of the answer',
    ],
  ];
  for (const [name, answer, line, message] of faults) {
    it(`is refused for ${name}`, () => assertFault(() => scoreAnswer(rules, SWAP, answer), line, message));
  }

  it("is refused for fewer moves than it announces", () => {
    assertThrows(() => scoreAnswer(rules, ONE_CUBE, "3\n1 1 1 2\n1 2 2 2\n"), Fault, "move 3: x1 is missing");
  });

  it("is refused for any number that testlib would not read", () => {
    for (const two of ["+2", "02", "2.0", "2e0", "0x2", "nan", "2".padEnd(30, "0")]) {
      assertThrows(() => scoreAnswer(rules, ONE_CUBE, `${two}\n1 1 1 2\n1 2 2 2\n`), Fault, two);
      assertThrows(() => scoreAnswer(rules, ONE_CUBE, `2\n1 1 1 2\n1 2 2 ${two}\n`), Fault, two);
    }
    assertThrows(() => scoreAnswer(rules, "1 1\n1 1\n1 1\n", "-0\n"), Fault, "-0");
  });
});

describe("Colored Cubes moves", () => {
  it("are undone by their reverses, last first, and never lose a cube", () => {
    const wishes = fc.array(fc.tuple(fc.nat(), fc.constantFrom([0, 1], [1, 0], [0, -1], [-1, 0])), { size: "medium" });
    const property = fc.property(anyCase(6), wishes, (testCase, steps) => {
      const state = rules.start(testCase);
      const played = [];
      for (const [cube, [down, right]] of steps) {
        const from = state.cubes[cube % state.cubes.length];
        const to = { x: from.x + down, y: from.y + right };
        if (Math.min(to.x, to.y) < 1 || Math.max(to.x, to.y) > testCase.n) continue;
        if (state.cubes.some(({ x, y }) => x === to.x && y === to.y)) continue;
        rules.play(state, { from, to });
        played.push({ from, to });
        assertEquals(state.board, rules.start({ ...testCase, starts: state.cubes }).board);
      }
      for (const { from, to } of played.toReversed()) rules.play(state, { from: to, to: from });
      assertEquals(state, { ...rules.start(testCase), moves: 2 * played.length });
    });
    fc.assert(property, { seed: 1, numRuns: 100 });
  });
});

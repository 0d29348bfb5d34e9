import { assert, assertEquals, assertThrows } from "@std/assert";
import { describe, it } from "@std/testing/bdd";
import * as fc from "fast-check";
import { Fault, scoreAnswer } from "../../../../lib/problem.ts";
import problem from "../../../../lib/problems/slider/problem.ts";
import * as rules from "../../../../lib/problems/slider/rules.ts";
import { parseCase, replay } from "../../../../lib/rules/replay.ts";
import { drawn, smallInputs } from "./_cases.ts";

const answer = (...moves: string[]) => [moves.length, ...moves].join("\n") + "\n";
const played = (input: string, ...moves: string[]) => replay(rules, parseCase(rules, input), answer(...moves));
const blocksOf = (grid: number[]) => grid.filter((cell) => cell > 0).sort();
const worthOf = (grid: number[]) => blocksOf(grid).reduce((sum, colour) => sum + colour - 1, 0);

/** Plays random moves on random inputs, and shows each turn to `check`. */
function forRandomTurns(check: (before: rules.State, after: rules.State, puzzle: rules.Case) => void) {
  const turn = fc.tuple(fc.nat(), fc.constantFrom("M", "S"), fc.constantFrom("U", "D", "L", "R"));
  const property = fc.property(smallInputs, fc.array(turn, { minLength: 30, maxLength: 60 }), (input, turns) => {
    const puzzle = parseCase(rules, input);
    const state = rules.start(puzzle);
    for (const [pick, kind, direction] of turns) {
      const cells = state.grid.flatMap((content, cell) => content > 0 ? [cell] : []);
      if (cells.length === 0) return;
      const cell = cells[pick % cells.length];
      const before = { ...state, grid: [...state.grid] };
      rules.play(state, { row: Math.floor(cell / state.size), column: cell % state.size, kind, direction });
      check(before, state, puzzle);
    }
  });
  fc.assert(property, { seed: 1, numRuns: 40 });
}

describe("Slider's rules", () => {
  it("moves a block by one cell", () => {
    assertEquals(played(drawn("3..O"), "0 0 M R").grid.slice(0, 4), [0, 3, 0, -1]);
  });

  it("slides a block up to another block, or to the border", () => {
    assertEquals(played(drawn("3..2O"), "0 0 S R").grid.slice(0, 4), [0, 0, 3, 2]);
    assertEquals(played(drawn("3O"), "0 0 S D").grid[90], 3);
  });

  it("drops a block into the first hole on its way, for Z × (colour - 1)", () => {
    const state = played(drawn("53.O.O"), "0 1 S R", "0 0 S R");
    assertEquals([state.score, state.last], [100 * 2 + 99 * 4, { from: 0, to: 3, colour: 5 }]);
  });

  it("spends the turn on a blocked move, and on a block of colour 1", () => {
    assertEquals(played(drawn("21O"), "0 0 M R", "0 0 S U", "0 1 M R", "0 0 S R").score, 97);
  });

  it("scores a drop on the last turn with Z = 1, and refuses a turn more", () => {
    const waiting = Array(99).fill("0 0 M U");
    assertEquals(played(drawn("4O"), ...waiting, "0 0 M R").score, 3);
    assertThrows(() => played(drawn("4O"), ...waiting, "0 0 M U", "0 0 M R"), Fault, "is 101, expected 1 to 100");
  });

  it("refuses an answer without a move", () => {
    assertThrows(() => played(drawn("1O")), Fault, "the move count is 0, expected 1 to 100");
  });

  it("forgives spaces after a move, but no tab, and no blank after the move count", () => {
    const scored = (text: string) => scoreAnswer(rules, drawn("2O"), text);
    assertEquals(scored("1\r\n0 0 M R  \r\n"), 100);
    assertThrows(() => scored("1\n0 0 M R\t"), Fault, 'move 1: the move ends with "\\t"');
    assertThrows(() => scored("1 \n0 0 M R\n"), Fault, 'the move count ends with " ", expected the end of the line');
  });

  it("names the move and the fault in a wrong answer", () => {
    for (
      const [move, message] of [
        ["0 0 S R", "move 2: no block at row 0, column 0"],
        ["0 2 S R", "move 2: no block at row 0, column 2"],
        ["10 0 S R", "move 2: the row is 10, expected 0 to 9"],
        ["0 1 X R", 'move 2: the kind of move is "X", expected M or S'],
        ["0 1 S r", 'move 2: the direction is "r"'],
        ["0 1  S R", "expected 4 fields"],
      ]
    ) assertThrows(() => played(drawn("2.O"), "0 0 M R", move), Fault, message);
  });

  it("ignores what follows the counted moves", () => {
    assertEquals(scoreAnswer(rules, drawn("2O"), "1\n0 0 M R\ndebug output\n"), 100);
  });

  it("refuses an input with a colour above C, or with other than H holes", () => {
    const input = drawn("9O");
    assertThrows(() => parseCase(rules, input.replace("9", "8")), Fault, "row 0, column 0 is 9, expected -1 to 8");
    assertThrows(() => parseCase(rules, input.replace("\n1\n", "\n2\n")), Fault, "H is 2, expected");
  });

  it("conserves blocks: each stays on the board until it drops, and holes never move", () => {
    forRandomTurns((before, after) => {
      const { to, colour } = after.last!;
      const dropped = after.grid[to] === rules.HOLE ? [colour] : [];
      assertEquals(blocksOf([...after.grid, ...dropped]), blocksOf(before.grid));
      assertEquals(after.grid.map((cell) => cell < 0), before.grid.map((cell) => cell < 0));
    });
  });

  it("conserves value: what leaves the board is scored, and never passes the bound", () => {
    forRandomTurns((before, after, puzzle) => {
      assertEquals(after.score - before.score, (worthOf(before.grid) - worthOf(after.grid)) * before.multiplier);
      assertEquals(after.multiplier, before.multiplier - 1);
      assert(after.score <= problem.bound(puzzle));
    });
  });
});

import { assertEquals, assertThrows } from "@std/assert";
import { describe, it } from "@std/testing/bdd";
import * as fc from "fast-check";
import { Fault, scoreAnswer } from "../../../../lib/problem.ts";
import * as rules from "../../../../lib/problems/rotating-numbers/rules.ts";
import { cases, inputOf, moves, SEED, solvedCase } from "./_boards.ts";

const SOLVED = inputOf(solvedCase(4, 3));

function gridAfter(puzzle, sequence) {
  const state = rules.start(puzzle);
  for (const move of sequence) rules.play(state, move);
  return state.grid;
}

function undoing(move) {
  return { ...move, direction: move.direction === "L" ? "R" : "L" };
}

/** Checks a law on random cases, each with at least two moves. */
function always(law) {
  const games = cases(4, 12).chain((puzzle) =>
    fc.tuple(fc.constant(puzzle), fc.array(moves(puzzle.size), { minLength: 2 }))
  );
  fc.assert(fc.property(games, ([puzzle, sequence]) => law(puzzle, sequence)), { seed: SEED });
}

describe("a RotatingNumbers turn", () => {
  it("goes clockwise for R", () => {
    const grid = gridAfter(solvedCase(4), [{ row: 1, column: 0, size: 3, direction: "R" }]);
    assertEquals(grid, [1, 2, 3, 4, 13, 9, 5, 8, 14, 10, 6, 12, 15, 11, 7, 16]);
  });

  it("costs floor((size - 1)^1.5)", () => {
    const costs = [2, 3, 4, 5, 6, 7, 8, 10, 26, 40].map((size) => {
      const state = rules.start(solvedCase(40));
      rules.play(state, { row: 0, column: 0, size, direction: "L" });
      return state.cost;
    });
    assertEquals(costs, [1, 2, 5, 8, 11, 14, 18, 27, 125, 243]);
  });

  it("changes nothing when made four times", () => {
    always((puzzle, [move]) => assertEquals(gridAfter(puzzle, [move, move, move, move]), puzzle.grid));
  });

  it("is undone by the other direction", () => {
    always((puzzle, [move]) => assertEquals(gridAfter(puzzle, [move, undoing(move)]), puzzle.grid));
  });

  it("is undone in any sequence by the inverse sequence", () => {
    always((puzzle, sequence) => {
      assertEquals(gridAfter(puzzle, [...sequence, ...sequence.map(undoing).reverse()]), puzzle.grid);
    });
  });

  it("commutes with a turn of a disjoint square", () => {
    always((puzzle, [a, b]) => {
      fc.pre(["row", "column"].some((axis) => a[axis] + a.size <= b[axis] || b[axis] + b.size <= a[axis]));
      assertEquals(gridAfter(puzzle, [a, b]), gridAfter(puzzle, [b, a]));
    });
  });

  it("permutes the numbers", () => {
    always((puzzle, sequence) => {
      assertEquals(gridAfter(puzzle, sequence).sort((a, b) => a - b), solvedCase(puzzle.size).grid);
    });
  });
});

describe("a RotatingNumbers answer", () => {
  it("scores its cost plus P times the distance left", () => {
    assertEquals(scoreAnswer(rules, SOLVED, "0\n"), 0);
    assertEquals(scoreAnswer(rules, SOLVED, "1\n0 0 3 R\n"), 2 + 3 * 16);
  });

  it("may have blanks after a move, and anything after the counted lines", () => {
    assertEquals(scoreAnswer(rules, SOLVED, "1\r\n2 2 2 L\t  \r\nthe end"), 1 + 3 * 4);
  });

  for (
    const [fault, answer, message] of [
      ["too many moves", "100001\n", "the move count is 100001, expected 0 to 100000"],
      ["a blank after the move count", "1 \n0 0 2 L\n", 'the move count ends with " "'],
      ["too few lines", "2\n0 0 2 L\n", "move 2: the move is missing"],
      ["a square of side 1", "1\n0 0 1 L\n", "the size is 1, expected 2 to 4"],
      ["a square that leaves the grid", "1\n0 2 3 L\n", "leaves the grid; at most 2 fits"],
      ["a lower-case direction", "1\n0 0 2 l\n", 'the direction is "l", expected L or R'],
      ["two spaces between fields", "1\n0  0 2 L\n", "4 fields split by single spaces"],
    ]
  ) {
    it(`is refused for ${fault}`, () => {
      assertThrows(() => scoreAnswer(rules, SOLVED, answer), Fault, message);
    });
  }
});

describe("a RotatingNumbers input", () => {
  it("is refused when a number comes twice", () => {
    assertThrows(() => scoreAnswer(rules, SOLVED.replace("16", "15"), "0"), Fault, "row 3, column 3 is 15 again");
  });

  it("is refused when N is past the limit", () => {
    assertThrows(() => scoreAnswer(rules, "41 1", "0"), Fault, "N is 41, expected 4 to 40");
  });
});

import { assert } from "@std/assert";
import * as fc from "fast-check";
import { Reader } from "../../../../lib/kit/reader.ts";
import * as rules from "../../../../lib/problems/slider/rules.ts";
import type { Game } from "../../../../lib/problems/slider/solvers/game.ts";
import { Puzzle } from "../../../../lib/problems/slider/solvers/puzzle.ts";
import { parseCase, replay } from "../../../../lib/rules/replay.ts";

function inputOf(size: number, colours: number, grid: number[]) {
  return [size, colours, grid.filter((cell) => cell < 0).length, ...grid].join("\n") + "\n";
}

/** A 10 × 10 input whose top-left corner is drawn: `O` is a hole, a digit a block, and all else is empty. */
export function drawn(...rows: string[]) {
  const grid = Array.from({ length: 100 }, (_, cell) => {
    const mark = rows[Math.floor(cell / 10)]?.[cell % 10];
    return mark === "O" ? -1 : Number(mark) || 0;
  });
  return inputOf(10, 9, grid);
}

/** Small inputs of every fill from one block to full, which is more than the generator makes. */
export const smallInputs = fc.record({
  size: fc.integer({ min: 10, max: 12 }),
  colours: fc.integer({ min: 2, max: 9 }),
  fill: fc.integer({ min: 0, max: 10 }),
}).chain(({ size, colours, fill }) => {
  const cell = fc.oneof(
    { arbitrary: fc.constant(0), weight: 10 - fill },
    { arbitrary: fc.integer({ min: 1, max: colours }), weight: fill },
  );
  return fc.tuple(
    fc.array(fc.noBias(cell), { minLength: size * size, maxLength: size * size }),
    fc.uniqueArray(fc.nat(size * size - 1), { minLength: 1, maxLength: 10 }),
  ).map(([contents, holes]) => {
    const grid = contents.map((content, cell) => holes.includes(cell) ? -1 : content);
    grid[grid.findIndex((content) => content >= 0)] ||= 1;
    return inputOf(size, colours, grid);
  });
});

export function puzzleOf(input: string) {
  return new Puzzle(Reader.of(input));
}

/** The rules' state after a solver's game. Fails if a move is invalid, blocked, or ends where the solver did not mean. */
export function refereed(input: string, game: Game) {
  let turn = 0;
  return replay(rules, parseCase(rules, input), game.answer().text(), ({ size, last }) => {
    // Where nothing can score, the answer is one idle move that the game does not hold.
    if (game.score === 0) return;
    const meant = game.moves[turn++].to;
    assert(last!.from !== last!.to, `move ${turn} is blocked`);
    assert(last!.to === ((meant >> 5) - 1) * size + (meant & 31) - 1, `move ${turn} ends in the wrong cell`);
  });
}

import { assert, assertEquals } from "@std/assert";
import { join } from "@std/path";
import { describe, it } from "@std/testing/bdd";
import { Random } from "../../lib/kit/random.ts";
import { PODIUM_ROOT } from "../../tools/base/places.ts";
import { runSource } from "../support/program.ts";

const times = <T>(length: number, make: (index: number) => T) => Array.from({ length }, (_, index) => make(index));
const sumOf = (numbers: number[]) => numbers.reduce((a, b) => a + b);

/** The lines of numbers that an example prints for the tokens of an input. */
async function answerOf(name: string, work: number, ...tokens: unknown[]) {
  const source = Deno.readTextFileSync(join(PODIUM_ROOT, "docs", "examples", "ahc", `${name}.ts`));
  const { stdout, stderr, code } = await runSource(source, tokens.flat(2).join("\n"), { PODIUM_WORK: `${work}` });
  assert(code === 0 && !stderr.includes("warning"), stderr);
  return stdout.trim().split("\n").map((line) => line.split(" ").map(Number));
}

describe("the examples for heuristic contests", () => {
  it("press at most 81 stamps, which bring the cells near the modulus", async () => {
    const [random, modulus] = [new Random(1), 998244353];
    const board = times(81, () => random.below(modulus));
    const stamps = times(20, () => times(9, () => random.below(modulus)));
    const [[count], ...presses] = await answerOf("ahc032", 220, 9, 20, 81, board, stamps);
    assert(count === presses.length && count <= 81);
    for (const [stamp, row, column] of presses) {
      assert(row <= 6 && column <= 6);
      stamps[stamp].forEach((number, spot) => board[9 * (row + Math.floor(spot / 3)) + column + spot % 3] += number);
    }
    assert(sumOf(board.map((number) => number % modulus)) > 0.97 * 81 * modulus);
  });

  it("type every word, in fewer presses than the words have letters", async () => {
    const random = new Random(1);
    const letter = (index: number) => String.fromCharCode(65 + index % 26);
    const rows = times(15, (row) => times(15, (column) => letter(15 * row + column)).join(""));
    const words = times(40, () => times(5, () => letter(random.below(26))).join(""));
    const presses = await answerOf("ahc028", 10, 15, 40, 7, 7, rows, words);
    const text = presses.map(([row, column]) => rows[row][column]).join("");
    assertEquals(words.filter((word) => !text.includes(word)), []);
    assert(text.length < 190, text);
  });

  it("cut a grid into trees that are at most 10 high, and mostly near it", async () => {
    const edges = times(225, (v) => [1, 15, 16].filter((by) => v + by < 225 && (by === 15 || v % 15 < 14)))
      .flatMap((steps, v) => steps.map((by) => [v, v + by]));
    const [parents] = await answerOf("ahc041", 40, 225, edges.length, 10, times(225, () => 50), edges);
    const heightOf = (v: number): number => parents[v] < 0 ? 0 : 1 + heightOf(parents[v]);
    const isEdge = (u: number, v: number) => edges.some(([a, b]) => a === Math.min(u, v) && b === Math.max(u, v));
    assert(parents.every((parent, v) => parent < 0 || isEdge(parent, v)));
    const heights = times(225, heightOf);
    assert(Math.max(...heights) === 10 && sumOf(heights) > 8 * 225, `${sumOf(heights)}`);
  });
});

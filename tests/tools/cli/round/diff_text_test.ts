import { assert, assertEquals, assertMatch } from "@std/assert";
import { describe, it } from "@std/testing/bdd";
import { stripVTControlCharacters } from "node:util";
import { diffLines } from "../../../../tools/cli/round/diff_text.ts";

const diff = (...given: Parameters<typeof diffLines>) => diffLines(...given).map(stripVTControlCharacters);
const numbers = (count: number, wrong = -1) => Array.from({ length: count }, (_, i) => i === wrong ? "X" : i);

describe("the diff of an output", () => {
  it("pairs lines by position, so that each stays beside its own test", () => {
    assertEquals(diff("YES\nNO\nYES\n", "NO\nYES\nYES\n", 60), [
      "   expected   output",
      "1  YES      ≠ NO",
      "2  NO       ≠ YES",
      "3  YES      │ YES",
    ]);
  });

  it("lines up the rest after a line that is added or missing", () => {
    assertEquals(diff("1\n2\n", "debug\n1\n2\n", 60).map((line) => line.includes("≠")), [false, true, false, false]);
    assertEquals(diff("1\n2\n3\n", "1\n3\n", 60).slice(2), ["   2        ≠", "2  3        │ 3"]);
  });

  it("marks only what the problem's comparison refuses", () => {
    const marks = diff("yes\nno\n", "YES\nYES\n", 60, (found, wanted) => found.toLowerCase() === wanted);
    assertEquals(marks.map((line) => line.includes("≠")), [false, false, true]);
  });

  it("shows the place of a difference in many lines, a long line or a long token", () => {
    for (const separator of ["\n", " ", ""]) {
      const lines = diff(numbers(50_000).join(separator), numbers(50_000, 30_000).join(separator), 60);
      assertMatch(lines.join("\n"), /30000.*≠.*X/);
      assert(lines.length < 10 && lines.every((line) => line.length <= 60), lines.join("\n"));
    }
  });

  it("spells out escape codes", () => {
    assertEquals(diffLines("a", "\x1b[2J", 60).join().includes("\x1b[2J"), false);
  });
});

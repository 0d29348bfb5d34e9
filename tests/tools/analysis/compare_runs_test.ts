import { assert, assertAlmostEquals, assertEquals, assertMatch, assertThrows } from "@std/assert";
import { describe, it } from "@std/testing/bdd";
import { compareRuns } from "../../../tools/analysis/compare_runs.ts";
import { UsageError } from "../../../tools/base/errors.ts";
import { comparisonText } from "../../../tools/cli/comparison_text.ts";
import { scratchStore } from "../store/stores.ts";

type Scores = (number | null | undefined)[];

function compare(a: Scores, b: Scores, options = {}, goal: "minimize" | "maximize" = "maximize") {
  using fixture = scratchStore(goal);
  const runs = [fixture.add("old", a), fixture.add("new", b)] as const;
  using store = fixture.open();
  const report = compareRuns(store, ...runs, options);
  assert(!/NaN|Infinity|undefined|null/.test(comparisonText(report)), comparisonText(report));
  return report;
}

const TENS = Array.from({ length: 40 }, (_, i) => 10 * (i + 1));

describe("a comparison", () => {
  it("calls lower scores better or worse by the problem's goal", () => {
    const lower = TENS.map((score) => score * 0.9);
    assertEquals(
      compare(TENS, lower, {}, "minimize").verdict,
      "new is better than old: its scores are 10% lower (p < 0.0001).",
    );
    assertMatch(compare(TENS, lower).verdict, /^new is worse than old: its scores are 10% lower/);
  });

  it("handles all ties, zeros and negative scores", () => {
    assertEquals(compare([0, 0, 5], [0, 0, 5]).verdict, "No difference: old and new tie on all 3 cases.");
    const { wins, losses, ratioCases, ratio } = compare([0, -4, 3, -1], [7, -2, 0, 1]);
    assertEquals([wins, losses, ratioCases, ratio!.value], [3, 1, 1, 0.5]);
    assertEquals(compare([null], [null]).ties, 1);
  });

  it("shows unjudged cases, and never lets them make a winner", () => {
    const hiding = (count: number) => TENS.map((score, i) => i < count ? NaN : score * 1.2);
    assertMatch(compare(TENS, hiding(1)).verdict, /^new is better than old.*; new has 1 unjudged case\.$/);
    const { winner, verdict, cases, b } = compare(TENS, hiding(30));
    assertEquals([winner, cases, b.unjudged, b.failed, b.relative], ["none", 10, 30, 0, 0.25]);
    assertMatch(verdict, /^No verdict: new is better where both are judged/);
    assertMatch(compare([1], [NaN]).verdict, /^No verdict: no case is judged in both runs/);
  });

  it("says when there are too few cases to tell", () => {
    assertMatch(compare([1, 2, 3], [2, 3, 4]).verdict, /differ on only 3 cases, too few to tell \(p = 0.25\)/);
  });

  it("counts a failure as the worst loss, and does not let small wins hide it", () => {
    const report = compare(TENS, TENS.map((score, i) => i === 7 ? null : i === 8 ? score / 2 : score + 0.1));
    assertEquals(report.regressions.map(({ name, b }) => [name, b]), [["c8", "RE"], ["c9", 45]]);
    assertMatch(report.verdict, /^Mixed: new is usually better .* new fails 1 more case\.$/);
  });

  it("reports the cases that only one run has, and refuses runs with none in common", () => {
    const { cases, onlyA, onlyB } = compare([1, 2], [undefined, 2, 3]);
    assertEquals([cases, onlyA, onlyB], [1, ["c1"], ["c3"]]);
    assertThrows(() => compare([1], [undefined, 2]), UsageError, "no case in common");
  });

  it("bins on a feature, by given ranges or evenly", () => {
    const { by } = compare(TENS, TENS.map((score, i) => i < 6 ? 2 * score : score), { by: ["N=4-6,7-10,11", "N"] });
    const sizes = by.map(({ bins }) => bins.map(({ label, cases }) => `${label}:${cases}`).join(" "));
    assertEquals(sizes, ["4-6:3 7-10:4 11:1 other:32", "1-8:8 9-16:8 17-24:8 25-32:8 33-40:8"]);
    assertAlmostEquals(by[0].bins[0].ratio!.value, 2);
    assertAlmostEquals(by[0].bins[0].a.boundShare!, 0.5);
  });

  it("filters by features, and explains a bad filter", () => {
    const count = (...where: string[]) => compare(TENS, TENS, { where }).cases;
    assertEquals([count("N>=10", "N<20"), count("N=1,2,5..7"), count("N > 38, N != 40"), count("N<=3 and N>1")], [
      10,
      5,
      1,
      2,
    ]);
    assertThrows(() => count("n>3"), UsageError, 'did you mean "N"');
    assertThrows(() => count("N"), UsageError, "expected a test");
    assertThrows(() => count("N>big"), UsageError, "expected a number");
  });
});

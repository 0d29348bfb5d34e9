import { assertAlmostEquals, assertEquals } from "@std/assert";
import { describe, it } from "@std/testing/bdd";
import { JavaRandom } from "../../../../lib/problems/java_random.ts";
import { compareRuns } from "../../../../tools/analysis/compare_runs.ts";
import { locateStore } from "../../../../tools/store/location.ts";
import { Store } from "../../../../tools/store/store.ts";
import { featureBins, pairsOf, rowsWhere, type Selection, tally } from "../../../../tools/view/report/figures.ts";
import { gatherReport } from "../../../../tools/view/report/page.ts";
import { scratch } from "../../../support/scratch.ts";
import { type FakeCase, storeRun, WALK } from "../fixtures.ts";

describe("a report's figures", () => {
  it("count a result of earlier rules as unjudged, and do not show its score as today's", async () => {
    using folder = scratch(WALK);
    storeRun(folder.path, "./walk", "a", [{ name: "old", input: "3", score: 7, outdated: true }, {
      name: "z",
      input: "4",
      score: 2,
    }]);
    using store = Store.open(locateStore(folder.path))!;
    const { report: { rows, history } } = await gatherReport(store, []);
    const { verdict, score, message } = rows[0].results[0]!;
    assertEquals([verdict, score, message], ["OUTDATED", null, "7 by earlier rules; it could not be scored again"]);
    assertEquals(tally(rows, 0), { boundShare: null, cases: 2, failed: 0, unjudged: 1, relative: 0.5, slowest: 0.5 });
    assertEquals([history[0].unjudged, history[0].relative], [1, 0.5]);
  });

  it("lead to the tester's own window for a Topcoder problem", async () => {
    using folder = scratch({ "mm/problem.json": '{ "kind": "topcoder", "goal": "minimize", "tester": "tester.jar" }' });
    storeRun(folder.path, "./mm", "a", [{ name: "1", input: "seed 1", answer: "0", score: 2 }]);
    using store = Store.open(locateStore(folder.path))!;
    const { report } = await gatherReport(store, []);
    assertEquals([report.inWindow, report.unplayable], [true, undefined]);
  });

  it("are those of compare, with any filter and any bins", async () => {
    using folder = scratch(WALK);
    const random = new JavaRandom(1);
    for (const name of ["a", "b", "c"]) {
      const cases = Array.from({ length: 80 }, (_, N): FakeCase => {
        const verdict = (["WA", "CHECKER-ERROR"] as const)[random.nextInt(15)] ?? "AC";
        const features = { N, kind: ["x", "y"][N % 2], rounds: random.nextInt(30) };
        return {
          name: `${N}`,
          input: `${N + 1}`,
          verdict,
          score: verdict === "AC" ? 50 + random.nextInt(9) : null,
          features,
        };
      });
      storeRun(folder.path, "./walk", name, cases.filter(() => random.nextInt(8) > 0));
    }
    using store = Store.open(locateStore(folder.path))!;
    const { report } = await gatherReport(store, []);
    const [a, , b] = store.runs();
    for (const where of ["N>=0", "N>25", "rounds<20, kind=x"]) {
      const all: Selection = { report, rows: report.rows, a: 0, b: 2 };
      const selection = { ...all, rows: rowsWhere(all, where) };
      for (const by of ["N", "kind", "rounds", "N=30-39,40-60"]) {
        const [{ bins: expected }] = compareRuns(store, a, b, { by: [by], where: [where] }).by;
        const [feature, own] = by.split("=");
        const bins = featureBins(selection, pairsOf(selection), feature, own);
        assertEquals(bins.map(({ label }) => label), expected.map(({ label }) => label));
        bins.forEach(({ comparison, means }, index) => {
          const { cases, wins, losses, winner, p, ratio, a, b } = expected[index];
          assertEquals([comparison.cases, comparison.wins, comparison.losses, comparison.winner], [
            cases,
            wins,
            losses,
            winner,
          ]);
          const figures = [[comparison.p, p], [comparison.ratio?.low, ratio?.low], [means[0], a.relative], [
            means[2],
            b.relative,
          ]];
          for (const [own, other] of figures) assertAlmostEquals(own ?? -1, other ?? -1, 1e-6);
        });
      }
    }
  });
});

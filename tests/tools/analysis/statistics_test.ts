import { assert, assertAlmostEquals, assertEquals } from "@std/assert";
import { describe, it } from "@std/testing/bdd";
import { Random } from "../../../lib/kit/random.ts";
import { comparePairs, type Pair } from "../../../tools/analysis/comparison.ts";
import { geometricEstimate, meanEstimate, signedRankTest } from "../../../tools/analysis/statistics.ts";

describe("the signed-rank test", () => {
  it("matches Darwin's maize data, the worked example of SciPy's manual", () => {
    const { negative, p } = signedRankTest([6, 8, 14, 16, 23, 24, 28, 29, 41, -48, 49, 56, 60, -67, 75]);
    assertEquals([negative, p], [24, 0.041259765625]);
  });

  it("matches Hollander and Wolfe's depression scores, the worked example of R's manual", () => {
    const before = [1.83, 0.5, 1.62, 2.48, 1.68, 1.88, 1.55, 3.06, 1.3];
    const after = [0.878, 0.647, 0.598, 2.05, 1.06, 1.29, 1.06, 3.14, 1.29];
    const { positive, p } = signedRankTest(before.map((score, i) => score - after[i]));
    assertEquals(positive, 40);
    assertAlmostEquals(p / 2, 0.01953, 1e-5);
  });

  it("stays exact with ties and zeros, as SciPy's permutation method is", () => {
    assertEquals(signedRankTest([15, -7, 5, 20, 0, -9, 17, -12, 5, -10]), { positive: 27, negative: 18, p: 0.6328125 });
  });

  it("agrees with SciPy's normal approximation on many tied differences", () => {
    const { negative, p } = signedRankTest(Array.from({ length: 400 }, (_, i) => i * 7 % 11 - 4));
    assertEquals(negative, 21298);
    assertAlmostEquals(p, 2.567165931228387e-9, 1e-14);
  });

  it("gives 1 when everything ties", () => {
    assertEquals(signedRankTest([0, 0, 0]).p, 1);
  });
});

describe("the confidence interval", () => {
  it("matches Student's sleep data, the worked example of R's t.test", () => {
    const { value, low, high } = meanEstimate([1.2, 2.4, 1.3, 1.3, 0, 1, 1.8, 0.8, 4.6, 1.4])!;
    assertEquals([value, low!, high!].map((end) => end.toFixed(6)), ["1.580000", "0.700114", "2.459886"]);
  });

  it("is absent for one value", () => {
    assertEquals(geometricEstimate([1]), { value: 1, low: null, high: null });
  });
});

describe("simulated solvers", () => {
  /** How often B, whose scores are `factor` times A's, is called different, and how often the interval holds `factor`. */
  function simulate(cases: number, factor: number, rounds: number) {
    const random = new Random(cases);
    const score = (size: number) => Math.round(size * (1 + 0.1 * random.fraction() ** 3));
    let different = 0;
    let covered = 0;
    for (let round = 0; round < rounds; round++) {
      const pairs = Array.from({ length: cases }, () => {
        const size = 10 ** (2 + 4 * random.fraction());
        return { a: { score: score(size), bound: null }, b: { score: score(size * factor), bound: null } } as Pair;
      });
      const { winner, ratio } = comparePairs(pairs, "maximize");
      if (winner !== "none") different++;
      if (ratio!.low! <= factor && factor <= ratio!.high!) covered++;
    }
    return { different: different / rounds, covered: covered / rounds };
  }

  for (const cases of [20, 150]) {
    it(`are called different about 5% of the time when they are equal, on ${cases} cases`, () => {
      const { different, covered } = simulate(cases, 1, 2000);
      assertAlmostEquals(different, 0.05, 0.015);
      assertAlmostEquals(covered, 0.95, 0.015);
    });
  }

  it("are told apart when one is 2% better", () => {
    assert(simulate(150, 1.02, 100).different > 0.95);
  });
});

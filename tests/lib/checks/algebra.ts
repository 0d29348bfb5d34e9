import {
  determinant,
  findRecurrence,
  linearRecurrence,
  matrixInverse,
  matrixPower,
  matrixProduct,
  matrixRank,
  solveLinear,
} from "../../../lib/algorithms/matrix.ts";
import { invMod, powMod } from "../../../lib/algorithms/math.ts";
import { seriesExp, seriesInverse, seriesLog, seriesPower } from "../../../lib/algorithms/power_series.ts";
import {
  andConvolution,
  orConvolution,
  subsetConvolution,
  subsetMobius,
  subsetZeta,
  supersetMobius,
  supersetZeta,
  xorConvolution,
} from "../../../lib/algorithms/subsets.ts";
import { BigXorBasis, XorBasis } from "../../../lib/algorithms/xor_basis.ts";
import { mulMod } from "../../../lib/host/numbers.ts";
import type { Random } from "../../../lib/kit/random.ts";
import { ascending, expect, expectItems, expectRefusal, indexes, randomBits, randomItems, sumOf } from "./expect.ts";

const PRIMES = [998244353, 1000000007, 2147483647];

function randomResidues(random: Random, length: number, modulus: number) {
  return randomItems(random, length, 0, modulus - 1);
}

function innerProduct(a: number[], b: number[], modulus: number) {
  return sumOf(a.map((item, i) => mulMod(item, b[i], modulus))) % modulus;
}

function naiveProduct(a: number[][], b: number[][], modulus: number) {
  return a.map((row) => b[0].map((_, j) => innerProduct(row, b.map((other) => other[j]), modulus)));
}

function naiveDeterminant(a: number[][], modulus: number): number {
  if (a.length === 0) return 1;
  const minors = a.map((_, j) => naiveDeterminant(a.slice(1).map((row) => row.filter((_, k) => k !== j)), modulus));
  return innerProduct(a[0].map((item, j) => j % 2 === 0 ? item : -item), minors, modulus);
}

function identity(n: number): number[][] {
  return indexes(n).map((i) => indexes(n).map((j) => i === j ? 1 : 0));
}

export function checkMatrix(random: Random) {
  for (let round = 0; round < 120; round++) {
    const modulus = [2, 3, 5, ...PRIMES][round % 6];
    const [n, m, k] = randomItems(random, 3, 1, 4);
    const matrix = (height: number, width: number) => indexes(height).map(() => randomResidues(random, width, modulus));
    const a = matrix(n, m);
    const b = matrix(m, k);
    expect("matrixProduct", matrixProduct(a, b, modulus).join(";"), naiveProduct(a, b, modulus).join(";"));

    const square = matrix(n, n);
    let power = identity(n);
    for (let i = 0; i < round % 11; i++) power = naiveProduct(power, square, modulus);
    expect("matrixPower", matrixPower(square, round % 11, modulus).join(";"), power.join(";"));
    expect("determinant", determinant(square, modulus), naiveDeterminant(square, modulus));
    const inverse = matrixInverse(square, modulus);
    expect("whether there is an inverse", inverse !== undefined, naiveDeterminant(square, modulus) !== 0);
    if (inverse) expect("matrixInverse", naiveProduct(square, inverse, modulus).join(";"), identity(n).join(";"));

    if (modulus > 5) continue;
    const target = randomResidues(random, n, modulus);
    const image = (x: number[]) => a.map((row) => innerProduct(row, x, modulus)).join();
    const images = indexes(modulus ** m)
      .map((code) => image(indexes(m).map((i) => Math.floor(code / modulus ** i) % modulus)));
    expect("matrixRank", modulus ** matrixRank(a, modulus), new Set(images).size);
    const found = solveLinear(a, target, modulus);
    const count = images.filter((other) => other === target.join()).length;
    expect("the number of solutions", found ? modulus ** found.kernel.length : 0, count);
    if (!found) continue;
    expect("a solution's image", image(found.solution), target.join());
    expect("the kernel's rank", matrixRank(found.kernel, modulus), found.kernel.length);
    for (const vector of found.kernel) expect("the kernel's image", image(vector), images[0]);
  }
  const row = indexes(1500).map((i) => -1 - i % 3);
  const long = matrixProduct([row], row.map((item) => [item]), 2147483647);
  expect("a long sum of the largest residues", long[0][0], 500 * (1 + 4 + 9));
  expect("a power by a bigint", matrixPower([[3]], 10n ** 18n)[0][0], powMod(3, 10n ** 18n, 998244353));
  expectRefusal("row 0 has 2 items, expected 1", () => determinant([[1, 2]]));

  for (const d of [0, 1, 2, 3, 7, 30, 32]) {
    for (const modulus of [2, ...PRIMES]) {
      const coefficients = randomResidues(random, d, modulus);
      const terms = randomResidues(random, d, modulus);
      while (terms.length < 140) terms.push(innerProduct(coefficients, terms.slice().reverse(), modulus));
      const found = findRecurrence(terms, modulus);
      if (modulus > 2) expectItems("findRecurrence", found, coefficients);
      expect("whether the recurrence is no longer", found.length <= d, true);
      for (const k of [0, d, 64, 127, random.below(140)]) {
        expect("linearRecurrence", linearRecurrence(terms, found, k, modulus), terms[k]);
      }
    }
  }
  expect("a far term", linearRecurrence([1], [3], 10n ** 18n), powMod(3, 10n ** 18n, 998244353));
  expect("a far Fibonacci number", linearRecurrence([0, 1], [1, 1], 1e15), matrixPower([[1, 1], [1, 0]], 1e15)[0][1]);
  expectItems("the recurrence of a late term", findRecurrence([0, 0, 0, 1, 0, 0, 0, 0]), [0, 0, 0, 0]);
}

function naiveSeriesProduct(a: number[], b: number[], modulus: number) {
  return a.map((_, k) => innerProduct(a.slice(0, k + 1), b.slice(0, k + 1).reverse(), modulus));
}

export function checkPowerSeries(random: Random) {
  for (const modulus of [131, ...PRIMES]) {
    for (const n of [0, 1, 2, 3, 8, 33, 64, 65, 131]) {
      const one: number[] = indexes(n).map((i) => i === 0 ? 1 : 0);
      const f = randomItems(random, n + 1, 1, modulus - 1);
      const inverse = Array.from(seriesInverse(f, n, modulus));
      expectItems("a series times its inverse", naiveSeriesProduct(inverse, f, modulus), one);

      // The exponential g of h has g' = h' g.
      const h = f.map((coefficient, i) => i === 0 ? 0 : coefficient);
      const slope = h.slice(1).map((coefficient, i) => mulMod(coefficient, i + 1, modulus));
      const g = [1];
      for (let k = 1; k < n; k++) {
        g.push(mulMod(innerProduct(g.slice().reverse(), slope, modulus), invMod(k, modulus), modulus));
      }
      expectItems("seriesExp", seriesExp(h, n, modulus), g.slice(0, n));
      expectItems("seriesLog", seriesLog(g, n, modulus), h.slice(0, n));

      const base = f.map((coefficient, i) => i < n % 3 ? 0 : coefficient);
      let power = one;
      for (let exponent = 0; exponent < 4; exponent++, power = naiveSeriesProduct(power, base, modulus)) {
        expectItems("seriesPower", seriesPower(base, exponent, n, modulus), power);
      }
    }
  }
  expectItems("a power by the modulus", seriesPower([2, 1], 998244353n, 3), [2, 0, 0]);
  expectItems("a high power of x", seriesPower([0, 1], 10n ** 18n, 3), [0, 0, 0]);
  expectItems("the zeroth power of nothing", seriesPower([0], 0, 2), [1, 0]);
  expectRefusal("the constant term is 2, expected 1", () => seriesLog([2], 3));
  expectRefusal("the length is 8, expected a whole number from 0 to 7", () => seriesExp([0, 1], 8, 7));
}

export function checkSubsets(random: Random) {
  for (let n = 0; n <= 5; n++) {
    const masks = indexes(1 << n);
    const items = randomItems(random, 1 << n, -9, 9);
    const values = items.slice();
    subsetZeta(values, (a, b) => a + b);
    expectItems("subsetZeta", values, masks.map((mask) => sumOf(items.filter((_, i) => (i & mask) === i))));
    subsetMobius(values, (a, b) => a - b);
    supersetZeta(values, (a, b) => a + b);
    expectItems("supersetZeta", values, masks.map((mask) => sumOf(items.filter((_, i) => (i & mask) === mask))));
    supersetMobius(values, (a, b) => a - b);
    expectItems("supersetMobius", values, items);

    for (const modulus of [1, 9, ...PRIMES]) {
      const a = randomResidues(random, 1 << n, modulus);
      const b = randomResidues(random, 1 << n, modulus).map((item) => 0 - item);
      const naive = (join: (i: number, j: number) => number) => {
        const sums = masks.map(() => 0);
        for (const i of masks) {
          for (const j of masks) if (join(i, j) >= 0) sums[join(i, j)] += mulMod(a[i], b[j], modulus);
        }
        return sums.map((sum) => sum % modulus);
      };
      expectItems("orConvolution", orConvolution(a, b, modulus), naive((i, j) => i | j));
      expectItems("andConvolution", andConvolution(a, b, modulus), naive((i, j) => i & j));
      expectItems("xorConvolution", xorConvolution(a, b, modulus), naive((i, j) => i ^ j));
      expectItems("subsetConvolution", subsetConvolution(a, b, modulus), naive((i, j) => i & j ? -1 : i | j));
    }
  }
  expectRefusal("the length is 3, expected a power of two", () => subsetZeta([1, 2, 3], (a, b) => a + b));
}

export function checkXorBasis(random: Random) {
  for (let round = 0; round < 60; round++) {
    const bits = [3, 6, 31, 33, 53, 64][round % 6];
    const small = new XorBasis();
    const big = new BigXorBasis();
    let span = [0n];
    for (let step = 0; step < 6; step++) {
      const value = step === 3 ? span[random.below(span.length)] : randomBits(random, bits);
      const grows = !span.includes(value);
      if (grows) span = [...span, ...span.map((other) => other ^ value)].sort(ascending);
      const mask = randomBits(random, bits);
      const masked = span.map((other) => other ^ mask).sort(ascending);
      const index = random.below(span.length);
      const expected = [masked[0], masked[masked.length - 1], span[index]];
      expect("add", big.add(value), grows);
      expect("has", big.has(mask), span.includes(mask));
      expect("the size of the span", 2 ** [...big].length, span.length);
      expectItems("minXor, maxXor and at", [big.minXor(mask), big.maxXor(mask), big.at(BigInt(index))], expected);
      if (bits > 53) continue;
      expect("add of a number", small.add(Number(value)), grows);
      const found = [small.minXor(Number(mask)), small.maxXor(Number(mask)), small.at(index)];
      expectItems("the same of numbers", found.map((other) => BigInt(other)), expected);
    }
  }
  expectRefusal("the index is 2, expected less than 2^1", () => new XorBasis([5]).at(2));
}

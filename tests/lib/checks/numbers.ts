import { Binomials } from "../../../lib/algorithms/binomials.ts";
import { convolution, convolutionLl } from "../../../lib/algorithms/convolution.ts";
import {
  abs,
  ceilDiv,
  crt,
  floorDiv,
  floorSum,
  gcd,
  invMod,
  iroot,
  isqrt,
  lcm,
  max,
  min,
  powMod,
} from "../../../lib/algorithms/math.ts";
import { ModInt } from "../../../lib/algorithms/modint.ts";
import { discreteLog, divisors, factorize, isPrime, primitiveRoot, totient } from "../../../lib/algorithms/primes.ts";
import { primesUpTo, Sieve } from "../../../lib/algorithms/sieve.ts";
import { mulMod } from "../../../lib/host/numbers.ts";
import type { Random } from "../../../lib/kit/random.ts";
import { expect, expectItems, expectRefusal, indexes, randomBits, randomItems } from "./expect.ts";

const MODULI = [1, 2, 7, 65537, 1 << 30, 998244353, 1000000007, 2013265921, 2147483647];

function reduced(value: bigint, modulus: number) {
  return Number((value % BigInt(modulus) + BigInt(modulus)) % BigInt(modulus));
}

/** A number within ±2^52, often at an edge of the residues. */
function operand(random: Random, modulus: number) {
  const kind = random.below(4);
  if (kind === 0) return modulus * random.between(-1, 1) + random.between(-2, 2);
  if (kind === 1) return random.between(-1000000, 1000000) * 4294967296 + random.bits();
  return kind === 2 ? random.bits() : random.below(Math.min(modulus, 2147483647));
}

export function checkModInt(random: Random) {
  for (const modulus of MODULI) {
    const mint = new ModInt(modulus);
    for (let step = 0; step < 500; step++) {
      const a = operand(random, modulus);
      const b = operand(random, modulus);
      expect("add", mint.add(a, b), reduced(BigInt(a) + BigInt(b), modulus));
      expect("sub", mint.sub(a, b), reduced(BigInt(a) - BigInt(b), modulus));
      expect("neg", mint.neg(a), reduced(-BigInt(a), modulus));
      expect("mul", mint.mul(a, b), reduced(BigInt(a) * BigInt(b), modulus));
      expect("of", mint.of(BigInt(a) * BigInt(b)), mint.mul(a, b));
      expect("pow", mint.pow(a, 3), reduced(BigInt(a) * BigInt(a) * BigInt(a), modulus));
      if (gcd(b, modulus) === 1) expect("div", mint.mul(mint.div(a, b), b), mint.of(a));
    }
  }
  expectRefusal("6 has no inverse modulo 9", () => new ModInt(9).inv(6));
}

export function checkMath(random: Random) {
  for (const modulus of [...MODULI, 2147483648, 4294967311, 2251799813685119]) {
    for (let step = 0; step < 200; step++) {
      const a = operand(random, modulus);
      const b = operand(random, modulus);
      expect("mulMod", mulMod(a, b, modulus), reduced(BigInt(a) * BigInt(b), modulus));
      expect("powMod", powMod(a, step % 9, modulus), reduced(BigInt(a) ** BigInt(step % 9), modulus));
      if (gcd(a, modulus) === 1) expect("invMod", mulMod(a, invMod(a, modulus), modulus), 1 % modulus);
    }
    const twice = powMod(powMod(3, 1e15, modulus), 1e9 + 1, modulus);
    expect("powMod by a bigint", powMod(3, 1000000001000000000000000n, modulus), twice);
  }
  for (let step = 0; step < 300; step++) {
    const [a, b] = randomItems(random, 2, -30, 30);
    const divisors = indexes(31).filter((d) => d > 0 && a % d === 0 && b % d === 0);
    expect("gcd", gcd(a, b), a === 0 && b === 0 ? 0 : divisors[divisors.length - 1]);
    expect("lcm", lcm(a, b) * gcd(a, b), Math.abs(a * b));

    const moduli = randomItems(random, step % 4, 1, 8);
    const remainders = randomItems(random, step % 4, -9, 9);
    const fits = indexes(1680).filter((x) => moduli.every((modulus, i) => (x - remainders[i]) % modulus === 0));
    const [solution, period] = crt(remainders, moduli);
    expectItems("crt", [solution, period], fits.length === 0 ? [0, 0] : [fits[0], fits[1] - fits[0]]);

    const n = random.below(40);
    const m = step % 2 === 0 ? random.between(1, 20) : 4294967295 - random.below(1 << 30);
    const slope = operand(random, m);
    const offset = operand(random, m);
    let sum = 0n;
    for (let i = 0; i < n; i++) {
      const height = BigInt(slope) * BigInt(i) + BigInt(offset);
      sum += (height - BigInt(reduced(height, m))) / BigInt(m);
    }
    expect("floorSum", floorSum(n, m, slope, offset), sum);
  }
  // For coprime a and m, the sum over one period is (a - 1)(m - 1) / 2.
  expect("a large floorSum", floorSum(4294967291, 4294967291, 2654435769, 0), 2654435768n * 2147483645n);
  expect("a large crt", crt([-1, -1], [94906249, 94906247])[0], 94906249 * 94906247 - 1);
  checkBigMath(random);
}

function checkBigMath(random: Random) {
  for (let step = 0; step < 300; step++) {
    const a = randomBits(random, 1 + step % 90) * BigInt(random.between(-1, 1) | 1);
    const b = (randomBits(random, 1 + step % 64) + 1n) * BigInt(random.between(-1, 1) | 1);
    const modulus = b < 0n ? -b : b;
    const residue = (x: bigint) => (x % modulus + modulus) % modulus;
    expectItems("min, max and abs", [min(a, b, a), max(a, b), abs(b)], [a < b ? a : b, a < b ? b : a, modulus]);
    const floor = ((b < 0n ? -a : a) - residue(b < 0n ? -a : a)) / modulus;
    expectItems("floorDiv and ceilDiv", [floorDiv(a, b), ceilDiv(a, b)], [floor, floor * b === a ? floor : floor + 1n]);
    if (step % 90 < 53 && step % 64 < 52) {
      const quotients = [floorDiv(Number(a), Number(b)), ceilDiv(Number(a), Number(b))];
      expectItems("the same of numbers", quotients.map((x) => BigInt(x)), [floor, ceilDiv(a, b)]);
    }
    const common = gcd(a, b);
    expect("whether the gcd divides both", common > 0n && a % common === 0n && b % common === 0n, true);
    const coprime = modulus / common;
    expect("invMod of bigints", (a / common * invMod(a / common, coprime) - 1n) % coprime, 0n);
    expect("lcm of bigints", lcm(a, b) * common, abs(a * b));
    expect("powMod of bigints", powMod(a, step % 5, modulus), residue(a ** BigInt(step % 5)));
    const other = 6n * (randomBits(random, 60) + 1n);
    const period = lcm(modulus, other);
    expect("crt of bigints", crt([a, a], [modulus, other]).join(), `${(a % period + period) % period},${period}`);

    const k = step % 3 === 0 ? 2 : 2 + step % 13;
    const root = randomBits(random, 1 + step % (step % 2 === 0 ? 26 : 90)) + 2n;
    const powers = [-1n, 0n, 1n].map((offset) => root ** BigInt(k) + offset);
    expectItems("iroot", powers.map((n) => k === 2 ? isqrt(n) : iroot(n, k)), [root - 1n, root, root]);
    if (powers[2] >= 2n ** 53n) continue;
    expectItems("iroot of numbers", powers.map((n) => BigInt(iroot(Number(n), k))), [root - 1n, root, root]);
  }
  expectItems("small roots", [isqrt(0), isqrt(1), isqrt(3), iroot(7, 1), iroot(1e15, 1e9)], [0, 1, 1, 7, 1]);
  expect("the inverse by Fermat", powMod(3n, 2n ** 61n - 3n, 2n ** 61n - 1n), invMod(3n, 2n ** 61n - 1n));
  expectRefusal("the divisor is 0", () => floorDiv(1, 0));
}

export function checkPrimes(random: Random) {
  const sieve = new Sieve(5000);
  for (let n = 0; n <= 5000; n++) expect("isPrime", isPrime(n), sieve.isPrime(n));
  for (const n of [1, 41 * 41, 43 * 47, ...randomItems(random, 60, 1, 5000)]) {
    expect("factorize", factorize(n).join(";"), sieve.factorize(n).join(";"));
    expectItems("divisors", divisors(n), sieve.divisors(n));
    expect("totient", totient(n), indexes(n).filter((x) => gcd(x, n) === 1).length);
  }
  // These pass the test for many small bases.
  for (const n of [3215031751n, 4759123141n, 341550071728321n, 3825123056546413051n]) {
    expect("isPrime of a pseudoprime", isPrime(n), false);
  }
  expect("isPrime of the largest", isPrime(2n ** 64n - 59n), true);
  const primes = [2n, 41n, 43n, 1009n, 65537n, 1000003n, 299210837n, 2147483647n, 4294967291n];
  for (let round = 0; round < 40; round++) {
    let n = 1n;
    const exponents = primes.map(() => 0);
    for (const i of round === 0 ? [8, 8] : randomItems(random, 1 + round % 6, 0, primes.length - 1)) {
      if (n * primes[i] >= 2n ** 64n) continue;
      n *= primes[i];
      exponents[i]++;
    }
    const powers = primes.map((prime, i) => `${prime},${exponents[i]}`).filter((_, i) => exponents[i] > 0).join(";");
    expect("factorize of a bigint", factorize(n).join(";"), powers);
    if (n < 2n ** 53n) expect("factorize of a large number", factorize(Number(n)).join(";"), powers);
  }
  for (let modulus = 1; modulus <= 100; modulus++) {
    const powersOf = (base: number) => indexes(modulus).map((k) => powMod(base, k, modulus));
    for (const base of randomItems(random, 3, 0, modulus)) {
      const powers = powersOf(base);
      for (const target of [random.below(modulus), powers[random.below(modulus)], powers[modulus >> 4]]) {
        expect("discreteLog", discreteLog(base, target, modulus), powers.indexOf(target));
      }
    }
    if (!sieve.isPrime(modulus)) continue;
    const root = indexes(modulus).findIndex((base) => base > 0 && new Set(powersOf(base)).size === modulus - 1);
    expect("primitiveRoot", primitiveRoot(modulus), root);
  }
  expect("a large discreteLog", discreteLog(3, powMod(3, 987654321, 998244353), 998244353), 987654321);
  expectRefusal("n is 0, expected at least 1", () => factorize(0));
}

function exactProduct(a: number[], b: number[]) {
  const product = indexes(a.length > 0 && b.length > 0 ? a.length + b.length - 1 : 0).map(() => 0n);
  for (let i = 0; i < a.length; i++) for (let j = 0; j < b.length; j++) product[i + j] += BigInt(a[i]) * BigInt(b[j]);
  return product;
}

export function checkConvolution(random: Random) {
  for (const [n, m] of [[0, 3], [1, 1], [2, 1], [24, 90], [25, 25], [32, 33], [33, 33], [100, 70]]) {
    // 641 has roots of order 128 and no more; 4097 = 17 × 241 only looks as if it had them.
    for (const modulus of [...MODULI, 641, 4097]) {
      const a = indexes(n).map(() => operand(random, modulus));
      const b = indexes(m).map(() => operand(random, modulus));
      expectItems("convolution", convolution(a, b, modulus), exactProduct(a, b).map((item) => reduced(item, modulus)));
    }
    const a = randomItems(random, n, -9000000, 9000000);
    const b = randomItems(random, m, -9000000, 9000000);
    expectItems("convolutionLl", convolutionLl(a, b), exactProduct(a, b).map((item) => Number(item)));
    const [c, d] = [a, b].map((items) => items.map((item) => item * 150 + 1));
    const big = convolutionLl(c.map((item) => BigInt(item)), d.map((item) => BigInt(item)));
    expectItems("convolutionLl of bigints", big, exactProduct(c, d));
  }
  const largest = Number.MAX_SAFE_INTEGER;
  expectItems("the largest items", convolutionLl([largest, -largest], [1]), [largest, -largest]);
}

export function checkSieve(random: Random) {
  const isPrimeByTrial = (n: number) => {
    for (let d = 2; d * d <= n; d++) if (n % d === 0) return false;
    return n >= 2;
  };
  const primes = indexes(130000).filter(isPrimeByTrial);
  for (const limit of [...indexes(40), 288, 289, 361, 60059, 60060, 60061, 120121, 129999]) {
    expectItems("primesUpTo", primesUpTo(limit), primes.filter((prime) => prime <= limit));
  }
  const sieve = new Sieve(2209);
  for (let n = 0; n <= 2209; n++) expect("isPrime", sieve.isPrime(n), isPrimeByTrial(n));
  for (const n of [1, 2048, 2209, ...randomItems(random, 100, 1, 2209)]) {
    const divisors = indexes(n + 1).filter((d) => d > 0 && n % d === 0);
    expectItems("divisors", sieve.divisors(n), divisors);
    expectItems("the primes of factorize", sieve.factorize(n).map(([prime]) => prime), divisors.filter(isPrimeByTrial));
    expect("factorize", sieve.factorize(n).reduce((product, [prime, exponent]) => product * prime ** exponent, 1), n);
  }
  expectRefusal("n is 2210, expected a whole number from 0 to 2209", () => sieve.isPrime(2210));
}

export function checkBinomials() {
  for (const modulus of [61, 998244353, 2147483647]) {
    const binomials = new Binomials(60, modulus);
    let row = [1];
    for (let n = 0; n <= 60; n++) {
      let ordered = 1;
      for (let k = 0; k <= n; k++) {
        expect("choose", binomials.choose(n, k), row[k]);
        expect("permute", binomials.permute(n, k), ordered);
        ordered = ordered * (n - k) % modulus;
      }
      expectItems("choose out of range", [binomials.choose(n, -1), binomials.choose(n, n + 1)], [0, 0]);
      expect("inverseFactorial", mulMod(binomials.factorial(n), binomials.inverseFactorial(n), modulus), 1);
      const above = [0, ...row, 0];
      row = indexes(n + 2).map((k) => (above[k] + above[k + 1]) % modulus);
    }
  }
  expectRefusal("the modulus is 7, expected a whole number from 8 to 2147483647", () => new Binomials(7, 7));
}

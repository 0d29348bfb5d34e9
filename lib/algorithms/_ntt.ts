/**
 * Convolution by the number-theoretic transform, for a modulus below 2^30.
 *
 * A step splits a polynomial modulo x^2h - r² into its remainders modulo x^h - r and x^h + r, so a whole block shares
 * one root and no bit reversal is needed.
 *
 * @module
 */
import { mulMod } from "../host/numbers.ts";
import { addMod, multiplyEach, scaleAll, scaleMod, subMod } from "./_modular.ts";
import { inverse, power } from "./_number_theory.ts";

/** Half of all bases serve for a prime, so a modulus for which none below this does is given up on. */
const NON_RESIDUE_LIMIT = 100;

/** A root of unity of order `size`, a power of two from 2 up; 0 if the transform cannot use this modulus. */
export function rootOfUnity(size: number, modulus: number): number {
  if (modulus >= 1 << 30 || modulus < 3 || (modulus - 1) % size !== 0) return 0;
  for (let base = 2; base < NON_RESIDUE_LIMIT; base++) {
    const root = power(base % modulus, Math.trunc((modulus - 1) / size), modulus);
    if (power(root, size >> 1, modulus) === modulus - 1) return root;
  }
  return 0;
}

/** Replaces `a` by its cyclic convolution with `b`, and spoils `b`. Both hold residues, and `root` has their order. */
export function convolveCyclic(a: Int32Array, b: Int32Array, root: number, modulus: number): void {
  const roots = blockRoots(a.length, root, modulus);
  transform(a, roots, modulus);
  transform(b, roots, modulus);
  multiplyEach(a, b, modulus);
  scaleAll(a, inverse(a.length, modulus), modulus);
  transformBack(a, blockRoots(a.length, inverse(root, modulus), modulus), modulus);
}

/**
 * For each of `parities`, keeps only the terms of that parity in the series `p / q`, and halves their degrees: a step of
 * Bostan and Mori's method. Both stay transformed between steps. `root` has order `size`, at least twice their lengths.
 */
export function halveSeries(
  p: Int32Array,
  q: Int32Array,
  parities: number[],
  size: number,
  root: number,
  modulus: number,
): void {
  const half = size >> 1;
  const roots = blockRoots(size, root, modulus);
  const inverseRoots = blockRoots(size, inverse(root, modulus), modulus);
  const twists = new Int32Array(half).fill(inverse(half, modulus));
  for (let i = 1; i < half; i++) twists[i] = mulMod(twists[i - 1], root, modulus);
  // Items 2i and 2i + 1 of a transform are its values at ±roots[i]. Its first half is the transform of half the size.
  const tops = new Int32Array(size);
  const bottoms = new Int32Array(size);
  tops.set(p);
  bottoms.set(q);
  transform(tops, roots, modulus);
  transform(bottoms, roots, modulus);
  for (const parity of parities) {
    for (let i = 0; i < half; i++) {
      const plus = mulMod(tops[2 * i], bottoms[2 * i + 1], modulus);
      const minus = mulMod(tops[2 * i + 1], bottoms[2 * i], modulus);
      tops[i] = parity === 0 ? addMod(plus, minus, modulus) : mulMod(plus - minus + modulus, inverseRoots[i], modulus);
      bottoms[i] = mulMod(bottoms[2 * i], bottoms[2 * i + 1], modulus);
    }
    for (const values of [tops, bottoms]) {
      const second = values.copyWithin(half, 0, half).subarray(half);
      transformBack(second, inverseRoots, modulus);
      multiplyEach(second, twists, modulus);
      transform(second, roots, modulus);
    }
  }
  transformBack(tops, inverseRoots, modulus);
  transformBack(bottoms, inverseRoots, modulus);
  p.set(tops.subarray(0, p.length));
  q.set(bottoms.subarray(0, q.length));
  // Each step doubled p.
  scaleAll(p, inverse(mulMod(size, power(2, parities.length, modulus), modulus), modulus), modulus);
  scaleAll(q, inverse(size, modulus), modulus);
}

/** The root of each block: the first `size / 2` powers of `root`, in bit-reversed order. */
function blockRoots(size: number, root: number, modulus: number): Int32Array {
  const roots = new Int32Array(size >> 1);
  roots[0] = 1;
  for (let known = 1, exponent = size >> 2; known < roots.length; known <<= 1, exponent >>= 1) {
    const factor = power(root, exponent, modulus);
    for (let i = 0; i < known; i++) roots[known + i] = scaleMod(roots[i], factor, factor / modulus, modulus);
  }
  return roots;
}

function transform(values: Int32Array, roots: Int32Array, modulus: number): void {
  const reciprocal = 1 / modulus;
  for (let half = values.length >> 1; half > 0; half >>= 1) {
    for (let block = 0, start = 0; start < values.length; block++, start += 2 * half) {
      const root = roots[block];
      const ratio = root * reciprocal;
      for (let i = start; i < start + half; i++) {
        const low = values[i];
        const high = scaleMod(values[i + half], root, ratio, modulus);
        values[i] = addMod(low, high, modulus);
        values[i + half] = subMod(low, high, modulus);
      }
    }
  }
}

/** Undoes {@linkcode transform}, given the inverse roots, but leaves each value times the length. */
function transformBack(values: Int32Array, roots: Int32Array, modulus: number): void {
  const reciprocal = 1 / modulus;
  for (let half = 1; half < values.length; half <<= 1) {
    for (let block = 0, start = 0; start < values.length; block++, start += 2 * half) {
      const root = roots[block];
      const ratio = root * reciprocal;
      for (let i = start; i < start + half; i++) {
        const low = values[i];
        const high = values[i + half];
        values[i] = addMod(low, high, modulus);
        values[i + half] = scaleMod((low - high + modulus) | 0, root, ratio, modulus);
      }
    }
  }
}

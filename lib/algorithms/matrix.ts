/**
 * Matrices and linear recurrences, modulo a number below 2^31. A matrix is an array of rows of equal length, whose items
 * are whole numbers within ±2^53. No argument is changed. What divides, which is all but products, powers and
 * `linearRecurrence`, requires a prime modulus.
 *
 * @example
 * ```ts
 * import { assertEquals } from "@std/assert";
 * import { determinant, findRecurrence, linearRecurrence, matrixPower, solveLinear } from "podium/algorithms/matrix.ts";
 *
 * assertEquals(matrixPower([[1, 1], [1, 0]], 10), [[89, 55], [55, 34]]);
 * assertEquals(determinant([[2, 1], [3, 5]]), 7);
 * assertEquals(solveLinear([[1, 1], [1, -1]], [5, 1]), { solution: [3, 2], kernel: [] });
 * assertEquals(findRecurrence([0, 1, 1, 2, 3, 5]), [1, 1]);
 * assertEquals(linearRecurrence([0, 1], [1, 1], 10n ** 18n, 1000000007), 209783453);
 * ```
 *
 * @module
 */
import { type float, mulMod, toFloat } from "../host/numbers.ts";
import { checkInteger } from "./_arithmetic.ts";
import { transformSize, truncatedProduct } from "./_cyclic_convolution.ts";
import {
  addMultiple,
  checkModulus,
  DEFAULT_MODULUS,
  dotMod,
  reduced,
  reduceSum,
  residues,
  scaleAll,
  subMod,
  TERMS_PER_REDUCTION,
} from "./_modular.ts";
import { halveSeries, rootOfUnity } from "./_ntt.ts";
import { inverse } from "./_number_theory.ts";

type Rows = ArrayLike<ArrayLike<number>>;

/** `a × b`. Requires that `a` has as many columns as `b` has rows. O(nmk). */
export function matrixProduct(a: Rows, b: Rows, modulus: number = DEFAULT_MODULUS): number[][] {
  const width = widthOf(b);
  const result = new Int32Array(a.length * width);
  multiply(flatten(a, b.length, false, modulus), flatten(b, width, true, modulus), a.length, width, result, modulus);
  return rowsOf(result, a.length, width);
}

/** A square matrix to the power `exponent`. Requires `exponent ≥ 0`. O(n³ log exponent). */
export function matrixPower(a: Rows, exponent: number | bigint, modulus: number = DEFAULT_MODULUS): number[][] {
  checkInteger("the exponent", exponent, exponent, 0);
  const n = a.length;
  const baseColumns = flatten(a, n, true, modulus);
  const result = new Int32Array(n * n);
  for (let i = 0; i < n; i++) result[i * n + i] = 1 % modulus;
  const rows = result.slice();
  const columns = result.slice();
  for (const bit of exponent.toString(2)) {
    rows.set(result);
    for (let i = 0; i < n; i++) for (let j = 0; j < n; j++) columns[j * n + i] = rows[i * n + j];
    multiply(rows, columns, n, n, result, modulus);
    if (bit === "0") continue;
    rows.set(result);
    multiply(rows, baseColumns, n, n, result, modulus);
  }
  return rowsOf(result, n, n);
}

/** The determinant of a square matrix. O(n³). */
export function determinant(a: Rows, modulus: number = DEFAULT_MODULUS): number {
  const { pivots, scale } = eliminate(workingRows(a, a.length, 0, modulus), a.length, modulus);
  return pivots.length === a.length ? scale : 0;
}

/** The rank. O(nm × rank). */
export function matrixRank(a: Rows, modulus: number = DEFAULT_MODULUS): number {
  return eliminate(workingRows(a, widthOf(a), 0, modulus), widthOf(a), modulus).pivots.length;
}

/** The inverse of a square matrix, if it has one. O(n³). */
export function matrixInverse(a: Rows, modulus: number = DEFAULT_MODULUS): number[][] | undefined {
  const n = a.length;
  const rows = workingRows(a, n, n, modulus);
  for (let i = 0; i < n; i++) rows[i][n + i] = 1 % modulus;
  const { pivots } = eliminate(rows, n, modulus);
  if (pivots.length < n) return undefined;
  substitute(rows, pivots, modulus);
  return rows.map((row) => Array.from(row.subarray(n)));
}

/**
 * The `x` with `a × x = b`, if there are any: one `solution`, to which any combination of the vectors of `kernel` may be
 * added. O(nm × rank + m²).
 */
export function solveLinear(
  a: Rows,
  b: ArrayLike<number>,
  modulus: number = DEFAULT_MODULUS,
): { solution: number[]; kernel: number[][] } | undefined {
  if (b.length !== a.length) throw new RangeError(`the right side has ${b.length} items, expected ${a.length}`);
  const width = widthOf(a);
  const rows = workingRows(a, width, 1, modulus);
  for (let i = 0; i < rows.length; i++) rows[i][width] = reduced(b[i], modulus);
  const { pivots } = eliminate(rows, width, modulus);
  if (rows.some((row, i) => i >= pivots.length && row[width] !== 0)) return undefined;
  substitute(rows, pivots, modulus);
  const solution = new Array<number>(width).fill(0);
  for (let i = 0; i < pivots.length; i++) solution[pivots[i]] = rows[i][width];
  const kernel: number[][] = [];
  for (let free = 0; free < width; free++) {
    if (pivots.includes(free)) continue;
    const vector = new Array<number>(width).fill(0);
    vector[free] = 1;
    for (let i = 0; i < pivots.length; i++) vector[pivots[i]] = subMod(0, rows[i][free], modulus);
    kernel.push(vector);
  }
  return { solution, kernel };
}

/**
 * Term `k` of the sequence that starts with `initial`, and goes on by `a[i] = c[0] × a[i - 1] + c[1] × a[i - 2] + …` for
 * the d `coefficients`. Requires `k ≥ 0`, and d initial terms or more; it reads the first d. O(d log d log k).
 */
export function linearRecurrence(
  initial: ArrayLike<number>,
  coefficients: ArrayLike<number>,
  k: number | bigint,
  modulus: number = DEFAULT_MODULUS,
): number {
  checkModulus(modulus);
  checkInteger("k", k, k, 0);
  const d = coefficients.length;
  if (initial.length < d) throw new RangeError(`there are ${initial.length} initial terms, expected at least ${d}`);
  if (d === 0) return 0;
  // Bostan and Mori: the series is p / q. Multiplying both by q(-x) makes q even, so half of the terms can be dropped.
  const q = new Int32Array(d + 1).fill(1 % modulus);
  for (let i = 0; i < d; i++) q[i + 1] = subMod(0, reduced(coefficients[i], modulus), modulus);
  const p = truncatedProduct(residues(initial, d, modulus), q, d, modulus);
  const bits = Array.from(k.toString(2), (digit) => digit === "1" ? 1 : 0);
  const size = transformSize(2 * d + 1);
  const root = rootOfUnity(size, modulus);
  if (root !== 0) halveSeries(p, q, bits.splice(32 - Math.clz32(d >> 1)).reverse(), size, root, modulus);
  for (let at = bits.length - 1; at >= 0; at--) {
    // Coefficients past what is left of k no longer matter.
    const needed = at < 30 ? 2 << at : Infinity;
    const mirrored = q.map((coefficient, i) => i % 2 === 0 ? coefficient : subMod(0, coefficient, modulus));
    const numerator = truncatedProduct(p, mirrored, Math.min(2 * d, needed), modulus);
    const denominator = truncatedProduct(q, mirrored, Math.min(2 * d + 1, needed), modulus);
    for (let i = bits[at]; i < numerator.length; i += 2) p[i >> 1] = numerator[i];
    for (let i = 0; i < denominator.length; i += 2) q[i >> 1] = denominator[i];
  }
  return p[0];
}

/**
 * The Berlekamp-Massey algorithm: the fewest coefficients, as for {@linkcode linearRecurrence}, that `terms` follow.
 * 2d terms are enough to tell d coefficients. O(n²).
 */
export function findRecurrence(terms: ArrayLike<number>, modulus: number = DEFAULT_MODULUS): number[] {
  checkModulus(modulus);
  const n = terms.length;
  const backwards = residues(terms, n, modulus).reverse();
  // Polynomials whose product with the terms is zero from their degree on: the present one, and the last shorter one,
  // with the term where that failed and the inverse of its error.
  const present = new Int32Array(n + 1).fill(1, 0, 1);
  let degree = 0;
  let last = present.slice(0, 1);
  let failedAt = -1;
  let lastInverse = 1;
  for (let i = 0; i < n; i++) {
    const error = dotMod(present, 0, backwards, n - 1 - i, degree + 1, modulus);
    if (error === 0) continue;
    const before = 2 * degree <= i ? present.slice(0, degree + 1) : undefined;
    addMultiple(present, i - failedAt, last, 0, mulMod(modulus - error, lastInverse, modulus), modulus);
    if (before === undefined) continue;
    degree = i + 1 - degree;
    last = before;
    failedAt = i;
    lastInverse = inverse(error, modulus);
  }
  return Array.from(present.subarray(1, degree + 1), (coefficient) => subMod(0, coefficient, modulus));
}

function widthOf(a: Rows): number {
  return a.length === 0 ? 0 : a[0].length;
}

function checkMatrix(a: Rows, width: number, modulus: number): void {
  checkModulus(modulus);
  for (let i = 0; i < a.length; i++) {
    if (a[i].length !== width) throw new RangeError(`row ${i} has ${a[i].length} items, expected ${width}`);
  }
}

/** The items reduced, row after row or column after column. */
function flatten(a: Rows, width: number, byColumns: boolean, modulus: number): Int32Array {
  checkMatrix(a, width, modulus);
  const items = new Int32Array(a.length * width);
  for (let i = 0; i < a.length; i++) {
    for (let j = 0; j < width; j++) items[byColumns ? j * a.length + i : i * width + j] = reduced(a[i][j], modulus);
  }
  return items;
}

function rowsOf(items: Int32Array, height: number, width: number): number[][] {
  const rows: number[][] = [];
  for (let i = 0; i < height; i++) {
    const row = new Array<number>(width).fill(0);
    for (let j = 0; j < width; j++) row[j] = items[i * width + j];
    rows.push(row);
  }
  return rows;
}

/** Writes the product of two flat matrices to `result`, row after row. It works on 2 × 2 items, to halve the reads. */
function multiply(
  rows: Int32Array,
  columns: Int32Array,
  height: number,
  width: number,
  result: Int32Array,
  modulus: number,
): void {
  const inner = Math.trunc(rows.length / Math.max(1, height));
  for (let top = 0; top < height; top += 2) {
    const bottom = Math.min(top + 1, height - 1);
    for (let left = 0; left < width; left += 2) {
      const right = Math.min(left + 1, width - 1);
      let [a, b, c, d] = [0, 0, 0, 0];
      for (let done = 0; done < inner; done += TERMS_PER_REDUCTION) {
        let nearA: float = a, nearB: float = b, nearC: float = c, nearD: float = d;
        const end = Math.min(inner, done + TERMS_PER_REDUCTION);
        for (let k = done; k < end; k++) {
          const upper = rows[top * inner + k];
          const lower = rows[bottom * inner + k];
          const first = columns[left * inner + k];
          const second = columns[right * inner + k];
          a = (a + Math.imul(upper, first)) | 0;
          b = (b + Math.imul(upper, second)) | 0;
          c = (c + Math.imul(lower, first)) | 0;
          d = (d + Math.imul(lower, second)) | 0;
          nearA += toFloat(upper) * first;
          nearB += toFloat(upper) * second;
          nearC += toFloat(lower) * first;
          nearD += toFloat(lower) * second;
        }
        a = reduceSum(a, nearA, modulus);
        b = reduceSum(b, nearB, modulus);
        c = reduceSum(c, nearC, modulus);
        d = reduceSum(d, nearD, modulus);
      }
      result[top * width + left] = a;
      result[top * width + right] = b;
      result[bottom * width + left] = c;
      result[bottom * width + right] = d;
    }
  }
}

/** The rows reduced, each with `extra` zeros after it. */
function workingRows(a: Rows, width: number, extra: number, modulus: number): Int32Array[] {
  checkMatrix(a, width, modulus);
  return Array.from(a, (row) => residues(row, width + extra, modulus));
}

/**
 * Gaussian elimination on the first `width` columns. Row `i` then starts with a 1 in column `pivots[i]`, and the rest
 * are zero there. `scale` is what the determinant was divided by.
 */
function eliminate(rows: Int32Array[], width: number, modulus: number): { pivots: number[]; scale: number } {
  const pivots: number[] = [];
  let scale = 1 % modulus;
  for (let column = 0; column < width; column++) {
    const top = pivots.length;
    let found = top;
    while (found < rows.length && rows[found][column] === 0) found++;
    if (found === rows.length) continue;
    const pivot = rows[found];
    rows[found] = rows[top];
    rows[top] = pivot;
    scale = mulMod(scale, found === top ? pivot[column] : modulus - pivot[column], modulus);
    scaleAll(pivot, inverse(pivot[column], modulus), modulus);
    for (let i = top + 1; i < rows.length; i++) cancel(rows[i], pivot, column, modulus);
    pivots.push(column);
  }
  return { pivots, scale };
}

/** Clears the columns above the pivots too. */
function substitute(rows: Int32Array[], pivots: number[], modulus: number): void {
  for (let top = pivots.length - 1; top > 0; top--) {
    for (let i = 0; i < top; i++) cancel(rows[i], rows[top], pivots[top], modulus);
  }
}

function cancel(row: Int32Array, pivot: Int32Array, column: number, modulus: number): void {
  if (row[column] !== 0) addMultiple(row, 0, pivot, column, modulus - row[column], modulus);
}

/**
 * Preloaded into a program whose arithmetic `instrument.ts` has turned into calls. Each call does the operation, and
 * notes the first time that its site loses digits or bits.
 *
 * @module
 */

/** What happened at a site. It is one line of JSON in the file that `PODIUM_PROBE_LOG` names. */
export interface Report {
  site: number;
  /** The operands, or the text that was read. */
  operands: string[];
  result: string;
}

const SAFE = Number.MAX_SAFE_INTEGER;
/** An operand from here on, such as `Number.MAX_SAFE_INTEGER`, stands for infinity. */
const SENTINEL = 9e15;
const reported = new Set<number>();

function report(site: number, result: number, ...operands: unknown[]): void {
  if (reported.has(site)) return;
  reported.add(site);
  const text = Number.isInteger(result) ? `${BigInt(result)}` : `${result}`;
  const line = JSON.stringify({ site, operands: operands.map(String), result: text } satisfies Report);
  Deno.writeTextFileSync(Deno.env.get("PODIUM_PROBE_LOG")!, `${line}\n`, { append: true });
}

/** Notes a `result` that is past 2^53, if whole operands gave it and it is not the `exact` one. */
function rounded(site: number, result: number, a: number, b: number, exact: (a: bigint, b: bigint) => bigint): void {
  const isWhole = (value: unknown): boolean =>
    Number.isInteger(+(value as number)) && Math.abs(value as number) < SENTINEL;
  if (reported.has(site) || !Number.isFinite(result) || !isWhole(a) || !isWhole(b)) return;
  if (exact(BigInt(+a), BigInt(+b)) !== BigInt(result)) report(site, result, a, b);
}

function isLarge(result: unknown): boolean {
  return typeof result === "number" && (result > SAFE || result < -SAFE);
}

/** Whether a value is a number that does not fit in 32 bits, signed or else `unsigned` too. */
function isWide(value: unknown, unsigned = false): boolean {
  return typeof value === "number" && (value >= (unsigned ? 2 ** 32 : 2 ** 31) || value < -(2 ** 31)) &&
    Math.abs(value) < Infinity;
}

function isMask(value: number): boolean {
  return value >= 0 && value < 2 ** 31;
}

function arithmetic(operate: (a: number, b: number) => number): (site: number, a: number, b: number) => number {
  return (site, a, b) => {
    const result = operate(a, b);
    if (isLarge(result)) rounded(site, result, a, b, operate as never);
    return result;
  };
}

function bitwise(
  operate: (a: number, b: number) => number,
  drops: (a: number, b: number) => boolean,
): (site: number, a: number, b: number) => number {
  return (site, a, b) => {
    const result = operate(a, b);
    if (typeof result === "number" && drops(a, b)) report(site, result, a, b);
    return result;
  };
}

const PROBE = {
  "+": arithmetic((a, b) => a + b),
  "-": arithmetic((a, b) => a - b),
  "*": arithmetic((a, b) => a * b),
  "**": arithmetic((a, b) => a ** b),
  // The low bits of a wide number are right, and a mask wants no others.
  "&": bitwise((a, b) => a & b, (a, b) => (isWide(a, true) || isWide(b, true)) && !isMask(a) && !isMask(b)),
  "|": bitwise((a, b) => a | b, (a, b) => isWide(a, b !== 0) || isWide(b, true)),
  "^": bitwise((a, b) => a ^ b, (a, b) => isWide(a, true) || isWide(b, true)),
  "<<": bitwise((a, b) => a << b, (a, b) => b >= 0 && isWide(a * 2 ** b, true)),
  ">>": bitwise((a, b) => a >> b, (a, b) => isWide(a) || (b >= 32 && a >> b !== Math.floor(a / 2 ** b))),
  ">>>": bitwise((a, b) => a >>> b, (a, b) => isWide(a, true) || (b >= 32 && a >>> b !== 0)),
  "~": (site: number, a: number): number => (isWide(a) && report(site, ~~a, a), ~a),
  /** `parse`, but watching for a whole number that it cannot hold. */
  parser: (site: number, parse: (...values: unknown[]) => number) => (...values: unknown[]): number => {
    const result = parse(...values);
    if (isLarge(result) && typeof values[0] !== "number" && /^\s*[+-]?\d+\s*$/.test(`${values[0]}`)) {
      report(site, result, `${values[0]}`.trim());
    }
    return result;
  },
};

Object.assign(globalThis, { __podium: PROBE });

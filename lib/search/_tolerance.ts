import { ln } from "../kit/math.ts";

const BITS = 10;

/** Evenly spaced quantiles of -ln(uniform), so that a step needs no logarithm. */
const TOLERANCES = new Float64Array(1 << BITS).map((_, i) => -ln((i + 0.5) / (1 << BITS)));

/** The largest loss to accept, from 32 random bits. A loss is within it with probability `exp(-loss / temperature)`. */
export function toleranceOf(bits: number, temperature: number): number {
  return temperature * TOLERANCES[bits >>> (32 - BITS)];
}

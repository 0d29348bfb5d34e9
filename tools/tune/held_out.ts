import { UsageError } from "../base/errors.ts";
import { seededCases } from "../problem/cases.ts";
import type { Case } from "../problem/problem.ts";
import { type Seed, toSeed } from "../problem/seeds.ts";

/** Fewer cases than this can hardly show a difference. */
const MIN_CHECK_SEEDS = 10;
/** Of case files, every so many is kept from the search. */
const HELD_OUT_STEP = 3;

/** Splits cases into those to tune on, and others to check the winner on: further seeds, or some of the files. */
export function splitCases(cases: Case[], checkSeeds?: Seed[]): { tuning: Case[]; heldOut: Case[] } {
  const [{ problem, seed, family }] = cases;
  if (cases.some((testCase) => testCase.problem !== problem)) {
    throw new UsageError("these cases are of several problems; tune takes one");
  }
  if (checkSeeds === undefined && seed === undefined) {
    if (cases.length < HELD_OUT_STEP) {
      throw new UsageError(
        `tune needs ${HELD_OUT_STEP} cases or more, to keep some for the check; add cases or --seeds`,
      );
    }
    const isHeld = (index: number): boolean => index % HELD_OUT_STEP === HELD_OUT_STEP - 1;
    return { tuning: cases.filter((_, i) => !isHeld(i)), heldOut: cases.filter((_, i) => isHeld(i)) };
  }
  const seeds = checkSeeds ??
    Array.from(
      { length: Math.max(cases.length, MIN_CHECK_SEEDS) },
      (_, i) => toSeed(BigInt(cases.at(-1)!.seed!) + BigInt(1 + i)),
    );
  const tuned = new Set(cases.map(({ seed }) => seed));
  const both = seeds.find((one) => tuned.has(one));
  if (both !== undefined) throw new UsageError(`--check-seeds has ${both}, which is tuned on; expected other seeds`);
  return { tuning: cases, heldOut: seededCases(problem, seeds, family) };
}

/** The passes over typed IR, in order. Leaving out those that optimise changes only the size and the speed. */
import type { Fn } from "../ir/ir.ts";
import { verify } from "../ir/verify.ts";
import { reachedFrom } from "../ir/walk.ts";
import { Ranges } from "../ranges/ranges.ts";
import type { Guessing } from "../specialise/analysis.ts";
import type { TypedProgram } from "../specialise/specialise.ts";
import { removeBoundsChecks } from "./bounds.ts";
import { convertIncrements, convertUpdates, dropUnlikelySides, threadTests } from "./branches.ts";
import { fuseCopies } from "./copies.ts";
import { removeDeadCode } from "./dead_code.ts";
import { fuseArithmetic, fuseGuesses, fuseLiterals, fusePrints, fuseReserves, fuseTexts } from "./fuse.ts";
import { splitGuards } from "./guards.ts";
import { hoistChecks } from "./hoist.ts";
import { inline } from "./inline.ts";
import { packKeys } from "./keys.ts";
import { foldBranches, foldByRanges } from "./known_results.ts";
import { findLetters } from "./letters.ts";
import { removeStaleCalls, resolve } from "./resolve.ts";
import { findGlobals, localise, remakeClosures } from "./scopes.ts";
import {
  foldConstants,
  forwardFields,
  forwardVariables,
  nameValues,
  reloadAssigned,
  simplifyControl,
} from "./simplify.ts";
import { fuseUpdates } from "./updates.ts";

/** What one round removes may let the next inline more. */
const MOST_ROUNDS = 5;

/** How to run the passes. */
export interface PassOptions {
  guessing: Guessing;
  optimises: boolean;
  /** Whether it is the half that should run, so that speed counts for more than size. */
  isFirstHalf: boolean;
  /** Whether each index must be checked where it is used, so that a bad one can be reported. */
  keepsChecks: boolean;
  /** Whether to verify the IR after each pass. */
  verifies: boolean;
}

/** Runs the passes, and returns the functions that are left, the first of which starts the program. */
export function optimise(
  { main, catches }: TypedProgram,
  { guessing, optimises, isFirstHalf, keepsChecks, verifies }: PassOptions,
): { functions: Fn[]; ranges: Ranges } {
  removeStaleCalls(main);
  let functions = reachedFrom(main);
  /** Runs a pass over the whole program. */
  const run = <A extends unknown[], T>(pass: (functions: Fn[], ...rest: A) => T, ...rest: A): T => {
    const result = pass(functions, ...rest);
    if (verifies) reachedFrom(main).forEach((fn) => verify(fn, pass.name));
    return result;
  };
  /** Takes each function through some passes. Those that come after the ranges are given them. */
  const each = (...passes: ((fn: Fn, ranges: Ranges) => void)[]): void => {
    for (const fn of functions) {
      for (const pass of passes) {
        pass(fn, ranges!);
        if (verifies) verify(fn, pass.name);
      }
    }
  };
  const clean = (): void => {
    each(foldConstants, foldBranches);
    run(removeDeadCode, { errors: catches, guesses: !!ranges });
    functions = reachedFrom(main);
  };
  let ranges: Ranges | undefined = undefined;

  each(resolve);
  clean();
  if (optimises) {
    for (let round = 0; round < MOST_ROUNDS; round++) {
      run(findGlobals);
      if (!round) run(remakeClosures);
      if (!run(inline) && round) break;
      functions = reachedFrom(main);
      run(localise);
      each(forwardVariables, simplifyControl);
      clean();
      each(fuseLiterals, foldConstants);
      run(forwardFields);
      if (!round) clean();
    }
    clean();
    each(threadTests, fuseGuesses, simplifyControl, foldConstants);
    each(fuseUpdates, fuseArithmetic, fuseTexts, reloadAssigned);
    clean();
    run(packKeys, guessing);
    run(findLetters, guessing);
  }
  ranges = new Ranges(functions, guessing);
  if (optimises) {
    run(removeBoundsChecks, ranges);
    for (let round = 0; round < 2; round++) each(foldConstants, foldByRanges, foldConstants, foldBranches);
    clean();
    each(simplifyControl, fuseCopies);
    if (isFirstHalf && !keepsChecks && !guessing.isUnchecked) {
      run(hoistChecks, ranges, guessing);
      each(foldByRanges);
    }
    if (isFirstHalf) run(splitGuards, ranges);
    functions = reachedFrom(main);
    each(dropUnlikelySides, convertIncrements, convertUpdates, nameValues, foldConstants, fusePrints);
    clean();
    each(fuseReserves);
  }
  run(localise);
  return { functions, ranges };
}

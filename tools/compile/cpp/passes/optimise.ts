/** The passes over typed IR, in order. Leaving out those that optimise changes only the size and the speed. */
import type { Fn } from "../ir/ir.ts";
import type { Slot } from "../ir/types.ts";
import { verify } from "../ir/verify.ts";
import { reachedFrom, walk } from "../ir/walk.ts";
import { Ranges } from "../ranges/ranges.ts";
import type { Guessing } from "../specialise/analysis.ts";
import { removeBoundsChecks } from "./bounds.ts";
import { foldBranches, foldByRanges } from "./known_results.ts";
import type { TypedProgram } from "../specialise/specialise.ts";
import { removeDeadCode } from "./dead_code.ts";
import { inline } from "./inline.ts";
import { removeStaleCalls, resolve } from "./resolve.ts";
import { findGlobals, localise } from "./scopes.ts";
import {
  foldConstants,
  forwardFields,
  forwardVariables,
  fuseArithmetic,
  fuseGuesses,
  fuseLiterals,
  fusePrints,
  nameValues,
  reloadAssigned,
  simplifyControl,
} from "./simplify.ts";

/** What one round removes may let the next inline more. */
const MOST_ROUNDS = 5;

/** How to run the passes. */
export interface PassOptions {
  guessing: Guessing;
  optimises: boolean;
  /** Whether to verify the IR after each pass. */
  verifies: boolean;
}

function changedFields(functions: Fn[]): Set<Slot> {
  const slots = new Set<Slot>();
  for (const fn of functions) walk(fn.body, ({ op, slot }) => op === "setField" && slots.add(slot!));
  return slots;
}

/** Runs the passes, and returns the functions that are left, the first of which starts the program. */
export function optimise(
  { main, catches }: TypedProgram,
  { optimises, verifies, guessing }: PassOptions,
): { functions: Fn[]; ranges: Ranges } {
  removeStaleCalls(main);
  let functions = reachedFrom(main);
  const run = <T>(name: string, pass: (functions: Fn[]) => T): T => {
    const result = pass(functions);
    if (verifies) { for (const fn of reachedFrom(main)) verify(fn, name); }
    return result;
  };
  const each = (...passes: ((fn: Fn) => void)[]): void =>
    passes.forEach((pass) => run(pass.name, (all) => all.forEach(pass)));
  const clean = (): void => {
    functions = reachedFrom(main);
    each(foldConstants, foldBranches);
    run("removeDeadCode", (all) => removeDeadCode(all, catches));
    functions = reachedFrom(main);
  };

  each(resolve);
  clean();
  for (let round = 0, hasInlined = optimises; hasInlined; round++) {
    run("findGlobals", findGlobals);
    hasInlined = round < MOST_ROUNDS &&
      run("inline", (all) => inline(all, (fn) => (forwardVariables(fn), foldConstants(fn))));
    if (round && !hasInlined) break;
    functions = reachedFrom(main);
    run("localise", localise);
    each(forwardVariables, simplifyControl);
    clean();
    each(fuseLiterals, foldConstants);
    const changed = changedFields(functions);
    run("forwardFields", (all) => all.forEach((fn) => forwardFields(fn, changed)));
    if (!round) clean();
  }
  if (optimises) clean();
  if (optimises) each(fuseGuesses, simplifyControl, foldConstants, fuseArithmetic, reloadAssigned);
  clean();
  const ranges = new Ranges(functions, guessing);
  if (optimises) {
    run("removeBoundsChecks", (all) => removeBoundsChecks(all, ranges));
    for (let round = 0; round < 2; round++) {
      each(foldConstants);
      run("foldByRanges", (all) => all.forEach((fn) => foldByRanges(fn, ranges)));
      each(foldConstants, foldBranches);
    }
    clean();
    each(simplifyControl, nameValues, foldConstants, fusePrints);
    clean();
  }
  run("localise", localise);
  return { functions, ranges };
}

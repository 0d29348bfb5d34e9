/**
 * A read that finds nothing gives undefined. Where the program goes on to test that, it is dealt with on the spot.
 * Where it computes with it or stores it, the first half guesses that it does not happen, and so keeps plain types.
 */
import type { Instruction } from "../ir/ir.ts";
import * as K from "../ir/kinds.ts";
import { shapeOf, Trait, withTraits } from "../ir/types.ts";
import { type Frame, underlying } from "./frame.ts";
import { isMegamorphic } from "./megamorphic.ts";

function guessDefined(f: Frame, value: Instruction): Instruction {
  const isPromised = f.analysis.guessing.isUnchecked && value.op === "getItem" && !f.isPrelude;
  if ((f.mayGuess && !isMegamorphic(f, value.type)) || isPromised) return f.insist("expect", value, ~K.UNDEFINED);
  if (f.isPrelude) return value;
  // A guess that was withdrawn here must not be made again further on.
  return withoutGuess(f, value);
}

/** `value`, about which no guess will be made. */
export function withoutGuess(f: Frame, value: Instruction): Instruction {
  return value.type.kinds & K.UNDEFINED ? f.narrow(value, withTraits(value.type, Trait.Expected)) : value;
}

/** `value`, for a use that is no test. */
export function used(f: Frame, value: Instruction): Instruction {
  const { kinds, traits } = value.type;
  return kinds & K.UNDEFINED && !(traits & (Trait.Written | Trait.Expected)) ? guessDefined(f, value) : value;
}

/** `value`, as an operand of arithmetic, for which even an undefined that the program wrote is unlikely. */
export function computedWith(f: Frame, value: Instruction): Instruction {
  const { kinds, traits } = value.type;
  const isUnlikely = kinds & K.UNDEFINED && kinds !== K.UNDEFINED && !(traits & Trait.Expected);
  return isUnlikely ? guessDefined(f, value) : used(f, value);
}

/** `value`, about which no guess is made if it is read from an array with holes, since it is then likely to be one. */
export function expected(f: Frame, value: Instruction): Instruction {
  const { op, operands: [items] } = underlying(value);
  const mayBeHole = op === "getItem" && items.type.kinds === K.ARRAY && !(value.type.kinds & K.NUMBER) &&
    shapeOf(items.type, K.ARRAY).items.type.kinds & K.ABSENT;
  return mayBeHole ? f.narrow(value, withTraits(value.type, Trait.Written)) : value;
}

/**
 * `value`, for a comparison with another. An unchecked program has promised that the item of a typed array is there.
 */
export function compared(f: Frame, value: Instruction): Instruction {
  const isTyped = value.op === "getItem" && value.operands[0].type.kinds & K.TYPED;
  const isOwn = /^(user|library)$/.test(f.place.module.origin);
  return f.analysis.guessing.isUnchecked && isTyped && isOwn ? guessDefined(f, value) : tested(f, value);
}

/** `value`, for a test of whether it is there at all. */
export function probed(f: Frame, value: Instruction): Instruction {
  const { op, operands: [items] } = underlying(value);
  if (op === "getItem" && items.type.kinds === K.ARRAY) f.probed.add(shapeOf(items.type, K.ARRAY));
  return tested(f, value);
}

/** `value`, for a test. The function that gave it is told to pass on its failed reads. */
export function tested(f: Frame, value: Instruction): Instruction {
  const { op, target, blocks } = underlying(value);
  if (op === "call") f.analysis.instances.get(target!)!.isResultTested.set();
  if (op === "if") {
    for (const { result } of blocks) if (result) tested(f, result);
  }
  return value;
}

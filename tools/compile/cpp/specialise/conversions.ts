/** JavaScript's conversions. */
import type { Instruction } from "../ir/ir.ts";
import * as K from "../ir/kinds.ts";
import {
  BOOLEAN,
  constantOf,
  isConstant,
  isOnly,
  join,
  ofConstant,
  ofKinds,
  REAL,
  STRING,
  Trait,
  type Type,
  WHOLE,
} from "../ir/types.ts";
import { fail } from "./errors.ts";
import type { Frame } from "./frame.ts";
import { probed } from "./guesses.ts";
import { callPrelude } from "./modules.ts";

/** ToBoolean. */
export function truthy(f: Frame, value: Instruction): Instruction {
  const { type } = probed(f, value);
  if (isConstant(type)) return f.constant(!!constantOf(type));
  if (type.kinds === K.BOOLEAN) return value;
  const hasFalsyValues = type.kinds & (K.BOOLEAN | K.NUMBER | K.BIGINT | K.STRING);
  return hasFalsyValues ? f.add("truthy", [value], BOOLEAN) : f.is(value, ~K.NULLISH);
}

/** ToPrimitive. */
export function toPrimitive(f: Frame, value: Instruction, hint: "default" | "number" | "string"): Instruction {
  if (isOnly(value.type, K.PRIMITIVE)) return value;
  return f.dispatch(
    value,
    (part, kinds) =>
      kinds & K.PRIMITIVE ? part : f.narrow(callPrelude(f, "toPrimitive", part, f.constant(hint)), K.PRIMITIVE),
    [K.PRIMITIVE, K.ANY],
  );
}

/** `value`, or a TypeError if it has one of `kinds`. */
function without(f: Frame, value: Instruction, kinds: number, message: string): Instruction {
  if (!(value.type.kinds & kinds)) return value;
  f.branch(f.is(value, kinds), () => fail(f, "TypeError", message));
  return f.narrow(value, ~kinds);
}

/** ToNumber. */
export function toNumber(f: Frame, given: Instruction): Instruction {
  if (given.type.kinds === K.NUMBER) return given;
  const primitive = without(f, toPrimitive(f, given, "number"), K.SYMBOL, "Cannot convert a Symbol value to a number");
  const value = without(f, primitive, K.BIGINT, "Cannot convert a BigInt value to a number");
  if (value.type.kinds === K.NUMBER) return value;
  if (isConstant(value.type)) return f.constant(Number(constantOf(value.type)));
  return f.add("toNumber", [value], value.type.traits & Trait.Fraction ? REAL : WHOLE);
}

/** ToNumeric: a number or a bigint. */
export function toNumeric(f: Frame, given: Instruction): Instruction {
  const value = toPrimitive(f, given, "number");
  if (isOnly(value.type, K.NUMBER | K.BIGINT)) return value;
  return f.dispatch(value, (part, kinds) => kinds === K.BIGINT ? part : toNumber(f, part), [K.BIGINT, K.ANY]);
}

/** A primitive that is not a symbol, as which `value` goes into a string. */
export function toPrintable(f: Frame, value: Instruction, hint: "default" | "string" = "string"): Instruction {
  return without(f, toPrimitive(f, value, hint), K.SYMBOL, "Cannot convert a Symbol value to a string");
}

/** Whether a part leaves it possible that the whole is a word. */
function mayBeInName(type: Type): boolean {
  if (isOnly(type, K.NUMBER | K.BIGINT | K.NULLISH)) return false;
  return !isConstant(type) || /^\w+$/.test(`${constantOf(type)}`);
}

/** The texts of some printable primitives, joined. */
export function concat(f: Frame, all: Instruction[]): Instruction {
  const parts = all.filter(({ type }) => !isConstant(type) || constantOf(type) !== "");
  if (parts.every(({ type }) => isConstant(type))) {
    return f.constant(parts.map(({ type }) => `${constantOf(type)}`).join(""));
  }
  const [{ type }] = parts;
  if (parts.length === 1 && type.kinds === K.STRING) return parts[0];
  const choices = parts.filter(({ type }) => !isConstant(type));
  if (choices.length === 1 && choices[0].type.kinds === K.STRING && !choices[0].type.open) {
    const texts = choices[0].type.constants
      .map((chosen) => parts.map((part) => `${part === choices[0] ? chosen : constantOf(part.type)}`).join(""));
    return f.add("concat", parts, texts.map(ofConstant).reduce(join));
  }
  if (parts.length === 1 && type.kinds === K.NUMBER) return f.add("concat", parts, ofKinds(K.STRING));
  return f.add("concat", parts, parts.every(({ type }) => mayBeInName(type)) ? STRING : ofKinds(K.STRING, Trait.Text));
}

/** ToString. */
export function toText(f: Frame, value: Instruction): Instruction {
  return concat(f, [toPrintable(f, value)]);
}

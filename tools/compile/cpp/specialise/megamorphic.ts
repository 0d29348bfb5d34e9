/**
 * Keeps code that mixes all its values, as lodash's `cloneDeep` does, from growing without bound. In a thrifty analysis,
 * an operation on a value that may be almost anything is not unrolled where it stands, but calls one shared copy, like
 * V8's megamorphic stubs. The calls that pass such values share an instance too.
 */
import { type Closure, type Fn, type Instruction } from "../ir/ir.ts";
import * as K from "../ir/kinds.ts";
import { shapeIn, type Type } from "../ir/types.ts";
import { preludePath } from "../lower/sources.ts";
import { call } from "./calls.ts";
import type { Frame } from "./frame.ts";
import { tested, withoutGuess } from "./guesses.ts";
import { importValue } from "./modules.ts";

const SHARED = preludePath("shared");

/** The most functions or prototypes that an operation is unrolled for. */
const MOST_CASES = 5;

/** Whether a function is one of the shared operations. */
export function isShared({ place }: Fn): boolean {
  return place.module.path === SHARED;
}

/** Whether a type has objects among other kinds, or many functions or prototypes. */
export function hasManyCases(type: Type): boolean {
  const present = type.kinds & ~K.NULLISH;
  if (present & ~K.PRIMITIVE && present & (present - 1)) return true;
  return (shapeIn(type, K.OBJECT)?.prototypes ?? type.closures).length > MOST_CASES;
}

/** Whether a type has too many cases to tell apart here. */
export function isMegamorphic(f: Frame, type: Type): boolean {
  return f.analysis.isThrifty && hasManyCases(type);
}

/** Whether an operation on these values is to be shared. */
export function shares(f: Frame, ...values: Instruction[]): boolean {
  return f.analysis.isThrifty && !isShared(f.instance.source) && values.some(({ type }) => hasManyCases(type));
}

/** Among values of every kind, only such a function is taken to have a prototype. */
export function isLikelyConstructor({ source }: Closure): boolean {
  return source.form === "class" || source.form === "derived" || /^[A-Z]/.test(source.declaredName);
}

/** Calls a shared operation. It has a copy for each constant `key`. */
export function callShared(f: Frame, name: string, key: Instruction, ...values: Instruction[]): Instruction {
  const items = [key, ...values].map((value) => withoutGuess(f, tested(f, value)));
  return call(f, importValue(f, SHARED, name), { items });
}

/** Specialises the throwing of the runtime's own errors. */
import type { Instruction } from "../ir/ir.ts";
import * as K from "../ir/kinds.ts";
import type { Frame } from "./frame.ts";

/** In the order of the prelude's `Failure`. */
const FAILURES = ["Error", "TypeError", "RangeError", "SyntaxError", "ReferenceError"] as const;

/** Throws one of JavaScript's own errors. */
export function fail(f: Frame, error: typeof FAILURES[number], message: string): never {
  f.leave("primitive", [f.constant(FAILURES.indexOf(error)), f.constant(message)], { key: "fail" });
}

/** `value`, or a TypeError if it is undefined or null. `key` is the property that is wanted of it. */
export function present(f: Frame, value: Instruction, key = ""): Instruction {
  if (!(value.type.kinds & K.NULLISH)) return value;
  return f.insist("checked", value, ~K.NULLISH, f.analysis.readsErrors.isSet ? key : undefined);
}

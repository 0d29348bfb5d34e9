/** `Object.freeze`. It costs nothing unless a frozen value has the same shape as one that is changed. */
import { byKind } from "./conversions.ts";
import type { Frame } from "./frame.ts";
import { reading, type Term, writing } from "./terms.ts";

/** `Object.freeze(value)`. */
export function freeze(frame: Frame, value: Term): Term {
  return byKind(frame, value, (object, atom) => {
    if (atom.kind !== "object" && atom.kind !== "array") return object;
    atom.shape.note("isFrozen");
    if (!atom.shape.is("isChanged")) return object;
    atom.shape.note("hasIdentity");
    return writing("js::freeze($0)", object.type, object);
  });
}

/** `target`, which is of one kind and about to be changed. If it is frozen, the program stops. */
export function writable(target: Term): Term {
  const [atom] = target.type;
  if (!("shape" in atom) || !atom.shape.is("isFrozen")) return target;
  atom.shape.note("isChanged");
  return reading("js::unfrozen($0)", target.type, target);
}

/** Specialises loads and stores. */
import { type Annotation, closureConstant, type Instruction, type Scope, Variable } from "../ir/ir.ts";
import * as K from "../ir/kinds.ts";
import {
  ABSENT,
  constantOf,
  isConstant,
  isOnly,
  opened,
  REAL,
  shapeOf,
  type Slot,
  UNDEFINED,
  WHOLE,
} from "../ir/types.ts";
import { bound, merged } from "./environment.ts";
import { fail } from "./errors.ts";
import { type Frame, REFUSED } from "./frame.ts";
import { compared, expected, tested, used } from "./guesses.ts";

/** Whether nothing can change a captured variable between two points of this function but this function. */
function isFollowed(f: Frame, source: Variable): boolean {
  return !source.isReassigned || (!source.isChangedInside && source.scope!.owner === f.instance.source);
}

/** Stores in a typed variable. */
export function assign(f: Frame, variable: Variable, value: Instruction): void {
  variable.slot.add(value.type);
  f.perform("store", [value], { variable });
}

/** Reads a typed variable that is not followed from point to point. */
export function read(f: Frame, variable: Variable): Instruction {
  return f.add("load", [], variable.slot.type, { variable });
}

/** A typed variable for this point of the instance. */
export function localAt(f: Frame, name: string, site: string = f.site(name)): Variable {
  const { locals } = f.instance;
  if (!locals.has(site)) locals.set(site, Object.assign(new Variable(name), { isTemporary: f.isPrelude }));
  return locals.get(site)!;
}

/** Makes the captured variables of a scope. */
export function enter(f: Frame, source: Scope): void {
  if (!source.captured.length) return;
  f.perform("enter", [], { scope: f.analysis.scopeFor(f.instance, source) });
  for (const variable of source.captured.filter(({ startsAs }) => startsAs)) {
    const cell = f.analysis.cellFor(f.instance, variable);
    if (cell.slot.mayBeUnset.isSet) {
      assign(f, cell, f.constant(undefined, cell.startsAs === "undefined" ? UNDEFINED : ABSENT));
    }
  }
}

export function load(f: Frame, source: Variable): Instruction {
  const saved = source.isCaptured && f.analysis.restorer.variable(f, source);
  if (saved) return saved;
  if (source.fixed && !source.isReassigned) {
    return closureConstant(f.analysis.closureFor(f.instance, source.fixed), f.place);
  }
  const binding = f.environment.variables.get(source);
  if (!binding && !source.isCaptured) {
    if (source.startsAs) return f.constant(undefined);
    throw REFUSED;
  }
  if (f.isPrelude && binding && isConstant(binding.type)) return f.constant(constantOf(binding.type), binding.type);
  const variable = source.isCaptured ? f.analysis.cellFor(f.instance, source) : binding!.definitions[0];
  for (const other of binding?.definitions ?? []) variable.slot.merge(other.slot);
  const value = f.add("load", [], binding?.type ?? variable.slot.type, { variable });
  if (!source.isCaptured || isFollowed(f, source)) f.noteHolder(value, source);
  if (!(value.type.kinds & K.ABSENT)) return value;
  const isEarly = (): void => fail(f, "ReferenceError", `Cannot access '${source.name}' before initialization`);
  f.branch(f.is(value, K.ABSENT), isEarly);
  return f.narrow(value, ~K.ABSENT);
}

/** Stores in a variable of the source. `site` tells this store from others. */
export function store(f: Frame, source: Variable, given: Instruction, site: string): void {
  const value = source.isProbed ? expected(f, tested(f, given)) : (source.isTested ? compared : used)(f, given);
  // A counter would otherwise take another turn of each loop to lose its constant.
  const type = source.isReassigned && !f.isPackage ? opened(value.type, K.NUMBER | K.BIGINT) : value.type;
  const variable = source.isCaptured ? f.analysis.cellFor(f.instance, source) : localAt(f, source.name, site);
  variable.slot.add(type);
  variable.isTemporary ||= source.isTemporary;
  f.perform("store", [value], { variable });
  if (source.isCaptured && !isFollowed(f, source)) return;
  f.environment = bound(f.environment, source, { type, definitions: source.isCaptured ? [] : [variable] });
  f.noteHolder(value, source);
  f.attempts.forEach((seen, i) => f.attempts[i] = merged(seen, f.environment));
}

/** Applies `int` or `float` to a number, or to the items of an array. */
export function annotate(f: Frame, value: Instruction, annotation: Annotation | undefined): Instruction {
  if (typeof annotation === "object") {
    let { type } = value;
    for (let inner: Annotation = annotation; typeof inner === "object" && type.kinds & K.ARRAY; inner = inner.items) {
      const items: Slot = shapeOf(type, K.ARRAY).asList();
      if (typeof inner.items === "string") annotateSlot(items, inner.items);
      type = items.type;
    }
  }
  if (typeof annotation !== "string" || !isOnly(value.type, K.NUMBER | K.UNDEFINED)) return value;
  const number = used(f, value);
  if (number.type.kinds !== K.NUMBER) return number;
  const isAlreadySo = annotation === "int" && number.type.constants.length &&
    (Number(number.type.constants[0]) | 0) === number.type.constants[0];
  return isAlreadySo ? number : f.add("annotate", [number], annotation === "int" ? WHOLE : REAL, { annotation });
}

/** Has every number that is stored in a slot annotated. */
export function annotateSlot(slot: Slot, annotation: "int" | "float"): void {
  if (slot.find().annotation) return;
  slot.find().annotation = annotation;
  slot.find().changed();
}

/** Lets a slot hold `value`, and returns that as it is to be stored. */
export function storable(f: Frame, slot: Slot, given: Instruction): Instruction {
  const { annotation } = slot.find().read();
  const value = annotate(f, used(f, given), annotation);
  slot.add(value.type);
  return value;
}

/**
 * Specialises `for…of`. An array, a string or a table is gone through by a position, in a plain loop. Anything else
 * becomes an iterator of the prelude's internal protocol.
 */
import type { Instruction } from "../ir/ir.ts";
import * as K from "../ir/kinds.ts";
import { BOOLEAN, isOnly, shapeOf, STRING, WHOLE } from "../ir/types.ts";
import { preludePath } from "../lower/sources.ts";
import { heldBy, itemWithin, lengthOf } from "./arrays.ts";
import { call, callMethod, construct } from "./calls.ts";
import { attempt, caught, raise } from "./control.ts";
import { truthy } from "./conversions.ts";
import type { Build, Frame } from "./frame.ts";
import { used } from "./guesses.ts";
import { callPrelude, importValue } from "./modules.ts";
import { get, hasOddItems, mayFind } from "./properties.ts";
import { reachedPrototype } from "./prototypes.ts";
import { readTable } from "./tables.ts";

const [TABLE, ADVANCE, CLOSE] = ["table", "advance", "close"].map(K.slotKey);
const ITERATOR = `${K.SYMBOL_MARK}Symbol.iterator`;

function hasTable(f: Frame, object: Instruction): boolean {
  const slot = shapeOf(object.type, K.OBJECT).fields.get(TABLE);
  return !!slot && !slot.find().mayBeUnset.isSet && !mayFind(f, object, { name: ADVANCE });
}

/** Whether a value's way of iterating is the prelude's own. */
function isPlain(f: Frame, value: Instruction): boolean {
  let isSo = false;
  f.region(f.environment, () => {
    const { type } = get(f, value, f.constant(ITERATOR));
    isSo = isOnly(type, K.FUNCTION) && type.closures.every(({ source }) => source.place.module.origin === "prelude");
  });
  return isSo;
}

function isIndexed(f: Frame, value: Instruction, kind: number): boolean {
  if (kind !== K.ARRAY) return !!(kind & K.TYPED);
  const slot = f.isPrelude ? undefined : reachedPrototype(f, "Array")?.field(ITERATOR);
  const mayBeReplaced = slot && (slot.type.closures.length > 1 || slot.mayBeUnset.isSet);
  return !(shapeOf(value.type, kind).extension || mayBeReplaced) || isPlain(f, value);
}

/** What a loop goes through. */
export function iterate(f: Frame, iterable: Instruction): Instruction {
  return f.dispatch(used(f, iterable), (value, kind) => {
    if (kind === K.STRING || isIndexed(f, value, kind)) return heldBy(value), value;
    const isSole = iterable.type.kinds === K.OBJECT || isOnly(iterable.type, K.OBJECT | K.NULLISH);
    if (kind === K.OBJECT && isSole && hasTable(f, value) && isPlain(f, value)) return value;
    return kind & K.NULLISH
      ? callPrelude(f, "throwTypeError", f.constant("undefined is not iterable"))
      : f.narrow(callPrelude(f, "getIterator", value), K.OBJECT);
  });
}

/**
 * Something from which a pattern can read its first `count` items by index; or without a count, perhaps an `Unpacker`.
 */
export function unpack(f: Frame, iterable: Instruction, count?: Instruction): Instruction {
  return f.dispatch(used(f, iterable), (value, kind) => {
    if (kind & K.NULLISH) return callPrelude(f, "throwTypeError", f.constant("undefined is not iterable"));
    if (isIndexed(f, value, kind)) return value;
    if (count) return callPrelude(f, "firstItems", value, count);
    const newTarget = importValue(f, preludePath("iteration"), "Unpacker");
    return construct(f, newTarget, { items: [value], newTarget });
  });
}

type Step = "firstPosition" | "hasMore" | "current" | "nextPosition";

/** One step of a loop over `source`, which is at `position`. */
export function step(f: Frame, op: Step, source: Instruction, position: Instruction): Instruction {
  return f.dispatch(source, (value, kind) => {
    if (kind !== K.OBJECT) return indexedStep(f, op, value, position);
    if (hasTable(f, value)) return tableStep(f, op, value, position);
    if (op === "hasMore") return truthy(f, callMethod(f, value, ADVANCE));
    if (op !== "current") return f.constant(0);
    return callPrelude(f, "currentOf", value);
  });
}

function indexedStep(f: Frame, op: Step, items: Instruction, position: Instruction): Instruction {
  const isText = items.type.kinds === K.STRING;
  if (op === "firstPosition") return f.constant(0);
  if (op === "hasMore") return f.add("compare", [position, lengthOf(f, items)], BOOLEAN, { key: "<" });
  if (op === "current") {
    return isText
      ? f.add("primitive", [items, position], { ...STRING, traits: heldBy(items).traits }, { key: "letterAt" })
      : hasOddItems(f, items)
      ? get(f, items, position)
      : itemWithin(f, items, position);
  }
  return f.add("add", [
    position,
    isText ? f.add("primitive", [items, position], WHOLE, { key: "widthAt" }) : f.constant(1),
  ], WHOLE);
}

function tableStep(f: Frame, op: Step, holder: Instruction, position: Instruction): Instruction {
  if (op === "hasMore") return f.add("truthy", [position], BOOLEAN);
  if (op === "current") return callMethod(f, holder, K.slotKey("entry"), position);
  return readTable(f, "next", [
    get(f, holder, f.constant(TABLE)),
    op === "firstPosition" ? f.constant(0) : position,
  ]);
}

function needsClosing(f: Frame, source: Instruction): boolean {
  return !!(source.type.kinds & K.OBJECT) && mayFind(f, f.narrow(source, K.OBJECT), { name: CLOSE });
}

/** Tells an iterator that the loop is left early. */
export function close(f: Frame, source: Instruction): void {
  if (!needsClosing(f, source)) return;
  f.branch(f.is(source, K.OBJECT), () => {
    const self = f.narrow(source, K.OBJECT);
    const method = get(f, self, f.constant(CLOSE));
    f.branch(f.is(method, K.FUNCTION), () => void call(f, f.narrow(method, K.FUNCTION), { self, items: [] }));
  });
}

/** A loop's body, which closes its iterator if it throws. */
export function closing(f: Frame, source: Instruction, body: Build): void {
  if (!needsClosing(f, source) || !f.analysis.catches.isSet) return void body();
  attempt(f, body, () => {
    const error = caught(f);
    attempt(f, () => close(f, source), () => {}, false);
    raise(f, error);
  }, false);
}

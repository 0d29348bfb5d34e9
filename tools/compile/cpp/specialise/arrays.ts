/** Specialises the items of arrays, typed arrays and strings. An array is a tuple until something needs a list. */
import type { Instruction } from "../ir/ir.ts";
import * as K from "../ir/kinds.ts";
import {
  ABSENT,
  BIGINT,
  BOOLEAN,
  constantOf,
  isOnly,
  join,
  LETTER,
  MISSING,
  ofShape,
  only,
  opened,
  REAL,
  type Shape,
  shapeOf,
  Slot,
  type Type,
  UNDEFINED,
  WHOLE,
} from "../ir/types.ts";
import { toNumber } from "./conversions.ts";
import type { Frame } from "./frame.ts";
import { computedWith, used } from "./guesses.ts";
import { callPrelude } from "./modules.ts";
import { storable } from "./variables.ts";

/** A longer literal is a list from the start. */
const LONGEST_TUPLE = 16;
/** The same for `Array(length)`. */
const MOST_HOLES = 4;

/** The shape of an array; or nothing, for a typed array or a string. */
function arrayShape({ type }: Instruction): Shape | undefined {
  return type.kinds === K.ARRAY ? shapeOf(type, K.ARRAY) : undefined;
}

/** The slot of a tuple that an index is known to name. */
function tupleSlot(sequence: Instruction, index: Instruction): Slot | undefined {
  const at = constantOf(index.type);
  return typeof at === "number" ? arrayShape(sequence)?.tuple?.[at]?.find() : undefined;
}

/** What the places of a sequence hold, with absent for a hole. A tuple becomes a list. */
export function heldBy(sequence: Instruction): Type {
  const { kinds } = sequence.type;
  if (kinds === K.ARRAY) return arrayShape(sequence)!.asList().type;
  if (kinds === K.STRING) return LETTER;
  return K.kindName(kinds).startsWith("Big") ? BIGINT : K.kindName(kinds).startsWith("Float") ? REAL : WHOLE;
}

/** Lets a list hold `value`, and returns that as it is to be stored. */
export function storableItem(f: Frame, sequence: Instruction, value: Instruction): Instruction {
  const slot = arrayShape(sequence)?.asList();
  if (slot) return storable(f, slot, value);
  if (heldBy(sequence) !== BIGINT) return toNumber(f, computedWith(f, value));
  return value.type.kinds === K.BIGINT ? value : callPrelude(f, "toBigintItem", value);
}

/** An array literal. */
export function arrayOf(f: Frame, items: Instruction[], isList = false): Instruction {
  const shape = f.allocate(K.ARRAY + items.length * K.ANY, "", (made) => {
    if (!items.length) made.become("empty");
    if (!f.isPrelude) made.become("grows");
    if (!isList && items.length <= LONGEST_TUPLE) made.tuple = items.map(() => new Slot());
  });
  const operands = items.map((item, i) => storable(f, shape.root.tuple?.[i] ?? shape.root.items, item));
  return f.add("newArray", operands, ofShape(K.ARRAY, shape));
}

/** `new Array(length).fill(item)`; without an item, an array of holes. */
export function filledArray(f: Frame, length: Instruction, item?: Instruction): Instruction {
  const size = constantOf(length.type);
  if (!item && Number.isInteger(size) && Number(size) > 0 && Number(size) <= MOST_HOLES) {
    return arrayOf(f, Array.from({ length: Number(size) }, () => f.constant(undefined, ABSENT)));
  }
  const shape = f.allocate(K.ARRAY, "");
  if (size === 0) shape.become("grows");
  const given = item ?? f.constant(undefined, ABSENT);
  const filler = storable(f, shape.items, f.narrow(given, opened(given.type, K.NUMBER | K.BIGINT)));
  return f.add("filledArray", [length, filler], ofShape(K.ARRAY, shape));
}

/** The items of a tuple, each with its own type. */
export function itemsOf(f: Frame, array: Instruction): Instruction[] | undefined {
  return arrayShape(array)?.tuple?.map((slot) => defined(f, f.add("getField", [array], slot.type, { slot })));
}

export function lengthOf(f: Frame, sequence: Instruction): Instruction {
  const known = arrayShape(sequence)?.tuple ?? constantOf(sequence.type) as string | undefined;
  return known === undefined ? f.add("length", [sequence], WHOLE) : f.constant(known.length);
}

/** An index that may be undefined or null. Only a sparse array has items under those keys. */
function indexInto(f: Frame, sequence: Instruction, index: Instruction): Instruction {
  if (index.type.kinds === K.NUMBER || arrayShape(sequence)?.is("sparse")) return index;
  if (!(index.type.kinds & K.NULL)) return toNumber(f, index);
  return f.dispatch(index, (part, kinds) => kinds === K.NUMBER ? part : f.constant(-1), [K.NUMBER, K.ANY]);
}

/** `sequence[index]`. */
export function readItem(f: Frame, sequence: Instruction, index: Instruction): Instruction {
  const slot = tupleSlot(sequence, index);
  if (slot) return defined(f, f.add("getField", [sequence], slot.type, { slot }), MISSING);
  if (arrayShape(sequence)?.tuple && typeof constantOf(index.type) === "number") return f.constant(undefined, MISSING);
  const type = join(only(heldBy(sequence), ~K.ABSENT), MISSING);
  return f.add("getItem", [sequence, indexInto(f, sequence, index)], type);
}

/** `index in sequence`. */
export function hasItem(f: Frame, sequence: Instruction, index: Instruction): Instruction {
  if (arrayShape(sequence)?.tuple && typeof constantOf(index.type) === "number") {
    const slot = tupleSlot(sequence, index);
    return slot ? f.is(f.add("getField", [sequence], slot.type, { slot }), ~K.ABSENT) : f.constant(false);
  }
  heldBy(sequence);
  return f.add("has", [sequence, indexInto(f, sequence, index)], BOOLEAN);
}

/** An item that is known to be there. */
export function knownItem(f: Frame, sequence: Instruction, index: Instruction): Instruction {
  const slot = tupleSlot(sequence, index);
  if (slot) return f.narrow(f.add("getField", [sequence], slot.type, { slot }), ~K.ABSENT);
  return f.add("item", [sequence, index], only(heldBy(sequence), ~K.ABSENT));
}

/** What lies at an index within the length, with undefined for a hole. */
export function itemWithin(f: Frame, sequence: Instruction, index: Instruction): Instruction {
  return heldBy(sequence).kinds & K.ABSENT ? readItem(f, sequence, index) : knownItem(f, sequence, index);
}

/** Lets an array have holes, far indices and keys that are no indices. */
export function makeSparse(array: Instruction): void {
  const shape = arrayShape(array)!;
  shape.asList().add(ABSENT);
  shape.become("sparse");
}

/**
 * `sequence[index] = value`. A dense array is guessed to be written inside. If it grows, that may be just past its end,
 * or near it if it has holes.
 */
export function writeItem(f: Frame, sequence: Instruction, index: Instruction, value: Instruction): void {
  const slot = tupleSlot(sequence, index);
  if (slot) return void f.perform("setField", [sequence, storable(f, slot, value)], { slot });
  const item = storableItem(f, sequence, value);
  const shape = arrayShape(sequence);
  const isPromised = f.analysis.guessing.isUnchecked && !f.isPrelude;
  if (shape && !isPromised && !(f.mayGuess && index.type.kinds & K.NUMBER)) makeSparse(sequence);
  // As in `count[x] = (count[x] ?? 0) + 1`, which fills an array in any order.
  if (shape?.is("empty") && f.probed.has(shape)) shape.items.add(ABSENT);
  if (index.op === "length" || isPromised) shape?.become("grows");
  const guesses = !!shape && !shape.is("sparse");
  f.perform("setItem", [sequence, indexInto(f, sequence, index), item], {
    guesses,
    key: guesses && !shape.is("grows") ? "replace" : undefined,
  });
}

/** Replaces an item within the length. */
export function putItem(f: Frame, sequence: Instruction, index: Instruction, value: Instruction): void {
  const slot = tupleSlot(sequence, index);
  if (slot) f.perform("setField", [sequence, storable(f, slot, value)], { slot });
  else f.perform("put", [sequence, index, storableItem(f, sequence, value)]);
}

/** `delete array[index]`. */
export function deleteItem(f: Frame, array: Instruction, index: Instruction): void {
  arrayShape(array)!.asList().add(ABSENT);
  arrayShape(array)!.become("shrinks");
  if (arrayShape(array)!.is("sparse")) return void f.perform("changeArray", [array, index], { key: "erase" });
  const erase = (): void => void f.perform("put", [array, toNumber(f, index), f.constant(undefined, ABSENT)]);
  f.branch(hasItem(f, array, index), erase);
}

/** `array.length = length`. An array without holes is guessed not to grow by it. */
export function writeLength(f: Frame, array: Instruction, given: Instruction): void {
  const [items, length] = [arrayShape(array)!.asList(), toNumber(f, used(f, given))];
  arrayShape(array)!.become("shrinks");
  if (constantOf(length.type) === 0) return void f.perform("changeArray", [array, length], { key: "truncate" });
  if (!f.mayGuess) items.add(ABSENT);
  f.perform("changeArray", [array, length], { key: "resize", guesses: !(items.type.kinds & K.ABSENT) });
}

/**
 * The items of an array or a call, of which `spreads` tells those that stand for several; a spread of nothing is a
 * hole.
 */
export function withSpreads(
  f: Frame,
  parts: { value?: Instruction; isSpread: boolean }[],
): Instruction[] | { list: Instruction } {
  const expanded = parts.flatMap((part) => {
    const items = part.isSpread && part.value && itemsOf(f, part.value);
    return items ? items.map((value) => ({ value, isSpread: false })) : [part];
  });
  const first = expanded.findIndex(({ isSpread }) => isSpread);
  if (first < 0) return expanded.map(({ value }) => value!);
  if (expanded.length === 1 && expanded[0].value) return { list: callPrelude(f, "listOf", expanded[0].value) };
  const list = arrayOf(f, expanded.slice(0, first).map(({ value }) => value!), true);
  for (const { value, isSpread } of expanded.slice(first)) {
    if (isSpread && value) callPrelude(f, "appendAll", list, value);
    else f.perform("push", [list, storableItem(f, list, value ?? f.constant(undefined, ABSENT))]);
  }
  return { list };
}

/** Whether every item is a primitive that `join` can print as it is. */
export function holdsPrimitives(sequence: Instruction): boolean {
  return isOnly(heldBy(sequence), K.BOOLEAN | K.NUMBER | K.BIGINT | K.STRING);
}

/** The type of `item`, with undefined for a hole or a missing field. */
export function defined(f: Frame, value: Instruction, instead: Type = UNDEFINED): Instruction {
  return value.type.kinds & K.ABSENT ? f.add("defined", [value], join(only(value.type, ~K.ABSENT), instead)) : value;
}

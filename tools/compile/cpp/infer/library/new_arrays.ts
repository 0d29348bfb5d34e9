/** The ways to make an array or a typed array. */
import { type Expression, type Item, Use } from "../../syntax/tree.ts";
import { unchecked } from "../arithmetic.ts";
import { valueOf } from "../calls.ts";
import { asList, extended, inferArray, inferLength, lengthOnly, listOf, newList, storeItem } from "../collections.ts";
import { byKind, toInteger } from "../conversions.ts";
import type { Frame } from "../frame.ts";
import { constant, native, reading, sequence, type Term } from "../terms.ts";
import { isTyped, LENGTH, TYPED_ARRAYS, type TypedKind, UNDEFINED } from "../types.ts";
import { typedItems } from "./arrays.ts";
import { viewOf } from "./buffers.ts";
import type { Call, Library } from "./call.ts";

/** `Array(length).fill(value)`, which never has holes. */
export function fillNewArray(frame: Frame, made: Expression, items: Item[]): Term | undefined {
  const length = made.kind !== "object" && items.length < 2 && lengthOnly(made);
  if (!length) return undefined;
  const size = inferLength(frame, length, made);
  const value = items[0] ? valueOf(frame, items[0]) : constant(undefined);
  frame.site = made;
  const { type } = newList(frame);
  return native("$T::filled($0, $1)", type, size, storeItem(frame, type, value));
}

function newArray(call: Call): Term {
  const { frame, given } = call;
  if (given.length !== 1 || given[0].kind === "spread") return inferArray(frame, call.rest());
  const shape = newList(frame);
  return byKind(frame, frame.present(call.value(0)), (value, { kind }) => {
    if (kind !== "number") return listOf(frame, shape, [value]);
    shape.note("isMadeWithHoles");
    return native("$T::of_length($0)", shape.type, value);
  });
}

function arrayFrom(call: Call): Term {
  const { frame } = call;
  const source = call.take(0);
  const length = lengthOnly(source);
  const shape = newList(frame, "from");
  const result = { deliver: (value: Term): Term => storeItem(frame, shape.type, value), type: () => shape.itemType };
  if (length) {
    const size = inferLength(frame, length, source);
    const count = source.kind === "object" ? native("js::max<i64>($0, 0)", size.type, toInteger(frame, size)) : size;
    if (!call.has(1)) return native("$T::filled($0, $1)", shape.type, count, result.deliver(constant(undefined)));
    return reading("$T::generate($0, $1)", shape.type, count, call.callback(1, [UNDEFINED, LENGTH], result));
  }
  if (!call.has(1)) return extended(frame, shape, undefined, call.value(0));
  const { source: list, item } = asList(
    frame.collapse(extended(frame, newList(frame, "source"), undefined, call.value(0))),
  );
  return reading("js::map_into<$T>($0, $1)", shape.type, list, call.callback(1, [item, LENGTH], result));
}

function typedFrom(frame: Frame, kind: TypedKind, source: Term): Term {
  return reading("$T::from($0)", [{ kind }], typedItems(frame, [{ kind }], source));
}

function newTypedArray(call: Call, kind: TypedKind): Term {
  const { frame } = call;
  return byKind(frame, call.has(0) ? frame.present(call.value(0)) : constant(0), (value, atom) => {
    if (atom.kind === "ArrayBuffer") return viewOf(call, kind, value);
    return atom.kind === "array" || atom.kind === "set" || atom.kind === "iterator" || isTyped(atom.kind)
      ? typedFrom(frame, kind, value)
      : native("$T::of_length($0)", [{ kind }], toInteger(frame, unchecked(value)));
  });
}

export const ARRAY_FUNCTIONS: Library = {
  Array: newArray,
  "new Array": newArray,
  "Array.of": (call) => inferArray(call.frame, call.rest()),
  "Array.from": arrayFrom,
  "Array.isArray": (call) =>
    byKind(call.frame, call.value(0, Use.Tested), (value, { kind }) => sequence(value, constant(kind === "array"))),
  ...Object.fromEntries(
    (Object.keys(TYPED_ARRAYS) as TypedKind[]).filter((kind) => kind !== "Buffer").flatMap((kind) =>
      Object.entries<Library[string]>({
        [`new ${kind}`]: (call) => newTypedArray(call, kind),
        [`${kind}.from`]: (call) => typedFrom(call.frame, kind, call.frame.collapse(arrayFrom(call))),
        [`${kind}.of`]: (call) => typedFrom(call.frame, kind, inferArray(call.frame, call.rest())),
      })
    ),
  ),
};

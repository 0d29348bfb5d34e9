/** Array literals, and what arrays, typed arrays and other iterables have in common. */
import { type Item, Use } from "../syntax/tree.ts";
import { lambda } from "./callbacks.ts";
import { type Argument, callPrelude, isWritten } from "./calls.ts";
import { callMethod, hasSomeMethod } from "./classes.ts";
import { byKind, pinned, toInt32, toNumber } from "./conversions.ts";
import type { Frame } from "./frame.ts";
import { structOf } from "./object_literals.ts";
import { describe } from "./properties.ts";
import type { Shape } from "./shapes.ts";
import { constant, convert, native, reading, type Term, writing } from "./terms.ts";
import { isTyped, itemOfTyped, join, MISSING, only, present, STRING, type Type, type TypedKind } from "./types.ts";

/** A longer literal is a table. */
const LONGEST_TUPLE = 16;

/** Something to loop over, and the type of its items. */
export interface Items {
  source: Term;
  item: Type;
}

/** Treats an array or typed array as a list of any length, whose items are of one type. */
export function asList(source: Term): Items {
  const [atom] = source.type;
  if (atom.kind !== "array") return { source, item: itemOfTyped(atom.kind as TypedKind) };
  atom.shape.note("isDynamic");
  return { source, item: atom.shape.itemType };
}

/** The shape of a list that the current expression makes. */
export function newList(frame: Frame, part = ""): Shape {
  const shape = frame.shape("array", part);
  const { site } = frame;
  if (!shape.is("isDynamic") && "pin" in site && typeof site.pin === "object") shape.itemPin = site.pin.items;
  shape.note("isDynamic");
  return shape.root;
}

/** `value` as an item of an array or typed array of type `list`. */
export function storeItem(frame: Frame, list: Type, value: Term): Term {
  const [atom] = list;
  if (atom.kind === "array") {
    atom.shape.note("isDynamic");
    const stored = pinned(frame, value, atom.shape.root.itemPin);
    atom.shape.root.item.add(stored.type);
    return convert(stored, atom.shape.itemType);
  }
  const item = itemOfTyped(atom.kind as TypedKind);
  if (only(item, "bigint")) {
    const given = frame.present(value);
    return only(given.type, "bigint") ? convert(given, item) : frame.fail("Cannot convert a number to a BigInt");
  }
  if (atom.kind === "Uint8ClampedArray") return native("js::clamp_byte($0)", item, toNumber(frame, value));
  return atom.kind.startsWith("Float") ? toNumber(frame, value) : toInt32(frame, value);
}

/** A tuple, or a list if it is ever used as one. `part` tells it from others that the current expression makes. */
export function tupleOf(frame: Frame, values: Term[], part = ""): Term {
  const shape = frame.shape("array", part);
  shape.note("isLiteral");
  if (values.length > LONGEST_TUPLE) shape.note("isDynamic");
  shape.construct(values.keys().map(String));
  if (!shape.is("isDynamic")) return structOf(frame, shape, values.map((value, i) => ({ key: constant(i), value })));
  return listOf(frame, shape, values);
}

/** A list of `shape` with these items. */
export function listOf(frame: Frame, shape: Shape, values: Term[]): Term {
  const stored = values.map((value) => storeItem(frame, shape.type, value));
  return native(
    values.length ? "$T{$0*}" : "$T::blank(0)",
    shape.type,
    ...stored.map((value) => convert(value, shape.itemType)),
  );
}

/** The length in `Array(length)` or `{ length }`, which is written to get that many indices. */
export function lengthOnly(item: Argument): Item | undefined {
  if ("type" in item) return undefined;
  if (item.kind === "object" && item.properties.length === 1 && item.properties[0].key === "length") {
    return item.properties[0].value;
  }
  const isArray = (item.kind === "new" || item.kind === "call") && item.callee.kind === "builtin" &&
    item.callee.path === "Array";
  const [first] = isArray && item.items.length === 1 ? item.items : [];
  return first && first.kind !== "spread" && !(first.kind === "constant" && typeof first.value !== "number")
    ? first
    : undefined;
}

/** Infers the length of a new array. `Array("3")` would be an array of one string. */
export function inferLength(frame: Frame, length: Item, source: Argument): Term {
  const value = frame.present(frame.value(length as Exclude<Item, { kind: "spread" }>));
  const isNumber = only(value.type, "number") || source.kind === "object";
  return isNumber
    ? toNumber(frame, value)
    : byKind(frame, value, (size, { kind }) =>
      kind === "number" ? size : frame.refuse("`Array(x)` needs a number; write `Array(Number(x))`, or `[x]`"));
}

/** An array literal, or the rest of a call's arguments. */
export function inferArray(frame: Frame, items: Argument[], part = ""): Term {
  const valueOf = (item: Argument): Term =>
    "type" in item ? item : frame.value(item as Exclude<Item, { kind: "spread" }>);
  const isPinned = "pin" in frame.site && frame.site.pin && !part;
  if (items.every(({ kind }) => kind !== "spread") && !isPinned) return tupleOf(frame, items.map(valueOf), part);
  const shape = newList(frame, part);
  const firstSpread = items.findIndex(({ kind }) => kind === "spread");
  if (firstSpread < 0) return listOf(frame, shape, items.map(valueOf));
  const start = firstSpread ? listOf(frame, shape, items.slice(0, firstSpread).map(valueOf)) : undefined;
  return items.slice(firstSpread).reduce<Term | undefined>((sofar, item) => {
    // As an operand, the list is made before anything that a later item puts in a temporary.
    const list = sofar && !part && items.every(isWritten) ? frame.collapse(sofar) : sofar;
    if (item.kind !== "spread") {
      return reading("$0.plus($1)", shape.type, list!, storeItem(frame, shape.type, valueOf(item)));
    }
    const length = lengthOnly(item.value);
    if (length && !list) {
      return native(
        "$T::filled($0, $1)",
        shape.type,
        inferLength(frame, length, item.value),
        storeItem(frame, shape.type, constant(undefined)),
      );
    }
    return extended(frame, shape, list, valueOf(item.value));
  }, start)!;
}

/** `list`, or without one a new list of `shape`, with the items of `iterable` added. */
export function extended(frame: Frame, shape: Shape, list: Term | undefined, iterable: Term): Term {
  if (list && present(iterable.type).length > 1) list = frame.hold(list);
  return byKind(frame, frame.present(iterable), (value) => {
    const source = fitted(frame, itemsOf(frame, value), (item) => storeItem(frame, shape.type, item));
    return list ? writing("$0.push_all($1)", shape.type, list, source) : writing("$T::from($0)", shape.type, source);
  });
}

/** The items, in a form from which C++ can convert each to what `store` makes of it. */
export function fitted(frame: Frame, { source, item }: Items, store: (item: Term) => Term): Term {
  if (!item.length) return source;
  const stored = frame.attempt(() => store(native("", item)));
  const inner = stored.kind === "convert" ? stored.operands[0] : stored;
  const isPlain = inner.kind === "native" && !inner.form && stored.type.length === item.length;
  return isPlain && present(stored.type).length < 2
    ? source
    : mapped(frame, { source, item }, ([value]) => store(value)).source;
}

/** An iterator over `each` of the items. */
export function mapped(frame: Frame, { source, item }: Items, each: (item: Term[]) => Term, part = "mapped"): Items {
  const shape = frame.shape("iterator", `${part}${frame.branch}`);
  const callback = lambda(frame, [item], () => shape.itemType, (values) => frame.store(shape.root.item, each(values)));
  return { source: reading("js::mapped($0, $1)", shape.type, source, callback), item: shape.itemType };
}

/** An iterator over an array or a collection, whose items `each` makes of a value and its key. */
export function iterate(frame: Frame, source: Term, types: Type[], each: (valueAndKey: Term[]) => Term): Term {
  const shape = frame.shape("iterator", frame.branch);
  const callback = lambda(frame, types, () => shape.itemType, (values) => frame.store(shape.root.item, each(values)));
  return reading("$0.iterate($1)", shape.type, source, callback);
}

/** Anything iterable, as something that a C++ loop can go through. */
export function itemsOf(frame: Frame, iterable: Term): Items {
  const source = frame.present(iterable);
  const [atom] = source.type;
  if (source.type.length > 1) {
    const shape = frame.shape("iterator", "any");
    const any = byKind(
      frame,
      source,
      (value) => mapped(frame, itemsOf(frame, value), ([item]) => frame.store(shape.root.item, item)).source,
    );
    shape.merge(only(any.type, "iterator")?.shape ?? shape);
    return itemsOf(frame, frame.operand(any));
  }
  switch (atom.kind) {
    case "string":
      return { source, item: STRING };
    case "set":
    case "iterator":
      return { source, item: atom.shape.itemType };
    case "map":
      return itemsOf(
        frame,
        iterate(
          frame,
          source,
          [atom.shape.itemType, atom.shape.keyType],
          ([value, key]) => tupleOf(frame, [key, value], "entry"),
        ),
      );
    case "object": {
      const iterator = alive(frame, callMethod(frame, source, "@iterator", []));
      const shape = only(iterator.type, "object")?.shape.root;
      if (shape && (shape.fields.has("return") || hasSomeMethod(shape, "return"))) {
        frame.refuse("an iterator has a `return` method; write a generator with `finally`");
      }
      return itemsOf(frame, shape ? callPrelude(frame, "follow", [iterator]) : iterator);
    }
    case "function":
      if (atom.callables[0].kind !== "builtin") break;
      if (atom.callables[0].path === "readline.Interface") return itemsOf(frame, callPrelude(frame, "lines", []));
      if (atom.callables[0].path === "Deno.stdin.readable") return itemsOf(frame, callPrelude(frame, "byteChunks", []));
      if (atom.callables[0].path === "process.stdin") {
        return itemsOf(frame, callPrelude(frame, frame.analysis.setsEncoding ? "textChunks" : "byteChunks", []));
      }
  }
  if (atom.kind === "array" && atom.shape.hasHoles) {
    const shape = frame.shape("iterator", `holes${frame.branch}`);
    shape.item.add(join(asList(source).item, MISSING));
    return { source: reading("js::items_or_undefined<$T>($0)", shape.type, source), item: shape.itemType };
  }
  if (atom.kind === "array" || isTyped(atom.kind)) return asList(source);
  return frame.refuse(`${describe(atom)} is not iterable; use an array`);
}

/** `term`, unless it has no value, which ends the current expression. */
function alive(frame: Frame, term: Term): Term {
  return term.type.length ? term : frame.collapse(term);
}

/** Something whose first `count` items can be read by index, as a pattern needs. */
export function unpack(frame: Frame, iterable: Term, count: number): Term {
  const source = frame.present(iterable);
  if (source.type.every(({ kind }) => kind === "array" || (isTyped(kind) && count < Infinity))) return source;
  const mayBeEndless = only(source.type, "iterator") && count < Infinity;
  return mayBeEndless
    ? callPrelude(frame, "firstItems", [source, constant(count)], Use.Strict)
    : extended(frame, newList(frame), undefined, source);
}

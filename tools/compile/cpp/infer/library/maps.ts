/** `Map` and `Set`. */
import { Use } from "../../syntax/tree.ts";
import { callPrelude } from "../calls.ts";
import { fitted, itemsOf, iterate, tupleOf } from "../collections.ts";
import { compareByIdentity } from "../comparisons.ts";
import { byKind } from "../conversions.ts";
import type { Frame } from "../frame.ts";
import type { Shape } from "../shapes.ts";
import { conditional, constant, convert, missing, native, reading, sequence, type Term, writing } from "../terms.ts";
import { atomOf, BOOLEAN, isNullish, join, MISSING, present, type Slot, type Type, UNDEFINED } from "../types.ts";
import { type Call, type Library, named } from "./call.ts";

function shapeOf({ self }: Call): Shape {
  return (self.type[0] as { shape: Shape }).shape.root;
}

function keysOf(shape: Shape): Slot {
  return shape.kind === "set" ? shape.root.item : shape.root.key;
}

function storeKey(frame: Frame, shape: Shape, key: Term): Term {
  compareByIdentity(frame, key.type);
  return frame.store(keysOf(shape), key);
}

/** Looks a key up. Undefined, or a kind of key that was never stored, finds nothing. */
function find(call: Call, form: string, type: Type, absent: Term): Term {
  const { frame, self } = call;
  const [key, stored] = [call.value(0, Use.Compared), keysOf(shapeOf(call)).type];
  const look = (value: Term): Term =>
    (form.includes("erase") ? writing : reading)(form, type, self, storeKey(frame, shapeOf(call), value));
  if (key.type.every(({ kind }) => atomOf(stored, kind))) return look(key);
  if (
    key.type.length > 1 && present(key.type).length === 1 && !stored.some(isNullish) &&
    atomOf(stored, present(key.type)[0].kind)
  ) {
    frame.holdOperands();
    return conditional(native("js::is_present($0)", BOOLEAN, key), look(convert(key, present(key.type))), absent);
  }
  return byKind(frame, key, (value, { kind }) => atomOf(stored, kind) ? look(value) : sequence(self, value, absent));
}

function pairTypes(call: Call): Type[] {
  return [shapeOf(call).itemType, keysOf(shapeOf(call)).type];
}

const COLLECTION: Library = {
  has: (call) => find(call, "$0.has($1)", BOOLEAN, constant(false)),
  delete: (call) => find(call, "$0.erase($1)", BOOLEAN, constant(false)),
  clear: ({ self }) => writing("$0.clear()", UNDEFINED, self),
  forEach: (call) =>
    reading("$0.forEach($1)", UNDEFINED, call.self, call.callback(0, [...pairTypes(call), call.self.type])),
  keys: (call) => iterate(call.frame, call.self, pairTypes(call), ([, key]) => key),
  values: (call) => iterate(call.frame, call.self, pairTypes(call), ([value]) => value),
  entries: (call) =>
    iterate(call.frame, call.self, pairTypes(call), ([value, key]) => tupleOf(call.frame, [key, value], "entry")),
};

export const MAP_METHODS: Library = {
  ...COLLECTION,
  "@iterator": COLLECTION.entries,
  get: (call) => find(call, "$0.get($1)", join(shapeOf(call).itemType, MISSING), missing()),
  set: (call) => {
    const key = storeKey(call.frame, shapeOf(call), call.value(0));
    const value = call.value(1);
    return writing("$0.set($1, $2)", call.self.type, call.self, key, call.frame.store(shapeOf(call).item, value));
  },
};

export const SET_METHODS: Library = {
  ...COLLECTION,
  "@iterator": COLLECTION.values,
  ...named(
    "union intersection difference symmetricDifference isSubsetOf isSupersetOf isDisjointFrom",
    (name) => (call) => callPrelude(call.frame, name, [call.self, call.take(0)]),
  ),
  add: (call) => writing("$0.add($1)", call.self.type, call.self, storeKey(call.frame, shapeOf(call), call.value(0))),
};

export const COLLECTION_FUNCTIONS: Library = {
  "new Map": (call) =>
    call.has(0) ? callPrelude(call.frame, "mapOf", call.rest()) : native("$T::create()", call.frame.shape("map").type),
  "Map.groupBy": (call) => callPrelude(call.frame, "groupBy", call.rest()),
  "new Set": (call) => {
    const { frame } = call;
    const shape = frame.shape("set");
    if (!call.has(0)) return native("$T::create()", shape.type);
    return byKind(
      frame,
      call.value(0),
      (source, atom) =>
        isNullish(atom) ? sequence(source, native("$T::create()", shape.type)) : writing(
          "$T::create().add_all($0)",
          shape.type,
          fitted(frame, itemsOf(frame, source), (item) => storeKey(frame, shape, item)),
        ),
    );
  },
};

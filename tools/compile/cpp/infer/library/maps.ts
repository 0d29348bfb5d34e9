/** `Map`, `Set`, iterators, and the functions of `Object` and `JSON`. */
import { Use } from "../../syntax/tree.ts";
import { lambda } from "../callbacks.ts";
import { callPrelude, valueOf } from "../calls.ts";
import { asList, extended, fitted, itemsOf, iterate, newList, storeItem, tupleOf } from "../collections.ts";
import { compareByIdentity } from "../comparisons.ts";
import { byKind, toText } from "../conversions.ts";
import type { Frame } from "../frame.ts";
import { asDictionary, hasProperty, structOf } from "../objects.ts";
import type { Shape } from "../shapes.ts";
import { conditional, constant, convert, native, reading, sequence, type Term, writing } from "../terms.ts";
import {
  atomOf,
  BOOLEAN,
  isNullish,
  isTyped,
  join,
  knownValue,
  MISSING,
  only,
  present,
  type Slot,
  type Type,
  UNDEFINED,
} from "../types.ts";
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
  get: (call) =>
    find(call, "$0.get($1)", join(shapeOf(call).itemType, MISSING), { ...constant(undefined), type: MISSING }),
  set: (call) => {
    const key = storeKey(call.frame, shapeOf(call), call.value(0));
    const value = call.value(1);
    return writing("$0.set($1, $2)", call.self.type, call.self, key, call.frame.store(shapeOf(call).item, value));
  },
};

export const SET_METHODS: Library = {
  ...COLLECTION,
  "@iterator": COLLECTION.values,
  add: (call) => writing("$0.add($1)", call.self.type, call.self, storeKey(call.frame, shapeOf(call), call.value(0))),
};

export const ITERATOR_METHODS: Library = {
  "@iterator": ({ self }) => self,
  toArray: ({ frame, self }) => extended(frame, newList(frame), undefined, self),
  next: (call) => {
    const { frame } = call;
    const self = frame.hold(call.self);
    const value = frame.hold(writing("$0.next()", join(shapeOf(call).itemType, MISSING), self));
    const done = reading("$0.finished()", BOOLEAN, self);
    return structOf(frame, frame.shape("object"), [{ key: constant("value"), value }, {
      key: constant("done"),
      value: done,
    }]);
  },
};

/** `Object.keys`, `values` or `entries`. */
function listed(call: Call, name: string): Term {
  const { frame } = call;
  return byKind(frame, frame.present(call.value(0)), (object, atom) => {
    const result = newList(frame, `listed${frame.branch}`);
    const isList = atom.kind === "array" || atom.kind === "string" || isTyped(atom.kind);
    if (!isList && atom.kind !== "object") return sequence(object, native("$T::blank(0)", result.type));
    if (atom.kind !== "object") {
      return callPrelude(frame, `${name}OfList`, [atom.kind === "string" ? object : asList(object).source]);
    }
    const shape = asDictionary(frame, atom.shape);
    const held = frame.hold(object);
    const each = lambda(frame, [shape.keyType], () => result.itemType, ([key]) => {
      const value = (): Term => frame.operand(reading("$0.entry($1)->value", shape.itemType, held, key));
      const text = toText(frame, key);
      return storeItem(
        frame,
        result.type,
        name === "keys" ? text : name === "values" ? value() : tupleOf(frame, [text, value()], "entry"),
      );
    });
    return reading("js::map_into<$T>(js::ordered_keys($0), $1)", result.type, held, each);
  });
}

export const COLLECTION_FUNCTIONS: Library = {
  "new Map": (call) =>
    call.has(0) ? callPrelude(call.frame, "mapOf", call.rest()) : native("$T::create()", call.frame.shape("map").type),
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
  ...named("Object.keys Object.values Object.entries", (path) => (call) => listed(call, path.slice(7))),
  ...named("Object.freeze Object.seal", () => (call) => call.value(0)),
  "Object.fromEntries": (call) => callPrelude(call.frame, "objectOf", call.rest()),
  "Object.assign": (call) =>
    call.given.length === 2
      ? callPrelude(call.frame, "assign", call.rest())
      : call.frame.refuse("`Object.assign` has several sources; use a spread"),
  "Object.create": (call) => {
    if (!only(call.value(0).type, "null")) call.frame.refuse("`Object.create` is given a prototype; use a class");
    return structOf(call.frame, call.frame.shape("object"), []);
  },
  "Object.defineProperty": (call) => {
    // As compilers write at the top of a module.
    const isMark = call.take(0).kind === "builtin" && knownValue(call.value(1).type) === "__esModule";
    return isMark
      ? constant(undefined)
      : call.frame.refuse("`Object.defineProperty` changes how objects work; use a class");
  },
  "Object.hasOwn": (call) => {
    const object = call.value(0);
    return hasProperty(call.frame, call.value(1), object);
  },
  "JSON.stringify": (call) =>
    call.given.length === 1
      ? callPrelude(call.frame, "stringify", call.rest())
      : call.frame.refuse("`JSON.stringify` has options; leave them out"),
  "JSON.parse": (call) => {
    const item = call.take(0);
    const inner =
      !("type" in item) && item.kind === "call" && item.callee.kind === "member" && item.callee.name === "stringify"
        ? item.items[0]
        : undefined;
    return inner
      ? callPrelude(call.frame, "copyAsJson", [valueOf(call.frame, inner)])
      : call.frame.refuse("`JSON.parse` is not supported; use `split` and `Number`");
  },
  structuredClone: (call) => callPrelude(call.frame, "clone", call.rest()),
  "native.isPlain": (call) =>
    byKind(
      call.frame,
      call.value(0),
      (value, atom) =>
        sequence(value, constant(atom.kind === "object" && [...atom.shape.root.classes].every((made) => !made))),
    ),
};

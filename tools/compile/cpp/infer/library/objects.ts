/** The functions of `Object` and `JSON`. */
import { Use } from "../../syntax/tree.ts";
import { lambda } from "../callbacks.ts";
import { callPrelude, callValue, isWritten, valueOf } from "../calls.ts";
import { hasSomeMethod } from "../classes.ts";
import { asList, listOf, newList, storeItem, tupleOf } from "../collections.ts";
import { byKind, toText } from "../conversions.ts";
import type { Frame } from "../frame.ts";
import { freeze } from "../freezing.ts";
import { inferObject } from "../object_literals.ts";
import { asDictionary, hasProperty, readField } from "../objects.ts";
import { discard } from "../operators.ts";
import { writeMember } from "../properties.ts";
import { bareObject, byClass } from "../prototypes.ts";
import type { Shape } from "../shapes.ts";
import { conditional, constant, convert, native, reading, sequence, type Term } from "../terms.ts";
import { atomOf, BOOLEAN, isNullish, isTyped, knownValue, only } from "../types.ts";
import { type Call, type Library, named } from "./call.ts";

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
    const held = frame.hold(object);
    const item = (key: Term, value: () => Term): Term =>
      name === "keys" ? key : name === "values" ? value() : tupleOf(frame, [key, value()], "entry");
    const { fixedKeys, root } = atom.shape;
    if (fixedKeys) {
      const items = fixedKeys.map((key) => item(constant(key), () => readField(frame, held, root, key, Use.Tested)));
      return listOf(frame, result, items);
    }
    const shape = asDictionary(frame, root);
    const each = lambda(frame, [shape.keyType], () => result.itemType, ([key]) => {
      const value = (): Term => frame.operand(reading("$0.entry($1)->value", shape.itemType, held, key));
      return storeItem(frame, result.type, item(toText(frame, key), value));
    });
    return reading("js::map_into<$T>(js::ordered_keys($0), $1)", result.type, held, each);
  });
}

function mapEntries(call: Call): Term {
  const { frame } = call;
  const [object, each] = [call.value(0), call.value(1)];
  return byKind(frame, frame.hold(object), (value, atom) => {
    const shape = atom.kind === "object" ? atom.shape.root : frame.fail("this is not an object");
    if (!shape.fixedKeys) return callPrelude(frame, "mapEntries", [value, each]);
    const { branch } = frame;
    const results = shape.fixedKeys.map((key) => {
      frame.branch = `${branch} .${key}`;
      const field = readField(frame, value, shape, key, Use.Tested);
      return frame.operand(frame.attempt(() => callValue(frame, each, [constant(key), field], Use.Strict)));
    });
    return listOf(frame, newList(frame), results);
  });
}

/** `Object.assign`. Between structs it copies field by field. */
function assign(call: Call): Term {
  const { frame } = call;
  const [given, ...sources] = call.given.map((_, i) => call.value(i));
  const target = frame.hold(frame.present(given));
  const shapeOf = ({ type }: Term): Shape | undefined => only(type, "object")?.shape.root;
  const steps = sources.map((source) =>
    frame.attempt(() =>
      byKind(frame, source, (from, atom) => {
        const shape = shapeOf(from);
        if (isNullish(atom)) return constant(undefined);
        // A dictionary must get the keys in their order, which a struct does not keep.
        const needsOrder = shapeOf(target)?.is("isDynamic") && !shape?.hasClass;
        if (!shape || shape.is("isDynamic") || needsOrder) return discard(callPrelude(frame, "assign", [target, from]));
        return sequence(
          ...[...shape.fields.keys()].map((name) => copyField(frame, target, from, shape, name)),
          constant(undefined),
        );
      })
    )
  );
  return sequence(...steps, target);
}

function copyField(frame: Frame, target: Term, source: Term, shape: Shape, name: string): Term {
  const [field, stored] = [readField(frame, source, shape, name, Use.Tested), shape.field(name).type];
  if (shape.required!.has(name)) return frame.attempt(() => writeMember(frame, target, name, frame.operand(field)));
  if (atomOf(stored, "undefined")) {
    frame.refuse(`\`Object.assign\` copies ${name}, which may be absent or undefined; assign it yourself`);
  }
  const copy = frame.attempt(() => writeMember(frame, target, name, frame.operand(convert(field, stored))));
  return conditional(native("js::is_undefined($0)", BOOLEAN, field), constant(undefined), copy);
}

/** `Object.create` of `null`, of `Name.prototype` or of `Object.getPrototypeOf(object)`. */
function create(call: Call): Term {
  const { frame } = call;
  const item = call.take(0);
  const written = isWritten(item) ? item : undefined;
  if (written?.kind === "member" && written.name === "prototype") {
    const [made, other] = only(frame.value(written.object).type, "function")?.callables ?? [];
    if (made?.kind === "class" && !other) return bareObject(frame, made);
  } else if (written?.kind === "call" && written.callee.kind === "member" && written.callee.name === "getPrototypeOf") {
    const object = frame.present(valueOf(frame, written.items[0]));
    if (only(object.type, "object")?.shape.is("isDynamic") === false) {
      return byClass(frame, object, (made) => bareObject(frame, made));
    }
  } else if (only(call.value(0).type, "null")) return inferObject(frame, []);
  return frame.refuse("`Object.create` is given a prototype that is not that of a class; use a class");
}

/** Whether JSON shows an object as its fields. */
function isPlain(shape: Shape): boolean {
  return (!shape.hasClass || !!shape.fixedKeys) && !hasSomeMethod(shape, "toJSON") && !shape.root.fields.has("toJSON");
}

export const OBJECT_FUNCTIONS: Library = {
  ...named("Object.keys Object.values Object.entries", (path) => (call) => listed(call, path.slice(7))),
  "Object.freeze": (call) => freeze(call.frame, call.value(0)),
  "Object.fromEntries": (call) => callPrelude(call.frame, "objectOf", call.rest()),
  "Object.groupBy": (call) => callPrelude(call.frame, "groupByText", call.rest()),
  "Object.assign": assign,
  "Object.create": create,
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
  "JSON.stringify": (call) => callPrelude(call.frame, "stringify", call.rest()),
  "JSON.parse": (call) => {
    const item = call.take(0);
    const inner =
      isWritten(item) && item.kind === "call" && item.callee.kind === "member" && item.callee.name === "stringify"
        ? item.items[0]
        : undefined;
    return inner
      ? callPrelude(call.frame, "copyAsJson", [valueOf(call.frame, inner)])
      : call.frame.refuse("`JSON.parse` is not supported; use `split` and `Number`");
  },
  structuredClone: (call) => callPrelude(call.frame, "clone", call.rest()),
  "native.mapEntries": mapEntries,
  "native.isPlain": (call) =>
    byKind(
      call.frame,
      call.value(0),
      (value, atom) => sequence(value, constant(atom.kind === "object" && isPlain(atom.shape))),
    ),
};

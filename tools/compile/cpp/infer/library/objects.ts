/** The functions of `Object` and `JSON`. */
import { Use } from "../../syntax/tree.ts";
import { lambda } from "../callbacks.ts";
import { callPrelude, isWritten, valueOf } from "../calls.ts";
import { asList, newList, storeItem, tupleOf } from "../collections.ts";
import { byKind, toText } from "../conversions.ts";
import type { Frame } from "../frame.ts";
import { freeze } from "../freezing.ts";
import { structOf } from "../object_literals.ts";
import { asDictionary, hasProperty, readField } from "../objects.ts";
import { discard } from "../operators.ts";
import { writeMember } from "../properties.ts";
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

export const OBJECT_FUNCTIONS: Library = {
  ...named("Object.keys Object.values Object.entries", (path) => (call) => listed(call, path.slice(7))),
  "Object.freeze": (call) => freeze(call.frame, call.value(0)),
  "Object.fromEntries": (call) => callPrelude(call.frame, "objectOf", call.rest()),
  "Object.groupBy": (call) => callPrelude(call.frame, "groupByText", call.rest()),
  "Object.assign": assign,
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
      isWritten(item) && item.kind === "call" && item.callee.kind === "member" && item.callee.name === "stringify"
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
      (value, atom) => sequence(value, constant(atom.kind === "object" && !atom.shape.hasClass)),
    ),
};

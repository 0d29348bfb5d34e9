/** Reading and writing the members and items of any value. */
import { type Expression, Use } from "../syntax/tree.ts";
import { unchecked } from "./arithmetic.ts";
import { byCallable, callPrelude } from "./calls.ts";
import { asList, storeItem } from "./collections.ts";
import { byKind, toNumber } from "./conversions.ts";
import type { Frame } from "./frame.ts";
import { writable } from "./freezing.ts";
import { bufferOf } from "./library/buffers.ts";
import { builtinValue, writeBuiltin } from "./library/globals.ts";
import { hasLibraryMethod } from "./library/methods.ts";
import { readEntry, readField, writeEntry, writeField } from "./objects.ts";
import type { Shape } from "./shapes.ts";
import { constant, missing, native, reading, sequence, type Term, writing } from "./terms.ts";
import {
  type Atom,
  isPrimitive,
  isTyped,
  join,
  knownValue,
  LENGTH,
  MISSING,
  only,
  STRING,
  UNDEFINED,
  WHOLE,
} from "./types.ts";

/** A member of a built-in such as `Math`, or of a class. */
function readStatic(frame: Frame, owner: Term, name: string, use: Use): Term {
  return byCallable(frame, owner, (callable, value) => {
    if (callable.kind === "builtin") return sequence(value, builtinValue(frame, `${callable.path}.${name}`, use));
    const variable = callable.kind === "class" && callable.node.statics.get(name);
    if (variable && !variable.scope.parent) {
      return sequence(value, frame.infer({ kind: "variable", variable, place: frame.place }, use));
    }
    const isName = name === "name" && callable.kind === "class" && !variable && callable.node.isDeclared;
    return isName ? sequence(value, constant(callable.node.name)) : frame.refuse(
      `the property ${name} of a function or class is read through a value; use a variable, or name the class`,
    );
  });
}

/** `object.name`. */
export function readMember(frame: Frame, object: Term, name: string, use: Use): Term {
  return byKind(frame, frame.present(object), (value, atom) => {
    if (atom.kind === "object") return readField(frame, value, atom.shape.root, name, use);
    if (atom.kind === "function") return readStatic(frame, value, name, use);
    if (name === "length" && atom.kind === "array" && !atom.shape.is("isDynamic")) {
      return sequence(value, constant(atom.shape.root.required!.size));
    }
    if (name === "length" && atom.kind === "array") return reading("$0.length()", LENGTH, value);
    if (name === "length" && (atom.kind === "string" || isTyped(atom.kind))) {
      return native("$0.length()", LENGTH, value);
    }
    if (name === "size" && (atom.kind === "map" || atom.kind === "set")) return reading("$0.size()", LENGTH, value);
    if (name === "lastIndex" && atom.kind === "regexp") return reading("$0.lastIndex()", WHOLE, value);
    if (name === "index" && atom.kind === "array") {
      atom.shape.note("hasIndex");
      return native("js::match_index($0)", join(LENGTH, MISSING), asList(value).source);
    }
    if (name === "groups" && atom.kind === "array") {
      atom.shape.note("hasGroups");
      return callPrelude(frame, "namedGroups", [value], use);
    }
    if (name === "buffer" && isTyped(atom.kind)) return bufferOf(frame, value);
    if (name === "byteLength" && (isTyped(atom.kind) || atom.kind === "ArrayBuffer")) {
      return native("js::byte_length($0)", WHOLE, value);
    }
    if (hasLibraryMethod(frame, atom, name)) {
      frame.refuse(`the method ${name} is used as a value; call it in an arrow function`);
    }
    if (name === "length" || name === "size") return sequence(value, constant(undefined));
    return frame.refuse(`the property ${name} of ${describe(atom)} is not supported; keep it in a variable of its own`);
  });
}

/** `object.name = value`. */
export function writeMember(frame: Frame, object: Term, name: string, value: Term, initialises = false): Term {
  if (object.type.length > 1) frame.holdOperands();
  return byKind(frame, frame.present(object), (target, atom) => {
    if (atom.kind === "object") return writeField(frame, target, atom.shape.root, name, value, initialises);
    if (atom.kind === "function" && atom.callables[0].kind === "builtin") {
      return writeBuiltin(frame, `${atom.callables[0].path}.${name}`, value);
    }
    if (atom.kind === "regexp" && name === "lastIndex") {
      return writing("$0.set_lastIndex($1)", UNDEFINED, target, toNumber(frame, value));
    }
    if (atom.kind !== "array" || name !== "length") {
      return frame.refuse(`the property ${name} of ${describe(atom)} is assigned; keep it in a variable of its own`);
    }
    atom.shape.note("isDynamic");
    if (value.kind !== "constant" || value.value !== 0) atom.shape.note("isWrittenByIndex");
    return writing("$0.resize($1)", UNDEFINED, writable(target), toNumber(frame, value));
  });
}

/** A value of this kind, in a message. */
export function describe({ kind }: Atom): string {
  return `${/^[aoi]/i.test(kind) ? "an" : "a"} ${kind}`;
}

/** The name of the position that `index` picks in a tuple, if it is a literal. */
function positionIn(shape: Shape, index: Term): string | undefined {
  return !shape.is("isDynamic") && index.kind === "constant" && typeof index.value === "number"
    ? `${index.value}`
    : undefined;
}

function toIndex(frame: Frame, index: Term): Term {
  const isLength = index.kind === "constant" && typeof index.value === "string" &&
    `${Number(index.value)}` !== index.value;
  if (isLength) frame.refuse(`an array or string is indexed by "${knownValue(index.type)}"; use a Map, or a dot`);
  if (index.type.every(({ kind }) => kind === "boolean" || kind === "null")) {
    frame.fail(`an index is ${index.type[0].kind}; convert it with Number()`);
  }
  if (only(index.type, "string")) return native("js::index_in($0)", WHOLE, index);
  return only(index.type, "bigint") ? toNumber(frame, index, true) : unchecked(toNumber(frame, index));
}

/** `object[key]`. */
export function readIndex(frame: Frame, object: Term, key: Expression | Term, use: Use): Term {
  const index = "type" in key ? key : frame.value(key);
  if (object.type.length > 1) frame.holdOperands();
  return byKind(frame, frame.present(object), (value, atom) => {
    if (atom.kind === "object") return readEntry(frame, value, atom.shape.root, index);
    if (atom.kind === "function" && index.kind === "constant") return readMember(frame, value, `${index.value}`, use);
    const position = atom.kind === "array" ? positionIn(atom.shape, index) : undefined;
    if (atom.kind === "array" && position) {
      const shape = atom.shape.root;
      return shape.required!.has(position) ? readField(frame, value, shape, position, use) : sequence(value, missing());
    }
    if (isPrimitive(atom) && atom.kind !== "string") {
      return sequence(value, index, missing());
    }
    if (atom.kind !== "string" && atom.kind !== "array" && !isTyped(atom.kind)) {
      const message = `${describe(atom)} is indexed with brackets; use its methods`;
      return atom.kind === "iterator" ? frame.fail(message) : frame.refuse(message);
    }
    const item = atom.kind === "string" ? STRING : asList(value).item;
    const isTrusted = frame.analysis.mode.isUnchecked && use < Use.Tested &&
      !(atom.kind === "array" && atom.shape.hasHoles);
    const read = atom.kind === "string" ? native : reading;
    const at = toIndex(frame, index);
    return use === Use.Strict || isTrusted
      ? read("$0[$1]", item, value, at)
      : read("$0.get($1)", join(item, MISSING), value, at);
  });
}

/** `object[index] = value`. `mayAdd` is false where the item has just been read. */
export function writeIndex(frame: Frame, object: Term, index: Term, value: Term, mayAdd: boolean): Term {
  if (object.type.length > 1) frame.holdOperands();
  return byKind(frame, frame.present(object), (target, atom) => {
    if (atom.kind === "object") return writeEntry(frame, target, atom.shape.root, index, value);
    if (atom.kind === "array") {
      const position = positionIn(atom.shape, index);
      if (position && atom.shape.root.required!.has(position)) {
        return writeField(frame, target, atom.shape.root, position, value);
      }
      if (mayAdd) atom.shape.note("isWrittenByIndex");
    } else if (!isTyped(atom.kind)) {
      if (isPrimitive(atom)) frame.fail(`Cannot assign to an item of ${describe(atom)}`);
      frame.refuse(`${describe(atom)} is indexed with brackets; use its methods`);
    }
    return writing(
      "$0.set($1, $2)",
      UNDEFINED,
      writable(target),
      toIndex(frame, index),
      storeItem(frame, target.type, value),
    );
  });
}

/** One level of a deep copy. The copy has the shape of its source, so a struct stays a struct. */
import { Use } from "../../syntax/tree.ts";
import { lambda } from "../callbacks.ts";
import { callValue } from "../calls.ts";
import { byKind } from "../conversions.ts";
import type { Frame } from "../frame.ts";
import { readField } from "../objects.ts";
import { describe } from "../properties.ts";
import type { Shape } from "../shapes.ts";
import { conditional, constant, convert, native, reading, type Term, writing } from "../terms.ts";
import { type Atom, BOOLEAN, isPrimitive, isTyped, UNDEFINED } from "../types.ts";
import type { Call, Library } from "./call.ts";

type Copier = (part: Term) => Term;

function copyStruct(frame: Frame, source: Term, shape: Shape, copy: Copier): Term {
  const names = [...shape.fields.keys()];
  const { branch } = frame;
  const operands = names.map((name) => {
    frame.branch = `${branch} .${name}`;
    const [field, slot] = [readField(frame, source, shape.root, name, Use.Tested), shape.field(name)];
    const copied = frame.attempt(() => frame.store(slot, frame.operand(copy(convert(field, slot.type)))));
    const value = shape.root.required!.has(name)
      ? copied
      : conditional(native("js::is_undefined($0)", BOOLEAN, field), constant(undefined), copied);
    return frame.operand(convert(value, shape.fieldType(name)));
  });
  frame.branch = branch;
  return { kind: "construct", shape: shape.root, names, operands, type: shape.type };
}

/** A copy of `source`, which is of one kind and may be used freely. */
function copyOf(frame: Frame, source: Term, atom: Atom, copy: Copier): Term {
  const mayShareBytes = frame.analysis.views.has(atom.kind) || frame.analysis.partialViews.has(atom.kind);
  if (isTyped(atom.kind) && !mayShareBytes) return reading("$0.slice()", [atom], source);
  const isCopied = "shape" in atom && atom.kind !== "iterator" && !atom.shape.hasClass &&
    (atom.kind === "set" ? atom.shape.itemType : atom.shape.keyType).every(isPrimitive);
  if (!isCopied) {
    const what = atom.kind === "object" ? "an instance of a class" : describe(atom);
    return frame.refuse(`a deep copy is made of ${what}; copy that by hand`);
  }
  const { shape } = atom;
  if (atom.kind === "set") return reading("$T::create().add_all($0)", [atom], source);
  if (atom.kind !== "map" && !shape.is("isDynamic")) return copyStruct(frame, source, shape, copy);
  const each = lambda(frame, [shape.itemType], () => shape.itemType, ([item]) => {
    return frame.store(shape.root.item, frame.operand(copy(item)));
  });
  return reading(atom.kind === "array" ? "js::map_into<$T>($0, $1)" : "$0.map_values($1)", [atom], source, each);
}

/** Whether a program could tell one value of this kind from two equal ones. */
function mayBeShared(atom: Atom): boolean {
  if (atom.kind !== "object" && atom.kind !== "array") return true;
  return atom.shape.is("isDynamic") || atom.shape.is("hasIdentity") || atom.shape.root.changed.size > 0;
}

function copyWith(call: Call, keepsSharing: boolean): Term {
  const { frame } = call;
  const [source, copier] = [frame.hold(call.value(0, Use.Tested)), call.value(1)];
  const copy: Copier = (part) => callValue(frame, copier, [part], Use.Tested);
  return byKind(frame, source, (value, atom) => {
    if (isPrimitive(atom)) return value;
    if (!keepsSharing || !mayBeShared(atom)) return frame.attempt(() => copyOf(frame, value, atom, copy));
    const make = lambda(frame, [], [atom], () => copyOf(frame, value, atom, copy));
    return writing("js::copy_once($0, $1)", [atom], value, make);
  });
}

export const COPY_FUNCTIONS: Library = {
  "native.copy": (call) => copyWith(call, false),
  "native.copyOnce": (call) => copyWith(call, true),
  "native.forgetCopies": () => writing("js::forget_copies()", UNDEFINED),
};

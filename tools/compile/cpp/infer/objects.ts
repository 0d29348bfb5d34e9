/** Objects: structs while their keys are written out, and dictionaries once any is computed or listed. */
import { type Expression, Use } from "../syntax/tree.ts";
import { callAccessor, expectPlainField, hasAccessor } from "./accessors.ts";
import { callMethod, hasMethod, hasSomeMethod } from "./classes.ts";
import { asList } from "./collections.ts";
import { byKind, pinned, toNumber, toText } from "./conversions.ts";
import type { Frame } from "./frame.ts";
import { writable } from "./freezing.ts";
import { discard } from "./operators.ts";
import { constructorOf, methodValue } from "./prototypes.ts";
import type { Shape } from "./shapes.ts";
import { conditional, constant, convert, native, operator, reading, sequence, type Term, writing } from "./terms.ts";
import { atomOf, BOOLEAN, isTyped, join, MISSING, only, UNDEFINED } from "./types.ts";

/** Makes `shape` a dictionary. */
export function asDictionary(frame: Frame, shape: Shape): Shape {
  if (shape.hasClass) {
    frame.refuse("an instance of a class has its keys computed or listed; use a Map or an object literal");
  }
  shape.note("isDynamic");
  return shape.root;
}

/** `key` in the type that the dictionary keeps its keys in. */
export function keyFor(frame: Frame, shape: Shape, key: Term): Term {
  const isNumeral = key.kind === "constant" && `${Number(key.value)}` === key.value;
  const number = isNumeral ? constant(Number(key.value)) : key;
  if (!only(number.type, "number")) shape.note("hasTextKeys");
  return shape.is("hasTextKeys") ? toText(frame, key) : frame.store(shape.root.key, number);
}

function lookUp(frame: Frame, shape: Shape, key: Term): Term {
  const converted = keyFor(frame, shape, key);
  return only(key.type, "string") && key.kind !== "constant"
    ? native("js::own_key($0)", converted.type, converted)
    : converted;
}

function fieldNamed(shape: Shape, key: Term): string | undefined {
  return key.kind === "constant" && typeof key.value === "string" && !shape.is("isDynamic") ? key.value : undefined;
}

/** `object.name`, where the object has `shape`. */
export function readField(frame: Frame, object: Term, shape: Shape, name: string, use: Use): Term {
  if (shape.is("isDynamic")) return readEntry(frame, object, shape, constant(name));
  if (hasSomeMethod(shape, `get ${name}`)) return callMethod(frame, object, `get ${name}`, [], use);
  if (hasSomeMethod(shape, name)) return sequence(object, methodValue(frame, shape, name));
  if (hasAccessor(shape, name)) return callAccessor(frame, object, shape, name, use);
  expectPlainField(frame, name);
  if (name === "constructor") return constructorOf(frame, object);
  if (name === "__proto__") frame.refuse("`.__proto__` is not supported; use `instanceof` or a field");
  const type = shape.fieldType(name);
  if (!shape.fields.has(name)) {
    return sequence(object, type.length ? { ...constant(undefined), type } : frame.fail(`${name} is not set`));
  }
  // Reading the field of another variant is a failed read, so undefined does not spread to wherever the field goes.
  const isVariant = frame.analysis.program.variantFields.get(name) && !shape.required!.has(name);
  return {
    kind: "field",
    shape,
    name,
    operands: [object],
    type: isVariant ? join(shape.field(name).type, MISSING) : type,
  };
}

/** `object.name = value`, where the object has `shape`. */
export function writeField(
  frame: Frame,
  object: Term,
  shape: Shape,
  name: string,
  value: Term,
  initialises = false,
): Term {
  if (shape.is("isDynamic")) return writeEntry(frame, object, shape, constant(name), value);
  if (hasSomeMethod(shape, `set ${name}`)) return callMethod(frame, object, `set ${name}`, [value]);
  if (hasAccessor(shape, name)) return discard(callAccessor(frame, object, shape, name, Use.Spare, value));
  if (hasSomeMethod(shape, name) || hasSomeMethod(shape, `get ${name}`)) {
    frame.refuse(`the method ${name} is assigned to; make it a field`);
  }
  const isSeen = [...shape.classes].some((made) => made?.lineage.slice(1).some(({ node }) => node.create.leaksThis));
  const isFirst = initialises && frame.instance.node.constructs && !isSeen;
  if (!isFirst) shape.change(name);
  const stored = pinned(frame, value, shape.fieldPin(name));
  shape.field(name).add(stored.type);
  const type = shape.fieldType(name);
  return {
    kind: "assign",
    operands: [
      { kind: "field", shape: shape.root, name, operands: [isFirst ? object : writable(object)], type },
      convert(stored, type),
    ],
    type: UNDEFINED,
  };
}

/** Whether `key` picks among the fields of a struct, as `axis` does in `point[axis]`. An instance has no other keys. */
function picksField(shape: Shape, key: Term): boolean {
  if (shape.is("isDynamic")) return false;
  return shape.hasClass || !!only(key.type, "string")?.choices?.every((name) => shape.required!.has(name));
}

/** Applies `each` to whichever of a few known names `key` is when the program runs. */
function byName(frame: Frame, key: Term, each: (name: string) => Term): Term {
  const given = frame.present(key);
  const names = only(given.type, "string")?.choices ??
    frame.refuse("an instance of a class has a key that is not one of a few literal strings; use a Map or an array");
  const held = frame.hold(given);
  return names.map((name) => frame.attempt(() => each(name)))
    .reduceRight((rest, result, i) => conditional(operator("==", BOOLEAN, held, constant(names[i])), result, rest));
}

/** `object[key]`. */
export function readEntry(frame: Frame, object: Term, shape: Shape, key: Term): Term {
  const name = fieldNamed(shape, key);
  if (name) return readField(frame, object, shape, name, Use.Tested);
  if (picksField(shape, key)) return byName(frame, key, (name) => readField(frame, object, shape, name, Use.Tested));
  const found = lookUp(frame, asDictionary(frame, shape), key);
  return reading("$0.get($1)", join(shape.itemType, MISSING), object, found);
}

/** `object[key] = value`. */
export function writeEntry(frame: Frame, object: Term, shape: Shape, key: Term, value: Term): Term {
  const name = fieldNamed(shape, key);
  if (name) return writeField(frame, object, shape, name, value);
  if (picksField(shape, key)) return byName(frame, key, (name) => writeField(frame, object, shape, name, value));
  const stored = keyFor(frame, asDictionary(frame, shape), key);
  return writing("$0.set($1, $2)", UNDEFINED, writable(object), stored, frame.store(shape.root.item, value));
}

/** `key in object`. */
export function hasProperty(frame: Frame, key: Term, object: Term): Term {
  frame.holdOperands();
  return byKind(frame, frame.present(object), (value, atom) => {
    if (atom.kind === "array" || isTyped(atom.kind)) {
      return reading("$0.has($1)", BOOLEAN, asList(value).source, toNumber(frame, key));
    }
    if (atom.kind !== "object") return frame.refuse("`in` needs an object or an array; for a Map or Set, use `has`");
    const [shape, name] = [atom.shape.root, fieldNamed(atom.shape, key)];
    if (!name) return reading("$0.has($1)", BOOLEAN, value, lookUp(frame, asDictionary(frame, shape), key));
    if ([name, `get ${name}`, `@get ${name}`].some((member) => hasMethod(shape, member))) return constant(true);
    if (hasSomeMethod(shape, name) || hasSomeMethod(shape, `get ${name}`) || hasAccessor(shape, name)) {
      frame.refuse(`\`in\` tests ${name}, which only some objects have as a method; use \`instanceof\``);
    }
    if (atomOf(shape.fields.get(name)?.type ?? [], "undefined")) {
      frame.refuse(`\`in\` tests ${name}, which may hold undefined; compare it with undefined`);
    }
    return native("!js::is_undefined($0)", BOOLEAN, readField(frame, value, shape, name, Use.Tested));
  });
}

/** `delete target`. */
export function deleteProperty(frame: Frame, target: Expression): Term {
  if (target.kind !== "member" && target.kind !== "index") {
    return frame.refuse("`delete` needs a property; assign undefined instead");
  }
  const object = frame.present(frame.value(target.object));
  const key = target.kind === "member" ? constant(target.name) : frame.value(target.index);
  const shape = only(object.type, "object")?.shape ??
    frame.refuse("`delete` on an array is not supported; use `splice`, or assign undefined");
  return sequence(
    writing("$0.erase($1)", BOOLEAN, writable(object), keyFor(frame, asDictionary(frame, shape), key)),
    constant(true),
  );
}

/** Infers object literals. */
import { mayWrite, type Property, Use } from "../syntax/tree.ts";
import { expectPlainField } from "./accessors.ts";
import { byKind } from "./conversions.ts";
import type { Frame } from "./frame.ts";
import { asDictionary, keyFor, readField } from "./objects.ts";
import type { Shape } from "./shapes.ts";
import { conditional, constant, convert, native, reading, sequence, type Term } from "./terms.ts";
import { atomOf, BOOLEAN, isPrimitive, only } from "./types.ts";

/** A part of an object literal. One without a key is spread. */
export interface Part {
  key?: Term;
  value: Term;
  omits?: string[];
}

/** An object literal. */
export function inferObject(frame: Frame, properties: Property[]): Term {
  const parts = properties.map(({ key, value, omits }, i): Part => {
    if (key !== undefined) {
      return {
        key: typeof key === "object" ? frame.value(key) : constant(key),
        value: frame.value(value, frame.useOfField(key)),
      };
    }
    // What is spread is copied first if a later part may change it.
    const isAtRisk = properties.slice(i + 1).some((later) => mayWrite(later.value) || typeof later.key === "object");
    const source = (): Term => frame.operand(frame.attempt(() => spreadable(frame, frame.value(value), i)));
    const copy = (): Term => objectOf(frame, frame.shape("object", `copy ${i}`), [{ value: source() }]);
    return { omits, value: isAtRisk ? frame.operand(frame.attempt(copy)) : source() };
  });
  return objectOf(frame, frame.shape("object"), parts);
}

/** `value` as the object that part `i` spreads. As in `...(isOn && { key })`, a primitive adds nothing. */
function spreadable(frame: Frame, value: Term, i: number): Term {
  if (value.type.some((atom) => atom.kind === "string" || (atom.kind !== "object" && !isPrimitive(atom)))) {
    frame.refuse("only an object can be spread into an object; copy the items in a loop");
  }
  return byKind(
    frame,
    value,
    (part, { kind }) =>
      kind === "object" ? part : sequence(part, objectOf(frame, frame.shape("object", `empty ${i}`), [])),
  );
}

function objectOf(frame: Frame, shape: Shape, parts: Part[]): Term {
  const sources = parts.filter(({ key }) => !key).map(({ value }) => only(value.type, "object")!.shape);
  const isComputed = parts.some(({ key }) => key && key.kind !== "constant");
  if (isComputed || sources.some((source) => source.is("isDynamic"))) shape.note("isDynamic");
  if (!shape.is("isDynamic")) return structOf(frame, shape, parts);
  shape.construct([]);
  return parts.reduce((object, { key, value, omits = [] }) => {
    if (key) {
      if (key.kind === "constant") expectPlainField(frame, `${key.value}`);
      return native(
        "$0.set($1, $2)",
        shape.type,
        object,
        keyFor(frame, shape, key),
        frame.store(shape.root.item, value),
      );
    }
    shape.merge(asDictionary(frame, only(value.type, "object")!.shape));
    const all = reading("$0.assign($1)", shape.type, object, value);
    return omits.reduce(
      (rest, name) => native("$0.without($1)", shape.type, rest, keyFor(frame, shape, constant(name))),
      all,
    );
  }, native("$T::create()", shape.type));
}

/** An object that is a struct. */
export function structOf(frame: Frame, shape: Shape, parts: Part[]): Term {
  const fields = new Map<string, Term>();
  if (
    new Set(parts.map(({ key }) => key?.kind === "constant" && key.value)).size < parts.length ||
    parts.some(({ key }) => !key)
  ) {
    frame.holdOperands();
  }
  for (const { key, value, omits } of parts) {
    if (key?.kind === "constant") fields.set(`${key.value}`, value);
    const source = key ? undefined : atomOf(value.type, "object")?.shape.root;
    if (source && !source.fixedKeys) shape.note("isIrregular");
    const names = source ? source.fixedKeys ?? [...source.fields.keys()] : [];
    for (const name of names.filter((name) => !omits?.includes(name))) {
      const field = readField(frame, value, source!, name, Use.Tested);
      const earlier = source!.required!.has(name) ? undefined : fields.get(name);
      if (earlier && atomOf(source!.field(name).type, "undefined")) {
        frame.refuse(`the optional field ${name} is spread over another; write it with \`??\``);
      }
      const given = convert(field, source!.field(name).type);
      fields.set(name, earlier ? conditional(native("js::is_undefined($0)", BOOLEAN, field), earlier, given) : field);
    }
  }
  shape.construct(fields.keys());
  for (const [name, value] of fields) shape.field(name).add(value.type);
  const operands = [...fields].map(([name, value]) => convert(value, shape.fieldType(name)));
  return { kind: "construct", shape: shape.root, names: [...fields.keys()], operands, type: shape.type };
}

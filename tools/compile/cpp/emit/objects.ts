/** Writes the operations on structs and on functions as values. */
import type { Instruction } from "../ir/ir.ts";
import * as K from "../ir/kinds.ts";
import { type Shape, shapeOf } from "../ir/types.ts";
import { apply, atLevel, cast, type Code, POSTFIX, primary } from "./code.ts";
import { type Expression, passed, typed } from "./conversions.ts";
import { related } from "./numbers.ts";
import { BOOL, type Layout, plain, type Struct } from "./representation.ts";
import type { Writer } from "./writer.ts";

type Member = Struct["members"][number];

function shapeIn({ type }: Instruction): Shape {
  return shapeOf(type, type.kinds);
}

function memberOf(object: Code, { declaration }: Struct, { name }: Member): Code {
  return primary(`${atLevel(object, POSTFIX)}${declaration.isByValue ? "." : "->"}${name}`);
}

function withRole({ members }: Struct, role: Member["role"]): Member | undefined {
  return members.find((member) => member.role === role);
}

/** The pointer that an object keeps to its prototype. */
function pointerFor(value: Expression): string {
  return value.as.kind ? value.text : "0";
}

/** The struct that `one` makes of its operands. */
export function structLiteral(layout: Layout, one: Instruction, operands: Expression[]): Code {
  const shape = shapeIn(one);
  const { declaration, members } = layout.struct(shape);
  const prototype = one.op === "newObject" ? operands.shift()! : undefined;
  const values = members.map(({ slot, role }) => {
    if (role === "prototype") return pointerFor(prototype!);
    if (role === "tag") return `${layout.tagOf(shape, one.prototypes![0])}`;
    const value = slot && operands[one.slots!.indexOf(slot)];
    return value && passed(value, layout.ofField(slot)).text;
  });
  const given = values.slice(0, values.findLastIndex((text) => text) + 1);
  const texts = given.map((text, i) => text ?? (members[i].slot?.mayBeUnset.isSet ? "js::absent" : "{}"));
  return primary(`${declaration.token}{${texts.join(", ")}}`);
}

function writeNew(w: Writer, one: Instruction): Expression | undefined {
  const { layout, local } = w.emission;
  const { declaration } = layout.struct(shapeIn(one));
  const literal = structLiteral(layout, one, one.operands.map((operand) => w.take(operand)));
  if (!declaration.isByValue && local.has(one)) {
    return w.giveLocal(one, (name) => `${declaration.token} ${name}[] = {${literal.text}};`);
  }
  return typed(declaration.isByValue ? literal : apply("js::make", literal), layout.ofValue(one));
}

/** An operation on an object or a tuple. */
export function writeObject(w: Writer, one: Instruction): Expression | undefined {
  const { layout } = w.emission;
  const { op, operands: [first, second] } = one;
  if (op === "newObject" || op === "newArray") return writeNew(w, one);
  if (op === "record") {
    return typed(
      cast(layout.ofValue(one).cpp, primary(`${atLevel(w.take(first), POSTFIX)}.scope`)),
      layout.ofValue(one),
    );
  }
  if (op === "extension") {
    return typed(
      apply(`js::extension<${layout.struct(shapeIn(one)).declaration.token}>`, w.take(first)),
      layout.ofValue(one),
    );
  }

  const [shape, struct] = [shapeIn(first), layout.struct(shapeIn(first))];
  const object = op === "setPrototype" ? w.stable(first) : w.take(first);
  const [tag, pointer] = [withRole(struct, "tag"), withRole(struct, "prototype")];
  if (op === "table") return typed(memberOf(object, struct, withRole(struct, "entries")!), layout.ofValue(one));
  if (op === "getPrototype") {
    return typed(cast(layout.ofValue(one).cpp, memberOf(object, struct, pointer!)), layout.ofValue(one));
  }
  const wanted = one.prototypes && primary(`${layout.tagOf(shape, one.prototypes[0])}`);
  if (op === "hasPrototype") {
    return tag ? related(memberOf(object, struct, tag), "==", wanted!, true) : typed(primary("true"), BOOL);
  }
  if (op === "setPrototype") {
    const prototype = pointerFor(w.take(second));
    if (tag) w.statement(`${memberOf(object, struct, tag).text} = ${wanted!.text};`);
    if (pointer) w.statement(`js::store(${memberOf(object, struct, pointer).text}, (void*)${prototype});`);
    return undefined;
  }
  const [field, as] = [
    memberOf(object, struct, struct.members.find(({ slot }) => slot === one.slot)!),
    layout.ofField(one.slot!),
  ];
  if (op === "getField") return one.type.kinds ? w.narrowed(typed(field, as), one) : typed(field, as);
  w.statement(w.assignment(field.text, as, w.take(second), !w.emission.local.has(first)));
}

/** Whether an instruction makes a function of no more than the scope around it. */
export function isPlainClosure({ op, operands, closure }: Instruction): boolean {
  return op === "closure" && !operands.length && !closure!.source.isCoroutine;
}

/** A function as a value: its code, and its scope or else its record. */
export function writeClosure(w: Writer, one: Instruction): Expression {
  const { emission } = w;
  const closure = one.closure!;
  const [scope, frame] = [emission.scopeOf(closure), emission.frames.get(closure)];
  let pointer = scope && w.pointerTo(scope);
  if (frame) pointer = `js::make(${frame.declaration.token}{${pointer ?? ""}})`;
  if (one.operands.length) {
    const [record, struct] = [w.stable(one.operands[0]), emission.layout.struct(shapeIn(one.operands[0]))];
    if (pointer) {
      w.statement(`js::store(${memberOf(record, struct, withRole(struct, "scope")!).text}, (void*)${pointer});`);
    }
    pointer = record.text;
  }
  return typed(
    primary(`Function{${emission.codeOf(closure)}${pointer ? `, ${pointer}` : ""}}`),
    plain(K.FUNCTION, "Function"),
  );
}

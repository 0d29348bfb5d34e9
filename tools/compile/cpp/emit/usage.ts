/** What the program that is left does with each shape, which decides how the shape is laid out. */
import type { Fn } from "../ir/ir.ts";
import * as K from "../ir/kinds.ts";
import { Effect, effectsOf } from "../ir/opcodes.ts";
import { type Shape, shapeOf, type Slot, type Type } from "../ir/types.ts";
import { walk } from "../ir/walk.ts";
import { findProbed, itemsSlot, keysSlot, type Storage } from "../ranges/storage.ts";

/** An object of more fields is cheaper to pass by pointer. */
const LARGEST_VALUE = 5;

/** The facts that layout needs. */
export class Usage {
  /** The fields that are read. */
  readonly fields: Set<Slot> = new Set();
  readonly probed: Set<Storage>;
  /** The items of arrays that hold their own like, which only a `Value` can. */
  readonly boxed: Set<Slot> = new Set();
  /** The items of the dense lists that the program makes itself and that may be long, whose cells can be chosen. */
  readonly bulk: Set<Slot> = new Set();
  readonly tagged: Set<Shape> = new Set();
  readonly withPrototype: Set<Shape> = new Set();
  readonly withTable: Map<Shape, Shape> = new Map();
  /** The shapes of the records of functions that are not static. */
  readonly records: Set<Shape> = new Set();
  /** The shapes whose objects change, are told apart, or lie in a `Value`. */
  private readonly referenced = new Set<Shape>();
  private readonly changed = new Set<Shape>();
  /** The shapes of the items of lists that are copied. */
  private readonly copied = new Set<Shape>();
  private readonly seen = new Set<Shape>();
  private readonly checked = new Set<Shape>();

  constructor(functions: Fn[]) {
    this.probed = findProbed(functions);
    const types = functions.flatMap(({ result, hasResult }) => hasResult ? [result.type] : []);
    const foreign: Slot[] = [];
    for (const fn of functions) {
      walk(fn.body, (one) => {
        const { op, key, type, slot, variable, operands } = one;
        const [first] = operands;
        types.push(type, variable?.slot.type ?? type);
        const changesList = first?.type.kinds === K.ARRAY && (op === "extension" || effectsOf(one) & Effect.Writes);
        if (changesList) this.changed.add(shapeOf(first.type, K.ARRAY));
        const isSelfCopy = key === "push_all" && shapeOf(first.type, K.ARRAY) === shapeOf(operands[2].type, K.ARRAY);
        const copied = (isSelfCopy || (op === "readArray" && key === "slice")) && itemsSlot(first);
        if (copied) {
          for (const shape of copied.type.shapes) this.copied.add(shape.find());
        }
        const filled = op === "filledArray" ? one : (op === "push" || op === "setItem" || key === "push_all") && first;
        if (filled && filled.type.kinds === K.ARRAY) this.bulk.add(itemsSlot(filled)!);
        if (type.kinds === K.ARRAY && (op === "primitive" || /_keys$/.test(key!))) foreign.push(itemsSlot(one)!);
        if (op === "getField") this.fields.add(slot!);
        if (op === "hasPrototype") this.tagged.add(shapeOf(first.type, K.OBJECT));
        if (op === "getPrototype") this.withPrototype.add(shapeOf(first.type, K.OBJECT));
        if (op === "table") this.withTable.set(shapeOf(first.type, K.OBJECT), shapeOf(type, K.TABLE));
        if (op === "closure" && first) this.records.add(shapeOf(first.type, K.OBJECT));
        if (op === "record") this.records.add(shapeOf(type, K.OBJECT));
        if (op === "setField" || op === "setPrototype" || op === "equal" || op === "same" || op === "closure") {
          this.refer(first?.type);
        }
        if (op === "getPrototype" || op === "record" || op === "extension") this.refer(type);
        if ((op === "newObject" && first.op !== "constant") || op === "setPrototype") {
          this.refer(operands[op === "newObject" ? 0 : 1].type);
        }
        if (op === "readTable" || op === "changeTable") this.refer(keysSlot(first).type);
      });
    }
    types.forEach((type) => this.visit(type));
    for (const shape of this.seen) this.breakCycles(shape, []);
    for (const shape of this.seen) if (shape.is("sparse")) foreign.push(shape.items.find());
    for (const slot of foreign) this.bulk.delete(slot);
  }

  /** Whether the objects or the tuples of a shape can be copied, in place of being pointed to. */
  isByValue(shape: Shape): boolean {
    const slots = this.slotsOf(shape);
    // Many lists may hold one object, and a string takes the room of two pointers.
    const isBulky = this.copied.has(shape) && slots.filter(([, { type }]) => type.kinds & K.STRING).length > 1;
    return !this.referenced.has(shape) && slots.length <= LARGEST_VALUE && !isBulky;
  }

  /** Whether the lists of a shape are never changed or told apart. */
  isFrozen(shape: Shape): boolean {
    return !this.referenced.has(shape) && !this.changed.has(shape);
  }

  /** The fields of a struct, or of a tuple. */
  slotsOf(shape: Shape): [string, Slot][] {
    const all = shape.tuple?.map((slot, i): [string, Slot] => [`_${i}`, slot]) ?? [...shape.fields];
    return all.map(([key, slot]): [string, Slot] => [key, slot.find()]).filter(([, slot]) => this.fields.has(slot));
  }

  private refer(type: Type | undefined): void {
    for (const shape of type?.shapes ?? []) this.referenced.add(shape.find());
  }

  private innerSlots(shape: Shape): Slot[] {
    const table = this.withTable.get(shape);
    return [
      ...this.slotsOf(shape).map(([, slot]) => slot),
      ...[shape, ...table ? [table] : []].flatMap(({ items, keys }) => [items.find(), keys.find()]),
    ];
  }

  private visit(type: Type): void {
    if (isMixed(type)) this.refer(type);
    for (const shape of type.shapes.map((shape) => shape.find())) {
      if (this.seen.has(shape)) continue;
      this.seen.add(shape);
      for (const slot of this.innerSlots(shape)) this.visit(slot.type);
    }
  }

  /** A C++ type cannot hold itself, so a struct on a cycle becomes a pointer; and with none on it, an item is boxed. */
  private breakCycles(shape: Shape, path: { shape: Shape; slot: Slot }[]): void {
    const start = path.findIndex((step) => step.shape === shape);
    if (start >= 0) {
      const cycle = path.slice(start);
      const struct = cycle.find((step) => this.slotsOf(step.shape).length || this.withTable.has(step.shape));
      if (struct) this.referenced.add(struct.shape);
      else this.boxed.add(cycle.at(-1)!.slot);
      return;
    }
    if (this.checked.has(shape)) return;
    for (const slot of this.innerSlots(shape).filter(({ type }) => !isMixed(type))) {
      for (const inner of slot.type.shapes.map((one) => one.find())) {
        const isPointer = (this.slotsOf(inner).length || this.withTable.has(inner)) && !this.isByValue(inner);
        if (!isPointer) this.breakCycles(inner, [...path, { shape, slot }]);
      }
    }
    this.checked.add(shape);
  }
}

/** Whether a type has several kinds besides undefined and null. */
export function isMixed({ kinds }: Type): boolean {
  const present = kinds & ~K.NULLISH;
  return !!(present & (present - 1));
}

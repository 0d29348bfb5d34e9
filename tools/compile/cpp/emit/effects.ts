/**
 * What each instruction and function reads and writes. C++ evaluates operands in any order, so that has to be known.
 */
import type { Fn, Instruction } from "../ir/ir.ts";
import * as K from "../ir/kinds.ts";
import { Effect, effectsOf } from "../ir/opcodes.ts";
import { shapeOf, type Slot } from "../ir/types.ts";
import { callsIn, walk } from "../ir/walk.ts";
import { itemsSlot } from "../ranges/storage.ts";

/** Each member is a variable, a slot, a shape or a value, or else one of the three below. */
export interface Footprint {
  reads: Set<object>;
  writes: Set<object>;
}

const [WORLD, TYPED_ITEMS] = [{}, {}];
/**
 * A check of an index notes the first among its reads, and an access without one the second, since it may rely on it.
 */
const [CHECKED, UNCHECKED] = [{}, {}];
/** It is written by what may throw. */
export const EXCEPTION: object = {};

export function emptyFootprint(): Footprint {
  return { reads: new Set(), writes: new Set() };
}

export function absorb(into: Footprint, other: Footprint): void {
  for (const thing of other.reads) into.reads.add(thing);
  for (const thing of other.writes) into.writes.add(thing);
}

/** Whether `b` must not overtake `a`. What may throw must stay in order with every change. */
export function conflict(a: Footprint, b: Footprint): boolean {
  const changes = ({ writes }: Footprint): boolean => writes.size > +writes.has(EXCEPTION);
  const oneWay = (x: Footprint, y: Footprint): boolean =>
    !x.writes.isDisjointFrom(y.reads) || (x.writes.has(EXCEPTION) && changes(y));
  const shared = a.writes.intersection(b.writes);
  return (a.reads.has(CHECKED) && b.reads.has(UNCHECKED)) || oneWay(a, b) || oneWay(b, a) ||
    shared.size > +shared.has(EXCEPTION);
}

/** What is read or written through the items of a list. If those are inlined, it moves with them. */
function partsOf({ type }: Slot): object[] {
  const shape = shapeOf(type, type.kinds & ~K.NULLISH);
  return [shape, ...[...shape.fields.values(), ...shape.tuple ?? []].map((slot) => slot.find())];
}

/** The footprints of one program. */
export class Footprints {
  private readonly functions = new Map<Fn, Footprint>();

  constructor(functions: Fn[], private readonly catches: boolean, private readonly inlined: Set<Slot>) {
    const [calls, owners] = [callsIn(functions), new Map<Instruction, Fn>()];
    for (const fn of functions) {
      const all = emptyFootprint();
      this.functions.set(fn, all);
      walk(fn.body, (one) => {
        if (one.op === "call") owners.set(one, fn);
        else if (!one.variable || one.variable.isCaptured) absorb(all, this.of(one));
      });
      all.reads.delete(CHECKED);
    }
    const dirty = new Set(functions.toReversed());
    for (const fn of dirty) {
      dirty.delete(fn);
      for (const call of calls.get(fn)!) {
        const caller = this.functions.get(owners.get(call)!)!;
        const size = caller.reads.size + caller.writes.size;
        absorb(caller, this.functions.get(fn)!);
        if (caller.reads.size + caller.writes.size > size) dirty.add(owners.get(call)!);
      }
    }
  }

  ofFunction(fn: Fn): Footprint {
    return this.functions.get(fn)!;
  }

  /** That of an instruction, without its blocks. */
  of(one: Instruction): Footprint {
    const { op, variable, slot, operands } = one;
    if (op === "call") return this.ofFunction(one.target!);
    const [print, effects] = [emptyFootprint(), effectsOf(one)];
    if (variable) print[op === "load" ? "reads" : "writes"].add(variable);
    const placeOf = ({ type }: Instruction): object[] =>
      type.kinds & K.TYPED
        ? [TYPED_ITEMS]
        : [K.ARRAY, K.TABLE, K.OBJECT].filter((kind) => kind & type.kinds).map((kind) => shapeOf(type, kind));
    const places = slot
      ? [slot]
      : op === "primitive"
      ? [WORLD, ...operands.flatMap(placeOf)]
      : operands.length
      ? placeOf(operands[0])
      : [WORLD];
    const isFixed = op === "length" && !(operands[0].type.kinds & K.ARRAY);
    if (effects & (Effect.Reads | Effect.Writes) && !isFixed) {
      [...places, ...op === "changeArray" && operands[2] ? placeOf(operands[2]) : []].forEach((place) =>
        print.reads.add(place)
      );
    }
    if (effects & Effect.Writes) places.forEach((place) => print.writes.add(place));
    const list = op === "newArray" ? one : effects & Effect.Writes && !slot && operands[0];
    if (list && this.inlined.has(itemsSlot(list)!)) partsOf(itemsSlot(list)!).forEach((part) => print.writes.add(part));
    if (effects & Effect.Acts && op !== "guess") print.writes.add(WORLD);
    if (effects & Effect.Throws) this.catches ? print.writes.add(EXCEPTION) : print.reads.add(WORLD);
    if (op === "expectItem" || op === "filledArray") print.reads.add(CHECKED);
    if (op === "item" || op === "put") print.reads.add(UNCHECKED);
    if (op === "throw") print.writes.add(EXCEPTION);
    return print;
  }
}

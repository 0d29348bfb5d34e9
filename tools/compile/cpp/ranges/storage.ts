/** Where values rest between the instruction that stores them and the one that loads them. */
import type { Fn, Instruction, Variable } from "../ir/ir.ts";
import * as K from "../ir/kinds.ts";
import { shapeOf, type Slot } from "../ir/types.ts";
import { walk } from "../ir/walk.ts";

/** A variable; a field, or the items or the keys of a shape; or the result of a function. */
export type Storage = Variable | Slot | Fn;

/** The slot of the items of a list, or of the values of a table. */
export function itemsSlot({ type }: Instruction): Slot | undefined {
  return type.kinds === K.ARRAY || type.kinds === K.TABLE ? shapeOf(type, type.kinds).items.find() : undefined;
}

export function keysSlot({ type }: Instruction): Slot {
  return shapeOf(type, K.TABLE).keys.find();
}

/** The storage whose value an instruction gives. */
export function readFrom(one: Instruction): Storage | undefined {
  const { op, key, operands: [first] } = one;
  if (op === "load" || op === "getField" || op === "call") return one.variable ?? one.slot ?? one.target;
  if (op === "getItem" || op === "expectItem" || op === "item") return itemsSlot(first);
  if (op === "readTable") {
    return key === "key" ? keysSlot(first) : key === "get" || key === "value" ? itemsSlot(first) : undefined;
  }
}

/** The items that are read where they may be missing, so that their representation must leave room for undefined. */
export function findProbed(functions: Fn[]): Set<Storage> {
  const probed = new Set<Storage>();
  for (const { body } of functions) {
    walk(
      body,
      (one) => (one.op === "getItem" || (one.op === "readTable" && one.key === "get")) && probed.add(readFrom(one)!),
    );
  }
  return probed;
}

/** The operands that an instruction of `fn` stores, and where. A key that is only looked for counts too. */
export function writtenBy(one: Instruction, fn: Fn): [Instruction, Storage][] {
  const { op, key, operands, slots } = one;
  const [first, second] = operands;
  const item = (value: Instruction, of = first): [Instruction, Storage][] =>
    itemsSlot(of) ? [[value, itemsSlot(of)!]] : [];
  switch (op) {
    case "store":
      return [[first, one.variable!]];
    case "setField":
      return [[second, one.slot!]];
    case "return":
      return [[first, fn]];
    case "call":
      return one.target!.parameters.map((parameter, i) => [operands[i + 1], parameter]);
    case "newObject":
      return slots!.map((slot, i) => [operands[i + 1], slot]);
    case "newArray":
      return operands.map((value, i) => [value, slots?.[i] ?? itemsSlot(one)!]);
    case "filledArray":
      return item(second, one);
    case "setItem":
    case "put":
    case "push":
      return item(operands.at(-1)!);
    case "changeArray":
      return key === "fill" ? item(second) : [];
    case "readTable":
    case "changeTable":
      return /^(has|get|set|erase)$/.test(key!)
        ? [[second, keysSlot(first)], ...key === "set" ? item(operands[2]) : []]
        : [];
  }
  return [];
}

/** Specialises the hash tables that lie inside maps, sets and dictionaries. */
import type { Instruction } from "../ir/ir.ts";
import * as K from "../ir/kinds.ts";
import { BOOLEAN, join, MISSING, opened, type Shape, shapeOf, type Type, WHOLE } from "../ir/types.ts";
import type { Frame } from "./frame.ts";
import { storable } from "./variables.ts";

function shapeOfTable({ type }: Instruction): Shape {
  return shapeOf(type, K.TABLE);
}

/** A key that is looked for has the representation of those that are stored. */
function keyFor(f: Frame, table: Instruction, key: Instruction): Instruction {
  for (const closure of key.type.closures) if (!closure.isStatic) closure.needsRecord.set();
  return storable(f, shapeOfTable(table).keys, f.narrow(key, opened(key.type, K.NUMBER | K.BIGINT)));
}

export function tableHas(f: Frame, table: Instruction, key: Instruction): Instruction {
  return f.add("readTable", [table, keyFor(f, table, key)], BOOLEAN, { key: "has" });
}

export function tableGet(f: Frame, table: Instruction, key: Instruction): Instruction {
  return f.add("readTable", [table, keyFor(f, table, key)], join(shapeOfTable(table).items.type, MISSING), {
    key: "get",
  });
}

export function tableSet(f: Frame, table: Instruction, key: Instruction, value: Instruction): Instruction {
  const operands = [table, keyFor(f, table, key), storable(f, shapeOfTable(table).items, value)];
  return f.perform("changeTable", operands, { key: "set" });
}

export function tableDelete(f: Frame, table: Instruction, key: Instruction): Instruction {
  return f.add("changeTable", [table, keyFor(f, table, key)], BOOLEAN, { key: "erase" });
}

/** The size of a table, the position after another, or the key or the value at one. */
export function readTable(f: Frame, key: "size" | "next" | "key" | "value", operands: Instruction[]): Instruction {
  const { keys, items } = shapeOfTable(operands[0]);
  const type: Type = key === "key" ? keys.type : key === "value" ? items.type : WHOLE;
  return f.add("readTable", operands, type, { key });
}

/** Finds what the program reaches and cannot be compiled, and blames the user's line that leads there. */
import type { Diagnostic } from "../../refusal.ts";
import { type Block, constant, type Fn, type Place } from "../ir/ir.ts";
import { NEVER } from "../ir/types.ts";
import { walk } from "../ir/walk.ts";

/** The refusals of a program. Each becomes an error for when it runs, in case it is compiled all the same. */
export function takeRefusals(main: Fn): Diagnostic[] {
  const found: Diagnostic[] = [];
  const ends = new Map<Block, number>();
  const blamed = new Map<Fn, Place>([[main, main.place]]);
  for (const [fn, caller] of blamed) {
    walk(fn.body, (one, block) => {
      const place = one.place.module.origin === "prelude" ? caller : one.place;
      if (one.op === "call" && !blamed.has(one.target!)) blamed.set(one.target!, place);
      if (one.op !== "refuse") return;
      found.push({ ...place, message: one.key! });
      Object.assign(one, {
        op: "primitive",
        key: "fail",
        type: NEVER,
        operands: [constant(0, place), constant(one.key, place)],
      });
      if (!ends.has(block)) ends.set(block, block.instructions.indexOf(one) + 1);
    });
  }
  for (const [block, end] of ends) {
    Object.assign(block, { instructions: block.instructions.slice(0, end), result: undefined });
  }
  return found;
}

/** Turns loops that copy items into block copies. */
import { type Fn, type Instruction, instruction } from "../ir/ir.ts";
import * as K from "../ir/kinds.ts";
import { isSparse, shapeOf, UNDEFINED } from "../ir/types.ts";
import { walk } from "../ir/walk.ts";
import { itemsSlot } from "../ranges/storage.ts";
import type { Ranges } from "../ranges/ranges.ts";
import { asCounted } from "./counted_loops.ts";

/** Whether two lists keep their items alike, or as numbers of two widths. */
function holdAlike(target: Instruction, source: Instruction): boolean {
  if ([target, source].some(({ type }) => type.kinds !== K.ARRAY || isSparse(type))) return false;
  const [held, given] = [itemsSlot(target)!.type, itemsSlot(source)!.type];
  const { kinds } = held;
  const isFlat = kinds === K.ARRAY && !(shapeOf(held, K.ARRAY).items.type.kinds & ~K.PRIMITIVE);
  return kinds === given.kinds && (isFlat || kinds === K.NUMBER || kinds === K.STRING || kinds === K.OBJECT);
}

/** Makes one block copy of each loop that only appends the items of another list, as `concat` and a spread do. */
export function fuseCopies(fn: Fn, ranges: Ranges): void {
  const loads = new Map<unknown, number>();
  walk(fn.body, ({ op, variable }) => op === "load" && loads.set(variable, (loads.get(variable) ?? 0) + 1));
  walk(fn.body, (loop, block) => {
    const counted = loop.op === "loop" && asCounted(loop, ranges);
    if (!counted || counted.relation !== "<" || loads.get(counted.counter) !== 3) return;
    const [from, item, push, extra] = counted.body.filter((one) => !counted.isInvariant(one));
    const copies = !extra && from?.variable === counted.counter && item?.op === "item" && item.operands[1] === from &&
      push?.op === "push" && push.operands[1] === item && counted.body.every((one) =>
        /^(load|item|push)$/.test(one.op)
      );
    if (!copies || !holdAlike(push.operands[0], item.operands[0])) return;
    const [[target], [source]] = [push.operands, item.operands];
    if (![target, source].every((list) => list.op !== "item" && counted.isInvariant(list))) return;
    const { instructions, result } = loop.blocks[0];
    const kept = [...instructions.filter((one) => one !== result), ...counted.body.filter(({ op }) => op === "load")];
    const operands = [target, result!.operands[0], source, counted.bound];
    const copy = instruction("changeArray", operands, loop.place, {
      key: "push_all",
      type: UNDEFINED,
      comments: loop.comments,
    });
    block.instructions = block.instructions.flatMap((one) => one === loop ? [...kept, copy] : [one]);
  });
}

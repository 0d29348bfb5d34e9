/** Settles what the specialiser left open while shapes and webs could still merge. */
import { type Block, type Closure, type Fn, type Instruction, instruction, type Variable } from "../ir/ir.ts";
import { ARRAY } from "../ir/kinds.ts";
import { shapeOf, type Slot } from "../ir/types.ts";
import { walk } from "../ir/walk.ts";

/** Gives each web one variable, each field one slot, and each tuple its slots. */
export function resolve(fn: Fn): void {
  const webs = new Map<Slot, Variable>(fn.parameters.map((parameter) => [parameter.slot.find(), parameter]));
  walk(fn.body, (one) => {
    if (one.variable && !one.variable.isCaptured) {
      const web = one.variable.slot.find();
      if (!webs.has(web)) webs.set(web, one.variable);
      one.variable = webs.get(web);
    }
    one.slot = one.slot?.find();
    if (one.op === "newArray") one.slots = shapeOf(one.type, ARRAY).tuple?.map((slot) => slot.find());
  });
}

/**
 * Types only grow, so they may still name a closure of an instance that is no longer called. Nothing makes that
 * closure, so a call of it cannot happen.
 */
export function removeStaleCalls(main: Fn): void {
  const [reached, made] = [new Set([main]), new Set<Closure>()];
  const exists = ({ closure }: Fn): boolean => !closure || closure.isStatic || made.has(closure);
  const waiting = new Set<Fn>();
  for (const fn of reached) {
    walk(
      fn.body,
      ({ op, closure, target }) => op === "closure" ? made.add(closure!) : op === "call" && waiting.add(target!),
    );
    for (const callee of waiting) if (exists(callee) && waiting.delete(callee)) reached.add(callee);
  }
  for (const fn of reached) endAt(fn.body, ({ op, target }) => op === "call" && !reached.has(target!));
}

/** Ends each block at the first instruction that cannot be reached. */
function endAt(block: Block, isUnreachable: (one: Instruction) => boolean): void {
  const at = block.instructions.findIndex(isUnreachable);
  if (at >= 0) {
    block.instructions.splice(at, Infinity, instruction("unreachable", [], block.instructions[at].place));
    block.result = undefined;
  }
  for (const { blocks } of block.instructions) for (const inner of blocks) endAt(inner, isUnreachable);
}

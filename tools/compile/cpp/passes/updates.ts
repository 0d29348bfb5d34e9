/**
 * Makes one store of `a[i] += x; a[i] %= m`. What is stored is then known to be reduced, so that it needs no guess and
 * fits a smaller cell.
 */
import type { Block, Fn, Instruction } from "../ir/ir.ts";
import * as K from "../ir/kinds.ts";
import { Effect, effectsOf } from "../ir/opcodes.ts";
import { contains, isOrContains } from "../ir/walk.ts";
import { itemsSlot, readFrom, type Storage } from "../ranges/storage.ts";
import { becomeAlias } from "./simplify.ts";

const ADDRESSING = /^(load|getField|length|narrow|expect|add|subtract|multiply|and|or|xor|shiftLeft|shiftRight)$/;
const ITEM = /^(item|expectItem|getItem)$/;

/** Where a store of a number or a bigint goes, unless that is a local. */
function targetOf({ op, variable, slot, operands }: Instruction): Storage | undefined {
  const kinds = operands.at(-1)?.type.kinds;
  if (kinds !== K.NUMBER && kinds !== K.BIGINT) return undefined;
  return op === "setItem"
    ? itemsSlot(operands[0])
    : op === "setField"
    ? slot
    : variable?.isCaptured
    ? variable
    : undefined;
}

/** Whether an instruction changes nothing, and goes on to the next. */
export function isQuiet(one: Instruction): boolean {
  return !isOrContains(one, (inner) => inner.op === "store" || effectsOf(inner) > Effect.Reads);
}

/** Whether two lists of operands are equal, given that nothing that they read changes among the `quiet`. */
export function areSame(these: Instruction[], those: Instruction[], quiet: Set<Instruction>): boolean {
  return these.every((a, i) => {
    const b = those[i];
    if (a === b || a.op === "constant") return a === b || (b.op === "constant" && a.constant === b.constant);
    const isAlike = (a.op === b.op && ADDRESSING.test(a.op)) || (ITEM.test(a.op) && ITEM.test(b.op));
    return isAlike && quiet.has(a) && quiet.has(b) && a.variable === b.variable && a.slot === b.slot &&
      areSame(a.operands, b.operands, quiet);
  });
}

/** Removes `first` if only `second` has use for it. `before` and `between` are what comes before each. */
function fuse(first: Instruction, second: Instruction, before: Instruction[], between: Instruction[]): boolean {
  const target = targetOf(first);
  if (!target || first.op !== second.op || targetOf(second) !== target) return false;
  const sees = (one: Instruction): boolean =>
    readFrom(one) === target || (/^(length|has|readArray)$/.test(one.op) && itemsSlot(one.operands[0]) === target) ||
    one.blocks.some((block) => contains(block, sees));
  const [[read, another], quiet] = [between.filter(sees), new Set([...before, ...between])];
  const address = first.operands.slice(0, -1);
  if (!read || another || readFrom(read) !== target) return false;
  if (![read, second].every(({ operands }) => areSame(address, operands, quiet))) return false;
  becomeAlias(read, first.operands.at(-1)!);
  read.type = read.operands[0].type;
  return true;
}

/** Fuses such pairs of stores. */
export function fuseUpdates(fn: Fn): void {
  const visit = (block: Block): void => {
    const fused = new Set<Instruction>();
    let [last, before, between] = [undefined as Instruction | undefined, [] as Instruction[], [] as Instruction[]];
    for (const one of block.instructions) {
      one.blocks.forEach(visit);
      if (isQuiet(one)) {
        between.push(one);
        continue;
      }
      if (last && fuse(last, one, before, between)) fused.add(last);
      [last, before, between] = [one, between, []];
    }
    if (fused.size) block.instructions = block.instructions.filter((one) => !fused.has(one));
  };
  visit(fn.body);
}

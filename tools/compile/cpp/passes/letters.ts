/** Finds the lists and the tables whose items or keys are all strings of one unit, so that each can take two bytes. */
import { Flow, type Node } from "../ir/flow.ts";
import { type Block, constant, type Fn, type Instruction, instruction } from "../ir/ir.ts";
import * as K from "../ir/kinds.ts";
import { isView } from "../ir/opcodes.ts";
import { BOOLEAN, type Slot, UNDEFINED, WHOLE } from "../ir/types.ts";
import { walk } from "../ir/walk.ts";
import { itemsSlot, keysSlot, readFrom, writtenBy } from "../ranges/storage.ts";
import type { Guessing } from "../specialise/analysis.ts";

function isLetter({ op, key, constant, operands }: Instruction): boolean {
  if (op === "constant") return (constant as string).length === 1;
  return op === "primitive" ? key === "fromCharCode" : /[iI]tem$/.test(op) && operands[0].type.kinds === K.STRING;
}

/** Guesses that a code point is no surrogate pair. */
function guessOneUnit(point: Instruction, block: Block): void {
  const { place } = point;
  const length = instruction("length", [point], place, { type: WHOLE });
  const holds = instruction("equal", [length, constant(1, place)], place, { type: BOOLEAN });
  const guess = instruction("guess", [holds], place, { type: UNDEFINED, guesses: true });
  block.instructions = block.instructions.toSpliced(block.instructions.indexOf(point) + 1, 0, length, holds, guess);
}

/** Marks their slots. */
export function findLetters(functions: Fn[], guessing: Guessing): void {
  const [flow, words, slots] = [new Flow(), new Set<Node>(), new Set<Slot>()];
  const points = new Map<Instruction, Block>();
  const flows = (value: Instruction | undefined, to: Node): void => {
    if (!value || !(value.type.kinds & K.STRING)) return;
    if (value.op !== "constant") flow.add(value, to);
    else if (!isLetter(value)) words.add(to);
  };
  for (const fn of functions) {
    walk(fn.body, (one, block) => {
      const { op, key, type, operands, blocks, variables } = one;
      for (const [value, storage] of writtenBy(one, fn)) flows(value, storage);
      variables?.forEach((variable) => words.add(variable));
      if (type.kinds === K.ARRAY && itemsSlot(one)!.type.kinds === K.STRING) {
        slots.add(itemsSlot(one)!);
        if (op === "primitive" || key === "other_keys") words.add(itemsSlot(one)!);
      }
      if (op === "changeTable" && keysSlot(operands[0]).type.kinds === K.STRING) slots.add(keysSlot(operands[0]));
      if (!(type.kinds & K.STRING)) return;
      if (readFrom(one)) flow.add(readFrom(one)!, one);
      else if (op === "if") blocks.forEach(({ result }) => flows(result, one));
      else if (isView(op)) flows(operands[0], one);
      else if (key === "letterAt" && guessing.allows(one.place)) points.set(one, block);
      else if (!isLetter(one)) words.add(one);
    });
  }
  const letters = slots.difference(flow.onFrom(words));
  for (const slot of letters) slot.holdsLetters = true;
  const stored = flow.backFrom(letters);
  for (const [point, block] of points) if (stored.has(point)) guessOneUnit(point, block);
}

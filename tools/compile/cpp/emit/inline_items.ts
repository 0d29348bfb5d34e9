/**
 * Object inlining, after Dolby and Chien. A list that owns its items can keep them in its own cells, as a C++ vector
 * does, which saves a cache miss at each read. What is read is then a pointer into the list, so it must not be in use
 * while a list of that kind moves or replaces its items.
 */
import type { Fn, Instruction, Variable } from "../ir/ir.ts";
import type { Slot } from "../ir/types.ts";
import { callsIn, walk } from "../ir/walk.ts";
import { itemsSlot, readFrom, writtenBy } from "../ranges/storage.ts";
import { References } from "./references.ts";

/** What is done with the lists that have one slot. */
interface Operations {
  reads: Instruction[];
  /** Each item that is stored, and what stores it. */
  stores: [item: Instruction, store: Instruction][];
  /** What may move or overwrite an item. */
  changes: Instruction[];
  /** Whether their items are ever copied or put in another order. */
  areShared: boolean;
}

function operationsOn(functions: Fn[], slots: Set<Slot>): Map<Slot, Operations> {
  const all = new Map<unknown, Operations>(
    slots.values().map((slot) => [slot, { reads: [], stores: [], changes: [], areShared: false }]),
  );
  for (const fn of functions) {
    walk(fn.body, (one) => {
      const { op, key, operands } = one;
      all.get(readFrom(one))?.reads.push(one);
      for (const [item, storage] of writtenBy(one, fn)) all.get(storage)?.stores.push([item, one]);
      if (!/^(push|put|setItem|sort|readArray|changeArray)$/.test(op)) return;
      const isSafe = /^(push|put|setItem)$/.test(op) || /^(reserve|truncate|drop_first)$/.test(key!);
      for (const list of isSafe ? [operands[0]] : operands) {
        const own = all.get(itemsSlot(list));
        own?.changes.push(one);
        if (own && !isSafe) own.areShared = true;
      }
    });
  }
  return all as Map<Slot, Operations>;
}

/** Those among some slots of objects or of lists whose items can be inlined. */
export function findInlineItems(functions: Fn[], slots: Set<Slot>): Set<Slot> {
  if (!slots.size) return slots;
  const [references, calls, pauses] = [new References(functions), callsIn(functions), [] as Instruction[]];
  for (const { body } of functions) walk(body, (one) => one.op === "suspend" && pauses.push(one));
  const withCallers = (changes: Instruction[]): Instruction[] => {
    const all = new Set(changes);
    for (const one of all) for (const call of calls.get(references.functionOf(one))!) all.add(call);
    return [...all, ...all.size ? pauses : []];
  };
  const canInline = ({ reads, stores, changes, areShared }: Operations): boolean => {
    const isOwn = ([item, store]: [Instruction, Instruction]): boolean =>
      (store.op !== "filledArray" || item.op === "constant") && references.takesOver(store, item);
    if (areShared || !stores.every(isOwn)) return false;
    const [holders, moves] = [
      references.holdersOf(reads),
      withCallers(changes.filter((one) => !references.builds(one))),
    ];
    const dangles = (holder: Instruction | Variable): boolean =>
      ("isCaptured" in holder && holder.isCaptured) || references.outlives(holder, moves);
    // One item on the heap would keep the whole list alive.
    return holders.isDisjointFrom(references.kept) &&
      !(moves.length && holders.values().some((holder) => !("body" in holder) && dangles(holder as Instruction)));
  };
  return new Set([...operationsOn(functions, slots)].filter(([, all]) => canInline(all)).map(([slot]) => slot));
}

/** Recognises the innermost loops that count by one up to a fixed bound, and what does not change in them. */
import type { Fn, Instruction, Variable } from "../ir/ir.ts";
import * as K from "../ir/kinds.ts";
import { Effect, effectsOf } from "../ir/opcodes.ts";
import { shapeOf } from "../ir/types.ts";
import { walk } from "../ir/walk.ts";
import { hasZero, isWhole } from "../ranges/range.ts";
import type { Ranges } from "../ranges/ranges.ts";

/** `for (…; counter relation bound; counter += step) body`, whose body always runs to its end. */
export interface CountedLoop {
  counter: Variable;
  relation: string;
  bound: Instruction;
  step: number;
  body: Instruction[];
  /** Whether a value is the same in every turn. */
  isInvariant(value: Instruction): boolean;
  /** Whether a sequence has one length in every turn. */
  keepsLength(sequence: Instruction): boolean;
}

const ARITHMETIC = /^(narrow|expect|add|subtract|multiply|and|or|xor|shiftLeft|shiftRight|min|max)$/;

/** Whether an instruction always goes on to the next. Those of a call are looked at by themselves. */
function isPlain(one: Instruction, ranges: Ranges): boolean {
  if (one.op === "toBigint") return isWhole(ranges.of(one.operands[0]));
  if (one.op === "divide" || one.op === "remainder") {
    return one.type.kinds === K.NUMBER || !hasZero(ranges.of(one.operands[1]));
  }
  if (one.op === "call" || one.op === "guess") return !!one.type.kinds;
  return (!one.blocks.length || one.op === "if") && !(effectsOf(one) & (Effect.Acts | Effect.Jumps | Effect.Throws));
}

/** Some instructions, and those of the functions that they call but for the returns; unless one is not plain. */
function withCallees(own: Set<Instruction>, ranges: Ranges): Set<Instruction> | undefined {
  const [all, called] = [new Set(own), new Set<Fn>()];
  for (const one of all) {
    if (!isPlain(one, ranges)) return undefined;
    if (one.op !== "call" || called.has(one.target!)) continue;
    called.add(one.target!);
    walk(one.target!.body, (inner) => inner.op !== "return" && all.add(inner));
  }
  return all;
}

/** The variable, the slot or the shape that an instruction reads or writes. */
function placeOf({ variable, slot, operands: [first] }: Instruction): object | undefined {
  return variable ?? slot ?? (first?.type.kinds === K.ARRAY ? shapeOf(first.type, K.ARRAY) : undefined);
}

/** What there is to know of `loop`, if it is a counted one. */
export function asCounted(loop: Instruction, ranges: Ranges): CountedLoop | undefined {
  const [test, body, last] = loop.blocks;
  const [load, next, store, extra] = last.instructions;
  const counter = store?.variable;
  const counts = !extra && load?.op === "load" && store?.op === "store" && load.variable === counter &&
    store.operands[0] === next && /^(add|subtract)$/.test(next.op) && next.operands[0] === load &&
    next.operands[1].op === "constant" && next.operands[1].constant === 1;
  if (!counts || counter!.isCaptured || test.result?.op !== "compare" || !isWhole(ranges.of(counter!))) return;

  const [inside, changed] = [new Set<Instruction>(), new Set<object | undefined>()];
  for (const block of [test, body]) walk(block, (one) => inside.add(one));
  const writes = withCallees(inside, ranges)?.values().filter((one) =>
    one.op === "store" || (one.op !== "call" && effectsOf(one) & Effect.Writes)
  );
  if (!writes) return;
  const resized = new Set<object | undefined>();
  for (const one of writes) {
    changed.add(placeOf(one));
    if (one.op !== "put" && one.key !== "replace") resized.add(placeOf(one));
  }
  if (changed.has(counter)) return;
  changed.add(counter);
  const keepsLength = ({ type }: Instruction): boolean =>
    type.kinds !== K.ARRAY || !resized.has(shapeOf(type, K.ARRAY));
  const isInvariant = (value: Instruction): boolean => {
    if (!inside.has(value)) return true;
    const { op, operands } = value;
    const isOnArray = /^(item|expectItem)$/.test(op) && operands[0].type.kinds === K.ARRAY;
    const isSteady = op === "load" || op === "getField" || isOnArray
      ? !changed.has(placeOf(value))
      : op === "length"
      ? keepsLength(operands[0])
      : ARITHMETIC.test(op);
    return isSteady && operands.every(isInvariant);
  };

  const { key, operands: [left, bound] } = test.result;
  const step = next.op === "add" ? 1 : -1;
  const isBounded = left.op === "load" && left.variable === counter && left.type.kinds === K.NUMBER &&
    key![0] === (step > 0 ? "<" : ">") && bound.type.kinds === K.NUMBER && isWhole(ranges.of(bound));
  const onlyTests = test.instructions.every((one) => one === left || one === test.result || isInvariant(one));
  if (!isBounded || !onlyTests || !isInvariant(bound)) return;
  return { counter: counter!, relation: key!, bound, step, body: body.instructions, isInvariant, keepsLength };
}

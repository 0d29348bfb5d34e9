/**
 * Checks the indices of a counted loop before it starts, at its first turn and at its last, as HotSpot's loop
 * predication does. g++ can then vectorise it. A guess that fails early does no harm, since the program would start
 * over anyway.
 */
import { type Block, constant, type Fn, type Instruction, instruction } from "../ir/ir.ts";
import * as K from "../ir/kinds.ts";
import type { Opcode } from "../ir/opcodes.ts";
import { BOOLEAN, isSparse, only, UNDEFINED, WHOLE } from "../ir/types.ts";
import { contains, walk } from "../ir/walk.ts";
import { itemsSlot } from "../ranges/storage.ts";
import * as R from "../ranges/range.ts";
import type { Ranges } from "../ranges/ranges.ts";
import type { Guessing } from "../specialise/analysis.ts";
import { asCounted, type CountedLoop } from "./counted_loops.ts";
import { areSame } from "./updates.ts";

/** Builds what goes before one loop. */
class Preheader {
  instructions: Instruction[] = [];
  private readonly movable: Set<Instruction>;

  constructor(
    private readonly loop: Instruction,
    private readonly counted: CountedLoop,
    private readonly ranges: Ranges,
  ) {
    this.movable = new Set([...loop.blocks[0].instructions, ...counted.body]);
  }

  add(
    op: Opcode,
    operands: Instruction[],
    rest: Parameters<typeof instruction>[3],
    { place } = this.loop,
  ): Instruction {
    return this.instructions[this.instructions.length] = instruction(op, operands, place, rest);
  }

  /** Moves an invariant value out of the loop. */
  hoist(value: Instruction): Instruction {
    if (!this.movable.delete(value)) return value;
    value.operands.forEach((operand) => this.hoist(operand));
    for (const block of this.loop.blocks) block.instructions = block.instructions.filter((one) => one !== value);
    this.instructions.push(value);
    return value;
  }

  sum(op: Opcode, a: Instruction, b: Instruction): Instruction {
    const [left, right] = [this.ranges.of(a), this.ranges.of(b)];
    const range = R.sum(left, op === "add" ? right : R.negated(right));
    if (a.op === "constant" && b.op === "constant") return constant(Number(range.low), a.place);
    return this.ranges.define(this.add(op, [a, b], { type: WHOLE }), range);
  }

  /** Whether an index is the counter, plus or minus what is invariant. */
  isLinear({ op, variable, operands, type }: Instruction): boolean {
    if (type.kinds !== K.NUMBER || op === "load") return variable === this.counted.counter;
    const [fixed, moving] = [true, false].map((wanted) =>
      operands.filter((one) => this.counted.isInvariant(one) === wanted)
    );
    return (op === "add" || op === "subtract") && moving.length === 1 && this.isLinear(moving[0]) &&
      R.isWhole(this.ranges.of(fixed[0]));
  }

  /** A linear index, in the turn in which the counter is `count`. */
  indexAt(index: Instruction, count: Instruction): Instruction {
    if (this.counted.isInvariant(index)) return this.hoist(index);
    if (index.op === "load") return count;
    return this.sum(index.op, this.indexAt(index.operands[0], count), this.indexAt(index.operands[1], count));
  }
}

function isChecked({ op, guesses }: Instruction): boolean {
  return op === "expectItem" || (op === "setItem" && !!guesses);
}

/** Takes the check from an access, and gives it the first operands that have been `hoisted`. */
function uncheck(one: Instruction, hoisted: Instruction[]): void {
  const [op, type] = one.op === "setItem" ? ["put", one.type] : ["item", only(one.type, ~K.UNDEFINED)];
  if (type.kinds) {
    Object.assign(one, {
      op,
      type,
      operands: one.operands.toSpliced(0, hoisted.length, ...hoisted),
      key: undefined,
      guesses: false,
    });
  }
}

/** The instructions that take the place of `loop`. `previous` is the one before it. */
function predicated(
  loop: Instruction,
  previous: Instruction | undefined,
  ranges: Ranges,
  guessing: Guessing,
): Instruction[] {
  const counted = asCounted(loop, ranges);
  if (!counted) return [loop];
  const { counter, relation, bound, step, body, isInvariant } = counted;
  const before = new Preheader(loop, counted, ranges);
  const inside = new Set<Instruction>();
  walk(loop.blocks[1], (one) => inside.add(one));
  const alike = ({ operands: [items, index] }: Instruction): Instruction[] =>
    [...inside].filter(({ op, operands }) =>
      /^(get|set|expect)Item$/.test(op) && areSame([items, index], operands, inside)
    );
  const isSpan = (one: Instruction): boolean => {
    const { op, operands: [items, index], place } = one;
    // As in `if (x > best[i]) best[i] = x`. With an offset, the test may be there to skip what lies outside.
    const isUpdated = op === "getItem" && index.variable === counter && alike(one).some(isChecked);
    const isAccess = op === "expectItem" || one.key === "replace" ||
      ((isUpdated || (op === "setItem" && !!(items.type.kinds & K.TYPED))) && guessing.allows(place));
    return isAccess && !isSparse(items.type) && !((itemsSlot(items)?.type.kinds ?? 0) & (K.ABSENT | K.UNDEFINED)) &&
      isInvariant(items) && counted.keepsLength(items) &&
      (before.isLinear(index) || (isInvariant(index) && R.isWhole(ranges.of(index)) && index.type.kinds === K.NUMBER));
  };
  // What follows a check that has to stay may rely on it.
  const end = body.findIndex((one) => one.op === "guess" || (isChecked(one) && !isInvariant(one) && !isSpan(one)));
  const checks = body.slice(0, end < 0 ? undefined : end).filter((one) =>
    isSpan(one) || (isChecked(one) && isInvariant(one))
  );
  if (!checks.some((one) => (isChecked(one) || one.op === "getItem") && !isInvariant(one.operands[1]))) return [loop];

  const first = previous?.op === "store" && previous.variable === counter && previous.operands[0].op === "constant"
    ? previous.operands[0]
    : ranges.define(before.add("load", [], { variable: counter, type: WHOLE }), ranges.of(counter));
  const runs = before.add("compare", [first, before.hoist(bound)], { key: relation, type: BOOLEAN });
  const outside = before.instructions.splice(0);
  const last = relation.length > 1 ? bound : before.sum(step > 0 ? "subtract" : "add", bound, constant(1, loop.place));
  for (const one of checks) {
    if (isInvariant(one)) {
      before.hoist(one);
      continue;
    }
    // It may have been like an earlier one.
    if (one.op === "item" || one.op === "put") continue;
    const [items, index] = one.operands;
    for (const count of isInvariant(index) ? [first] : [first, last]) {
      const isThere = before.add("has", [before.hoist(items), before.indexAt(index, count)], { type: BOOLEAN }, one);
      before.add("guess", [isThere], { type: UNDEFINED, guesses: true }, one);
    }
    for (const access of alike(one)) uncheck(access, isInvariant(index) ? [items, index] : [items]);
  }
  const blocks = [{ instructions: [...before.instructions, loop] }, { instructions: [] }];
  return [...outside, instruction("if", [runs], loop.place, { blocks, type: UNDEFINED, comments: loop.comments })];
}

/** Hoists the checks out of the loops that are likely to run often. */
export function hoistChecks(functions: Fn[], ranges: Ranges, guessing: Guessing): void {
  const visit = (block: Block, repeats: boolean): void => {
    block.instructions = block.instructions.flatMap((one, i, all) => {
      for (const inner of one.blocks) visit(inner, repeats || one.op === "loop");
      return one.op === "loop" && repeats && one.type.kinds ? predicated(one, all[i - 1], ranges, guessing) : [one];
    });
  };
  for (const { body, isOnce } of functions) if (contains(body, isChecked)) visit(body, !isOnce);
}

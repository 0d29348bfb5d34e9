/**
 * Removes the checks of indices that are known to be in range. Each whole value is seen as another plus a constant, and
 * each comparison on the way to a read as an inequality between two such values, as in Bodík, Gupta and Sarkar's ABCD.
 */
import { type Block, type Fn, type Instruction, type Variable } from "../ir/ir.ts";
import * as K from "../ir/kinds.ts";
import { diverges } from "../ir/opcodes.ts";
import { isSparse, only, shapeOf, type Slot } from "../ir/types.ts";
import { contains, walk } from "../ir/walk.ts";
import { writtenBy } from "../ranges/storage.ts";
import { EXACT, isWhole } from "../ranges/range.ts";
import type { Ranges } from "../ranges/ranges.ts";
import { becomeConstant } from "./simplify.ts";

/** `base + offset`. A base stands for one value, which never changes. */
interface Term {
  base: object;
  offset: number;
}

/** `less ≤ more`. */
type Inequality = [less: Term, more: Term];

/** What is known at one point. */
interface Knowledge {
  variables: Map<Variable, Term>;
  inequalities: Inequality[];
  /** It changes wherever an array may have got shorter. */
  epoch: object;
}

const ZERO = {};
/** How many inequalities a proof may chain. */
const LONGEST_PROOF = 3;

function plus({ base, offset }: Term, more: number): Term {
  return { base, offset: offset + more };
}

function isAtMost(less: Term, more: Term, all: Inequality[], steps = LONGEST_PROOF): boolean {
  if (less.base === more.base) return less.offset <= more.offset;
  return steps > 0 &&
    all.some(([a, b]) => a.base === less.base && isAtMost(plus(b, less.offset - a.offset), more, all, steps - 1));
}

class Bounds {
  private readonly terms = new Map<Instruction, Term>();
  /** The bases for a field or the length of what a base stands for. */
  private readonly parts = new Map<object, Map<object, object>>();
  /** The globals that are stored once, and the fields that never are. */
  private readonly stores = new Map<Variable | Slot, Instruction[]>();
  /** For each shape of arrays, and for each global or field that holds one, the lengths that they are made with. */
  private readonly lengths = new Map<object | undefined, (Term | undefined)[]>();
  /** The field that each base was read from. */
  private readonly fields = new Map<object, Slot>();

  /** What is known at the end of each side of a branch. */
  private readonly inside = new Map<Block, Knowledge | undefined>();

  constructor(functions: Fn[], private readonly ranges: Ranges) {
    const note = <T, U>(map: Map<T, U[]>, key: T, value: U): unknown =>
      map.get(key)?.push(value) ?? map.set(key, [value]);
    for (const fn of functions) {
      walk(
        fn.body,
        (one) => (one.op === "store" || one.op === "setField") && note(this.stores, one.variable ?? one.slot!, one),
      );
    }
    for (const fn of functions) {
      walk(fn.body, (one) => {
        const isNew = one.type.kinds === K.ARRAY &&
          /^(newArray|filledArray|readArray|readTable|primitive)$/.test(one.op);
        if (isNew) note(this.lengths, shapeOf(one.type, K.ARRAY), this.lengthOfNew(one));
        for (const [value, storage] of writtenBy(one, fn)) {
          const isField = one.op === "setField" || one.op === "newObject";
          if (isField || (one.op === "store" && this.isFixed(one.variable!))) {
            note(this.lengths, storage, this.lengthOfNew(value));
          }
        }
        // A tuple's places are not fields that this follows.
        if (one.op === "newArray") one.slots?.forEach((slot) => note(this.lengths, slot, undefined));
      });
    }
  }

  run(block: Block, known: Knowledge): Knowledge | undefined {
    for (const one of block.instructions) {
      const { op, variable, operands } = one;
      if (op === "store" && !variable!.isCaptured) {
        known = { ...known, variables: new Map(known.variables).set(variable!, this.termOf(operands[0])) };
      }
      if (op === "has" || op === "getItem" || op === "expectItem" || op === "setItem") known = this.check(one, known);
      if (op === "compare") this.fold(one, known);
      if (op === "filledArray" || (op === "newTyped" && operands.length === 1)) {
        known = assuming(known, [this.termOf(operands[0]), this.lengthOf(one, known)]);
      }
      this.terms.set(one, this.evaluate(one, known));
      if (op === "getField") this.fields.set(this.terms.get(one)!.base, one.slot!);
      if (one.blocks.length) known = this.runBlocks(one, known);
      if (mayShrink(one)) known = { ...known, epoch: {} };
    }
    return diverges(block) ? undefined : known;
  }

  private isFixed(variable: Variable): boolean {
    return variable.isCaptured && variable.scope!.isGlobal && !variable.isReassigned &&
      this.stores.get(variable)?.length === 1;
  }

  /** The length of a new array, in terms that mean the same in every function. */
  private lengthOfNew({ op, operands }: Instruction): Term | undefined {
    const fixed = (value: Instruction): Term | undefined => {
      const range = this.ranges.of(value);
      if (!isWhole(range)) return undefined;
      if (value.op === "load" && this.isFixed(value.variable!) && range.low < range.high) {
        return { base: value.variable!, offset: 0 };
      }
      const [first, second] = value.op === "add" ? value.operands.map(fixed) : [];
      return first && second?.base === ZERO ? plus(first, second.offset) : { base: ZERO, offset: Number(range.low) };
    };
    if (op === "newArray") return { base: ZERO, offset: operands.length };
    return op === "filledArray" || (op === "newTyped" && operands.length === 1) ? fixed(operands[0]) : undefined;
  }

  private termOf(value: Instruction): Term {
    const { low, high } = this.ranges.of(value);
    const isKnown = value.type.kinds === K.NUMBER && low === high && isWhole(this.ranges.of(value), 1n << 32n);
    return isKnown ? { base: ZERO, offset: Number(low) } : this.terms.get(value) ?? { base: value, offset: 0 };
  }

  private partOf(whole: Instruction, part: object): Term {
    const { base } = this.termOf(whole);
    const all = this.parts.get(base) ?? this.parts.set(base, new Map()).get(base)!;
    return { base: all.get(part) ?? all.set(part, {}).get(part)!, offset: 0 };
  }

  /** A length that a sequence has had, and so has at least. */
  private lengthOf(sequence: Instruction, { epoch }: Knowledge): Term {
    return this.partOf(
      sequence,
      sequence.type.kinds === K.ARRAY && shapeOf(sequence.type, K.ARRAY).is("shrinks") ? epoch : ZERO,
    );
  }

  private evaluate(one: Instruction, known: Knowledge): Term {
    const { op, variable, slot, operands: [a, b] } = one;
    if (op === "narrow" || op === "expect" || op === "checked") return this.termOf(a);
    if (op === "load") {
      return (this.isFixed(variable!) ? { base: variable!, offset: 0 } : known.variables.get(variable!)) ??
        { base: {}, offset: 0 };
    }
    if (op === "getField" && !this.stores.has(slot!)) return this.partOf(a, slot!);
    const isExact = (op === "add" || op === "subtract") && one.type.kinds === K.NUMBER &&
      isWhole(this.ranges.of(one), EXACT);
    if (isExact && this.termOf(b).base === ZERO) {
      return plus(this.termOf(a), (op === "add" ? 1 : -1) * this.termOf(b).offset);
    }
    if (op === "annotate" && one.guesses) return this.termOf(a);
    if (op === "integer" && isWhole(this.ranges.of(a), EXACT)) return this.termOf(a);
    const own = { base: {}, offset: 0 };
    if (op === "length" && a.type.kinds !== K.ARRAY) return this.lengthOf(a, known);
    // An array may grow, so its length now is only at most what it is later.
    if (op === "length") known.inequalities = [...known.inequalities, [own, this.lengthOf(a, known)]];
    return own;
  }

  private check(one: Instruction, known: Knowledge): Knowledge {
    const { op, operands: [sequence, index] } = one;
    const range = this.ranges.of(index);
    if (isSparse(sequence.type) || index.type.kinds !== K.NUMBER || !isWhole(range)) return known;
    const shape = sequence.type.kinds === K.ARRAY ? shapeOf(sequence.type, K.ARRAY) : undefined;
    const [next, length] = [plus(this.termOf(index), 1), this.lengthOf(sequence, known)];
    const isBelow = (bound: Term | undefined): boolean =>
      !!bound && (isAtMost(next, bound, known.inequalities) || (bound.base === ZERO && range.high < bound.offset));
    const { base } = this.termOf(sequence);
    const made = shape?.is("shrinks") ? [] : [shape, base, this.fields.get(base)].map((one) => this.lengths.get(one));
    if (range.low < 0n || !(isBelow(length) || made.some((all) => all?.every(isBelow)))) {
      // Whatever follows a read that was checked knows its index to be in range.
      return op === "expectItem" || one.key === "replace" ? assuming(known, [next, length]) : known;
    }
    const held = shape?.items.type.kinds ?? 0;
    if (op === "setItem") Object.assign(one, { op: "put", key: undefined, guesses: false });
    else if (op === "has" && !(held & K.ABSENT)) becomeConstant(one, true);
    else if (op !== "has" && !(held & (K.ABSENT | K.UNDEFINED)) && only(one.type, ~K.UNDEFINED).kinds) {
      Object.assign(one, { op: "item", guesses: false, type: only(one.type, ~K.UNDEFINED) });
    }
    return known;
  }

  /** What a comparison of whole numbers says if it is true, or if it is false. */
  private inequalityOf({ op, key, operands }: Instruction, isTrue: boolean): Inequality | undefined {
    if (op !== "compare" || !operands.every((side) => side.type.kinds === K.NUMBER && isWhole(this.ranges.of(side)))) {
      return undefined;
    }
    const [less, more] = (key![0] === "<") === isTrue ? operands : operands.toReversed();
    return [plus(this.termOf(less), +((key!.length === 1) === isTrue)), this.termOf(more)];
  }

  /** Replaces a comparison that must be true, as those of a method that checks its index often are. */
  private fold(one: Instruction, { inequalities }: Knowledge): void {
    const claim = this.inequalityOf(one, true);
    if (claim && isAtMost(...claim, inequalities)) becomeConstant(one, true);
  }

  /** `known`, once a condition is true or false. */
  private given(known: Knowledge, condition: Instruction, isTrue: boolean): Knowledge {
    const { op, operands, blocks } = condition;
    if (op === "not") return this.given(known, operands[0], !isTrue);
    const decisive = op === "if"
      ? blocks.findIndex(({ result }) => result?.op === "constant" && !!result.constant !== isTrue)
      : -1;
    const last = decisive >= 0 && blocks[1 - decisive].result;
    if (last) {
      const inner = this.inside.get(blocks[1 - decisive])?.inequalities ?? [];
      return this.given({ ...known, inequalities: [...new Set([...known.inequalities, ...inner])] }, last, isTrue);
    }
    const inequality = this.inequalityOf(condition, isTrue);
    return inequality ? assuming(known, inequality) : known;
  }

  private runBlocks(one: Instruction, known: Knowledge): Knowledge {
    const { op, blocks, operands } = one;
    const after = this.forgetting(known, blocks);
    if (op === "if") {
      const ends = blocks.map((block, i) =>
        this.inside.set(block, this.run(block, this.given({ ...known }, operands[0], i === 0))).get(block)
      );
      return ends[0] && ends[1] ? after : ends[0] ?? ends[1] ?? after;
    }
    if (op === "block") this.run(blocks[0], { ...known });
    else if (op !== "loop") blocks.forEach((block) => this.run(block, this.forgetting(known, blocks)));
    else {
      const tested = this.run(blocks[0], this.forgetting(known, blocks));
      if (tested) this.run(blocks[1], blocks[0].result ? this.given(tested, blocks[0].result, true) : tested);
      this.run(blocks[2], this.forgetting(known, blocks));
    }
    return after;
  }

  /**
   * `known`, at any point in some blocks or after them. A variable that they only count down stays at most what it was.
   */
  private forgetting(known: Knowledge, blocks: Block[]): Knowledge {
    const falls = new Map<Variable, boolean>();
    for (const block of blocks) {
      walk(block, ({ op, variable, operands: [value] }) => {
        if (op !== "store") return;
        const [old, step] = value.op === "subtract" ? value.operands : [];
        falls.set(
          variable!,
          (falls.get(variable!) ?? true) && old?.variable === variable && old.op === "load" &&
            this.ranges.of(step).low >= 0n && isWhole(this.ranges.of(value)),
        );
      });
    }
    const [variables, inequalities] = [new Map(known.variables), [...known.inequalities]];
    for (const [variable, isFalling] of falls) {
      const [old, now] = [variables.get(variable), { base: {}, offset: 0 }];
      if (old) variables.set(variable, now);
      if (old && isFalling) inequalities.push([now, old]);
    }
    return { variables, inequalities, epoch: blocks.some((block) => contains(block, mayShrink)) ? {} : known.epoch };
  }
}

function assuming(known: Knowledge, inequality: Inequality): Knowledge {
  return { ...known, inequalities: [...known.inequalities, inequality] };
}

function mayShrink({ op }: Instruction): boolean {
  return op === "call" || op === "changeArray" || op === "suspend";
}

/** Turns each read and write that is known to be in range into one without a check. */
export function removeBoundsChecks(functions: Fn[], ranges: Ranges): void {
  const bounds = new Bounds(functions, ranges);
  for (const { body, parameters } of functions) {
    bounds.run(body, {
      variables: new Map(parameters.map((one) => [one, { base: {}, offset: 0 }])),
      inequalities: [],
      epoch: {},
    });
  }
}

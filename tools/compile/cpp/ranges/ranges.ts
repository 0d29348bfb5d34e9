/**
 * Works out the range of every number and bigint, by abstract interpretation over intervals. Locals are followed from
 * point to point; all other storage has one range each, which grows until nothing changes.
 */
import { type Block, type Fn, type Instruction, instruction, type Label, Variable } from "../ir/ir.ts";
import * as K from "../ir/kinds.ts";
import { diverges, isView } from "../ir/opcodes.ts";
import { isSparse, Slot } from "../ir/types.ts";
import { contains, walk } from "../ir/walk.ts";
import { sizeOf } from "../passes/inline.ts";
import type { Guessing } from "../specialise/analysis.ts";
import { findCuts, findDemand, findIndexStorage, findIndexTerms } from "./demand.ts";
import { findProbed, itemsSlot, readFrom, type Storage, writtenBy } from "./storage.ts";
import * as R from "./range.ts";
import type { Range } from "./range.ts";
import { bounded, merged, refined, type State, VERSIONS } from "./state.ts";
import { GUESSED_INT32, ofTypedItems, type Outcome, transfer } from "./transfer.ts";

/** A range is widened once it has grown so often. */
const PATIENCE = 3;
/** An item that is unlikely to pass this size is guessed to fit in 32 bits. */
const SMALL_ITEM = 2 ** 28;
const SMALL_FUNCTION = 24;
const NUMERIC = K.NUMBER | K.BIGINT;

/** The ranges of a program. */
export class Ranges {
  private values = new Map<Instruction, Outcome | undefined>();
  private readonly stored = new Map<Storage, Range>();
  /** What is passed for each parameter, which may be less than what is later stored in it. */
  private readonly passed = new Map<Storage, Range>();
  private readonly growth = new Map<object, Set<object>>();
  private readonly readers = new Map<Storage, Set<Fn>>();
  private readonly dirty: Set<Fn>;
  private readonly demanded: Set<Instruction | Storage>;
  private readonly cuts: ReturnType<typeof findCuts>;
  private readonly indexStorage: Set<Instruction | Storage>;
  private readonly indexTerms: Set<Instruction | Storage>;
  private readonly probed: Set<Storage>;
  /** The operands that each store guesses to fit in 32 bits. */
  private readonly narrowing = new Map<Instruction, Set<Instruction>>();
  /** The functions whose result is worked out for each call's own arguments. */
  private readonly small: Set<Fn>;
  /** While a small function is being run for one call: what it has returned, and the values of its general run. */
  private probe?: { result?: Range; general: Map<Instruction, Outcome | undefined> };
  /** For each variable of each loop, what its growth is counted by. */
  private readonly counters = new Map<string, object>();
  private readonly loopHeads = new Map<Instruction, Map<Variable, Range>>();
  private jumps = new Map<Label, { break?: State; continue?: State }>();
  private attempts: (State | undefined)[] = [];
  /** The function that is being run, and the state in which this run began. */
  private fn!: Fn;
  private start!: State;

  constructor(functions: Fn[], private readonly guessing: Guessing) {
    [this.demanded, this.cuts, this.dirty] = [findDemand(functions), findCuts(functions), new Set(functions)];
    this.probed = findProbed(functions);
    [this.indexStorage, this.indexTerms] = [findIndexStorage(functions), findIndexTerms(functions)];
    this.small = new Set(
      functions.filter((fn) =>
        sizeOf(fn) <= SMALL_FUNCTION && !contains(fn.body, ({ op, label }) => op === "call" || op === "sort" || !!label)
      ),
    );
    for (const fn of this.dirty) {
      this.dirty.delete(this.fn = fn);
      this.start = new Map(
        fn.parameters.map((parameter) => [parameter, { range: this.read(parameter, this.passed), version: parameter }]),
      );
      this.run(fn.body, this.start);
    }
    for (const fn of functions) walk(fn.body, (one, block) => this.settle(one, block));
  }

  /** The range of a value, or of all that some storage ever holds. Where there is no number, any range will do. */
  of(what: Instruction | Storage): Range {
    return ("op" in what ? this.ofValue(what) : this.stored.get(what)) ?? R.between(0n, 0n);
  }

  /** Gives its range to something that a later pass makes. */
  define<T extends Instruction | Storage>(what: T, range: Range): T {
    if ("op" in what) this.values.set(what, range);
    else this.stored.set(what, range);
    return what;
  }

  /** Whether a value has a range, which it lacks if it is no number or is never computed. */
  has(value: Instruction): boolean {
    return !!this.ofValue(value);
  }

  /** Whether an operation on bigints need give only the low 64 bits of its result. */
  wraps(one: Instruction): boolean {
    return this.cuts.wrapping.has(one) && (one.op !== "shiftLeft" || this.of(one.operands[1]).low >= 0n);
  }

  private ofValue(value: Instruction): Range | undefined {
    const { op, constant } = value;
    return op !== "constant"
      ? this.values.get(value)
      : typeof constant === "number" || typeof constant === "bigint"
      ? R.ofValue(constant)
      : undefined;
  }

  /** Writes the guesses that were chosen into the IR. */
  private settle(one: Instruction, block: Block): void {
    if (this.values.get(one)?.guesses) one.guesses = true;
    for (const value of this.narrowing.get(one) ?? []) {
      const guess = instruction("annotate", [value], one.place, { type: value.type, annotation: "int", guesses: true });
      this.values.set(guess, R.clamped(this.of(value), GUESSED_INT32));
      const first = one.op === "setItem" || one.op === "put" ? 2 : 0;
      one.operands = one.operands.map((operand, i) => operand === value && i >= first ? guess : operand);
      block.instructions = block.instructions.toSpliced(block.instructions.indexOf(one), 0, guess);
    }
  }

  /** What a small function gives for the arguments of one call, which may be less than it gives for all. */
  private ofCall({ target, operands }: Instruction, state: State): Range | undefined {
    const [fn, general] = [target!, this.read(target!)];
    if (this.probe || !this.small.has(fn) || !general) return general;
    const start: State = new Map(
      fn.parameters.map((one, i) => [one, { range: this.current(operands[i + 1], state), version: one }]),
    );
    const probe: Ranges["probe"] = { general: this.values };
    [this.values, this.probe] = [new Map(), probe];
    this.run(fn.body, start);
    [this.values, this.probe] = [probe.general, undefined];
    const found = probe.result;
    // The function's own guesses may have narrowed what it gives further.
    if (!found || found.low > general.high || found.high < general.low) return found && general;
    return {
      ...R.clamped(found, general),
      isReal: found.isReal && general.isReal,
      mayBeNaN: found.mayBeNaN && general.mayBeNaN,
    };
  }

  private read(storage: Storage, from = this.stored): Range | undefined {
    this.readers.get(storage)?.add(this.fn) ?? this.readers.set(storage, new Set([this.fn]));
    return from.get(storage);
  }

  /** `old` with `range` added, and widened if `owner` has grown on enough occasions. */
  private grown(owner: object, old: Range | undefined, range: Range | undefined, occasion = {}): Range | undefined {
    const both = R.union(old, range);
    if (both === old || !old) return both;
    this.growth.get(owner)?.add(occasion) ?? this.growth.set(owner, new Set([occasion]));
    return this.growth.get(owner)!.size > PATIENCE ? R.widened(old, both!) : both;
  }

  private write(storage: Storage, range: Range | undefined, into = this.stored): void {
    const old = into.get(storage);
    const isLocal = into === this.stored && storage instanceof Variable && !storage.isCaptured;
    // Items grow with a loop's counter, until that is widened and bounded by the loop's test.
    const both = isLocal
      ? R.union(old, range)
      : this.grown(storage, old, range, storage instanceof Slot ? this.start : {});
    if (both === old) return;
    into.set(storage, both!);
    if (!isLocal) this.readers.get(storage)?.forEach((reader) => this.dirty.add(reader));
  }

  private run({ instructions }: Block, start: State | undefined): State | undefined {
    let state = start;
    for (const one of instructions) {
      if (!state) break;
      state = one.blocks.length ? this.runBlocks(one, state) : this.step(one, state);
      if (!one.type.kinds) state = undefined;
    }
    return state;
  }

  private current(value: Instruction, state: State): Range | undefined {
    return state.has(value) ? state.get(value)!.range : this.ofValue(value);
  }

  private step(one: Instruction, state: State): State {
    const { op, variable, label } = one;
    if (label) {
      const arrivals = this.jumps.get(label)!;
      arrivals[op as "break"] = merged(arrivals[op as "break"], state);
    }
    if (one.type.kinds & NUMERIC) this.values.set(one, this.evaluate(one, state));
    if (!this.probe) this.narrowing.delete(one);
    for (const [value, storage] of writtenBy(one, this.fn)) {
      let range = value.type.kinds & NUMERIC ? this.current(value, state) : undefined;
      if (this.probe && op === "return") this.probe.result = R.union(this.probe.result, range);
      if (!this.probe) {
        if (range && this.isWorthNarrowing(one, value, storage, range)) {
          range = R.clamped(range, GUESSED_INT32);
          this.narrowing.set(one, new Set(this.narrowing.get(one)).add(value));
        }
        this.write(storage, range);
        if (op === "call") this.write(storage, range, this.passed);
      }
      if (op !== "store" || variable!.isCaptured || !(variable!.slot.type.kinds & NUMERIC)) continue;
      state = new Map(state).set(variable!, { range, version: {} });
      this.attempts = this.attempts.map((seen) => merged(seen, state));
    }
    if (op === "load" && state.has(variable!)) VERSIONS.set(one, state.get(variable!)!.version);
    // What has been a valid index or length stays one.
    const [first, second] = one.operands;
    const isIndexed = (op === "expectItem" || (op === "setItem" && !!one.guesses)) && !isSparse(first.type);
    const size = isIndexed ? second : op === "filledArray" && !isSparse(one.type) ? first : undefined;
    return size?.type.kinds === K.NUMBER
      ? bounded(state, size, 0n, R.INT32.high - BigInt(isIndexed), (value, within) => this.current(value, within))
      : state;
  }

  /** Whether to guess that a value fits in 32 bits, which halves the memory for items and fields. */
  private isWorthNarrowing({ op, place }: Instruction, value: Instruction, storage: Storage, range: Range): boolean {
    const isItem = op === "setItem" || op === "put" || op === "push";
    const isLikely = (isItem && range.usual <= SMALL_ITEM) ||
      (storage instanceof Slot && this.indexStorage.has(storage) && op !== "readTable" && op !== "changeTable");
    return isLikely && value.type.kinds === K.NUMBER && value.op !== "constant" && R.isWhole(range) &&
      !R.isWithin(range, this.probed.has(storage) ? GUESSED_INT32 : R.INT32) && this.guessing.allows(place) &&
      R.isWithin(this.read(storage) ?? R.INT32, R.INT32);
  }

  private evaluate(one: Instruction, state: State): Outcome | undefined {
    const { op, variable, operands, type } = one;
    const storage = readFrom(one);
    if (storage || isView(op)) {
      const range = !storage
        ? this.current(operands[0], state)
        : op === "load" && !variable!.isCaptured
        ? state.get(variable!)?.range
        : op === "call"
        ? this.ofCall(one, state)
        : this.read(storage);
      return range &&
        (type.kinds & K.NUMBER ? { ...range, guesses: false } : R.between(range.low, range.high, range.usual));
    }
    if (operands[0]?.type.kinds & K.TYPED && /[iI]tem$/.test(op)) return ofTypedItems(operands[0].type.kinds);
    // An operation may give back an operand's range, but makes no guess by that.
    const known = operands.map((operand): Outcome | undefined => this.current(operand, state));
    return transfer(one, known.map((range) => range?.guesses ? { ...range, guesses: false } : range), {
      mayGuess: this.probe ? !!this.probe.general.get(one)?.guesses : this.guessing.allows(one.place),
      isDemanded: this.demanded.has(one),
      isIndexTerm: this.indexTerms.has(one),
      wraps: this.cuts.wrapping.has(one),
      isReduced: this.cuts.reduced.has(one),
      isUnchecked: this.guessing.isUnchecked,
    });
  }

  private runBlocks(one: Instruction, state: State): State | undefined {
    const { op, blocks, label, operands } = one;
    const test = (at: State | undefined, condition: Instruction, isTrue: boolean): State | undefined =>
      at && refined(at, condition, isTrue, (value, within) => this.current(value, within));
    if (op === "if") {
      const ends = blocks.map((block, i) => this.run(block, test(state, operands[0], i === 0)));
      const results = blocks.map(({ result }, i) =>
        result && ends[i] && !diverges(blocks[i]) ? this.current(result, ends[i]) : undefined
      );
      const range = results.reduce(R.union);
      this.values.set(one, range && { ...range, guesses: false });
      return merged(ends[0], ends[1]);
    }
    if (op === "try") {
      this.attempts.push(state);
      const end = this.run(blocks[0], state);
      return merged(end, this.run(blocks[1], this.attempts.pop()));
    }
    if (op === "block") {
      this.jumps.set(label!, {});
      return merged(this.run(blocks[0], state), this.jumps.get(label!)!.break);
    }
    if (op === "sort") {
      const items = itemsSlot(operands[0]);
      const range = items ? this.read(items) : ofTypedItems(operands[0].type.kinds);
      for (const variable of one.variables!) this.write(variable, range);
      const start: State = new Map([
        ...state,
        ...one.variables!.map((variable) => [variable, { range, version: {} }] as const),
      ]);
      return this.repeat(one, start, (head) => [this.run(blocks[0], head), head]);
    }
    return this.repeat(one, state, (head) => {
      const arrivals: { break?: State; continue?: State } = {};
      this.jumps.set(label!, arrivals);
      const tested = this.run(blocks[0], head);
      const turned = this.run(blocks[1], test(tested, blocks[0].result!, true));
      const back = this.run(blocks[2], merged(turned, arrivals.continue));
      return [back, merged(test(tested, blocks[0].result!, false), arrivals.break)];
    });
  }

  /** Runs a loop until its head covers what comes back to it. `turn` gives that, and what leaves the loop. */
  private repeat(loop: Instruction, entry: State, turn: (head: State) => (State | undefined)[]): State | undefined {
    const known = this.loopHeads.get(loop) ?? this.loopHeads.set(loop, new Map()).get(loop)!;
    const head = new Map(entry);
    for (const [variable, range] of known) {
      head.set(variable, { range: R.union(range, head.get(variable)?.range), version: {} });
    }
    for (;;) {
      const [back, exit] = turn(new Map(head));
      let hasGrown = false;
      for (const [variable, old] of back ? head : []) {
        const now = back!.get(variable);
        if (!(variable instanceof Variable) || !now || now.version === old.version) continue;
        const counter = this.counterFor(loop, variable);
        const range = this.grown(counter, old.range, now.range);
        if (range === old.range && known.has(variable)) continue;
        head.set(variable, { range, version: {} });
        if (range) known.set(variable, range);
        hasGrown ||= range !== old.range;
      }
      if (!hasGrown) return exit;
    }
  }

  private counterFor(loop: Instruction, variable: Variable): object {
    const key = `${loop.id} ${variable.id}`;
    return this.counters.get(key) ?? this.counters.set(key, {}).get(key)!;
  }
}

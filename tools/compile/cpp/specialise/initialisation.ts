/**
 * Definite assignment, across calls. The specialiser takes each field and captured variable to be set before it is
 * read. This checks that, by following the code from where an object or a scope is made, and marks the slots that are
 * not.
 */
import type { Block, Fn, Instruction, Label, Variable } from "../ir/ir.ts";
import * as K from "../ir/kinds.ts";
import { shapeIn, Slot, UNDEFINED } from "../ir/types.ts";
import { walk } from "../ir/walk.ts";

/** How many calls deep it follows, and how many in all for one object or scope. */
const DEEPEST = 12;
const MOST_CALLS = 400;

/** The slots that are still unset; or nothing, at a point that cannot be reached. */
type Pending = ReadonlySet<Slot> | undefined;

function union(a: Pending, b: Pending): Pending {
  return a && b && a !== b ? a.union(b) : a ?? b;
}

function slotOf({ op, slot, variable }: Instruction): Slot | undefined {
  return op === "load" || op === "store" ? variable!.isCaptured ? variable!.slot : undefined : slot?.find();
}

/** Whether no other function can assign a variable. Only `super()` assigns `this`. */
function isSteady({ isCaptured, isReassigned, isTemporary, name }: Variable): boolean {
  return !isCaptured || !isReassigned || (isTemporary && name === "self");
}

/** For each slot, the functions that read or write it, themselves or through their callees. */
class Accesses {
  /** The fields that a subclass declares, which resets them if its parent has set them. */
  readonly redeclarable = new Set<Slot>();
  /** The fields that something other than a literal sets. */
  readonly assigned = new Set<Slot>();
  private readonly callers = new Map<Fn, Fn[]>();
  private readonly direct = { reads: new Map<Slot, Fn[]>(), writes: new Map<Slot, Fn[]>() };
  private readonly closed = { reads: new Map<Slot, Set<Fn>>(), writes: new Map<Slot, Set<Fn>>() };

  constructor(functions: Fn[]) {
    const note = <T>(map: Map<T, Fn[]>, key: T, fn: Fn): unknown => map.get(key)?.push(fn) ?? map.set(key, [fn]);
    for (const fn of functions) {
      walk(fn.body, (one) => {
        const slot = slotOf(one);
        if (one.op === "call") note(this.callers, one.target!, fn);
        if (one.op === "declareField" && fn.closure?.source.form === "derived") this.redeclarable.add(slot!);
        if (/^(set|declare)Field$/.test(one.op) && one.operands[0].op !== "newObject") this.assigned.add(slot!);
        if (slot) note(this.direct[one.op === "load" || one.op === "getField" ? "reads" : "writes"], slot, fn);
      });
    }
  }

  of(how: "reads" | "writes", slot: Slot): Set<Fn> {
    let all = this.closed[how].get(slot);
    if (all) return all;
    this.closed[how].set(slot, all = new Set(this.direct[how].get(slot)));
    for (const fn of all) for (const caller of this.callers.get(fn) ?? []) all.add(caller);
    return all;
  }
}

/** Follows one new object or scope until its slots are all set. */
class Follower {
  readonly declared = new Set<Slot>();
  /** The field of each step that may add a key to the object. */
  readonly order: Slot[] = [];
  /** The values and the variables that are the object. */
  private readonly aliases = new Set<Instruction | Variable>();
  /** The function that stored it in each of those variables. */
  private readonly holders = new Map<Variable, Fn>();
  private readonly stack: Fn[];
  private readonly jumps = new Map<Label | Fn, Pending>();
  private calls = 0;
  private branches = 0;

  /**
   * With `isUnique`, no other object or scope has these slots. Otherwise `hasEscaped` says whether others can reach it.
   */
  constructor(
    private readonly accesses: Accesses,
    owner: Fn,
    object: Instruction | undefined,
    private readonly isUnique: boolean,
    private hasEscaped: boolean,
  ) {
    this.stack = [owner];
    if (object) this.aliases.add(object);
  }

  /** Marks a slot that may be read while it is unset. */
  flag(slot: Slot): void {
    if (this.declared.has(slot)) slot.add(UNDEFINED);
    else slot.mayBeUnset.set();
  }

  /** Notes that these fields may be set now, in any order. */
  mayAdd(slots: Slot[]): void {
    const added = slots.filter((slot) => this.accesses.assigned.has(slot) && !this.declared.has(slot));
    this.order.push(...added, ...added);
  }

  /** What is unset when the code is left, at its end or by a jump. */
  follow(instructions: Instruction[], slots: Slot[]): Pending {
    const atEnd = this.run({ instructions }, new Set(slots));
    return [...this.jumps.values()].reduce(union, atEnd);
  }

  private run({ instructions }: Block, pending: Pending): Pending {
    for (const one of instructions) {
      if (!pending?.size) return pending;
      pending = this.step(one, pending);
      // What is not yet known to return may do so once its slot is marked.
      if (!one.type.kinds) return undefined;
    }
    return pending;
  }

  private step(one: Instruction, pending: ReadonlySet<Slot>): Pending {
    const { op, operands, blocks, variable, label } = one;
    const slot = slotOf(one);
    const isOurs = this.isUnique || this.aliases.has(operands[0]);
    if (slot && pending.has(slot)) {
      if (op === "load" || op === "getField") {
        if (isOurs || this.hasEscaped) this.flag(slot);
      } else if (isOurs) {
        if (!this.declared.has(slot)) this.order.push(slot);
        if (op === "declareField") this.declared.add(slot);
        else pending = pending.difference(new Set([slot]));
      }
    } else if (op === "declareField" && isOurs && this.order.includes(slot!)) slot!.add(UNDEFINED);

    if (op === "call") return this.call(one, pending);
    const isView = op === "narrow" || op === "closure" || op === "record";
    if (isView && this.aliases.has(operands[0])) this.aliases.add(one);
    else if (op === "load" && this.aliases.has(variable!)) {
      // A closure may have been made by another call, for another object.
      if (!variable!.isCaptured || this.holders.get(variable!) === this.stack.at(-1)) this.aliases.add(one);
    } else if (op === "store" && isSteady(variable!) && this.aliases.has(operands[0]) && !this.branches) {
      this.aliases.add(variable!);
      this.holders.set(variable!, this.stack.at(-1)!);
      this.escape(variable!.isCaptured);
    } else if (op === "store" && this.aliases.has(variable!) && !this.aliases.has(operands[0])) {
      this.escape(this.aliases.delete(variable!));
    } else {
      const onlyLooks = op === "getField" || op === "setField" || op === "declareField" || op === "hasPrototype" ||
        op === "getPrototype" || op === "table" || op === "is";
      this.escape(operands.slice(+onlyLooks).some((operand) => this.aliases.has(operand)) && op !== "return");
    }
    if (op === "break" || op === "continue" || op === "return" || op === "suspend") {
      const target = label ?? this.stack.at(-1)!;
      this.jumps.set(target, union(this.jumps.get(target), pending));
      if (op === "return") this.escape(this.stack.length === 1 || this.aliases.has(operands[0]));
    }
    if (!blocks.length) return pending;
    this.branches++;
    const ends = op === "loop"
      ? [this.run({ instructions: blocks.flatMap((block) => block.instructions) }, pending)]
      : blocks.map((block) => this.run(block, pending));
    if (op === "loop" || op === "sort") {
      for (const block of blocks) this.run(block, pending);
    }
    this.branches--;
    this.escape(blocks.some(({ result }) => this.aliases.has(result!)));
    const left = label && this.jumps.get(label);
    if (label) this.jumps.delete(label);
    return op === "loop" || op === "sort" ? pending : ends.reduce(union, left);
  }

  private escape(does: boolean): void {
    this.hasEscaped ||= does;
  }

  private call({ target, operands }: Instruction, pending: ReadonlySet<Slot>): Pending {
    const fn = target!;
    const receivers = fn.parameters.filter((_, i) => this.aliases.has(operands[i + 1]));
    const touches = (how: "reads" | "writes"): Slot[] =>
      [...pending].filter((slot) => this.accesses.of(how, slot).has(fn));
    if (!receivers.length && !this.hasEscaped && !this.isUnique) return pending;
    const constructs = receivers.length && /^(class|derived)$/.test(fn.closure?.source.form ?? "");
    const canSet = constructs || ((receivers.length || this.isUnique) && touches("writes").length);
    if (
      !canSet || this.stack.includes(fn) || this.stack.length > DEEPEST || this.calls++ > MOST_CALLS || fn.isCoroutine
    ) {
      // A function that calls itself makes a scope of its own.
      if (fn !== this.stack[0] || this.aliases.size) touches("reads").forEach((slot) => this.flag(slot));
      this.mayAdd(touches("writes"));
      this.escape(receivers.length > 0);
      return pending;
    }
    for (const parameter of receivers) this.aliases.add(parameter);
    this.stack.push(fn);
    const after = union(this.run(fn.body, pending), this.jumps.get(fn));
    this.stack.pop();
    this.jumps.delete(fn);
    for (const parameter of receivers) this.aliases.delete(parameter);
    walk(fn.body, (one) => this.aliases.delete(one));
    for (const [variable, holder] of this.holders) if (holder === fn) this.aliases.delete(variable);
    return after;
  }
}

function checkObject(accesses: Accesses, owner: Fn, object: Instruction, rest: Instruction[]): void {
  const shape = shapeIn(object.type, K.OBJECT)!;
  const fields = [...shape.fields].map(([key, slot]) => ({ key, slot: slot.find() }));
  if (!fields.length) return;
  const follower = new Follower(accesses, owner, object, !shape.is("plural"), false);
  const slots = fields.map(({ slot }) => slot);
  // A slot that nothing sets keeps it going until the last declaration.
  if (slots.some((slot) => accesses.redeclarable.has(slot))) slots.push(new Slot());
  const unset = [...follower.follow(rest, slots) ?? []];
  unset.forEach((slot) => follower.flag(slot));
  follower.mayAdd(unset);
  const listed = fields.filter(({ key, slot }) => key[0] !== K.HIDDEN_MARK && !slot.isMethod).map(({ slot }) => slot);
  const ranks = follower.order.map((slot) => listed.indexOf(slot)).filter((rank) => rank >= 0);
  if (ranks.some((rank, i) => rank < ranks[i - 1])) shape.become("unordered");
}

function checkScope(accesses: Accesses, owner: Fn, { scope }: Instruction, rest: Instruction[]): void {
  const variables = scope!.captured.filter(({ startsAs, slot }) => startsAs && !slot.mayBeUnset.isSet);
  if (!variables.length) return;
  const follower = new Follower(accesses, owner, undefined, true, true);
  const unset = follower.follow(rest, variables.map(({ slot }) => slot));
  // A constant whose declaration is never reached can be read only by a program that then throws.
  for (const { slot, startsAs } of variables) if (startsAs === "undefined" && unset?.has(slot)) follower.flag(slot);
}

/** Marks the slots that may be read before they are set. Their readers are then out of date. */
export function checkInitialisation(functions: Fn[]): void {
  const accesses = new Accesses(functions);
  for (const fn of functions) {
    walk(fn.body, (one, { instructions }) => {
      if (one.op !== "newObject" && one.op !== "enter") return;
      (one.op === "enter" ? checkScope : checkObject)(
        accesses,
        fn,
        one,
        instructions.slice(instructions.indexOf(one) + 1),
      );
    });
  }
}

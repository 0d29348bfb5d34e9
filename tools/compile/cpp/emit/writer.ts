/**
 * Writes one function, and puts its instructions back together as expressions. A value that is used once waits until
 * its user takes it. It goes into a temporary only if something that conflicts with it has to be written first.
 */
import type { Fn, Instruction, Place, Scope, Variable } from "../ir/ir.ts";
import * as K from "../ir/kinds.ts";
import { Effect, effectsOf } from "../ir/opcodes.ts";
import { constantOf, isConstant } from "../ir/types.ts";
import { recordAround } from "../passes/scopes.ts";
import { assignment, primary } from "./code.ts";
import { literalOf } from "./constants.ts";
import { exactly, type Expression, passed, typed } from "./conversions.ts";
import { absorb, conflict, emptyFootprint, type Footprint } from "./effects.ts";
import { freeName } from "./names.ts";
import { isPlainClosure, writeClosure } from "./objects.ts";
import type { Declaration, Line } from "./declarations.ts";
import type { Emission } from "./program.ts";
import { isOptional, mayPoint, NULLISH, optional, plain, type Representation } from "./representation.ts";
import { Schedule, viewed } from "./schedule.ts";

/** What is known of an expression besides its text. */
export interface Traces {
  footprint: Footprint;
  /** The first place in it that may fail. */
  failure?: Place;
  guesses: Place[];
  comments: Set<string[]>;
}

/** An expression that has yet to be written somewhere. */
interface Waiting extends Traces {
  value: Instruction;
  expression: Expression;
}

/** The block that is being written. */
interface Level {
  lines: Line[];
  waiting: Waiting[];
  names: Set<string>;
  /** Whether what it declares must last across a pause. */
  isInFrame: boolean;
}

export function noTraces(): Traces {
  return { footprint: emptyFootprint(), guesses: [], comments: new Set() };
}

/** The state of writing one function. */
export class Writer {
  readonly schedule: Schedule;
  /** Those of the operands taken so far for the instruction that is being written, and its place. */
  traces: Traces = noTraces();
  place: Place;
  /** The C++ for each local and for each scope that the function has entered. */
  readonly variables: Map<Variable | Scope, string> = new Map();
  /** The members of a coroutine's frame. */
  readonly frame: string[] = [];
  private readonly levels: Level[] = [{ lines: [], waiting: [], names: new Set(), isInFrame: false }];
  private readonly named = new Map<Instruction, Expression>();
  private readonly printed = new Set<string[]>();

  constructor(readonly emission: Emission, readonly fn: Fn, readonly declaration: Declaration) {
    this.schedule = new Schedule(fn, emission.footprints);
    this.place = fn.place;
  }

  private get level(): Level {
    return this.levels.at(-1)!;
  }

  /** The lines of the current block so far. */
  get lines(): Line[] {
    return this.level.lines;
  }

  /** The operand that tells the runtime whose line an error is to name, if that is not this one. */
  get line(): string[] {
    return this.emission.takesLine.has(this.fn) ? ["line"] : [];
  }

  /** Runs `write` in a block of its own, and returns the lines and what it gives, with that value's traces. */
  nested<T>(isInFrame: boolean, write: () => T): { lines: Line[]; result: T; traces: Traces } {
    const { traces, place } = this;
    this.levels.push({ lines: [], waiting: [], names: new Set(), isInFrame });
    this.traces = noTraces();
    const result = write();
    const inner = { lines: this.levels.pop()!.lines, result, traces: this.traces };
    [this.traces, this.place] = [traces, place];
    return inner;
  }

  /** Runs `write`, and forgets the comments and the temporaries that it has written. */
  tentatively<T>(write: () => T): T {
    const [printed, named, locals] = [this.printed.size, this.named.size, this.declaration.locals.size];
    const result = write();
    for (
      const [all, size] of [[this.printed, printed], [this.named, named], [this.declaration.locals, locals]] as const
    ) {
      if (all.size > size) {
        for (const key of [...all.keys()].slice(size)) all.delete(key as never);
      }
    }
    return result;
  }

  /** A name that hides no other. With `isLasting`, it is unique in the whole function. */
  name(wish: string, isLasting = false): string {
    const isTaken = (one: string): boolean =>
      isLasting ? this.declaration.locals.has(one) : this.levels.some(({ names }) => names.has(one));
    const name = freeName(wish, isTaken);
    (isLasting ? this.levels[0] : this.level).names.add(name);
    this.declaration.locals.add(name);
    return name;
  }

  /** Frees the name of a variable whose scope has ended. */
  release(name: string): void {
    this.level.names.delete(name);
  }

  /** A new local: its C++, and what comes before that in its first assignment. */
  local(wish: string, type: string): { name: string; prefix: string } {
    if (!this.level.isInFrame) return { name: this.name(wish), prefix: `${type} ` };
    const member = this.name(wish, true);
    this.frame.push(`${type} ${member};`);
    return { name: `frame->${member}`, prefix: "" };
  }

  /** The statement that stores `value` in `target`. The collector is told of a pointer that goes into the heap. */
  assignment(target: string, as: Representation, value: Expression, isOnHeap = target.startsWith("frame->")): string {
    const code = passed(value, as);
    if (isOnHeap && mayPoint(as)) return `js::store(${target}, ${exactly(value, as).text});`;
    const isArithmetic = (as.kind === K.NUMBER || as.kind === K.BIGINT) && !isOptional(as) && as.cpp !== "BigInt";
    return `${assignment(target, code, isArithmetic)};`;
  }

  /** Begins an instruction. */
  start(one: Instruction): void {
    [this.traces, this.place] = [noTraces(), one.place];
  }

  /** Adds an instruction's own effects to those of its operands. */
  account(one: Instruction): void {
    const { traces } = this;
    absorb(traces.footprint, this.emission.footprints.of(one));
    // What a check shows of a value is relied on by its later uses, which must wait for it.
    const checked = (one.op === "expect" || one.op === "checked") && viewed(one.operands[0]);
    if (checked && (checked.op === "load" || this.named.has(checked))) {
      traces.footprint.writes.add(checked.op === "load" ? checked.variable! : checked);
    }
    if (checked && this.named.has(checked)) traces.footprint.writes.add(checked);
    const mayThrow = one.op === "call"
      ? this.emission.takesLine.has(one.target!)
      : effectsOf(one) & Effect.Throws || one.op === "noteThrow";
    if (one.guesses || mayThrow || one.annotation === "int" || (one.op === "add" && this.emission.options.warns)) {
      traces.failure ??= one.place;
    }
    if (one.guesses) traces.guesses.push(one.place);
    if (one.comments) traces.comments.add(one.comments);
  }

  /** Adds the traces of a part of the current expression. */
  include({ footprint, failure, guesses, comments }: Traces): void {
    absorb(this.traces.footprint, footprint);
    this.traces.failure ??= failure;
    this.traces.guesses.push(...guesses);
    for (const lines of comments) this.traces.comments.add(lines);
  }

  /**
   * Before the operands of an instruction are taken: those that are read in place must not overtake a check of them.
   */
  prepare(operands: Instruction[]): void {
    const print = emptyFootprint();
    for (const value of operands.map(viewed)) {
      if (this.schedule.repeatable.has(value)) print.reads.add(value.variable!);
      else if (this.named.has(value)) print.reads.add(value);
    }
    if (print.reads.size) this.flush(print);
  }

  /** The expression for a value. */
  take(value: Instruction): Expression {
    const { constants } = this.emission;
    if (value.op === "constant" || constants.literals.has(value)) return constants.write(value);
    if (isPlainClosure(value)) return writeClosure(this, value);
    if (value.op === "narrow") return this.narrowed(this.take(value.operands[0]), value);
    const isRepeatable = this.schedule.repeatable.has(value);
    if (isRepeatable || this.named.has(value)) {
      this.traces.footprint.reads.add(isRepeatable ? value.variable! : value);
      return isRepeatable ? this.narrowed(this.variable(value.variable!), value) : this.named.get(value)!;
    }
    const { waiting } = this.level;
    const [found] = waiting.splice(waiting.findIndex((one) => one.value === value), 1);
    this.include(found);
    return found.expression;
  }

  /** The same, for an operand that is written more than once. */
  stable(value: Instruction): Expression {
    const waiting = this.level.waiting.find((one) => one.value === viewed(value));
    if (waiting) this.spill(waiting);
    return this.take(value);
  }

  /** `expression`, as the kinds that `value` has. A number stays as wide as it is. */
  narrowed(expression: Expression, value: Instruction): Expression {
    const [from, to] = [expression.as, this.emission.layout.ofValue(value)];
    // Inlining may leave a branch for a kind that the value never has. All that can pass is undefined or null.
    if (from.kind > 0 && to.kind > 0 && from.kind !== to.kind && (from.kind | to.kind) & K.PRIMITIVE) {
      const nullish = isOptional(from) ? expression : exactly(expression, optional(from));
      return exactly(exactly(nullish, NULLISH), to);
    }
    if (from.kind !== to.kind || !(to.kind === K.NUMBER || to.kind === K.BIGINT)) return exactly(expression, to);
    return isOptional(from) && !isOptional(to) ? exactly(expression, plain(from.kind, from.base)) : expression;
  }

  /** Hands on an instruction's value. */
  give(value: Instruction, expression: Expression): void {
    const uses = this.schedule.uses.get(value) ?? 0;
    // C++ would take `i64(x);` for a declaration.
    if (!uses) return this.statement(isCast(expression) ? `(void)(${expression.text});` : `${expression.text};`);
    this.flush(this.traces.footprint);
    const waiting: Waiting = { ...this.traces, value, expression };
    this.level.waiting.push(waiting);
    if (uses > 1 || this.schedule.usedInside.has(value)) this.spill(waiting);
  }

  /** Declares a local that is no pointer, though `one` gives one. `declare` gives the statement for a name. */
  giveLocal(one: Instruction, declare: (name: string) => string): undefined {
    const name = this.name(nameFor(one));
    this.statement(declare(name));
    this.bind(one, typed(primary(name), this.emission.layout.ofValue(one)));
  }

  /** Notes where an instruction's value has been put. */
  bind(value: Instruction, expression: Expression): void {
    this.named.set(value, expression);
  }

  /** Writes a statement, with the current traces. */
  statement(text: string): void {
    this.flush(this.traces.footprint);
    this.lines.push(...this.linesFor(text, this.traces));
  }

  /** The line for a statement or a head, after the comments that have not been written yet. */
  linesFor(text: string, { failure, guesses, comments }: Traces): Line[] {
    const fresh = [...comments].filter((lines) => !this.printed.has(lines));
    fresh.forEach((lines) => this.printed.add(lines));
    return [...fresh.flat().map((line) => ({ text: line && `// ${line}` })), {
      text,
      place: failure ?? this.place,
      mayFail: !!failure,
      guesses,
    }];
  }

  /** Puts in temporaries the waiting values that conflict with `footprint`, or else all of them. */
  flush(footprint?: Footprint): void {
    for (const waiting of [...this.level.waiting]) {
      if (!footprint || conflict(waiting.footprint, footprint)) this.spill(waiting);
    }
  }

  /** A variable. A number that a global always has makes it a constant. */
  variable(variable: Variable): Expression {
    const { emission } = this;
    const { scope, slot: { type } } = variable;
    const as = emission.ofVariable(variable);
    if (!variable.isCaptured) return typed(primary(this.variables.get(variable)!), as);
    if (emission.constants.tables.has(variable)) {
      return emission.constants.write(emission.constants.tables.get(variable)!);
    }
    if (!scope!.isGlobal) {
      return typed(primary(`${this.pointerTo(scope!)}->${emission.record(scope!).names.get(variable)}`), as);
    }
    const value = this.isConstant(variable) ? exactly(literalOf(constantOf(type), as.kind), as).text : undefined;
    return typed(primary(emission.global(variable, value)), as);
  }

  isConstant(variable: Variable): boolean {
    const { type } = variable.slot;
    const isLiteral = type.kinds & (K.NUMBER | K.STRING) ||
      (type.kinds === K.BIGINT && this.emission.ofVariable(variable).cpp.endsWith("64"));
    return variable.isCaptured && variable.scope!.isGlobal && isConstant(type) && !!isLiteral;
  }

  /** The record of a scope. */
  pointerTo(scope: Scope): string {
    if (this.variables.has(scope)) return this.variables.get(scope)!;
    let pointer = this.fn.isCoroutine ? "frame->scope" : "scope";
    for (let inner = this.emission.scopeOf(this.fn)!; inner !== scope; inner = recordAround(inner.parent)!) {
      pointer += "->outer";
    }
    return pointer;
  }

  private spill(waiting: Waiting): void {
    const { value, expression } = waiting;
    this.level.waiting.splice(this.level.waiting.indexOf(waiting), 1);
    const { name, prefix } = this.local(nameFor(value), expression.as.cpp);
    const { place } = this;
    this.place = value.place;
    this.lines.push(
      ...this.linesFor(
        prefix ? `${prefix}${name} = ${expression.text};` : this.assignment(name, expression.as, expression),
        waiting,
      ),
    );
    this.place = place;
    this.named.set(value, typed(primary(name), expression.as));
  }
}

function isCast({ text, as }: Expression): boolean {
  return text.startsWith(`${as.cpp}(`);
}

/** What to call a temporary. */
function nameFor({ op, name, key, variable, type }: Instruction): string {
  if (name && name !== "part") return name;
  if (variable || (op === "getField" && key)) return variable?.name ?? key!;
  return op === "length"
    ? "length"
    : type.kinds & (K.ARRAY | K.TYPED)
    ? "items"
    : type.kinds === K.STRING
    ? "text"
    : "value";
}

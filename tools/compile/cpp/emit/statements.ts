/** Writes blocks, branches, loops and jumps. */
import type { Block, Instruction, Label, Variable } from "../ir/ir.ts";
import * as K from "../ir/kinds.ts";
import { diverges } from "../ir/opcodes.ts";
import { shapeOf } from "../ir/types.ts";
import { contains, isOrContains, walk } from "../ir/walk.ts";
import { binary, type Code, conditional, negation, primary } from "./code.ts";
import { itemsOf } from "./containers.ts";
import { exactly, type Expression, passed, typed } from "./conversions.ts";
import { absorb, emptyFootprint } from "./effects.ts";
import { isPlainClosure } from "./objects.ts";
import { writeOperation } from "./operations.ts";
import type { Line } from "./declarations.ts";
import { NULLISH, type Representation } from "./representation.ts";
import { pausesIn } from "./schedule.ts";
import { type Traces, Writer } from "./writer.ts";

/** A line that says what it is, so that the statement around it can be written shorter. */
interface Statement extends Line {
  /** A statement that can stand without braces, or in the head of a `for`. */
  form?: "expression" | "jump" | "declaration" | "if";
  declares?: Variable;
}

/** A loop or a labelled block that is being written. */
interface Target {
  label: Label;
  isLoop: boolean;
  /** Whether C++'s own `continue` would run the loop's step. */
  continues: boolean;
  gotos: { break?: string; continue?: string };
}

function text(line: string): Line {
  return { text: line };
}

function codeLines(lines: Line[]): Statement[] {
  return lines.filter((line) => line.place || line.text && !line.text.startsWith("//"));
}

/** `lines` and then `last`, in braces if the former may declare a name. */
function enclosed(lines: Statement[], last: Line[] = []): Statement[] {
  const isPlain = codeLines(lines).every(({ form, text }) => (form && form !== "declaration") || text.startsWith("}"));
  return isPlain ? [...lines, ...last] : [text("{"), ...lines, ...last, text("}")];
}

/** Writes the statements of one function. */
export class StatementWriter extends Writer {
  /** For the body of a coroutine and each `try` around this point: the label at which each pause goes on. */
  readonly resumptions: [state: number, label: string][][] = [[]];
  private pauses = 0;
  private targets: Target[] = [];
  /** Whether each block that has been tried comes out as one expression. */
  private readonly expressions = new Map<Block, boolean>();

  get stackCheck(): Line {
    return { text: `js::check_stack(${this.line});`, place: this.fn.place, mayFail: true };
  }

  /** Writes a block's instructions in the current block. */
  write(block: Block): void {
    // The stack is checked after the early returns, where most calls of a recursion end.
    const { recursive } = this.emission;
    const recurses = block === this.fn.body && recursive.has(this.fn) && !this.fn.isCoroutine && !this.fn.isGuard &&
      block.instructions.find((one) => isOrContains(one, ({ target }) => recursive.has(target!)));
    for (const one of block.instructions) {
      if (one === recurses) this.lines.push(this.stackCheck);
      const declared = this.schedule.declarations.get(one) ?? [];
      this.start(one);
      for (const variable of declared) if (one.op !== "store" || one.variable !== variable) this.declare(variable);
      if (this.isView(one)) continue;
      this.prepare(one.operands);
      this.account(one);
      this.writeInstruction(one, declared.includes(one.variable!));
      const isKnownToEnd = one.blocks.length || one.label ||
        /^(return|throw|rethrow|unreachable|primitive|expect)$/.test(one.op) ||
        (one.op === "call" && !one.target!.result.type.kinds && !!one.target!.closure);
      if (!one.type.kinds && !isKnownToEnd) this.jump("js::unreachable();");
    }
  }

  /** The statement that sends a coroutine on to where it paused. */
  dispatch(): Line[] {
    const cases = this.resumptions.pop()!.map(([state, label]) => text(`case ${state}: goto ${label};`));
    return cases.length ? [text("switch (frame->state) {"), ...cases, text("}")] : [];
  }

  /** Whether a value is written anew at each use. */
  private isView(one: Instruction): boolean {
    return one.op === "narrow" || this.schedule.repeatable.has(one) || this.emission.constants.literals.has(one) ||
      isPlainClosure(one);
  }

  private mark(form: Statement["form"], declares?: Variable): void {
    Object.assign(this.lines.at(-1)!, { form, declares });
  }

  private jump(statement: string): void {
    this.statement(statement);
    this.mark("jump");
  }

  private declare(variable: Variable): void {
    const { name, prefix } = this.local(variable.name, this.emission.ofVariable(variable).cpp);
    this.variables.set(variable, name);
    if (prefix) this.lines.push(text(`${prefix}${name}{};`));
  }

  private writeInstruction(one: Instruction, declares: boolean): void {
    switch (one.op) {
      case "store":
        return this.writeStore(one, declares);
      case "enter":
        return this.writeEnter(one);
      case "if":
        return this.writeBranch(one);
      case "loop":
        return this.writeLoop(one);
      case "block":
        return this.writeLabelled(one);
      case "try":
        return this.writeTry(one);
      case "sort":
        return this.writeSort(one);
      case "suspend":
        return this.writePause();
      case "break":
      case "continue":
        return this.writeJump(one.op, one.label!);
      case "return": {
        const value = this.take(one.operands[0]);
        return this.jump(
          this.fn.hasResult
            ? `return ${passed(value, this.emission.layout.of(this.fn.result.type, this.fn)).text};`
            : "return;",
        );
      }
      case "throw":
        return this.jump(`js::raise(${this.line});`);
      case "rethrow":
      case "unreachable":
        return this.jump(`js::${one.op}();`);
    }
    const { length } = this.lines;
    const expression = writeOperation(this, one);
    if (expression) this.give(one, expression);
    if (!this.schedule.uses.has(one) && this.lines.length > length) this.mark("expression");
  }

  private writeStore({ variable, operands }: Instruction, declares: boolean): void {
    const [value, as] = [this.take(operands[0]), this.emission.ofVariable(variable!)];
    if (this.isConstant(variable!) || this.emission.constants.tables.has(variable!)) return;
    const { name, prefix } = declares
      ? this.local(variable!.name, as.cpp)
      : { name: this.variable(variable!).text, prefix: "" };
    if (declares) this.variables.set(variable!, name);
    const isOnHeap = name.includes("->") && !(variable!.isCaptured && this.emission.local.has(variable!.scope!));
    this.statement(
      prefix ? `${prefix}${name} = ${passed(value, as).text};` : this.assignment(name, as, value, isOnHeap),
    );
    this.mark(prefix ? "declaration" : "expression", variable);
  }

  private writeEnter({ scope }: Instruction): void {
    if (scope!.isGlobal) return;
    const { declaration, outer } = this.emission.record(scope!);
    const members = `{${outer ? this.pointerTo(outer) : ""}}`;
    const made = `js::make(${declaration.token}${members})`;
    const { name, prefix } = this.local("captured", `${declaration.token}*`);
    this.variables.set(scope!, name);
    if (this.emission.local.has(scope!)) return this.statement(`${declaration.token} ${name}[1] = {${members}};`);
    this.statement(prefix ? `${prefix}${name} = ${made};` : `js::store(${name}, ${made});`);
  }

  /** The lines of a block, and the expression for its result. */
  private inner(
    block: Block,
    finish?: (result: Expression) => void,
  ): { lines: Statement[]; result?: Expression; traces: Traces } {
    return this.nested(pausesIn(block), () => {
      this.write(block);
      if (!block.result) return undefined;
      this.start(block.result);
      this.prepare([block.result]);
      const result = this.take(block.result);
      finish?.(result);
      return result;
    });
  }

  /** `head { lines }`, on one line if the body is one plain statement and at most one of the two may fail. */
  private compound(head: string, traces: Traces, lines: Statement[], isLast = true): Statement[] {
    const first = this.linesFor(`${head} {`, traces);
    const [only] = lines;
    const isShort = isLast && lines.length === 1 && (only.form === "expression" || only.form === "jump") &&
      !(only.mayFail && traces.failure);
    if (!isShort) return [...first, ...lines.slice(lines[0]?.text === "" ? 1 : 0), text("}")];
    const line = first.pop()!;
    return [...first, { ...only.mayFail ? only : line, text: `${head} ${only.text}`, form: undefined }];
  }

  private writeBranch(one: Instruction): void {
    const test = this.take(one.operands[0]);
    const isUsed = this.schedule.uses.has(one);
    const as = isUsed ? this.emission.layout.ofValue(one) : NULLISH;
    // A side that is more than an expression needs a variable for the result, whose name must be known inside it.
    const holder = isUsed && one.blocks.some((block) => !this.isExpression(block))
      ? this.local(one.name ?? "result", as.cpp)
      : undefined;
    if (isUsed && !holder) return this.writeConditional(one, test, as);
    const { traces } = this;
    this.flush();
    if (holder?.prefix) this.lines.push(text(`${holder.prefix}${holder.name};`));
    const finish = (value: Expression): void => {
      this.statement(this.assignment(holder!.name, as, value));
      this.mark("expression");
    };
    this.lines.push(...this.linesFor("", traces).slice(0, -1));
    const sides = one.blocks.map((block) => this.inner(block, holder && finish).lines);
    this.writeIf(test, traces, sides[0], sides[1]);
    if (holder) this.bind(one, typed(primary(holder.name), as));
  }

  private writeIf(test: Code, traces: Traces, then: Statement[], otherwise: Statement[]): void {
    if (!then.length && otherwise.length) return this.writeIf(negation(test), traces, otherwise, then);
    const lines = this.compound(`if (${test.text})`, traces, then, !otherwise.length);
    const [first] = otherwise;
    const isChain = first?.form === "if" && (first as Statement & { length: number }).length === otherwise.length;
    if (isChain) lines.splice(-1, 1, { ...first, text: `} else ${first.text}` }, ...otherwise.slice(1));
    else if (first) lines.splice(-1, 1, text("} else {"), ...otherwise, text("}"));
    this.lines.push(Object.assign(lines[0], { form: "if", length: lines.length }), ...lines.slice(1));
  }

  /** Whether a block will come out as one expression. It is written to find out, and the attempt is thrown away. */
  private isExpression(block: Block): boolean {
    if (!this.expressions.has(block)) {
      const isPossible = !diverges(block) && !!block.result && block.instructions.every((one) => {
        const isOperand = this.schedule.uses.get(one) === 1 && !this.schedule.usedInside.has(one);
        return this.isView(one) ||
          (isOperand && !this.schedule.declarations.has(one) &&
            (one.op === "if" ? one.blocks.every((inner) => this.isExpression(inner)) : !one.blocks.length));
      });
      this.expressions.set(block, isPossible && !this.tentatively(() => this.inner(block).lines.length));
    }
    return this.expressions.get(block)!;
  }

  private writeConditional(one: Instruction, test: Expression, as: Representation): void {
    const [then, otherwise] = one.blocks.map((block) => this.inner(block));
    this.include(then.traces);
    this.include(otherwise.traces);
    const [a, b] = [then.result!, otherwise.result!];
    const known = one.blocks.map(({ result }) =>
      result!.op === "constant" && as.cpp === "bool" ? result!.constant : undefined
    );
    let code: Code;
    if (known[0] !== undefined && known[1] === !known[0]) code = known[0] ? test : negation(test);
    else if (known[1] !== undefined) code = known[1] ? binary(negation(test), "||", a) : binary(test, "&&", a);
    else if (known[0] !== undefined) code = known[0] ? binary(test, "||", b) : binary(negation(test), "&&", b);
    else code = conditional(test, exactly(a, as), exactly(b, as));
    this.give(one, typed(code, as));
  }

  private targeted(target: Omit<Target, "gotos">, write: (target: Target) => void): void {
    const whole: Target = { ...target, gotos: {} };
    this.targets.push(whole);
    write(whole);
    this.targets.pop();
    if (whole.gotos.break) this.lines.push(text(`${whole.gotos.break}:;`));
  }

  private writeJump(how: "break" | "continue", label: Label): void {
    const target = this.targets.find((one) => one.label === label)!;
    const isPlain = this.targets.findLast(({ isLoop }) => isLoop) === target && (how === "break" || target.continues);
    this.jump(
      isPlain
        ? `${how};`
        : `goto ${target.gotos[how] ??= this.name(`${how === "break" ? "after" : "next"}_${label.name}`, true)};`,
    );
  }

  private writeLabelled({ label, blocks }: Instruction): void {
    this.flush();
    this.targeted(
      { label: label!, isLoop: false, continues: false },
      () => this.lines.push(text("{"), ...this.inner(blocks[0]).lines, text("}")),
    );
  }

  private writeLoop(one: Instruction): void {
    const { traces } = this;
    this.flush();
    const previous: Statement | undefined = this.lines.at(-1);
    const isOwn = previous?.form === "declaration" && !previous.mayFail &&
      this.schedule.lastMentions.get(previous.declares!) === one;
    const start = isOwn ? this.lines.pop()!.text : ";";
    this.lines.push(...this.linesFor("", traces).slice(0, -1));
    this.targeted({ label: one.label!, isLoop: true, continues: true }, (target) => {
      const test = this.inner(one.blocks[0]);
      const step = this.inner(one.blocks[2]);
      const isPlainStep = target.continues = codeLines(step.lines).every(({ form, mayFail }) =>
        form === "expression" && (!mayFail || step.lines.length === 1)
      );
      let body = this.inner(one.blocks[1]).lines;
      if (target.gotos.continue || !isPlainStep) body = enclosed(body);
      if (target.gotos.continue) body.push(text(`${target.gotos.continue}:;`));
      if (!isPlainStep) body.push(...step.lines);
      const isEndless = !test.result || test.result.text === "true";
      if (test.lines.length) {
        const exit = isEndless ? [] : this.linesFor(`if (${negation(test.result!).text}) break;`, test.traces);
        body = [...enclosed(test.lines, exit), ...body];
      }
      const condition = isEndless || test.lines.length ? "" : test.result!.text;
      const steps = isPlainStep ? codeLines(step.lines) : [];
      const head: Traces = { ...condition ? test.traces : traces, comments: new Set() };
      head.guesses = [...head.guesses, ...steps.flatMap(({ guesses }) => guesses ?? [])];
      head.failure ??= steps.find(({ mayFail }) => mayFail)?.place;
      const next = steps.map((line) => line.text.slice(0, -1)).join(", ");
      const keyword = isOwn || next
        ? `for (${start}${condition && ` ${condition}`};${next && ` ${next}`})`
        : `while (${condition || "true"})`;
      this.lines.push(...this.compound(keyword, head, body));
    });
    if (isOwn) this.release(this.variables.get(previous.declares!)!);
  }

  private writeTry({ blocks }: Instruction): void {
    this.flush();
    this.resumptions.push([]);
    const { lines } = this.inner(blocks[0]);
    // C++ cannot jump into a `try`, so a coroutine goes to its start, and on from there.
    const entry = this.resumptions.at(-1)!.length ? this.name("resume_try", true) : undefined;
    this.resumptions.at(-2)!.push(...this.resumptions.at(-1)!.map(([state]): [number, string] => [state, entry!]));
    const body = [...entry ? [text(`${entry}:`)] : [], text("try {"), ...this.dispatch(), ...lines];
    const handler = this.inner(blocks[1]).lines;
    if (!pausesIn(blocks[1])) {
      return void this.lines.push(...body, text("} catch (js::Thrown) {"), ...handler, text("}"));
    }
    const after = this.name("after_try", true);
    this.lines.push(
      ...body,
      text(`goto ${after};`),
      text("} catch (js::Thrown) {}"),
      text("{"),
      ...handler,
      text("}"),
      text(`${after}:;`),
    );
  }

  private writePause(): void {
    this.flush();
    const label = this.name("resume", true);
    this.resumptions.at(-1)!.push([++this.pauses, label]);
    const statements = [
      `frame->state = ${this.pauses};`,
      this.fn.hasResult ? "return true;" : "return;",
      `${label}: frame->state = 0;`,
    ];
    this.lines.push(...statements.map(text));
  }

  private writeSort({ operands: [array], blocks: [block], variables }: Instruction): void {
    const items = this.take(array);
    const { traces, targets, emission } = this;
    this.flush();
    this.lines.push(...this.linesFor("", traces).slice(0, -1));
    const [print, own] = [emptyFootprint(), new Set<object>()];
    walk(block, (one) => {
      absorb(print, emission.footprints.of(one));
      this.schedule.declarations.get(one)?.forEach((variable) => own.add(variable));
    });
    // A comparator that could tell how the sort goes gets V8's pairs, and does not see the array change.
    const isPlain = print.writes.isSubsetOf(own) &&
      (array.type.kinds & K.TYPED
        ? !emission.footprints.of({ ...array, op: "item", operands: [array] }).reads.intersection(print.reads).size
        : !print.reads.has(shapeOf(array.type, K.ARRAY)));
    this.targets = [];
    const { lines, result: names } = this.nested(false, () => {
      const names = variables!.map((variable) => this.variables.set(variable, this.name(variable.name)).get(variable)!);
      this.lines.push(...this.inner(block, (order) => this.jump(`return ${order.text};`)).lines);
      if (!block.result) this.lines.push(text("return 0;"));
      return names;
    });
    this.targets = targets;
    const as = itemsOf(emission.layout, array);
    const parameters = variables!.map((variable, i) =>
      `${as.kind > 0 && as.base !== as.cpp ? as.cpp : emission.ofVariable(variable).cpp} ${names[i]}`
    );
    const head = `${items.level < 16 ? `(${items.text})` : items.text}.${isPlain ? "sort" : "sort_with_effects"}([&](${
      parameters.join(", ")
    }) {`;
    const looksUp = as.cpp.endsWith("*") || contains(block, ({ op }) => op === "call" || /[iI]tem$|Table$/.test(op));
    this.lines.push(...this.linesFor(head, traces), ...lines, text(isPlain && looksUp ? "}, true);" : "});"));
  }
}

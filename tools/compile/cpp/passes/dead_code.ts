/**
 * Removes what cannot change the output: values, stores to what nothing reads, fields, parameters, results and calls.
 * Everything starts dead, and what acts on the world brings to life what it depends on. That is what lets the prelude
 * be ordinary classes, since a program pays only for the members that it needs as values.
 */
import { type Block, constant, type Fn, type Instruction, type Scope } from "../ir/ir.ts";
import * as K from "../ir/kinds.ts";
import { Effect, effectsOf } from "../ir/opcodes.ts";
import { type Shape, shapeIn, shapeOf } from "../ir/types.ts";
import { contains } from "../ir/walk.ts";
import { recordAround } from "./scopes.ts";

/** What may be needed of an instruction: that it runs, its value, or its effect on what lies outside its function. */
const [RUNS, VALUE, EFFECT, NEEDS] = [1, 2, 4, 8];

/** What stays although nothing uses its value. */
interface Kept {
  /** Whatever may throw, if the program can catch that. */
  errors: boolean;
  /** Every guess, once the ranges rest on them. */
  guesses: boolean;
}

/** What is known of an instruction, whose mark is its index among the nodes. */
interface Node {
  one: Instruction;
  parent: Node | undefined;
  fn: FunctionFacts;
  /** Whether it uses the scope that its function is given. */
  isOuter: boolean;
  needs: number;
}

/** A need of a node, as `index * NEEDS + need`. */
type Task = number;

/** Things that stand for what may be needed of a function. */
interface FunctionFacts {
  runs: object;
  effect: object;
  result: object;
  scope: object;
}

/** Whether a loop that never ends by itself is not left by a jump either. */
function isEndless({ op, blocks }: Instruction): boolean {
  return op === "loop" && !blocks.some((block) => contains(block, ({ op }) => op === "return" || op === "break"));
}

class Liveness {
  readonly nodes: Node[] = [];
  /**
   * The variables, slots and shapes that are read, the labels that are reached, and the parts of functions and shapes.
   */
  readonly live = new Set<object>();
  /** What becomes needed once a thing is live. */
  private readonly waiting = new Map<object, Task[]>();
  private readonly work: Task[] = [];
  private readonly functions = new Map<Fn, FunctionFacts>();
  private readonly shapes = new Map<Shape, { tag: object; pointer: object }>();

  constructor(functions: Fn[], private readonly kept: Kept) {
    for (const fn of functions) this.index(fn, fn.body, undefined, new Set());
    for (let task; (task = this.work.pop());) this.process(this.nodes[Math.floor(task / NEEDS)], task % NEEDS);
  }

  of(fn: Fn): FunctionFacts {
    return this.functions.get(fn) ?? this.functions.set(fn, { runs: {}, effect: {}, result: {}, scope: {} }).get(fn)!;
  }

  /** What else must be live for an operand to be needed. */
  conditionOf({ one, fn }: Node, i: number): object | undefined {
    const { op, target, slots, operands } = one;
    if (op === "call") return i ? target!.parameters[i - 1] : this.of(target!).scope;
    if (op === "return") return fn.result;
    if (op === "newObject") return i ? slots![i - 1] : this.linkOf(one).pointer;
    return op === "setPrototype" && i ? this.linkOf(operands[0]).pointer : slots?.[i];
  }

  /** The two ways in which an object may tell its prototype. */
  private linkOf({ type }: Instruction): { tag: object; pointer: object } {
    const shape = shapeOf(type, K.OBJECT);
    return this.shapes.get(shape) ?? this.shapes.set(shape, { tag: {}, pointer: {} }).get(shape)!;
  }

  /** What an instruction reads or writes. Typed arrays may share their bytes, so they are not told apart. */
  private placeOf({ op, slot, variable, operands }: Instruction): object | undefined {
    if (variable ?? slot) return variable ?? slot;
    const first = operands.at(0)!;
    if (op === "setPrototype" || op === "hasPrototype" || op === "getPrototype") return this.linkOf(first).tag;
    const kind = op === "call" ? 0 : first?.type.kinds;
    return kind === K.ARRAY || kind === K.TABLE ? shapeOf(first.type, kind) : undefined;
  }

  private need(node: Node | undefined, what: number, once?: object): void {
    if (!node || node.needs & what) return;
    const task = node.one.mark * NEEDS + what;
    if (!once || this.live.has(once)) this.work.push(task);
    else this.waiting.get(once)?.push(task) ?? this.waiting.set(once, [task]);
  }

  private needValue(value: Instruction | undefined, once?: object): void {
    if (value && value.op !== "constant") this.need(this.nodes[value.mark], VALUE, once);
  }

  private enliven(thing: object | undefined): void {
    if (!thing || this.live.has(thing)) return;
    this.live.add(thing);
    for (const next of this.waiting.get(thing) ?? []) this.work.push(next);
  }

  private index(fn: Fn, { instructions }: Block, parent: Node | undefined, entered: Set<Scope>): void {
    const facts = this.of(fn);
    for (const one of instructions) {
      const { op, variable, label, blocks } = one;
      const isOuter = variable?.isCaptured
        ? !variable.scope!.isGlobal && !entered.has(variable.scope!)
        : op === "closure" && !!recordAround(fn.closure?.scope);
      const node: Node = { one, parent, fn: facts, isOuter: isOuter || fn.isCoroutine, needs: 0 };
      one.mark = this.nodes.push(node) - 1;
      if (op === "load") continue;
      const effects = effectsOf(one);
      if (op === "break" || op === "continue") this.need(node, RUNS, label);
      else if (op === "return") this.need(node, RUNS, facts.runs);
      else if (op === "store") this.need(node, variable!.isCaptured ? EFFECT : RUNS, variable);
      else if (op === "enter") {
        entered.add(one.scope!);
        for (const captured of one.scope!.captured) this.need(node, RUNS, captured);
      } else if (!one.type.kinds && (!blocks.length || isEndless(one))) this.need(node, EFFECT);
      else if (op === "call") this.need(node, EFFECT, this.of(one.target!).effect);
      // Later code may rely on what a check has shown.
      else if (op === "checked" || op === "expect" || op === "expectItem") this.need(node, EFFECT);
      else if (this.kept.guesses && one.guesses) this.need(node, EFFECT);
      else if (effects & Effect.Acts || (this.kept.errors && effects & Effect.Throws)) this.need(node, EFFECT);
      else if (effects & Effect.Writes) this.need(node, EFFECT, this.placeOf(one));
      for (const block of blocks) this.index(fn, block, node, entered);
    }
  }

  private process(node: Node, what: number): void {
    if (node.needs & what) return;
    node.needs |= what;
    const { one, one: { op, operands, blocks, target } } = node;
    if (what !== RUNS) this.need(node, RUNS);
    if (what === EFFECT) this.enliven(node.fn.effect);
    if (what === VALUE) this.enliven(op === "call" ? this.of(target!).result : this.placeOf(one));
    if (what === (op === "if" ? VALUE : RUNS)) {
      for (const { result } of blocks) this.needValue(result);
    }
    if (what !== RUNS) return;

    this.need(node.parent, RUNS);
    if (!node.parent) this.enliven(node.fn.runs);
    if (blocks.length) this.enliven(one.label);
    if (node.isOuter) this.enliven(node.fn.scope);
    if (op === "call") this.enliven(this.of(target!).runs);
    if (op === "sort" || op === "expectItem") this.enliven(this.placeOf(one));
    if (op === "getPrototype") this.enliven(this.linkOf(operands[0]).pointer);
    if (op === "changeArray") this.enliven(operands[2] && shapeIn(operands[2].type, K.ARRAY));
    for (let i = 0; i < operands.length; i++) this.needValue(operands[i], this.conditionOf(node, i));
  }

  /** Whether an operand is not needed, though its instruction is. */
  isSpare(node: Node, i: number): boolean {
    const condition = this.conditionOf(node, i);
    return !!condition && !this.live.has(condition);
  }
}

function dropSpareOperands(life: Liveness, node: Node): void {
  const { one, one: { op } } = node;
  const keepsPlace = (i: number): boolean => op === "call" || op === "newObject" ? i === 0 : op !== "newArray";
  one.operands = one.operands.flatMap((operand, i) =>
    !life.isSpare(node, i) ? [operand] : keepsPlace(i) ? [constant(undefined, one.place)] : []
  );
  one.slots &&= one.slots.filter((slot) => life.live.has(slot));
}

function sweep(life: Liveness, block: Block): void {
  block.instructions = block.instructions.filter(({ mark }) => life.nodes[mark].needs);
  for (const one of block.instructions) {
    const node = life.nodes[one.mark];
    if (one.operands.some((_, i) => life.isSpare(node, i))) dropSpareOperands(life, node);
    for (const inner of one.blocks) {
      if (one.op === "if" && !(node.needs & VALUE)) inner.result = undefined;
      sweep(life, inner);
    }
  }
}

/** Removes dead code. */
export function removeDeadCode(functions: Fn[], kept: Kept): void {
  const life = new Liveness(functions, kept);
  for (const fn of functions) sweep(life, fn.body);
  for (const fn of functions) {
    fn.parameters = fn.parameters.filter((parameter) => life.live.has(parameter));
    fn.hasResult = life.live.has(life.of(fn).result);
  }
}

/** Follows the references to objects and arrays through values, variables and calls. */
import { Flow, type Node } from "../ir/flow.ts";
import type { Block, Fn, Instruction, Variable } from "../ir/ir.ts";
import * as K from "../ir/kinds.ts";
import { isView } from "../ir/opcodes.ts";
import { isOnly } from "../ir/types.ts";
import { walk } from "../ir/walk.ts";
import { namesIn } from "./escapes.ts";

/** These keep no reference to their first operand. */
const BORROWS =
  /^([gs]etField|[gs]etItem|expectItem|item|put|push|has|length|(read|change)Array|sort|is|truthy|table)$/;

/** An operand or a block's result, and the instruction that it belongs to. */
export interface Use {
  user: Instruction;
  /** -1 for a result. */
  index: number;
}

/** Where an instruction lies. The numbers count instructions, in the order in which they start. */
interface Site {
  fn: Fn;
  start: number;
  end: number;
  /** The loops around it, from the outermost on. */
  loops: Instruction[];
}

function borrows({ user: { op, key, operands }, index }: Use): boolean {
  if (op === "equal" || op === "same") return true;
  return index === 0 ? BORROWS.test(op) : (key === "push_all" || key === "move") && !!operands[2] && index === 2;
}

/** The references of one program. */
export class References {
  private readonly flow = new Flow();
  /** The values that are put on the heap, or used in a way that is not followed. */
  readonly kept: Set<Node> = new Set();
  /** What may outlive the call that it is in. */
  private readonly lasting: Set<Node>;
  private readonly sites = new Map<Instruction, Site>();
  private readonly uses = new Map<Instruction, Use[]>();
  private readonly mentions = new Map<Variable, Instruction[]>();
  /** For each local that only names one value, its store. */
  private readonly names = new Map<Variable, Instruction>();
  private readonly returns = new Map<Fn, Instruction[]>();
  private readonly makers = new Map<Fn, boolean>();

  constructor(functions: Fn[]) {
    const lasting = new Set<Node>(functions);
    for (const fn of functions) {
      const names = namesIn(fn);
      this.place(fn, fn.body, []);
      this.returns.set(fn, []);
      walk(fn.body, (one) => {
        const { op, variable } = one;
        this.follow(fn, one);
        if (op === "return") this.returns.get(fn)!.push(one);
        if (!variable) return;
        this.mentions.get(variable)?.push(one) ?? this.mentions.set(variable, [one]);
        if (op === "store" && names.has(variable)) this.names.set(variable, one);
        if (variable.isCaptured || fn.isCoroutine) lasting.add(variable);
      });
    }
    this.lasting = this.flow.backFrom(lasting.union(this.kept));
  }

  functionOf(one: Instruction): Fn {
    return this.sites.get(one)!.fn;
  }

  /** All that may hold one of some values. */
  holdersOf(values: Instruction[]): Set<Node> {
    return this.flow.onFrom(new Set(values));
  }

  /** Whether a value or a local may be needed after one of some instructions has run. */
  outlives(holder: Instruction | Variable, others: Instruction[]): boolean {
    const isValue = "op" in holder;
    const users = isValue ? this.uses.get(holder)?.map(({ user }) => user) : this.mentions.get(holder);
    const source = isValue ? holder : this.names.get(holder);
    const { fn, end: start } = source ? this.sites.get(source)! : { fn: users && this.functionOf(users[0]), end: -1 };
    const end = Math.max(...users?.map((user) => this.lastTurnOf(user, source)) ?? []);
    return others.map((one) => this.sites.get(one)!).some((site) =>
      site.fn === fn && site.start >= start && site.end < end
    );
  }

  /** Whether `taker` is handed the only reference to something new, or else undefined. */
  takesOver(taker: Instruction, value: Instruction): boolean {
    if (isOnly(value.type, K.NULLISH)) return true;
    const source = this.sourceOf(value);
    if (!this.isNew(source)) return false;
    const [site, { loops }] = [this.sites.get(taker)!, this.sites.get(source)!];
    const isReturn = taker.op === "return";
    const [taken, others] = [true, false].map((wanted) =>
      this.usesOfAll(source).filter(({ user }) => (isReturn ? user.op === "return" : user === taker) === wanted)
    );
    const isDone = ({ user }: Use): boolean => isReturn || this.sites.get(user)!.end < site.end;
    return (isReturn || (taken.length === 1 && site.loops.length === loops.length)) &&
      others.every((use) => isDone(use) && this.onlyBorrows(use));
  }

  /** Whether `one` adds to a new list of which nothing has been read yet. */
  builds(one: Instruction): boolean {
    const source = this.sourceOf(one.operands[0]);
    if (source.op !== "newArray" && source.op !== "filledArray" && source.op !== "emptyArray") return false;
    const last = this.lastTurnOf(one, source);
    return this.usesOfAll(source).every(({ user, index }) =>
      this.sites.get(user)!.start >= last || (index === 0 && /^(push|put|setItem|length|changeArray)$/.test(user.op))
    );
  }

  private place(fn: Fn, { instructions }: Block, loops: Instruction[]): void {
    for (const one of instructions) {
      const site = { fn, start: this.sites.size, end: 0, loops };
      this.sites.set(one, site);
      const inner = one.op === "loop" || one.op === "sort" ? [...loops, one] : loops;
      for (const block of one.blocks) this.place(fn, block, inner);
      site.end = this.sites.size;
    }
  }

  private follow(fn: Fn, user: Instruction): void {
    const { op, variable, target, operands, blocks } = user;
    const note = (value: Instruction | undefined, index: number): void => {
      if (!value || value.op === "constant" || isOnly(value.type, K.PRIMITIVE)) return;
      const use = { user, index };
      this.uses.get(value)?.push(use) ?? this.uses.set(value, [use]);
      const next = op === "call" ? target!.parameters[index - 1] : op === "return" ? fn : variable;
      if (next || op === "if" || isView(op)) this.flow.add(value, next ?? user);
      else if (!borrows(use)) this.kept.add(value);
    };
    operands.forEach(note);
    for (const { result } of blocks) note(result, -1);
    if (op === "load" || op === "call") this.flow.add(variable ?? target!, user);
  }

  /** Where `user` ends; or else the outermost loop that repeats it and not `source`. */
  private lastTurnOf(user: Instruction, source?: Instruction): number {
    const loop = this.sites.get(user)!.loops[source ? this.sites.get(source)!.loops.length : 0];
    return this.sites.get(loop ?? user)!.end + (loop || user.blocks.length ? 0.5 : 0);
  }

  /** The instruction whose value `value` is a view or a copy of. */
  private sourceOf(value: Instruction): Instruction {
    const copied = isView(value.op) ? value : value.op === "load" && this.names.get(value.variable!);
    return copied ? this.sourceOf(copied.operands[0]) : value;
  }

  /** The uses of a value, and of its views and copies. */
  private usesOfAll(value: Instruction): Use[] {
    return (this.uses.get(value) ?? []).flatMap((use) => {
      const { user, user: { op, variable } } = use;
      if (isView(op)) return this.usesOfAll(user);
      const isCopy = op === "store" && this.names.has(variable!);
      return isCopy ? this.mentions.get(variable!)!.flatMap((load) => this.usesOfAll(load)) : [use];
    });
  }

  private onlyBorrows(use: Use): boolean {
    const { user: { op, target }, index } = use;
    return op === "call" && index > 0 ? !this.lasting.has(target!.parameters[index - 1]) : borrows(use);
  }

  private isNew(source: Instruction): boolean {
    const { op, key, target, blocks } = source;
    if (op === "if") return blocks.every(({ result }) => !result || this.takesOver(source, result));
    if (op !== "call") return /^(newObject|(new|filled|empty)Array|primitive)$/.test(op) || key === "slice";
    if (!this.makers.has(target!)) {
      // A recursion is taken to give nothing new.
      this.makers.set(target!, false);
      this.makers.set(target!, this.returns.get(target!)!.every((exit) => this.takesOver(exit, exit.operands[0])));
    }
    return this.makers.get(target!)!;
  }
}

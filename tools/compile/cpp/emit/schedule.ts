/** Finds, for one function, where each variable is declared and which values need no temporary. */
import type { Block, Fn, Instruction, Variable } from "../ir/ir.ts";
import { contains } from "../ir/walk.ts";
import type { Footprints } from "./effects.ts";

/** The value that `value` is a view of. Such a view is written anew at each use. */
export function viewed(value: Instruction): Instruction {
  return value.op === "narrow" ? viewed(value.operands[0]) : value;
}

/** One step on the way from a function's body to an instruction. */
interface Step {
  block: Block;
  instruction: Instruction;
}

/** The facts about one function. */
export class Schedule {
  /** How often each value is used, and those that are used in a block inside their own. */
  readonly uses: Map<Instruction, number> = new Map();
  readonly usedInside: Set<Instruction> = new Set();
  /** The loads that can be done at each use, since their variable does not change until the last. */
  readonly repeatable: Set<Instruction> = new Set();
  /** The variables that are declared at each instruction: by it if it is their store, and otherwise before it. */
  readonly declarations: Map<Instruction, Variable[]> = new Map();
  /** For each variable, the last instruction of its own block that has a mention of it inside. */
  readonly lastMentions: Map<Variable, Instruction> = new Map();

  private readonly order: Instruction[] = [];
  private readonly positions = new Map<Instruction, number>();
  private readonly ends = new Map<Instruction, number>();
  private readonly paths = new Map<Instruction, Step[]>();

  constructor(fn: Fn, footprints: Footprints) {
    /** For each load, its uses; each is a position, or a loop whose end counts. */
    const reach = new Map<Instruction, (number | Instruction)[]>();
    const spans = new Map<Variable, { first: Step[]; last: Step[]; depth: number }>();
    const given = new Set(fn.parameters);
    const use = (operand: Instruction, path: Step[], block: Block): void => {
      const value = viewed(operand);
      if (value.op === "constant") return;
      const own = this.paths.get(value)!;
      this.uses.set(value, (this.uses.get(value) ?? 0) + 1);
      if (own.at(-1)!.block !== block) this.usedInside.add(value);
      const loop = path.slice(own.length - 1).find((step) =>
        step.block !== block && (step.instruction.op === "loop" || step.instruction.op === "sort")
      );
      if (value.op === "load") reach.get(value)!.push(loop?.instruction ?? this.order.length - 1);
    };
    const visit = (block: Block, outer: Step[]): void => {
      for (const instruction of block.instructions) {
        const { op, variable, operands, blocks } = instruction;
        const path = [...outer, { block, instruction }];
        this.positions.set(instruction, this.order.push(instruction) - 1);
        this.paths.set(instruction, path);
        if (op === "load") reach.set(instruction, []);
        if (op !== "narrow") operands.forEach((operand) => use(operand, path, block));
        instruction.variables?.forEach((one) => given.add(one));
        if (variable && !variable.isCaptured && !given.has(variable)) {
          const span = spans.get(variable) ?? { first: path, last: path, depth: path.length - 1 };
          while (span.first[span.depth].block !== path[span.depth]?.block) span.depth--;
          spans.set(variable, { ...span, last: path });
        }
        blocks.forEach((inner) => visit(inner, path));
        this.ends.set(instruction, this.order.length);
      }
      if (!block.result) return;
      this.order.push(block.result);
      use(block.result, outer, block);
    };
    visit(fn.body, []);

    for (const [variable, { first, last, depth }] of spans) {
      const { instruction } = first[depth];
      this.declarations.set(instruction, [...this.declarations.get(instruction) ?? [], variable]);
      this.lastMentions.set(variable, last[depth].instruction);
    }
    for (const [load, uses] of reach) {
      const variable = load.variable!;
      const last = Math.max(...uses.map((one) => typeof one === "number" ? one : this.ends.get(one)!), 0);
      const changes = (one: Instruction): boolean =>
        one.op === "store" ? one.variable === variable : variable.isCaptured &&
          (one.op === "suspend" || (one.op === "call" && footprints.ofFunction(one.target!).writes.has(variable)));
      if (this.order.slice(this.positions.get(load)! + 1, last).some(changes)) continue;
      this.repeatable.add(load);
      // It is now read where it is used.
      const step = spans.has(variable) &&
        this.paths.get(this.order[Math.min(last, this.order.length - 1)])?.[spans.get(variable)!.depth];
      if (step && this.positions.get(step.instruction)! > this.positions.get(this.lastMentions.get(variable)!)!) {
        this.lastMentions.set(variable, step.instruction);
      }
    }
  }
}

/** Whether a coroutine may pause inside a block, so that what the block declares must lie in its frame. */
export function pausesIn(block: Block): boolean {
  return contains(block, ({ op }) => op === "suspend");
}

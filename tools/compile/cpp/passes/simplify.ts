/** Rewrites within one function, each of which makes it shorter and changes nothing else. */
import {
  type Block,
  closureConstant,
  constant,
  copyOf,
  type Fn,
  type Instruction,
  instruction,
  NO_BLOCKS,
  type Variable,
} from "../ir/ir.ts";
import * as K from "../ir/kinds.ts";
import { diverges } from "../ir/opcodes.ts";
import { constantOf, isConstant, type Slot, soleClosure, type Type } from "../ir/types.ts";
import { contains, replaceUses, usersIn, walk } from "../ir/walk.ts";

/** Turns an instruction into `value`, seen with the instruction's own type. */
export function becomeAlias(one: Instruction, value: Instruction): void {
  one.op = "narrow";
  one.operands = [value];
  one.blocks = NO_BLOCKS;
  one.variable = one.slot = one.key = undefined;
  one.guesses = false;
}

/** Turns a test into its answer. */
export function becomeConstant(one: Instruction, answer: boolean): void {
  becomeAlias(one, constant(answer, one.place));
  one.type = one.operands[0].type;
}

function isAsWide(type: Type, other: Type): boolean {
  return !(other.kinds & ~type.kinds) && other.closures.every((closure) => type.closures.includes(closure));
}

/** Uses a constant for each value whose type is one, and looks through each narrowing that narrows nothing. */
export function foldConstants(fn: Fn): void {
  const folded = (value: Instruction): Instruction => {
    const { op, type } = value;
    if (op === "constant" || (type.open && op !== "narrow")) return value;
    const { variable, place } = value;
    const closure = soleClosure(type);
    if (closure?.isStatic) return closureConstant(closure, place);
    const isNamed = op === "load" && !variable!.isTemporary && type.kinds & (K.NUMBER | K.BIGINT | K.STRING) &&
      isConstant(variable!.slot.type) && place.module.origin === "user";
    if (isConstant(type) && !isNamed) return constant(constantOf(type), place);
    if (op !== "narrow") return value;
    const inner = folded(value.operands[0]);
    if (isAsWide(type, inner.type)) return inner;
    value.operands = [inner.op === "narrow" ? inner.operands[0] : inner];
    return value;
  };
  replaceUses(fn.body, folded);
}

/** Replaces each temporary that is stored once by its value. So is a variable that only names a function. */
export function forwardVariables(fn: Fn): void {
  const stores = new Map<Variable, number>(fn.parameters.map((parameter) => [parameter, 2]));
  walk(fn.body, ({ op, variable }) => op === "store" && stores.set(variable!, (stores.get(variable!) ?? 0) + 1));
  const known = new Map<Variable, Instruction>();
  const visit = ({ instructions }: Block): void => {
    const own: Variable[] = [];
    for (const one of instructions) {
      const { op, variable, operands: [value] } = one;
      if (op === "load" && known.has(variable!)) becomeAlias(one, known.get(variable!)!);
      const isDispensable = op === "store" && !variable!.isCaptured &&
        (variable!.isTemporary || value.op === "closure" || value.variable?.name === variable!.name);
      if (isDispensable && stores.get(variable!) === 1) {
        known.set(variable!, value);
        own.push(variable!);
        if (value.op !== "constant" && (!value.name || variable!.isUsers)) value.name = variable!.name;
      }
      one.blocks.forEach(visit);
    }
    for (const variable of own) known.delete(variable);
  };
  visit(fn.body);
}

/** Has the later uses of an assigned number read the variable, so that `items[++i]` needs no temporary. */
export function reloadAssigned(fn: Fn): void {
  const users = usersIn(fn.body);
  const visit = (block: Block): void => {
    block.instructions = block.instructions.flatMap((one, i, all) => {
      const { op, variable, operands: [value], place } = one;
      one.blocks.forEach(visit);
      const isLocalNumber = op === "store" && !variable!.isCaptured && variable!.slot.type.kinds === K.NUMBER;
      if (
        !isLocalNumber || all[i - 1] !== value || !/^(add|subtract)$/.test(value.op) || users.get(value)!.length < 2
      ) {
        return [one];
      }
      const load = instruction("load", [], place, { variable, type: value.type });
      const rest = { instructions: all.slice(i + 1), result: block.result };
      replaceUses(rest, (used) => used === value ? load : used);
      block.result = rest.result;
      return [one, load];
    });
  };
  visit(fn.body);
}

/** Takes a field that never changes straight from the literal that has it. */
export function forwardFields(functions: Fn[]): void {
  const [changed, reads] = [new Set<Slot>(), [] as Instruction[]];
  for (const fn of functions) {
    walk(fn.body, (one) => one.op === "setField" ? changed.add(one.slot!) : one.op === "getField" && reads.push(one));
  }
  for (const read of reads.filter(({ slot }) => !changed.has(slot!))) {
    const { op, slots = [], operands } = read.operands[0];
    const at = slots.indexOf(read.slot!);
    if (at >= 0) becomeAlias(read, operands[op === "newObject" ? at + 1 : at]);
  }
}

/**
 * Drops the jumps that go where the code would go anyway, and the blocks and branches that are left with no purpose.
 */
export function simplifyControl(fn: Fn): void {
  const dropLast = (block: Block, isIdle: (one: Instruction) => boolean): boolean => {
    const last = block.instructions.at(-1);
    if (!last) return true;
    if (isIdle(last)) block.instructions.pop();
    else if (last.op === "if" && last.blocks.every(({ result }) => !result)) {
      if (last.blocks.map((inner) => dropLast(inner, isIdle)).some((isOpen) => isOpen)) {
        last.type = constant(undefined, last.place).type;
      }
    }
    return !diverges(block);
  };
  const visit = (block: Block): void => {
    block.instructions = block.instructions.flatMap((one) => {
      const { op, label, blocks } = one;
      blocks.forEach(visit);
      if (op === "loop") {
        const [test, body] = blocks;
        const isContinue = (jump: Instruction): boolean => jump.op === "continue" && jump.label === label;
        dropLast(body, isContinue);
        if (test.result?.op === "constant" && !test.result.constant) return test.instructions;
        if (diverges(body) && !contains(body, isContinue)) blocks[2].instructions = [];
      }
      if (op === "if") {
        const open = blocks.filter((inner) => !diverges(inner));
        // What only one side gives can follow the branch.
        if (open.length === 1 && open[0].result) {
          const [{ instructions, result }] = open;
          const test = Object.assign(copyOf(one, one.operands), {
            type: constant(undefined, one.place).type,
            blocks: blocks.map((inner) => inner === open[0] ? { instructions: [] } : inner),
          });
          becomeAlias(one, result);
          return [test, ...instructions, one];
        }
      }
      if (op !== "block") return [one];
      dropLast(blocks[0], (jump) => jump.op === "break" && jump.label === label);
      let isLeft = false;
      walk(blocks[0], (inner) => isLeft ||= inner.label === label);
      return isLeft || diverges(blocks[0]) ? [one] : blocks[0].instructions;
    });
  };
  visit(fn.body);
}

/** Gives a value the name of the variable that only ever holds it, where the value would need a temporary anyway. */
export function nameValues(fn: Fn): void {
  const [users, stores] = [usersIn(fn.body), new Map<Variable, Instruction[]>()];
  walk(
    fn.body,
    (one) => one.op === "store" && (stores.get(one.variable!)?.push(one) ?? stores.set(one.variable!, [one])),
  );
  for (const [variable, [{ operands: [value] }, second]] of stores) {
    const isShared = users.get(value)!.length > 1 && !/^(constant|load|narrow)$/.test(value.op);
    if (second || variable.isCaptured || !isShared || fn.parameters.includes(variable)) continue;
    value.name = variable.name;
    variable.isTemporary = true;
  }
  forwardVariables(fn);
}

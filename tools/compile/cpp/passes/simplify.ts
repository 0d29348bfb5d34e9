/** Rewrites within one function, each of which makes it shorter and changes nothing else. */
import { type Block, constant, type Fn, type Instruction, instruction, type Variable } from "../ir/ir.ts";
import * as K from "../ir/kinds.ts";
import { diverges } from "../ir/opcodes.ts";
import { constantOf, isConstant, only, type Slot, type Type } from "../ir/types.ts";
import { replaceUses, usersIn, walk } from "../ir/walk.ts";

/** Turns an instruction into `value`, seen with the instruction's own type. */
export function becomeAlias(one: Instruction, value: Instruction): void {
  Object.assign(one, {
    op: "narrow",
    operands: [value],
    blocks: [],
    variable: undefined,
    slot: undefined,
    key: undefined,
    guesses: false,
  });
}

/** Turns a test into its answer. */
export function becomeConstant(one: Instruction, answer: boolean): void {
  becomeAlias(one, constant(answer, one.place));
  one.type = one.operands[0].type;
}

function isAsWide(type: Type, other: Type): boolean {
  return !(other.kinds & ~type.kinds) && other.closures.length <= type.closures.length;
}

/** Uses a constant for each value whose type is one, and looks through each narrowing that narrows nothing. */
export function foldConstants(fn: Fn): void {
  const folded = (value: Instruction): Instruction => {
    const { op, type, variable, place } = value;
    if (op === "constant") return value;
    const [closure] = type.kinds === K.FUNCTION && type.closures.length === 1 ? type.closures : [];
    if (closure?.isStatic) return instruction("constant", [], place, { closure, type });
    const isNamed = op === "load" && !variable!.isTemporary && type.kinds & (K.NUMBER | K.BIGINT | K.STRING) &&
      isConstant(variable!.slot.type);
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

/** Takes a field that never changes straight from the literal that has it. `changed` are the slots that something sets. */
export function forwardFields(fn: Fn, changed: Set<Slot>): void {
  walk(fn.body, (one) => {
    const { op, slots, operands } = one.op === "getField" && !changed.has(one.slot!) ? one.operands[0] : one;
    const at = one.op === "getField" ? slots?.indexOf(one.slot!) ?? -1 : -1;
    if (at >= 0) becomeAlias(one, operands[op === "newObject" ? at + 1 : at]);
  });
}

/** Moves the stores that follow the making of an object into it, so that it is made whole. */
export function fuseLiterals(fn: Fn): void {
  const mentions = (one: Instruction, object: Instruction): boolean =>
    one.operands.includes(object) ||
    one.blocks.some(({ instructions, result }) =>
      result === object || instructions.some((inner) => mentions(inner, object))
    );
  const visit = (block: Block): void => {
    for (const object of block.instructions.filter(({ op }) => op === "newObject")) {
      const { instructions } = block;
      const fields = new Map(object.slots!.map((slot, i) => [slot, object.operands[i + 1]]));
      const [first, fused] = [instructions.indexOf(object), new Set([object])];
      let last = first;
      for (let i = first + 1; i < instructions.length; i++) {
        const one = instructions[i];
        if (one.op === "setField" && one.operands[0] === object && one.operands[1] !== object) {
          fields.set(one.slot!, one.operands[1]);
          fused.add(instructions[last = i]);
        } else if (one.op === "getField" && one.operands[0] === object && fields.has(one.slot!)) {
          becomeAlias(one, fields.get(one.slot!)!);
        } else if (mentions(one, object)) break;
      }
      if (last === first) continue;
      [object.slots, object.operands] = [[...fields.keys()], [object.operands[0], ...fields.values()]];
      block.instructions = instructions.flatMap((one, i) => i === last ? [object] : fused.has(one) ? [] : [one]);
    }
    for (const one of block.instructions) one.blocks.forEach(visit);
  };
  visit(fn.body);
}

/** Moves a guess that a value is defined to where the value comes from: a read then only has to guess its index. */
export function fuseGuesses(fn: Fn): void {
  const users = usersIn(fn.body);
  /** Makes `source` give `type`, if it can guess that itself. */
  const takesGuess = (source: Instruction, guess: Instruction): boolean => {
    const others = users.get(source)!.filter(({ op, type }) => op !== "narrow" || type.kinds & K.UNDEFINED);
    if (others.length !== 1 || (source.op !== "getItem" && source.op !== "if")) return false;
    const type = only(source.type, ~K.UNDEFINED);
    if (!type.kinds) return false;
    if (source.op === "getItem") {
      return !!Object.assign(source, { op: "expectItem", type, guesses: true, place: guess.place });
    }
    for (const block of source.blocks.filter((block) => !diverges(block))) {
      const result = block.result ?? constant(undefined, guess.place);
      if (!(result.type.kinds & K.UNDEFINED) || takesGuess(result, guess)) continue;
      const check = instruction("expect", [result], guess.place, {
        type: only(result.type, ~K.UNDEFINED),
        guesses: true,
      });
      block.instructions.push(check);
      block.result = check.type.kinds ? check : undefined;
    }
    return !!Object.assign(source, { type });
  };
  walk(fn.body, (one, { instructions }) => {
    if (one.op !== "expect" || !one.type.kinds) return;
    const [source] = one.operands;
    if (!(source.type.kinds & K.UNDEFINED) || (instructions.includes(source) && takesGuess(source, one))) {
      becomeAlias(one, source);
    }
  });
}

/** Gives one instruction to the idioms for a square and for whole division. */
export function fuseArithmetic(fn: Fn): void {
  walk(fn.body, (one) => {
    const { op, operands: [a, b] } = one;
    if (op === "power" && b.op === "constant" && Number(b.constant) === 2) {
      Object.assign(one, { op: "multiply", operands: [a, a] });
    }
    if (op === "round" && !b && a.op === "divide") one.operands = a.operands;
    const cut = op === "complement" && a.op === "complement"
      ? a.operands[0]
      : (op === "or" || op === "shiftRight") && b.constant === 0 && a;
    if (cut && cut.op === "divide" && cut.type.kinds === K.NUMBER) {
      Object.assign(one, { op: "round", key: "int32", operands: cut.operands });
    }
  });
}

/** Drops the jumps that go where the code would go anyway, and the blocks and branches that are left with no purpose. */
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
      if (op === "loop") dropLast(blocks[1], (jump) => jump.op === "continue" && jump.label === label);
      if (op === "if") {
        const open = blocks.filter((inner) => !diverges(inner));
        // What only one side gives can follow the branch.
        if (open.length === 1 && open[0].result) {
          const [{ instructions, result }] = open;
          const test = instruction("if", one.operands, one.place, {
            ...one,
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

/** Joins the printing of neighbouring values into one instruction, if their order cannot then change. */
export function fusePrints(fn: Fn): void {
  const visit = (block: Block): void => {
    let last: Instruction | undefined;
    for (const one of [...block.instructions]) {
      const { op, key, operands: [stream, value] } = one;
      one.blocks.forEach(visit);
      if (op !== "primitive" || (key !== "print" && key !== "display")) {
        if (op !== "load" && op !== "narrow" && op !== "getField") last = undefined;
        continue;
      }
      // Two strings might each have half of a character.
      const isText = (part?: Instruction): boolean =>
        !!part && part.op !== "constant" && !!(part.type.kinds & K.STRING);
      if (value.op === "concat" && !value.operands.some((part, i, all) => isText(part) && isText(all[i + 1]))) {
        Object.assign(one, { key: "print", operands: [stream, ...value.operands] });
      }
      const isAlike = (print: Instruction): boolean =>
        print.key === "display" || print.operands.slice(1).every(({ type }) => !(type.kinds & (K.NUMBER | K.BIGINT)));
      if (
        last && stream.op === "constant" && last.operands[0].constant === stream.constant &&
        (last.key === one.key || (isAlike(last) && isAlike(one)))
      ) {
        Object.assign(one, {
          operands: [...last.operands, ...one.operands.slice(1)],
          key: last.key === one.key ? one.key : "display",
        });
        block.instructions = block.instructions.filter((other) => other !== last);
      }
      last = one;
    }
  };
  visit(fn.body);
}

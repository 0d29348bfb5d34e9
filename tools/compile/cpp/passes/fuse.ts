/** Rewrites that join several instructions into one. */
import { type Block, constant, type Fn, type Instruction, instruction } from "../ir/ir.ts";
import * as K from "../ir/kinds.ts";
import { diverges } from "../ir/opcodes.ts";
import { only } from "../ir/types.ts";
import { usersIn, walk } from "../ir/walk.ts";
import { becomeAlias } from "./simplify.ts";

function mentions(one: Instruction, value: Instruction): boolean {
  return one.operands.includes(value) ||
    one.blocks.some(({ instructions, result }) =>
      result === value || instructions.some((inner) => mentions(inner, value))
    );
}

/** Moves the stores that follow the making of an object into it, so that it is made whole. */
export function fuseLiterals(fn: Fn): void {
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

const ON_BITS = /^(and|or|xor|complement|shift\w+)$/;

/** Gives one instruction to the idioms for a square, for whole division, and for the bits of what may be missing. */
export function fuseArithmetic(fn: Fn): void {
  const users = usersIn(fn.body);
  walk(fn.body, (one) => {
    const { op, operands: [a, b] } = one;
    const mayBeMissing = op === "toNumber" && (a.type.kinds & ~K.NULLISH) === K.NUMBER;
    if (mayBeMissing && users.get(one)?.every((user) => ON_BITS.test(user.op))) one.op = "orZero";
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

/** Makes a new list with its room, where that is reserved before the list has any other use. */
export function fuseReserves(fn: Fn): void {
  const visit = (block: Block): void => {
    for (const one of block.instructions) {
      one.blocks.forEach(visit);
      if (one.key !== "reserve") continue;
      const [{ instructions }, [list, room]] = [block, one.operands];
      const between = instructions.slice(instructions.indexOf(list) + 1, instructions.indexOf(one));
      const isUnused = instructions.includes(list) && !between.some((other) => mentions(other, list));
      if (list.op !== "newArray" || list.operands.length || !isUnused) continue;
      Object.assign(list, { op: "emptyArray", operands: [room] });
      block.instructions = instructions.flatMap((other) => other === one ? [list] : other === list ? [] : [other]);
    }
  };
  visit(fn.body);
}

/** Makes one `concat` of `a + "," + b`. */
export function fuseTexts(fn: Fn): void {
  const users = usersIn(fn.body);
  walk(fn.body, (one, { instructions }) => {
    const isOwn = (part: Instruction): boolean => users.get(part)!.length === 1 && instructions.includes(part);
    // Appending to a long string is quickest by itself.
    const isShort = ({ op, type }: Instruction): boolean => op === "constant" || type.kinds === K.NUMBER;
    if (one.op !== "concat") return;
    one.operands = one.operands.flatMap((part) =>
      part.op === "concat" && isOwn(part) && part.operands.every(isShort) ? part.operands : [part]
    );
  });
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
        !!part && (!!(part.type.open & K.STRING) || part.type.constants.some((text) => !`${text}`.isWellFormed()));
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

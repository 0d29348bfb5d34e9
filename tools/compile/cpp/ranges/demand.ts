/**
 * Finds where a guess pays. A number is worth keeping as an integer only if it may become an index, a bit operand, a
 * dividend or the like; any other can be a double, which never fails. A bigint is worth keeping in 64 bits if it is
 * stored in bulk.
 */
import type { Fn, Instruction } from "../ir/ir.ts";
import * as K from "../ir/kinds.ts";
import type { Opcode } from "../ir/opcodes.ts";
import { PRIMITIVES } from "../ir/primitives.ts";
import { usersIn, walk } from "../ir/walk.ts";
import { type Home, readFrom, writtenBy } from "./homes.ts";

const opcodes = (names: string): Set<Opcode> => new Set(names.split(" ") as Opcode[]);

/** Their result is as whole as their operands. */
const PASSING = opcodes(
  "narrow expect checked defined add subtract multiply negate power abs min max toNumber fromBigint usuallyFinite",
);
const ON_INTEGERS = opcodes(
  "remainder and or xor complement shiftLeft shiftRight shiftUnsigned integer mulMod toBigint newTyped",
);
const INDEXING = opcodes("has getItem expectItem item setItem put readTable changeTable");
/** The low 64 bits of their result depend only on the low 64 bits of their operands. */
const MODULAR = opcodes("add subtract multiply negate complement and or xor");

function needsInteger({ op, key, operands, annotation }: Instruction, i: number): boolean {
  if (operands[i].type.kinds & K.BIGINT) return false;
  if (op === "primitive") return /^int/.test(PRIMITIVES[key!].parameters[i]);
  if (op === "round") return operands.length > 1;
  if (op === "filledArray") return i === 0;
  if (op === "changeArray" || op === "readArray") return key !== "fill" || i !== 1;
  const isForIntegers = operands[0].type.kinds & K.TYPED && !K.kindName(operands[0].type.kinds).startsWith("Float");
  return ON_INTEGERS.has(op) || (INDEXING.has(op) && (i === 1 || !!isForIntegers)) || annotation === "int";
}

/** The values and homes of which an integer is demanded. */
export function findDemand(functions: Fn[]): Set<Instruction | Home> {
  const demanded = new Set<Instruction | Home>();
  const sources = new Map<Instruction | Home, (Instruction | Home)[]>();
  const flows = (from: Instruction | Home, to: Instruction | Home): unknown =>
    sources.get(to)?.push(from) ?? sources.set(to, [from]);
  for (const fn of functions) {
    walk(fn.body, (one) => {
      const { op, operands, blocks } = one;
      const home = readFrom(one);
      if (home) flows(home, one);
      for (const [value, target] of writtenBy(one, fn)) {
        flows(value, target);
        if (
          value.type.kinds === K.BIGINT && op !== "call" && op !== "store" && op !== "return" && !one.slot && !one.slots
        ) demanded.add(value);
      }
      operands.forEach((operand, i) => {
        if (PASSING.has(op) || one.type.kinds === K.BIGINT && op !== "call" && op !== "remainder") flows(operand, one);
        if (needsInteger(one, i)) demanded.add(operand);
        if (op === "compare" || op === "equal") flows(operand, operands[1 - i]);
      });
      if (op === "if") {
        for (const { result } of blocks) if (result) flows(result, one);
      }
      const test = op === "loop" && blocks[0].result;
      if (test && test.op === "compare") {
        test.operands.forEach((operand) => operand.type.kinds & K.NUMBER && demanded.add(operand));
      }
    });
  }
  for (const value of demanded) for (const source of sources.get(value) ?? []) demanded.add(source);
  return demanded;
}

/** The fields and the items that hold indices, and not all that the input has. They are likely to fit in 32 bits. */
export function findIndexHomes(functions: Fn[]): Set<Instruction | Home> {
  const [indices, parsed] = [new Set<Instruction | Home>(), new Set<Home>()];
  const sources = new Map<Instruction | Home, (Instruction | Home)[]>();
  const flows = (from: Instruction | Home, to: Instruction | Home): unknown =>
    sources.get(to)?.push(from) ?? sources.set(to, [from]);
  for (const fn of functions) {
    walk(fn.body, (one) => {
      const { op, operands } = one;
      const home = readFrom(one);
      if (home) flows(home, one);
      if (op === "narrow" || op === "expect") flows(operands[0], one);
      if (op === "expectItem" || (op === "setItem" && one.guesses)) indices.add(operands[1]);
      for (const [value, target] of writtenBy(one, fn)) {
        if (value.op === "toNumber" || value.op === "primitive") parsed.add(target);
        if (op === "store" || op === "call") flows(value, target);
      }
    });
  }
  for (const value of indices) for (const source of sources.get(value) ?? []) indices.add(source);
  return indices.difference(parsed);
}

/**
 * The operations on bigints whose result is at once cut to 64 bits; and those whose result is at once reduced somehow.
 */
export function findCuts(functions: Fn[]): { wrapping: Set<Instruction>; reduced: Set<Instruction> } {
  const [wrapping, reduced] = [new Set<Instruction>(), new Set<Instruction>()];
  const isMask = ({ type: { constants: [value] } }: Instruction): boolean =>
    typeof value === "bigint" && value >= 0n && value < 1n << 64n;
  for (const fn of functions) {
    const users = usersIn(fn.body);
    const all: Instruction[] = [];
    walk(
      fn.body,
      (one) => one.type.kinds === K.BIGINT && (MODULAR.has(one.op) || one.op === "shiftLeft") && all.push(one),
    );
    for (const one of all.reverse()) {
      const wraps = (user: Instruction): boolean => {
        const { op, operands: [a, b, c] } = user;
        if (op === "asUintN" || op === "asIntN") return Number(a.type.constants[0]) <= 64;
        if ((op === "setItem" || op === "put") && a.type.kinds & K.TYPED) return c === one;
        return (op === "and" && (isMask(a) || isMask(b))) || (wrapping.has(user) && (op !== "shiftLeft" || b !== one));
      };
      const reduces = (user: Instruction): boolean =>
        reduced.has(user) || /^(remainder|divide|shiftRight|and|asU?[Ii]ntN|compare|equal)$/.test(user.op);
      if (users.get(one)?.every(wraps)) wrapping.add(one);
      if (users.get(one)?.every(reduces)) reduced.add(one);
    }
  }
  return { wrapping, reduced };
}

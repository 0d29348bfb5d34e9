/**
 * Finds where a guess pays. A number is worth keeping as an integer only if it may become an index, a bit operand, a
 * dividend or the like; any other can be a double, which never fails. A bigint is worth keeping in 64 bits if it is
 * stored in bulk.
 */
import { Flow, type Node } from "../ir/flow.ts";
import type { Fn, Instruction } from "../ir/ir.ts";
import * as K from "../ir/kinds.ts";
import type { Opcode } from "../ir/opcodes.ts";
import { PRIMITIVES } from "../ir/primitives.ts";
import { isSparse } from "../ir/types.ts";
import { usersIn, walk } from "../ir/walk.ts";
import { readFrom, type Storage, writtenBy } from "./storage.ts";

const opcodes = (names: string): Set<Opcode> => new Set(names.split(" ") as Opcode[]);

/** Their result is as whole as their operands. */
const PASSING = opcodes(
  "narrow expect checked defined add subtract multiply negate power abs min max " +
    "toNumber orZero fromBigint usuallyFinite",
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

/** The values and the storage of which an integer is demanded. */
export function findDemand(functions: Fn[]): Set<Node> {
  const demanded = new Set<Node>();
  const flow = new Flow();
  for (const fn of functions) {
    walk(fn.body, (one) => {
      const { op, operands, blocks } = one;
      const storage = readFrom(one);
      if (storage) flow.add(storage, one);
      for (const [value, target] of writtenBy(one, fn)) {
        flow.add(value, target);
        if (
          value.type.kinds === K.BIGINT && !(value === operands[1] && /Table$/.test(op)) && op !== "call" &&
          op !== "store" && op !== "return" && !one.slot && !one.slots
        ) demanded.add(value);
      }
      operands.forEach((operand, i) => {
        if (PASSING.has(op) || one.type.kinds === K.BIGINT && op !== "call" && op !== "remainder") {
          flow.add(operand, one);
        }
        if (needsInteger(one, i)) demanded.add(operand);
        if (op === "compare" || op === "equal") flow.add(operand, operands[1 - i]);
      });
      if (op === "if") {
        for (const { result } of blocks) if (result) flow.add(result, one);
      }
      const test = op === "loop" && blocks[0].result;
      if (test && test.op === "compare") {
        test.operands.forEach((operand) => operand.type.kinds & K.NUMBER && demanded.add(operand));
      }
    });
  }
  return flow.backFrom(demanded);
}

/**
 * The values that are summed or multiplied into an index, and are not compared on the way, as they would be if they
 * might be too large for one.
 */
export function findIndexTerms(functions: Fn[]): Set<Node> {
  const [terms, compared, flow] = [new Set<Node>(), new Set<Node>(), new Flow()];
  for (const fn of functions) {
    walk(fn.body, (one) => {
      const { op, operands } = one;
      if (op === "load" || op === "call" || op === "getField") flow.add(readFrom(one)!, one);
      for (const [value, target] of writtenBy(one, fn)) flow.add(value, target);
      if (op === "narrow" || op === "expect" || op === "subtract") flow.add(operands[0], one);
      if (op === "add" || op === "multiply") operands.forEach((operand) => flow.add(operand, one));
      if (op === "compare" || op === "min") {
        operands.forEach((operand) => compared.add(operand).add(readFrom(operand) ?? operand));
      }
      if (/^(expect|get|set)Item$/.test(op) && !isSparse(operands[0].type)) terms.add(operands[1]);
    });
  }
  return flow.backFrom(terms.difference(compared), compared);
}

/** The fields and the items that hold indices, and not all that the input has. They are likely to fit in 32 bits. */
export function findIndexStorage(functions: Fn[]): Set<Node> {
  const [indices, parsed] = [new Set<Node>(), new Set<Storage>()];
  const flow = new Flow();
  for (const fn of functions) {
    walk(fn.body, (one) => {
      const { op, operands } = one;
      const storage = readFrom(one);
      if (storage) flow.add(storage, one);
      if (op === "narrow" || op === "expect") flow.add(operands[0], one);
      if (op === "expectItem" || (op === "setItem" && one.guesses)) indices.add(operands[1]);
      for (const [value, target] of writtenBy(one, fn)) {
        if (value.op === "toNumber" || value.op === "primitive") parsed.add(target);
        if (op === "store" || op === "call") flow.add(value, target);
      }
    });
  }
  return flow.backFrom(indices).difference(parsed);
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

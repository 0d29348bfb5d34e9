/**
 * Turns keys such as `${row},${column}` into integers. If all of a table's keys are written from whole numbers by one
 * template, and none is ever read as text, the numbers side by side serve as well, and no string is made. Keys that
 * `join` makes of lists stay strings, but with one unit for each small number.
 */
import type { Node } from "../ir/flow.ts";
import { type Block, constant, type Fn, type Instruction, instruction } from "../ir/ir.ts";
import * as K from "../ir/kinds.ts";
import { BIGINT, Slot, Trait, WHOLE } from "../ir/types.ts";
import { walk } from "../ir/walk.ts";
import { itemsSlot, keysSlot, readFrom, type Storage, writtenBy } from "../ranges/storage.ts";
import type { Guessing } from "../specialise/analysis.ts";

/** Each number takes 32 bits, and no bigint of more than 127 is kept in registers. */
const MOST_NUMBERS = 4;

/** The texts around the numbers of a `concat`, if those tell the numbers apart. */
function templateOf({ op, operands }: Instruction): string | undefined {
  const parts = operands.map(({ op, type, constant }) =>
    type.kinds === K.NUMBER && !(type.traits & Trait.Fraction)
      ? "0"
      : op === "constant" && /^\D+$/.test(`${constant}`)
      ? constant
      : "00"
  );
  const template = parts.join("");
  const count = template.split("0").length - 1;
  return op === "concat" && !template.includes("00") && count > 0 && count <= MOST_NUMBERS ? template : undefined;
}

/** The separator of a `join` of whole numbers, if that tells the numbers apart. */
function separatorOf({ op, key, operands: [items, separator] }: Instruction): string | undefined {
  if (op !== "readArray" || key !== "join" || !/^[^\d.e+]+$/.test(`${separator.constant ?? ""}`)) return undefined;
  const held = itemsSlot(items)?.type;
  const areWhole = held
    ? held.kinds === K.NUMBER && !(held.traits & Trait.Fraction)
    : /^(Ui|I)nt/.test(K.kindName(items.type.kinds));
  return areWhole ? separator.constant as string : undefined;
}

/** Makes a `concat` give its numbers as one bigint. */
function pack(one: Instruction, block: Block): void {
  const added: Instruction[] = [];
  const add = (op: Instruction["op"], operands: Instruction[], rest = {}): Instruction =>
    added[added.length] = instruction(op, operands, one.place, { type: BIGINT, comments: one.comments, ...rest });
  const digits = one.operands.filter(({ type }) => type.kinds === K.NUMBER)
    .map((number) => add("toBigint", [add("annotate", [number], { type: WHOLE, annotation: "int", guesses: true })]));
  const key = digits.reduce((high, low) => add("add", [add("multiply", [high, constant(1n << 32n, one.place)]), low]));
  Object.assign(one, { op: "narrow", operands: [key] });
  block.instructions = block.instructions.toSpliced(block.instructions.indexOf(one), 0, ...added);
}

/** Packs the keys of each table for which that can be done. It guesses that each number is an int. */
export function packKeys(functions: Fn[], guessing: Guessing): void {
  /** What each string flows to or from, and the strings that are used as text. */
  const [links, texts] = [new Map<Node, Node[]>(), new Set<Node>()];
  const [keys, blocks] = [new Set<Slot>(), new Map<Instruction, Block>()];
  const link = (a: Node, b: Node): void => {
    for (const [from, to] of [[a, b], [b, a]]) links.get(from)?.push(to) ?? links.set(from, [to]);
  };
  for (const fn of functions) {
    walk(fn.body, (one, block) => {
      const { op, key, operands } = one;
      const flows: [Instruction, Node][] = op === "narrow" ? [[operands[0], one]] : writtenBy(one, fn);
      if (op === "load" || op === "call") link(one, readFrom(one)!);
      for (const [value, storage] of flows) link(value, storage);
      for (const operand of operands) {
        if (operand.type.kinds & K.STRING && !flows.some(([value]) => value === operand)) texts.add(operand);
      }
      for (const { result } of one.blocks) if (result) texts.add(result);
      if (op === "concat") blocks.set(one, block);
      if (op !== "readTable" && op !== "changeTable") return;
      keys.add(keysSlot(operands[0]));
      if (key === "key" || key === "ordered_keys") texts.add(keysSlot(operands[0]));
    });
  }
  const done = new Set<Node>();
  for (const slot of keys) {
    if (done.has(slot) || slot.type.kinds !== K.STRING) continue;
    const web = new Set<Node>([slot]);
    for (const node of web) for (const other of links.get(node) ?? []) web.add(other);
    web.forEach((node) => done.add(node));
    const slotOf = (storage: Storage): Slot =>
      storage instanceof Slot ? storage : "result" in storage ? storage.result : storage.slot;
    const sources = [...web].filter((node): node is Instruction =>
      "op" in node && !/^(load|call|narrow)$/.test(node.op)
    );
    const areJoined = sources[0]?.op === "readArray";
    const formOf = (one: Instruction): string | undefined =>
      areJoined ? separatorOf(one) : guessing.allows(one.place) ? templateOf(one) : undefined;
    const templates = new Set(sources.map(formOf));
    const isClosed = [...web].every((node) =>
      !texts.has(node) && ("op" in node ? node : slotOf(node)).type.kinds === K.STRING &&
      (!(node instanceof Slot) || keys.has(node))
    );
    if (!isClosed || templates.size !== 1 || templates.has(undefined)) continue;
    if (areJoined) {
      for (const one of sources) Object.assign(one, { key: "as_key", operands: one.operands.slice(0, 1) });
      continue;
    }
    for (const one of sources) pack(one, blocks.get(one)!);
    for (const node of web) {
      if ("op" in node) node.type = BIGINT;
      else if (node instanceof Slot) node.replace(BIGINT);
      // The copies of an inlined variable share its slot.
      else ("result" in node ? node.result = new Slot() : node.slot = new Slot()).add(BIGINT);
    }
  }
}

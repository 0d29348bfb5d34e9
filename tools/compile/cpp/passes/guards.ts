/**
 * Partial inlining. Most calls of a memoised or branching recursion end at one of its first tests. So the rest becomes
 * a function of its own, and the tests are left for g++ to put in the place of each call.
 */
import { Fn, type Instruction, instruction, Variable } from "../ir/ir.ts";
import { NEVER, ofClosures } from "../ir/types.ts";
import { contains, isOrContains, recursiveAmong, walk } from "../ir/walk.ts";
import type { Ranges } from "../ranges/ranges.ts";
import { weightOf } from "./inline.ts";

/** The most that the tests may come to, in all the calls together. */
const MOST_COPIED = 240;

/** How many of a function's first instructions are worth inlining. */
function guardLength(fn: Fn, recursive: Set<Fn>): number {
  const { instructions } = fn.body;
  let [calls, isInLoop, size] = [0, false, 0];
  walk(fn.body, (one) => {
    calls += +(one.target === fn);
    isInLoop ||= one.op === "loop" && isOrContains(one, ({ target }) => target === fn);
  });
  const end = instructions.findIndex((one) => {
    walk({ instructions: [one] }, (inner) => size += weightOf(inner));
    return size * (calls + 1) > MOST_COPIED ||
      isOrContains(one, ({ op, target }) => /^(loop|sort|try|enter)$/.test(op) || recursive.has(target!));
  });
  if (end < 0 || (calls < 2 && !isInLoop)) return 0;
  return instructions.slice(0, end).findLastIndex((one) => isOrContains(one, ({ op }) => op === "return")) + 1;
}

/** Moves the instructions from `length` on into a new function, unless they use a value from before. */
function split(fn: Fn, length: number, ranges: Ranges): void {
  const [head, body] = [fn.body.instructions.slice(0, length), { instructions: fn.body.instructions.slice(length) }];
  const usesHead = ({ operands, blocks }: Instruction): boolean =>
    [...operands, ...blocks.map(({ result }) => result)].some((value) => head.includes(value!));
  if (contains(body, usesHead)) return;
  const given = new Set(fn.parameters);
  walk({ instructions: head }, ({ op, variable }) => op === "store" && !variable!.isCaptured && given.add(variable!));
  const copies = new Map<Variable, Variable>();
  walk(body, (one) => {
    const old = one.variable!;
    if (!given.has(old)) return;
    if (!copies.has(old)) {
      copies.set(old, ranges.define(Object.assign(new Variable(old.name), { slot: old.slot }), ranges.of(old)));
    }
    one.variable = copies.get(old);
  });
  const { name, place, closure, result, hasResult } = fn;
  const passed = [...given].filter((variable) => copies.has(variable));
  const rest = Object.assign(new Fn(`${name}_rest`, place, fn.outer), { body, closure, result, hasResult });
  rest.parameters = passed.map((variable) => copies.get(variable)!);
  const operands = [
    instruction("closure", [], place, { closure, type: ofClosures([closure!]) }),
    ...passed.map((variable) =>
      ranges.define(instruction("load", [], place, { variable, type: variable.slot.type }), ranges.of(variable))
    ),
  ];
  const call = instruction("call", operands, place, { target: ranges.define(rest, ranges.of(fn)), type: result.type });
  ranges.define(call, ranges.of(fn));
  fn.body.instructions = [...head, ...operands, call, instruction("return", [call], place, { type: NEVER })];
  fn.isGuard = true;
}

/** Splits the recursive functions for which that pays. */
export function splitGuards(functions: Fn[], ranges: Ranges): void {
  const recursive = recursiveAmong(functions);
  for (const fn of recursive) {
    const isOwn = /^(user|library)$/.test(fn.place.module.origin) && !fn.isCoroutine && !!fn.result.type.kinds;
    const length = isOwn ? guardLength(fn, recursive) : 0;
    if (length) split(fn, length, ranges);
  }
}

/**
 * Inlines the prelude's functions and the callbacks that they take, so that `items.map(f)` becomes a loop and the
 * variables that `f` captures become locals. The user's own named functions stay functions, for g++ to inline.
 */
import { type Block, constant, copyOf, type Fn, type Instruction, instruction, Label, Variable } from "../ir/ir.ts";
import * as K from "../ir/kinds.ts";
import { diverges } from "../ir/opcodes.ts";
import { NEVER, type Type, UNDEFINED } from "../ir/types.ts";
import { callsIn, contains, isOrContains, recursiveAmong, walk } from "../ir/walk.ts";
import { recordAround } from "./scopes.ts";
import { foldConstants, forwardVariables } from "./simplify.ts";

/**
 * In instructions that do some work: what is no larger than a call, and the most that is worth moving to its one
 * caller.
 */
const TINY = 9;
const MODEST = 60;

/** How much an instruction adds to the size of its function, without its blocks. */
export function weightOf({ op }: Instruction): number {
  return op === "loop" ? TINY : +(op !== "load" && op !== "narrow" && op !== "return" && op !== "enter");
}

/** How many of a function's instructions do some work. */
export function sizeOf(fn: Fn): number {
  let size = 0;
  walk(fn.body, (one) => size += weightOf(one));
  return size;
}

function isWorthInlining({ target, operands }: Instruction, isOnlyCall: boolean): boolean {
  const fn = target!;
  const size = sizeOf(fn);
  if (contains(fn.body, ({ op }) => op === "enter") && !isOnlyCall) return false;
  const source = fn.closure?.source;
  if (fn.place.module.origin === "prelude") {
    const takesCallback = contains(fn.body, ({ target }) => !!target && target.place.module.origin !== "prelude") ||
      operands.some(({ op }) => op === "closure") || contains(fn.body, ({ place }) =>
        place.module.origin !== "prelude");
    return size <= TINY || (isOnlyCall && (size <= MODEST || takesCallback || !source));
  }
  if (!source) return fn.name !== "main" && size <= MODEST;
  if (!source.declaredName) return size <= TINY || (isOnlyCall && !fn.isOnce);
  // An object can be a value only if it is made whole, and a bigint a machine word only if its cut is in sight.
  const onlyFills = source.form === "class" && size <= 2 * TINY &&
    !contains(fn.body, ({ blocks }) => blocks.length > 0);
  return onlyFills || (size <= 2 && fn.result.type.kinds === K.BIGINT);
}

/**
 * The instructions of a function's body, with what it returns as their value; if all its returns are in the last place.
 */
function asValue(instructions: Instruction[], type: Type, aliases: [Instruction, Instruction][]): Block | undefined {
  const at = instructions.findIndex((one) => isOrContains(one, ({ op }) => op === "return"));
  if (at < 0) return { instructions };
  const [before, one, rest] = [instructions.slice(0, at), instructions[at], instructions.slice(at + 1)];
  if (one.op === "return") return { instructions: before, result: one.operands[0] };
  if (one.op !== "if" || !one.blocks.some(diverges)) return undefined;
  const blocks = one.blocks.map((block) => {
    if (diverges(block)) return asValue(block.instructions, type, aliases);
    aliases.push([one, block.result ?? constant(undefined, one.place)]);
    return asValue([...block.instructions, ...rest], type, aliases);
  });
  if (!blocks.every((block) => block !== undefined)) return undefined;
  const made = instruction("if", one.operands, one.place, {
    comments: one.comments,
    blocks,
    type: blocks.every(diverges) ? NEVER : type,
  });
  return { instructions: [...before, made], result: made.type.kinds ? made : undefined };
}

/** A copy of a function's body for one call. The call itself becomes the result. */
function expand(call: Instruction): Instruction[] {
  const fn = call.target!;
  const type = fn.hasResult ? call.type : UNDEFINED;
  const aliases: [Instruction, Instruction][] = [];
  const body = asValue(fn.body.instructions, type, aliases);
  const values = new Map<Instruction, Instruction>();
  const renamed = new Map<Variable | Label, Variable | Label>();
  const aliased = new Map(body ? aliases : []);
  const valueOf = (value: Instruction): Instruction =>
    aliased.has(value) ? valueOf(aliased.get(value)!) : values.get(value) ?? value;
  const variableOf = (old: Variable): Variable => {
    if (old.isCaptured) return old;
    const { name, slot, isTemporary } = old;
    const isUsers = old.isUsers || (!isTemporary && fn.parameters.includes(old));
    if (!renamed.has(old)) {
      renamed.set(old, Object.assign(new Variable(name), { slot, isUsers, isTemporary: isTemporary || isUsers }));
    }
    return renamed.get(old) as Variable;
  };
  const [exit, result] = [
    new Label("done"),
    Object.assign(new Variable("result"), { slot: fn.result, isTemporary: true }),
  ];
  const { place, comments } = call;
  const copy = ({ instructions, result: value }: Block): Block => {
    const copies = instructions.flatMap((one) => {
      const operands = one.operands.map(valueOf);
      if (one.op === "return") {
        const leave = instruction("break", [], place, { label: exit });
        return fn.hasResult
          ? [instruction("store", operands, place, { variable: result, type: UNDEFINED }), leave]
          : [leave];
      }
      if (one.label && !renamed.has(one.label)) renamed.set(one.label, new Label(one.label.name));
      // An error is to name the user's line, but a guess is known by its own.
      const isOwn = one.guesses ||
        (one.place.module.origin !== "prelude" &&
          (one.place.module.origin === "user" || place.module.origin !== "user" || fn.isOnce));
      const made = copyOf(one, operands, isOwn ? one.place : place);
      made.comments ??= comments;
      made.variable &&= variableOf(made.variable);
      made.variables &&= made.variables.map(variableOf);
      made.label &&= renamed.get(made.label);
      if (one.blocks.length) made.blocks = one.blocks.map(copy);
      values.set(one, made);
      return [made];
    });
    return { instructions: copies, result: value && valueOf(value) };
  };
  const binding = fn.parameters.map((parameter, i) =>
    instruction("store", [call.operands[i + 1]], place, { variable: variableOf(parameter), type: UNDEFINED, comments })
  );
  const inner = copy(body ?? fn.body);
  const steps = body
    ? inner.instructions
    : [instruction("block", [], place, { label: exit, blocks: [inner], type: UNDEFINED, comments })];
  if (diverges({ instructions: steps })) return [...binding, ...steps];
  const value = body
    ? inner.result!
    : fn.hasResult
    ? instruction("load", [], place, { variable: result, type })
    : constant(undefined, place);
  if (!body && fn.hasResult) steps.push(value);
  Object.assign(
    call,
    call.type.kinds
      ? { op: "narrow", operands: [value], target: undefined, type }
      : { op: "unreachable", operands: [], target: undefined },
  );
  return [...binding, ...steps, call];
}

/** Inlines calls, callees first. Says whether there were any. */
export function inline(functions: Fn[]): boolean {
  const [calls, recursive] = [callsIn(functions), recursiveAmong(functions)];
  const counts = new Map([...calls].map(([fn, all]) => [fn, all.length]));
  let expansions = 0;
  const visit = (block: Block): void => {
    const instructions: Instruction[] = [];
    for (const one of block.instructions) {
      for (const inner of one.blocks) visit(inner);
      const fn = one.op === "call" ? one.target! : undefined;
      const seesScope = fn &&
        (!recordAround(fn.closure?.scope) || one.operands[0].op === "closure" || one.operands[0].op === "constant");
      if (!fn || !seesScope || recursive.has(fn) || fn.isCoroutine || !isWorthInlining(one, counts.get(fn) === 1)) {
        instructions.push(one);
        continue;
      }
      if (counts.get(fn)! > 1) {
        walk(fn.body, ({ op, target }) => op === "call" && counts.set(target!, counts.get(target!)! + 1));
      }
      counts.set(fn, counts.get(fn)! - 1);
      instructions.push(...expand(one));
      expansions++;
      if (diverges({ instructions })) break;
    }
    block.instructions = instructions;
    if (diverges(block)) block.result = undefined;
  };
  const seen = new Set<Fn>();
  const calleesFirst = (fn: Fn): void => {
    if (seen.has(fn)) return;
    seen.add(fn);
    walk(fn.body, ({ op, target }) => op === "call" && calleesFirst(target!));
    // What has come in may call the callbacks that it was given.
    for (;;) {
      const before = expansions;
      visit(fn.body);
      if (before === expansions) break;
      forwardVariables(fn);
      foldConstants(fn);
    }
  };
  calleesFirst(functions[0]);
  return expansions > 0;
}

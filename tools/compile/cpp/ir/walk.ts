/** Ways to go through the IR. */
import type { Block, Fn, Instruction } from "./ir.ts";

/** Calls `visit` on each instruction of a block and of those inside it, in the order in which they start. */
export function walk(block: Block, visit: (instruction: Instruction, block: Block) => void): void {
  // Most of the compiler's time passes here, and before V8 has optimised a loop, an index is quicker than an iterator.
  for (let i = 0, { instructions } = block; i < instructions.length; i++) {
    visit(instructions[i], block);
    for (let j = 0, { blocks } = instructions[i]; j < blocks.length; j++) walk(blocks[j], visit);
  }
}

/** Whether an instruction of a block, at any depth, passes `test`. */
export function contains(block: Block, test: (instruction: Instruction) => boolean): boolean {
  return block.instructions.some((one) => isOrContains(one, test));
}

/** The same for an instruction and those inside it. */
export function isOrContains(one: Instruction, test: (instruction: Instruction) => boolean): boolean {
  return test(one) || one.blocks.some((inner) => contains(inner, test));
}

/** For each value of a block, the instructions that use it. The result of an inner block is used by its owner. */
export function usersIn(block: Block): Map<Instruction, Instruction[]> {
  const users = new Map<Instruction, Instruction[]>();
  const note = (value: Instruction | undefined, user: Instruction): void => {
    if (value) users.get(value)?.push(user) ?? users.set(value, [user]);
  };
  walk(block, (user) => {
    for (const operand of user.operands) note(operand, user);
    for (const inner of user.blocks) note(inner.result, user);
  });
  return users;
}

/** Puts what `replacement` gives in the place of each use of a value. */
export function replaceUses(block: Block, replacement: (value: Instruction) => Instruction): void {
  for (let at = 0, { instructions } = block; at < instructions.length; at++) {
    const one = instructions[at];
    for (let i = 0; i < one.operands.length; i++) {
      const value = replacement(one.operands[i]);
      if (value !== one.operands[i]) one.operands = one.operands.with(i, value);
    }
    for (let i = 0; i < one.blocks.length; i++) replaceUses(one.blocks[i], replacement);
  }
  block.result &&= replacement(block.result);
}

/** The typed functions that `main` can call, itself first. */
export function reachedFrom(main: Fn): Fn[] {
  const reached = new Set([main]);
  for (const fn of reached) walk(fn.body, ({ op, target }) => op === "call" && reached.add(target!));
  return [...reached];
}

/** For each function, the calls of it. */
export function callsIn(functions: Fn[]): Map<Fn, Instruction[]> {
  const calls = new Map(functions.map((fn) => [fn, [] as Instruction[]]));
  for (const fn of functions) walk(fn.body, (one) => one.op === "call" && calls.get(one.target!)!.push(one));
  return calls;
}

/** The functions that may call themselves, by Tarjan's search for strongly connected components. */
export function recursiveAmong(functions: Fn[]): Set<Fn> {
  const [recursive, stack, low] = [new Set<Fn>(), [] as Fn[], new Map<Fn, number>()];
  const visit = (fn: Fn): number => {
    if (low.has(fn)) return low.get(fn)!;
    const depth = stack.push(fn) - 1;
    let lowest = depth;
    low.set(fn, depth);
    walk(fn.body, ({ op, target }) => {
      if (op !== "call") return;
      if (target === fn) recursive.add(fn);
      lowest = Math.min(lowest, visit(target!));
    });
    low.set(fn, lowest);
    if (lowest < depth) return lowest;
    const component = stack.splice(depth);
    for (const member of component) {
      low.set(member, Infinity);
      if (component.length > 1) recursive.add(member);
    }
    return Infinity;
  };
  functions.forEach(visit);
  return recursive;
}

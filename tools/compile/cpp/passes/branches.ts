/** Rewrites that each do away with a branch. */
import { type Block, type Fn, type Instruction, instruction } from "../ir/ir.ts";
import { ARRAY, NUMBER } from "../ir/kinds.ts";
import { diverges } from "../ir/opcodes.ts";
import { isOnly, UNDEFINED, WHOLE } from "../ir/types.ts";
import { replaceUses, usersIn, walk } from "../ir/walk.ts";
import { EXACT, isWhole, union, unsigned } from "../ranges/range.ts";
import type { Ranges } from "../ranges/ranges.ts";
import { becomeAlias } from "./simplify.ts";
import { areSame, isQuiet } from "./updates.ts";

/** Jump threading: makes one branch of `a?.b ?? c`, whose first decides its second. */
export function threadTests(fn: Fn): void {
  const users = usersIn(fn.body);
  const visit = (block: Block): void => {
    for (const second of block.instructions) {
      second.blocks.forEach(visit);
      const { op, operands: [test], blocks } = second;
      const first = op === "if" && test.op === "is" && test.operands[0];
      if (!first || first.op !== "if" || first.blocks.some((side) => diverges(side) || !side.result)) continue;
      const at = block.instructions.indexOf(second);
      if (block.instructions[at - 1] !== test || block.instructions[at - 2] !== first) continue;
      const sides = [test.kinds!, ~test.kinds!].map((kinds) =>
        first.blocks.find(({ result }) => isOnly(result!.type, kinds))
      );
      const inside = new Set([test]);
      for (const side of blocks) walk(side, (one) => inside.add(one));
      const staysInside = users.get(test)!.length === 1 && users.get(first)!.every((user) => inside.has(user));
      if (!sides[0] || !sides[1] || !staysInside) continue;
      blocks.forEach((side, i) => {
        replaceUses(side, (value) => value === first ? sides[i]!.result! : value);
        side.instructions = [...sides[i]!.instructions, ...side.instructions];
      });
      second.operands = first.operands;
      second.blocks = sides[0] === first.blocks[0] ? blocks : blocks.toReversed();
      block.instructions = block.instructions.toSpliced(at - 2, 2);
    }
  };
  visit(fn.body);
}

/** If-conversion: `if (a < b) i++` becomes `i += a < b`. In a heap or a merge, no processor predicts that test. */
export function convertIncrements(fn: Fn, ranges: Ranges): void {
  walk(fn.body, (one, block) => {
    if (one.op !== "if" || one.blocks[1].instructions.length || one.blocks.some(({ result }) => result)) return;
    const [[test], [load, sum, store, extra]] = [one.operands, one.blocks[0].instructions];
    const variable = extra || store?.op !== "store" ? undefined : store.variable;
    const last = test.op === "if" && test.blocks[1].result?.constant === false ? test.blocks[0].result : test;
    if (!variable || variable.isCaptured || variable.slot.type.kinds !== NUMBER || last?.op !== "compare") return;
    const counts = load.op === "load" && load.variable === variable && store.operands[0] === sum && sum.op === "add" &&
      sum.operands[0] === load && sum.operands[1].constant === 1 && !sum.guesses;
    if (!counts || !isWhole(ranges.of(variable), EXACT) || !ranges.has(sum)) return;
    const step = ranges.define(instruction("toNumber", [test], one.place, { type: WHOLE }), unsigned(1));
    for (const value of [load, sum]) ranges.define(value, ranges.of(variable)).type = WHOLE;
    sum.operands = [load, step];
    store.comments = one.comments;
    block.instructions = block.instructions.flatMap((old) => old === one ? [step, load, sum, store] : [old]);
  });
}

/** If-conversion: `if (x < a[i]) a[i] = x` becomes `a[i] = min(a[i], x)`, which g++ can vectorise. */
export function convertUpdates(fn: Fn, ranges: Ranges): void {
  walk(fn.body, (one, block) => {
    const { op, operands: [test], blocks, place, comments } = one;
    if (op !== "if" || test.op !== "compare" || blocks[1].instructions.length) return;
    const [put, steps] = [blocks[0].instructions.at(-1), blocks[0].instructions.slice(0, -1)];
    const isPlain = put?.op === "put" && put.operands[0].type.kinds === ARRAY &&
      test.operands.every(({ type }) => type.kinds === NUMBER) && steps.every((step) => !step.guesses && isQuiet(step));
    if (!isPlain) return;
    const before = block.instructions.slice(0, block.instructions.indexOf(one));
    const quiet = new Set([...before.slice(before.findLastIndex((other) => !isQuiet(other)) + 1), ...steps]);
    const isOld = (side: Instruction): boolean =>
      side.op === "item" && quiet.has(side) && areSame(side.operands, put.operands, quiet);
    const [old, given] = isOld(test.operands[0]) ? test.operands : test.operands.toReversed();
    if (!isOld(old) || !areSame([given], put.operands.slice(2), quiet)) return;
    const isLess = (test.key![0] === "<") === (given === test.operands[0]);
    const better = instruction(isLess ? "min" : "max", [old, given], place, {
      key: "first",
      type: put.operands[2].type,
    });
    ranges.define(better, union(ranges.of(old), ranges.of(put.operands[2]))!);
    Object.assign(put, { operands: [...old.operands, better], comments });
    block.instructions = block.instructions.flatMap((other) => other === one ? [better, put] : [other]);
  });
}

/** Makes a guess of the branch in `charCodeAt`, if its result is guessed not to be the NaN of one side. */
export function dropUnlikelySides(fn: Fn, ranges: Ranges): void {
  const users = usersIn(fn.body);
  walk(fn.body, (one, block) => {
    const [branch] = one.operands;
    if (one.op !== "usuallyFinite" || !one.guesses || branch.op !== "if" || users.get(branch)!.length > 1) return;
    const [likely, { instructions, result }] = branch.blocks;
    const isPlain = !instructions.length && Number.isNaN(result?.constant) && block.instructions.includes(branch);
    if (!isPlain || likely.result?.op !== "primitive" || !ranges.has(likely.result)) return;
    const guess = instruction("guess", branch.operands, one.place, { type: UNDEFINED, guesses: true });
    block.instructions = block.instructions.flatMap((old) => old === branch ? [guess, ...likely.instructions] : [old]);
    becomeAlias(one, likely.result);
  });
}

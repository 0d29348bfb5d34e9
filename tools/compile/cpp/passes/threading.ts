/** Jump threading: where a value comes from a branch, what is then asked of it is settled on each side. */
import { type Block, type Fn, instruction } from "../ir/ir.ts";
import { diverges } from "../ir/opcodes.ts";
import { isOnly, UNDEFINED } from "../ir/types.ts";
import { replaceUses, usersIn, walk } from "../ir/walk.ts";
import type { Ranges } from "../ranges/ranges.ts";
import { becomeAlias } from "./simplify.ts";

/** Makes one branch of `a?.b ?? c`, whose first decides its second. */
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

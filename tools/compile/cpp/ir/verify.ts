/** Checks what every pass over typed IR must keep true. */
import type { Block, Fn, Instruction, Label } from "./ir.ts";
import { isTypedOpcode } from "./opcodes.ts";
import { printFunction } from "./print.ts";

/** Throws if a function is malformed. `after` names the pass that made it. */
export function verify(fn: Fn, after: string): void {
  const [visible, labels] = [new Set<Instruction>(), new Set<Label>()];
  const require = (holds: unknown, fault: string): void => {
    if (!holds) throw new Error(`after ${after}, ${fault}:\n${printFunction(fn, true)}`);
  };
  const use = (value: Instruction): void =>
    require(value.op === "constant" || visible.has(value), `a ${value.op} is used where it is not defined`);
  const visit = ({ instructions, result }: Block): void => {
    instructions.forEach((one, i) => {
      require(isTypedOpcode(one.op), `${one.op} is not an opcode of typed IR`);
      require(one.type.kinds || i === instructions.length - 1, `something follows a ${one.op} that never ends`);
      require(
        one.op !== "call" || one.operands.length === one.target!.parameters.length + 1,
        "a call has the wrong number of arguments",
      );
      require((one.op !== "break" && one.op !== "continue") || labels.has(one.label!), "a jump is outside its target");
      one.operands.forEach(use);
      if (one.blocks.length && one.label) labels.add(one.label);
      one.blocks.forEach(visit);
      if (one.blocks.length) labels.delete(one.label!);
      visible.add(one);
    });
    if (result) use(result);
    for (const one of instructions) visible.delete(one);
  };
  visit(fn.body);
}

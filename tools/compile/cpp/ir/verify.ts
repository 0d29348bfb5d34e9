/** Checks what every pass over typed IR must keep true. */
import type { Block, Fn, Instruction, Label } from "./ir.ts";
import { isTypedOpcode } from "./opcodes.ts";
import { printFunction } from "./print.ts";

/** The mark of a value while it may be used. No pass makes a negative one. */
const IN_SIGHT = -1;

function faultOf(one: Instruction, isLast: boolean, labels: Label[]): string | undefined {
  const { op } = one;
  if (!isTypedOpcode(op)) return `${op} is not an opcode of typed IR`;
  if (!one.type.kinds && !isLast) return `something follows a ${op} that never ends`;
  if (op === "call" && one.operands.length !== one.target!.parameters.length + 1) {
    return "a call has the wrong number of arguments";
  }
  if ((op === "break" || op === "continue") && !labels.includes(one.label!)) return "a jump is outside its target";
}

/** Throws if a function is malformed. `after` names the pass that made it. */
export function verify(fn: Fn, after: string): void {
  const fail = (fault: string): never => {
    throw new Error(`after ${after}, ${fault}:\n${printFunction(fn, true)}`);
  };
  const use = ({ op, mark }: Instruction): void => {
    if (op !== "constant" && mark !== IN_SIGHT) fail(`a ${op} is used where it is not defined`);
  };
  const visit = ({ instructions, result }: Block, labels: Label[]): void => {
    instructions.forEach((one, i) => {
      const fault = faultOf(one, i === instructions.length - 1, labels);
      if (fault) fail(fault);
      one.operands.forEach(use);
      for (const block of one.blocks) visit(block, one.label ? [...labels, one.label] : labels);
      one.mark = IN_SIGHT;
    });
    if (result) use(result);
    for (const one of instructions) one.mark = 0;
  };
  visit(fn.body, []);
}

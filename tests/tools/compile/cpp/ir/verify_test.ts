import { assertThrows } from "@std/assert";
import { describe, it } from "@std/testing/bdd";
import { constant, Fn, type Instruction, instruction, Label } from "../../../../../tools/compile/cpp/ir/ir.ts";
import { BOOLEAN, UNDEFINED } from "../../../../../tools/compile/cpp/ir/types.ts";
import { verify } from "../../../../../tools/compile/cpp/ir/verify.ts";

const PLACE = { module: { path: "a.ts", label: "a.ts", text: "", origin: "user" as const }, line: 1 };
const label = new Label("done");

const not = (value = constant(true, PLACE)) => instruction("not", [value], PLACE, { type: BOOLEAN });
const leave = () => instruction("break", [], PLACE, { label });
const block = (...instructions: Instruction[]) =>
  instruction("block", [], PLACE, { label, blocks: [{ instructions }], type: UNDEFINED });

function check(...instructions: Instruction[]) {
  verify(Object.assign(new Fn("f", PLACE, undefined), { body: { instructions } }), "a pass");
}

describe("the verifier", () => {
  it("lets a value be used only after it, within its block", () => {
    const value = not();
    check(value, block(not(value), leave()));
    for (const body of [[not(value)], [not(value), value], [block(value), not(value)]]) {
      assertThrows(() => check(...body), Error, "after a pass, a not is used where it is not defined");
    }
  });

  it("names each other fault", () => {
    const call = instruction("call", [], PLACE, { target: new Fn("g", PLACE, undefined), type: UNDEFINED });
    const faults = {
      "a jump is outside its target": [block(), leave()],
      "something follows a break that never ends": [block(leave(), not())],
      "a call has the wrong number of arguments": [call],
      "binary is not an opcode of typed IR": [instruction("binary", [], PLACE, { type: BOOLEAN })],
    };
    for (const [fault, body] of Object.entries(faults)) assertThrows(() => check(...body), Error, fault);
  });
});

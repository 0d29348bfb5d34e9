/**
 * Infers async functions and `await`. An async function runs to its end at once, which is right as long as nothing else
 * would have run meanwhile.
 */
import { contains, type Expression, type FunctionNode, mayWrite, type Node, type Use } from "../syntax/tree.ts";
import { callPrelude } from "./calls.ts";
import { callMethod } from "./classes.ts";
import { byKind } from "./conversions.ts";
import type { Frame } from "./frame.ts";
import { sequence, type Term } from "./terms.ts";
import { atomOf } from "./types.ts";

/** Whether nothing of `node` runs after `call`, but for handing callbacks to its result. */
function endsWith(node: Node | undefined, call: Expression): boolean {
  if (node === call) return true;
  switch (node?.kind) {
    case "evaluate":
    case "declare":
    case "assign":
      return endsWith(node.value, call);
    case "unary":
      return endsWith(node.operand, call);
    case "logical":
      return endsWith(node.right, call);
    case "block":
      return endsWith(node.block.body.at(-1), call);
    case "if":
      return [node.then, node.otherwise].some((branch) => endsWith(branch?.body.at(-1), call));
    case "call":
      return node.callee.kind === "member" && /^(then|catch|finally)$/.test(node.callee.name) &&
        !node.items.some(mayWrite) && endsWith(node.callee.object, call);
  }
  return false;
}

/** The result of `call`, which is of the async function `node`. */
export function promised(frame: Frame, node: FunctionNode, call: Term): Term {
  if (frame.awaited === frame.site || !call.type.length) return call;
  const waits = node.body.some((statement) => contains(statement, ({ kind }) => kind === "await"));
  const isLast = !frame.repeats && endsWith(frame.analysis.program.main.body.at(-1), frame.site);
  if (waits && !isLast) {
    frame.refuse(`the async function ${node.name} is not awaited; await it, or call it last in the program`);
  }
  return frame.site === frame.statement ? call : callPrelude(frame, "resolved", [frame.collapse(call)]);
}

export function inferAwait(frame: Frame, operand: Expression, use: Use): Term {
  const { awaited, analysis } = frame;
  frame.awaited = operand;
  const term = frame.infer(operand, use);
  frame.awaited = awaited;
  const value = frame.operand(term);
  const promise = analysis.program.prelude.get("global Promise")!.fixed;
  const isPromise = ({ type }: Term): boolean =>
    [...atomOf(type, "object")?.shape.root.classes ?? []].some((made) => made?.node === promise);
  const wait = (result: Term): Term => {
    if (isPromise(result)) return callMethod(frame, result, "wait", []);
    if (!analysis.hasCallbacks) return result;
    const held = frame.hold(result);
    return sequence(callPrelude(frame, "expectNoTasks", []), held);
  };
  return isPromise(value) ? byKind(frame, value, wait) : wait(value);
}

/** Infers async functions and `await`. */
import { contains, type Expression, type FunctionNode, type Use } from "../syntax/tree.ts";
import { callPrelude } from "./calls.ts";
import { callMethod } from "./classes.ts";
import type { Frame } from "./frame.ts";
import type { Term } from "./terms.ts";
import { only } from "./types.ts";

/** An async function runs to its end at once, which is right as long as nothing else would have run meanwhile. */
export function promised(frame: Frame, node: FunctionNode, call: Term): Term {
  if (frame.awaited === frame.site || !call.type.length) return call;
  const waits = node.body.some((statement) =>
    contains(statement, (inner) => inner.kind === "await" || (inner.kind === "each" && !!inner.waits))
  );
  if (waits && frame.awaited !== "anything") {
    frame.refuse(
      `the async function ${node.name} is not awaited; await it, or call it in the program's last statement`,
    );
  }
  return frame.site === frame.statement ? call : callPrelude(frame, "resolved", [frame.collapse(call)]);
}

export function inferAwait(frame: Frame, operand: Expression, use: Use): Term {
  const { awaited } = frame;
  frame.awaited = operand;
  const term = frame.infer(operand, use);
  frame.awaited = awaited;
  const value = frame.operand(term);
  const promise = frame.analysis.program.prelude.get("global Promise")!.fixed;
  const isPromise = [...only(value.type, "object")?.shape.root.classes ?? []].some((made) => made?.node === promise);
  return isPromise ? callMethod(frame, value, "wait", []) : value;
}

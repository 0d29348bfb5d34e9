/** Infers `throw` and `try`. */
import { type Expression, Use } from "../syntax/tree.ts";
import { declare } from "./assignments.ts";
import { toText } from "./conversions.ts";
import type { Frame } from "./frame.ts";
import { inferBlock, type Outcome, type StatementOf } from "./statements.ts";
import { read, sequence, type Term, writing } from "./terms.ts";
import { learn, NEVER, UNDEFINED } from "./types.ts";

export function inferThrow(frame: Frame, thrown: Expression): Term {
  const { analysis } = frame;
  const made = thrown.kind === "new" && thrown.callee.kind === "variable" && thrown.items.length < 2
    ? thrown.callee.variable
    : undefined;
  if (!analysis.hasTry && made && made === analysis.program.prelude.get(`global ${made.name}`)) {
    const message = (thrown as { items: Expression[] }).items.map((item) =>
      toText(frame, frame.value(item, Use.Spare))
    );
    return writing(
      message.length ? `js::stop_with("${made.name}: ", $0)` : `js::stop("${made.name}")`,
      NEVER,
      ...message,
    );
  }
  const value = frame.value(thrown);
  if (!analysis.hasTry) return writing('js::stop_with("Uncaught ", $0)', NEVER, toText(frame, value));
  frame.holdOperands();
  const stored = frame.store(analysis.thrown.slot, value);
  const assignment: Term = { kind: "assign", operands: [read(analysis.thrown), stored], type: UNDEFINED };
  return sequence(assignment, writing("js::raise($0)", NEVER, toText(frame, value)));
}

export function inferTry(
  frame: Frame,
  { block, variable, handler: catcher, finalizer: closer }: StatementOf<"try">,
): Outcome {
  const { thrown } = frame.analysis;
  learn(frame.analysis, "hasTry", true);
  const body = inferBlock(frame, block);
  const handler = catcher && thrown.slot.type.length
    ? inferBlock(frame, catcher, variable && (() => declare(frame, variable, read(thrown))))
    : undefined;
  frame.finalizers.push(frame.exit.node);
  const finalizer = closer && inferBlock(frame, closer);
  frame.finalizers.pop();
  return [
    [{ kind: "try", body, handler, finalizer }],
    (body.completes || !!handler?.completes) && (finalizer?.completes ?? true),
  ];
}

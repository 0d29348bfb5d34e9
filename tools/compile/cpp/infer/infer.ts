/**
 * The second pass: infers the type of every value by running the whole program on types, round after round, until a
 * round learns nothing new. The typed tree of that round is the result.
 */
import { type Expression, type Program, Use } from "../syntax/tree.ts";
import { callPrelude } from "./calls.ts";
import { pinned } from "./conversions.ts";
import { Analysis, Frame, type Mode } from "./frame.ts";
import type { Instance } from "./instances.ts";
import { Shape } from "./shapes.ts";
import { inferFunctionBody, inferStatements } from "./statements.ts";
import { read, type Term } from "./terms.ts";
import { progress } from "./types.ts";

export function infer(program: Program, mode: Mode): Analysis {
  const analysis = new Analysis(program, mode);
  const { main } = analysis;
  const end: Expression = {
    kind: "constant",
    value: undefined,
    place: (program.main.body.at(-1) ?? program.main).place,
  };
  for (let before = -1; before !== progress.count;) {
    before = progress.count;
    main.round = ++analysis.round;
    const frame = Object.assign(new Frame(analysis, main), {
      site: end,
      exit: { node: program.main, use: Use.Strict },
    });
    const { steps, completes } = inferStatements(frame, program.main.body);
    if (completes && analysis.hasEvents) {
      steps.push({
        kind: "evaluate",
        value: frame.at(end, () => callPrelude(frame, "runEvents", [])),
        place: end.place,
      });
    }
    main.body = steps;
  }
  return analysis;
}

/** Notes a call of `instance`, and infers its body unless this round has already done so. */
export function inferInstance(analysis: Analysis, instance: Instance, call: Instance["callers"][number]): void {
  const isInferred = instance.round === analysis.round;
  instance.callers = isInferred ? instance.callers : [];
  instance.callers.push(call);
  instance.isRecursive ||= analysis.active.includes(instance);
  if (isInferred) return;
  instance.round = analysis.round;

  const { node, result } = instance;
  const frame = new Frame(analysis, instance);
  const isConstructor = !!node.constructs && (node.isMethod || !!instance.creates);
  const deliver = (value: Term): Term =>
    frame.store(result, isConstructor ? read(instance.bindingOf(node.self!)) : pinned(frame, value, node.resultPin));
  frame.exit = { node, use: node.demand, deliver: node.isGenerator ? undefined : deliver };
  frame.site = { kind: "constant", value: undefined, place: node.place };
  if (node.isGenerator) result.add(instance.shapes.at([node], () => new Shape("iterator")).type);
  analysis.active.push(instance);
  instance.body = inferFunctionBody(frame, node);
  analysis.active.pop();
}

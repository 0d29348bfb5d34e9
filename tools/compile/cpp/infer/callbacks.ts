/** Callbacks of the library, which become C++ lambdas inside the function that passes them. */
import { type FunctionNode, Use } from "../syntax/tree.ts";
import { declare } from "./assignments.ts";
import { type Argument, callValue, isWritten, valueOf } from "./calls.ts";
import type { Frame } from "./frame.ts";
import { discard } from "./operators.ts";
import { inferFunctionBody } from "./statements.ts";
import { constant, read, type Step, type Term } from "./terms.ts";
import { only, type Type, UNDEFINED } from "./types.ts";

/** What the library does with a callback's result. */
export interface Result {
  /** Converts it. Without this, it is not wanted. */
  deliver?: (result: Term) => Term;
  /** The type that `deliver` gives. */
  type: () => Type;
  use?: Use;
}

const NAMES = ["item", "key", "all", "source"];

/** A lambda that the compiler writes. */
export function lambda(
  frame: Frame,
  types: Type[],
  result: Type | (() => Type),
  build: (parameters: Term[]) => Term,
): Term {
  const parameters = types.map((type, i) => frame.temporary(NAMES[i], type));
  const { place, awaited } = frame;
  // To await what the library gives is not to await the calls that it makes.
  frame.awaited = undefined;
  frame.repeats++;
  const value = frame.attempt(() => build(parameters.map((parameter) => frame.operand(read(parameter)))));
  frame.repeats--;
  frame.awaited = awaited;
  const type = typeof result === "function" ? result() : result;
  const step: Step = type === UNDEFINED || !value.type.length
    ? { kind: "evaluate", value, place }
    : { kind: "return", value, place };
  return { kind: "lambda", parameters, body: { steps: [step] }, type };
}

/** A lambda for a function that the program passes, which the library will call with arguments of `types`. */
export function callback(frame: Frame, given: Argument, types: Type[], result: Result): Term {
  const isInline = isWritten(given) && given.kind === "function" && !given.node.isGenerator && !given.node.isAsync &&
    !given.node.rest && !given.node.self && !given.node.scope.variables.some(({ fixed }) => fixed === given.node);
  if (isInline) return inline(frame, given.node, types, result);
  const target = frame.present(valueOf(frame, given));
  const callables = only(target.type, "function")?.callables ?? frame.fail("a callback is not a function");
  if (target.kind !== "callable" && target.kind !== "variable") frame.holdOperands();
  const count = Math.max(...callables.map((callable) => {
    if (callable.kind === "builtin") {
      return /parseInt$/.test(callable.path) ? 2 : /^console|max|min|hypot|from[C]/.test(callable.path) ? 4 : 1;
    }
    return callable.kind === "closure" && !callable.node.rest ? callable.node.parameters.length : 4;
  }));
  return lambda(frame, types.slice(0, count), result.type, (values) => {
    const value = frame.settle(
      callValue(frame, target, values, result.use ?? Use.Strict),
      result.deliver ? result.use ?? Use.Strict : Use.Spare,
    );
    return !value.type.length ? value : result.deliver ? result.deliver(frame.collapse(value)) : discard(value);
  });
}

function inline(frame: Frame, node: FunctionNode, types: Type[], { deliver, type, use = Use.Strict }: Result): Term {
  frame.instance.inlined.add(node);
  const parameters = node.parameters.slice(0, types.length).map(({ name }, i) => frame.temporary(name, types[i]));
  const { exit, site } = frame;
  frame.exit = { node, deliver, use };
  frame.repeats++;
  const declarations = node.parameters.map((variable, i): Step => {
    const value = frame.attempt(() =>
      declare(frame, variable, parameters[i] ? read(parameters[i]) : constant(undefined), parameters[i])
    );
    return { kind: "evaluate", value, place: node.place };
  });
  const steps = [...declarations, ...inferFunctionBody(frame, node)];
  frame.repeats--;
  Object.assign(frame, { exit, site });
  return { kind: "lambda", parameters, body: { scope: node.scope, steps }, type: type() };
}

/** Infers expressions. */
import { ClassNode, type Expression, type ExpressionOf, Use } from "../syntax/tree.ts";
import { inferAssignment, inferDeclaration, inferUpdate } from "./assignments.ts";
import { inferCall } from "./calls.ts";
import { classValue, inferNew, inferSuper } from "./classes.ts";
import { inferArray, unpack } from "./collections.ts";
import type { Frame } from "./frame.ts";
import { builtinValue } from "./library/globals.ts";
import { inferObject } from "./object_literals.ts";
import { choose, discard, inferBinary, inferCondition, inferLogical, inferTemplate, inferUnary } from "./operators.ts";
import { inferAwait } from "./promises.ts";
import { readIndex, readMember } from "./properties.ts";
import { clamped } from "./ranges.ts";
import { constant, convert, read, sequence, type Term } from "./terms.ts";
import { atomOf, Grade, include, learn, MISSING, only, UNDEFINED, whole } from "./types.ts";

/** The term of an expression. {@linkcode Frame.infer} and {@linkcode Frame.value} are the ways to call this. */
export function inferExpression(frame: Frame, expression: Expression, use: Use): Term {
  switch (expression.kind) {
    case "constant":
      return constant(expression.value, expression.spelling);
    case "template":
      return inferTemplate(frame, expression);
    case "variable":
      return readVariable(frame, expression, use);
    case "builtin":
      return builtinValue(frame, expression.path, use);
    case "function":
      return frame.callable(frame.instance.closureOf(expression.node));
    case "class":
      return frame.callable(classValue(frame, frame.instance, expression.node));
    case "array":
      return inferArray(frame, expression.items);
    case "object":
      return inferObject(frame, expression.properties);
    case "member":
      if (use >= Use.Condition) include(frame.analysis.testedFields, expression.name);
      return readMember(frame, frame.value(expression.object), expression.name, use);
    case "index":
      return readIndex(frame, frame.value(expression.object), expression.index, use);
    case "unpack":
      return unpack(frame, frame.value(expression.value), expression.count);
    case "call":
      return inferCall(frame, expression, use);
    case "new":
      return inferNew(frame, expression);
    case "super":
      return inferSuper(frame, expression);
    case "unary":
      return inferUnary(frame, expression);
    case "binary":
      return inferBinary(frame, expression);
    case "logical":
      return inferLogical(frame, expression, use);
    case "conditional": {
      const { test, then, otherwise } = expression;
      return branch(frame, test, () => frame.infer(then, use), () => frame.infer(otherwise, use));
    }
    case "assign":
      return inferAssignment(frame, expression, use);
    case "update":
      return inferUpdate(frame, expression, true);
    case "declare":
      return inferDeclaration(frame, expression);
    case "sequence": {
      const effects = expression.steps.slice(0, -1).map((step) => frame.operand(inferEffect(frame, step)));
      return sequence(...effects, frame.value(expression.steps.at(-1)!, use));
    }
    case "await":
      return inferAwait(frame, expression.value, use);
    case "unsupported":
      return frame.refuse(expression.message);
  }
}

/** The term of an expression whose value is not wanted. It may turn out never to finish. */
export function inferEffect(frame: Frame, expression: Expression): Term {
  const effect = (inner?: Expression) => (): Term => inner ? inferEffect(frame, inner) : constant(undefined);
  return discard(frame.at(expression, () => {
    switch (expression.kind) {
      case "assign":
        return inferAssignment(frame, expression);
      case "update":
        return inferUpdate(frame, expression, false);
      case "sequence":
        return sequence(...expression.steps.map((step) => frame.operand(inferEffect(frame, step))));
      case "conditional":
        return branch(frame, expression.test, effect(expression.then), effect(expression.otherwise));
      case "logical": {
        const { operator, left, right, place } = expression;
        if (operator === "&&") return branch(frame, left, effect(right), effect());
        const nothing: Expression = { kind: "constant", value: undefined, place };
        const test: Expression = operator === "||"
          ? left
          : { kind: "binary", operator: "!=", left, right: nothing, place };
        return branch(frame, test, effect(), effect(right));
      }
    }
    return inferExpression(frame, expression, Use.Spare);
  }));
}

function branch(frame: Frame, test: Expression, then: () => Term, otherwise: () => Term): Term {
  return choose(
    inferCondition(frame, test),
    () => frame.assuming(test, true, then),
    () => frame.assuming(test, false, otherwise),
  );
}

function readVariable(frame: Frame, { variable, first }: ExpressionOf<"variable">, use: Use): Term {
  const { fixed } = variable;
  if (fixed && variable.reassigned) {
    frame.refuse(`the function ${variable.name} is assigned to; declare it with \`let\``);
  }
  if (fixed) {
    return frame.callable(
      fixed instanceof ClassNode ? classValue(frame, frame.instance, fixed) : frame.instance.closureOf(fixed),
    );
  }
  const binding = frame.instance.bindingOf(variable);
  if (variable.maybeUnset) binding.slot.add(variable.definite ? MISSING : UNDEFINED);
  // Nearly every number is compared somewhere, so for numbers a comparison counts only if it is the first read.
  const counts = use > Use.Compared || first || (use === Use.Compared && atomOf(binding.slot.type, "string"));
  if (counts && use > variable.demand) learn(variable, "demand", use);
  if (!binding.slot.type.length) frame.fail(`${variable.name} is used before it has a value`);
  const { type } = binding.slot;
  const [, bound] = frame.bounds.find(([counter]) => counter === variable) ?? [];
  const counter = only(type, "number");
  if (bound && counter?.grade === Grade.Whole) return convert(read(binding), whole(clamped(counter, bound)));
  const narrowed = type.filter((atom) =>
    frame.facts.every(([subject, passes]) => subject !== variable || passes(atom))
  );
  return narrowed.length && narrowed.length < type.length ? convert(read(binding), narrowed) : read(binding);
}

/** Infers declarations and assignments. */
import { type Expression, type ExpressionOf, type Pin, Use, type Variable } from "../syntax/tree.ts";
import { byKind, pinned, toNumber } from "./conversions.ts";
import type { Frame } from "./frame.ts";
import type { Binding } from "./instances.ts";
import { asksEnvironment } from "./narrowing.ts";
import { applyOperator } from "./operators.ts";
import { readIndex, readMember, writeIndex, writeMember } from "./properties.ts";
import { constant, convert, sequence, type Term } from "./terms.ts";
import { MISSING, only, UNDEFINED } from "./types.ts";

/** Infers a value that goes to a place with `pin`. Only an array that is made right there has its items pinned. */
function valueFor(frame: Frame, value: Expression, pin: Pin | undefined, use: Use): Term {
  if (typeof pin === "object") {
    const isFill = value.kind === "call" && value.callee.kind === "member" && value.callee.name === "fill";
    const made = isFill ? (value.callee as ExpressionOf<"member">).object : value;
    if (made.kind === "array" || made.kind === "new") made.pin = pin;
  }
  return frame.value(value, use);
}

/** Declares `variable` with `value`. It may share the C++ variable of `previous`. */
export function declare(frame: Frame, variable: Variable, value: Term, previous?: Binding): Term {
  const binding = frame.instance.bindingOf(variable);
  binding.previous = previous ?? (variable.previous && frame.instance.bindingOf(variable.previous));
  if (binding.previous) binding.previous.isTakenOver = true;
  return {
    kind: "declare",
    binding,
    operands: [frame.store(binding.slot, pinned(frame, value, variable.pin))],
    type: UNDEFINED,
  };
}

export function inferDeclaration(frame: Frame, { variable, value }: ExpressionOf<"declare">): Term {
  if (variable.fixed) return constant(undefined);
  variable.asksEnvironment ||= !!value && !variable.scope.parent && asksEnvironment(value);
  if (value) return declare(frame, variable, valueFor(frame, value, variable.pin, variable.demand));
  if (variable.maybeUnset) {
    return declare(frame, variable, { ...constant(undefined), type: variable.definite ? MISSING : UNDEFINED });
  }
  return { kind: "declare", binding: frame.instance.bindingOf(variable), operands: [], type: UNDEFINED };
}

function assignVariable(frame: Frame, variable: Variable, value: Term): Term {
  const binding = frame.instance.bindingOf(variable);
  const stored = frame.store(binding.slot, pinned(frame, value, variable.pin));
  return {
    kind: "assign",
    operands: [{ kind: "variable", binding, type: binding.slot.type }, stored],
    type: UNDEFINED,
  };
}

/** An assignment. With `use`, its value is wanted. */
export function inferAssignment(frame: Frame, { target, value, initialises }: ExpressionOf<"assign">, use?: Use): Term {
  if (target.kind === "variable") {
    const { variable } = target;
    const assignment = assignVariable(
      frame,
      variable,
      valueFor(frame, value, variable.pin, Math.max(variable.demand, use ?? Use.Strict)),
    );
    return use === undefined ? assignment : sequence(assignment, frame.infer(target, use));
  }
  if (target.kind !== "member" && target.kind !== "index") {
    if (target.kind === "builtin") frame.fail(`${target.path} is not defined`);
    return frame.refuse(
      target.kind === "unsupported" ? target.message : "this cannot be assigned to; assign to a variable or a field",
    );
  }
  const object = frame.value(target.object);
  const index = target.kind === "index" ? frame.value(target.index) : undefined;
  const name = target.kind === "member" ? target.name : "";
  const assigned = valueFor(
    frame,
    value,
    index ? undefined : only(object.type, "object")?.shape.fieldPin(name),
    frame.useOfField(name),
  );
  if (use !== undefined) frame.holdOperands();
  const isUpdate = value.kind === "binary" && value.left.kind === "index" &&
    value.left.place.line === target.place.line;
  const assignment = index
    ? writeIndex(frame, object, index, assigned, !isUpdate)
    : writeMember(frame, object, name, assigned, initialises);
  return use === undefined ? assignment : sequence(assignment, assigned);
}

function stepped(frame: Frame, operator: string, old: Term): Term {
  return byKind(
    frame,
    old,
    (value, { kind }) => applyOperator(frame, operator, value, constant(kind === "bigint" ? 1n : 1)),
  );
}

export function inferUpdate(
  frame: Frame,
  { target, operator, prefix }: ExpressionOf<"update">,
  isWanted: boolean,
): Term {
  const isProperty = target.kind === "member" || target.kind === "index";
  if (!isProperty && target.kind !== "variable") {
    return frame.refuse(`\`${operator}${operator}\` needs a variable or a field`);
  }
  // Lowering has made the target safe to evaluate twice.
  const object = isProperty ? frame.value(target.object) : undefined;
  const index = target.kind === "index" ? frame.value(target.index) : undefined;
  const name = target.kind === "member" ? target.name : "";
  const current = frame.operand(
    frame.attempt(() =>
      frame.settle(
        index
          ? readIndex(frame, object!, index, Use.Strict)
          : object
          ? readMember(frame, object, name, Use.Strict)
          : frame.value(target),
        Use.Strict,
      )
    ),
  );
  const write = (value: Term): Term =>
    index
      ? writeIndex(frame, object!, index, value, false)
      : object
      ? writeMember(frame, object, name, value)
      : assignVariable(frame, (target as ExpressionOf<"variable">).variable, value);
  const numeric = (): Term =>
    byKind(frame, frame.present(current), (value, { kind }) => kind === "bigint" ? value : toNumber(frame, value));
  if (
    (target.kind === "variable" || current.kind === "field") && only(current.type, "number") &&
    !frame.analysis.mode.warns
  ) {
    const assignment = write(stepped(frame, operator, current));
    const place = assignment.kind === "assign" ? assignment.operands[0] : undefined;
    if (place && only(place.type, "number")) {
      return { kind: "update", operator, prefix, operands: [place], type: place.type };
    }
  }
  if (!isWanted) return write(stepped(frame, operator, numeric()));
  const old = frame.operand(convert(numeric(), [...numeric().type]));
  const result = prefix ? frame.operand(stepped(frame, operator, old)) : old;
  frame.holdOperands();
  return sequence(write(prefix ? result : stepped(frame, operator, old)), result);
}

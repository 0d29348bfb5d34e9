/** Emits variables, fields and the stores to them. */
import type { Binding } from "../infer/instances.ts";
import type { Term } from "../infer/terms.ts";
import { assignment, atLevel, type Code, POSTFIX, primary } from "./code.ts";
import { emitArgument, emitEffect, emitOperands, type TermOf } from "./expressions.ts";
import type { Writer } from "./writer.ts";

/** The C++ for a variable. */
export function variableName(writer: Writer, binding: Binding): string {
  const { storage } = writer.output;
  const home = storage.homeOf(binding);
  if (home === "constant" || home === "global") return writer.output.globalOf(binding);
  if (home !== "heap") {
    return writer.locals.get(binding) ??
      writer.refuse(`${binding.name} is used before its declaration; move that up`).text;
  }
  const scope = storage.heapScope(binding.owner, binding.variable!.scope)!;
  return `${writer.pointerTo(scope)}->${scope.fields.get(binding)}`;
}

export function fieldOf(writer: Writer, { shape, name }: TermOf<"field">, object: Code): Code {
  const { isValue, fields } = writer.output.types.struct(shape);
  return primary(`${atLevel(object, POSTFIX)}${isValue ? "." : "->"}${fields.get(name)}`);
}

export function emitDeclaration(writer: Writer, binding: Binding, value: Term | undefined): void {
  const { storage, types } = writer.output;
  const target: Term = { kind: "variable", binding, type: binding.slot.type };
  const { previous, variable } = binding;
  if (storage.homeOf(binding) !== "local") return value && emitAssignment(writer, target, value);
  const type = types.of(binding.slot.type);
  const code = value && emitArgument(writer, value);
  const shared = previous && types.of(previous.slot.type) === type && storage.homeOf(previous) === "local" &&
    writer.locals.get(previous);
  if (shared && code && code.text !== shared) writer.add(`${assignment(shared, code, isArithmetic(type))};`);
  const isConstant = !!code && !variable?.reassigned && !binding.isTakenOver;
  writer.locals.set(binding, shared || writer.declare(type, binding.name, code, isConstant));
}

function isArithmetic(type: string): boolean {
  return /^(int|i64|u64|i128|Num|Num32|double)$/.test(type);
}

export function emitAssignment(writer: Writer, target: Term, value: Term): void {
  const { storage, types } = writer.output;
  const mayCompound = isArithmetic(types.of(target.type));
  if (target.kind === "field") {
    const [object, code] = emitOperands(writer, [target.operands[0], value], (term) => emitArgument(writer, term));
    return writer.add(`${assignment(fieldOf(writer, target, object).text, code, mayCompound)};`);
  }
  const { binding } = target as TermOf<"variable">;
  if (/none|constant/.test(storage.homeOf(binding))) return emitEffect(writer, value);
  const code = emitArgument(writer, value);
  writer.add(`${assignment(variableName(writer, binding), code, mayCompound)};`);
}

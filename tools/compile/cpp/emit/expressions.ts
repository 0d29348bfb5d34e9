/** Emits terms. What must happen first, to keep JavaScript's order of evaluation, is added as statements. */
import type { Callable } from "../infer/instances.ts";
import type { Term } from "../infer/terms.ts";
import { only } from "../infer/types.ts";
import { findsScope } from "../represent/storage.ts";
import { atLevel, binary, cast, type Code, literal, negation, POSTFIX, primary, UNARY } from "./code.ts";
import { isImplicit } from "./conversions.ts";
import { isHarmless } from "./effects.ts";
import { emitLambda } from "./functions.ts";
import { emitConditional, emitConversion, emitOperator } from "./operators.ts";
import { emitIf } from "./statements.ts";
import { emitAssignment, emitDeclaration, fieldOf, variableName } from "./variables.ts";
import type { Writer } from "./writer.ts";

export type TermOf<Kind extends Term["kind"]> = Term & { kind: Kind };

/** Adds the statements that evaluate `term` for its effects. */
export function emitEffect(writer: Writer, term: Term): void {
  const { storage } = writer.output;
  if (isHarmless(term)) {
    return void ("operands" in term && term.operands.forEach((operand) => emitEffect(writer, operand)));
  }
  switch (term.kind) {
    case "sequence":
      return term.operands.forEach((operand) => emitEffect(writer, operand));
    case "refusal":
      return void writer.refuse(term.message, term.place);
    case "declare":
      return emitDeclaration(writer, term.binding, term.operands[0]);
    case "assign":
      return emitAssignment(writer, ...term.operands);
    case "conditional": {
      const [test, ...branches] = term.operands;
      const code = emitValue(writer, test);
      const [then, otherwise] = branches.map((branch) => writer.block(() => emitEffect(writer, branch)));
      return emitIf(writer, code, then, otherwise);
    }
    case "operator": {
      const [left, right] = term.operands;
      const test = emitValue(writer, left);
      return emitIf(
        writer,
        term.operator === "&&" ? test : negation(test),
        writer.block(() => emitEffect(writer, right)),
        [],
      );
    }
    case "update":
      if (term.operands[0].kind === "variable" && !/local|global|heap/.test(storage.homeOf(term.operands[0].binding))) {
        return;
      }
  }
  const { text } = emitOperation(writer, term);
  writer.add(
    term.kind === "native" && term.effect !== "writes" && !storage.isUnit(term.type) ? `(void)(${text});` : `${text};`,
  );
}

/** The code for the value of `term`, whose C++ type is that of its type, or for a number a wider one. */
export function emitValue(writer: Writer, term: Term): Code {
  if (!writer.output.storage.isUnit(term.type)) return emitOperation(writer, term);
  emitEffect(writer, term);
  const [atom] = term.type;
  return atom?.kind === "function"
    ? emitCallable(writer, atom.callables[0])
    : literal(atom?.kind === "null" ? null : undefined, "");
}

/** Like {@linkcode emitValue}, for where C++ knows the type that it wants. */
export function emitArgument(writer: Writer, term: Term): Code {
  const isPlain = term.kind === "convert" && isImplicit(writer.output.types, term.operands[0].type, term.type);
  return emitValue(writer, isPlain ? term.operands[0] : term);
}

/**
 * The code of each operand. One that a later one conflicts with goes into a temporary, unless C++ evaluates it first
 * anyway: it does so for the first `ordered`.
 */
export function emitOperands(
  writer: Writer,
  terms: Term[],
  emit: (term: Term, i: number) => Code,
  ordered = 0,
): Code[] {
  const { effects, types, storage } = writer.output;
  const parts = terms.map((term, i) =>
    writer.capture(() => term.kind === "lambda" ? emitLambda(writer, term) : emit(term, i))
  );
  const isHeld: boolean[] = [];
  for (let i = terms.length - 1; i >= 0; i--) {
    const overtakes = (later: Term, k: number): boolean =>
      k > i && (i >= ordered || parts[k][0].length > 0 || isHeld[k]) && effects.conflict(terms[i], later);
    isHeld[i] = terms.some(overtakes) && !storage.isUnit(terms[i].type);
  }
  return parts.map(([lines, code], i) => {
    writer.add(...lines);
    return isHeld[i] ? primary(writer.declare(types.of(terms[i].type), "value", code, true)) : code;
  });
}

function emitOperation(writer: Writer, term: Term): Code {
  const { types } = writer.output;
  switch (term.kind) {
    case "constant":
      return literal(term.value, types.of(term.type), term.spelling);
    case "variable":
      return primary(variableName(writer, term.binding));
    case "field":
      return fieldOf(writer, term, emitValue(writer, term.operands[0]));
    case "update": {
      const [target, sign] = [emitValue(writer, term.operands[0]).text, term.operator.repeat(2)];
      return term.prefix ? { text: sign + target, level: UNARY } : primary(target + sign);
    }
    case "construct":
      return emitConstruction(writer, term);
    case "native":
      return emitNative(writer, term);
    case "operator":
      return emitOperator(writer, term);
    case "convert":
      return emitConversion(writer, term);
    case "call":
      return emitCall(writer, term);
    case "callable":
      return emitCallable(writer, term.callable);
    case "is": {
      const [value] = term.operands;
      const struct = only(value.type, "object") && types.struct(only(value.type, "object")!.shape);
      const member = struct ? `${struct.isValue ? "." : "->"}${struct.tag}` : ".which";
      const tag = atLevel(emitValue(writer, value), POSTFIX) + member;
      return binary(primary(tag), "==", primary(types.numberOf(term.callable)));
    }
    case "conditional":
      return emitConditional(writer, term);
    case "sequence":
      term.operands.slice(0, -1).forEach((operand) => emitEffect(writer, operand));
      return emitValue(writer, term.operands.at(-1)!);
  }
  throw new Error(`a term of kind ${term.kind} has no value`);
}

/** For the items in braces, where C++ forbids narrowing. */
function emitExact(writer: Writer, term: Term): Code {
  const type = writer.output.types.of(term.type);
  if (term.kind === "convert" && term.operands[0].kind === "constant" && only(term.type, "number") && type !== "int") {
    return emitValue(writer, term.operands[0]);
  }
  const code = emitValue(writer, term);
  const isExact = (inner: Term): boolean =>
    inner.kind === "convert" && writer.output.types.of(inner.operands[0].type) === type
      ? isExact(inner.operands[0])
      : /^(constant|variable|field|call|convert)$/.test(inner.kind) ||
        (inner.kind === "native" && inner.form === "$0[$1]");
  return !/^(int|Num32)$/.test(type) || isExact(term) ? code : cast(type, code);
}

function emitConstruction(writer: Writer, { shape, names, made, operands }: TermOf<"construct">): Code {
  const { piece, fields, isValue, tag } = writer.output.types.struct(shape);
  const order = [...fields.keys()];
  const isInOrder = names.every((name, i) => !i || order.indexOf(name) > order.indexOf(names[i - 1]));
  const codes = emitOperands(writer, operands, (term) => emitExact(writer, term), isInOrder ? operands.length : 0);
  const values = order.map((name) => codes[names.indexOf(name)]?.text ?? "{}");
  if (made && tag) values.push(writer.output.types.numberOf(made));
  const items = values.join(", ").replace(/(^|, )\{\}(, \{\})*$/, "");
  return primary(isValue ? `${piece.token}{${items}}` : `js::make(${piece.token}{${items}})`);
}

function emitNative(writer: Writer, { form, operands, type, about }: TermOf<"native">): Code {
  const { types, pieces, effects } = writer.output;
  if (form.endsWith(".sort($1)") && effects.hasSideEffects(operands[1])) {
    form = form.replace(".sort(", ".sort_with_effects(");
  }
  const isList = form.startsWith("$T{");
  const isOrdered = /^\$0[.[]/.test(form) && operands[0].kind !== "variable" && operands[0].kind !== "field";
  const emit = (term: Term, i: number): Code =>
    isList
      ? emitExact(writer, term)
      : i || !form.startsWith("$0")
      ? emitArgument(writer, term)
      : emitValue(writer, term);
  const codes = emitOperands(writer, operands, emit, isList ? operands.length : +isOrdered);
  if (/^js::(log|print)\(/.test(form) && operands.some(({ type }) => !only(type, "number"))) {
    pieces.features.add("encode(");
  }
  if (form === "$0 + $1") return pieces.features.add(".append("), binary(codes[0], "+", codes[1]);
  const text = form.replace(/\$(T|\d)(\*?)/g, (whole, name: string, all: string, at: number) => {
    if (name === "T") return types.of(about ?? type);
    if (all) return codes.slice(+name).map(({ text }) => text).join(", ");
    const isArgument = /(, |[([{])$/.test(form.slice(0, at)) && /^[,)\]}]/.test(form.slice(at + whole.length));
    return isArgument ? codes[+name].text : atLevel(codes[+name], POSTFIX);
  });
  const isBase = type.length === 1 && "shape" in type[0] && types.isNamed(type[0].shape) && form !== "$0[$1]" &&
    !form.includes("must");
  if (isBase) return cast(types.of(type), primary(text));
  return { text, level: /^[!-]/.test(form) ? UNARY : POSTFIX };
}

function emitCallable(writer: Writer, callable: Callable): Code {
  const scope = writer.output.storage.scopeOf(callable);
  return primary(
    `js::Function{${writer.output.types.numberOf(callable)}, ${scope ? writer.pointerTo(scope) : "nullptr"}}`,
  );
}

function emitCall(writer: Writer, { instance, hasClosure, operands }: TermOf<"call">): Code {
  const { output } = writer;
  const scope = !findsScope(instance) &&
    output.storage.scopeOf({ kind: "closure", node: instance.node, owner: instance.parent! });
  const isPassed = (term: Term, i: number): boolean => hasClosure && !i ? !!scope : !output.storage.isUnit(term.type);
  const codes = emitOperands(
    writer,
    operands,
    (term, i) => isPassed(term, i) ? emitArgument(writer, term) : (emitEffect(writer, term), primary("{}")),
  );
  if (scope && hasClosure) codes[0] = cast(`${scope.piece.token}*`, primary(`${atLevel(codes[0], POSTFIX)}.scope`));
  const passed = codes.filter((_, i) => isPassed(operands[i], i)).map(({ text }) => text);
  const callee = output.functionOf(instance);
  if (scope && !hasClosure) passed.unshift(writer.pointerTo(scope));
  return primary(`${callee}(${passed.join(", ")})`);
}

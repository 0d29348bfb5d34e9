/** Emits operators and conditionals. */
import type { Term } from "../infer/terms.ts";
import { atomOf, isNullish, only, present, type Type } from "../infer/types.ts";
import { atLevel, binary, cast, type Code, CONDITIONAL, literal, negation, primary, unary } from "./code.ts";
import { converted } from "./conversions.ts";
import { emitArgument, emitEffect, emitOperands, emitValue, type TermOf } from "./expressions.ts";
import { emitIf } from "./statements.ts";
import type { Writer } from "./writer.ts";

function emitLogical(writer: Writer, operator: string, [left, right]: Term[]): Code {
  const first = emitValue(writer, left);
  let second!: Code;
  const lines = writer.block(() => second = emitValue(writer, right));
  if (!lines.length) return binary(first, operator, second);
  const result = primary(writer.declare("bool", unusedIn(lines, "holds"), first));
  emitIf(writer, operator === "&&" ? result : negation(result), [...lines, `${result.text} = ${second.text};`], []);
  return result;
}

/** A name for a variable that `lines`, which are already written, will not hide. */
function unusedIn(lines: string[], wish: string): string {
  const text = lines.join();
  let name = wish;
  for (let count = 2; new RegExp(`\\b${name}(\\b|_)`).test(text); count++) name = `${wish}${count}`;
  return name;
}

export function emitOperator(writer: Writer, term: TermOf<"operator">, narrowed?: string): Code {
  const { types, pieces } = writer.output;
  const { operator, operands } = term;
  if (operator === "&&" || operator === "||") return emitLogical(writer, operator, operands);
  const codes = emitOperands(writer, operands, (operand) => emitValue(writer, operand));
  if (operator === "!") return negation(codes[0]);
  if (/^[<>]=?$/.test(operator)) {
    if (atomOf(operands[0].type, "string")) pieces.features.add("order(");
    if (operands.some(({ type }) => type.some(isNullish))) pieces.features.add("has_value(");
  }
  const working = narrowed ?? (term.working && types.of(term.working));
  if (term.isChecked && operator === "*") return primary(`js::mul<Num>(${codes[0].text}, ${codes[1].text})`);
  if (term.isChecked) return primary(`js::exact<Num>(${binary(codes[0], operator, codes[1]).text})`);
  const isBig = !!only(term.type, "bigint");
  const widen = (i: number): void => {
    const operand = operands[i];
    if (types.of(operand.type) === working) return;
    codes[i] = operand.kind === "constant"
      ? literal(operand.value, working!, operand.spelling)
      : cast(working!, codes[i]);
  };
  if (isBig) {
    widen(0);
    const isShiftCount = operator === ">>" && working !== "BigInt";
    if (operands[1] && !isShiftCount) widen(1);
  } else if (working && operands.every(({ type }) => types.of(type) !== working)) {
    widen(operands[1]?.kind === "constant" && !/<<|>>/.test(operator) ? 1 : 0);
  }
  const code = codes.length === 1 ? unary(operator, codes[0]) : binary(codes[0], operator, codes[1]);
  return isBig && types.of(term.type) !== working ? cast(types.of(term.type), code) : code;
}

export function emitConversion(writer: Writer, { operands: [value], type }: TermOf<"convert">): Code {
  const { types } = writer.output;
  const target = types.of(type);
  if (value.kind === "constant" && type.length === 1 && /number|bigint/.test(type[0].kind) && target !== "int") {
    return literal(value.value, target, value.spelling);
  }
  // One operation on two ints whose result is declared an int needs no wider type.
  const isSmall = value.kind === "operator" && "+-*".includes(value.operator) && !value.isChecked &&
    value.operands.every((operand) => types.of(operand.type) === "int");
  if (target === "int" && isSmall) return emitOperator(writer, value, "int");
  return converted(types, emitValue(writer, value), value.type, type);
}

export function emitConditional(writer: Writer, { operands: [test, ...branches], type }: TermOf<"conditional">): Code {
  const { types } = writer.output;
  const condition = emitValue(writer, test);
  // Where one branch has the right type, C++ converts a plain number in the other.
  const isNumber = (given: Type): boolean => !!only(given, "number") && present(type).length === type.length;
  const hasExact = branches.some((branch) =>
    types.of((branch.kind === "convert" ? branch.operands[0] : branch).type) === types.of(type)
  );
  const values: (Code | undefined)[] = [];
  const blocks = branches.map((branch) =>
    writer.block(() => {
      if (!branch.type.length) return values.push(undefined), emitEffect(writer, branch);
      values.push(hasExact && isNumber(branch.type) ? emitArgument(writer, branch) : emitValue(writer, branch));
    })
  );
  if (values[0] && values[1] && blocks.every((lines) => !lines.length)) {
    return {
      text: `${atLevel(condition, CONDITIONAL + 1)} ? ${values[0].text} : ${values[1].text}`,
      level: CONDITIONAL,
    };
  }
  const result = writer.declare(types.of(type), unusedIn(blocks.flat(), "chosen"));
  const [then, otherwise] = blocks.map((lines, i) => values[i] ? [...lines, `${result} = ${values[i].text};`] : lines);
  emitIf(writer, condition, then, otherwise);
  return primary(result);
}

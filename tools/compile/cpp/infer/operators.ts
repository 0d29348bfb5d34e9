/** Chooses what an operator means from the kinds of its operands. */
import { type Expression, type ExpressionOf, isNullishLiteral, Use } from "../syntax/tree.ts";
import { arithmetic, negated } from "./arithmetic.ts";
import { bigArithmetic, bigUnary } from "./bigints.ts";
import { callMethod, hasMethod, instanceOf } from "./classes.ts";
import { equality, ordering } from "./comparisons.ts";
import { byKind, isKind, toBoolean, toInt32, toNumber, toPrintable, toText } from "./conversions.ts";
import type { Frame } from "./frame.ts";
import { typeName } from "./narrowing.ts";
import { guardReads } from "./neighbours.ts";
import { deleteProperty, hasProperty } from "./objects.ts";
import { rangeOf, spanning } from "./ranges.ts";
import { conditional, constant, convert, native, not, operator, sequence, type Term } from "./terms.ts";
import {
  type Atom,
  atomOf,
  BOOLEAN,
  Grade,
  isNullish,
  isPrimitive,
  join,
  knownValue,
  only,
  present,
  STRING,
  type Type,
  typeOfConstant,
  UNDEFINED,
  whole,
} from "./types.ts";

/** The term of an expression as a condition. It may have no value. */
export function inferCondition(frame: Frame, expression: Expression): Term {
  if (expression.kind !== "logical" || (expression.operator !== "&&" && expression.operator !== "||")) {
    return toBoolean(frame.infer(expression, Use.Condition));
  }
  const left = inferCondition(frame, expression.left);
  const decisive = expression.operator === "||";
  if (!left.type.length || knownValue(left.type) === decisive) return left;
  const right = frame.assuming(expression.left, !decisive, () => inferCondition(frame, expression.right));
  if (knownValue(left.type) === !decisive) return sequence(left, right);
  if (!right.type.length) return conditional(decisive ? left : not(left), constant(decisive), right);
  return operator(expression.operator, join(typeOfConstant(decisive), right.type), left, right);
}

/** `test ? then : otherwise`, with only the branches that can be taken. */
export function choose(test: Term, then: () => Term, otherwise: () => Term): Term {
  const known = knownValue(test.type);
  if (!test.type.length) return test;
  return known === undefined ? conditional(test, then(), otherwise()) : sequence(test, known ? then() : otherwise());
}

export function inferUnary(frame: Frame, { operator, operand }: ExpressionOf<"unary">): Term {
  switch (operator) {
    case "!":
      return not(frame.operand(inferCondition(frame, operand)));
    case "void":
      return sequence(frame.value(operand, Use.Spare), constant(undefined));
    case "delete":
      return deleteProperty(frame, operand);
    case "typeof":
      return byKind(
        frame,
        frame.value(operand, Use.Tested),
        (value, atom) => sequence(value, constant(typeOf(frame, atom))),
      );
    case "+":
      return toNumber(frame, frame.value(operand, Use.Spare), true);
  }
  if (operator === "~" && operand.kind === "unary" && operand.operator === "~") {
    const value = orZero(frame.value(operand.operand, Use.Compared));
    return only(value.type, "bigint") ? value : toInt32(frame, value);
  }
  return byKind(
    frame,
    frame.present(operator === "~" ? orZero(frame.value(operand, Use.Compared)) : frame.value(operand)),
    (value, { kind }) => {
      if (kind === "bigint") return bigUnary(operator, value);
      if (operator === "-") return negated(toNumber(frame, value));
      const bits = toInt32(frame, value);
      return {
        kind: "operator",
        operator,
        operands: [bits],
        type: whole(rangeOf("-", spanning(-1n), only(bits.type, "number")!)),
      };
    },
  );
}

function typeOf(frame: Frame, atom: Atom): string {
  const [callable] = atom.kind === "function" ? atom.callables : [];
  if (callable?.kind !== "builtin") return typeName(atom);
  if (/^(require|BigInt|Array|Map|Set)$/.test(callable.path)) return "function";
  if (/^(process|console|module|exports|Math|JSON|globalThis)$/.test(callable.path)) return "object";
  if (/^(Bun|readline|print)$/.test(callable.path)) return "undefined";
  return frame.refuse(`\`typeof ${callable.path}\` depends on the runtime; keep just the branch that you need`);
}

/** `typeof term === name`. */
function hasType(frame: Frame, term: Term, name: unknown): Term {
  const atoms = term.type.filter((atom) => typeOf(frame, atom) === name);
  if (!atoms.length || atoms.length === term.type.length) return sequence(term, constant(atoms.length > 0));
  const value = atoms.length > 1 ? frame.hold(term) : term;
  return atoms.map((atom) => isKind(value, atom)).reduce((a, b) => operator("||", BOOLEAN, a, b));
}

/** A number, with 0 for undefined and null. */
function orZero(term: Term): Term {
  if (!present(term.type).length) return sequence(term, constant(0));
  if (!only(present(term.type), "number") || term.type.length === 1) return term;
  return native("js::value_or<$T>($0, 0)", join(present(term.type), typeOfConstant(0)), term);
}

function inferComparison(frame: Frame, { operator, left, right }: ExpressionOf<"binary">): Term {
  if (/^[<>]/.test(operator)) {
    return ordering(frame, operator, frame.value(left, Use.Compared), frame.value(right, Use.Compared));
  }
  const use = isNullishLiteral(left) || isNullishLiteral(right) ? Use.Tested : Use.Compared;
  const test = left.kind === "unary" && left.operator === "typeof" && right.kind === "constant"
    ? hasType(frame, frame.value(left.operand, Use.Tested), right.value)
    : equality(frame, frame.value(left, use), frame.value(right, use), operator.length === 2);
  return operator[0] === "!" ? not(test) : test;
}

export function inferBinary(frame: Frame, expression: ExpressionOf<"binary">): Term {
  const { operator, left, right } = expression;
  if (/^([=!]==?|[<>]=?)$/.test(operator)) {
    return guardReads(frame, expression, () => inferComparison(frame, expression));
  }
  if (operator === "instanceof") return instanceOf(frame, frame.value(left, Use.Tested), frame.value(right));
  if (operator === "in") return hasProperty(frame, frame.value(left), frame.value(right));
  if (operator === "|" && right.kind === "constant" && right.value === 0) {
    return applyOperator(frame, "|", orZero(frame.value(left, Use.Compared)), constant(0));
  }
  return applyOperator(frame, operator, frame.value(left), frame.value(right));
}

/** Whether `+` makes text of a value of this kind. */
function addsAsText(atom: Atom): boolean {
  return atom.kind === "string" ||
    (!isPrimitive(atom) && !(atom.kind === "object" && hasMethod(atom.shape, "valueOf")));
}

/** An arithmetic or bit operator, on operands of any kinds. */
export function applyOperator(frame: Frame, sign: string, left: Term, right: Term): Term {
  if (sign === "+" && (left.type.every(addsAsText) || right.type.every(addsAsText))) {
    if (left.kind === "constant" && right.kind === "constant") return constant(`${left.value}${right.value}`);
    frame.holdBeforeConversion();
    return native(
      "$0 + $1",
      STRING,
      ...[left, right].map((side) =>
        toText(
          frame,
          only(side.type, "object") && !addsAsText(side.type[0]) ? callMethod(frame, side, "valueOf", []) : side,
        )
      ),
    );
  }
  const defined = (term: Term): Term => atomOf(term.type, "null") ? term : frame.present(term);
  if (left.type.length > 1 || right.type.length > 1) {
    const [a, b] = [defined(left), defined(right)];
    if (a.type.length === 1 && b.type.length === 1) return applyOperator(frame, sign, a, b);
    frame.holdOperands();
    return byKind(frame, a, (x) => byKind(frame, b, (y) => applyOperator(frame, sign, x, y)));
  }
  if (only(left.type, "bigint") && only(right.type, "bigint") && sign !== ">>>") {
    return bigArithmetic(sign, left, right);
  }
  return arithmetic(frame, sign, toNumber(frame, left), toNumber(frame, right));
}

export function inferTemplate(frame: Frame, { parts }: ExpressionOf<"template">): Term {
  // Each part becomes text before the next is evaluated, which might change it.
  const texts = parts.map((part) =>
    frame.operand(frame.at(part, () => toPrintable(frame, frame.value(part, shownUse(part)))))
  );
  return texts.length === 1 ? toText(frame, texts[0]) : native("js::concat($0*)", STRING, ...texts);
}

/** What is printed may be undefined, unless it is plainly an item of an array. */
export function shownUse({ kind }: { kind: string }): Use {
  return kind === "index" ? Use.Strict : Use.Spare;
}

export function inferLogical(frame: Frame, expression: ExpressionOf<"logical">, use: Use): Term {
  const { operator: sign } = expression;
  const left = frame.value(expression.left, Use.Tested);
  const right = (): Term => frame.infer(expression.right, use);
  const isLogic = sign === "&&" || sign === "||";
  const kept: Type = sign === "&&"
    ? left.type.filter(isPrimitive).map((atom) => atom.kind === "boolean" ? typeOfConstant(false)[0] : atom)
    : left.type.filter((atom) => sign === "default" ? atom.kind !== "undefined" : !isNullish(atom));
  const known = isLogic ? knownValue(toBoolean(left).type) : undefined;
  if (!kept.length || known === (sign === "&&")) return sequence(left, right());
  if (isLogic ? known !== undefined : kept.length === left.type.length) return left;
  const other = right();
  if (isLogic && only(left.type, "boolean") && only(other.type, "boolean")) return operator(sign, BOOLEAN, left, other);
  const atom = kept.length === 1 && isPrimitive(kept[0]) && !isNullish(kept[0]) && only(other.type, kept[0].kind)
    ? kept[0]
    : undefined;
  const isZero = sign === "||" && atom?.kind === "number" && atom.grade === Grade.Whole && knownValue(other.type) === 0;
  if (atom && other.kind === "constant" && left.type.length > 1 && (!isLogic || isZero)) {
    const type = join(kept, other.type);
    return native("js::value_or<$T>($0, $1)", type, left, convert(other, type));
  }
  frame.holdOperands();
  const test = isLogic
    ? toBoolean(left)
    : native(sign === "??" ? "js::is_present($0)" : "!js::is_undefined($0)", BOOLEAN, left);
  return sign === "&&" ? conditional(test, other, convert(left, kept)) : conditional(test, convert(left, kept), other);
}

/** Evaluates `term` for its effects alone. */
export function discard(term: Term): Term {
  return term.type.length && term.type !== UNDEFINED ? sequence(term, constant(undefined)) : term;
}

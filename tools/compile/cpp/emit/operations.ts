/** The C++ for each instruction that has no blocks and does not jump. */
import { type Instruction, type Scope } from "../ir/ir.ts";
import * as K from "../ir/kinds.ts";
import { type Parameter, PRIMITIVES } from "../ir/primitives.ts";
import { join, shapeOf } from "../ir/types.ts";
import { writeBigint } from "./bigints.ts";
import { apply, atLevel, cast, type Code, negation, POSTFIX, primary } from "./code.ts";
import { writeContainer } from "./containers.ts";
import { exactly, type Expression, kindConstant, passed, typed } from "./conversions.ts";
import { bytesLiteral, stringLiteral } from "./literals.ts";
import { printable, related, toInteger, writeNumber, writeRelation } from "./numbers.ts";
import { isPlainClosure, writeClosure, writeObject } from "./objects.ts";
import {
  BIG,
  BOOL,
  DOUBLE,
  I64,
  INT,
  isOptional,
  MIXED,
  NULLISH,
  optional,
  plain,
  type Representation,
  STRING,
} from "./representation.ts";
import { viewed } from "./schedule.ts";
import type { Writer } from "./writer.ts";

const STATE_TESTS = new Map([[K.UNDEFINED, "is_undefined"], [K.NULL, "is_null"], [K.ABSENT, "is_absent"]]);
const RESULTS: Record<string, Representation> = { integer: I64, double: DOUBLE, fraction: DOUBLE, bigint: BIG };

function withOpposite(yes: Code, no: Code): Expression {
  return typed({ ...yes, opposite: { ...no, opposite: yes } }, BOOL);
}

function writeKindTest(value: Expression, all: number, kinds: number): Expression {
  const [these, others] = [all & kinds, all & ~kinds];
  if (!these || !others) return typed(primary(`${!!these}`), BOOL);
  if (these === (all & K.NULLISH)) return withOpposite(apply("js::is_nullish", value), apply("js::is_present", value));
  if (others === (all & K.NULLISH)) return withOpposite(apply("js::is_present", value), apply("js::is_nullish", value));
  const test = (wanted: number): Code => {
    if (STATE_TESTS.has(wanted)) return apply(`js::${STATE_TESTS.get(wanted)}`, value);
    const mask = K.eachKind(wanted).length > 1
      ? `0x${wanted.toString(16)}`
      : `1 << ${atLevel({ text: kindConstant(wanted), level: wanted & K.TYPED ? 0 : POSTFIX }, POSTFIX)}`;
    return apply("js::is", value, mask);
  };
  const asksOthers = value.as.kind === MIXED
    ? K.eachKind(others).length < K.eachKind(these).length
    : these & ~K.NULLISH;
  return typed(asksOthers ? negation(test(others)) : test(these), BOOL);
}

function writeEquality(w: Writer, one: Instruction): Expression {
  const [left, right] = one.operands;
  const type = join(left.type, right.type);
  const kind = type.kinds & ~K.NULLISH;
  const isNumeric = (kind === K.NUMBER || kind === K.BIGINT) && !!(left.type.kinds & right.type.kinds & kind);
  if (isNumeric && (one.op === "equal" || kind === K.BIGINT)) return writeRelation(w, one, "==");
  const [a, b] = one.operands.map((operand) => w.take(operand));
  // The passes may have found that one side is always undefined or null, and the other never.
  if ([a, b].some(({ as }) => !as.kind) && [a, b].some(({ as }) => as.kind > 0 && !isOptional(as))) {
    return typed(primary(`((void)(${a.text}), (void)(${b.text}), false)`), BOOL);
  }
  const as = isNumeric ? undefined : w.emission.layout.of(type, one);
  const [x, y] = [a, b].map((side) => as?.kind === MIXED ? exactly(side, as) : side);
  return one.op === "same" && kind & K.NUMBER ? typed(apply("js::same", x, y), BOOL) : related(x, "==", y, true);
}

function writePrimitive(w: Writer, one: Instruction): Expression {
  const { parameters, result, throws, method } = PRIMITIVES[one.key!];
  const operandFor = (parameter: Parameter, value: Expression): Code => {
    if (parameter === "integer") return toInteger(value);
    if (parameter === "int32") return value.as.cpp === "double" ? apply("js::int32", value) : exactly(value, INT);
    const isShown = one.key === "display" && value.as.kind === K.BIGINT;
    return parameter === "bigint" || isShown ? exactly(value, isOptional(value.as) ? optional(BIG) : BIG) : value;
  };
  const textFor = ({ op, constant }: Instruction): Code | undefined =>
    op === "constant" && /^(print|display|fail)$/.test(one.key!) && typeof constant === "string" &&
      /^[\n -~]*$/.test(constant)
      ? primary(bytesLiteral(constant))
      : undefined;
  const isPrint = one.key === "print" || one.key === "display";
  const operands = [
    ...one.operands.map((operand, i) =>
      textFor(operand) ??
        operandFor(parameters[i] ?? parameters.at(-1), isPrint ? printable(w, operand) : w.take(operand))
    ),
    ...throws ? w.line : [],
  ];
  const name = `js::${one.key!.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`)}`;
  const code = method
    ? apply(`${atLevel(operands[0] as Code, POSTFIX)}.${method}`, ...operands.slice(1))
    : apply(name, ...operands);
  const as = w.emission.layout.ofValue(one);
  if (result === "strings") {
    return typed(as.cpp === "Array<String>" ? code : apply(`js::converted<${as.cpp}>`, code), as);
  }
  if (one.guesses) {
    return result === "bigint"
      ? typed(apply("js::fit64", code), plain(K.BIGINT, "i64"))
      : typed(apply("js::whole", code), I64);
  }
  return typed(code, RESULTS[result] ?? (as.kind === K.NUMBER ? INT : as));
}

function writeCall(w: Writer, one: Instruction): Expression {
  const { emission } = w;
  const fn = one.target!;
  const [callee, ...values] = one.operands.map((operand) => w.take(operand));
  const made = viewed(one.operands[0]);
  const isAtHand = isPlainClosure(made) && made.closure === fn.closure;
  const scope = fn.isCoroutine || emission.scopeOf(fn);
  const pointer = primary(`${atLevel(callee, POSTFIX)}.scope`);
  const { record } = fn.closure ?? {};
  const struct = scope && record && !fn.closure!.isStatic && emission.layout.struct(record.find());
  const captured = struct
    ? primary(
      `${atLevel(cast(`${struct.declaration.token}*`, pointer), POSTFIX)}->${
        struct.members.find(({ role }) => role === "scope")!.name
      }`,
    )
    : pointer;
  const holder = scope &&
    (scope === true ? emission.frames.get(fn.closure!)! : emission.record(scope)).declaration.token;
  const operands = [
    ...holder ? [isAtHand ? w.pointerTo(scope as Scope) : cast(`${holder}*`, captured)] : [],
    ...values.map((value, i) => passed(value, emission.ofVariable(fn.parameters[i]))),
    ...emission.takesLine.has(fn) ? [w.line[0] ?? "__LINE__"] : [],
  ];
  const code = typed(
    apply(emission.functionToken(fn), ...operands),
    fn.hasResult ? emission.layout.of(fn.result.type, fn) : NULLISH,
  );
  return fn.hasResult && w.schedule.uses.has(one) ? w.narrowed(code, one) : code;
}

/** A check that gives its operand with fewer kinds. */
function writeCheck(w: Writer, one: Instruction): Expression {
  const value = w.take(one.operands[0]);
  const stripped = isOptional(value.as) ? plain(value.as.kind, value.as.base) : value.as;
  if (one.op === "checked") {
    const key = one.key === undefined ? [] : [stringLiteral(one.key)];
    return typed(apply("js::checked", value, ...key, ...w.line), stripped);
  }
  if (!one.type.kinds) return typed(apply("js::start_over", "__LINE__"), NULLISH);
  return one.type.kinds & K.NULLISH
    ? typed(apply("js::expect", value), value.as)
    : typed(apply("js::must", value), stripped);
}

/** The expression for an instruction; or nothing, if it has written its own statements. */
export function writeOperation(w: Writer, one: Instruction): Expression | undefined {
  const { op, operands: [first] } = one;
  const { layout } = w.emission;
  const narrowed = (expression: Expression): Expression =>
    one.type.kinds && w.schedule.uses.has(one) ? w.narrowed(expression, one) : expression;
  switch (op) {
    case "load":
      return w.narrowed(w.variable(one.variable!), one);
    case "call":
      return writeCall(w, one);
    case "primitive":
      return writePrimitive(w, one);
    case "is":
      return writeKindTest(w.take(first), first.type.kinds, one.kinds!);
    case "truthy": {
      const value = w.take(first);
      return /^(int|[iu]64|i128)$/.test(value.as.cpp)
        ? typed(negation(related(value, "==", primary("0"), true)), BOOL)
        : typed(apply("js::truthy", value), BOOL);
    }
    case "not":
      return typed(negation(w.take(first)), BOOL);
    case "concat":
      return typed(
        apply(one.operands.length > 1 ? "js::concat" : "js::text", ...one.operands.map((part) => printable(w, part))),
        STRING,
      );
    case "expect":
    case "checked":
      return narrowed(writeCheck(w, one));
    case "defined": {
      const value = w.take(first);
      return narrowed(typed(apply("js::defined", value), value.as));
    }
    case "reinterpret":
      return typed(w.take(first), layout.ofValue(one));
    case "guess":
      return typed(apply("js::guess", w.take(first)), NULLISH);
    case "noteThrow":
      return typed(apply("js::note_throw", ...w.line), NULLISH);
    case "isFailure":
      return typed(primary("js::is_failure"), BOOL);
    case "toNumber": {
      const value = w.take(first);
      const number = apply(
        first.type.kinds & K.STRING || value.as.kind === MIXED ? "js::number" : "js::numeric",
        value,
      );
      if (one.guesses) {
        return typed(
          value.as.cpp === "String" ? apply("js::whole_number", value) : apply("js::whole", number),
          I64,
        );
      }
      return value.as.cpp === "bool" ? typed(cast("int", value), INT) : typed(number, DOUBLE);
    }
    case "orZero": {
      const value = w.take(first);
      return typed(apply("js::or_zero", value), value.as.kind ? plain(K.NUMBER, value.as.base) : INT);
    }
    case "isInteger":
      return typed(apply("js::is_integer", w.take(first)), BOOL);
    case "compare":
      return writeRelation(w, one, one.key!);
    case "equal":
    case "same":
      return writeEquality(w, one);
    case "isClosure":
      return related(
        primary(`${atLevel(w.take(first), POSTFIX)}.code`),
        "==",
        primary(`${w.emission.codeOf(one.closure!)}`),
        true,
      );
    case "closure":
      return writeClosure(w, one);
    case "newArray":
      return (shapeOf(one.type, K.ARRAY).tuple ? writeObject : writeContainer)(w, one);
    case "newObject":
    case "record":
    case "extension":
    case "table":
    case "hasPrototype":
    case "getPrototype":
    case "setPrototype":
    case "getField":
    case "setField":
      return writeObject(w, one);
  }
  if (/Array$|[iI]tem$|Table$|^(length|has|put|push|newTyped)$/.test(op)) return writeContainer(w, one);
  return (one.type.kinds === K.BIGINT ? writeBigint : writeNumber)(w, one);
}

/** `Math`, `Number` and `BigInt`, and the functions of `podium/host/numbers.ts`. */
import { Use } from "../../syntax/tree.ts";
import { arithmetic, asReal, folded, graded, isConstant, numberOf } from "../arithmetic.ts";
import { wrapped } from "../bigints.ts";
import { callPrelude, valueOf } from "../calls.ts";
import { asList, extended, itemsOf, mapped, newList, storeItem } from "../collections.ts";
import { byKind, pinned, quotientIn, toBoolean, toInt32, toInteger, toNumber, toText } from "../conversions.ts";
import { clamped, INT128, INT32, magnitude, rangeOf, spanning, unsigned } from "../ranges.ts";
import { about, constant, convert, native, reading, sequence, type Term, writing } from "../terms.ts";
import {
  BIGINT,
  bigint,
  BOOLEAN,
  Grade,
  INT,
  isTyped,
  join,
  knownValue,
  LIKELY,
  only,
  REAL,
  STRING,
  WHOLE,
  whole,
} from "../types.ts";
import { type Call, type Library, named } from "./call.ts";

/** `Math.floor` and its kin. */
function rounded(call: Call, name: "floor" | "ceil" | "trunc" | "round"): Term {
  const value = call.number(0);
  const { grade, value: known } = numberOf(value);
  if (grade === Grade.Whole) return value;
  if (isConstant(value)) return constant(Math[name](known!) + 0);
  const [a, b] = (name !== "round" && quotientIn(value)) || [];
  const isRoot = value.kind === "native" && value.form.startsWith("std::sqrt(") &&
    numberOf(value.operands[0]).grade !== Grade.Real;
  if (!a) return native(`js::${name}<Num>($0)`, isRoot ? graded(Grade.Likely, unsigned(27)) : LIKELY, value);
  const [x, y] = [numberOf(a), numberOf(b)];
  const { lo, hi } = rangeOf("/", x, y);
  // Rounding takes a quotient no further from zero than its dividend.
  const reach = spanning(-magnitude(x), magnitude(x));
  if (x.grade !== Grade.Whole || y.grade !== Grade.Whole || y.lo <= 0n) {
    return native(
      `js::${name}_div<Num>($0, $1)`,
      graded(Grade.Likely, clamped({ lo: lo < 0n || x.lo < 0n || y.lo < 0n ? lo - 1n : lo, hi: hi + 1n }, reach)),
      a,
      folded(b),
    );
  }
  const working = join(a.type, b.type);
  if (name === "trunc" || (name === "floor" && x.lo >= 0n)) {
    return { kind: "operator", operator: "/", operands: [a, folded(b)], working, type: whole({ lo, hi }) };
  }
  if (name === "floor") {
    return about(
      working,
      native("js::floor_div_positive<$T>($0, $1)", whole(clamped({ lo: lo - 1n, hi }, reach)), a, folded(b)),
    );
  }
  return native("-js::floor_div_positive<i64>(-i64($0), $1)", whole(clamped({ lo, hi: hi + 1n }, reach)), a, folded(b));
}

/** `Math.min` or `Math.max`. */
function extreme(call: Call, name: "least" | "greatest"): Term {
  const { frame } = call;
  const numbers = call.rest().map((item) => {
    if (item.kind !== "spread") return toNumber(frame, valueOf(frame, item));
    let list = frame.present(item.value as Term);
    const isList = list.type.length === 1 && (only(list.type, "array") || isTyped(list.type[0].kind));
    if (!isList || !only(asList(list).item, "number")) {
      const shape = newList(frame, "numbers");
      storeItem(frame, shape.type, constant(0));
      list = extended(
        frame,
        shape,
        undefined,
        mapped(frame, itemsOf(frame, list), ([value]) => toNumber(frame, value)).source,
      );
    }
    return reading(
      `js::${name}_of<$T>($0)`,
      graded(Math.max(Grade.Likely, only(asList(list).item, "number")!.grade)),
      list,
    );
  });
  if (numbers.length < 2) return numbers[0] ?? constant(name === "least" ? Infinity : -Infinity);
  const all = numbers.map(({ type }) => type).reduce(join);
  const pick = (end: "lo" | "hi"): bigint =>
    spanning(...numbers.map((number) => numberOf(number)[end]))[name === "least" ? "lo" : "hi"];
  const { grade } = only(all, "number")!;
  return about(
    all,
    native(
      `js::${name}<$T>($0*)`,
      graded(grade, { lo: pick("lo"), hi: pick("hi") }),
      ...numbers,
    ),
  );
}

function toBigInt(call: Call): Term {
  const { frame } = call;
  return byKind(frame, frame.present(call.value(0)), (value, atom) => {
    if (atom.kind === "bigint") return value;
    if (atom.kind === "boolean") return native("i64($0)", bigint(unsigned(1)), value);
    if (value.kind === "constant" && /^-?\d+$/.test(`${value.value}`)) return constant(BigInt(value.value!));
    if (atom.kind !== "number") return native("js::parse_bigint($0)", BIGINT, toText(frame, value));
    if (isConstant(value) && Number.isInteger(atom.value)) return constant(BigInt(atom.value!));
    if (atom.grade === Grade.Whole) return native("i64($0)", bigint(atom), value);
    return atom.grade === Grade.Likely
      ? native("js::to_i128($0)", bigint(INT128), value)
      : native("js::to_bigint($0)", BIGINT, value);
  });
}

function parse(call: Call, name: string): Term {
  const { frame } = call;
  const value = call.value(0, Use.Spare);
  const radix = name === "parseInt" && call.has(1) ? [toInt32(frame, call.value(1))] : [];
  const atom = only(value.type, "number");
  if (atom?.grade === Grade.Whole && !radix.length) return value;
  const number = native(`js::${name}<Num>($0*)`, LIKELY, toText(frame, value), ...radix);
  return name === "parseFloat" ? asReal(number) : number;
}

/** A test that is false of anything but a number. */
function numberTest(form: string): Library[string] {
  return (call) =>
    byKind(
      call.frame,
      call.value(0, Use.Compared),
      (value, { kind }) => kind === "number" ? native(form, BOOLEAN, value) : sequence(value, constant(false)),
    );
}

function int(call: Call, i: number): Term {
  return call.frame.present(pinned(call.frame, call.number(i), "int"));
}

export const NUMBER_FUNCTIONS: Library = {
  ...named("Math.floor Math.ceil Math.trunc Math.round", (path) => (call) => rounded(call, path.slice(5) as "floor")),
  ...named(
    "sqrt exp expm1 log log2 log10 log1p sin cos tan asin acos atan sinh cosh tanh asinh acosh atanh".replace(
      /\w+/g,
      "Math.$&",
    ),
    (path) => (call) => native(`std::${path.slice(5)}($0)`, REAL, call.number(0)),
  ),
  "Math.cbrt": (call) => native("js::cbrt($0)", REAL, call.number(0)),
  "Math.atan2": (call) => native("std::atan2(double($0), $1)", REAL, call.number(0), call.number(1)),
  "Math.hypot": (call) =>
    native("js::hypot({$0*})", REAL, ...call.given.map((_, i) => native("double($0)", REAL, call.number(i)))),
  "Math.fround": (call) => native("double(float($0))", REAL, call.number(0)),
  "Math.pow": (call) => arithmetic(call.frame, "**", call.number(0), call.number(1)),
  "Math.min": (call) => extreme(call, "least"),
  "Math.max": (call) => extreme(call, "greatest"),
  "Math.abs": (call) => {
    const value = call.number(0);
    const atom = numberOf(value);
    return native(
      "js::abs<$T>($0)",
      graded(atom.grade, spanning(0n, magnitude(atom))),
      value,
    );
  },
  "Math.sign": (call) => {
    const value = call.number(0);
    return native(
      "js::sign($0)",
      graded(numberOf(value).grade, spanning(-1n, 1n)),
      value,
    );
  },
  ...named(
    "Math.imul host.mul",
    () => (call) =>
      native("js::imul($0, $1)", INT, toInt32(call.frame, call.value(0)), toInt32(call.frame, call.value(1))),
  ),
  ...named(
    "Math.clz32 host.leadingZeros",
    () => (call) => native("js::clz32($0)", whole(spanning(0n, 32n)), toInt32(call.frame, call.value(0))),
  ),
  "Math.random": () => writing("js::random()", REAL),
  Number: (call) => call.given.length ? toNumber(call.frame, call.value(0, Use.Spare), true) : constant(0),
  Boolean: (call) => toBoolean(call.value(0, Use.Condition)),
  ...named(
    "parseInt parseFloat Number.parseInt Number.parseFloat",
    (path) => (call) => parse(call, path.replace("Number.", "")),
  ),
  isNaN: (call) => native("std::isnan(double($0))", BOOLEAN, toNumber(call.frame, call.value(0, Use.Compared), true)),
  isFinite: (call) =>
    native("std::isfinite(double($0))", BOOLEAN, toNumber(call.frame, call.value(0, Use.Compared), true)),
  "Number.isNaN": numberTest("std::isnan(double($0))"),
  "Number.isFinite": numberTest("std::isfinite(double($0))"),
  "Number.isInteger": numberTest("js::is_integer($0)"),
  "Number.isSafeInteger": numberTest("js::is_safe_integer($0)"),
  BigInt: toBigInt,
  ...named("BigInt.asIntN BigInt.asUintN", (path) => (call) => {
    const [bits, value] = [toInteger(call.frame, call.value(0)), call.frame.present(call.value(1))];
    return only(value.type, "bigint")
      ? wrapped(path.includes("Int", 7), bits, value)
      : call.frame.refuse(`${path} needs a bigint; convert with BigInt()`);
  }),

  "host.toInt": (call) => toInt32(call.frame, call.value(0)),
  "host.div": (call) => toInt32(call.frame, arithmetic(call.frame, "/", int(call, 0), int(call, 1))),
  "host.min": (call) => native("js::min<int>($0, $1)", INT, int(call, 0), int(call, 1)),
  "host.max": (call) => native("js::max<int>($0, $1)", INT, int(call, 0), int(call, 1)),
  "host.abs": (call) => native("js::abs<int>($0)", whole({ lo: 0n, hi: INT32.hi }), int(call, 0)),
  "host.trailingZeros": (call) => native("js::ctz32($0)", whole(spanning(0n, 32n)), toInt32(call.frame, call.value(0))),
  "host.countOnes": (call) =>
    native("js::count_ones($0)", whole(spanning(0n, 32n)), toInt32(call.frame, call.value(0))),
  "host.mulMod": (call) => {
    const [a, b, modulus] = [0, 1, 2].map((i) => toInteger(call.frame, call.value(i)));
    const { hi } = numberOf(modulus);
    return native("js::mul_mod($0, $1, $2)", hi > 0n ? whole(spanning(0n, hi - 1n)) : WHOLE, a, b, folded(modulus));
  },
};

export const NUMBER_METHODS: Library = {
  valueOf: ({ self }: Call) => self,
  toString: (call: Call) => {
    const { frame, self } = call;
    if (!call.has(0) || only(self.type, "boolean")) return toText(frame, self);
    const [form, value] = only(self.type, "bigint")
      ? ["js::text($0, $1)", convert(self, BIGINT)]
      : ["js::text_in_radix($0, $1)", self];
    return native(form, STRING, value, toInteger(frame, call.value(0)));
  },
  toFixed: (call) =>
    only(call.self.type, "number")
      ? native("js::toFixed($0*)", STRING, call.self, ...call.integers(0, 1))
      : call.frame.fail("toFixed is not a function"),
  ...named("toPrecision toExponential", (name) => (call) => {
    if (!call.has(0)) call.frame.refuse(`\`${name}\` has no number of digits; give it one`);
    return native(`js::${name}($0, $1)`, STRING, call.self, toInteger(call.frame, call.value(0)));
  }),
  toLocaleString: (call: Call) => {
    const isPlain = call.given.length < 2 && (!call.has(0) || /^en(-US)?$/.test(`${knownValue(call.value(0).type)}`));
    return isPlain
      ? callPrelude(call.frame, "withCommas", [call.self])
      : call.frame.refuse("`toLocaleString` has options or a locale other than en-US; leave them out");
  },
};

/** JavaScript's implicit conversions, and the way to treat a value that may be of several kinds. */
import type { Pin } from "../syntax/tree.ts";
import { asReal, isWhole, unchecked } from "./arithmetic.ts";
import { lambda } from "./callbacks.ts";
import { callMethod, hasMethod } from "./classes.ts";
import { asList } from "./collections.ts";
import type { Frame } from "./frame.ts";
import { clamped, INT32, INT64, SAFE, UINT64, unsigned, within } from "./ranges.ts";
import {
  about,
  conditional,
  constant,
  convert,
  native,
  operator,
  reading,
  sequence,
  stop,
  type Term,
} from "./terms.ts";
import {
  type Atom,
  atomOf,
  BIGINT,
  BOOLEAN,
  Grade,
  INT,
  isNullish,
  isPrimitive,
  isTyped,
  join,
  KINDS,
  knownValue,
  LIKELY,
  only,
  present,
  REAL,
  STRING,
  type Type,
  typeOfConstant,
  WHOLE,
  whole,
} from "./types.ts";

/** Whether `term`, which may be used freely, is of the kind of `atom`. */
export function isKind(term: Term, atom: Atom): Term {
  if (isNullish(atom)) return native(`js::is_${atom.kind}($0)`, BOOLEAN, term);
  if (present(term.type).length === 1) return native("js::is_present($0)", BOOLEAN, term);
  return native(`($0.kind == ${KINDS.indexOf(atom.kind)} /* ${atom.kind} */)`, BOOLEAN, term);
}

/**
 * Applies `each` to whichever kind `term` has when the program runs. Where it refuses only some kinds, those stop the
 * program: a test in the source has most likely ruled them out.
 */
export function byKind(frame: Frame, term: Term, each: (term: Term, atom: Atom) => Term): Term {
  const { branch } = frame;
  const apply = (value: Term, atom: Atom): Term => {
    frame.branch = `${branch} ${atom.kind}`;
    const result = each(value, atom);
    frame.branch = branch;
    return result;
  };
  if (term.type.length === 1) return apply(term, term.type[0]);
  const held = frame.hold(term);
  const results = held.type.map((atom) => frame.attempt(() => apply(convert(held, [atom]), atom)));
  const refusalIn = (result: Term): Term => result.kind === "sequence" ? refusalIn(result.operands.at(-1)!) : result;
  const isAccepted = results.some((result, i) => !isNullish(held.type[i]) && refusalIn(result).kind !== "refusal");
  return results.map((result) => {
    const last = refusalIn(result);
    return isAccepted && last.kind === "refusal" ? stop(last.message) : result;
  }).reduceRight((rest, result, i) => conditional(isKind(held, held.type[i]), result, rest));
}

/** `term` as a condition. */
export function toBoolean(term: Term): Term {
  const { type } = term;
  if (only(type, "boolean") || !type.length) return term;
  if (term.kind === "constant") return constant(!!term.value);
  const text = only(type, "string")?.value;
  if (text !== undefined) return sequence(term, constant(!!text));
  if (type.every(isNullish) || !type.some(isPrimitive)) return sequence(term, constant(!type.some(isNullish)));
  return isWhole(term) ? operator("!=", BOOLEAN, term, constant(0)) : native("js::truthy($0)", BOOLEAN, term);
}

/** `term` as a number. Undefined stops the program, unless the conversion is `explicit`, as in `Number(x)`. */
export function toNumber(frame: Frame, term: Term, explicit = false): Term {
  if (!explicit && !atomOf(term.type, "null")) term = frame.present(term);
  if (only(present(term.type), "string") && !atomOf(term.type, "null")) {
    return native("js::number<Num>($0)", LIKELY, term);
  }
  if (!term.type.every(isPrimitive)) frame.holdBeforeConversion();
  return byKind(frame, term, (value, atom) => {
    switch (atom.kind) {
      case "number":
        return value;
      case "boolean":
        return native("int($0)", whole(unsigned(1)), value);
      case "null":
        return sequence(value, constant(0));
      case "undefined":
        return sequence(value, native("js::whole<Num>(js::NaN)", LIKELY));
      case "bigint":
        if (!explicit) frame.fail("Cannot mix BigInt and other types, use explicit conversions");
        return within(atom, SAFE)
          ? native("$T($0)", whole(atom), value)
          : native("js::from_bigint<Num>($0)", LIKELY, value);
      case "object":
        if (hasMethod(atom.shape, "valueOf")) return toNumber(frame, callMethod(frame, value, "valueOf", []), explicit);
    }
    return native("js::number<Num>($0)", LIKELY, toText(frame, value));
  });
}

/** `term` as a count or a position. */
export function toInteger(frame: Frame, term: Term): Term {
  const number = toNumber(frame, term);
  return isWhole(number) ? number : native("js::integer($0)", WHOLE, number);
}

/** `term` as the operand of a bit operator. */
export function toInt32(frame: Frame, term: Term): Term {
  const number = toNumber(frame, term);
  const [atom, known] = [only(number.type, "number"), knownValue(number.type)];
  if (atom?.grade === Grade.Whole && within(atom, INT32)) return number;
  if (number.kind === "native" && number.form.startsWith("js::charCodeAt")) {
    return native("js::value_or<int>($0.code_or_undefined($1), 0)", whole(unsigned(16)), ...number.operands);
  }
  const quotient = quotientIn(number);
  if (quotient) {
    return about(join(quotient[0].type, quotient[1].type), native("js::int_div<$T>($0, $1)", INT, ...quotient));
  }
  if (number.kind === "operator" && number.operator === "*" && number.isChecked && number.operands.every(isWhole)) {
    return native("js::int_mul($0, $1)", INT, ...number.operands);
  }
  const isRounding = number.kind === "native" && /^js::(floor|ceil|round|trunc)</.test(number.form);
  return native(
    "js::int32($0)",
    typeof known === "number" ? typeOfConstant(known | 0) : INT,
    isRounding ? asReal(number) : number,
  );
}

/** The operands of `term`, if it divides numbers that are at least likely to be whole. */
export function quotientIn(term: Term): Term[] | undefined {
  const isQuotient = term.kind === "operator" && term.operator === "/" && only(term.type, "number");
  return isQuotient && term.operands.every(({ type }) => only(type, "number")!.grade !== Grade.Real)
    ? term.operands
    : undefined;
}

/** `term` as something that the runtime's `text` takes: any primitive will do. */
export function toPrintable(frame: Frame, term: Term): Term {
  const big = atomOf(term.type, "bigint");
  if (big && !within(big, INT64) && !within(big, UINT64)) term = convert(term, join(term.type, BIGINT));
  if (term.type.every(isPrimitive)) return term;
  frame.holdBeforeConversion();
  return byKind(frame, term, (value, atom) => {
    if (isPrimitive(atom)) return toText(frame, value);
    if (atom.kind === "Buffer") return reading("js::decodeText($0)", STRING, value);
    if (atom.kind === "array" || isTyped(atom.kind)) return joined(frame, value, constant(","));
    if (atom.kind === "object" && hasMethod(atom.shape, "toString")) {
      return toText(frame, callMethod(frame, value, "toString", []));
    }
    const name = { object: "Object", map: "Map", set: "Set" }[atom.kind as string];
    return name
      ? sequence(value, constant(`[object ${name}]`))
      : frame.refuse(`a ${atom.kind} is used as text; print its parts`);
  });
}

/** `term` as a string. */
export function toText(frame: Frame, term: Term): Term {
  const printable = toPrintable(frame, term);
  return only(printable.type, "string") ? printable : native("js::text($0)", STRING, printable);
}

/** `array.join(separator)`. */
export function joined(frame: Frame, array: Term, separator: Term): Term {
  const { item } = asList(array);
  const isPlain = item.every(isPrimitive) && !atomOf(item, "bigint");
  if (isPlain) return reading("$0.join($1)", STRING, array, separator);
  if (frame.branch.split("array").length > 8) {
    frame.refuse("an array that holds its own kind is used as text; print it in a loop");
  }
  const text = lambda(
    frame,
    [item],
    STRING,
    ([value]) => byKind(frame, value, (part, atom) => isNullish(atom) ? constant("") : toText(frame, part)),
  );
  return reading("js::texts_of($0, $1).join($2)", STRING, array, text, separator);
}

/** Makes a number what the annotation of its place demands. */
export function pinned(frame: Frame, term: Term, pin: Pin | undefined): Term {
  const atom = only(present(term.type), "number");
  if (!atom || typeof pin !== "string") return term;
  const withNullish = (type: Type): Type => join(term.type.filter(isNullish), type);
  if (pin === "float") return convert(asReal(term), withNullish([{ ...REAL[0], value: atom.value } as Atom]));
  if (atom.grade === Grade.Whole && within(atom, INT32)) return term;
  if (frame.analysis.mode.warns && term.type.length === 1) return native("js::checked_int($0)", INT, term);
  if (term.kind === "native" && /^js::(charCodeAt|floor|ceil|round|trunc)</.test(term.form)) {
    return toInt32(frame, term);
  }
  const exact = unchecked(term);
  const range = atom.grade === Grade.Whole && atom.lo === 0n ? clamped(atom, INT32) : INT32;
  return convert(exact, withNullish(whole(range)));
}

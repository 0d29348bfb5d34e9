/** Strings. */
import { Use } from "../../syntax/tree.ts";
import { graded } from "../arithmetic.ts";
import { callPrelude, valueOf } from "../calls.ts";
import { itemsOf, mapped, newList } from "../collections.ts";
import { toInt32, toInteger, toText } from "../conversions.ts";
import { unsigned } from "../ranges.ts";
import { constant, convert, native, type Term, writing } from "../terms.ts";
import { BOOLEAN, FOUND, Grade, INT, join, MISSING, only, STRING, whole } from "../types.ts";
import { type Call, type Library, named } from "./call.ts";
import { literalPattern, patternAt, replace } from "./regexps.ts";

function position(call: Call, i: number): Term {
  return call.has(i) ? toInteger(call.frame, call.value(i)) : constant(0);
}

function split(call: Call): Term {
  const { frame, self } = call;
  const source = literalPattern(call);
  const shape = newList(frame, "parts");
  shape.item.add(STRING);
  let parts: Term;
  if (source === "\\s+" || source === "\\s") parts = native(`$0.split_at_blanks(${source === "\\s+"})`, STRING, self);
  else if (!call.has(0)) parts = native("Array<String>{$0}", STRING, self);
  else {
    const separator = frame.present(call.value(0));
    parts = only(separator.type, "regexp")
      ? native("js::split($0, $1)", STRING, self, separator)
      : native("$0.split($1)", STRING, self, toText(frame, separator));
  }
  const limited = call.has(1)
    ? native("$0.slice(0, unsigned($1))", STRING, parts, toInt32(frame, call.value(1)))
    : parts;
  if (only(shape.itemType, "string") && !shape.hasHoles) return { ...limited, type: shape.type };
  // Other things have been put among the strings.
  const widened = mapped(frame, { source: limited, item: STRING }, ([item]) => convert(item, shape.itemType));
  return native("$T::from($0)", shape.type, widened.source);
}

export const STRING_METHODS: Library = {
  ...named("toString valueOf", () => ({ self }) => self),
  ...named(
    "trim trimStart trimEnd toUpperCase toLowerCase",
    (name) => ({ self }) => native(`$0.${name}()`, STRING, self),
  ),
  trimLeft: ({ self }) => native("$0.trimStart()", STRING, self),
  trimRight: ({ self }) => native("$0.trimEnd()", STRING, self),
  ...named(
    "slice substring substr",
    (name) => (call) => native(`$0.${name}($1*)`, STRING, call.self, ...call.integers(0, 2)),
  ),
  ...named("charAt repeat", (name) => (call) => native(`$0.${name}($1)`, STRING, call.self, position(call, 0))),
  ...named(
    "indexOf lastIndexOf",
    (name) => (call) => native(`$0.${name}($1*)`, FOUND, call.self, call.text(0, Use.Compared), ...call.integers(1, 1)),
  ),
  ...named(
    "includes startsWith endsWith",
    (name) => (call) =>
      native(`$0.${name}($1*)`, BOOLEAN, call.self, call.text(0, Use.Compared), ...call.integers(1, 1)),
  ),
  ...named(
    "padStart padEnd",
    (name) => (call) =>
      native(`$0.${name}($1*)`, STRING, call.self, position(call, 0), ...call.has(1) ? [call.textOr(1, " ")] : []),
  ),
  at: (call) => native("$0.at($1)", join(STRING, MISSING), call.self, position(call, 0)),
  charCodeAt: (call) =>
    call.frame.analysis.mode.isUnchecked && call.use === Use.Strict
      ? native("$0.code_at($1)", whole(unsigned(16)), call.self, position(call, 0))
      : native("js::charCodeAt<Num>($0, $1)", graded(Grade.Likely, unsigned(16)), call.self, position(call, 0)),
  codePointAt: (call) => native("$0.codePointAt($1)", join(whole(unsigned(21)), MISSING), call.self, position(call, 0)),
  concat: (call) => native("js::concat($0*)", STRING, call.self, ...call.given.map((_, i) => call.text(i))),
  localeCompare: (call) =>
    call.given.length > 1
      ? call.frame.refuse("`localeCompare` has options; compare with < and >")
      : native("$0.localeCompare($1)", INT, call.self, call.text(0)),
  split,
  replace: (call) => replace(call, false),
  replaceAll: (call) => replace(call, true),
  ...named("match matchAll search", (name) => (call) => callPrelude(call.frame, name, [call.self, patternAt(call, 0)])),
  "@iterator": ({ frame, self }) => mapped(frame, itemsOf(frame, self), ([item]) => item).source,
};

function fromCodes(call: Call, name: string): Term {
  const { frame } = call;
  const letter = (code: Term): Term =>
    native(`js::${name}($0)`, STRING, name === "fromCharCode" ? toInt32(frame, code) : toInteger(frame, code));
  const parts = call.rest().map((item) => {
    if (item.kind !== "spread") return letter(valueOf(frame, item));
    const letters = mapped(frame, itemsOf(frame, item.value as Term), ([code]) => letter(code));
    return writing('Array<String>::from($0).join(u""_s)', STRING, letters.source);
  });
  return parts.length === 1 ? parts[0] : native("js::concat($0*)", STRING, constant(""), ...parts);
}

export const STRING_FUNCTIONS: Library = {
  String: (call) => call.given.length ? call.text(0, Use.Spare) : constant(""),
  "String.fromCharCode": (call) => fromCodes(call, "fromCharCode"),
  "String.fromCodePoint": (call) => fromCodes(call, "fromCodePoint"),
};

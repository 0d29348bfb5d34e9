/** Strings and regular expressions. */
import { Use } from "../../syntax/tree.ts";
import { graded } from "../arithmetic.ts";
import { callPrelude, valueOf } from "../calls.ts";
import { itemsOf, mapped, newList } from "../collections.ts";
import { toInt32, toInteger, toText } from "../conversions.ts";
import { unsigned } from "../ranges.ts";
import { constant, convert, native, reading, type Term, writing } from "../terms.ts";
import { BOOLEAN, FOUND, Grade, INT, join, MISSING, only, STRING, type Type, whole } from "../types.ts";
import { type Call, type Library, named } from "./call.ts";

const REGEXP: Type = [{ kind: "regexp" }];

function position(call: Call, i: number): Term {
  return call.has(i) ? toInteger(call.frame, call.value(i)) : constant(0);
}

/** The source of a regular expression that is written out without flags. */
function literalPattern({ given: [item] }: Call): unknown {
  const isLiteral = item && !("type" in item) && item.kind === "new" && item.callee.kind === "builtin" &&
    item.callee.path === "RegExp";
  const [source, flags] = isLiteral ? item.items : [];
  return source?.kind === "constant" && flags?.kind === "constant" && /^g?$/.test(`${flags.value}`)
    ? source.value
    : undefined;
}

function pattern(call: Call, i: number): Term {
  const value = call.frame.present(call.value(i));
  return only(value.type, "regexp") ? value : native("js::RegExp::create($0)", REGEXP, toText(call.frame, value));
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

function replace(call: Call, all: boolean): Term {
  const { frame, self } = call;
  const given = frame.present(call.value(0));
  const wanted = only(given.type, "regexp") ? given : toText(frame, given);
  const replacement = call.value(1);
  if (!only(replacement.type, "function")) {
    return reading(`js::replace($0, $1, $2, ${all})`, STRING, self, wanted, toText(frame, replacement));
  }
  if (wanted !== given || !only(given.type, "regexp")) {
    frame.refuse("a function replaces a plain string; write a regular expression");
  }
  const [callable] = only(replacement.type, "function")!.callables;
  if (callable.kind === "closure" && (callable.node.rest || callable.node.parameters.length > 4)) {
    frame.refuse("a replacing function takes more than three groups; use `matchAll`");
  }
  const count = callable.kind === "closure" ? callable.node.parameters.length : 1;
  return callPrelude(frame, "replaceBy", [self, wanted, replacement, constant(count)]);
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
    call.frame.analysis.mode.trustsIndices && call.use === Use.Strict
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
  ...named("match matchAll search", (name) => (call) => callPrelude(call.frame, name, [call.self, pattern(call, 0)])),
  "@iterator": ({ frame, self }) => mapped(frame, itemsOf(frame, self), ([item]) => item).source,
};

export const REGEXP_METHODS: Library = {
  test: (call) => writing("$0.test($1)", BOOLEAN, call.self, call.text(0, Use.Compared)),
  exec: (call) => callPrelude(call.frame, "exec", [call.self, call.text(0)]),
};

function newRegExp(call: Call): Term {
  const { frame } = call;
  const parts = call.given.slice(0, 2).map((_, i) => call.text(i));
  const [source, flags] = parts.map((part) => part.kind === "constant" ? `${part.value}` : "");
  if (/[^gims]/.test(flags ?? "") || /\(\?<[^=!]|\\[kpP]/.test(source)) {
    frame.refuse("a regular expression has named groups, \\p or a flag other than g, i, m and s; write it without");
  }
  return native("js::RegExp::create($0*)", REGEXP, ...parts);
}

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
  RegExp: newRegExp,
  "new RegExp": newRegExp,
  "native.search": (call) => writing("$0.search($1, $2)", BOOLEAN, call.value(0), call.value(1), position(call, 2)),
  "native.isGlobal": (call) => native("$0.global()", BOOLEAN, call.value(0)),
  "native.groupCount": (call) => native("$0.group_count()", INT, call.value(0)),
  "native.matchStart": (call) => reading("$0.match_start()", INT, call.value(0)),
  "native.matchEnd": (call) => reading("$0.match_end()", INT, call.value(0)),
  "native.group": (call) =>
    reading("$0.group($1)", join(STRING, constant(undefined).type), call.value(0), call.value(1)),
};

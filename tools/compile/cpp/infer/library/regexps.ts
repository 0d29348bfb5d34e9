/** Regular expressions, and replacing. */
import { Use } from "../../syntax/tree.ts";
import { lambda } from "../callbacks.ts";
import { callPrelude, callValue, isWritten } from "../calls.ts";
import { toText } from "../conversions.ts";
import { constant, native, reading, type Term, writing } from "../terms.ts";
import { BOOLEAN, INT, join, LENGTH, only, STRING, type Type, UNDEFINED } from "../types.ts";
import type { Call, Library } from "./call.ts";

const REGEXP: Type = [{ kind: "regexp" }];

/** The source of a regular expression that is written out without flags. */
export function literalPattern(call: Call): unknown {
  const item = call.take(0);
  const isLiteral = isWritten(item) && item.kind === "new" && item.callee.kind === "builtin" &&
    item.callee.path === "RegExp";
  const [source, flags] = isLiteral ? item.items : [];
  return source?.kind === "constant" && flags?.kind === "constant" && /^g?$/.test(`${flags.value}`)
    ? source.value
    : undefined;
}

export function patternAt(call: Call, i: number): Term {
  const value = call.frame.present(call.value(i));
  return only(value.type, "regexp") ? value : native("js::RegExp::create($0)", REGEXP, toText(call.frame, value));
}

/** A group of the pattern's last match. */
function group(pattern: Term, index: Term): Term {
  return reading("$0.group($1)", join(STRING, UNDEFINED), pattern, index);
}

/** `replace` or `replaceAll`. */
export function replace(call: Call, all: boolean): Term {
  const { frame, self } = call;
  const given = frame.present(call.value(0));
  const wanted = only(given.type, "regexp") ? given : toText(frame, given);
  const replacement = call.value(1);
  if (!only(replacement.type, "function")) {
    return reading(`js::replace($0, $1, $2, ${all})`, STRING, self, wanted, toText(frame, replacement));
  }
  frame.holdOperands();
  const pattern = only(given.type, "regexp");
  const [callable] = only(replacement.type, "function")!.callables;
  const taken = callable.kind !== "closure" ? 1 : callable.node.rest ? Infinity : callable.node.parameters.length;
  const groups = pattern ? pattern.groups ?? taken : 1;
  if (groups === Infinity) {
    frame.refuse(
      "a replacing function takes `...rest` of a pattern that is computed or has named groups; list the parameters",
    );
  }
  const replacer = lambda(frame, [STRING, LENGTH], STRING, ([found, position]) => {
    const captures = Array.from({ length: groups }, (_, i) => i ? frame.operand(group(wanted, constant(i))) : found);
    const result = callValue(frame, replacement, [...captures, position, self].slice(0, taken), Use.Spare);
    return toText(frame, frame.collapse(result));
  });
  return writing(`js::replace_by($0, $1, $2, ${all})`, STRING, self, wanted, replacer);
}

export const REGEXP_METHODS: Library = {
  test: (call) => writing("$0.test($1)", BOOLEAN, call.self, call.text(0, Use.Compared)),
  exec: (call) => callPrelude(call.frame, "exec", [call.self, call.text(0)]),
};

function newRegExp(call: Call): Term {
  const { frame } = call;
  const parts = call.given.slice(0, 2).map((_, i) => call.text(i));
  const [source, flags] = parts.map((part) => part.kind === "constant" ? `${part.value}` : "");
  if (/[^gims]/.test(flags ?? "") || /\\[kpP]/.test(source)) {
    frame.refuse("a regular expression has \\k, \\p or a flag other than g, i, m and s; write it without");
  }
  // Outside escapes and classes, a bracket opens a group if it has a name or no question mark.
  const opened = source?.replace(/\\.|\[(\\.|[^\]])*\]/gs, "_").match(/\((?!\?)|\(\?<[^=!]/g) ?? [];
  // A replacing function is also given the named groups as an object, so such a pattern counts as unknown.
  const groups = source && opened.every((start) => start === "(") ? opened.length + 1 : undefined;
  return native("js::RegExp::create($0*)", [{ kind: "regexp", groups }], ...parts);
}

export const REGEXP_FUNCTIONS: Library = {
  RegExp: newRegExp,
  "new RegExp": newRegExp,
  "native.search": (call) =>
    writing("$0.search($1, $2)", BOOLEAN, call.value(0), call.value(1), ...call.integers(2, 1)),
  "native.withDetails": (call) => {
    const [match, pattern] = [call.value(0), call.value(1)];
    const { shape } = only(match.type, "array")!;
    const form = "js::remember_match($0, $1.match_start(), $1.group_names())";
    return shape.is("hasIndex") || shape.is("hasGroups") ? writing(form, match.type, match, pattern) : match;
  },
  "native.groupName": (call) => reading("js::group_name($0, $1)", STRING, call.value(0), ...call.integers(1, 1)),
  "native.isGlobal": (call) => native("$0.global()", BOOLEAN, call.value(0)),
  "native.groupCount": (call) => native("$0.group_count()", INT, call.value(0)),
  "native.matchStart": (call) => reading("$0.match_start()", INT, call.value(0)),
  "native.matchEnd": (call) => reading("$0.match_end()", INT, call.value(0)),
  "native.group": (call) => group(call.value(0), call.value(1)),
};

/** Regular expressions, and replacing. */
import { Use } from "../../syntax/tree.ts";
import { callPrelude } from "../calls.ts";
import { toText } from "../conversions.ts";
import { constant, native, reading, type Term, writing } from "../terms.ts";
import { BOOLEAN, INT, join, only, STRING, type Type, UNDEFINED } from "../types.ts";
import type { Call, Library } from "./call.ts";

const REGEXP: Type = [{ kind: "regexp" }];

/** The source of a regular expression that is written out without flags. */
export function literalPattern({ given: [item] }: Call): unknown {
  const isLiteral = item && !("type" in item) && item.kind === "new" && item.callee.kind === "builtin" &&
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

export function replace(call: Call, all: boolean): Term {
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

export const REGEXP_FUNCTIONS: Library = {
  RegExp: newRegExp,
  "new RegExp": newRegExp,
  "native.search": (call) =>
    writing("$0.search($1, $2)", BOOLEAN, call.value(0), call.value(1), ...call.integers(2, 1)),
  "native.isGlobal": (call) => native("$0.global()", BOOLEAN, call.value(0)),
  "native.groupCount": (call) => native("$0.group_count()", INT, call.value(0)),
  "native.matchStart": (call) => reading("$0.match_start()", INT, call.value(0)),
  "native.matchEnd": (call) => reading("$0.match_end()", INT, call.value(0)),
  "native.group": (call) => reading("$0.group($1)", join(STRING, UNDEFINED), call.value(0), call.value(1)),
};

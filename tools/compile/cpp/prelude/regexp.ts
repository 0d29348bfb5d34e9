/** `RegExp`. A pattern is compiled when it is first used, and the commonest need no engine at all. */
import { toLength } from "./conversions.ts";
import type { Any, Native, Pattern } from "./native.ts";
import { hasReferences, replaceText, substituted } from "./replacement.ts";

declare const native: Native;

export class RegExp {
  $source: string;
  $flags: string;
  $lastIndex: Any = 0;
  declare $pattern?: Pattern;

  /** A literal is known to be valid. Any other pattern is compiled at once, so that it throws now if at all. */
  constructor(source?: Any, flags?: Any, isLiteral?: boolean) {
    const model = native.isObject(source) && source[Symbol.match] ? source : undefined;
    const text = model === undefined ? source : model.source;
    const letters = flags === undefined ? model?.flags : flags;
    this.$source = text === undefined ? "" : `${text}`;
    this.$flags = letters === undefined ? "" : `${letters}`;
    if (!isLiteral) this.$compiled();
  }

  static $call(source?: Any, flags?: Any): RegExp {
    return source instanceof RegExp && flags === undefined ? source : new RegExp(source, flags);
  }

  static escape(text: string): string {
    return Array.from(text, escaped).join("");
  }

  $compiled(): Pattern {
    return this.$pattern ??= native.compilePattern(this.$source, this.$flags);
  }

  $has(flag: string): boolean {
    return native.indexOf(this.$flags, flag, 0) >= 0;
  }

  $is(source: string): boolean {
    return native.isConstant(this.$source, source);
  }

  /** Looks for a match as `exec` does, from `lastIndex` if the flags say so. */
  $find(text: string): boolean {
    const pattern = this.$compiled();
    if (!this.$has("g") && !this.$has("y")) return native.search(pattern, text, 0, false);
    const from = toLength(this.$lastIndex);
    const isFound = from <= text.length && native.search(pattern, text, from, this.$has("y"));
    this.$lastIndex = isFound ? native.groupEnd(pattern, 0) : 0;
    return isFound;
  }

  /** The same, but it moves past an empty match, so that the next call finds another. */
  $findNext(text: string): boolean {
    if (!this.$find(text)) return false;
    const end = native.groupEnd(this.$compiled(), 0);
    if (this.$has("g") && end === native.groupStart(this.$compiled(), 0)) this.$lastIndex = this.$after(text, end);
    return true;
  }

  /** AdvanceStringIndex. */
  $after(text: string, index: number): number {
    const isByPoints = this.$has("u") || this.$has("v");
    return index + (isByPoints && index < text.length && native.pointAt(text, index) > 0xffff ? 2 : 1);
  }

  exec(value: Any): Any {
    const text = `${value}`;
    return this.$find(text) ? lastMatch(this, text) : null;
  }

  test(value: Any): boolean {
    return this.$find(`${value}`);
  }

  [Symbol.search](value: Any): number {
    const pattern = this.$compiled();
    return native.search(pattern, `${value}`, 0, this.$has("y")) ? native.groupStart(pattern, 0) : -1;
  }

  [Symbol.match](value: Any): Any {
    if (!this.$has("g")) return this.exec(value);
    const text = `${value}`;
    const matches: string[] = [];
    for (this.$lastIndex = 0; this.$findNext(text);) native.push(matches, wholeMatch(this.$compiled(), text));
    return matches.length > 0 ? matches : null;
  }

  [Symbol.matchAll](value: Any): Any {
    const copy = newRegExp(this.$source, this.$flags);
    copy.$lastIndex = this.$lastIndex;
    return allMatches(copy, `${value}`);
  }

  [Symbol.replace](value: Any, replacement: Any): string {
    const text = `${value}`;
    const plain = this.$is("\\r") ? "\r" : this.$is("\\n") ? "\n" : this.$is("\\r\\n") ? "\r\n" : undefined;
    if (plain !== undefined && !this.$has("y")) return replaceText(text, plain, replacement, this.$has("g"));
    const template = typeof replacement === "function" ? replacement : `${replacement}`;
    const pattern = this.$compiled();
    let result = "";
    let done = 0;
    if (this.$has("g")) this.$lastIndex = 0;
    while (this.$findNext(text)) {
      const next = this.$lastIndex;
      result += native.part(text, done, native.groupStart(pattern, 0));
      done = native.groupEnd(pattern, 0);
      result += replacementOf(this, text, template);
      if (!this.$has("g")) break;
      // The callback may have used this very expression.
      this.$lastIndex = next;
    }
    return result + native.part(text, done, text.length);
  }

  [Symbol.split](value: Any, limit?: Any): Any[] {
    const parts = split(this, `${value}`);
    if (limit !== undefined) native.truncate(parts, native.min(limit >>> 0, parts.length));
    return parts;
  }

  get lastIndex(): Any {
    return this.$lastIndex;
  }

  set lastIndex(index: Any) {
    this.$lastIndex = index;
  }

  get source(): string {
    return this.$source === "" ? "(?:)" : asLiteral(this.$source);
  }

  get flags(): string {
    let flags = "";
    for (const flag of "dgimsuvy") if (this.$has(flag)) flags += flag;
    return flags;
  }

  get global(): boolean {
    return this.$has("g");
  }

  get ignoreCase(): boolean {
    return this.$has("i");
  }

  get multiline(): boolean {
    return this.$has("m");
  }

  get dotAll(): boolean {
    return this.$has("s");
  }

  get unicode(): boolean {
    return this.$has("u");
  }

  get sticky(): boolean {
    return this.$has("y");
  }

  toString(): string {
    return `/${this.source}/${this.flags}`;
  }
}

export function newRegExp(source: string, flags: string): RegExp {
  return new RegExp(source, flags, true);
}

function wholeMatch(pattern: Pattern, text: string): string {
  return native.part(text, native.groupStart(pattern, 0), native.groupEnd(pattern, 0));
}

function group(pattern: Pattern, text: string, index: number): string | undefined {
  const start = native.groupStart(pattern, index);
  return start < 0 ? undefined : native.part(text, start, native.groupEnd(pattern, index));
}

/** The groups of the last match, from the whole match on. */
function lastGroups(regexp: RegExp, text: string): Any[] {
  const pattern = regexp.$compiled();
  const groups: Any[] = [];
  native.push(groups, wholeMatch(pattern, text));
  if (hasGroups(regexp)) {
    for (let i = 1; i < native.groupCount(pattern); i++) native.push(groups, group(pattern, text, i));
  }
  return groups;
}

/** Whether it may have groups. For a literal that is known at compile time. */
function hasGroups(regexp: RegExp): boolean {
  return native.indexOf(regexp.$source, "(", 0) >= 0;
}

/** The named groups of the last match, if the pattern has any. */
function namedGroups(regexp: RegExp, text: string): Any {
  if (native.indexOf(regexp.$source, "(?<", 0) < 0) return undefined;
  const pattern = regexp.$compiled();
  let groups;
  for (let i = 1; i < native.groupCount(pattern); i++) {
    const name = native.groupName(pattern, i);
    if (name !== "") (groups ??= native.create(null))[name] ??= group(pattern, text, i);
  }
  return groups;
}

/** What `exec` gives. */
function lastMatch(regexp: RegExp, text: string): Any {
  const match: Any = lastGroups(regexp, text);
  match.index = native.groupStart(regexp.$compiled(), 0);
  match.input = text;
  match.groups = namedGroups(regexp, text);
  return match;
}

function* allMatches(regexp: RegExp, text: string): Any {
  while (regexp.$findNext(text)) {
    yield lastMatch(regexp, text);
    if (!regexp.$has("g")) return;
  }
}

/** What replaces the last match. */
function replacementOf(regexp: RegExp, text: string, template: Any): string {
  if (typeof template === "string" && !hasReferences(template)) return template;
  const start = native.groupStart(regexp.$compiled(), 0);
  const named = namedGroups(regexp, text);
  if (typeof template === "string") return substituted(template, text, start, lastGroups(regexp, text), named);
  const whole = wholeMatch(regexp.$compiled(), text);
  if (!hasGroups(regexp)) return `${template(whole, start, text)}`;
  const groups = lastGroups(regexp, text).slice(1);
  return `${template(whole, ...groups, start, text, ...named === undefined ? [] : [named])}`;
}

function split(regexp: RegExp, text: string): Any[] {
  if (regexp.$is("\\s+") || regexp.$is("\\s")) return native.splitAtBlanks(text, regexp.$is("\\s+"));
  if (regexp.$is("\\n") || regexp.$is(" ")) return native.split(text, regexp.$is(" ") ? " " : "\n");
  if (regexp.$is("\\r?\\n") || regexp.$is("\\r\\n|\\n") || regexp.$is("\\n|\\r\\n")) return splitLines(text);
  const pattern = regexp.$compiled();
  const parts: Any[] = [];
  if (text === "" && native.search(pattern, text, 0, true)) return parts;
  let done = 0;
  for (let from = 0; from < text.length && native.search(pattern, text, from, false);) {
    const start = native.groupStart(pattern, 0);
    const end = native.groupEnd(pattern, 0);
    if (start === text.length) break;
    from = end === done ? regexp.$after(text, start) : end;
    if (end === done) continue;
    native.push(parts, native.part(text, done, start));
    if (hasGroups(regexp)) {
      for (let i = 1; i < native.groupCount(pattern); i++) native.push(parts, group(pattern, text, i));
    }
    done = end;
  }
  native.push(parts, native.part(text, done, text.length));
  return parts;
}

function splitLines(text: string): string[] {
  const lines = native.split(text, "\n");
  for (let i = 0; i < lines.length - 1; i++) {
    const line = native.item(lines, i);
    if (native.hasAt(line, "\r", line.length - 1)) native.put(lines, i, native.part(line, 0, line.length - 1));
  }
  return lines;
}

/** EscapeRegExpPattern: the source as it would be written between slashes. */
function asLiteral(source: string): string {
  let text = "";
  let isEscaped = false;
  let isInClass = false;
  for (const letter of source) {
    const ending = letter === "\n" ? "n" : letter === "\r" ? "r" : undefined;
    if (!isEscaped && (ending !== undefined || (letter === "/" && !isInClass))) text += "\\";
    text += ending ?? letter;
    if (!isEscaped && (letter === "[" || letter === "]")) isInClass = letter === "[";
    isEscaped = !isEscaped && letter === "\\";
  }
  return text;
}

/** One code point, as `RegExp.escape` writes it. */
function escaped(point: string, index: number): string {
  const code = native.pointAt(point, 0);
  if ("^$\\.*+?()[]{}|/".includes(point)) return `\\${point}`;
  if (code >= 9 && code <= 13) return `\\${native.item("tnvfr", code - 9)}`;
  const isAlphanumeric = (code >= 48 && code <= 57) || ((code | 32) >= 97 && (code | 32) <= 122);
  const isSpecial = ",-=<>#&!%:;@~'`\"".includes(point) || native.trim(point) === "" || !point.isWellFormed();
  if (!isSpecial && !(index === 0 && isAlphanumeric)) return point;
  return `\\${code > 0xff ? "u" : "x"}${code.toString(16).padStart(code > 0xff ? 4 : 2, "0")}`;
}

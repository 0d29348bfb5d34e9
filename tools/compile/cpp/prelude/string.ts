/** `String`. */
import { clamp, startOf, toInteger, toLength, unboxed } from "./conversions.ts";
import { PointIterator } from "./iteration.ts";
import { type Any, Failure, type Native } from "./native.ts";
import { defineField } from "./properties.ts";
import { replaceText } from "./replacement.ts";
import { lengthOf } from "./sequences.ts";
import { symbolName } from "./symbol.ts";

declare const native: Native;

export class String {
  $primitive: string;

  constructor(value?: Any) {
    const text = arguments.length === 0 ? "" : `${value}`;
    this.$primitive = text;
    for (let i = 0; i < text.length; i++) defineField(this, i, native.item(text, i), false, true, false);
    defineField(this, "length", text.length, false, false, false);
  }

  static $call(value?: Any): string {
    return arguments.length === 0 ? "" : typeof value === "symbol" ? symbolName(value) : `${value}`;
  }

  static fromCharCode(...codes: Any[]): string {
    if (native.isConstant(codes.length, 1)) return native.fromCharCode(+codes[0]);
    let text = "";
    native.each(codes, (code) => text += native.fromCharCode(+code));
    return text;
  }

  static fromCodePoint(...points: Any[]): string {
    let text = "";
    native.each(points, (point) => text += fromPoint(+point));
    return text;
  }

  static raw(template: Any, ...values: Any[]): string {
    const parts = template.raw;
    let text = "";
    for (let i = 0, length = lengthOf(parts); i < length; i++) {
      text += `${parts[i]}`;
      if (i + 1 < length && i < values.length) text += `${values[i]}`;
    }
    return text;
  }

  at(position: Any): string | undefined {
    const text = textOf(this);
    const offset = toInteger(position);
    const index = offset < 0 ? text.length + offset : offset;
    return isWithin(text, index) ? native.item(text, index) : native.missing();
  }

  charAt(position: Any): string {
    const text = textOf(this);
    const index = toInteger(position);
    return isWithin(text, index) ? native.item(text, index) : "";
  }

  charCodeAt(position: Any): number {
    const text = textOf(this);
    const index = toInteger(position);
    return native.usuallyFinite(isWithin(text, index) ? native.codeAt(text, index) : NaN);
  }

  codePointAt(position: Any): number | undefined {
    const text = textOf(this);
    const index = toInteger(position);
    return isWithin(text, index) ? native.pointAt(text, index) : native.missing();
  }

  slice(start?: Any, end?: Any): string {
    const text = textOf(this);
    return native.sliceText(text, toInteger(start), end === undefined ? text.length : toInteger(end));
  }

  substring(start?: Any, end?: Any): string {
    const text = textOf(this);
    const from = clamp(toInteger(start), text.length);
    const to = positionOrEnd(end, text);
    return native.part(text, native.min(from, to), native.max(from, to));
  }

  substr(start?: Any, count?: Any): string {
    const text = textOf(this);
    const from = startOf(start, text.length);
    return native.part(text, from, native.min(from + positionOrEnd(count, text), text.length));
  }

  indexOf(wanted: Any, from?: Any): number {
    return native.indexOf(textOf(this), `${wanted}`, toInteger(from));
  }

  lastIndexOf(wanted: Any, from?: Any): number {
    const text = textOf(this);
    const part = `${wanted}`;
    const position = from === undefined ? NaN : +from;
    let index = Number.isNaN(position) ? text.length : clamp(native.integer(position), text.length);
    while (index >= 0 && !native.hasAt(text, part, index)) index--;
    return index;
  }

  includes(wanted: Any, from?: Any): boolean {
    return native.indexOf(textOf(this), plainText(wanted), toInteger(from)) >= 0;
  }

  startsWith(wanted: Any, from?: Any): boolean {
    const text = textOf(this);
    return native.hasAt(text, plainText(wanted), from === undefined ? 0 : clamp(toInteger(from), text.length));
  }

  endsWith(wanted: Any, end?: Any): boolean {
    const text = textOf(this);
    const part = plainText(wanted);
    return native.hasAt(text, part, positionOrEnd(end, text) - part.length);
  }

  split(separator?: Any, limit?: Any): string[] {
    checkReceiver(this);
    if (handles(separator, Symbol.split)) return separator[Symbol.split](this, limit);
    const text = `${this}`;
    const most = limit === undefined ? undefined : limit >>> 0;
    const parts = separator === undefined ? [text] : partsOf(text, `${separator}`);
    if (most !== undefined && most < parts.length) native.truncate(parts, most);
    return parts;
  }

  replace(pattern: Any, replacement: Any): string {
    checkReceiver(this);
    if (handles(pattern, Symbol.replace)) return pattern[Symbol.replace](this, replacement);
    return replaceText(`${this}`, `${pattern}`, replacement, false);
  }

  replaceAll(pattern: Any, replacement: Any): string {
    checkReceiver(this);
    checkGlobal(pattern);
    if (handles(pattern, Symbol.replace)) return pattern[Symbol.replace](this, replacement);
    return replaceText(`${this}`, `${pattern}`, replacement, true);
  }

  match(pattern: Any): Any {
    checkReceiver(this);
    if (handles(pattern, Symbol.match)) return pattern[Symbol.match](this);
    const text = `${this}`;
    return new RegExp(pattern)[Symbol.match](text);
  }

  matchAll(pattern: Any): Any {
    checkReceiver(this);
    checkGlobal(pattern);
    if (handles(pattern, Symbol.matchAll)) return pattern[Symbol.matchAll](this);
    const text = `${this}`;
    return new RegExp(pattern, "g")[Symbol.matchAll](text);
  }

  search(pattern: Any): number {
    checkReceiver(this);
    if (handles(pattern, Symbol.search)) return pattern[Symbol.search](this);
    const text = `${this}`;
    return new RegExp(pattern)[Symbol.search](text);
  }

  concat(...others: Any[]): string {
    let text = textOf(this);
    native.each(others, (other) => text += `${other}`);
    return text;
  }

  repeat(count: Any): string {
    const text = textOf(this);
    const times = +count;
    if (times <= -1 || times === Infinity) native.fail(Failure.RangeError, `Invalid count value: ${times}`);
    return native.cycled(text, text.length * native.integer(times));
  }

  padStart(length: Any, filler?: Any): string {
    const text = textOf(this);
    return padding(toLength(length) - text.length, filler) + text;
  }

  padEnd(length: Any, filler?: Any): string {
    const text = textOf(this);
    return text + padding(toLength(length) - text.length, filler);
  }

  trim(): string {
    return native.trim(textOf(this));
  }

  trimStart(): string {
    return native.trimStart(textOf(this));
  }

  trimEnd(): string {
    return native.trimEnd(textOf(this));
  }

  trimLeft(): string {
    return native.trimStart(textOf(this));
  }

  trimRight(): string {
    return native.trimEnd(textOf(this));
  }

  toUpperCase(): string {
    return native.toUpperCase(textOf(this));
  }

  toLowerCase(): string {
    return native.toLowerCase(textOf(this));
  }

  toLocaleUpperCase(): string {
    return native.toUpperCase(textOf(this));
  }

  toLocaleLowerCase(): string {
    return native.toLowerCase(textOf(this));
  }

  localeCompare(other: Any, locale?: Any, options?: Any): number {
    if (options !== undefined || (locale !== undefined && locale !== "en" && locale !== "en-US")) {
      native.refuse("`localeCompare` has options, or a locale other than en-US; leave them out");
    }
    return native.localeCompare(textOf(this), `${other}`);
  }

  isWellFormed(): boolean {
    for (const point of textOf(this)) if (isLoneSurrogate(point)) return false;
    return true;
  }

  toWellFormed(): string {
    let text = "";
    for (const point of textOf(this)) text += isLoneSurrogate(point) ? "\ufffd" : point;
    return text;
  }

  toString(): string {
    return thisValue(this);
  }

  valueOf(): string {
    return thisValue(this);
  }

  [Symbol.iterator](): Any {
    return new PointIterator(textOf(this));
  }
}

function checkReceiver(receiver: Any): void {
  if (native.isNullish(receiver)) native.fail(Failure.TypeError, "A method of String was called on null or undefined");
}

function textOf(receiver: Any): string {
  checkReceiver(receiver);
  return `${receiver}`;
}

function partsOf(text: string, separator: string): string[] {
  if (!native.isConstant(separator, "")) return native.split(text, separator);
  const letters: string[] = [];
  native.reserve(letters, text.length);
  for (let i = 0; i < text.length; i++) native.push(letters, native.item(text, i));
  return letters;
}

function isWithin(text: string, index: number): boolean {
  return index >= 0 && index < text.length;
}

function positionOrEnd(position: Any, text: string): number {
  return position === undefined ? text.length : clamp(toInteger(position), text.length);
}

/** Whether a pattern has its own method for an operation, as a RegExp has. */
function handles(pattern: Any, operation: symbol): boolean {
  return native.isObject(pattern) && !native.isNullish(pattern[operation]);
}

/** The text to search for, where a RegExp is not allowed. */
function plainText(wanted: Any): string {
  if (native.isObject(wanted) && wanted[Symbol.match]) {
    native.fail(Failure.TypeError, "First argument must not be a regular expression");
  }
  return `${wanted}`;
}

function checkGlobal(pattern: Any): void {
  if (native.isObject(pattern) && pattern[Symbol.match] && native.indexOf(textOf(pattern.flags), "g", 0) < 0) {
    native.fail(Failure.TypeError, "The regular expression must be global");
  }
}

function padding(length: number, filler: Any): string {
  if (length <= 0) return "";
  const text = filler === undefined ? " " : `${filler}`;
  return text === "" ? "" : native.cycled(text, length);
}

function fromPoint(point: number): string {
  if (!native.isInteger(point) || point < 0 || point > 0x10ffff) {
    native.fail(Failure.RangeError, `Invalid code point ${point}`);
  }
  return point < 0x10000
    ? native.fromCharCode(point)
    : native.fromCharCode(0xd7c0 + (point >> 10)) + native.fromCharCode(0xdc00 + (point & 0x3ff));
}

/** Whether one step of iterating over a string is half of a surrogate pair. */
export function isLoneSurrogate(point: string): boolean {
  return point.length === 1 && (native.codeAt(point, 0) & 0xf800) === 0xd800;
}

/** The prototype is itself a box. */
function thisValue(receiver: Any): string {
  return receiver === String.prototype ? "" : unboxed(receiver, "string");
}

/** The arguments of `console.log`, with `%d`, `%s` and the like filled in. */
import { isNegativeZero } from "./conversions.ts";
import { inspect } from "./inspect.ts";
import type { Any, Native } from "./native.ts";
import { DENO_QUOTES, quoted } from "./quoting.ts";

declare const native: Native;

/** In place of a stream: what is written goes to `collected`. */
const TEXT = 0;
let collected = "";

/** Where Node's way differs from Deno's. */
interface Style {
  /** What a value puts in the place of a directive. */
  $fill(letter: string, value: Any): string;
  $show(value: Any): string;
}

/** The values as one text. */
export function format(values: Any[], style?: Style): string {
  const outer = collected;
  collected = "";
  writeFormatted(TEXT, values, style);
  const text = collected;
  collected = outer;
  return text;
}

export function writeFormatted(stream: number, values: Any[], style?: Style): void {
  const first = values.length > 1 ? native.item(values, 0) : undefined;
  if (typeof first !== "string" || native.isConstant(native.indexOf(first, "%", 0), -1)) {
    native.each(values, (value, i) => {
      if (i > 0) write(stream, " ");
      writeValue(stream, value, style);
    });
  } else writeWithTemplate(stream, native.opaque(first), values, style);
}

function writeWithTemplate(stream: number, template: string, values: Any[], style?: Style): void {
  native.each(values, (value, i) => {
    if (i > 0) template = writeNext(stream, template, native.opaque(value), style);
  });
  writeLiteral(stream, template, native.opaque(false));
}

function write(stream: number, text: string): void {
  if (stream === TEXT) collected += text;
  else native.print(stream, text);
}

/** A primitive is printed as it is, with no text made for it. */
function writeValue(stream: number, value: Any, style?: Style): void {
  if (typeof value === "string") write(stream, value);
  else if (style !== undefined) write(stream, style.$show(value));
  else if (stream === TEXT || !isPrintable(value)) write(stream, inspect(value));
  else native.display(stream, value);
}

function isPrintable(value: Any): boolean {
  return value === null || (typeof value !== "object" && typeof value !== "function" && typeof value !== "symbol");
}

/** Writes a template up to its next directive, or if that is not `wanted` to its end. Gives what follows the `%`. */
function writeLiteral(stream: number, template: string, isWanted: boolean): string {
  for (let at; (at = native.indexOf(template, "%", 0) + 1) > 0 && at < template.length;) {
    const letter = native.item(template, at);
    const isDirective = isWanted && native.indexOf("sdifoOjc", letter, 0) >= 0;
    write(stream, native.part(template, 0, isDirective ? at - 1 : at));
    template = native.part(template, letter === "%" ? at + 1 : at, template.length);
    if (isDirective) return template;
  }
  write(stream, template);
  return "";
}

/** Writes one value, in the place of the next directive or else after the template. Gives the rest of that. */
function writeNext(stream: number, template: string, value: Any, style?: Style): string {
  const rest = writeLiteral(stream, template, native.opaque(true));
  if (rest === "") {
    write(stream, " ");
    writeValue(stream, value, style);
  } else {
    const letter = native.item(rest, 0);
    write(stream, style === undefined ? filling(letter, value) : style.$fill(letter, value));
  }
  return native.sliceText(rest, 1, rest.length);
}

function filling(letter: string, value: Any): string {
  const isShown = letter === "o" || letter === "O";
  if (typeof value === "string") {
    return isShown || letter === "j" ? quoted(value, DENO_QUOTES, !isShown) : converted(letter, value);
  }
  if (typeof value === "number") {
    if (letter === "j" && !Number.isFinite(value)) return "null";
    return isShown && isNegativeZero(value) ? "-0" : converted(letter, `${value}`);
  }
  if (isShown) return inspect(value);
  return letter === "j" ? JSON.stringify(value) ?? "%j" : converted(letter, native.opaque(String(value)));
}

function converted(letter: string, text: string): string {
  if (letter === "d" || letter === "i") return `${native.parseInt(text, 0)}`;
  return letter === "f" ? `${native.parseFloat(text)}` : letter === "c" ? "" : text;
}

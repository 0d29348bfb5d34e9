import { fail } from "../host/process.ts";
import { checkSize } from "./_checks.ts";
import { Input, LONG_TOKEN } from "./_input.ts";

const LINE_FEED = 10;
const SPACE = 32;
const PLUS = 43;
const MINUS = 45;
const POINT = 46;
const ZERO = 48;
const NINE = 57;
/** The digits of 2^53 but the last, which is 2. A larger number has no room for another digit. */
const LAST_WITH_ROOM = 900719925474099;
/** A double holds any number of this many digits exactly. */
const EXACT_DIGITS = 15;
const SHOWN_LENGTH = 40;

/**
 * Reads tokens and lines of UTF-8 from stdin. A call costs O(what it reads), and the whole input is never in memory.
 * Only `atEnd` waits for more than the line it is on, so a reader works while the tester keeps stdin open. CRLF, a
 * byte-order mark, and ASCII saved as UTF-16 make no difference.
 *
 * Input that is not what was asked for ends the program with exit code 2, and a message that names the line.
 *
 * @example
 * ```ts
 * import { assertEquals } from "@std/assert";
 * import { Reader } from "podium/kit/reader.ts";
 *
 * const input = Reader.of("2 0.5 R\n7 8\nNew York\n1000000000000000001\n"); // `new Reader()` reads stdin
 * assertEquals([input.int(), input.float(), input.word(), input.ints(2)], [2, 0.5, "R", [7, 8]]);
 * assertEquals([input.line(), input.bigint(), input.atEnd()], ["New York", 1000000000000000001n, true]);
 * ```
 */
export class Reader {
  private readonly input: Input = new Input();
  /** Whether a token has been read from the present line. */
  private midLine = false;

  /** A reader of `text` instead of stdin, for tests. */
  static of(text: string): Reader {
    const reader = new Reader();
    reader.input.load(text);
    return reader;
  }

  /** The next token as an integer. Requires that it is within ±2^53. */
  int(): number {
    const input = this.input;
    this.startToken();
    while (true) {
      const bytes = input.bytes;
      const sign = bytes[input.position] | 0;
      const first = input.position + (sign === MINUS || sign === PLUS ? 1 : 0);
      let at = first;
      let value = 0;
      let byte = bytes[at] | 0;
      for (; byte >= ZERO && byte <= NINE && value <= LAST_WITH_ROOM; byte = bytes[++at] | 0) {
        value = withDigit(value, byte);
      }
      if (byte === 0 && input.open) {
        if (at - first > LONG_TOKEN) this.refuse("fewer leading zeros", input.excerpt(), "");
        input.fill();
        continue;
      }
      if (byte > SPACE || at === first || (value > Number.MAX_SAFE_INTEGER && bytes[at - 1] > ZERO + 2)) {
        this.refuseInt();
      }
      input.position = at;
      return sign === MINUS ? 0 - value : value;
    }
  }

  /** The next `count` tokens, each as by {@linkcode Reader.int}. */
  ints(count: number): number[] {
    checkSize(count);
    const values = new Array<number>(count).fill(0);
    for (let i = 0; i < count; i++) values[i] = this.int();
    return values;
  }

  /** The next token as an integer of any size. */
  bigint(): bigint {
    const input = this.input;
    this.startToken();
    const sign = input.bytes[input.position] | 0;
    const first = input.position + (sign === MINUS || sign === PLUS ? 1 : 0);
    const stop = this.endOfDigits(first);
    if (stop > first && stop - first <= 2 * EXACT_DIGITS && this.endsToken(stop)) {
      const split = Math.max(first, stop - EXACT_DIGITS);
      let value = BigInt(this.digitsValue(split, stop));
      if (split > first) value += BigInt(this.digitsValue(first, split)) * 1000000000000000n;
      input.position = stop;
      return sign === MINUS ? -value : value;
    }
    const token = input.take(false);
    if (!isInteger(token)) this.refuse("an integer", token, "");
    return BigInt(token);
  }

  /** The next `count` tokens, each as by {@linkcode Reader.bigint}. */
  bigints(count: number): bigint[] {
    checkSize(count);
    const values = new Array<bigint>(count).fill(0n);
    for (let i = 0; i < count; i++) values[i] = this.bigint();
    return values;
  }

  /** The next token as a number, such as `3`, `-0.25` or `1e-9`. */
  float(): number {
    const input = this.input;
    this.startToken();
    const sign = input.bytes[input.position] | 0;
    const first = input.position + (sign === MINUS ? 1 : 0);
    const point = this.endOfDigits(first);
    const decimals = input.bytes[point] === POINT ? point + 1 : point;
    const stop = this.endOfDigits(decimals);
    if (point > first && (point - first) + (stop - decimals) <= EXACT_DIGITS && this.endsToken(stop)) {
      // Both operands of the division are exact, so its result is the nearest double.
      let scale = 1;
      for (let at = decimals; at < stop; at++) scale *= 10;
      const value = (this.digitsValue(first, point) * scale + this.digitsValue(decimals, stop)) / scale;
      input.position = stop;
      return sign === MINUS ? -value : value;
    }
    const token = input.take(false);
    const value = parseFloat(token);
    if (isNaN(value) || value !== Number(token)) this.refuse("a number", token, "");
    return value;
  }

  /** The next token: everything up to a space, a tab or a line end. */
  word(): string {
    this.startToken();
    return this.input.take(false);
  }

  /**
   * The next line, with its blanks and without its line end; it may be empty. After a token, it is the rest of that
   * token's line if there is more on it, and otherwise the line that follows.
   */
  line(): string {
    const input = this.input;
    if (this.midLine) {
      this.midLine = false;
      while (input.peek(0) <= SPACE && input.peek(0) !== 0 && input.peek(0) !== LINE_FEED) input.position++;
      this.endLine();
    }
    if (input.peek(0) === 0) this.refuseEnd();
    const text = input.take(true);
    this.endLine();
    return text.endsWith("\r") ? text.slice(0, -1) : text;
  }

  /** Whether only blanks remain. It reads nothing, and waits for a token or for the end of stdin. */
  atEnd(): boolean {
    let offset = 0;
    while (this.input.peek(offset) <= SPACE) {
      if (this.input.peek(offset++) === 0) return true;
    }
    return false;
  }

  private startToken(): void {
    if (!this.input.skipBlanks()) this.refuseEnd();
    this.midLine = true;
  }

  private endLine(): void {
    if (this.input.peek(0) !== LINE_FEED) return;
    this.input.position++;
    this.input.line++;
  }

  private endOfDigits(at: number): number {
    const bytes = this.input.bytes;
    while (bytes[at] >= ZERO && bytes[at] <= NINE) at++;
    return at;
  }

  /** Whether a token is known to end at `at`, without waiting for more. */
  private endsToken(at: number): boolean {
    return this.input.bytes[at] <= SPACE && at < this.input.end;
  }

  private digitsValue(start: number, stop: number): number {
    const bytes = this.input.bytes;
    let value = 0;
    for (let at = start; at < stop; at++) value = withDigit(value, bytes[at] | 0);
    return value;
  }

  private refuseInt(): void {
    const token = this.input.excerpt();
    if (isInteger(token)) this.refuse("an integer within ±2^53", token, "; read it with bigint()");
    else this.refuse("an integer", token, "");
  }

  private refuse(expected: string, token: string, advice: string): void {
    const shown = token.slice(0, SHOWN_LENGTH);
    const more = token.length > SHOWN_LENGTH ? "..." : "";
    fail(`input: expected ${expected}, found "${shown}${more}" on line ${this.input.line}${advice}`);
  }

  private refuseEnd(): void {
    fail(`input: ended before the solver had read all it needs, on line ${this.input.line}`);
  }
}

function isInteger(token: string): boolean {
  const first = token.startsWith("-") || token.startsWith("+") ? 1 : 0;
  for (let i = first; i < token.length; i++) {
    const code = token.charCodeAt(i) | 0;
    if (code < ZERO || code > NINE) return false;
  }
  return token.length > first;
}

/**
 * `value`, which has room for it, followed by the digit `byte`. The bound and the mask change nothing, but they show
 * the compiler that the result is whole, so that it need not keep the input for a second run.
 */
function withDigit(value: number, byte: number): number {
  return Math.min(value, LAST_WITH_ROOM) * 10 + (byte & 15);
}

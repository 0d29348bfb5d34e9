import type { int } from "../host/numbers.ts";
import { decodeText, writeBytes } from "../host/process.ts";
import { encodeText, MAX_BYTES_PER_UNIT } from "./_utf8.ts";

type Value = string | number | bigint;

const LINE_FEED = 10;
const MINUS = 45;
const ZERO = 48;
const BILLION = 1_000_000_000;
/** A sign and the 16 digits of 2^53. */
const MAX_INTEGER_BYTES = 17;

/**
 * Collects output as bytes, and sends it to stdout in one piece. Values read as in a template string, and no string is
 * built for a whole number. A call costs amortised O(what it writes).
 *
 * @example
 * ```ts
 * import { assertEquals } from "@std/assert";
 * import { Writer } from "podium/kit/writer.ts";
 *
 * const output = new Writer();
 * output.line(3);
 * output.row([10, 20, 30]);
 * output.write("Case #");
 * output.line(1);
 * assertEquals(output.text(), "3\n10 20 30\nCase #1\n"); // `output.flush()` prints it
 * ```
 */
export class Writer {
  private bytes: Uint8Array = new Uint8Array(1024);
  private length: int = 0;

  /** Adds a value, and nothing after it. */
  write(value: Value): void {
    if (typeof value === "string") this.writeText(value);
    else if (typeof value === "number" && Number.isSafeInteger(value)) this.writeInteger(value);
    else this.writeText(`${value}`);
  }

  /** Adds a value and ends the line. */
  line(value: Value): void {
    this.write(value);
    this.endLine();
  }

  /** Adds the values of an array, a typed array or a container, with `separator` between them, and ends the line. */
  row(values: ArrayLike<Value> | Iterable<Value>, separator: string = " "): void {
    let first = true;
    for (const value of values as Iterable<Value>) {
      if (!first) this.writeText(separator);
      this.write(value);
      first = false;
    }
    this.endLine();
  }

  /** What was added since the last flush. */
  text(): string {
    return decodeText(this.bytes, 0, this.length);
  }

  /** Prints what was added. Call it at the end, and after each turn of an interactive problem. */
  flush(): void {
    writeBytes(this.bytes, this.length);
    this.length = 0;
  }

  private endLine(): void {
    this.reserve(1);
    this.bytes[this.length++] = LINE_FEED;
  }

  private writeText(text: string): void {
    this.reserve(MAX_BYTES_PER_UNIT * text.length);
    this.length = encodeText(text, this.bytes, this.length);
  }

  private writeInteger(value: number): void {
    this.reserve(MAX_INTEGER_BYTES);
    if (value < 0) this.bytes[this.length++] = MINUS;
    // In two parts, so that the digits come from 32-bit arithmetic.
    const magnitude = Math.abs(value);
    if (magnitude < BILLION) return this.writeDigits(magnitude | 0, digitCount(magnitude | 0));
    const high = (magnitude / BILLION) | 0;
    this.writeDigits(high, digitCount(high));
    this.writeDigits(((magnitude | 0) - Math.imul(high, BILLION)) | 0, 9);
  }

  private writeDigits(value: int, count: int): void {
    const bytes = this.bytes;
    const start = this.length;
    for (let at = start + count - 1; at >= start; at--) {
      const rest = (value / 10) | 0;
      bytes[at] = ZERO + value - 10 * rest;
      value = rest;
    }
    this.length = start + count;
  }

  private reserve(count: number): void {
    if (this.length + count <= this.bytes.length) return;
    const larger = new Uint8Array(Math.max(2 * this.bytes.length, this.length + count));
    larger.set(this.bytes.subarray(0, this.length));
    this.bytes = larger;
  }
}

/** Requires `0 ≤ value < 10^9`. */
function digitCount(value: int): int {
  let count = 1;
  for (let limit = 10; value >= limit; limit = Math.imul(limit, 10)) count++;
  return count;
}

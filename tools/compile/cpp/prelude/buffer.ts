/** Node's `Buffer`. */
import { bytesOf } from "./array_buffer.ts";
import { clamp, toInteger } from "./conversions.ts";
import { readValue, writeValue } from "./data_view.ts";
import { decode, encode } from "./encoding.ts";
import type { Any, Native } from "./native.ts";
import * as sequences from "./sequences.ts";
import { create } from "./typed_array.ts";
import { Uint8Array } from "./typed_classes.ts";

declare const native: Native;

/** A Buffer over the same bytes. */
export function bufferOf(bytes: Any): Any {
  return native.newView("Buffer", bytes, native.byteOffset(bytes), bytes.length);
}

/** The part that a start and an end give. Unlike those of `slice`, they do not count from the end. */
function partOf(bytes: Any, start: Any, end: Any): Any {
  if (start === undefined && end === undefined) return bytes;
  const from = clamp(toInteger(start), bytes.length);
  const to = end === undefined ? bytes.length : clamp(toInteger(end), bytes.length);
  return native.subarray(bytes, from, native.max(from, to));
}

/** Copies as many bytes as fit, and gives their number. */
function copyBytes(target: Any, source: Any): number {
  const count = native.min(target.length, source.length);
  native.move(bytesOf(target), 0, bytesOf(source), 0, count);
  return count;
}

function dataOf(value: Any, encoding?: Any): Any {
  return typeof value === "string" ? encode(value, encoding) : value;
}

export class Buffer extends Uint8Array {
  constructor(source: Any, offset?: Any, length?: Any) {
    super();
    return Buffer.from(source, offset, length);
  }

  static override from(source: Any, offset?: Any, length?: Any): Any {
    return typeof source === "string" ? bufferOf(encode(source, offset)) : create("Buffer", source, offset, length);
  }

  static alloc(size: number, filler?: Any, encoding?: Any): Any {
    const buffer = native.newTyped("Buffer", toInteger(size));
    return filler === undefined ? buffer : buffer.fill(dataOf(filler, encoding));
  }

  static allocUnsafe(size: number): Any {
    return Buffer.alloc(size);
  }

  static allocUnsafeSlow(size: number): Any {
    return Buffer.alloc(size);
  }

  static concat(parts: Any[], length?: number): Any {
    const all = Buffer.alloc(length ?? parts.reduce((sum, part) => sum + part.length, 0));
    let at = 0;
    for (const part of parts) at += copyBytes(native.subarray(all, at, all.length), part);
    return all;
  }

  static isBuffer(value: Any): boolean {
    return native.isTyped(value) && native.typedName(value) === "Buffer";
  }

  static byteLength(value: Any, encoding?: Any): number {
    return dataOf(value, encoding).byteLength;
  }

  static compare(a: Any, b: Any): number {
    let i = 0;
    while (i < a.length && i < b.length && native.item(a, i) === native.item(b, i)) i++;
    return Math.sign(i < a.length && i < b.length ? native.item(a, i) - native.item(b, i) : a.length - b.length);
  }

  override toString(encoding?: Any, start?: Any, end?: Any): string {
    return decode(partOf(this, start, end), encoding);
  }

  toJSON(): Any {
    return { type: "Buffer", data: [...this as Any] };
  }

  override slice(start?: Any, end?: Any): Any {
    return this.subarray(start, end);
  }

  equals(other: Any): boolean {
    return Buffer.compare(this, other) === 0;
  }

  compare(other: Any): number {
    return Buffer.compare(this, other);
  }

  copy(target: Any, at?: Any, start?: Any, end?: Any): number {
    return copyBytes(partOf(target, at, undefined), partOf(this, start, end));
  }

  /** Each of the last three may be left out, as in `write(text, "latin1")`. */
  write(text: string, offset?: Any, length?: Any, encoding?: Any): number {
    if (typeof offset === "string") return copyBytes(this, encode(text, offset));
    const room = partOf(this, offset, undefined);
    if (typeof length === "string") return copyBytes(room, encode(text, length));
    return copyBytes(partOf(room, undefined, length), encode(text, encoding));
  }

  override fill(value: Any, start?: Any, end?: Any): Any {
    const part = partOf(this, start, end);
    const filler = dataOf(value);
    if (!native.isTyped(filler)) native.fill(part, +filler, 0, part.length);
    else for (let i = 0; i < part.length; i++) native.put(part, i, filler.at(i % filler.length) ?? 0);
    return this;
  }

  override indexOf(this: Any, value: Any, from?: Any): number {
    if (typeof value === "number") return sequences.indexOf(this, value & 0xff, from);
    const wanted = dataOf(value);
    const offset = toInteger(from);
    for (let i = offset < 0 ? native.max(this.length + offset, 0) : offset; i + wanted.length <= this.length; i++) {
      if (Buffer.compare(native.subarray(this, i, i + wanted.length), wanted) === 0) return i;
    }
    return -1;
  }

  override includes(value: Any, from?: Any): boolean {
    return this.indexOf(value, from) >= 0;
  }

  readInt8(offset?: Any): number {
    return readValue(bytesOf(this), "Int8Array", offset, true);
  }

  readUInt8(offset?: Any): number {
    return readValue(bytesOf(this), "Uint8Array", offset, true);
  }

  writeUInt8(value: Any, offset?: Any): number {
    return writeValue(bytesOf(this), "Uint8Array", offset, value, true);
  }

  readInt16LE(offset?: Any): number {
    return readValue(bytesOf(this), "Int16Array", offset, true);
  }

  readInt16BE(offset?: Any): number {
    return readValue(bytesOf(this), "Int16Array", offset, false);
  }

  readUInt16LE(offset?: Any): number {
    return readValue(bytesOf(this), "Uint16Array", offset, true);
  }

  readUInt16BE(offset?: Any): number {
    return readValue(bytesOf(this), "Uint16Array", offset, false);
  }

  readInt32LE(offset?: Any): number {
    return readValue(bytesOf(this), "Int32Array", offset, true);
  }

  writeInt32LE(value: Any, offset?: Any): number {
    return writeValue(bytesOf(this), "Int32Array", offset, value, true);
  }

  readInt32BE(offset?: Any): number {
    return readValue(bytesOf(this), "Int32Array", offset, false);
  }

  readUInt32LE(offset?: Any): number {
    return readValue(bytesOf(this), "Uint32Array", offset, true);
  }

  writeUInt32LE(value: Any, offset?: Any): number {
    return writeValue(bytesOf(this), "Uint32Array", offset, value, true);
  }

  readUInt32BE(offset?: Any): number {
    return readValue(bytesOf(this), "Uint32Array", offset, false);
  }

  readFloatLE(offset?: Any): number {
    return readValue(bytesOf(this), "Float32Array", offset, true);
  }

  readDoubleLE(offset?: Any): number {
    return readValue(bytesOf(this), "Float64Array", offset, true);
  }

  readBigInt64LE(offset?: Any): bigint {
    return readValue(bytesOf(this), "BigInt64Array", offset, true);
  }

  readBigUInt64LE(offset?: Any): bigint {
    return readValue(bytesOf(this), "BigUint64Array", offset, true);
  }
}

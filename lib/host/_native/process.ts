/** The native twin of `../process.ts`, which documents each export. */
import { changetype, type f64, type i32, String } from "./builtins.ts";
import { exit, lookUp, read, seconds, write } from "./system.ts";

function writeAll(descriptor: i32, text: string): void {
  const bytes = String.UTF8.encode(text);
  write(descriptor, changetype<i32>(bytes), bytes.byteLength);
}

export function readInput(buffer: Uint8Array): i32 {
  return read(changetype<i32>(buffer.buffer) + buffer.byteOffset, buffer.length);
}

export function writeOutput(text: string): void {
  writeAll(1, text);
}

export function writeBytes(bytes: Uint8Array, length: i32): void {
  write(1, changetype<i32>(bytes.buffer) + bytes.byteOffset, length);
}

export function decodeText(bytes: Uint8Array, start: i32, end: i32): string {
  return String.UTF8.decode(changetype<ArrayBuffer>(bytes.slice(start, end).buffer));
}

export function log(line: string): void {
  writeAll(2, line + "\n");
}

export function fail(message: string): void {
  log(message);
  exit(2);
}

export function clock(): f64 {
  return seconds();
}

export function setting(name: string): string {
  const key = String.UTF8.encode(name);
  const value = new ArrayBuffer(lookUp(changetype<i32>(key), key.byteLength, 0, 0));
  lookUp(changetype<i32>(key), key.byteLength, changetype<i32>(value), value.byteLength);
  return String.UTF8.decode(value);
}

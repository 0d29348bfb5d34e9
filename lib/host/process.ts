/**
 * A solver's view of its process: standard streams, clock and settings. Runs on Deno, Bun and Node from 15.8.
 * In C++, the runtime has its own version of each.
 *
 * @module
 */
import { Buffer } from "node:buffer";
import { readSync, writeSync } from "node:fs";
import process from "node:process";
import { BAKED } from "./_baked.ts";
import type { float, int } from "./numbers.ts";

/**
 * A pipe takes a write of up to this size whole or not at all. Of a longer one it may take a part, and Deno then throws
 * without saying how much went through.
 */
const WHOLE_WRITE_BYTES = process.platform === "linux" ? 4096 : 512;

/** Up to this length, joining characters is quicker than a call into the runtime. */
const SHORT_TEXT_BYTES = 12;

/** Waits out a non-blocking pipe that is not ready, and rethrows any other error. */
function awaitPipe(error: unknown): void {
  const code = (error as { code?: string }).code;
  if (code !== "EAGAIN" && code !== "EINTR") throw error;
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1);
}

function writeAll(descriptor: int, bytes: Uint8Array): void {
  for (let sent = 0; sent < bytes.length;) {
    try {
      sent += writeSync(descriptor, bytes, sent, Math.min(WHOLE_WRITE_BYTES, bytes.length - sent));
    } catch (error) {
      awaitPipe(error);
    }
  }
}

/** Fills the start of `buffer` with what stdin has, waiting for one byte at least. Returns the count; 0 at the end. */
export function readInput(buffer: Uint8Array): int {
  for (;;) {
    try {
      return readSync(0, buffer, 0, buffer.length, null);
    } catch (error) {
      // Windows reports the end of a pipe as an error.
      if ((error as { code?: string }).code === "EOF") return 0;
      awaitPipe(error);
    }
  }
}

/** Sends `text` to stdout, whole and at once: there is nothing to flush. */
export function writeOutput(text: string): void {
  writeAll(1, Buffer.from(text));
}

/** Sends the first `length` bytes to stdout, as {@linkcode writeOutput} does. */
export function writeBytes(bytes: Uint8Array, length: int): void {
  writeAll(1, bytes.subarray(0, length));
}

/** The bytes from `start` up to `end`, read as UTF-8. */
export function decodeText(bytes: Uint8Array, start: int, end: int): string {
  if (end - start <= SHORT_TEXT_BYTES) {
    let text = "";
    let at = start;
    for (; at < end && bytes[at] < 0x80; at++) text += String.fromCharCode(bytes[at]);
    if (at === end) return text;
  }
  return Buffer.from(bytes.buffer, bytes.byteOffset + start, end - start).toString();
}

/** Sends one line to stderr. */
export function log(line: string): void {
  writeAll(2, Buffer.from(line + "\n"));
}

/** Ends the process with a line on stderr and exit code 2. */
export function fail(message: string): void {
  log(message);
  process.exit(2);
}

/** Seconds since the process started. */
export function clock(): float {
  return process.uptime();
}

/** The environment variable `PODIUM_<name>`, or else the value baked into the bundle, or else "". */
export function setting(name: string): string {
  return environment(`PODIUM_${name}`) || BAKED[name] || "";
}

function environment(name: string): string | undefined {
  // A judge may run Deno without access to the environment, and asking would then prompt or throw.
  const permissions = (globalThis as { Deno?: typeof Deno }).Deno?.permissions;
  if (permissions && permissions.querySync({ name: "env", variable: name }).state !== "granted") return undefined;
  return process.env[name];
}

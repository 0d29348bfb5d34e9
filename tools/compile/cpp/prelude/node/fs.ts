/** `node:fs`, for the standard streams. */
import { bytesOf } from "../array_buffer.ts";
import { bufferOf } from "../buffer.ts";
import { isUtf8 } from "../encoding.ts";
import { checkStdin, send, sendCounted, streamOf } from "../files.ts";
import { queueMicrotask } from "../jobs.ts";
import { type Any, Failure, type Native } from "../native.ts";
import { stdin } from "../stdin.ts";

declare const native: Native;

export { exists as existsSync } from "../files.ts";
export * as promises from "./fs_promises.ts";

function encodingIn(options: Any): Any {
  return (typeof options === "string" ? options : options?.encoding) ?? undefined;
}

/** The part of a buffer that an offset and a length give, or an object with both. */
function partOf(buffer: Any, offset: Any, length: Any): Uint8Array {
  if (typeof offset === "object" && offset !== null) return partOf(buffer, offset.offset, offset.length);
  const bytes = bytesOf(buffer);
  const from = offset ?? 0;
  const to = native.isNullish(length) ? bytes.length : from + length;
  if (from < 0 || to < from || to > bytes.length) native.fail(Failure.RangeError, "The length is out of range");
  return native.subarray(bytes, from, to);
}

export function readFileSync(file: Any, options?: Any): Any {
  checkStdin(file);
  const encoding = encodingIn(options);
  if (encoding === undefined) return bufferOf(native.readBytes(true));
  return isUtf8(encoding) ? native.readAll() : bufferOf(native.readBytes(true)).toString(encoding);
}

export function readFile(file: Any, options: Any, callback?: Any): void {
  if (callback === undefined) queueMicrotask(() => options(null, readFileSync(file)));
  else queueMicrotask(() => callback(null, readFileSync(file, options)));
}

export function readSync(file: Any, buffer: Any, offset?: Any, length?: Any): number {
  checkStdin(file);
  return native.readInto(partOf(buffer, offset, length));
}

export function openSync(file: Any, flags: Any = "r"): number {
  if (flags !== "r" && flags !== "rs") return streamOf(file);
  checkStdin(file);
  return 0;
}

export function closeSync(): void {}

export function createReadStream(file: Any, options?: Any): Any {
  checkStdin(options?.fd ?? file);
  const encoding = encodingIn(options);
  return encoding === undefined ? stdin : stdin.setEncoding(encoding);
}

export function writeSync(file: Any, data: Any, offset?: Any, length?: Any): number {
  return sendCounted(streamOf(file), typeof data === "string" ? data : partOf(data, offset, length));
}

export function writeFileSync(file: Any, data: Any): void {
  send(streamOf(file), data);
}

export { writeFileSync as appendFileSync };

import { Fault } from "../../lib/rules/fault.ts";
import { UsageError } from "./errors.ts";
import { readBytes } from "./files.ts";
import { shown } from "./places.ts";

/**
 * Bytes as text with plain line feeds: UTF-8, or UTF-16 when a byte-order mark says so. Bytes that are neither become
 * U+FFFD, which no rule accepts; text that a contest ignores may hold them.
 */
export function decodeText(bytes: Uint8Array): string {
  const mark = (bytes[0] << 8) | bytes[1];
  const encoding = mark === 0xfffe ? "utf-16le" : mark === 0xfeff ? "utf-16be" : "utf-8";
  return new TextDecoder(encoding).decode(bytes).replace(/\r\n?/g, "\n");
}

/** A text file, however it was saved. */
export function readText(path: string): string {
  return decodeText(readBytes(path));
}

/** A fault as `file:line: message`. */
export function describeFault(file: string, fault: Fault): string {
  const hint = fault.message.includes("\ufffd") ? " (the text is not valid UTF-8)" : "";
  return `${shown(file)}${fault.line === undefined ? "" : `:${fault.line}`}: ${fault.message}${hint}`;
}

/** Runs `read`, and turns a fault in `file` into a usage error. */
export async function blaming<T>(file: string, read: () => T | Promise<T>): Promise<T> {
  try {
    return await read();
  } catch (error) {
    throw error instanceof Fault ? new UsageError(describeFault(file, error)) : error;
  }
}

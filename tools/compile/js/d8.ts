/** Defines the global `readline`, `print` and `write` of V8's own shell, which Codeforces offers as "JavaScript V8". */
import { Buffer } from "node:buffer";
import { readInput, writeOutput } from "../../../lib/host/process.ts";

const chunk = Buffer.alloc(1 << 16);
let unread = chunk.subarray(0, 0);

/** The next line without its end, or `undefined` after the last. */
function readline(): string | undefined {
  const parts: Uint8Array[] = [];
  for (;;) {
    if (unread.length === 0) unread = chunk.subarray(0, readInput(chunk));
    if (unread.length === 0) break;
    const end = unread.indexOf(10);
    parts.push(Uint8Array.from(unread.subarray(0, end < 0 ? undefined : end)));
    unread = unread.subarray(end < 0 ? unread.length : end + 1);
    if (end >= 0) break;
  }
  return parts.length > 0 ? Buffer.concat(parts).toString().replace(/\r$/, "") : undefined;
}

function write(...values: unknown[]): void {
  writeOutput(values.map(String).join(" "));
}

function print(...values: unknown[]): void {
  writeOutput(values.map(String).join(" ") + "\n");
}

Object.assign(globalThis, { readline, write, print });

import { existsSync, openSync } from "node:fs";
import { libc } from "./libc.ts";

/** Three numbers: nanoseconds on a processor, nanoseconds waiting for one, and a count. */
const SCHEDULER_FILE = "/proc/thread-self/schedstat";
const [SPACE, ZERO] = [32, 48];

const descriptor = existsSync(SCHEDULER_FILE) ? openSync(SCHEDULER_FILE, "r") : undefined;
const bytes = new Uint8Array(80);

function numberAt(start: number): number {
  let number = 0;
  for (let at = start; bytes[at] >= ZERO; at++) number = 10 * number + bytes[at] - ZERO;
  return number;
}

/** The seconds that this thread has spent on a processor or waiting for one; always 0 where the system does not say. */
export function threadSeconds(): number {
  if (descriptor === undefined || libc.pread(descriptor, bytes, 80n, 0n) <= 0) return 0;
  return (numberAt(0) + numberAt(bytes.indexOf(SPACE) + 1)) / 1e9;
}

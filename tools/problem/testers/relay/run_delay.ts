import { existsSync, openSync } from "node:fs";
import { libc } from "./libc.ts";

/** Three numbers: nanoseconds on a processor, nanoseconds waiting for one, and a count. */
const SCHEDULER_FILE = "/proc/thread-self/schedstat";
const [SPACE, ZERO] = [32, 48];

const descriptor = existsSync(SCHEDULER_FILE) ? openSync(SCHEDULER_FILE, "r") : undefined;
const bytes = new Uint8Array(80);

/** The seconds that this thread has spent waiting for a processor; always 0 where the system does not say. */
export function runDelay(): number {
  if (descriptor === undefined || libc.pread(descriptor, bytes, 80n, 0n) <= 0) return 0;
  let nanoseconds = 0;
  for (let at = bytes.indexOf(SPACE) + 1; bytes[at] >= ZERO; at++) nanoseconds = 10 * nanoseconds + bytes[at] - ZERO;
  return nanoseconds / 1e9;
}

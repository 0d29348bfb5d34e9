/** `node:fs/promises`, for the standard streams. */
import type { Any } from "../native.ts";
import { soon } from "../promise.ts";
import { readFileSync, writeFileSync } from "./fs.ts";

export function readFile(file: Any, options?: Any): Any {
  return soon(() => readFileSync(file, options));
}

export function writeFile(file: Any, data: Any): Any {
  return soon(() => writeFileSync(file, data));
}

/** What surrounds a program: the global object, and where it is told that it lies. No file can be read there. */
import type { Any } from "./native.ts";

/** It holds only what the program puts there. The compiler finds the built-in members in `globals.ts`. */
export const global = {};

export const __dirname = "/";
export const __filename = "/main.js";

/** `import.meta`. Only the entry's is the path in `process.argv`. */
export function importMeta(isEntry: boolean): Any {
  const filename = isEntry ? __filename : "/module.js";
  return { url: `file://${filename}`, filename, dirname: __dirname, main: isEntry };
}

/** Where a program is told that it lies. No file can be read there. */
import type { Any } from "./native.ts";

export const __dirname = "/";
export const __filename = "/main.js";

/** `import.meta`. Only the entry's is the path in `process.argv`. */
export function importMeta(isEntry: boolean): Any {
  const filename = isEntry ? __filename : "/module.js";
  return { url: `file://${filename}`, filename, dirname: __dirname, main: isEntry };
}

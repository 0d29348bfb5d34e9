/** Words such as `{input}` in a program's command, which say where its arguments go. */
import { unknownName } from "../../base/errors.ts";
import type { Case } from "../problem.ts";

/** After a `$` the braces are a shell's. */
const PLACEHOLDER = /(?<!\$)\{(\w+)\}/g;

/** Which of the `known` placeholders a command has. A whole word in braces that is none of them is a usage error. */
export function placeholdersIn(words: string[], known: readonly string[]): string[] {
  const stray = words.find((word) => /^\{\w+\}$/.test(word) && !known.includes(word.slice(1, -1)));
  if (stray && known.length > 0) throw unknownName("placeholder", stray, known.map((name) => `{${name}}`));
  const names = words.flatMap((word) => Array.from(word.matchAll(PLACEHOLDER), ([, name]) => name));
  return known.filter((name) => names.includes(name));
}

/** A word with `values` in place of their placeholders. */
export function filled(word: string, values: Record<string, string | undefined>): string {
  return word.replace(PLACEHOLDER, (whole, name) => Object.hasOwn(values, name) ? values[name] ?? whole : whole);
}

/** The value of `{seed}`. A file named by a number, as `gen` names them, has that seed. */
export function seedOf({ seed, name }: Case): string | undefined {
  return seed?.toString() ?? /(?:^|[\\/])0*(\d+)(?:\.\w+)?$/.exec(name)?.[1];
}

/** Translates a TypeScript program to one C++ file. `docs/compiler.md` follows a program through the passes. */
import { emit } from "./emit/emit.ts";
import { infer } from "./infer/infer.ts";
import { link } from "./link/link.ts";
import { makesGarbage } from "./represent/garbage.ts";
import { lower } from "./syntax/lower.ts";
import { readSources } from "./syntax/sources.ts";

/** How to translate a program. */
export interface CppOptions {
  /** Whether to check every index, and warn of the numbers on which the engines differ. */
  checked: boolean;
  /** Values for settings that the environment does not give, by their name without `PODIUM_`. */
  baked?: Record<string, string>;
  /** Whether to leave out the program's comments and spaces. */
  minify?: boolean;
  /** Whether to collect garbage at every allocation, which tests the collector. */
  collectAlways?: boolean;
}

/** One C++ file, and the files that it was made from. */
export interface Translation {
  code: string;
  paths: string[];
}

/** The C++ for the program at `entry`. Needs no C++ compiler. Throws a `Refusal` for what it cannot translate. */
export function translate(
  entry: string,
  { checked, baked = {}, minify = false, collectAlways = false }: CppOptions,
): Translation {
  const sources = readSources(entry);
  const says = (word: string): boolean =>
    new RegExp(`^\\s*// podium: ${word}\\s*$`, "m").test(sources.sources.at(-1)!.module.text);
  const isUnchecked = says("unchecked");
  const analysis = infer(lower(sources), { isUnchecked, warns: checked });
  const switches = {
    COLLECT_ALWAYS: collectAlways,
    CHECK_INDEX: checked || !isUnchecked,
    IGNORE_STRAY_WRITES: !isUnchecked,
  };
  const collects = !says("no-gc") && makesGarbage(analysis.main);
  const code = link(emit(analysis), { switches, baked, collects, minify });
  return { code, paths: sources.sources.map(({ module }) => module.path) };
}

/** Builds a program for the native engine, once: its C++ is cached by its source, and its binary by its C++. */
import { join } from "@std/path";
import { existsSync } from "node:fs";
import { cacheEntry } from "../../base/cache.ts";
import { digest } from "../../base/digest.ts";
import { writeWhole } from "../../base/files.ts";
import { note } from "../../base/terminal.ts";
import { printable } from "../../base/words.ts";
import { compilerEnvironment } from "../../process/compiler.ts";
import { Refusal } from "../refusal.ts";
import { cachedTranslation } from "./cached.ts";
import { type Compiler, compileWhole, findCompiler, LOCAL_FLAGS, noCompiler, ROUND_FLAGS } from "./compiler.ts";
import { shortcutsFor } from "./shortcuts.ts";
import { type Guessing, openGuesses, withdrawnFor } from "./withdrawn.ts";

/** Other work for the time that the C++ compiler takes. It must not fail, and must end soon after `ended` aborts. */
export type Meanwhile = (ended: AbortSignal) => Promise<void>;

/** How to build a program. */
export interface NativeOptions {
  checked: boolean;
  /** Whether to leave out the second half. That halves the wait, but only a `Learner` can run the result. */
  isHalf?: boolean;
  /** Whether its judge is one of a round's, which optimise less than Topcoder. */
  isForRound?: boolean;
  meanwhile?: Meanwhile;
}

/** A program's executable, as {@linkcode binaryOf} keeps it. */
export interface NativeBuild extends Guessing<NativeBuild> {
  binary: string;
}

function keyOf(inputs: unknown[]): string {
  return digest(JSON.stringify(inputs)).slice(0, 24);
}

/**
 * The path of an executable of `code`, built unless the cache has it. The file never changes afterwards, and `code`
 * lies beside it as `solver.cpp`.
 */
export async function binaryOf(
  code: string,
  compiler: Compiler,
  flags: string[],
  meanwhile?: Meanwhile,
): Promise<string> {
  const folder = cacheEntry("native", keyOf([code, compiler, flags, compilerEnvironment(), Deno.build.target]));
  const binary = join(folder, Deno.build.os === "windows" ? "solver.exe" : "solver");
  if (existsSync(binary)) return binary;
  const source = join(folder, "solver.cpp");
  writeWhole(source, code);
  const compiling = compileWhole(compiler, [...flags, ...await shortcutsFor(code, compiler, flags)], source, binary);
  const ended = new AbortController();
  const [diagnostics] = await Promise.all([compiling.finally(() => ended.abort()), meanwhile?.(ended.signal)]);
  if (diagnostics) throw new Refusal(`${source}: ${diagnostics}`);
  return binary;
}

/** `texts` are the source of an earlier build, whose files may have been edited since. */
async function build(entry: string, options: NativeOptions, texts?: Record<string, string>): Promise<NativeBuild> {
  const compiler = await findCompiler();
  if (!compiler) throw noCompiler();
  const { checked, isHalf = false, isForRound, meanwhile } = options;
  const withdrawn = withdrawnFor(entry);
  const { code, guesses, ingredients, notes } = await cachedTranslation(entry, {
    checked,
    withdrawn,
    skipsSecondHalf: isHalf,
    skipsShortening: true,
    texts,
  });
  if (!texts) notes.forEach((line) => note(printable(line)));
  return {
    entry,
    binary: await binaryOf(code, compiler, isForRound ? ROUND_FLAGS : LOCAL_FLAGS, meanwhile),
    guesses: openGuesses(guesses, withdrawn),
    isHalf,
    again: (last) => build(entry, { checked, isHalf: isHalf && !last, isForRound }, ingredients.texts),
  };
}

/** Builds the program at `entry`, without the guesses that have been withdrawn for it. */
export function nativeBuild(entry: string, options: NativeOptions): Promise<NativeBuild> {
  return build(Deno.realPathSync(entry), options);
}

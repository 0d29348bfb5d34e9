/** Builds a program for the native engine, once. */
import { join } from "@std/path";
import { existsSync, readdirSync } from "node:fs";
import { cacheEntry } from "../../base/cache.ts";
import { digest } from "../../base/digest.ts";
import { kindOf } from "../../base/files.ts";
import { configFor } from "../../problem/imports.ts";
import { modulesOf } from "../../problem/modules.ts";
import { moduleLabel } from "../modules.ts";
import { Refusal } from "../refusal.ts";
import { compile, findCompiler, LOCAL_FLAGS, noCompiler } from "./compiler.ts";

/** The label and the text of each file that decides the binary: the program's, and the translator's own. */
function ingredients(entry: string): string[][] {
  const own = readdirSync(import.meta.dirname!, { recursive: true, encoding: "utf8" }).sort()
    .map((name) => join(import.meta.dirname!, name));
  return [entry, ...modulesOf(entry, configFor(entry)), ...own].filter((path) => kindOf(path) === "file")
    .map((path) => [moduleLabel(path, entry), Deno.readTextFileSync(path)]);
}

/**
 * The path of an executable of the program at `entry`, built unless the cache has it. The file never changes
 * afterwards, and its C++ lies beside it as `solver.cpp`.
 */
export async function nativeBinary(entry: string, { checked }: { checked: boolean }): Promise<string> {
  const compiler = await findCompiler();
  if (!compiler) throw noCompiler();
  const inputs = [ingredients(Deno.realPathSync(entry)), checked, compiler, Deno.build.target];
  const folder = cacheEntry("native", digest(JSON.stringify(inputs)).slice(0, 24));
  const name = Deno.build.os === "windows" ? "solver.exe" : "solver";
  const binary = join(folder, name);
  if (existsSync(binary)) return binary;

  // Named by URL, or Deno would load TypeScript's checker for a cache hit too.
  const { translate }: typeof import("./translate.ts") = await import(new URL("translate.ts", import.meta.url).href);
  const cpp = translate(entry, { checked }).code;
  await Deno.mkdir(folder, { recursive: true });
  // Built aside and renamed, so that builds at the same time never see half a file.
  const scratch = await Deno.makeTempDir({ dir: folder });
  try {
    await Deno.writeTextFile(join(scratch, "solver.cpp"), cpp);
    const diagnostics = await compile(compiler, LOCAL_FLAGS, join(scratch, "solver.cpp"), join(scratch, name));
    await Deno.rename(join(scratch, "solver.cpp"), join(folder, "solver.cpp"));
    if (diagnostics) throw new Refusal(`${join(folder, "solver.cpp")}: ${diagnostics}`);
    if (!existsSync(binary)) await Deno.rename(join(scratch, name), binary);
  } finally {
    await Deno.remove(scratch, { recursive: true });
  }
  return binary;
}

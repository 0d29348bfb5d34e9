/** Builds a program for the native engine, once: its C++ is cached by its source, and its binary by its C++. */
import { join } from "@std/path";
import { existsSync, readdirSync, rmSync } from "node:fs";
import { cacheEntry } from "../../base/cache.ts";
import { digest } from "../../base/digest.ts";
import { kindOf, writeWhole } from "../../base/files.ts";
import { whileUnchanged } from "../../base/steady.ts";
import { note } from "../../base/terminal.ts";
import { configFor, importsFor } from "../../problem/imports.ts";
import { modulesOf } from "../../problem/modules.ts";
import { compilerEnvironment } from "../../process/compiler.ts";
import { moduleLabel } from "../modules.ts";
import { Refusal } from "../refusal.ts";
import { compile, type Compiler, findCompiler, LOCAL_FLAGS, noCompiler } from "./compiler.ts";

function keyOf(inputs: unknown[]): string {
  return digest(JSON.stringify(inputs)).slice(0, 24);
}

/** The files that decide the C++: the program's, and the translator's own. */
function ingredients(entry: string): string[] {
  const own = readdirSync(import.meta.dirname!, { recursive: true, encoding: "utf8" }).sort()
    .map((name) => join(import.meta.dirname!, name));
  return [entry, ...modulesOf(entry, configFor(entry)), ...own].filter((path) => kindOf(path) === "file");
}

async function cppOf(entry: string, checked: boolean): Promise<string> {
  const { code, record } = await whileUnchanged(() => ingredients(entry), async (files) => {
    const texts = files.map((path) => [moduleLabel(path, entry), Deno.readTextFileSync(path)]);
    const record = cacheEntry("translations", `${keyOf([texts, importsFor(entry), checked])}.cpp`);
    if (existsSync(record)) return { code: Deno.readTextFileSync(record) };
    // Named by URL, or Deno would load TypeScript's checker for a cache hit too.
    const { translate }: typeof import("./translate.ts") = await import(new URL("translate.ts", import.meta.url).href);
    const { code, paths, notes } = await translate(entry, { checked });
    notes.forEach((line) => note(line));
    // What was made from a file that the key leaves out cannot be kept under that key.
    return { code, record: paths.every((path) => files.includes(path)) ? record : undefined };
  });
  if (record) writeWhole(record, code);
  return code;
}

/**
 * The path of an executable of `code`, built unless the cache has it. The file never changes afterwards, and `code`
 * lies beside it as `solver.cpp`.
 */
export async function binaryOf(code: string, compiler: Compiler, flags: string[]): Promise<string> {
  const folder = cacheEntry("native", keyOf([code, compiler, flags, compilerEnvironment(), Deno.build.target]));
  const binary = join(folder, Deno.build.os === "windows" ? "solver.exe" : "solver");
  if (existsSync(binary)) return binary;
  const source = join(folder, "solver.cpp");
  writeWhole(source, code);
  // Built aside and renamed, so that builds at the same time never see half a file.
  const draft = join(folder, `${crypto.randomUUID()}.exe`);
  try {
    const diagnostics = await compile(compiler, flags, source, draft);
    if (diagnostics) throw new Refusal(`${source}: ${diagnostics}`);
    if (!existsSync(binary)) await Deno.rename(draft, binary);
  } finally {
    rmSync(draft, { force: true });
  }
  return binary;
}

/** The path of an executable of the program at `entry`, as {@linkcode binaryOf} keeps it. */
export async function nativeBinary(entry: string, { checked }: { checked: boolean }): Promise<string> {
  const compiler = await findCompiler();
  if (!compiler) throw noCompiler();
  return await binaryOf(await cppOf(Deno.realPathSync(entry), checked), compiler, LOCAL_FLAGS);
}

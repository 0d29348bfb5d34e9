import { assertEquals } from "@std/assert";
import { basename, extname, join } from "@std/path";
import { existsSync } from "node:fs";
import { cacheEntry } from "../../../../tools/base/cache.ts";
import { digest } from "../../../../tools/base/digest.ts";
import { writeWhole } from "../../../../tools/base/files.ts";
import { binaryOf } from "../../../../tools/compile/cpp/binary.ts";
import { cachedTranslation } from "../../../../tools/compile/cpp/cached.ts";
import { type Compiler, findCompiler } from "../../../../tools/compile/cpp/compiler.ts";
import { type CppOptions, translate } from "../../../../tools/compile/cpp/translate.ts";
import { denoProgram } from "../../../../tools/solver/program.ts";
import { scratch } from "../../../support/scratch.ts";
import { run } from "../../bundle/run.ts";

export const FIXTURES = join(import.meta.dirname!, "fixtures");

/** Undefined behaviour ends the program, which needs no library of the sanitiser's. */
export const SANITISED = ["-O0", "-fsanitize=undefined,float-cast-overflow", "-fsanitize-undefined-trap-on-error"];

/** A collection at every allocation, and the IR verified after each pass. */
export const STRICT = { collectsAlways: true, verifies: true };

export type Options = Partial<CppOptions> & { flags?: string[]; compiler?: Compiler };

/** The translation of `main.ts`, given as its text, beside some other files. */
export async function translated(source: string, options: Options = {}, files = {}) {
  using folder = scratch({ "main.ts": source, ...files });
  return await translate(folder.join("main.ts"), { checked: false, ...options });
}

/** The path of an executable. */
export async function compiled(code: string, { flags = SANITISED, compiler }: Options = {}) {
  return binaryOf(code, compiler ?? (await findCompiler())!, ["-std=c++17", ...flags]);
}

/** The path of an executable of the program at `entry`. Its C++ is kept for as long as the translator stays the same. */
export async function build(entry: string, options: Options = {}) {
  return compiled((await cachedTranslation(Deno.realPathSync(entry), { checked: false, ...options })).code, options);
}

/** The path of `main.ts` in a folder that holds `files`, and is the same in each run so that `build` knows it again. */
function lasting(files: Record<string, string>) {
  const folder = cacheEntry("translations", digest(JSON.stringify(files)).slice(0, 24));
  for (const [name, text] of Object.entries(files)) writeWhole(join(folder, name), text);
  return join(folder, "main.ts");
}

/** Runs a source file under Deno. */
export function underDeno(entry: string, input = "") {
  return run(denoProgram(entry).argv, input);
}

/** Checks that a run ended well and printed what is expected. */
export function assertPrints(actual: Awaited<ReturnType<typeof run>>, stdout: string, stderr = "") {
  assertEquals([actual.code, actual.stderr, ...actual.stdout.split("\n")], [0, stderr, ...stdout.split("\n")]);
}

/** Checks that a command prints what Deno does for `entry`. */
export async function assertAgrees(argv: string[], entry: string, input = "") {
  const [source, native] = await Promise.all([underDeno(entry, input), run(argv, input)]);
  assertEquals(source.code, 0, source.stderr);
  assertPrints(native, source.stdout, source.stderr);
}

/** A command, with a limit on its address space where the system can set one. */
export function withMemory(megabytes: number, argv: string[]) {
  return Deno.build.os === "linux" ? ["sh", "-c", `ulimit -v ${megabytes * 1024}; exec "$@"`, "sh", ...argv] : argv;
}

/** The part of a C++ file that is the program itself, without its second half. */
export function programIn(code: string) {
  return /^namespace program \{\n.*\n+([^]*?)\n+(\/\/ ---- The same|\} {2}\/\/ namespace program)/m.exec(code)![1];
}

/** Calls `make` once, when its result is first needed. */
export function once<T>(make: () => T) {
  let made: [T] | undefined;
  return () => (made ??= [make()])[0];
}

/** The programs in a folder of fixtures. Each should print its `.out` file, or else what it does under Deno. */
export function fixturesIn(folder: string) {
  const names = Array.from(Deno.readDirSync(join(FIXTURES, folder)), ({ name }) => name).sort();
  return names.filter((name) => /\.[jt]s$/.test(name)).map((name) => {
    const path = join(FIXTURES, folder, name);
    const beside = (ending: string) => {
      const other = join(FIXTURES, folder, basename(name, extname(name)) + ending);
      return existsSync(other) ? Deno.readTextFileSync(other) : undefined;
    };
    const input = beside(".in") ?? "";
    const expected = once(async () => {
      const stored = beside(".out");
      const result = stored ? { code: 0, stdout: stored, stderr: "" } : await underDeno(path, input);
      assertEquals(result.code, 0, result.stderr);
      return result;
    });
    return { name, path, source: Deno.readTextFileSync(path), input, expected };
  });
}

/** A module that runs a program if the environment has its name in PROGRAM. Its lines keep their numbers. */
function onDemand(name: string, source: string) {
  const last = [...source.matchAll(/^\s*import .*["'];?/gm)].at(-1);
  const end = last ? last.index + last[0].length : 0;
  const body = source.slice(end).replace(/^export (default )?/gm, "");
  return `${source.slice(0, end)};if (process.env.PROGRAM === "${name}") {${body}\n}`;
}

/** Such a program cannot share a build with one that uses `readline`. */
function listens(source: string) {
  return source.includes('stdin.on("data"');
}

/** Fails a guess if the environment has START_OVER, so that the rest of the run is the second half's. */
const START_OVER = `const pair = [1, 2], at = Number(process.env.START_OVER ?? 0);
if (pair[at] + 1 === 0) console.log(pair[at]);`;

/**
 * Programs that share a build, made when it is first needed. Gives the command for each, by its file's name. With
 * `startsOver` the command leaves the half with guesses at once.
 */
export function builtTogether(sources: Record<string, string>, options: Options = {}) {
  const binaries = [false, true].map((isListener) =>
    once(async () => {
      const names = Object.keys(sources).filter((name) => listens(sources[name]) === isListener);
      const files = Object.fromEntries(names.map((name) => [name, onDemand(name, sources[name])]));
      const main = ["start_over.ts", ...names].map((name) => `import "./${name}";`).join("\n");
      return await build(lasting({ ...files, "main.ts": main, "start_over.ts": START_OVER }), options);
    })
  );
  return async (
    name: string,
    startsOver = false,
  ) => ["env", `PROGRAM=${name}`, ...startsOver ? ["START_OVER=2"] : [], await binaries[+listens(sources[name])]()];
}

/** The sources of some fixtures, by their names. */
export function sourcesOf(fixtures: ReturnType<typeof fixturesIn>) {
  return Object.fromEntries(fixtures.map(({ name, source }) => [name, source]));
}

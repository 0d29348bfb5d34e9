/** How to start a program that is given as a file: as it is, with its interpreter, or compiled first. */
import { rmSync } from "node:fs";
import { basename, dirname, extname, join, resolve } from "@std/path";
import { cacheEntry } from "../base/cache.ts";
import { digest } from "../base/digest.ts";
import { UsageError } from "../base/errors.ts";
import { kindOf, writeWhole } from "../base/files.ts";
import { isWithin, shown } from "../base/places.ts";
import { SaveWatch } from "../base/steady.ts";
import { hideProgress, showProgress } from "../base/terminal.ts";
import { decodeText, readText } from "../base/text.ts";
import { printable } from "../base/words.ts";
import { compilerEnvironment, describeKill } from "../process/compiler.ts";
import { COMPILERS } from "./compilers.ts";
import { configWith, denoFlags, importsFor } from "./imports.ts";
import { isScript } from "./paths.ts";

const SHOWN_ERROR_LINES = 20;

const INTERPRETERS: Record<string, string[]> = {
  ".jar": ["java", "-jar"],
  // Python would keep a module's bytecode until its size or the second of its last change differs.
  ".py": [Deno.build.os === "windows" ? "python" : "python3", "-B"],
};
/** For a script that is not marked as executable, and so cannot choose its own. */
const SCRIPT_INTERPRETERS: Record<string, string[]> = { ".sh": ["bash"], ".rb": ["ruby"], ".pl": ["perl"] };

/** Whether a file's name says in which language it is written. */
export function isSourceFile(path: string): boolean {
  return isScript(path) || extname(path) in { ...INTERPRETERS, ...SCRIPT_INTERPRETERS, ...COMPILERS };
}

/** A compiled program, and the files that it was made from, without those that come with the compiler. */
export interface Built {
  binary: string;
  sources: string[];
}

/** What the last build of a file read: `sources`, and the compiler's own files too. */
interface Inputs {
  sources: string[];
  files: string[];
}

function listedIn(listing: string): string[] {
  const rule = readText(listing).replaceAll("\\\n", " ").split("\n")[0];
  const words = rule.slice(rule.indexOf(": ") + 2).match(/(\\ |\S)+/g) ?? [];
  return words.map((word) => word.replace(/\\([ #])|\$(\$)/g, "$1$2"));
}

function runCompiler([program, ...args]: string[], source: string): void {
  showProgress(0, `compiling ${basename(source)}`);
  try {
    const ended = new Deno.Command(program, { args, stdin: "null" }).outputSync();
    if (ended.success) return;
    const stderr = decodeText(ended.stderr);
    const kill = describeKill(ended, stderr);
    if (kill) throw new UsageError(`${shown(source)}: the compiler, ${program}, was ${kill}`, 1);
    const lines = stderr.replaceAll(source, shown(source)).trimEnd().split("\n");
    const quoted = lines.slice(0, SHOWN_ERROR_LINES).map((line) => printable(line.slice(0, 300)));
    throw new UsageError([`${shown(source)} does not compile`, ...quoted].join("\n"), 1);
  } catch (error) {
    if (!(error instanceof Deno.errors.NotFound)) throw error;
    throw new UsageError(`${shown(source)}: it is compiled with ${program}, which is not installed`);
  } finally {
    hideProgress();
  }
}

/** The place in the cache for the build of `files` as they are now. */
function binaryFor(key: string, files: string[]): string {
  const contents = files.map((path) => kindOf(path) ? digest(Deno.readFileSync(path)) : "");
  return join(cacheEntry("programs", digest([key, ...contents].join()).slice(0, 24)), "program.exe");
}

/** Compiles `source` into the cache, under the name of the very bytes that the compiler read. */
function compile(source: string, flags: string[], key: string, known: string[]): { binary: string } & Inputs {
  const compiler = COMPILERS[extname(source)]!;
  const folder = cacheEntry("programs", crypto.randomUUID());
  const [draft, listing] = ["program.exe", "listing.d"].map((name) => join(folder, name));
  Deno.mkdirSync(folder, { recursive: true });
  try {
    for (const watch = new SaveWatch(known);;) {
      runCompiler([...compiler.command(source, draft, listing), ...flags], source);
      const files = [...new Set([source, ...listedIn(listing)])];
      const binary = binaryFor(key, files);
      if (watch.mustRepeat(files)) continue;
      Deno.mkdirSync(dirname(binary), { recursive: true });
      if (!kindOf(binary)) Deno.renameSync(draft, binary);
      const standard = compiler.standardFolders?.() ?? [];
      return { binary, files, sources: files.filter((path) => !standard.some((folder) => isWithin(folder, path))) };
    }
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/** Compiles a file, unless the cache holds a build of it as it is now. `undefined` for a language with no such step. */
export function build(source: string, moreFlags: string[] = []): Built | undefined {
  const compiler = COMPILERS[extname(source)];
  if (!compiler) return undefined;
  const key = digest(JSON.stringify([compiler.command(source, "", ""), moreFlags, compilerEnvironment()])).slice(0, 20);
  const record = cacheEntry("programs", `${key}.json`);
  let inputs: Inputs | undefined = kindOf(record) && JSON.parse(readText(record));
  let binary = inputs && binaryFor(key, inputs.files);
  if (!binary || !kindOf(binary)) {
    ({ binary, ...inputs } = compile(source, moreFlags, key, inputs?.files ?? [source]));
    writeWhole(record, JSON.stringify(inputs));
  }
  return { binary, sources: inputs!.sources.map((path) => resolve(path)) };
}

/** The command line that starts the file at the absolute `path`. */
export function commandFor(path: string): string[] {
  if (isScript(path)) {
    const flags = [...denoFlags(configWith(importsFor(path))), "--preload", import.meta.resolve("./commonjs.ts")];
    return [Deno.execPath(), "run", "-A", ...flags, path];
  }
  const built = build(path);
  if (built) return [...COMPILERS[extname(path)]!.runtime ?? [], built.binary];
  const isExecutable = (Deno.statSync(path).mode ?? 0) & 0o111;
  return [...INTERPRETERS[extname(path)] ?? (isExecutable ? [] : SCRIPT_INTERPRETERS[extname(path)] ?? []), path];
}

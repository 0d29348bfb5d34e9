/** How to start a program that is given as a file: as it is, with its interpreter, or compiled first. */
import { basename, dirname, extname, join } from "@std/path";
import { cacheEntry } from "../base/cache.ts";
import { digest } from "../base/digest.ts";
import { UsageError } from "../base/errors.ts";
import { kindOf, readBytes, writeWhole } from "../base/files.ts";
import { shown, upFrom } from "../base/places.ts";
import { hideProgress, showProgress } from "../base/terminal.ts";
import { decodeText, readText } from "../base/text.ts";
import { printable } from "../base/words.ts";
import { configWith, denoFlags, importsFor } from "./imports.ts";
import { isScript } from "./paths.ts";

const SHOWN_ERROR_LINES = 20;

const INTERPRETERS: Record<string, string[]> = {
  ".jar": ["java", "-jar"],
  ".java": ["java"],
  ".py": [Deno.build.os === "windows" ? "python" : "python3"],
};
/** For a script that is not marked as executable, and so cannot choose its own. */
const SCRIPT_INTERPRETERS: Record<string, string[]> = { ".sh": ["bash"], ".rb": ["ruby"], ".pl": ["perl"] };

/** The command that compiles `source`, and writes the files that it read to `listing` in the form of a makefile. */
type Compiler = (source: string, binary: string, listing: string) => string[];

/** Where a package keeps the headers that its problems share: in a folder above them, or in `common` there. */
function headerFlags(source: string): string[] {
  const folders = [...upFrom(dirname(source))].flatMap((folder) => [folder, join(folder, "common")]);
  return folders.filter((folder) => kindOf(join(folder, "testlib.h")) || kindOf(join(folder, "atcoder", "all")))
    .map((folder) => `-I${folder}`);
}

function gcc(variable: string, usual: string, ...flags: string[]): Compiler {
  return (source, binary, listing) => [
    ...(Deno.env.get(variable)?.trim() || usual).split(/\s+/),
    ...["-O2", "-DONLINE_JUDGE", ...headerFlags(source), "-MMD", "-MF", listing, "-o", binary, source, ...flags],
  ];
}

function rustc(source: string, binary: string, listing: string): string[] {
  return ["rustc", "-O", "--edition=2021", `--emit=link=${binary},dep-info=${listing}`, source];
}

const CPP = gcc("CXX", "g++", "-std=gnu++20");
const COMPILERS: Record<string, Compiler> = {
  ".cpp": CPP,
  ".cc": CPP,
  ".cxx": CPP,
  ".c": gcc("CC", "gcc", "-lm"),
  ".rs": rustc,
};

/** Whether a file's name says in which language it is written. */
export function isSourceFile(path: string): boolean {
  return isScript(path) || extname(path) in { ...INTERPRETERS, ...SCRIPT_INTERPRETERS, ...COMPILERS };
}

/** A compiled program, and the files that it was made from. */
export interface Built {
  binary: string;
  sources: string[];
}

function listedIn(listing: string): string[] {
  const rule = readText(listing).replaceAll("\\\n", " ").split("\n")[0];
  const words = rule.slice(rule.indexOf(": ") + 2).match(/(\\ |\S)+/g) ?? [];
  return words.map((word) => word.replace(/\\([ #])|\$(\$)/g, "$1$2"));
}

function fingerprint(paths: string[]): string {
  return digest(paths.map((path) => kindOf(path) ? digest(readBytes(path)) : "").join()).slice(0, 20);
}

function runCompiler([program, ...args]: string[], source: string): void {
  showProgress(0, `compiling ${basename(source)}`);
  try {
    const { success, stderr } = new Deno.Command(program, { args, stdin: "null" }).outputSync();
    if (success) return;
    const lines = decodeText(stderr).replaceAll(source, shown(source)).trimEnd().split("\n");
    const quoted = lines.slice(0, SHOWN_ERROR_LINES).map((line) => printable(line.slice(0, 300)));
    throw new UsageError([`${shown(source)} does not compile`, ...quoted].join("\n"), 1);
  } catch (error) {
    if (!(error instanceof Deno.errors.NotFound)) throw error;
    throw new UsageError(`${shown(source)}: it is compiled with ${program}, which is not installed`);
  } finally {
    hideProgress();
  }
}

/** Compiles a file, unless the cache holds a build of it as it is now. `undefined` for a language with no such step. */
export function build(source: string, moreFlags: string[] = []): Built | undefined {
  const compiler = COMPILERS[extname(source)];
  if (!compiler) return undefined;
  const key = digest(JSON.stringify([compiler(source, "", ""), moreFlags])).slice(0, 20);
  const [record, binary] = ["sources.json", "program.exe"].map((name) => join(cacheEntry("programs", key), name));
  const known = kindOf(record) && kindOf(binary) ? JSON.parse(readText(record)) : undefined;
  if (known && known.fingerprint === fingerprint(known.sources)) return { binary, sources: known.sources };

  Deno.mkdirSync(dirname(binary), { recursive: true });
  const draft = `${binary}.${Deno.pid}.exe`;
  const listing = `${draft}.d`;
  try {
    const before = fingerprint([source]);
    runCompiler([...compiler(source, draft, listing), ...moreFlags], source);
    const sources = listedIn(listing);
    Deno.renameSync(draft, binary);
    // A file that was saved while it was being compiled must be compiled again.
    const isCurrent = before === fingerprint([source]);
    writeWhole(record, JSON.stringify({ sources, fingerprint: isCurrent ? fingerprint(sources) : "" }));
    return { binary, sources };
  } finally {
    if (kindOf(listing)) Deno.removeSync(listing);
  }
}

/** The command line that starts the file at the absolute `path`. */
export function commandFor(path: string): string[] {
  if (isScript(path)) {
    const flags = [...denoFlags(configWith(importsFor(path))), "--preload", import.meta.resolve("./commonjs.ts")];
    return [Deno.execPath(), "run", "-A", ...flags, path];
  }
  const built = build(path);
  if (built) return [built.binary];
  const isExecutable = (Deno.statSync(path).mode ?? 0) & 0o111;
  return [...INTERPRETERS[extname(path)] ?? (isExecutable ? [] : SCRIPT_INTERPRETERS[extname(path)] ?? []), path];
}

/** Gathers a program's modules and rewrites the little that AssemblyScript would not read. Lines keep their numbers. */
import { posix } from "node:path";
import { join } from "@std/path";
import { kindOf } from "../../base/files.ts";
import { PODIUM_ROOT, shown } from "../../base/places.ts";
import { readText } from "../../base/text.ts";
import { importsFor } from "../../problem/imports.ts";
import { applyEdits, defineMain, type Edit } from "../edits.ts";
import { blank, mask } from "../mask.ts";
import { LIBRARY, moduleLabel, resolveImport } from "../modules.ts";
import { type Diagnostic, lineAt, type Refusal, refusalFor } from "../refusal.ts";

/** One module of a portable program. */
export interface Source {
  path: string;
  /** Its unique name in the compiler and in the C++ file. */
  label: string;
  /** As the user wrote it. */
  text: string;
  /** As the compiler gets it. */
  code: string;
  /** As a bundle shows it: the text, without any path that leads out of the program's own folders. */
  listing: string;
}

const NATIVE_HOST = join(LIBRARY, "host", "_native");
const TWINS = new Map(
  ["numbers.ts", "process.ts"].map((name) => [join(LIBRARY, "host", name), join(NATIVE_HOST, name)]),
);
const BUILTINS = join(NATIVE_HOST, "builtins.ts");

/** `import … from "x"`, `export … from "x"` or `import "x"` in masked code: what it names, then the specifier. */
const IMPORT = /\b(?:(?:import|export)\b([^;"=()]*?)\bfrom|import)\s*"( *)";?/dg;
const TYPE_KEYWORD = /(?<=^\s*|[{,]\s*)type(?=\s*[{*]|\s+(?!as\b)[\p{ID_Start}_$])/gu;

/** The error for code that only the JavaScript engine runs. */
export function notPortable(complaints: Diagnostic[]): Refusal {
  const page = shown(join(PODIUM_ROOT, "docs", "portable-code.md"));
  return refusalFor(complaints, `C++ is made from portable TypeScript only; see ${page}`);
}

/** The entry, first, and every module it needs. */
export function readSources(entryPath: string): Source[] {
  const entry = Deno.realPathSync(entryPath);
  const imports = importsFor(entry);
  const sources = new Map<string, Source>();

  function add(path: string): Source {
    const known = sources.get(path);
    if (known) return known;
    const stem = moduleLabel(path, entry).replace(/\.[cm]?[jt]s$/, "");
    let label = `${stem}.ts`;
    for (let n = 2; [...sources.values()].some((other) => other.label === label); n++) label = `${stem}_${n}.ts`;
    const source = { path, label, text: readText(path), code: "", listing: "" };
    sources.set(path, source);
    rewrite(source);
    return source;
  }

  function locate(module: Source, [start, end]: [number, number]): string {
    const specifier = module.text.slice(start, end);
    const { path } = resolveImport(specifier, module.path, imports);
    if (path && /\.m?ts$/.test(path) && kindOf(path) === "file") return TWINS.get(path) ?? path;
    const why = path && !kindOf(path) ? "does not exist" : "is not a TypeScript file of yours or of Podium's";
    throw notPortable([{ module, line: lineAt(module.text, start), message: `"${specifier}" ${why}` }]);
  }

  function rewrite(source: Source): void {
    const forCompiler: Edit[] = [];
    const forListing: Edit[] = [];
    for (const match of mask(source.text).matchAll(IMPORT)) {
      const [whole, names, specifier] = match.indices as [number, number][];
      const path = locate(source, specifier);
      if (path === BUILTINS) {
        forCompiler.push([...whole, blank(match[0])]);
        continue;
      }
      for (const { index, 0: keyword } of match[1]?.matchAll(TYPE_KEYWORD) ?? []) {
        forCompiler.push([names[0] + index, names[0] + index + keyword.length, blank(keyword)]);
      }
      const { label } = add(path);
      const way = posix.relative(`/${posix.dirname(source.label)}`, `/${label}`);
      forCompiler.push([...specifier, `./${way.slice(0, -".ts".length)}`]);
      const written = source.text.slice(...specifier);
      const mayLeak = /^(\.{0,2}\/|file:)/.test(written) && posix.normalize(written) !== way;
      if (mayLeak && !source.label.startsWith("podium/")) forListing.push([...specifier, label]);
    }
    source.code = defineMain(applyEdits(source.text, forCompiler), source.path === entry).replace(/^#!.*/, "");
    source.listing = applyEdits(source.text, forListing);
  }

  add(entry);
  return [...sources.values()];
}

import { basename, dirname, join, relative } from "@std/path";
import { entriesOf, kindOf } from "../../base/files.ts";
import { commonFolders, isWithin, PODIUM_ROOT, upFrom } from "../../base/places.ts";
import { note } from "../../base/terminal.ts";
import type { SnapshotFile } from "./snapshot.ts";

const CODE = new RegExp(
  "\\.([cm]?[jt]sx?|[ch](pp|xx|\\+\\+)?|cc|hh|inc|rs|go|pyx?|rb|pl|pm|php|lua|jl|java|kts?|scala|cs|fs|vb|d|nim|zig|" +
    "swift|hs|mli?|cr|pas|f90|r|awk|sh|bash|ps1|bat|cmd|lisp|scm|clj|exs?|dart|cu)$",
  "i",
);
const BUILD_SETTINGS = /(\.(toml|jsonc?|ya?ml|ini|cfg|csproj|gradle|mod|cmake)|^Makefile|^CMakeLists.txt|^Cargo.lock)$/;
const BUILT = /\.(class|jar|so|dylib|dll|exe|wasm|node)$/;
const OTHERS_FOLDERS = /^(\..*|node_modules|target|venv|site-packages|__pycache__|restored-\d+)$/;

/** Bounds on a search for sources, which may start in a folder of any size. */
const MAX_ENTRIES = 50_000;
const MAX_FILES = 2000;
const MAX_SOURCE_BYTES = 4 * 2 ** 20;
const MAX_TOTAL_BYTES = 32 * 2 ** 20;

/** Whether a file's name says that it holds source code. */
export function isCode(path: string): boolean {
  return CODE.test(path);
}

/** Whether a file's name says that a compiler made it. */
export function isBuilt(path: string): boolean {
  return BUILT.test(path);
}

/** Whether the system can start a file: as a script with a `#!` line, or as a binary. */
export function executableKind(path: string): "script" | "binary" | undefined {
  try {
    const { isFile, mode } = Deno.statSync(path);
    if (!isFile || !((mode ?? 0) & 0o111)) return undefined;
    using file = Deno.openSync(path);
    const start = new Uint8Array(4);
    file.readSync(start);
    const magic = String.fromCharCode(...start);
    if (magic.startsWith("#!")) return "script";
    return ["\x7fELF", "\xcf\xfa\xed\xfe", "\xca\xfe\xba\xbe"].includes(magic) ? "binary" : undefined;
  } catch {
    return undefined;
  }
}

/**
 * The sources and build settings under some folders, and the files that `alsoWanted` picks; nearest first. In a home or
 * temporary folder it enters only the folders that `scripts` mention.
 */
export function sourcesUnder(roots: string[], scripts: string[], alsoWanted: (path: string) => boolean): string[] {
  const commons = commonFolders();
  const mentioned = new Set(scripts.flatMap((text) => text.split(/[^\p{L}\d_-]+/u)));
  const folders = new Set(roots);
  const found: string[] = [];
  let entries = 0;
  let bytes = 0;
  for (const folder of folders) {
    for (const { name, isDirectory } of entriesOf(folder)) {
      const path = join(folder, name);
      const isOthers = OTHERS_FOLDERS.test(name) || (commons.includes(folder) && !mentioned.has(name));
      if (isDirectory && !isOthers) folders.add(path);
      const isSource = isCode(name) || BUILD_SETTINGS.test(name);
      entries++;
      if (isDirectory || name.startsWith(".") || !(isSource || alsoWanted(path)) || kindOf(path) !== "file") continue;
      const { size, isFile } = Deno.statSync(path);
      if (!isFile || (isSource && size > MAX_SOURCE_BYTES)) continue;
      if (isSource) bytes += size;
      if (found.push(path) < MAX_FILES && bytes < MAX_TOTAL_BYTES) continue;
      entries = Infinity;
      break;
    }
    if (entries < MAX_ENTRIES) continue;
    note("this folder holds too much for a whole snapshot; only the files nearest to the solver are kept");
    break;
  }
  return found;
}

/** Reads files into a snapshot. One that cannot be read is left out, since the solver cannot be using it. */
export function readSnapshot(paths: Iterable<string>, project: string): SnapshotFile[] {
  const unique = [...new Set(paths)];
  const strays = unique.filter((path) => !isWithin(project, path) && !isWithin(PODIUM_ROOT, path) && isCode(path));
  const common = [...upFrom(dirname(strays[0] ?? project))].find((up) => strays.every((path) => isWithin(up, path)));
  function restorePath(path: string): string {
    if (isWithin(project, path)) return relative(project, path);
    if (isWithin(PODIUM_ROOT, path)) return join("podium", relative(PODIUM_ROOT, path));
    return join("elsewhere", common && isWithin(common, path) ? relative(common, path) : basename(path));
  }
  return unique.flatMap((path) => {
    try {
      const label = isBuilt(path) || executableKind(path) === "binary" ? null : restorePath(path).replaceAll("\\", "/");
      const executable = Boolean((Deno.statSync(path).mode ?? 0) & 0o111);
      return { path, label, executable, content: Deno.readFileSync(path) };
    } catch {
      return [];
    }
  });
}

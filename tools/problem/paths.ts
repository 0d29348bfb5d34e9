/** What a path says: where inputs and their answers lie, and which files are scripts. */
import { basename, dirname, extname, join } from "@std/path";
import { fileError, kindOf } from "../base/files.ts";
import { naturalOrder } from "../base/words.ts";

/** Folders of other tools, which are large and hold no cases. */
export const SKIPPED_FOLDERS = ["node_modules", "target"];

/** In a Kattis package's `data`, what only tests its validators, under the names of earlier drafts too. */
const VALIDATION_DATA = /^(invalid_(input|output|answer)s?|valid_outputs?|bad)$/;
const KATTIS_FOLDERS =
  /^(attachments|generators|include|submissions|(problem_)?statement|\w+_(validator|visualizer)s?)$/;

/** Whether a folder may hold files named `*.in` that are no cases. */
function isSkipped(parent: string, name: string): boolean {
  const has = (other: string): boolean => kindOf(join(parent, other)) !== undefined;
  // Library Checker copies the inputs of `gen` to `in`.
  if (name === "gen") return has("info.toml") && has("in");
  if (name.endsWith(".files")) return has(name.replace(/files$/, "in"));
  if (VALIDATION_DATA.test(name)) return basename(parent) === "data" && (name !== "bad" || has("../problem.yaml"));
  return SKIPPED_FOLDERS.includes(name) || (KATTIS_FOLDERS.test(name) && has("problem.yaml"));
}

/** The input files at any depth under `folder`, in natural order. */
export function* inputsUnder(folder: string, visited: Set<string> = new Set()): Generator<string> {
  let entries: Deno.DirEntry[];
  try {
    const real = Deno.realPathSync(folder);
    if (visited.has(real)) return;
    visited.add(real);
    entries = [...Deno.readDirSync(folder)].sort((a, b) => naturalOrder(a.name, b.name));
  } catch (error) {
    throw fileError(folder, error);
  }
  for (const { name, isDirectory, isSymlink } of entries) {
    const path = join(folder, name);
    if (name.startsWith(".")) continue;
    if (isDirectory || (isSymlink && kindOf(path) === "folder")) {
      if (!isSkipped(folder, name)) yield* inputsUnder(path, visited);
    } else if (name.endsWith(".in") || (name.endsWith(".txt") && basename(folder) === "in")) {
      yield path;
    }
  }
}

/** Whether opening `path` could hang the judge until something writes to it. The shell's `<(…)` has its writer. */
export function isPipe(path: string): boolean {
  return kindOf(path) === "file" && !Deno.statSync(path).isFile && !/^\/(dev|proc)\//.test(path);
}

/** `x.in` is answered in `x.out`, and AtCoder's `in/x.txt` in `out/x.txt`. */
export function usualAnswerPath(inputPath: string): string {
  const folder = dirname(inputPath);
  if (basename(folder) === "in" && extname(inputPath) === ".txt") return join(folder, "../out", basename(inputPath));
  return join(folder, `${basename(inputPath, extname(inputPath))}.out`);
}

/** Whether a file is TypeScript or JavaScript. */
export function isScript(path: string): boolean {
  return /\.[cm]?[jt]s$/.test(path);
}

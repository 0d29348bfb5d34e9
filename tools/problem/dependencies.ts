/** The files that a problem's programs use besides their own: headers, modules, a project's sources, and data. */
import { basename, dirname, extname, isAbsolute, join, resolve } from "@std/path";
import { entriesOf, kindOf } from "../base/files.ts";
import { isWithin } from "../base/places.ts";
import { decodeText } from "../base/text.ts";
import { isScript, SKIPPED_FOLDERS } from "./paths.ts";
import { build, isSourceFile } from "./source_files.ts";

const PROJECT_FILE = /^(Cargo\.toml|go\.mod|.*\.csproj)$/;
const PROJECT_CODE = /\.(rs|go|cs|java|kt|class|jar|py|[ch](pp)?|cc)$/;
const STRING = /(["'`])([^"'`\n]{1,200})\1/g;
const PYTHON_IMPORT = /^[ \t]*(?:from +([\w.]+) +)?import +\(?([\w., *]*)/gm;
/** Most likely written, and not read. */
const LOG = /(^|[-_.])(log|debug|trace)s?($|[-_.])/i;
const SYSTEM_FOLDER = /^\/(dev|proc|sys|etc|s?bin|usr\/(local\/)?s?bin)\//;

function isFile(path: string): boolean {
  return kindOf(path) === "file" && Deno.statSync(path).isFile && !SYSTEM_FOLDER.test(path);
}

/** The code of a project. Of Cargo's `src/bin`, only the program that the command's `words` name. */
function codeUnder(folder: string, words: string[]): string[] {
  return entriesOf(folder).flatMap(({ name, isDirectory }) => {
    const path = join(folder, name);
    const isOther = /src[\\/]bin$/.test(folder) && words.includes("--bin") && !words.includes(basename(name, ".rs"));
    if (isOther || name.startsWith(".") || [...SKIPPED_FOLDERS, "obj", "venv"].includes(name)) return [];
    return isDirectory ? codeUnder(path, words) : PROJECT_CODE.test(name) ? [path] : [];
  });
}

function pythonModules(text: string, folders: string[]): string[] {
  const names = Array.from(
    text.matchAll(PYTHON_IMPORT),
    ([, from = "", listed]) => [from, ...listed.split(",").map((name) => `${from}.${name.trim().split(" ")[0]}`)],
  );
  const stems = names.flat().flatMap((name) => folders.map((folder) => join(folder, ...name.split("."))));
  return stems.flatMap((stem) => [`${stem}.py`, join(stem, "__init__.py")]);
}

function stringsIn(text: string): string[] {
  return Array.from(text.matchAll(STRING), ([, , content]) => content);
}

function filesNamed(names: string[], folders: string[]): string[] {
  return [...new Set(names)].filter((name) => /[./]\w/.test(name))
    .flatMap((name) => isAbsolute(name) ? name : folders.map((folder) => resolve(folder, name)))
    .filter((path) => !LOG.test(basename(path)) && isFile(path));
}

/** The files that a source names in a string, from one of `folders` or by their whole path. */
export function dataNamedIn(text: string, folders: string[]): string[] {
  return filesNamed(stringsIn(text), folders);
}

/** What one file leads to. A program that is compiled runs in a temporary folder, so it cannot know its own. */
function usedBy(path: string, problemFolder: string, home: string): string[] {
  const isHeader = /\.(h|hpp)$/.test(path);
  if (isScript(path) || !(isHeader || isSourceFile(path) || extname(path) === "") || extname(path) === ".jar") {
    return [];
  }
  const bytes = Deno.readFileSync(path);
  const text = bytes.includes(0) ? "" : decodeText(bytes);
  if (isHeader || /\.(c|cc|cpp|cxx|rs|java)$/.test(path)) return dataNamedIn(text, []);
  const folders = [dirname(path), problemFolder];
  // A shell needs no quotes around a name, which often follows the script's own folder.
  const isShell = extname(path) === ".sh" || /^#!.*sh\b/.test(text);
  const words = isShell ? text.match(/[\w./-]+/g) ?? [] : [];
  const names = [...stringsIn(text), ...words, ...words.map((word) => word.replace(/^\//, ""))];
  return [...filesNamed(names, folders), ...pythonModules(text, [dirname(path), home])];
}

/** The files that a command from the `problem.json` in `folder` depends on, with those that it names itself. */
export function dependenciesOf(command: string[], folder: string): string[] {
  const words = command.flatMap((word) => [word, ...word.split(/[\s=:]+/)]);
  const named = words.filter((word, i) => i === 0 || /[./\\]/.test(word)).map((word) => resolve(folder, word));
  // A folder that holds the problem also holds its solvers, which are no rules.
  const projects = named.flatMap((path) => {
    if (PROJECT_FILE.test(basename(path))) {
      return basename(path) === "Cargo.toml" ? join(path, "../src") : dirname(path);
    }
    return kindOf(path) === "folder" && isWithin(dirname(folder), path) ? path : [];
  }).filter((path) => !isWithin(path, folder));
  const built = isFile(named[0]) ? build(named[0])?.sources : undefined;
  const files = new Set([...named.filter(isFile), ...built ?? []]);
  const home = dirname([...files][0] ?? folder);
  for (const path of files) for (const used of usedBy(path, folder, home)) if (isFile(used)) files.add(used);
  return [...new Set([...files, ...projects.flatMap((project) => codeUnder(project, words))])];
}

/** Where problems are, told from their files alone. */
import { dirname, join, resolve } from "@std/path";
import { unknownName, UsageError } from "../base/errors.ts";
import { entriesOf, kindOf, namesIn } from "../base/files.ts";
import { PODIUM_ROOT, upFrom } from "../base/places.ts";
import { SKIPPED_FOLDERS } from "./paths.ts";

const BUILT_IN_FOLDER = join(PODIUM_ROOT, "lib", "problems");
/** A search for problems may start in a folder of any size. */
const MAX_SEARCHED_FOLDERS = 2000;

/** The files that define a problem in `folder`. There should be one. */
export function definitionsIn(folder: string): string[] {
  return ["problem.ts", "problem.json"].map((name) => join(folder, name)).filter((path) => kindOf(path) === "file");
}

/** Whether `folder` defines a problem. */
export function isProblemFolder(folder: string): boolean {
  return definitionsIn(folder).length > 0;
}

/** The nearest problem folder at or above `folder`. */
export function problemFolderAround(folder: string): string | undefined {
  return upFrom(folder).find(isProblemFolder);
}

/** Whether `folder` is that of a problem that ships with Podium. */
export function isBuiltIn(folder: string): boolean {
  return dirname(folder) === BUILT_IN_FOLDER;
}

/** The problem folders at or under `top`, nearest first. */
export function problemFoldersUnder(top: string): string[] {
  const folders = [top];
  for (let i = 0; i < folders.length && folders.length < MAX_SEARCHED_FOLDERS; i++) {
    for (const { name, isDirectory } of entriesOf(folders[i])) {
      if (isDirectory && !name.startsWith(".") && !SKIPPED_FOLDERS.includes(name)) folders.push(join(folders[i], name));
    }
  }
  return folders.filter(isProblemFolder);
}

/** The names of the problems that ship with Podium. */
export function builtInNames(): string[] {
  return namesIn(BUILT_IN_FOLDER)
    .filter((name) => isProblemFolder(join(BUILT_IN_FOLDER, name)))
    .sort();
}

/** The folder of a built-in problem's name, or of a path to a problem or to its definition. */
export function findFolder(nameOrPath: string): string {
  const builtIns = builtInNames();
  if (builtIns.includes(nameOrPath)) return join(BUILT_IN_FOLDER, nameOrPath);
  if (isProblemFolder(nameOrPath)) return resolve(nameOrPath);
  if (kindOf(nameOrPath) === "folder") {
    throw new UsageError(`${nameOrPath}: problem.ts or problem.json is missing; "podium new" writes one`);
  }
  if (definitionsIn(dirname(nameOrPath)).includes(join(nameOrPath))) return resolve(dirname(nameOrPath));
  if (/[\\/]/.test(nameOrPath)) throw new UsageError(`${nameOrPath}: no such problem folder`);
  throw unknownName("problem", nameOrPath, builtIns);
}

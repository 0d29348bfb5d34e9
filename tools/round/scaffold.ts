/** Writing the files of a new problem or contest, without ever replacing one. */
import { homedir } from "node:os";
import { dirname, extname, join } from "@std/path";
import { fileError, kindOf } from "../base/files.ts";
import { commonFolders, upFrom } from "../base/places.ts";
import { readText } from "../base/text.ts";
import { LIBRARY_LINK, linkLibrary } from "../problem/library_link.ts";
import { programsIn, stemOf } from "./programs.ts";

/** Text by path within a folder. */
export type Files = Record<string, string>;

export const IMPORTS = `"imports": { "podium/": "./${LIBRARY_LINK}/" }`;
/** For editors and git. One copy serves all the problems below it. */
export const SETTINGS: Files = {
  "deno.json": `{\n  ${IMPORTS},\n  "fmt": { "lineWidth": 120 },\n  "exclude": [".podium", "${LIBRARY_LINK}"]\n}\n`,
  ".gitignore": `.podium/\n${LIBRARY_LINK}\n`,
  ".vscode/settings.json": '{ "deno.enable": true }\n',
};

/** Whether `folder` has been given {@linkcode SETTINGS}. */
export function hasSettings(folder: string): boolean {
  const file = join(folder, "deno.json");
  return kindOf(file) === "file" && readText(file).includes(LIBRARY_LINK);
}

/** Whether anything is at `path`, a broken link included. */
export function isTaken(path: string): boolean {
  try {
    return Boolean(Deno.lstatSync(path));
  } catch {
    return false;
  }
}

/** Writes those of the files that are not there yet. Returns the names of the others. */
export function writeMissing(folder: string, files: Files): string[] {
  const kept = Object.keys(files).filter((name) => isTaken(join(folder, name)));
  for (const [name, text] of Object.entries(files)) {
    if (kept.includes(name)) continue;
    const path = join(folder, name);
    try {
      Deno.mkdirSync(dirname(path), { recursive: true });
      Deno.writeTextFileSync(path, text, { createNew: true });
    } catch (error) {
      throw fileError(path, error);
    }
  }
  linkLibrary(folder);
  return kept;
}

/** The user's `template.ts`, or one in another language: in `folder` or above it, or in their settings. */
export function findTemplate(folder: string): string | undefined {
  const settings = join(Deno.env.get("XDG_CONFIG_HOME") || join(homedir(), ".config"), "podium");
  const [, ...shared] = commonFolders();
  return [...upFrom(folder), settings].filter((here) => kindOf(here) === "folder" && !shared.includes(here))
    .flatMap((here) => programsIn(here).filter((path) => stemOf(path) === "template")).at(0);
}

/** The solution file that a template starts, by its name. */
export function solutionFrom(template: string): { name: string; text: string } {
  return { name: `solver${extname(template)}`, text: readText(template) };
}

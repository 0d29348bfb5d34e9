/** Where a module comes from and what a bundle calls it; the same for both engines. */
import { fileURLToPath, pathToFileURL } from "node:url";
import { basename, dirname, join, relative } from "@std/path";
import { kindOf } from "../base/files.ts";
import { isWithin, PODIUM_ROOT } from "../base/places.ts";
import { type Imports, importsFor } from "../problem/imports.ts";

/** Podium's own `lib/`, which users import as `podium/`. */
export const LIBRARY: string = join(Deno.realPathSync(PODIUM_ROOT), "lib");

/** The module that a JavaScript bundle replaces with its settings. */
export const BAKED: string = join(LIBRARY, "host", "_baked.ts");

function mapped(specifier: string, imports: Imports): string | undefined {
  if (Object.hasOwn(imports, specifier)) return imports[specifier];
  // As in Deno, the name of a package stands for its subpaths too.
  const prefix = Object.keys(imports).sort((a, b) => b.length - a.length).find((key) =>
    key.endsWith("/") ? specifier.startsWith(key) : /^(npm|jsr):/.test(imports[key]) && specifier.startsWith(`${key}/`)
  );
  return prefix && imports[prefix] + specifier.slice(prefix.length);
}

/** What an import names: the real path of a file that exists or not, or else a specifier such as `npm:x` or `fs`. */
export function resolveImport(
  specifier: string,
  importer: string,
  imports: Imports,
): { path: string; specifier?: undefined } | { path?: undefined; specifier: string } {
  const target = mapped(specifier, imports) ?? specifier;
  if (!/^(\.{0,2}\/|file:)/.test(target)) return { specifier: target };
  const path = fileURLToPath(new URL(target, pathToFileURL(importer)));
  return { path: kindOf(path) ? Deno.realPathSync(path) : path };
}

/** The real path of the file that an import means, which may leave out the ending or name the compiled file. */
export function importedFile(path: string): string | undefined {
  const endings = ["", ".ts", ".js", ".json", "/index.ts", "/index.js"];
  const file = [...endings.map((ending) => path + ending), path.replace(/\.([cm]?)js$/, ".$1ts")]
    .find((file) => kindOf(file) === "file");
  return file && Deno.realPathSync(file);
}

/** What an import in one of the program's own files means: a file if it exists, or else a package or a built-in. */
export function lookUp(written: string, importer: string, entry: string): { path?: string; specifier?: string } {
  // Podium's own code keeps Podium's map, whatever the user's says.
  const { path, specifier } = resolveImport(
    written,
    importer,
    importsFor(isWithin(LIBRARY, importer) ? importer : entry),
  );
  return path === undefined ? { specifier } : { path: importedFile(path) };
}

/** The way from `folder` to `path`, with forward slashes on every system. */
export function slashed(folder: string, path: string): string {
  return relative(folder, path).replaceAll("\\", "/");
}

/**
 * A name for a module that is the same on every machine. A file outside the entry's folder goes by its own name alone,
 * since the way there may lead through someone's home folder. Two such files may therefore get the same label.
 */
export function moduleLabel(path: string, entry: string): string {
  if (isWithin(LIBRARY, path)) return `podium/${slashed(LIBRARY, path)}`;
  return isWithin(dirname(entry), path) ? slashed(dirname(entry), path) : `elsewhere/${basename(path)}`;
}

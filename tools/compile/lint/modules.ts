/** Finds the files of a program as Deno would, without running it. */
import { isBuiltin } from "node:module";
import ts from "typescript";
import { isWithin } from "../../base/places.ts";
import { readText } from "../../base/text.ts";
import { type Imports, importsFor } from "../../problem/imports.ts";
import { isScript } from "../../problem/paths.ts";
import { importedFile, LIBRARY, resolveImport } from "../modules.ts";

/** The script that an import or a `require` names, unless it is a package or is missing. */
export function scriptFor(specifier: string, importer: string, imports: Imports): string | undefined {
  const { path } = isBuiltin(specifier) ? { path: undefined } : resolveImport(specifier, importer, imports);
  const file = path && importedFile(path);
  return file && isScript(file) ? file : undefined;
}

/** The real paths of `entry` and of the scripts that it reaches, other than Podium's own. */
export function userModules(entry: string): string[] {
  const imports = importsFor(entry);
  const paths = new Set([Deno.realPathSync(entry)]);
  for (const path of paths) {
    for (const { fileName } of ts.preProcessFile(readText(path), true, true).importedFiles) {
      const script = scriptFor(fileName, path, imports);
      if (script && !isWithin(LIBRARY, script)) paths.add(script);
    }
  }
  return [...paths].filter((path) => !isWithin(LIBRARY, path));
}

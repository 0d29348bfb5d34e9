/** Reads a program's files, and has TypeScript's checker resolve their names. */
import { join } from "@std/path";
import ts from "typescript";
import { kindOf } from "../../../base/files.ts";
import { readText } from "../../../base/text.ts";
import { importsFor } from "../../../problem/imports.ts";
import { moduleLabel, resolveImport } from "../../modules.ts";
import { refusalFor } from "../../refusal.ts";
import { type Module, PRELUDE_LABEL } from "./tree.ts";

const PRELUDE_FOLDER = join(import.meta.dirname!, "..", "prelude");
const PRELUDE_FILES = ["globals", "collections", "events", "iterators", "json", "regexps", "text"].map((name) =>
  join(PRELUDE_FOLDER, `${name}.ts`)
);

/** A parsed module. */
export interface Source {
  module: Module;
  file: ts.SourceFile;
  isPrelude: boolean;
}

/** A program's modules in the order in which they run, after the prelude. The last is the entry. */
export interface Sources {
  sources: Source[];
  checker: ts.TypeChecker;
}

/** Parses `entry` and the files that it imports. */
export function readSources(entry: string): Sources {
  const imports = importsFor(entry);
  const byName = new Map<string, Source>();
  const sources: Source[] = [];
  // To the checker every file is TypeScript, since it reads JavaScript by looser rules.
  const nameOf = (path: string): string => `${path.replaceAll("\\", "/")}.ts`;
  const resolved = (specifier: string, importer: string): string | undefined => {
    const { path } = resolveImport(specifier, importer, imports);
    return path && [path, `${path}.ts`, `${path}.js`].find((file) => kindOf(file) === "file");
  };
  const load = (path: string): void => {
    if (byName.has(nameOf(path))) return;
    const isPrelude = path.startsWith(PRELUDE_FOLDER);
    const label = isPrelude ? PRELUDE_LABEL : moduleLabel(path, entry);
    const module = { path, label, text: readText(path).replaceAll("\r\n", "\n") };
    const setExternalModuleIndicator = (file: object) => Object.assign(file, { externalModuleIndicator: true });
    const options = { languageVersion: ts.ScriptTarget.ESNext, setExternalModuleIndicator };
    const source = { module, isPrelude, file: ts.createSourceFile(nameOf(path), module.text, options, true) };
    byName.set(nameOf(path), source);
    for (const statement of source.file.statements) {
      if (!ts.isImportDeclaration(statement) && !ts.isExportDeclaration(statement)) continue;
      if (!statement.moduleSpecifier || !ts.isStringLiteral(statement.moduleSpecifier)) continue;
      const specifier = statement.moduleSpecifier.text;
      const target = resolved(specifier, path);
      if (target && /\.[cm]?[jt]s$/.test(target)) load(target);
      else if (resolveImport(specifier, path, imports).path) {
        const message = target
          ? `${specifier} cannot become C++; put its data in a .ts file`
          : `cannot find ${specifier}`;
        throw refusalFor([{ module, line: lineOf(statement), message }]);
      }
    }
    sources.push(source);
  };
  [...PRELUDE_FILES, Deno.realPathSync(entry)].forEach(load);

  const options = { noLib: true, types: [], target: ts.ScriptTarget.ESNext, module: ts.ModuleKind.Preserve };
  const program = ts.createProgram([...byName.keys()], options, {
    getSourceFile: (name) => byName.get(name)?.file,
    fileExists: (name) => byName.has(name),
    resolveModuleNameLiterals: (literals, importer) =>
      literals.map(({ text }) => {
        const path = resolved(text, byName.get(importer)!.module.path);
        return { resolvedModule: path ? { resolvedFileName: nameOf(path), extension: ".ts" } : undefined };
      }),
    readFile: () => undefined,
    writeFile: () => {},
    getDefaultLibFileName: () => "",
    getCurrentDirectory: () => "/",
    getCanonicalFileName: (name) => name,
    useCaseSensitiveFileNames: () => true,
    getNewLine: () => "\n",
  });
  const [error] = program.getSyntacticDiagnostics();
  if (error) {
    const line = error.file.getLineAndCharacterOfPosition(error.start).line + 1;
    const message = ts.flattenDiagnosticMessageText(error.messageText, " ");
    throw refusalFor([{ module: byName.get(error.file.fileName)!.module, line, message }]);
  }
  return { sources, checker: program.getTypeChecker() };
}

/** The line on which a node starts. */
export function lineOf(node: ts.Node): number {
  return node.getSourceFile().getLineAndCharacterOfPosition(node.getStart()).line + 1;
}

/** Has TypeScript read a program, by rules as loose as the judge's. */
import { dirname } from "@std/path";
import ts from "typescript";
import { readText } from "../../base/text.ts";
import { importsFor } from "../../problem/imports.ts";
import { scriptFor, userModules } from "./modules.ts";

const OPTIONS: ts.CompilerOptions = {
  target: ts.ScriptTarget.ESNext,
  module: ts.ModuleKind.Preserve,
  lib: ["lib.esnext.d.ts"],
  types: [],
  strict: false,
  // With it, a variable that has no annotation takes the type of what it is given.
  noImplicitAny: true,
};
const LIBRARY_FOLDER = dirname(ts.getDefaultLibFilePath(OPTIONS)).replaceAll("\\", "/");
/** Enough of Node to know that the input is text. */
const HOST = "/host.d.ts";
const HOST_TYPES = `interface Files {
  readFileSync(path: any, encoding: string): string;
  readFileSync(path: any, options?: object): { toString(encoding?: string): string; [name: string]: any };
  [name: string]: any;
}
declare module "fs" { const files: Files; export = files; }
declare module "node:fs" { const files: Files; export = files; }
declare function require(name: "fs" | "node:fs"): Files;
declare function require(name: string): any;`;

/** The language's own declarations, which are parsed once for all the saves that are watched. */
const builtIns = new Map<string, ts.SourceFile>();

/** A program's own modules, by their paths, and what is known of their names. */
export interface Program {
  files: Map<string, ts.SourceFile>;
  checker: ts.TypeChecker;
}

/** Reads the program at `entry`. One with a syntax error has no files. */
export function readProgram(entry: string): Program {
  const imports = importsFor(entry);
  const paths = new Map<string, string>();
  // To the checker every file is TypeScript, and a module.
  const nameOf = (path: string): string => {
    const name = `${path.replaceAll("\\", "/")}.ts`;
    paths.set(name, path);
    return name;
  };
  const setExternalModuleIndicator = (file: object): object => Object.assign(file, { externalModuleIndicator: true });
  const getSourceFile = (name: string): ts.SourceFile => {
    const languageVersion = ts.ScriptTarget.ESNext;
    const options = { languageVersion, jsDocParsingMode: ts.JSDocParsingMode.ParseNone };
    const path = paths.get(name);
    if (path) return ts.createSourceFile(name, readText(path), { ...options, setExternalModuleIndicator }, true);
    if (!builtIns.has(name)) {
      builtIns.set(name, ts.createSourceFile(name, name === HOST ? HOST_TYPES : readText(name), options));
    }
    return builtIns.get(name)!;
  };
  const own = userModules(entry);
  const program = ts.createProgram([HOST, ...own.map(nameOf)], OPTIONS, {
    getSourceFile,
    resolveModuleNameLiterals: (literals, importer) =>
      literals.map(({ text }) => {
        const path = paths.has(importer) ? scriptFor(text, paths.get(importer)!, imports) : undefined;
        return { resolvedModule: path ? { resolvedFileName: nameOf(path), extension: ".ts" } : undefined };
      }),
    fileExists: () => false,
    readFile: () => undefined,
    writeFile(): void {},
    getDefaultLibFileName: () => `${LIBRARY_FOLDER}/lib.esnext.d.ts`,
    getCurrentDirectory: () => "/",
    getCanonicalFileName: (name) => name,
    useCaseSensitiveFileNames: () => true,
    getNewLine: () => "\n",
  });
  const files = new Map(own.map((path) => [path, program.getSourceFile(nameOf(path))!]));
  const isBroken = files.values().some((file) => program.getSyntacticDiagnostics(file).length > 0);
  return { files: isBroken ? new Map() : files, checker: program.getTypeChecker() };
}

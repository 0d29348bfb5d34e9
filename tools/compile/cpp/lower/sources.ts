/** Finds and parses a program's files, and those of the prelude when they are first asked for. */
import { isBuiltin } from "node:module";
import { join } from "@std/path";
import ts from "typescript";
import { kindOf } from "../../../base/files.ts";
import { isWithin } from "../../../base/places.ts";
import { readText } from "../../../base/text.ts";
import { importsFor } from "../../../problem/imports.ts";
import { importedFile, LIBRARY, moduleLabel, resolveImport, slashed } from "../../modules.ts";
import { refusalFor } from "../../refusal.ts";
import type { Module } from "../ir/ir.ts";
import type { PackageFile } from "./packages.ts";

const PRELUDE = join(import.meta.dirname!, "..", "prelude");

/** The path of a file of the prelude. */
export function preludePath(name: string): string {
  return join(PRELUDE, `${name}.ts`);
}

/** A parsed module. */
export interface Source {
  module: Module;
  file: ts.SourceFile;
  /** For each specifier that it imports or requires: the file, or else why that cannot be compiled. */
  targets: Map<string, { path: string } | { refusal: string }>;
}

/** The line on which a node starts. */
export function lineOf(node: ts.Node, file: ts.SourceFile): number {
  return file.getLineAndCharacterOfPosition(node.getStart(file)).line + 1;
}

/** The literal name in `require("name")` or `import("name")`. */
export function requiredName(node: ts.Node): string | undefined {
  if (!ts.isCallExpression(node) || node.arguments.length !== 1) return undefined;
  const { expression: callee, arguments: [name] } = node;
  const loads = callee.kind === ts.SyntaxKind.ImportKeyword || (ts.isIdentifier(callee) && callee.text === "require");
  return loads && ts.isStringLiteralLike(name) ? name.text : undefined;
}

function specifiersIn(file: ts.SourceFile, isPrelude: boolean): [string, ts.Node][] {
  const found: [string, ts.Node][] = [];
  const visit = (node: ts.Node): void => {
    const named = ts.isImportDeclaration(node) || ts.isExportDeclaration(node)
      ? node.moduleSpecifier
      : ts.isExternalModuleReference(node) && node.expression;
    const specifier = named && ts.isStringLiteral(named) ? named.text : requiredName(node);
    if (specifier !== undefined) found.push([specifier, node]);
    if (!isPrelude) ts.forEachChild(node, visit);
  };
  file.statements.forEach(visit);
  return found;
}

function parse(module: Module): ts.SourceFile {
  const text = module.path.endsWith(".json") ? `module.exports = ${module.text}` : module.text;
  const options = {
    languageVersion: ts.ScriptTarget.ESNext,
    jsDocParsingMode: ts.JSDocParsingMode.ParseNone,
    // So that `await` is a keyword at the top level.
    setExternalModuleIndicator: (file: object) => Object.assign(file, { externalModuleIndicator: true }),
  };
  const kind = /\.[cm]?js$/.test(module.path) ? ts.ScriptKind.JS : ts.ScriptKind.TS;
  const file = ts.createSourceFile("module.ts", text, options, false, kind);
  const [error] = (file as unknown as { parseDiagnostics: ts.DiagnosticWithLocation[] }).parseDiagnostics;
  if (!error) return file;
  const line = file.getLineAndCharacterOfPosition(error.start).line + 1;
  throw refusalFor([{ module, line, message: ts.flattenDiagnosticMessageText(error.messageText, " ") }]);
}

/** The files of one program. */
export class Sources {
  private readonly byPath = new Map<string, Source>();
  private packages?: Map<string, PackageFile>;

  private constructor(readonly entry: string) {}

  /** Parses `entry` and all that it imports or requires. */
  static async read(entry: string): Promise<Sources> {
    const sources = new Sources(Deno.realPathSync(entry));
    sources.get(sources.entry);
    for (const source of sources.byPath.values()) {
      for (const [specifier, node] of specifiersIn(source.file, false)) {
        if (source.targets.has(specifier) || source.module.origin === "prelude") continue;
        const target = await sources.resolve(specifier, source, node);
        source.targets.set(specifier, target);
        if ("path" in target && !isWithin(PRELUDE, target.path)) sources.get(target.path);
      }
    }
    return sources;
  }

  /** The program's own files and its packages', in the order in which they were found. */
  get modules(): Module[] {
    return [...this.byPath.values()].map(({ module }) => module).filter(({ origin }) => origin !== "prelude");
  }

  /** What is known of a file of a package. */
  packageFile(path: string): PackageFile | undefined {
    return this.packages?.get(path);
  }

  /** The parsed file at `path`. */
  get(path: string): Source {
    const known = this.byPath.get(path);
    if (known) return known;
    const isPrelude = isWithin(PRELUDE, path);
    const packaged = this.packageFile(path)?.owner ? this.packageFile(path) : undefined;
    const module: Module = {
      path,
      label: isPrelude ? `podium/prelude/${slashed(PRELUDE, path)}` : packaged?.label ?? moduleLabel(path, this.entry),
      text: readText(path).replaceAll("\r\n", "\n"),
      origin: isPrelude ? "prelude" : packaged ? "package" : isWithin(LIBRARY, path) ? "library" : "user",
    };
    const source: Source = { module, file: parse(module), targets: new Map() };
    for (const [specifier] of isPrelude ? specifiersIn(source.file, true) : []) {
      source.targets.set(specifier, { path: join(path, "..", specifier) });
    }
    this.byPath.set(path, source);
    return source;
  }

  private async resolve(
    written: string,
    { module, file }: Source,
    node: ts.Node,
  ): Promise<{ path: string } | { refusal: string }> {
    const { path, specifier } = module.origin === "package"
      ? { path: undefined, specifier: written }
      : resolveImport(written, module.path, importsFor(module.origin === "library" ? module.path : this.entry));
    if (path !== undefined) {
      const real = importedFile(path);
      if (real) return { path: real === join(LIBRARY, "host", "process.ts") ? preludePath("host/process") : real };
      const message = `cannot find ${written}`;
      if (ts.isCallExpression(node)) return { refusal: message };
      throw refusalFor([{ module, line: lineOf(node, file), message }]);
    }
    if (isBuiltin(specifier)) {
      const path = preludePath(`node/${specifier.replace(/^node:/, "").replace("/", "_")}`);
      return kindOf(path) ? { path } : { refusal: `the module \`${written}\` cannot become C++; use --engine js` };
    }
    // Named by URL, or Deno would load esbuild for a program without packages too.
    const { findPackageFiles }: typeof import("./packages.ts") = await import(import.meta.resolve("./packages.ts"));
    this.packages ??= await findPackageFiles(this.entry);
    const found = this.packages.get(module.path)?.imports.get(written);
    return found ? { path: found } : { refusal: `cannot find the package \`${written}\`; install it` };
  }
}

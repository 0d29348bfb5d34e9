/** Finds and parses a program's files, and those of the prelude when they are first asked for. */
import { isBuiltin } from "node:module";
import { join } from "@std/path";
import ts from "typescript";
import { messageOf } from "../../../base/errors.ts";
import { kindOf } from "../../../base/files.ts";
import { isWithin } from "../../../base/places.ts";
import { readText } from "../../../base/text.ts";
import type { Found } from "../../js/loader.ts";
import { LIBRARY, lookUp, moduleLabel, slashed } from "../../modules.ts";
import { type Diagnostic, refusalFor } from "../../refusal.ts";
import type { Module } from "../ir/ir.ts";
import type { PackageFinder } from "./packages.ts";

const PRELUDE = join(import.meta.dirname!, "..", "prelude");

/** The path of a file of the prelude. */
export function preludePath(name: string): string {
  return join(PRELUDE, `${name}.ts`);
}

/** The path of the file that would stand for a module of Node's. */
export function nodePath(specifier: string): string {
  return preludePath(`node/${specifier.replace(/^node:/, "").replace("/", "_")}`);
}

/** The module of Node's that a module of the prelude stands for. */
export function nodeNameOf({ label }: Module): string | undefined {
  return /^podium\/prelude\/node\/(.*)\.ts$/.exec(label)?.[1].replace(/_(?=promises|strict|types)/, "/");
}

/** A parsed module. */
export interface Source {
  module: Module;
  file: ts.SourceFile;
  /** For each specifier that it imports or requires: the file, or else why that cannot be compiled. */
  targets: Map<string, Target>;
  /** The files that it loads even if it uses nothing of theirs. */
  loads: Set<string>;
  /** False if its package says that it need not run unless something of it is used. */
  hasSideEffects: boolean;
  packageFolder?: string;
}

type Target = { path: string } | { refusal: string };

/** All that decided which files a program has, and what is in them. */
export interface Ingredients {
  /** By path. */
  texts: Record<string, string>;
  /** Each import outside a package, with what `lookUp` gave for it. */
  imports: { written: string; importer: string; meaning: ReturnType<typeof lookUp> }[];
}

/** The prelude's files, which a translator that stays running parses once. */
const parsedPrelude = new Map<string, Source>();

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

/** Whether an import loads its module even if none of its names is used as a value. */
function alwaysLoads(node: ts.Node, { path }: Module): boolean {
  if (ts.isImportDeclaration(node)) return !node.importClause || /\.[cm]?js$/.test(path);
  return ts.isExportDeclaration(node) && !node.isTypeOnly;
}

/** The word in `with { type: "text" }`. */
function typeOf(node: ts.Node): string | undefined {
  const attributes = ts.isImportDeclaration(node) || ts.isExportDeclaration(node) ? node.attributes : undefined;
  return (attributes?.elements.find(({ name }) => name.text === "type")?.value as ts.StringLiteral | undefined)?.text;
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
  // Where the parser goes back over a top-level `await {}`, it gives the last statement twice.
  if (!error) {
    return Object.assign(file, { statements: file.statements.filter(({ pos }, i, all) => pos !== all[i - 1]?.pos) });
  }
  const line = file.getLineAndCharacterOfPosition(error.start).line + 1;
  throw refusalFor([{ module, line, message: ts.flattenDiagnosticMessageText(error.messageText, " ") }]);
}

function sourceOf(module: Module, found?: Found): Source {
  const { hasSideEffects = true, packageFolder } = found ?? {};
  return { module, file: parse(module), targets: new Map(), loads: new Set(), hasSideEffects, packageFolder };
}

function preludeSource(path: string): Source {
  if (!parsedPrelude.has(path)) {
    const source = sourceOf({
      path,
      label: `podium/prelude/${slashed(PRELUDE, path)}`,
      text: textOf(readText(path)),
      origin: "prelude",
    });
    for (const [specifier] of specifiersIn(source.file, true)) {
      source.targets.set(specifier, { path: join(path, "..", specifier) });
    }
    parsedPrelude.set(path, source);
  }
  return parsedPrelude.get(path)!;
}

function textOf(saved: string): string {
  return saved.replaceAll("\r\n", "\n");
}

/** The files of one program. */
export class Sources {
  readonly ingredients: Ingredients = { texts: {}, imports: [] };
  private readonly byPath = new Map<string, Source>();
  private readonly missing: Diagnostic[] = [];
  private finder?: PackageFinder;

  private constructor(readonly entry: string, private readonly texts: Record<string, string>) {}

  /** Parses `entry` and all that it imports or requires. `texts` stand in for the files at their paths. */
  static async read(entry: string, texts: Record<string, string> = {}): Promise<Sources> {
    const sources = new Sources(Deno.realPathSync(entry), texts);
    sources.add(sources.entry);
    try {
      for (const source of sources.byPath.values()) await sources.follow(source);
    } finally {
      await sources.finder?.[Symbol.asyncDispose]();
    }
    if (sources.missing.length) throw refusalFor(sources.missing);
    return sources;
  }

  /** The program's own files and its packages', in the order in which they were found. */
  get modules(): Module[] {
    return [...this.byPath.values()].map(({ module }) => module);
  }

  /** The parsed file at `path`. */
  get(path: string): Source {
    return this.byPath.get(path) ?? preludeSource(path);
  }

  private add(path: string, found?: Found, type?: string): Target {
    if (type === "bytes") return { refusal: 'a file cannot be imported as bytes; import it with `type: "text"`' };
    // A text is a module of JSON that holds one string.
    const key = type === "text" ? `${path}.text.json` : path;
    if (this.byPath.has(key) || isWithin(PRELUDE, path)) return { path: key };
    const saved = this.ingredients.texts[path] = this.texts[path] ?? found?.text ?? readText(path);
    const text = type === "text" ? JSON.stringify(saved) : textOf(saved);
    const origin = found ? "package" : isWithin(LIBRARY, path) ? "library" : "user";
    const label = found?.label ?? moduleLabel(path, this.entry);
    this.byPath.set(key, sourceOf({ path: key, label, text, origin }, found));
    return { path: key };
  }

  private async findInPackage(written: string, importer: string, node: ts.Node): Promise<Found> {
    // Named by URL, or Deno would load esbuild for a program without packages too.
    const packages: typeof import("./packages.ts") = await import(import.meta.resolve("./packages.ts"));
    this.finder ??= await packages.openPackageFinder(this.entry);
    const isRequired = ts.isCallExpression(node)
      ? ts.isIdentifier(node.expression)
      : ts.isExternalModuleReference(node);
    return await this.finder.find(written, importer, isRequired);
  }

  private async follow(source: Source): Promise<void> {
    for (const [written, node] of specifiersIn(source.file, false)) {
      const target = source.targets.get(written) ?? await this.resolve(written, source, node);
      source.targets.set(written, target);
      if ("path" in target && alwaysLoads(node, source.module)) source.loads.add(target.path);
    }
  }

  private async resolve(written: string, { module, file }: Source, node: ts.Node): Promise<Target> {
    const meaning = module.origin === "package" ? { specifier: written } : lookUp(written, module.path, this.entry);
    if (module.origin !== "package") this.ingredients.imports.push({ written, importer: module.path, meaning });
    const { path, specifier } = meaning;
    if (path === join(LIBRARY, "host", "process.ts")) return { path: preludePath("host/process") };
    if (path !== undefined) return this.add(path, undefined, typeOf(node));
    if (specifier !== undefined && isBuiltin(specifier)) {
      const path = nodePath(specifier);
      return kindOf(path) ? { path } : { refusal: `the module \`${written}\` cannot become C++; use --engine js` };
    }
    let message = `cannot find ${written}`;
    if (specifier !== undefined) {
      const found = await this.findInPackage(written, module.path, node)
        .catch((error) => void (message = `cannot import \`${written}\`: ${messageOf(error)}`));
      if (found) return this.add(found.path, found, typeOf(node));
    }
    // These are refused only if they are reached.
    const mayBeIdle = module.origin === "package" || ts.isCallExpression(node) ||
      (ts.isImportDeclaration(node) && node.importClause?.phaseModifier);
    if (!mayBeIdle) this.missing.push({ module, line: lineOf(node, file), message });
    return { refusal: message };
  }
}

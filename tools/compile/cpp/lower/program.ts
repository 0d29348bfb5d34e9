/** The first pass: from TypeScript's syntax to generic IR, one module at a time. */
import { existsSync, readFileSync } from "node:fs";
import { dirname, join } from "@std/path";
import ts from "typescript";
import { LIBRARY } from "../../modules.ts";
import { Fn, type Module, Scope } from "../ir/ir.ts";
import { type Snapshot, takeSnapshot } from "../snapshot/snapshot.ts";
import { typeNamesIn } from "./annotations.ts";
import { Builder, capture, hasModifier, mentions, Names, saysStrict } from "./builder.ts";
import { startCoroutine } from "./coroutines.ts";
import { inFunction } from "./functions.ts";
import { declareImports, type Exports, exportsOf, REQUIRE } from "./imports.ts";
import { declareVar, declareVars, initialiseName, readName } from "./names.ts";
import { runOrder } from "./order.ts";
import { preludePath, type Source, type Sources } from "./sources.ts";
import { lowerStatements } from "./statements.ts";
import { markTested } from "./tested.ts";

const NUMBERS = join(LIBRARY, "host", "numbers.ts");
/** The functions of that module that the prelude has its own version of. */
const NATIVE_NUMBERS = ["mulMod", "countOnes", "trailingZeros", "leadingZeros"];

/** A module in generic IR. */
export interface LoweredModule extends Exports {
  module: Module;
  /** Its statements. */
  main: Fn;
}

/** A program's modules. */
export class Program {
  /** The names of declared object types, by their sorted keys. */
  readonly typeNames: Map<string, string> = new Map();
  /** The program's own modules, in the order in which they run. The last is the entry. */
  readonly order: LoweredModule[];
  /** Those of them that have run already. */
  readonly snapshot: Snapshot;
  private readonly lowered = new Map<string, LoweredModule>();

  constructor(readonly sources: Sources) {
    this.order = runOrder(this);
    this.snapshot = takeSnapshot(this);
  }

  /** The module at `path`, which is lowered now if it has not been. */
  module(path: string): LoweredModule {
    if (!this.lowered.has(path)) {
      const source = this.sources.get(path);
      const lowered = lowerModule(source, path === this.sources.entry);
      for (const key of path === NUMBERS ? NATIVE_NUMBERS : []) {
        lowered.named.set(key, { path: preludePath("host/numbers"), key });
      }
      if (source.module.origin !== "prelude") {
        for (const [keys, name] of typeNamesIn(source.file)) this.typeNames.set(keys, name);
      }
      this.lowered.set(path, lowered);
    }
    return this.lowered.get(path)!;
  }
}

function names(file: ts.SourceFile, name: string): boolean {
  const isUse = (node: ts.Node): boolean =>
    ts.isPropertyAccessExpression(node)
      ? isUse(node.expression)
      : ts.isIdentifier(node)
      ? node.text === name
      : !!ts.forEachChild(node, isUse);
  return isUse(file);
}

/** Whether Deno runs a file without imports as CommonJS, as it does unless its name or its package says otherwise. */
function isPlainScript(path: string): boolean {
  const saysModule = (folder: string): boolean => {
    const manifest = join(folder, "package.json");
    if (existsSync(manifest)) return /"type"\s*:\s*"module"/.test(readFileSync(manifest, "utf8"));
    return dirname(folder) !== folder && saysModule(dirname(folder));
  };
  return /\.c[jt]s$/.test(path) || (/\.[jt]s$/.test(path) && !saysModule(dirname(path)));
}

function lowerModule(source: Source, isEntry: boolean): LoweredModule {
  const { module, file } = source;
  const name = isEntry ? "main" : `start_${module.label.split("/").at(-1)!.split(".")[0]}`;
  const main = Object.assign(new Fn(name, { module, line: 1 }, undefined), { isOnce: true });
  const scope = new Scope(main, undefined, false);
  const b = new Builder(
    source,
    { fn: main, scope, names: new Names(), receiver: {}, enclosures: [], isOnce: true },
    isEntry,
  );
  b.add("enter", [], { scope });
  if (module.path === NUMBERS) b.at.names.types.set("int", "int").set("float", "float");

  let exports: Exports = { named: new Map(), starred: [] };
  const lowerAll = (): void => {
    declareImports(b, (path) => path === NUMBERS);
    declareVars(b, file);
    if (b.isSloppy && module.origin === "user") declareImplicitGlobals(b);
    lowerStatements(b, file.statements);
    exports = exportsOf(b);
  };
  const isOwn = module.origin === "user" || module.origin === "package";
  const isCommonJs = isOwn && (names(file, "module") || names(file, "exports"));
  const hasExports = file.statements.some((node) =>
    ts.isExportDeclaration(node) || ts.isExportAssignment(node) || hasModifier(node, ts.SyntaxKind.ExportKeyword)
  );
  const waits = (node: ts.Node): boolean =>
    ts.isAwaitExpression(node) ||
    (ts.isVariableDeclarationList(node) && (node.flags & ts.NodeFlags.BlockScoped) === ts.NodeFlags.AwaitUsing) ||
    (ts.isForOfStatement(node) && !!node.awaitModifier);
  const awaitsAtTop = isOwn && mentions(file, waits, (node) => !ts.isFunctionLike(node));
  const isModule = awaitsAtTop || hasExports || file.statements.some(ts.isImportDeclaration);
  const isScript = isOwn && !isModule && (isCommonJs || names(file, "require") || isPlainScript(module.path));
  b.at.isSloppy = isScript && !/\.m[jt]s$/.test(module.path) && !saysStrict(file);
  if (isScript && isEntry) b.callPrelude("noteCommonJs");
  if (isCommonJs) declareModuleObject(b);
  if (isCommonJs && !isEntry && !hasExports) exports = wrapCommonJs(b, lowerAll);
  else if (awaitsAtTop) {
    const task = startCoroutine(b, { isAsync: true, isGenerator: false }, () => b.scoped(lowerAll));
    b.add("call", [b.add("import", [], { path: preludePath("events"), key: "runMain" }), b.constant(undefined), task]);
  } else if (isCommonJs) b.with({ names: new Names(b.at.names) }, lowerAll);
  else lowerAll();
  markTested(main);
  return { module, main, ...exports };
}

/** Declares `module` and `exports`. A module that only assigns `module.exports` never sees the first object. */
function declareModuleObject(b: Builder): void {
  const { file } = b.source;
  const replacesExports = !names(file, "exports") && file.statements.some((node) => {
    const assigned = ts.isExpressionStatement(node) && ts.isBinaryExpression(node.expression) && node.expression.left;
    return assigned && ts.isPropertyAccessExpression(assigned) && ts.isIdentifier(assigned.expression) &&
      assigned.expression.text === "module" && assigned.name.text === "exports";
  });
  for (const name of ["module", "exports"]) b.declare(name, "let");
  initialiseName(b, "module", b.add("newObject"));
  initialiseName(b, "exports", b.add("newObject"));
  if (!replacesExports) b.add("define", [readName(b, "module"), b.constant("exports"), readName(b, "exports")]);
}

/** Puts a module's statements in a function that runs them when it is first called. */
function wrapCommonJs(b: Builder, lowerAll: () => void): Exports {
  const { fn: { name, place }, scope } = b.at;
  const hasRun = b.hold("has_run", b.constant(false));
  const body = Object.assign(new Fn(name.replace("start", "run"), place, scope), { isOnce: true });
  inFunction(b, body, {}, lowerAll);
  const statements = b.hold("statements", b.add("closure", [], { target: body }));
  const load = new Fn(name.replace("start", "require"), place, scope);
  inFunction(b, load, {}, () => {
    b.branch(b.add("not", [b.load(hasRun)]), () => {
      b.store(hasRun, b.constant(true));
      b.add("call", [b.load(statements), readName(b, "exports")]);
    });
    b.add("return", [b.add("get", [readName(b, "module"), b.constant("exports")])]);
  });
  const variable = b.hold("require", b.add("closure", [], { target: load }));
  capture(variable);
  return { named: new Map([[REQUIRE, variable]]), starred: [] };
}

/** In a script, assigning to a name that was never declared makes a global. */
function declareImplicitGlobals(b: Builder): void {
  const assigned = new Set<string>();
  const note = (target: ts.Node): void => {
    if (ts.isIdentifier(target)) assigned.add(target.text);
    else if (ts.isArrayLiteralExpression(target) || ts.isSpreadElement(target)) ts.forEachChild(target, note);
  };
  const visit = (node: ts.Node): void => {
    if (ts.isBinaryExpression(node) && node.operatorToken.kind === ts.SyntaxKind.EqualsToken) note(node.left);
    if (ts.isForOfStatement(node) || ts.isForInStatement(node)) note(node.initializer);
    ts.forEachChild(node, visit);
  };
  visit(b.source.file);
  for (const name of assigned) if (!b.at.names.value(name) && !(name in globalThis)) declareVar(b, name);
  b.at = { ...b.at, names: new Names(b.at.names) };
}

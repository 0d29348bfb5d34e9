/** Lowers what a module imports, requires and exports. */
import ts from "typescript";
import type { Instruction, Variable } from "../ir/ir.ts";
import { type Binding, type Builder, capture, hasModifier, type Import } from "./builder.ts";
import { declaredBy, initialiseName, isAmbient } from "./names.ts";

/** What a module exports. */
export interface Exports {
  named: Map<string, Variable | Import | { refusal: string }>;
  /** The modules whose exports it passes on. */
  starred: string[];
}

/** The key under which a CommonJS module exports the function that runs it and returns `module.exports`. */
export const REQUIRE = " require";

function importOf(b: Builder, specifier: ts.Expression, key?: string): Import | { refusal: string } {
  const target = b.source.targets.get((specifier as ts.StringLiteral).text)!;
  return "path" in target ? { path: target.path, key } : target;
}

/** `require(name)`, or `import(name)`. */
export function lowerRequire(b: Builder, name: string, isImport: boolean): Instruction {
  const target = b.source.targets.get(name)!;
  if ("refusal" in target) return b.refuse(target.refusal);
  const value = b.add("import", [], { path: target.path, key: isImport ? undefined : REQUIRE });
  return isImport ? b.callMethod(b.add("global", [], { key: "Promise" }), "resolve", value) : value;
}

/** Declares the names that a module imports. `isNumbers` recognises the module of `int` and `float`. */
export function declareImports(b: Builder, isNumbers: (path: string) => boolean): void {
  const { values, types } = b.at.names;
  for (const node of b.source.file.statements) {
    if (ts.isImportEqualsDeclaration(node) && ts.isExternalModuleReference(node.moduleReference)) {
      b.declare(node.name.text, "const");
      const name = (node.moduleReference.expression as ts.StringLiteral).text;
      initialiseName(b, node.name.text, lowerRequire(b, name, false));
    }
    if (!ts.isImportDeclaration(node) || !node.importClause) continue;
    const { name, namedBindings, phaseModifier } = node.importClause;
    const bind = (local: ts.Identifier, key?: string, isType = false): void => {
      const binding = importOf(b, node.moduleSpecifier, key);
      if ((key === "int" || key === "float") && "path" in binding && isNumbers(binding.path)) {
        types.set(local.text, key);
      }
      if (!isType && phaseModifier !== ts.SyntaxKind.TypeKeyword) values.set(local.text, binding);
    };
    if (name) bind(name, "default");
    if (namedBindings && ts.isNamespaceImport(namedBindings)) bind(namedBindings.name);
    else namedBindings?.elements.forEach((one) => bind(one.name, (one.propertyName ?? one.name).text, one.isTypeOnly));
  }
  if (b.source.file.statements.some(ts.isExportAssignment)) b.declare("default", "const");
}

/** What a module exports, once its statements have been lowered. */
export function exportsOf(b: Builder): Exports {
  const exports: Exports = { named: new Map(), starred: [] };
  const add = (key: string, binding: Binding | undefined): void => {
    if (!binding || "privateKey" in binding) return;
    if ("variable" in binding) capture(binding.variable);
    if ("variable" in binding && !b.isPrelude) binding.variable.startsAs ??= "uninitialised";
    exports.named.set(key, "variable" in binding ? binding.variable : binding);
  };
  for (const node of b.source.file.statements.filter((node) => !isAmbient(node))) {
    if (ts.isExportAssignment(node)) add("default", b.at.names.value("default"));
    if (hasModifier(node, ts.SyntaxKind.ExportKeyword)) {
      const isDefault = hasModifier(node, ts.SyntaxKind.DefaultKeyword);
      for (const name of declaredBy(node)) add(isDefault ? "default" : name, b.at.names.value(name));
    }
    if (!ts.isExportDeclaration(node) || node.isTypeOnly) continue;
    const { exportClause: clause, moduleSpecifier: from } = node;
    if (!clause) {
      const all = importOf(b, from!);
      if ("path" in all) exports.starred.push(all.path);
    } else if (ts.isNamespaceExport(clause)) add(clause.name.text, importOf(b, from!));
    else {
      for (const { name, propertyName = name } of clause.elements.filter(({ isTypeOnly }) => !isTypeOnly)) {
        add(name.text, from ? importOf(b, from, propertyName.text) : b.at.names.value(propertyName.text));
      }
    }
  }
  return exports;
}

/** Declares the names of a scope before its statements are lowered, and reads and assigns names. */
import ts from "typescript";
import type { Instruction } from "../ir/ir.ts";
import { annotationOf, commentsOf } from "./annotations.ts";
import { type Builder, hasModifier, type Local } from "./builder.ts";

/** Whether a statement only describes something, as an overload or anything under `declare` does. */
export function isAmbient(node: ts.Node): boolean {
  if (ts.isInterfaceDeclaration(node) || ts.isTypeAliasDeclaration(node)) return true;
  if (ts.isModuleDeclaration(node) && node.body && ts.isModuleBlock(node.body)) {
    if (node.body.statements.every(isAmbient)) return true;
  }
  return hasModifier(node, ts.SyntaxKind.DeclareKeyword) || (ts.isFunctionDeclaration(node) && !node.body);
}

/** The names in a pattern. */
export function namesIn(pattern: ts.BindingName): string[] {
  if (ts.isIdentifier(pattern)) return [pattern.text];
  return [...pattern.elements].flatMap((part) => ts.isBindingElement(part) ? namesIn(part.name) : []);
}

/** The names that a statement declares. */
export function declaredBy(node: ts.Statement): string[] {
  if (ts.isVariableStatement(node)) return node.declarationList.declarations.flatMap(({ name }) => namesIn(name));
  const isNamed = ts.isFunctionDeclaration(node) || ts.isClassDeclaration(node) || ts.isEnumDeclaration(node) ||
    ts.isModuleDeclaration(node);
  return isNamed ? [node.name?.text ?? "default"] : [];
}

/** Declares what `let` or `const` does. */
export function declareList(b: Builder, list: ts.VariableDeclarationList, isLoose = false): void {
  if (!(list.flags & ts.NodeFlags.BlockScoped)) return;
  const form = isLoose ? "loose" : list.flags & ts.NodeFlags.Constant ? "const" : "let";
  for (const { name, type } of list.declarations) {
    for (const text of namesIn(name)) {
      b.declare(text, form, form !== "const").variable.annotation = ts.isIdentifier(name)
        ? annotationOf(b, type)
        : undefined;
    }
  }
}

/** Declares what the statements of a block do, but for `var`. */
export function declareLexical(b: Builder, statements: readonly ts.Statement[], isLoose = false): void {
  for (const node of statements) {
    const alias = ts.isTypeAliasDeclaration(node) && annotationOf(b, node.type);
    if (alias) b.at.names.types.set(node.name.text, alias);
    if (isAmbient(node)) continue;
    if (ts.isVariableStatement(node)) declareList(b, node.declarationList, isLoose);
    for (const name of declaredBy(node)) {
      if (!b.at.names.values.has(name) && !ts.isVariableStatement(node)) b.declare(name, isLoose ? "loose" : "let");
      const local = b.at.names.values.get(name) as Local | undefined;
      if (local?.variable && ts.isVariableStatement(node)) local.variable.comments = commentsOf(b, node);
    }
  }
}

/** Declares each `var` of a function's body. */
export function declareVars(b: Builder, node: ts.Node): void {
  if (ts.isVariableDeclarationList(node) && !(node.flags & ts.NodeFlags.BlockScoped)) {
    for (const { name, type } of node.declarations) {
      for (const text of namesIn(name).filter((text) => !b.at.names.values.has(text))) {
        declareVar(b, text).variable.annotation = ts.isIdentifier(name) ? annotationOf(b, type) : undefined;
      }
    }
  }
  ts.forEachChild(node, (child) => {
    const isOwn = !ts.isExpression(child) && !ts.isFunctionLike(child) && !ts.isClassLike(child);
    if (isOwn && !isAmbient(child) && !ts.isModuleDeclaration(child)) declareVars(b, child);
  });
}

/** Declares one name as `var` does. */
export function declareVar(b: Builder, name: string): Local {
  const local = b.declare(name, "loose");
  b.add("initialise", [], { variable: local.variable });
  return local;
}

/** Throws one of JavaScript's own errors. */
export function raise(b: Builder, error: "TypeError" | "ReferenceError", message: string): Instruction {
  return b.callPrelude(`throw${error}`, b.constant(message));
}

/** Says whether a variable can be used here, and notes it if only the run can tell. */
function isUsable(b: Builder, { variable, isDeclared }: Local): boolean {
  if (isDeclared) return true;
  if (variable.scope!.owner === b.at.fn) return false;
  if (!b.isPrelude) variable.startsAs ??= "uninitialised";
  return true;
}

/** The value of an identifier. */
export function readName(b: Builder, name: string): Instruction {
  const binding = b.at.names.value(name);
  if (binding && "refusal" in binding) return b.refuse(binding.refusal);
  if (binding && "path" in binding) return b.add("import", [], binding);
  if (binding && "variable" in binding) {
    if (isUsable(b, binding)) return b.load(binding.variable);
    return raise(b, "ReferenceError", `Cannot access '${name}' before initialization`);
  }
  if (name === "undefined") return b.constant(undefined);
  if (name === "NaN" || name === "Infinity") return b.constant(Number(name));
  const list = name === "arguments" && b.implicit("arguments");
  return list ? b.load(list) : b.add("global", [], { key: name });
}

/** Assigns to an identifier. */
export function assignName(b: Builder, name: string, value: Instruction): void {
  const binding = b.at.names.value(name);
  if (!binding) {
    if (name in globalThis) b.refuse(`\`${name}\` is assigned to; declare a variable of your own`);
    else raise(b, "ReferenceError", `${name} is not defined`);
  } else if (!("variable" in binding) || binding.form === "const") {
    raise(b, "TypeError", "Assignment to constant variable.");
  } else if (isUsable(b, binding)) b.store(binding.variable, value);
  else raise(b, "ReferenceError", `Cannot access '${name}' before initialization`);
}

/** Gives a declared name its first value, or leaves it undefined. */
export function initialiseName(b: Builder, name: string, value?: Instruction): void {
  const local = b.at.names.value(name) as Local;
  const { variable } = local;
  if (local.isDeclared) return b.store(variable, value ?? b.constant(undefined));
  local.isDeclared = true;
  if (!value) variable.startsAs = "undefined";
  b.add("initialise", value ? [b.annotated(value, variable.annotation)] : [], { variable });
}

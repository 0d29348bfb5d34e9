/** Lowers TypeScript's enums and namespaces to objects. */
import ts from "typescript";
import type { Instruction } from "../ir/ir.ts";
import * as K from "../ir/kinds.ts";
import { type Builder, hasModifier, type Local } from "./builder.ts";
import { lowerExpression } from "./expressions.ts";
import { declaredBy, declareVars, initialiseName, readName } from "./names.ts";
import { writtenName } from "./objects.ts";
import { lowerStatements } from "./statements.ts";

/** The object of a name, which an earlier declaration may have made. */
function objectFor(b: Builder, name: string): Instruction {
  if (!(b.at.names.value(name) as Local).isDeclared) initialiseName(b, name, b.add("newObject"));
  return readName(b, name);
}

/** `enum`. */
export function lowerEnum(b: Builder, node: ts.EnumDeclaration): void {
  const object = objectFor(b, node.name.text);
  b.scoped(() => {
    let last = b.constant(-1);
    for (const { name, initializer } of node.members) {
      const key = b.constant(writtenName(name));
      const value = last = initializer
        ? lowerExpression(b, initializer)
        : b.add("binary", [last, b.constant(1)], { key: "+" });
      b.declare(writtenName(name), "const");
      initialiseName(b, writtenName(name), value);
      b.add("define", [object, key, value]);
      if (hasModifier(node, ts.SyntaxKind.ConstKeyword)) continue;
      b.branch(b.add("is", [value], { kinds: K.NUMBER }), () => void b.add("define", [object, value, key]));
    }
  });
}

/** `namespace`. */
export function lowerNamespace(b: Builder, { name, body }: ts.ModuleDeclaration): void {
  const object = objectFor(b, name.text);
  const isNested = !ts.isModuleBlock(body!);
  b.scoped(() => {
    declareVars(b, body!);
    lowerStatements(b, isNested ? [body as ts.Statement] : (body as ts.ModuleBlock).statements, (node) => {
      if (!isNested && !hasModifier(node, ts.SyntaxKind.ExportKeyword)) return;
      if (ts.isVariableStatement(node) && !(node.declarationList.flags & ts.NodeFlags.Const)) {
        b.refuse("a namespace exports a variable; export a constant, or an object that holds it");
      }
      for (const key of declaredBy(node)) b.add("define", [object, b.constant(key), readName(b, key)]);
    });
  });
}

/** The little that the compiler takes from types and comments. Neither changes what a program prints. */
import ts from "typescript";
import type { Annotation } from "../ir/ir.ts";
import type { Builder } from "./builder.ts";

/** What a type such as `int`, `float[]` or an alias of one demands. */
export function annotationOf(b: Builder, type: ts.TypeNode | undefined): Annotation | undefined {
  if (!type) return undefined;
  if (ts.isParenthesizedTypeNode(type)) return annotationOf(b, type.type);
  if (ts.isTypeOperatorNode(type) && type.operator === ts.SyntaxKind.ReadonlyKeyword) return annotationOf(b, type.type);
  if (ts.isArrayTypeNode(type)) return ofItems(b, type.elementType);
  if (!ts.isTypeReferenceNode(type) || !ts.isIdentifier(type.typeName)) return undefined;
  const { text } = type.typeName;
  return text === "Array" || text === "ReadonlyArray" ? ofItems(b, type.typeArguments?.[0]) : b.at.names.type(text);
}

/** What an array of `type` demands. */
export function ofItems(b: Builder, type: ts.TypeNode | undefined): Annotation | undefined {
  const items = annotationOf(b, type);
  return items && { items };
}

/** The names of a file's object types by their sorted keys, so that structs can be called by them. */
export function typeNamesIn(file: ts.SourceFile): [string, string][] {
  const membersOf = (type: ts.Node): readonly ts.TypeElement[] =>
    ts.isUnionTypeNode(type) ? type.types.flatMap(membersOf) : ts.isTypeLiteralNode(type) ? type.members : [];
  return file.statements.flatMap((node): [string, string][] => {
    if (!ts.isInterfaceDeclaration(node) && !ts.isTypeAliasDeclaration(node)) return [];
    const members = ts.isInterfaceDeclaration(node) ? node.members : membersOf(node.type);
    return [[[...new Set(members.map(({ name }) => (name as ts.Identifier)?.text))].sort().join(), node.name.text]];
  });
}

/** The lines of the comments before `node` and at the end of its line, after "" if a blank line comes first. */
export function commentsOf(b: Builder, node: ts.Node): string[] {
  const { file, module } = b.source;
  if (module.origin !== "user") return [];
  const ranges = [
    ...ts.getLeadingCommentRanges(file.text, node.pos) ?? [],
    ...ts.getTrailingCommentRanges(file.text, node.end) ?? [],
  ];
  const lines = ranges.flatMap(({ pos, end }) => file.text.slice(pos, end).split(/[\n\r]/))
    .map((line) => line.replace(/\s*\*+\/$/, "").replace(/^\s*(\/\/+|\/\*+|\*+) ?/, "").replace(/[\s\\]+$/, ""))
    .filter((line) => line && !/^(@module|@ts-|deno-|eslint-|prettier-|podium:)/.test(line));
  const firstExample = lines.findIndex((line) => line.startsWith("@example") || line.startsWith("```"));
  const isSpaced = /^[^\n]*\n[ \t]*\n/.test(file.text.slice(node.pos, node.getStart(file)));
  return [...isSpaced ? [""] : [], ...firstExample < 0 ? lines : lines.slice(0, firstExample)];
}

/** The little that the compiler takes from annotations and comments. Types themselves are inferred. */
import ts from "typescript";
import type { Context } from "./context.ts";
import type { Pin } from "./tree.ts";

/** What an annotation such as `int`, `float[]` or an alias of one demands. */
export function pinOf(context: Context, type: ts.TypeNode | undefined, depth = 0): Pin | undefined {
  const itemsOf = (item: ts.TypeNode | undefined): Pin | undefined => {
    const items = pinOf(context, item, depth + 1);
    return items && { items };
  };
  if (!type || depth > 8) return undefined;
  if (ts.isParenthesizedTypeNode(type)) return pinOf(context, type.type, depth);
  if (ts.isTypeOperatorNode(type) && type.operator === ts.SyntaxKind.ReadonlyKeyword) {
    return pinOf(context, type.type, depth);
  }
  if (ts.isArrayTypeNode(type)) return itemsOf(type.elementType);
  if (!ts.isTypeReferenceNode(type)) return undefined;
  if (/^(Readonly)?Array$/.test(type.typeName.getText())) return itemsOf(type.typeArguments?.[0]);
  const alias = context.symbolOf(type.typeName)?.declarations?.find(ts.isTypeAliasDeclaration);
  if (!alias) return undefined;
  const isOurs = context.moduleLabelOf(alias) === "podium/host/numbers.ts";
  return isOurs ? alias.name.text as Pin : pinOf(context, alias.type, depth + 1);
}

/** Whether a declared result rules out `undefined`. */
export function excludesUndefined(type: ts.TypeNode | undefined): boolean {
  return !!type && /^(number|string|boolean|bigint|int|float|.*\])$/.test(type.getText()) && !ts.isUnionTypeNode(type);
}

/** Notes the names of a file's object types, so that structs can be called by them. */
export function recordTypeNames(node: ts.Node, names: Map<string, string>): void {
  const membersOf = (type: ts.Node): readonly ts.TypeElement[] =>
    ts.isUnionTypeNode(type) ? type.types.flatMap(membersOf) : ts.isTypeLiteralNode(type) ? type.members : [];
  if (ts.isInterfaceDeclaration(node) || ts.isTypeAliasDeclaration(node)) {
    const members = ts.isInterfaceDeclaration(node) ? node.members : membersOf(node.type);
    names.set([...new Set(members.map(({ name }) => name?.getText()))].sort().join(), node.name.text);
  }
  ts.forEachChild(node, (child) => recordTypeNames(child, names));
}

/**
 * Notes the fields of the variants of unions, such as `to` in `{ kind: "move"; to: number } | { kind: "pass" }`.
 * A name that any type allows to be undefined is noted as false.
 */
export function recordVariantFields(context: Context, node: ts.Node, fields: Map<string, boolean>): void {
  const membersOf = (type: ts.Node | undefined): readonly ts.TypeElement[] => {
    if (type && ts.isTypeReferenceNode(type)) return membersOf(context.symbolOf(type.typeName)?.declarations?.[0]);
    if (type && ts.isTypeAliasDeclaration(type)) return ts.isTypeLiteralNode(type.type) ? type.type.members : [];
    return type && (ts.isTypeLiteralNode(type) || ts.isInterfaceDeclaration(type)) ? type.members : [];
  };
  if (ts.isPropertySignature(node) && (node.questionToken || !excludesUndefined(node.type))) {
    fields.set(node.name.getText(), false);
  }
  const variants = ts.isUnionTypeNode(node) ? node.types.map(membersOf).filter((members) => members.length) : [];
  for (const { name } of variants.length > 1 ? variants.flat() : []) {
    if (name && !fields.has(name.getText())) fields.set(name.getText(), true);
  }
  ts.forEachChild(node, (child) => recordVariantFields(context, child, fields));
}

/** The lines of the comments before `node` and at the end of its line, after "" if a blank line comes first. */
export function commentsOf(node: ts.Node): string[] {
  const { text } = node.getSourceFile();
  const ranges = [
    ...ts.getLeadingCommentRanges(text, node.pos) ?? [],
    ...ts.getTrailingCommentRanges(text, node.end) ?? [],
  ];
  const lines = ranges.flatMap(({ pos, end }) => text.slice(pos, end).split("\n"))
    .map((line) => line.replace(/\s*\*+\/$/, "").replace(/^\s*(\/\/+|\/\*+|\*+) ?/, "").replace(/[\s\\]+$/, ""))
    .filter((line) => line && !/^(@module|@ts-|deno-|eslint-|prettier-|podium:)/.test(line));
  const firstExample = lines.findIndex((line) => line.startsWith("@example") || line.startsWith("```"));
  const spaced = /^[^\n]*\n[ \t]*\n/.test(text.slice(node.pos, node.getStart()));
  return [...spaced ? [""] : [], ...firstExample < 0 ? lines : lines.slice(0, firstExample)];
}

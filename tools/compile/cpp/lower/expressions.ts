/** Lowers expressions. */
import ts from "typescript";
import type { Instruction } from "../ir/ir.ts";
import * as K from "../ir/kinds.ts";
import { lowerAssignment, lowerUpdate } from "./assignments.ts";
import { bare, type Builder, isFree } from "./builder.ts";
import { lowerChain, lowerDelete, lowerNew, lowerTagged, lowerThis } from "./calls.ts";
import { lowerClass } from "./classes.ts";
import { lowerAwait, lowerYield } from "./coroutines.ts";
import { lowerFunction } from "./functions.ts";
import { readName } from "./names.ts";
import { lowerObject } from "./objects.ts";

const { SyntaxKind } = ts;

/** Lowers an expression. A function or a class without a name of its own takes `name`. */
export function lowerExpression(b: Builder, wrapped: ts.Expression, name = ""): Instruction {
  const node = bare(wrapped);
  b.seek(node);
  if (ts.isIdentifier(node)) return readName(b, node.text);
  if (ts.isNumericLiteral(node)) return b.constant(Number(node.text), node.getText(b.source.file));
  if (ts.isStringLiteralLike(node)) return b.isPrelude ? b.key(node.text) : b.constant(node.text);
  if (ts.isPropertyAccessExpression(node) || ts.isElementAccessExpression(node) || ts.isCallExpression(node)) {
    return lowerChain(b, node, (value) => value);
  }
  if (ts.isBinaryExpression(node)) return lowerBinary(b, node);
  if (ts.isArrowFunction(node) || ts.isFunctionExpression(node)) return lowerFunction(b, node, name);
  if (ts.isArrayLiteralExpression(node)) return b.add("newArray", lowerItems(b, node.elements));
  if (ts.isObjectLiteralExpression(node)) return lowerObject(b, node, name);
  if (ts.isPrefixUnaryExpression(node) || ts.isPostfixUnaryExpression(node)) return lowerUnary(b, node);
  if (ts.isConditionalExpression(node)) {
    const condition = lowerCondition(b, node.condition);
    return b.branch(condition, () => lowerExpression(b, node.whenTrue), () => lowerExpression(b, node.whenFalse));
  }
  if (ts.isTemplateExpression(node)) {
    const spans = node.templateSpans.flatMap(({ expression, literal }) => [
      b.add("unary", [lowerExpression(b, expression)], { key: "string" }),
      b.constant(literal.text),
    ]);
    return b.add("concat", [b.constant(node.head.text), ...spans]);
  }
  if (ts.isBigIntLiteral(node)) return b.constant(BigInt(node.text.slice(0, -1)), node.getText(b.source.file));
  if (ts.isRegularExpressionLiteral(node)) {
    const end = node.text.lastIndexOf("/");
    return b.callPrelude("newRegExp", b.constant(node.text.slice(1, end)), b.constant(node.text.slice(end + 1)));
  }
  if (ts.isNewExpression(node)) return lowerNew(b, node);
  if (ts.isClassExpression(node)) return lowerClass(b, node, name);
  if (ts.isTaggedTemplateExpression(node)) return lowerTagged(b, node);
  if (ts.isAwaitExpression(node)) return lowerAwait(b, lowerExpression(b, node.expression));
  if (ts.isYieldExpression(node)) return lowerYield(b, node);
  if (ts.isDeleteExpression(node)) return lowerDelete(b, bare(node.expression));
  if (ts.isTypeOfExpression(node)) {
    return hostTypeOf(b, node) ?? b.add("unary", [lowerTested(b, node.expression)], { key: "typeof" });
  }
  if (ts.isVoidExpression(node)) return lowerExpression(b, node.expression), b.constant(undefined);
  if (ts.isPrivateIdentifier(node)) return b.key(node.text);
  if (ts.isMetaProperty(node) && node.keywordToken === SyntaxKind.NewKeyword) {
    const target = b.implicit("newTarget");
    return target ? b.load(target) : b.constant(undefined);
  }
  if (ts.isMetaProperty(node)) return b.callPrelude("importMeta", b.constant(b.isEntry));
  if (node.kind === SyntaxKind.TrueKeyword) return b.constant(true);
  if (node.kind === SyntaxKind.FalseKeyword) return b.constant(false);
  if (node.kind === SyntaxKind.NullKeyword) return b.constant(null);
  if (node.kind === SyntaxKind.ThisKeyword) return lowerThis(b);
  return b.refuse(`\`${node.getText(b.source.file)}\` cannot become C++; write it another way`);
}

/** Lowers an expression of which only the truth matters. */
export function lowerCondition(b: Builder, wrapped: ts.Expression): Instruction {
  const node = bare(wrapped);
  const operator = ts.isBinaryExpression(node) && node.operatorToken.kind;
  if (operator !== SyntaxKind.AmpersandAmpersandToken && operator !== SyntaxKind.BarBarToken) {
    return b.add("truthy", [lowerExpression(b, node)]);
  }
  const { left, right } = node as ts.BinaryExpression;
  const rest = (): Instruction => lowerCondition(b, right);
  return operator === SyntaxKind.BarBarToken
    ? b.branch(lowerCondition(b, left), () => b.constant(true), rest)
    : b.branch(lowerCondition(b, left), rest, () => b.constant(false));
}

/** The items of an array, or the arguments of a call. A hole is a spread of nothing. */
export function lowerItems(b: Builder, nodes: readonly ts.Expression[]): Instruction[] {
  return nodes.map((node, i) => {
    if (ts.isOmittedExpression(node)) return b.add("spread");
    if (!ts.isSpreadElement(node)) return lowerExpression(b, node);
    const source = lowerExpression(b, node.expression);
    // What follows may change the source, and must not change what is taken from it.
    const isSteady = nodes.slice(i + 1).every((later) => isInert(ts.isSpreadElement(later) ? later.expression : later));
    return b.add("spread", [isSteady ? source : b.add("newArray", [b.add("spread", [source])])]);
  });
}

function isInert(node: ts.Expression): boolean {
  return ts.isIdentifier(node) || ts.isLiteralExpression(node);
}

/** `left && right`, `left || right` or `left ?? right`. */
export function lowerLogical(b: Builder, operator: string, left: Instruction, right: () => Instruction): Instruction {
  const test = operator === "??" ? b.add("is", [left], { kinds: K.NULLISH }) : b.add("truthy", [left]);
  return operator === "||" ? b.branch(test, () => left, right) : b.branch(test, right, () => left);
}

function lowerTested(b: Builder, node: ts.Expression): Instruction {
  for (let scope = b.at.scope; scope.parent; scope = scope.parent) scope.owner!.testsKinds = true;
  return lowerExpression(b, node);
}

/** `typeof name`, where the program does not declare the name. */
function hostTypeOf(b: Builder, { expression }: ts.TypeOfExpression): Instruction | undefined {
  const node = bare(expression);
  const isGlobal = ts.isIdentifier(node) && !b.at.names.value(node.text) && node.text !== "arguments";
  return isGlobal ? b.add("global", [], { key: node.text, isTested: true }) : undefined;
}

function lowerUnary(b: Builder, node: ts.PrefixUnaryExpression | ts.PostfixUnaryExpression): Instruction {
  const key = ts.tokenToString(node.operator)!;
  if (key === "++" || key === "--") return lowerUpdate(b, node, key);
  if (key === "!") return b.add("not", [lowerCondition(b, node.operand)]);
  return b.add("unary", [lowerExpression(b, node.operand)], { key });
}

function lowerBinary(b: Builder, node: ts.BinaryExpression): Instruction {
  const { kind } = node.operatorToken;
  const key = ts.tokenToString(kind)!;
  if (kind >= SyntaxKind.FirstAssignment && kind <= SyntaxKind.LastAssignment) return lowerAssignment(b, node, key);
  if (key === "!==" || key === "!=") return b.add("not", [lowerEquality(b, node, `=${key.slice(1)}`)]);
  if (key === "===" || key === "==") return lowerEquality(b, node, key);
  const left = key === "instanceof" ? lowerTested(b, node.left) : lowerExpression(b, node.left);
  if (key === "&&" || key === "||" || key === "??") {
    return lowerLogical(b, key, left, () => lowerExpression(b, node.right));
  }
  const right = lowerExpression(b, node.right);
  b.seek(node.operatorToken);
  return key === "," ? right : key === "in" ? b.add("in", [right, left]) : b.add("binary", [left, right], { key });
}

function lowerEquality(b: Builder, node: ts.BinaryExpression, key: string): Instruction {
  const sides = [bare(node.left), bare(node.right)];
  const [tested, word] = [sides.find(ts.isTypeOfExpression), sides.find(ts.isStringLiteralLike)];
  if (tested && word) {
    const known = hostTypeOf(b, tested);
    if (known) return b.add("binary", [known, b.constant(word.text)], { key });
    return b.add("is", [lowerTested(b, tested.expression)], { kinds: K.TYPEOF.get(word.text) ?? 0 });
  }
  const isMain = (side: ts.Expression): boolean =>
    ts.isPropertyAccessExpression(side) && side.name.text === "main" && isFree(b, side.expression, "require");
  if (sides.some(isMain)) return b.constant(b.isEntry);
  return b.add("binary", sides.map((side) => lowerExpression(b, side)), { key });
}

/** Small questions about TypeScript's syntax tree. */
import ts from "typescript";

const LONGEST_QUOTE = 24;

/** `root` and all the nodes under it that are run, in the order of the text. */
export function nodesUnder(root: ts.Node): ts.Node[] {
  const [nodes, waiting] = [[] as ts.Node[], [root]];
  for (let node; (node = waiting.pop());) {
    if (ts.isPartOfTypeNode(node) || ts.isInterfaceDeclaration(node) || ts.isTypeAliasDeclaration(node)) continue;
    nodes.push(node);
    const children: ts.Node[] = [];
    node.forEachChild((child) => void children.push(child));
    for (const child of children.reverse()) waiting.push(child);
  }
  return nodes;
}

function isWrapper(node: ts.Node): node is ts.ParenthesizedExpression {
  return ts.isParenthesizedExpression(node) || ts.isAssertionExpression(node) || ts.isNonNullExpression(node) ||
    ts.isSatisfiesExpression(node);
}

/** An expression without the brackets and type assertions around it. */
export function bare(node: ts.Node): ts.Node {
  return isWrapper(node) ? bare(node.expression) : node;
}

/** What an expression is part of, past any brackets and type assertions. */
export function userOf(node: ts.Node): ts.Node {
  return isWrapper(node.parent) ? userOf(node.parent) : node.parent;
}

/** Whether `node` is `a = b`, `a += b` or the like. */
export function isAssignment(node: ts.Node): node is ts.BinaryExpression {
  const kind = ts.isBinaryExpression(node) ? node.operatorToken.kind : 0;
  return kind >= ts.SyntaxKind.FirstAssignment && kind <= ts.SyntaxKind.LastAssignment;
}

/** Whether `node` is `a++`, `--a` or the like. */
export function isStep(node: ts.Node): node is ts.PostfixUnaryExpression {
  return (ts.isPrefixUnaryExpression(node) || ts.isPostfixUnaryExpression(node)) &&
    (node.operator === ts.SyntaxKind.PlusPlusToken || node.operator === ts.SyntaxKind.MinusMinusToken);
}

/** An operator with its two operands. */
export interface Operation {
  operator: string;
  left: ts.Node;
  right: ts.Node;
}

/** `a * b` and `a *= b` both as `*`, and `Math.pow(a, b)` as `**`. */
export function operationOf(node: ts.Node): Operation | undefined {
  if (ts.isCallExpression(node) && calleeOf(node) === "Math.pow" && node.arguments.length === 2) {
    return { operator: "**", left: node.arguments[0], right: node.arguments[1] };
  }
  if (!ts.isBinaryExpression(node)) return undefined;
  const text = ts.tokenToString(node.operatorToken.kind)!;
  return {
    operator: isAssignment(node) && text !== "=" ? text.slice(0, -1) : text,
    left: node.left,
    right: node.right,
  };
}

/** What a call is of, as in `parseInt`, `Math.floor` or `.push`; or else "". */
export function calleeOf(node: ts.Node): string {
  const callee = ts.isCallExpression(node) || ts.isNewExpression(node) ? bare(node.expression) : undefined;
  if (callee && ts.isIdentifier(callee)) return callee.text;
  if (!callee || !ts.isPropertyAccessExpression(callee)) return "";
  const owner = ts.isIdentifier(callee.expression) ? callee.expression.text : "";
  return `${["Math", "Number", "Array", "BigInt", "console"].includes(owner) ? owner : ""}.${callee.name.text}`;
}

/** The text of an expression for a message, or `otherwise` if it is long. */
export function quoted(node: ts.Node, otherwise: string): string {
  const text = bare(node).getText();
  return text.length <= LONGEST_QUOTE && !text.includes("\n") ? text : otherwise;
}

/** Something to say of a piece of code. */
export interface Finding {
  node: ts.Node;
  message: string;
}

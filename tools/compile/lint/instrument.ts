/** Rewrites a program's arithmetic as calls of `probe.ts`, and words what that reports. Every line keeps its number. */
import MagicString from "magic-string";
import ts from "typescript";
import { withBigints, withModulus } from "./advice.ts";
import { roundsOnPurpose, wrapsOnPurpose } from "./intent.ts";
import type { Report } from "./probe.ts";
import { bare, calleeOf, type Finding, isAssignment, isStep, nodesUnder, operationOf, userOf } from "./syntax.ts";

const ARITHMETIC = /^([-+*]|\*\*)$/;
const BITWISE = /^([&|^]|<<|>>>?)$/;
const PARSERS = /^(Number|(Number\.)?parse(Int|Float))$/;
const LONGEST_NUMBER = 24;

function isText(node: ts.Node): boolean {
  return ts.isStringLiteral(node) || ts.isTemplateLiteral(node);
}

/** Whether `a += b` may be written `a = a + b`. */
function isRepeatable(target: ts.Node): boolean {
  return !nodesUnder(target).some((node) =>
    isStep(node) || isAssignment(node) || ts.isCallLikeExpression(node) || ts.isAwaitExpression(node) ||
    ts.isYieldExpression(node)
  ) && !target.getText().includes("\n");
}

/** Whether a name such as `Number` is called here, or is handed to `map`. */
function isParser(node: ts.Node): boolean {
  const isName = ts.isIdentifier(node) || ts.isPropertyAccessExpression(node);
  return isName && ts.isCallExpression(node.parent) && PARSERS.test(node.getText());
}

/** Rewrites one node, as site number `site`, and says whether it is one. Inner nodes must come later. */
function rewrite(node: ts.Node, site: number, text: MagicString): boolean {
  const wrap = (opening: string, closing = ")"): void => {
    text.appendLeft(node.getStart(), ` __podium${opening}`);
    text.prependLeft(node.end, closing);
  };
  if (isParser(node)) {
    wrap(`.parser(${site}, `);
  } else if (ts.isPrefixUnaryExpression(node)) {
    const isPlus = node.operator === ts.SyntaxKind.PlusToken;
    if (!isPlus && node.operator !== ts.SyntaxKind.TildeToken) return false;
    wrap(isPlus ? `.parser(${site}, (text) => +text)(` : `["~"](${site}, `);
    text.update(node.getStart(), node.getStart() + 1, " ");
  } else if (ts.isBinaryExpression(node)) {
    const { operator, left, right } = operationOf(node)!;
    if (!(ARITHMETIC.test(operator) || BITWISE.test(operator)) || isText(left) || isText(right)) return false;
    if (isAssignment(node) && !isRepeatable(left)) return false;
    const call = `["${operator}"](${site}, `;
    const token = [node.operatorToken.getStart(), node.operatorToken.end] as const;
    if (isAssignment(node)) {
      text.update(...token, `= __podium${call}${left.getText()},`);
      text.prependLeft(node.end, ")");
    } else {
      wrap(call);
      text.update(...token, ",");
    }
  } else if (ts.isCallExpression(node) && operationOf(node)) {
    text.update(node.getStart(), node.arguments.pos, `__podium["**"](${site}, `);
  } else {
    return false;
  }
  return true;
}

/** The text of a module with its sites watched. They are added to `sites`, whose indices are their numbers. */
export function instrument(file: ts.SourceFile, sites: ts.Node[]): string {
  const text = new MagicString(file.text);
  for (const node of nodesUnder(file)) {
    if (!ts.findAncestor(node, ts.isEnumDeclaration) && rewrite(node, sites.length, text)) sites.push(node);
  }
  return text.toString();
}

/** The operation that takes the result of `node`, or of the sum or product that it is part of. */
function consumerOf(node: ts.Node): ts.Node {
  const user = userOf(node);
  return ARITHMETIC.test(operationOf(user)?.operator ?? "") && !isAssignment(user) ? consumerOf(user) : user;
}

/** Whether only the size of a result counts, as in `a * b > limit` or under a square root. */
function isApproximate(node: ts.Node): boolean {
  const consumer = consumerOf(node);
  const { operator = "", left, right } = operationOf(consumer) ?? {};
  const isSimple = (side: ts.Node): boolean => !nodesUnder(side).some((part) => operationOf(part)?.operator === "*");
  if (/^[<>]=?$/.test(operator)) return isSimple(left!) || isSimple(right!);
  return /^Math\.(sqrt|cbrt|hypot|log\d*|min)$/.test(calleeOf(consumer));
}

/** What to tell the user of a report from `node`, unless it looks meant. `where` names the input. */
export function findingFor(node: ts.Node, { operands, result }: Report, where: string): Finding | undefined {
  const short = (text: string): string => text.length > LONGEST_NUMBER ? `${text.slice(0, LONGEST_NUMBER)}…` : text;
  const [a, b] = operands.map(short);
  const say = (message: string): Finding => ({ node, message: `on ${where}, ${message}` });
  const operation = operationOf(node);
  if (!operation && !(ts.isPrefixUnaryExpression(node) && node.operator === ts.SyntaxKind.TildeToken)) {
    return say(`${a} has more digits than a number holds; read it with BigInt, and keep it a bigint`);
  }
  if (!operation) {
    return wrapsOnPurpose(node) ? undefined : say(`~ cuts ${a} to 32 bits; write Math.trunc, or use a bigint`);
  }
  const { operator, right } = operation;
  if (BITWISE.test(operator)) {
    const isRounding = bare(right).getText() === "0";
    const advice = isRounding
      ? "Math.trunc"
      : operator.startsWith(">>") && b === "1"
      ? "Math.floor(… / 2)"
      : withBigints(operation);
    return wrapsOnPurpose(node)
      ? undefined
      : say(`${a} ${operator} ${b} drops the bits past 32, and gives ${result}; write ${advice}`);
  }
  const consumer = operationOf(consumerOf(node));
  const isWrapped = BITWISE.test(consumer?.operator ?? "") && wrapsOnPurpose(node);
  if (roundsOnPurpose(node) || isWrapped || isApproximate(node)) return undefined;
  const isModular = consumer?.operator === "%" && operator.startsWith("*");
  const advice = isModular ? withModulus(operation, consumer.right) : withBigints(operation);
  return say(`${a} ${operator} ${b} passes 2^53, and rounds to ${short(result)}; write ${advice}`);
}

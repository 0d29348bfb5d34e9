/** The type errors that would throw. The others, such as a missing annotation, do no harm on a judge. */
import ts from "typescript";
import { unknownName } from "../../base/errors.ts";
import { asBigint } from "./advice.ts";
import { type Flows, isReference } from "./flows.ts";
import { ARITHMETIC, type Kinds } from "./kinds.ts";
import { bare, calleeOf, type Finding, isAssignment, isStep, operationOf, quoted, userOf } from "./syntax.ts";

/** The globals of CommonJS, of V8's shell and of Bun, which this process lacks. */
const JUDGES_GLOBALS = /^(module|exports|__filename|__dirname|arguments|readline|print|write|putstr|Bun)$/;
const PRIMITIVE = ts.TypeFlags.NumberLike | ts.TypeFlags.BigIntLike | ts.TypeFlags.StringLike |
  ts.TypeFlags.BooleanLike;

/** What the checks need to know of a program. */
interface Facts {
  flows: Flows;
  kinds: Kinds;
  checker: ts.TypeChecker;
}

/** Such as `unknown name "anwser"; did you mean "answer"?`, without a list of all that there is. */
function unknown(kind: string, name: string, known: string[]): string {
  return unknownName(kind, name, name.length > 3 ? known : []).message.replace(/; (expected|there are none).*/, "");
}

/** Whether the program asks anywhere if a thing exists, and so is taken to cope without it. */
function isTested(uses: ts.Node[]): boolean {
  return uses.map(userOf).some((user) =>
    ts.isTypeOfExpression(user) || ts.isIfStatement(user) || ts.isConditionalExpression(user) ||
    (ts.isCallExpression(user) && user.questionDotToken !== undefined)
  );
}

/** Whether a script declares a variable by assigning to it, or to a property of `globalThis`. */
function isAssigned(name: string, flows: Flows): boolean {
  const isTarget = (node: ts.Node): boolean => {
    const { parent } = node;
    if (ts.isArrayLiteralExpression(parent)) return isTarget(parent);
    if (ts.isForOfStatement(parent) || ts.isForInStatement(parent)) return parent.initializer === node;
    return operationOf(parent)?.operator === "=" && operationOf(parent)!.left === node;
  };
  return flows.usesOf(name).some(isTarget) ||
    flows.usesOf(`.${name}`).some((use) => use.getText().startsWith("global"));
}

function unknownVariable(node: ts.Node, { flows, checker }: Facts): string | undefined {
  if (!ts.isIdentifier(node) || !isReference(node) || flows.placeOf(node) !== node.text) return;
  const { text } = node;
  if (text in globalThis || JUDGES_GLOBALS.test(text) || isAssigned(text, flows)) return;
  if (flows.usesOf(text).map(userOf).some(ts.isTypeOfExpression)) return;
  const known = checker.getSymbolsInScope(node, ts.SymbolFlags.Value | ts.SymbolFlags.Alias);
  return unknown("name", text, known.map(({ name }) => name));
}

/** Whether a method may have been added, as by `Array.prototype.sum = …`, or belong to another class of the user's. */
function mayBeAdded(name: string, isBuiltIn: boolean, flows: Flows): boolean {
  return flows.givenTo(`.${name}`).some(({ parent }) => !isBuiltIn || isAssignment(parent)) ||
    flows.nodes.some((node) => {
      if (ts.isStringLiteral(node)) return node.text === name;
      if (!ts.isMethodDeclaration(node) || node.name.getText() !== name) return false;
      return !isBuiltIn || ts.isObjectLiteralExpression(node.parent);
    });
}

function unknownMethod(node: ts.Node, { flows, kinds, checker }: Facts): string | undefined {
  const callee = ts.isCallExpression(node) ? bare(node.expression) : undefined;
  if (!callee || !ts.isPropertyAccessExpression(callee) || ts.isPrivateIdentifier(callee.name)) return;
  const [name, receiver] = [callee.name.text, callee.expression];
  const type = checker.getTypeAtLocation(receiver);
  const parts = (type.isUnion() ? type.types : [type]).map(checker.getApparentType);
  const member = parts.map((part) => part.getProperty(name)).find(Boolean);
  if (member && !(checker.getTypeOfSymbol(member).flags & PRIMITIVE)) return;
  const isOpen = parts.some((part) => part.getProperties().length === 0 || part.getStringIndexType());
  if (isOpen || name in Object.prototype || !kinds.typeOf(receiver) || isTested(flows.usesOf(`.${name}`))) return;
  if (member) return `${name} is not a method; write it without ()`;
  const isBuiltIn = parts.every(({ symbol }) => symbol?.declarations?.[0].getSourceFile().isDeclarationFile ?? true);
  if (mayBeAdded(name, isBuiltIn, flows)) return;
  return unknown("method", name, parts[0].getProperties().map(({ name }) => name));
}

function mixedKinds(node: ts.Node, { kinds }: Facts): string | undefined {
  const operation = ts.isBinaryExpression(node) ? operationOf(node) : undefined;
  if (!operation || !ARITHMETIC.includes(operation.operator)) return;
  const { operator, left, right } = operation;
  const [one, other] = [kinds.kindOf(left), kinds.kindOf(right)];
  if (operator === ">>>" && (one === "bigint" || other === "bigint")) return "a bigint has no >>>; write >>";
  if (!one || !other || one === other) return;
  const isTarget = one === "number" && isAssignment(node);
  const advice = isTarget
    ? `make ${quoted(left, "it")} a bigint`
    : `write ${asBigint(one === "number" ? left : right, "…")}`;
  return `${operator} of a bigint and a number throws; ${advice}`;
}

function bigintAsNumber(node: ts.Node, { flows, kinds }: Facts): string | undefined {
  if (ts.isPrefixUnaryExpression(node) && node.operator === ts.SyntaxKind.PlusToken) {
    return kinds.kindOf(node.operand) === "bigint"
      ? `+ of a bigint throws; write Number(${quoted(node.operand, "…")})`
      : undefined;
  }
  if (!ts.isCallExpression(node)) return;
  const name = calleeOf(node);
  if (name.startsWith("Math.") && node.arguments.some((value) => kinds.kindOf(value) === "bigint")) {
    return `${name} throws on a bigint; use operators such as < and /, or Number(…)`;
  }
  const [comparator] = node.arguments;
  if (!/^\.(sort|toSorted)$/.test(name) || !comparator || !ts.isFunctionLike(comparator)) return;
  if (flows.givenTo(comparator).some((result) => kinds.kindOf(result) === "bigint")) {
    return "a comparator that returns a bigint throws; write a < b ? -1 : a > b ? 1 : 0";
  }
}

function changedConstant(node: ts.Node, { checker }: Facts): string | undefined {
  const target = isAssignment(node) ? node.left : isStep(node) ? node.operand : undefined;
  if (!target || !ts.isIdentifier(target)) return;
  const declaration = checker.getSymbolAtLocation(target)?.valueDeclaration;
  if (declaration && ts.getCombinedNodeFlags(declaration) & ts.NodeFlags.Const) {
    return `${target.text} is a constant, so changing it throws; declare it with let`;
  }
}

/** Each place at which a program would throw a `TypeError` or a `ReferenceError`, if it got there. */
export function typeErrors(facts: Facts): Finding[] {
  const checks = [unknownVariable, unknownMethod, changedConstant];
  if (facts.kinds.hasBigints()) checks.push(mixedKinds, bigintAsNumber);
  return facts.flows.nodes.flatMap((node) =>
    checks.flatMap((check) => {
      const message = check(node, facts);
      return message ? [{ node, message }] : [];
    })
  );
}

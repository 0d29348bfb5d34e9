/** Lowers functions and their parameters. */
import ts from "typescript";
import { commentsOf, excludesUndefined, pinOf } from "./annotations.ts";
import { store } from "./assignments.ts";
import { type Context, hasModifier, type Receiver } from "./context.ts";
import { combine, lowerExpression } from "./expressions.ts";
import { evaluate, lowerStatements } from "./statements.ts";
import { type Expression, FunctionNode, type Item, type Statement, Variable } from "./tree.ts";

/** Lowers a function that is not a member of a class. */
export function lowerFunction(context: Context, source: ts.FunctionLikeDeclaration, name: string): FunctionNode {
  const node = new FunctionNode(name, context.placeOf(source), context.scope);
  // The name of a function expression is visible inside it.
  if (ts.isFunctionExpression(source) && source.name) context.declared(source.name).fixed = node;
  fillFunction(context, node, source, ts.isArrowFunction(source) ? context.receiver : { node });
  return node;
}

/** Runs `lower` as part of the body of `node`. */
export function inside<T>(
  context: Context,
  node: FunctionNode,
  receiver: Receiver,
  lower: () => T,
  source?: ts.Node,
): T {
  const outer = { receiver: context.receiver, targets: context.targets };
  Object.assign(context, { receiver, targets: [] });
  const result = context.within(source, node.scope, lower);
  Object.assign(context, outer);
  return result;
}

/** Gives `node` the parameters and the body of `source`. Returns how many of its statements only unpack parameters. */
export function fillFunction(
  context: Context,
  node: FunctionNode,
  source: ts.FunctionLikeDeclaration,
  receiver: Receiver,
): number {
  node.comments = ts.isExpression(source) ? [] : commentsOf(source);
  node.isGenerator = !!source.asteriskToken;
  node.isAsync = hasModifier(source, ts.SyntaxKind.AsyncKeyword);
  node.resultPin = pinOf(context, source.type);
  node.mustReturn = excludesUndefined(source.type);
  return inside(context, node, receiver, () => {
    const unpacking = source.parameters.flatMap((parameter) => lowerParameter(context, node, parameter));
    const body = source.body!;
    const statements: Statement[] = ts.isBlock(body)
      ? lowerStatements(context, body.statements)
      : [{ kind: "return", value: lowerExpression(context, body), place: context.placeOf(body) }];
    node.body = [...unpacking.flatMap(evaluate), ...statements];
    return node.body.length - statements.length;
  }, source);
}

/** Gives `node` a rest parameter, and returns it spread. */
export function passOn(context: Context, at: ts.Node, node: FunctionNode): Item {
  node.rest = new Variable("arguments", node.scope);
  return { kind: "spread", value: context.read(at, node.rest), place: context.placeOf(at) };
}

/** `object.method.bind(object)`, as a function that calls the method. */
export function lowerBound(context: Context, method: ts.Expression): Expression {
  const node = new FunctionNode("bound", context.placeOf(method), context.scope);
  const callee = inside(context, node, context.receiver, () => lowerExpression(context, method));
  const value = context.at(method, { kind: "call", callee, items: [passOn(context, method, node)] });
  node.body = [{ kind: "return", value, place: node.place }];
  return context.at(method, { kind: "function", node });
}

function lowerParameter(context: Context, node: FunctionNode, source: ts.ParameterDeclaration): Expression[] {
  const { name, initializer } = source;
  if (name.getText() === "this") return [];
  const named = ts.isIdentifier(name) ? context.declared(name) : undefined;
  if (named) named.pin = pinOf(context, source.type);
  // With a default or a pattern, what is passed and what the body sees are different variables.
  const passed = named && !initializer ? named : new Variable(named?.name ?? "parts", node.scope);
  if (source.dotDotDotToken) node.rest = passed;
  else node.parameters.push(passed);
  if (passed === named) return [];
  if (named) named.previous = passed;
  const value = context.read(source, passed);
  return store(
    context,
    name,
    initializer ? combine(context, source, "default", value, lowerExpression(context, initializer)) : value,
  );
}

/** Lowers functions and their parameters. */
import ts from "typescript";
import { Fn, type Instruction, Scope, Variable } from "../ir/ir.ts";
import { annotationOf, commentsOf } from "./annotations.ts";
import { store, withDefault } from "./assignments.ts";
import { type Builder, hasModifier, type Local, mentions, Names, type Receiver, saysStrict } from "./builder.ts";
import { lowerCoroutine } from "./coroutines.ts";
import { lowerExpression } from "./expressions.ts";
import { lowerReturn } from "./jumps.ts";
import { declareVars, initialiseName, namesIn } from "./names.ts";
import { lowerStatements } from "./statements.ts";
import { markTested } from "./tested.ts";

/** A function without a body yet. `declaredName` is its name in JavaScript, and `name` that in the C++. */
export function newFunction(b: Builder, node: ts.Node, declaredName: string, name = declaredName): Fn {
  const fn = new Fn(name || `${b.at.fn.name}_lambda`, b.seek(node), b.at.scope);
  fn.declaredName = declaredName;
  fn.form = ts.isArrowFunction(node)
    ? "arrow"
    : ts.isClassElement(node) || ts.isObjectLiteralElement(node)
    ? "method"
    : "function";
  fn.comments = ts.isExpression(node) ? name && b.comments || [] : commentsOf(b, node);
  return fn;
}

/** Runs `lower` to make the body of `fn`. Without a receiver, it keeps that of the function around it. */
export function inFunction(b: Builder, fn: Fn, receiver: Receiver | undefined, lower: () => void): void {
  const { at, place } = b;
  if (b.isLazy && !fn.lower) {
    fn.lower = () => {
      b.place = place;
      b.with(at, () => inFunction(b, fn, receiver, lower));
      fn.lower = undefined;
      markTested(fn);
    };
    return;
  }
  const scope = new Scope(fn, fn.outer, false);
  fn.body = b.block(() => {
    b.comments = undefined;
    b.add("enter", [], { scope });
    b.with({
      fn,
      scope,
      names: new Names(b.at.names),
      receiver: receiver ? { ...receiver, fn, scope } : b.at.receiver,
      enclosures: [],
      coroutine: undefined,
      isOnce: fn.isOnce,
    }, lower);
  });
}

/** A function expression, as a value. */
export function lowerFunction(b: Builder, node: ts.ArrowFunction | ts.FunctionExpression, name: string): Instruction {
  const own = node.name?.text;
  const make = (): Instruction => {
    const target = newFunction(b, node, own ?? name);
    fillFunction(b, target, node);
    return b.add("closure", [], { target });
  };
  if (!own || !mentions(node.body, (inner) => ts.isIdentifier(inner) && inner.text === own)) return make();
  // The name of a function expression is visible inside it.
  return b.scoped(() => {
    b.declare(own, "const");
    const closure = make();
    initialiseName(b, own, closure);
    return closure;
  });
}

/** Gives `fn` the parameters and the body of `node`. */
export function fillFunction(b: Builder, fn: Fn, node: ts.FunctionLikeDeclaration, receiver: Receiver = {}): void {
  const [isAsync, isGenerator] = [hasModifier(node, ts.SyntaxKind.AsyncKeyword), !!node.asteriskToken];
  if (isAsync || isGenerator) fn.form = fn.form === "arrow" ? "arrow" : "method";
  fn.isGenerator = isGenerator;
  fn.resultAnnotation = annotationOf(b, node.type);
  inFunction(b, fn, ts.isArrowFunction(node) ? undefined : receiver, () => {
    const bind = lowerParameters(b, node.parameters);
    const lowerRest = (): void => lowerBody(b, node.body!);
    // What a default or a pattern throws rejects the promise of an async function.
    if (isAsync && !isGenerator) return lowerCoroutine(b, { isAsync, isGenerator }, () => (bind(), lowerRest()));
    bind();
    if (isGenerator) lowerCoroutine(b, { isAsync, isGenerator }, lowerRest);
    else lowerRest();
  });
}

/** The statements or the expression of a function. */
export function lowerBody(b: Builder, body: ts.ConciseBody): void {
  if (!ts.isBlock(body)) return lowerReturn(b, lowerExpression(b, body));
  declareVars(b, body);
  b.with({ isSloppy: b.isSloppy && !saysStrict(body) }, () => lowerStatements(b, body.statements));
}

/** Declares the parameters of the current function. Gives what lowers their defaults and their patterns. */
export function lowerParameters(b: Builder, all: readonly ts.ParameterDeclaration[]): () => void {
  const { fn, scope } = b.at;
  const nodes = all.filter(({ name }) => !ts.isIdentifier(name) || name.text !== "this");
  const firstOptional = nodes.findIndex((node) => node.initializer || node.dotDotDotToken);
  fn.length = firstOptional < 0 ? nodes.length : firstOptional;
  // With a default or a pattern, what is passed and what the body sees are different variables.
  const isPlain = ({ name, initializer }: ts.ParameterDeclaration): boolean => ts.isIdentifier(name) && !initializer;
  const declare = ({ name, type }: ts.ParameterDeclaration): Local[] => {
    const locals = namesIn(name).map((text) => b.declare(text, "let"));
    if (ts.isIdentifier(name)) locals[0].variable.annotation = annotationOf(b, type);
    return locals;
  };
  const plain = nodes.map((node) => isPlain(node) ? declare(node)[0] : undefined);
  const passed = nodes.map(({ name, dotDotDotToken }, i) => {
    const variable = plain[i]?.variable ?? new Variable(ts.isIdentifier(name) ? name.text : "parts", scope);
    variable.isTemporary = !plain[i];
    if (dotDotDotToken) fn.implicit.set("rest", variable);
    else fn.parameters.push(variable);
    return variable;
  });
  return () => {
    nodes.filter((node) => !isPlain(node)).forEach(declare);
    nodes.forEach(({ name, initializer }, i) => {
      if (plain[i]) return void (plain[i].isDeclared = true);
      b.seek(name);
      store(b, name, initializer ? withDefault(b, b.load(passed[i]), initializer, name) : b.load(passed[i]), true);
    });
  };
}

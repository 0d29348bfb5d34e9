/** Lowers expressions. */
import ts from "typescript";
import { pinOf } from "./annotations.ts";
import { lowerAssignment, lowerUpdate } from "./assignments.ts";
import { lowerClassExpression } from "./classes.ts";
import type { Context } from "./context.ts";
import { lowerBound, lowerFunction } from "./functions.ts";
import { type Expression, type Item, type Property, Variable } from "./tree.ts";

const { SyntaxKind } = ts;

/** Looks through brackets and through what only the type checker reads. */
export function bare(node: ts.Expression): ts.Expression {
  const isWrapper = ts.isParenthesizedExpression(node) || ts.isAssertionExpression(node) ||
    ts.isNonNullExpression(node) || ts.isSatisfiesExpression(node) || ts.isExpressionWithTypeArguments(node);
  return isWrapper ? bare(node.expression) : node;
}

/** Lowers an expression. A function or class without a name of its own takes `name`. */
export function lowerExpression(
  context: Context,
  wrapped: ts.Expression,
  name = `${context.scope.owner.name}_lambda`,
): Expression {
  const node = bare(wrapped);
  const lower = (inner: ts.Expression): Expression => lowerExpression(context, inner);
  if (ts.isIdentifier(node)) return lowerName(context, node);
  if (ts.isNumericLiteral(node)) {
    return context.at(node, { kind: "constant", value: Number(node.text), spelling: node.getText() });
  }
  if (ts.isBigIntLiteral(node)) {
    return context.at(node, { kind: "constant", value: BigInt(node.text.slice(0, -1)), spelling: node.getText() });
  }
  if (ts.isStringLiteralLike(node)) return context.constant(node, node.text);
  if (ts.isRegularExpressionLiteral(node)) {
    const items = /^\/(.*)\/(\w*)$/s.exec(node.text)!.slice(1).map((part) => context.constant(node, part));
    return context.at(node, { kind: "new", callee: context.at(node, { kind: "builtin", path: "RegExp" }), items });
  }
  if (ts.isTemplateExpression(node)) {
    const text = (part: ts.TemplateLiteralLikeNode) => part.text ? [context.constant(part, part.text)] : [];
    const spans = node.templateSpans.flatMap(({ expression, literal }) => [lower(expression), ...text(literal)]);
    return context.at(node, { kind: "template", parts: [...text(node.head), ...spans] });
  }
  if (ts.isArrayLiteralExpression(node)) {
    return context.at(node, { kind: "array", items: lowerItems(context, node.elements) });
  }
  if (ts.isObjectLiteralExpression(node)) {
    return context.at(node, {
      kind: "object",
      properties: node.properties.map((part) => lowerProperty(context, part)),
    });
  }
  if (ts.isArrowFunction(node) || ts.isFunctionExpression(node)) {
    return context.at(node, { kind: "function", node: lowerFunction(context, node, node.name?.text ?? name) });
  }
  if (ts.isClassExpression(node)) return lowerClassExpression(context, node, name);
  if (ts.isPropertyAccessExpression(node) || ts.isElementAccessExpression(node) || ts.isCallExpression(node)) {
    return lowerChain(context, node, (value) => value);
  }
  if (ts.isNewExpression(node)) {
    const items = pinOf(context, node.typeArguments?.[0]);
    const [callee, pin] = [lower(node.expression), items && { items }];
    return context.at(node, { kind: "new", callee, items: lowerItems(context, node.arguments ?? []), pin });
  }
  if (ts.isPrefixUnaryExpression(node) || ts.isPostfixUnaryExpression(node)) {
    const operator = ts.tokenToString(node.operator)!;
    if (operator.length === 2) return lowerUpdate(context, node);
    return context.at(node, { kind: "unary", operator, operand: lower(node.operand) });
  }
  if (ts.isTypeOfExpression(node) || ts.isVoidExpression(node) || ts.isDeleteExpression(node)) {
    if (ts.isTypeOfExpression(node)) noteKindTest(context);
    return context.at(node, {
      kind: "unary",
      operator: node.getFirstToken()!.getText(),
      operand: lower(node.expression),
    });
  }
  if (ts.isBinaryExpression(node)) return lowerBinary(context, node);
  if (ts.isConditionalExpression(node)) {
    const [test, then, otherwise] = [node.condition, node.whenTrue, node.whenFalse].map(lower);
    return context.at(node, { kind: "conditional", test, then, otherwise });
  }
  if (ts.isAwaitExpression(node)) return context.at(node, { kind: "await", value: lower(node.expression) });
  switch (node.kind) {
    case SyntaxKind.TrueKeyword:
    case SyntaxKind.FalseKeyword:
      return context.constant(node, node.kind === SyntaxKind.TrueKeyword);
    case SyntaxKind.NullKeyword:
      return context.constant(node, null);
    case SyntaxKind.ThisKeyword:
      return lowerThis(context, node);
    case SyntaxKind.MetaProperty:
      return context.at(node, { kind: "builtin", path: node.getText() });
    case SyntaxKind.YieldExpression:
      return context.unsupported(node, "the value of `yield` is used; write `yield` as a statement of its own");
    case SyntaxKind.OmittedExpression:
      return context.unsupported(node, "an array literal has a hole; write `undefined` there");
    case SyntaxKind.TaggedTemplateExpression:
      return context.unsupported(node, "tagged templates are not supported; call the function");
  }
  return context.unsupported(node, `${SyntaxKind[node.kind]} is not supported; write it another way`);
}

/** `this`. */
export function lowerThis(context: Context, node: ts.Node): Expression {
  const { node: owner, statics } = context.receiver;
  if (statics?.name) return context.resolve(statics.name);
  if (!owner) return context.unsupported(node, "`this` is used outside a method; name the object");
  return context.read(node, owner.self ??= new Variable("self", owner.scope));
}

/** The name of a property, or the expression that computes it. */
export function lowerKey(context: Context, name: ts.PropertyName): string | Expression {
  if (!ts.isComputedPropertyName(name)) return name.text;
  return name.expression.getText() === "Symbol.iterator" ? "@iterator" : lowerExpression(context, name.expression);
}

function lowerName(context: Context, node: ts.Identifier): Expression {
  const owner = context.receiver.node;
  if (node.text === "arguments" && owner) {
    if (owner.parameters.length) {
      return context.unsupported(node, "`arguments` is used beside parameters; write `...rest`");
    }
    return context.read(node, owner.rest ??= new Variable("arguments", owner.scope));
  }
  const value = context.resolve(node);
  if (value.kind !== "builtin") return value;
  if (value.path === "undefined") return context.constant(node, undefined);
  return value.path === "NaN" || value.path === "Infinity" ? context.constant(node, Number(value.path)) : value;
}

function lowerItems(context: Context, nodes: readonly ts.Expression[]): Item[] {
  return nodes.map((node) =>
    ts.isSpreadElement(node)
      ? { kind: "spread", value: lowerExpression(context, node.expression), place: context.placeOf(node) }
      : lowerExpression(context, node)
  );
}

function lowerProperty(context: Context, node: ts.ObjectLiteralElementLike): Property {
  if (ts.isSpreadAssignment(node)) return { value: lowerExpression(context, node.expression) };
  const key = lowerKey(context, node.name);
  const name = typeof key === "string" ? key : "anonymous";
  if (ts.isPropertyAssignment(node)) return { key, value: lowerExpression(context, node.initializer, name) };
  if (ts.isShorthandPropertyAssignment(node)) return { key, value: lowerName(context, node.name) };
  const value = context.at(node, { kind: "function", node: lowerFunction(context, node, name) });
  if (ts.isMethodDeclaration(node)) return { key, value };
  if (key !== name) return { key, value: context.unsupported(node, "an accessor has a computed name; write it out") };
  return { key: `@${ts.isGetAccessor(node) ? "get" : "set"} ${key}`, value };
}

function lowerBinary(context: Context, node: ts.BinaryExpression): Expression {
  const { kind } = node.operatorToken;
  if (kind >= SyntaxKind.FirstAssignment && kind <= SyntaxKind.LastAssignment) return lowerAssignment(context, node);
  const operator = node.operatorToken.getText();
  if (operator === "instanceof") noteKindTest(context);
  const sum = bare(node.left);
  // `count[key] + 1 || 1` relies on NaN.
  if (
    operator === "||" && ts.isBinaryExpression(sum) &&
    /^[\w.]+(\[[\w.[\]]+\]|\.get\([\w.[\]]+\))!? *[-+] *\d+$/.test(sum.getText())
  ) {
    const lower = (part: ts.Expression): Expression => lowerExpression(context, part);
    const isThere = combine(context, node, "!==", lower(sum.left), context.constant(node, undefined));
    const left = context.at(node, {
      kind: "conditional",
      test: isThere,
      then: lower(sum),
      otherwise: context.constant(node, 0),
    });
    return combine(context, node, "||", left, lower(node.right));
  }
  if (/^require\.main *===? *module$/.test(node.getText())) return context.constant(node, true);
  return combine(context, node, operator, lowerExpression(context, node.left), lowerExpression(context, node.right));
}

/** `left operator right`, for any operator that does not assign. */
export function combine(
  context: Context,
  at: ts.Node,
  operator: string,
  left: Expression,
  right: Expression,
): Expression {
  if (operator === ",") return context.at(at, { kind: "sequence", steps: [left, right] });
  const isLogical = operator === "&&" || operator === "||" || operator === "??" || operator === "default";
  return context.at(
    at,
    isLogical ? { kind: "logical", operator, left, right } : { kind: "binary", operator, left, right },
  );
}

function isStoredTo(node: ts.Node): boolean {
  const { parent } = node;
  if (ts.isPrefixUnaryExpression(parent) || ts.isPostfixUnaryExpression(parent)) {
    return /\+\+|--/.test(parent.getText());
  }
  const kind = ts.isBinaryExpression(parent) && parent.left === node ? parent.operatorToken.kind : SyntaxKind.Unknown;
  return kind >= SyntaxKind.FirstAssignment && kind <= SyntaxKind.LastAssignment;
}

/** Whether a call may give undefined by design. A .js file cannot write `!`, so there `pop` and `shift` may not. */
function mayLack(context: Context, { parent }: ts.CallExpression, callee: Expression): boolean {
  const methods = context.source.module.path.endsWith("ts")
    ? /^(at|get|find|findLast|codePointAt|pop|shift)$/
    : /^(at|get|find|findLast)$/;
  return callee.kind === "member" && methods.test(callee.name) && !ts.isNonNullExpression(parent) &&
    !ts.isAssertionExpression(parent);
}

function noteKindTest(context: Context): void {
  for (let scope = context.scope; scope.parent; scope = scope.parent) scope.owner.testsKinds = true;
}

/** Lowers a chain such as `a?.b[c]()`. `rest` adds what follows `node`, which a `?.` passes over as well. */
function lowerChain(context: Context, node: ts.Expression, rest: (value: Expression) => Expression): Expression {
  if (ts.isNonNullChain(node)) return lowerChain(context, node.expression, rest);
  if (!ts.isPropertyAccessExpression(node) && !ts.isElementAccessExpression(node) && !ts.isCallExpression(node)) {
    return rest(lowerExpression(context, node));
  }
  const special = ts.isElementAccessExpression(node) ? undefined : lowerSpecialAccess(context, node);
  if (special) return rest(special);
  const apply = (object: Expression): Expression => {
    if (ts.isCallExpression(node)) {
      return context.at(node, {
        kind: "call",
        callee: object,
        items: lowerItems(context, node.arguments),
        mayLack: mayLack(context, node, object),
      });
    }
    if (ts.isPropertyAccessExpression(node)) {
      return context.at(node.name, { kind: "member", object, name: node.name.text });
    }
    const key = node.argumentExpression;
    if (/^Symbol\.(i|asyncI)terator$/.test(key.getText())) {
      return context.at(key, { kind: "member", object, name: "@iterator" });
    }
    return context.at(key, { kind: "index", object, index: lowerExpression(context, key) });
  };
  return lowerChain(context, node.expression, (object) => {
    if (!node.questionDotToken) return rest(apply(object));
    const steps: Expression[] = [];
    // A method must stay with its object, to be called on it.
    const isRepeatable = object.kind === "variable" || (ts.isCallExpression(node) && object.kind === "member");
    const held = isRepeatable ? () => ({ ...object }) : context.hold(node, "object", object, steps);
    const test = combine(context, node, "==", held(), context.constant(node, null));
    const [then, otherwise] = [context.constant(node, undefined), rest(apply(held()))];
    steps.push(context.at(node, { kind: "conditional", test, then, otherwise }));
    return context.at(node, { kind: "sequence", steps });
  });
}

/** `super`, static members and `import.meta.main`, none of which is a property of a value. */
function lowerSpecialAccess(
  context: Context,
  node: ts.PropertyAccessExpression | ts.CallExpression,
): Expression | undefined {
  const isCall = ts.isCallExpression(node);
  const access = isCall ? node.expression : node;
  const name = ts.isPropertyAccessExpression(access) ? access.name.text : undefined;
  if ((ts.isPropertyAccessExpression(access) ? access.expression : access).kind === SyntaxKind.SuperKeyword) {
    const of = context.receiver.class;
    if (!of) return context.unsupported(node, "`super` is used outside an instance method; name the class");
    const [member, items] = isCall ? [name, lowerItems(context, node.arguments)] : [`get ${name}`, []];
    return context.at(node, { kind: "super", of, member, self: lowerThis(context, node), items });
  }
  if (isCall) {
    const method = name === "bind" && node.arguments.length === 1 && (access as ts.PropertyAccessExpression).expression;
    const isOwn = method && ts.isPropertyAccessExpression(method) &&
      method.expression.getText() === node.arguments[0].getText();
    return isOwn ? lowerBound(context, method) : undefined;
  }
  if (node.getText() === "import.meta.main") return context.constant(node, context.source === context.sources.at(-1));
  if (node.getText() === "Array.isArray") noteKindTest(context);
  const symbol = context.staticMember(node);
  const declaration = symbol?.valueDeclaration;
  const holder = context.symbolOf(node.expression)?.valueDeclaration;
  const isInherited = declaration && holder && ts.isClassLike(holder) && declaration.parent !== holder;
  if (isInherited && (/\bthis\b/.test(declaration.getText()) || isStoredTo(node))) {
    return context.unsupported(
      node,
      "an inherited static member uses `this` or is assigned; declare it in this class too",
    );
  }
  const value = symbol && context.valueOf(node, symbol);
  const isGetter = symbol && symbol.flags & ts.SymbolFlags.GetAccessor;
  return isGetter ? context.at(node, { kind: "call", callee: value!, items: [] }) : value;
}

/** Lowers declarations, assignments and patterns to plain stores. */
import ts from "typescript";
import { excludesUndefined, pinOf } from "./annotations.ts";
import type { Context } from "./context.ts";
import { bare, combine, lowerExpression, lowerKey } from "./expressions.ts";
import { contains, type Expression, type Item } from "./tree.ts";

type Target = ts.BindingName | ts.Expression;

/** One part of a pattern, in a declaration or in an assignment. */
interface Part {
  target?: Target;
  key?: ts.PropertyName;
  fallback?: ts.Expression;
  isRest?: boolean;
}

/** The steps of `const target: type = value`. */
export function lowerDeclaration(context: Context, node: ts.VariableDeclaration, value?: Expression): Expression[] {
  value ??= node.initializer && lowerExpression(context, node.initializer, node.name.getText());
  if (!ts.isIdentifier(node.name)) return store(context, node.name, value!);
  const variable = context.declared(node.name);
  variable.pin ??= pinOf(context, node.type);
  variable.definite ||= excludesUndefined(node.type);
  if (value) return store(context, node.name, value);
  return variable.hoisted ? [] : [context.at(node, { kind: "declare", variable })];
}

/** The steps that put `value` in a variable, a property or the parts of a pattern. */
export function store(context: Context, wrapped: Target, value: Expression): Expression[] {
  const target = ts.isExpression(wrapped) ? bare(wrapped) : wrapped;
  if (ts.isArrayBindingPattern(target) || ts.isArrayLiteralExpression(target)) {
    return storeItems(context, target, [...target.elements].map(partOf), value);
  }
  if (ts.isObjectBindingPattern(target) || ts.isObjectLiteralExpression(target)) {
    const parts = ts.isObjectBindingPattern(target) ? target.elements : target.properties;
    return storeProperties(context, target, [...parts].map(partOf), value);
  }
  const { parent } = target;
  const declares = (ts.isVariableDeclaration(parent) || ts.isBindingElement(parent) || ts.isParameter(parent)) &&
    parent.name === target;
  if (!declares) return [assign(context, target, lowerExpression(context, target), value)];
  const variable = context.declared(target);
  // `var` may declare a parameter again.
  const isAssignment = variable.hoisted || context.scope.owner.parameters.includes(variable);
  if (isAssignment) return [assign(context, target, context.read(target, variable), value)];
  return [context.at(target, { kind: "declare", variable, value })];
}

/** `a = b`, `a += b`, `a ??= b` and so on. */
export function lowerAssignment(context: Context, node: ts.BinaryExpression): Expression {
  const operator = node.operatorToken.getText().slice(0, -1);
  const value = lowerExpression(context, node.right);
  const steps: Expression[] = [];
  if (!operator) {
    const isPattern = ts.isArrayLiteralExpression(node.left) || ts.isObjectLiteralExpression(node.left);
    if (!isPattern || isDiscarded(node)) return sequence(context, node, store(context, node.left, value));
    const whole = context.hold(node, "whole", value, steps);
    return sequence(context, node, [...steps, ...store(context, node.left, whole()), whole()]);
  }
  const target = repeatable(context, node.left, steps);
  steps.push(
    /^(&&|\|\||\?\?)$/.test(operator)
      ? combine(context, node, operator, target(), assign(context, node, target(), value))
      : assign(context, node, target(), combine(context, node, operator, target(), value)),
  );
  return sequence(context, node, steps);
}

/** `++a`, `a--` and so on. */
export function lowerUpdate(context: Context, node: ts.PrefixUnaryExpression | ts.PostfixUnaryExpression): Expression {
  const steps: Expression[] = [];
  const target = repeatable(context, node.operand, steps)();
  noteStore(context, target);
  if (target.kind === "variable" && target.variable.isConstant) return assign(context, node, target, target);
  const operator = node.operator === ts.SyntaxKind.PlusPlusToken ? "+" : "-";
  steps.push(context.at(node, { kind: "update", target, operator, prefix: ts.isPrefixUnaryExpression(node) }));
  return sequence(context, node, steps);
}

function noteStore(context: Context, target: Expression): void {
  if (target.kind !== "variable") return;
  target.variable.reassigned = true;
  target.variable.isChangedInside ||= target.variable.scope.owner !== context.scope.owner;
}

function sequence(context: Context, node: ts.Node, steps: Expression[]): Expression {
  return steps.length === 1 ? steps[0] : context.at(node, { kind: "sequence", steps });
}

function assign(context: Context, node: ts.Node, target: Expression, value: Expression): Expression {
  if (target.kind === "variable" && target.variable.isConstant) {
    return context.unsupported(node, `${target.variable.name} is a constant; declare it with \`let\``);
  }
  noteStore(context, target);
  return context.at(node, { kind: "assign", target, value });
}

function isDiscarded(node: ts.Node): boolean {
  const { parent } = node;
  const isComma = ts.isBinaryExpression(parent) && parent.operatorToken.kind === ts.SyntaxKind.CommaToken;
  if (isComma || ts.isParenthesizedExpression(parent)) return isDiscarded(parent);
  return ts.isExpressionStatement(parent) || (ts.isForStatement(parent) && parent.condition !== node);
}

function hasEffects(context: Context, item: Item): boolean {
  const isGetter = (name: string): boolean =>
    context.sources.some(({ module }) => module.text.includes(`get ${name}(`));
  return contains(
    item,
    (node) =>
      /^(call|new|super|assign|update|await|array|object|function)$/.test(node.kind) ||
      (node !== item && node.kind === "member" && isGetter(node.name)),
  );
}

/** A way to name the same place twice. Parts of it that have effects are evaluated once, in `steps`. */
function repeatable(context: Context, node: ts.Expression, steps: Expression[]): () => Expression {
  const target = lowerExpression(context, node);
  if ((target.kind !== "member" && target.kind !== "index") || !hasEffects(context, target)) {
    return () => lowerExpression(context, node);
  }
  const object = context.hold(node, "object", target.object, steps);
  if (target.kind === "member") return () => ({ ...target, object: object() });
  const index = context.hold(node, "index", target.index, steps);
  return () => ({ ...target, object: object(), index: index() });
}

function partOf(node: ts.Node): Part {
  if (ts.isBindingElement(node)) {
    const key = node.propertyName ?? node.name as ts.Identifier;
    return { target: node.name, key, fallback: node.initializer, isRest: !!node.dotDotDotToken };
  }
  if (ts.isSpreadElement(node) || ts.isSpreadAssignment(node)) return { target: node.expression, isRest: true };
  if (ts.isShorthandPropertyAssignment(node)) {
    return { target: node.name, key: node.name, fallback: node.objectAssignmentInitializer };
  }
  if (ts.isPropertyAssignment(node)) return { ...partOf(node.initializer), key: node.name };
  if (ts.isBinaryExpression(node)) return { target: node.left, fallback: node.right };
  return ts.isOmittedExpression(node) ? {} : { target: node as ts.Expression };
}

function storePart(context: Context, { target, fallback }: Part, value: Expression): Expression[] {
  if (fallback) value = combine(context, fallback, "default", value, lowerExpression(context, fallback));
  return target ? store(context, target, value) : [];
}

function storeItems(context: Context, node: ts.Node, parts: Part[], value: Expression): Expression[] {
  const steps: Expression[] = [];
  const pairsUp = value.kind === "array" && value.items.length === parts.length &&
    value.items.every(({ kind }) => kind !== "spread") && parts.every(({ target, isRest }) => target && !isRest);
  if (pairsUp) {
    // As in a swap, every value is taken before any is stored, unless the targets are new.
    const isFresh = ts.isVariableDeclaration(node.parent) && node.parent.parent.flags & ts.NodeFlags.BlockScoped;
    const values = (value.items as Expression[]).map((item) =>
      isFresh ? item : context.hold(node, "item", item, steps)()
    );
    return [...steps, ...parts.flatMap((part, i) => storePart(context, part, values[i]))];
  }
  const count = parts.at(-1)?.isRest ? Infinity : parts.length;
  const items = context.hold(node, "items", context.at(node, { kind: "unpack", value, count }), steps);
  return steps.concat(parts.flatMap((part, i) => {
    const index = context.constant(node, i);
    if (!part.isRest) return storePart(context, part, context.at(node, { kind: "index", object: items(), index }));
    const callee = context.at(node, { kind: "member", object: items(), name: "slice" });
    return storePart(context, part, context.at(node, { kind: "call", callee, items: [index] }));
  }));
}

function storeProperties(context: Context, node: ts.Node, parts: Part[], value: Expression): Expression[] {
  const steps: Expression[] = [];
  const isSteady = value.kind === "builtin" || (value.kind === "variable" && ts.isVariableDeclaration(node.parent) &&
    node.parent.parent.flags & ts.NodeFlags.BlockScoped && parts.every(({ fallback }) => !fallback));
  const object = isSteady ? () => ({ ...value }) : context.hold(node, "object", value, steps);
  return steps.concat(parts.flatMap((part) => {
    if (part.isRest) {
      const omits = parts.slice(0, -1).map(({ key }) => lowerKey(context, key!));
      const rest = omits.every((key) => typeof key === "string")
        ? context.at(node, { kind: "object", properties: [{ value: object(), omits }] })
        : context.unsupported(node, "a pattern has a computed key and a rest; copy the object, and use `delete`");
      return storePart(context, part, rest);
    }
    const key = lowerKey(context, part.key!);
    const form = typeof key === "string"
      ? { kind: "member", name: key } as const
      : { kind: "index", index: key } as const;
    return storePart(context, part, context.at(node, { ...form, object: object() }));
  }));
}

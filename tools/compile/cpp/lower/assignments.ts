/** Lowers assignments, declarations and patterns to plain stores. */
import ts from "typescript";
import type { Instruction } from "../ir/ir.ts";
import * as K from "../ir/kinds.ts";
import { bare, type Builder } from "./builder.ts";
import { checkBrand, isAccess, lowerAccessKey, lowerThis } from "./calls.ts";
import { lowerExpression, lowerLogical } from "./expressions.ts";
import { assignName, initialiseName, readName } from "./names.ts";
import { lowerKey } from "./objects.ts";

type Target = ts.BindingName | ts.Expression;

/** A place whose object and key have been evaluated. */
interface Reference {
  read(): Instruction;
  write(value: Instruction): void;
}

/** One part of a pattern, in a declaration or in an assignment. */
interface Part {
  target?: Target;
  key?: ts.PropertyName;
  fallback?: ts.Expression;
  isRest?: boolean;
}

function referenceTo(b: Builder, target: Target, declares: boolean): Reference {
  const node = ts.isExpression(target) ? bare(target) : target;
  if (ts.isIdentifier(node)) {
    const write = (value: Instruction): void => (declares ? initialiseName : assignName)(b, node.text, value);
    return { read: () => readName(b, node.text), write };
  }
  if (!isAccess(node)) {
    return { read: () => b.constant(undefined), write: (value) => storeParts(b, node, value, declares) };
  }
  const isSuper = node.expression.kind === ts.SyntaxKind.SuperKeyword;
  if (isSuper) b.refuse("a property of `super` is assigned to; assign to `this`");
  const operands = [isSuper ? lowerThis(b) : lowerExpression(b, node.expression), lowerAccessKey(b, node)];
  checkBrand(b, node, operands[0]);
  const { place } = b;
  return {
    read: () => b.add("get", operands),
    write: (value) => {
      b.place = place;
      b.add("set", [...operands, value], { key: b.isSloppy ? "sloppy" : undefined });
    },
  };
}

function nameOf(target: Target | undefined): string {
  return target && ts.isIdentifier(target) ? target.text : "";
}

/** Puts `value` in a variable, a property or the parts of a pattern. */
export function store(b: Builder, target: Target, value: Instruction, declares: boolean): void {
  referenceTo(b, target, declares).write(value);
}

/** `const target = value`. */
export function lowerDeclaration(b: Builder, { name, initializer }: ts.VariableDeclaration, isVar: boolean): void {
  if (initializer) store(b, name, lowerExpression(b, initializer, nameOf(name)), true);
  else if (!isVar) initialiseName(b, nameOf(name));
}

/** `a = b`, `a += b`, `a ??= b` and so on. */
export function lowerAssignment(b: Builder, node: ts.BinaryExpression, token: string): Instruction {
  const [reference, key] = [referenceTo(b, node.left, false), token.slice(0, -1)];
  const right = (): Instruction => lowerExpression(b, node.right, nameOf(node.left));
  const assign = (value: Instruction): Instruction => (reference.write(value), value);
  if (key === "&&" || key === "||" || key === "??") {
    return lowerLogical(b, key, reference.read(), () => assign(right()));
  }
  if (!key) return assign(right());
  const operands = [reference.read(), right()];
  b.seek(node.operatorToken);
  return assign(b.add("binary", operands, { key }));
}

/** `++a`, `a--` and so on. */
export function lowerUpdate(
  b: Builder,
  node: ts.PrefixUnaryExpression | ts.PostfixUnaryExpression,
  key: string,
): Instruction {
  const reference = referenceTo(b, node.operand, false);
  const before = b.add("unary", [reference.read()], { key: "numeric" });
  const after = b.add("unary", [before], { key });
  reference.write(after);
  return ts.isPrefixUnaryExpression(node) ? after : before;
}

/** `value`, or `fallback` if that is undefined. */
export function withDefault(b: Builder, value: Instruction, fallback: ts.Expression, target?: Target): Instruction {
  const isMissing = b.add("is", [value], { kinds: K.UNDEFINED });
  return b.branch(isMissing, () => lowerExpression(b, fallback, nameOf(target)), () => value);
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

function storeParts(b: Builder, pattern: ts.Node, value: Instruction, declares: boolean): void {
  const storePart = ({ target, fallback }: Part, read: () => Instruction): void => {
    if (!target) return;
    const reference = referenceTo(b, target, declares);
    reference.write(fallback ? withDefault(b, read(), fallback, target) : read());
  };
  if (ts.isArrayBindingPattern(pattern) || ts.isArrayLiteralExpression(pattern)) {
    const parts = [...pattern.elements].map(partOf);
    // The items of a literal, as in a swap, are at hand.
    const atHand = value.op === "newArray" && value.operands.every(({ op }) => op !== "spread") ? value.operands : [];
    if (
      !declares && !atHand.length &&
      parts.some(({ target, fallback }) => fallback || (target && !ts.isIdentifier(target)))
    ) {
      // The targets and the defaults take turns with the iterator.
      const source = b.add("unpack", [value]);
      const storeAll = (): void => {
        parts.forEach((part, i) =>
          storePart(part, () => b.callPrelude("partOf", source, b.constant(i), b.constant(!!part.isRest)))
        );
        if (!parts.at(-1)!.target) b.callPrelude("partOf", source, b.constant(parts.length - 1), b.constant(false));
      };
      const leave = (goOn: () => void): void => (b.add("close", [source]), goOn());
      b.add("closing", [source], {
        blocks: [b.block(() => b.with({ enclosures: [...b.at.enclosures, { leave }] }, storeAll))],
      });
      return void b.add("close", [source]);
    }
    const items = b.add("unpack", [value, b.constant(parts.at(-1)?.isRest ? Infinity : parts.length)]);
    parts.forEach((part, i) =>
      storePart(part, () => {
        if (part.isRest) return b.callPrelude("restOf", items, b.constant(i));
        return atHand[i] ?? b.add("get", [items, b.constant(i)], { name: "part" });
      })
    );
  } else if (ts.isObjectBindingPattern(pattern) || ts.isObjectLiteralExpression(pattern)) {
    const keys: Instruction[] = [];
    const parts = [...ts.isObjectBindingPattern(pattern) ? pattern.elements : pattern.properties].map(partOf);
    if (!parts[0] || parts[0].isRest) b.callPrelude("requireObject", value);
    for (const part of parts) {
      if (!part.isRest) keys.push(lowerKey(b, part.key!));
      storePart(part, () => {
        if (!part.isRest) return b.add("get", [value, keys.at(-1)!]);
        const rest = b.add("newObject");
        b.add("copyProperties", [rest, value, ...keys]);
        return rest;
      });
    }
  } else b.refuse("this cannot be assigned to");
}

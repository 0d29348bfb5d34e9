/** Lowers object literals, and the methods and accessors that they share with classes. */
import ts from "typescript";
import type { Instruction } from "../ir/ir.ts";
import type { Builder, Receiver } from "./builder.ts";
import { lowerExpression } from "./expressions.ts";
import { fillFunction, newFunction } from "./functions.ts";
import { readName } from "./names.ts";

/** The key that a property's name gives. */
export function lowerKey(b: Builder, name: ts.PropertyName): Instruction {
  if (ts.isComputedPropertyName(name)) return b.add("unary", [lowerExpression(b, name.expression)], { key: "key" });
  return ts.isNumericLiteral(name) ? b.constant(Number(name.text)) : b.key(name.text);
}

/** A property's name, if it is written out. */
export function writtenName(name: ts.PropertyName): string {
  return ts.isComputedPropertyName(name) ? "" : name.text;
}

/** What a method or an accessor belongs to. */
export interface Holder {
  object: Instruction;
  /** The name of its class, if it has one. */
  className?: string;
  receiver: Receiver;
  /** Its fellow members, among which an accessor may have its other half. */
  members: readonly ts.Node[];
}

/** Defines a method or an accessor. */
export function lowerMethod(b: Builder, node: ts.MethodDeclaration | ts.AccessorDeclaration, holder: Holder): void {
  const { object, className, receiver, members } = holder;
  const name = writtenName(node.name);
  const closure = (source: ts.FunctionLikeDeclaration | undefined): Instruction => {
    if (!source) return b.constant(undefined);
    const words = [className, ts.isSetAccessor(source) && "set", name.replace(/^[#$]/, "") || "method"];
    const target = newFunction(b, source, name, words.filter((word) => word).join("_"));
    fillFunction(b, target, source, receiver);
    return b.add("closure", [], { target });
  };
  const [key, op] = [lowerKey(b, node.name), className === undefined ? "define" : "defineMethod"] as const;
  if (ts.isMethodDeclaration(node)) return void b.add(op, [object, key, closure(node)]);
  const isEnumerable = b.constant(className === undefined);
  const halves = name ? members.filter(ts.isAccessor).filter((other) => writtenName(other.name) === name) : [node];
  if (node !== halves[0]) return;
  const pair = [closure(halves.findLast(ts.isGetAccessor)), closure(halves.findLast(ts.isSetAccessor))];
  if (name || b.isPrelude) b.add(op, [object, key, b.callPrelude("accessor", key, ...pair, isEnumerable)]);
  else b.callPrelude("defineAccessor", object, key, ...pair, isEnumerable);
}

/** `{ … }`, which is the value of the variable `name`. */
export function lowerObject(b: Builder, { properties }: ts.ObjectLiteralExpression, name: string): Instruction {
  const object = b.add("newObject", [], { key: name });
  // The members of `Math` and its kin are not enumerable.
  const className = b.isPrelude && /^[A-Z]/.test(name) ? name : undefined;
  for (const node of properties) {
    if (ts.isSpreadAssignment(node)) b.add("copyProperties", [object, lowerExpression(b, node.expression)]);
    else if (ts.isShorthandPropertyAssignment(node)) {
      b.add("define", [object, b.key(node.name.text), readName(b, node.name.text)]);
    } else if (!ts.isPropertyAssignment(node)) {
      lowerMethod(b, node, { object, className, receiver: {}, members: properties });
    } else if (writtenName(node.name) === "__proto__") {
      b.add("setPrototype", [object, lowerExpression(b, node.initializer)]);
    } else {
      const word = writtenName(node.name);
      const isNested = b.isPrelude && name && ts.isObjectLiteralExpression(node.initializer);
      const key = lowerKey(b, node.name);
      b.add(className ? "defineMethod" : "define", [
        object,
        key,
        lowerExpression(b, node.initializer, isNested ? `${name}.${word}` : word),
      ]);
    }
  }
  return object;
}

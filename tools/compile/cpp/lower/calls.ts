/** Lowers property accesses, calls and `new`. */
import ts from "typescript";
import type { Instruction } from "../ir/ir.ts";
import * as K from "../ir/kinds.ts";
import { ofItems } from "./annotations.ts";
import { bare, type Builder, isFree } from "./builder.ts";
import { lowerExpression, lowerItems } from "./expressions.ts";
import { fillFunction, newFunction } from "./functions.ts";
import { lowerRequire } from "./imports.ts";
import { raise, readName } from "./names.ts";
import { requiredName } from "./sources.ts";

const { SyntaxKind } = ts;

/** `a.b` or `a[b]`. */
export type Access = ts.PropertyAccessExpression | ts.ElementAccessExpression;

/** What follows a link of a chain. It gets the value, and the object that it was read from. */
type Rest = (value: Instruction, holder?: Instruction) => Instruction;

/** Whether `node` is `a.b` or `a[b]`. */
export function isAccess(node: ts.Node): node is Access {
  return ts.isPropertyAccessExpression(node) || ts.isElementAccessExpression(node);
}

/** `this`. */
export function lowerThis(b: Builder): Instruction {
  const variable = b.at.receiver.self ?? b.implicit("this");
  if (!variable) return b.isSloppy && b.at.names.value("exports") ? readName(b, "exports") : b.constant(undefined);
  const self = b.load(variable);
  if (!b.isSloppy || b.at.receiver.fn?.form !== "function") return self;
  return b.branch(
    b.add("is", [self], { kinds: K.NULLISH }),
    () => b.add("global", [], { key: "globalThis" }),
    () => self,
  );
}

/** The key in `a.b` or `a[b]`. */
export function lowerAccessKey(b: Builder, node: Access): Instruction {
  if (ts.isElementAccessExpression(node)) return lowerExpression(b, node.argumentExpression);
  b.seek(node.name);
  return b.key(node.name.text);
}

/** Before `object.#name`: checks that the object is of the very class, if having the member does not show that. */
export function checkBrand(b: Builder, node: Access, object: Instruction): void {
  const binding = ts.isPropertyAccessExpression(node) && node.name.text[0] === "#" && b.at.names.value(node.name.text);
  if (!binding || !("privateKey" in binding) || !binding.brand) return;
  const { owner, key } = binding.brand;
  const isOwn = b.add("binary", [key ? b.add("get", [object, b.constant(key)]) : object, b.load(owner)], {
    key: "===",
  });
  b.branch(b.add("not", [isOwn]), () => void raise(b, "TypeError", "Receiver must be an instance of the class"));
}

/** Lowers a chain such as `a?.b[c]()`. `rest` adds what follows `node`, which a `?.` passes over as well. */
export function lowerChain(b: Builder, wrapped: ts.Expression, rest: Rest, isCallee = false): Instruction {
  const node = bare(wrapped);
  if (!isAccess(node) && !ts.isCallExpression(node)) return rest(lowerExpression(b, node));
  if (ts.isParenthesizedExpression(wrapped) && ts.isOptionalChain(node)) return rest(lowerExpression(b, node));
  const special = ts.isCallExpression(node) ? lowerSpecialCall(b, node) : lowerSpecialAccess(b, node);
  if (special) return rest(special, node.expression.kind === SyntaxKind.SuperKeyword ? lowerThis(b) : undefined);
  return lowerChain(b, node.expression, (value, holder) => {
    const link = (): Instruction => {
      if (isAccess(node)) {
        checkBrand(b, node, value);
        return rest(b.add("get", [value, lowerAccessKey(b, node)], { key: isCallee ? "callee" : undefined }), value);
      }
      const { place } = b;
      const items = lowerItems(b, node.arguments);
      b.place = place;
      return rest(b.add("call", [value, holder ?? b.constant(undefined), ...items], { key: calleeText(node) }));
    };
    if (!node.questionDotToken) return link();
    return b.branch(b.add("is", [value], { kinds: K.NULLISH }), () => b.constant(undefined), link);
  }, ts.isCallExpression(node));
}

/** How V8 names a callee in its messages. */
function calleeText({ expression }: ts.CallExpression | ts.NewExpression | ts.PropertyAccessExpression): string {
  const node = bare(expression);
  if (ts.isPropertyAccessExpression(node)) return `${calleeText(node)}.${node.name.text}`;
  return ts.isIdentifier(node) ? node.text : node.kind === SyntaxKind.ThisKeyword ? "this" : "(intermediate value)";
}

/** What looks like a property of a value, and is not. */
function lowerSpecialAccess(b: Builder, node: Access): Instruction | undefined {
  const holder = bare(node.expression);
  if (holder.kind === SyntaxKind.SuperKeyword) return lowerSuperMember(b, node);
  if (!ts.isPropertyAccessExpression(node)) return undefined;
  const key = node.name.text;
  if (ts.isMetaProperty(holder) && key === "main") return b.constant(b.isEntry);
  if (key === "callee" && isFree(b, holder, "arguments")) {
    return b.refuse("`arguments.callee` cannot become C++; name the function");
  }
  const count = key === "length" && isFree(b, holder, "arguments") && b.implicit("count");
  if (count) return b.load(count);
  const binding = ts.isIdentifier(holder) && b.at.names.value(holder.text);
  return binding && "path" in binding && !binding.key ? b.add("import", [], { path: binding.path, key }) : undefined;
}

function lowerSuperMember(b: Builder, node: Access): Instruction {
  const { parent, isStatic } = b.at.receiver;
  const base = parent ? b.load(parent) : b.add("global", [], { key: "Object" });
  const holder = isStatic ? base : b.add("get", [base, b.constant("prototype")]);
  return b.add("get", [holder, lowerAccessKey(b, node), lowerThis(b)]);
}

/** The calls that are not calls of a value, or that deserve an instruction of their own. */
function lowerSpecialCall(b: Builder, node: ts.CallExpression): Instruction | undefined {
  const callee = bare(node.expression);
  const name = requiredName(node);
  if (name !== undefined && (!ts.isIdentifier(callee) || !b.at.names.value("require"))) {
    return lowerRequire(b, name, !ts.isIdentifier(callee));
  }
  if (callee.kind === SyntaxKind.SuperKeyword) return lowerSuperCall(b, node);
  if ((ts.isArrowFunction(callee) || ts.isFunctionExpression(callee)) && !callee.name && b.at.isOnce) {
    const target = Object.assign(newFunction(b, callee, ""), { isOnce: true });
    fillFunction(b, target, callee);
    return b.add("call", [b.add("closure", [], { target }), b.constant(undefined), ...lowerItems(b, node.arguments)]);
  }
  if (!ts.isPropertyAccessExpression(callee)) return undefined;
  const [holder, key] = [bare(callee.expression), callee.name.text];
  if (b.isPrelude && isFree(b, holder, "native")) return b.add("native", lowerItems(b, node.arguments), { key });
  const hasOne = ({ arguments: items }: ts.CallExpression | ts.NewExpression): boolean =>
    items?.length === 1 && !ts.isSpreadElement(items[0]);
  const written = key === "parse" && isFree(b, holder, "JSON") && hasOne(node) && bare(node.arguments[0]);
  if (
    written && !b.isPrelude && ts.isCallExpression(written) && calleeText(written) === "JSON.stringify" &&
    hasOne(written)
  ) {
    return b.callPrelude("copyThroughJson", lowerExpression(b, written.arguments[0]));
  }
  const makesArray = (ts.isNewExpression(holder) || ts.isCallExpression(holder)) &&
    isFree(b, holder.expression, "Array");
  if (key !== "fill" || !makesArray || !hasOne(node) || !hasOne(holder)) return undefined;
  // `new Array(n).fill(x)` never has a hole that anything could see.
  const array = b.add("filledArray", lowerItems(b, [holder.arguments![0], node.arguments[0]]));
  return b.annotated(array, ofItems(b, holder.typeArguments?.[0]));
}

function lowerSuperCall(b: Builder, node: ts.CallExpression): Instruction {
  return constructParent(b, lowerItems(b, node.arguments));
}

/** `super(…items)`. */
export function constructParent(b: Builder, items: Instruction[]): Instruction {
  const { parent, initialiseFields } = b.at.receiver;
  if (!parent || !initialiseFields) return b.refuse("`super()` is called outside a constructor; move it");
  const self = b.add("constructSuper", [b.load(parent), b.load(b.implicit("newTarget")!), lowerThis(b), ...items]);
  b.store(b.implicit("this")!, self);
  initialiseFields();
  return self;
}

/** `new a(b)`. */
export function lowerNew(b: Builder, node: ts.NewExpression): Instruction {
  const callee = lowerExpression(b, node.expression);
  const items = lowerItems(b, node.arguments ?? []);
  b.seek(node);
  const made = b.add("construct", [callee, callee, ...items], { key: calleeText(node) });
  return isFree(b, node.expression, "Array") ? b.annotated(made, ofItems(b, node.typeArguments?.[0])) : made;
}

/** A template with a tag. */
export function lowerTagged(b: Builder, { tag, template }: ts.TaggedTemplateExpression): Instruction {
  const spans = ts.isTemplateExpression(template) ? template.templateSpans : [];
  const parts = [ts.isTemplateExpression(template) ? template.head : template, ...spans.map(({ literal }) => literal)];
  return lowerChain(b, tag, (callee, holder) => {
    const lists = [parts.map(({ text }) => text), parts.map(({ text, rawText }) => rawText ?? text)]
      .map((texts) => b.add("newArray", texts.map((text) => b.constant(text))));
    const items = [b.callPrelude("templateObject", ...lists), ...lowerItems(b, spans.map((span) => span.expression))];
    return b.add("call", [callee, holder ?? b.constant(undefined), ...items]);
  });
}

/** `delete node`. */
export function lowerDelete(b: Builder, node: ts.Expression): Instruction {
  if (!isAccess(node)) return lowerExpression(b, node), b.constant(true);
  const object = lowerExpression(b, node.expression);
  const remove = (): Instruction =>
    b.add("delete", [object, lowerAccessKey(b, node)], { key: b.isSloppy ? "sloppy" : undefined });
  if (!ts.isOptionalChain(node)) return remove();
  return b.branch(b.add("is", [object], { kinds: K.NULLISH }), () => b.constant(true), remove);
}

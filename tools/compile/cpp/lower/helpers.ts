/**
 * The calls by which TypeScript and esbuild turn a module's exports into CommonJS. Their own helpers copy properties by
 * computed keys, which would give every export the type of all the others.
 */
import ts from "typescript";
import type { Instruction } from "../ir/ir.ts";
import { bare, type Builder, isFree } from "./builder.ts";
import { lowerExpression, lowerItems } from "./expressions.ts";

/** The prelude's function for each helper, and how many arguments it takes. */
const HELPERS = new Map<string, [string, number]>([
  ["__exportStar", ["exportStar", 2]],
  ["__export", ["exportAll", 2]],
  ["__toCommonJS", ["asModule", 1]],
]);

/** The initialisers of an object literal that has just these keys, in this order. */
function initialisers(node: ts.Expression, ...keys: string[]): ts.Expression[] | undefined {
  if (!ts.isObjectLiteralExpression(node) || node.properties.length !== keys.length) return undefined;
  const all = node.properties.filter(ts.isPropertyAssignment).filter(({ name }, i) =>
    ts.isIdentifier(name) && name.text === keys[i]
  );
  return all.length === keys.length ? all.map(({ initializer }) => initializer) : undefined;
}

/** `Object.defineProperty(exports, "name", …)`, for the mark of a module or an export that is passed on. */
function lowerDefinition(b: Builder, [target, key, descriptor]: readonly ts.Expression[]): Instruction | undefined {
  if (!descriptor || !ts.isIdentifier(target) || target.text !== "exports" || !ts.isStringLiteral(key)) {
    return undefined;
  }
  if (key.text === "__esModule" && initialisers(descriptor, "value")) {
    const exports = lowerExpression(b, target);
    b.add("defineMethod", [exports, b.constant(key.text), b.constant(true)]);
    return exports;
  }
  const [isEnumerable, getter] = initialisers(descriptor, "enumerable", "get") ?? [];
  if (isEnumerable?.kind !== ts.SyntaxKind.TrueKeyword) return undefined;
  return b.callPrelude("exportGetter", ...lowerItems(b, [target, key, getter]));
}

/** The call, if it is one of those. */
export function lowerExportHelper(b: Builder, node: ts.CallExpression): Instruction | undefined {
  if (b.isPrelude || !b.at.isOnce) return undefined;
  const callee = bare(node.expression);
  const name = ts.isPropertyAccessExpression(callee) ? callee.name.text : ts.isIdentifier(callee) ? callee.text : "";
  if (ts.isPropertyAccessExpression(callee) && name === "defineProperty" && isFree(b, callee.expression, "Object")) {
    return lowerDefinition(b, node.arguments);
  }
  const [helper, count] = HELPERS.get(name) ?? [];
  return helper && node.arguments.length === count
    ? b.callPrelude(helper, ...lowerItems(b, node.arguments))
    : undefined;
}

/** Products that may pass 2^53 and are then printed or taken modulo something, where every digit counts. */
import ts from "typescript";
import { withBigints, withModulus } from "./advice.ts";
import { type Flows, receiverOf } from "./flows.ts";
import { roundsOnPurpose } from "./intent.ts";
import type { Kinds } from "./kinds.ts";
import { growingOperands, LARGE_MODULUS, type Ranges } from "./ranges.ts";
import { bare, calleeOf, type Finding, type Operation, operationOf } from "./syntax.ts";

const PRINTERS = /^(console\.log|print|println|\.(write|writeSync|line|lines|print|println))$/;

/** The parts that a text is made of, or else the operands of a number. */
function printedParts(node: ts.Node): readonly ts.Node[] {
  if (ts.isTemplateExpression(node)) return node.templateSpans.map(({ expression }) => expression);
  if (!ts.isCallExpression(node)) return growingOperands(node);
  if (/^\.(join|toString|trim|trimEnd)$/.test(calleeOf(node))) return [receiverOf(node)];
  return calleeOf(node) === "String" ? node.arguments : growingOperands(node);
}

function passesLimit(node: ts.Node, ranges: Ranges): boolean {
  const { operator, left, right } = operationOf(node) ?? {};
  if (operator !== "*" && operator !== "**") return false;
  const [a, b] = [ranges.constantOf(left!), ranges.constantOf(right!)];
  if (a === undefined || b === undefined) return ranges.sizeOf(node) > 2 ** 53;
  // 10 ** 18 is exact, and so is any constant that is meant to be.
  return operator === "*" && [a, b].every(Number.isSafeInteger) && BigInt(a) * BigInt(b) !== BigInt(a * b);
}

/** Whether a remainder looks like that of a problem whose answer is too large to give whole. */
function isOfLargeNumbers(remainder: ts.BinaryExpression, large: Ranges): boolean {
  const modulus = large.constantOf(remainder.right);
  if (modulus !== undefined) return modulus >= LARGE_MODULUS;
  const isOfProduct = operationOf(bare(remainder.left))?.operator === "*";
  return large.sizeOf(remainder.right) >= LARGE_MODULUS && (isOfProduct || large.feedsItself(remainder));
}

/** Each such product. `large` has the usual large limits, and `evident` only the sizes that the samples show. */
export function largeProducts(flows: Flows, kinds: Kinds, large: Ranges, evident: Ranges): Finding[] {
  const findings = new Map<ts.Node, string>();
  const look = (origins: Set<ts.Node>, ranges: Ranges, advice: (product: Operation) => string): void => {
    for (const node of origins) {
      if (findings.has(node) || !passesLimit(node, ranges) || roundsOnPurpose(node)) continue;
      const product = operationOf(node)!;
      // Of `a * b * c`, the first product that is too large is the one to mend.
      const isLater = [product.left, product.right].some((operand) => passesLimit(bare(operand), ranges));
      if (isLater || kinds.mayBeBigint(product.left) || kinds.mayBeBigint(product.right)) continue;
      const what = product.operator === "*" ? "product" : "power";
      findings.set(node, `this ${what} can pass 2^53, where a number rounds; write ${advice(product)}`);
    }
  };
  const printed: ts.Node[] = [];
  for (const node of flows.nodes) {
    if (ts.isBinaryExpression(node) && operationOf(node)!.operator === "%" && !flows.isUnused(node)) {
      const ranges = isOfLargeNumbers(node, large) ? large : evident;
      look(flows.origins([node.left], growingOperands), ranges, (product) => withModulus(product, node.right));
    } else if (ts.isCallExpression(node) && PRINTERS.test(calleeOf(node)) && !flows.isUnused(node)) {
      printed.push(...node.arguments);
    }
  }
  look(flows.origins(printed, printedParts), evident, withBigints);
  return Array.from(findings, ([node, message]) => ({ node, message }));
}

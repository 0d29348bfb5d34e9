import { type BinaryExpression, Compiler, type Node, operatorTokenToString } from "assemblyscript";
import { hook } from "./hook.ts";

/** The binary expressions that the compiler is inside of, outermost first. */
export const operations: BinaryExpression[] = [];

hook(Compiler, "compileBinaryExpression", (_, proceed, node: BinaryExpression) => {
  operations.push(node);
  try {
    return proceed();
  } finally {
    operations.pop();
  }
});

/** The operator as it is written, such as `>>>` or `+=`. */
export function operatorOf(node: BinaryExpression): string {
  return operatorTokenToString(node.operator);
}

/** Whether a node is in code that both engines run, as opposed to the compiler's library or the native host. */
export function isPortable({ range }: Node): boolean {
  return !/^(~lib|podium\/host)\//.test(range.source.normalizedPath);
}

/** What to write in place of an operation that overflows. */
import type ts from "typescript";
import { type Operation, quoted } from "./syntax.ts";

/** An operand as a bigint. */
export function asBigint(node: ts.Node, otherwise: string): string {
  const text = quoted(node, otherwise);
  return /^\d+$/.test(text) ? `${text}n` : `BigInt(${text})`;
}

/** The same operation on bigints. */
export function withBigints({ operator, left, right }: Operation): string {
  return `${asBigint(left, "a")} ${operator.replace(">>>", ">>")} ${asBigint(right, "b")}`;
}

/** The library's function for a product or a power that is taken modulo `modulus`. */
export function withModulus({ operator, left, right }: Operation, modulus: ts.Node): string {
  const operands = `${quoted(left, "a")}, ${quoted(right, "b")}, ${quoted(modulus, "modulus")}`;
  return operator === "*"
    ? `mulMod(${operands}), from podium/host/numbers.ts`
    : `powMod(${operands}), from podium/algorithms/math.ts`;
}

import { type BinaryExpression, Compiler, DiagnosticCode, type Node, Resolver, Type } from "assemblyscript";
import { hook } from "./hook.ts";
import { isPortable, operations, operatorOf } from "./operations.ts";

/** The parts of the compiler's library that need more of a host than the C++ runtime gives. */
const UNSUPPLIED = /^~lib\/(console\/console\.(?!(log|error|warn)$)|process\/|crypto\/|builtins\/trace$)/;

function refuse(compiler: Compiler, node: Node, message: string): void {
  if (isPortable(node)) compiler.error(DiagnosticCode.User_defined_0, node.range, message);
}

/** Mends, or makes a compile error of, code that AssemblyScript would give another meaning than JavaScript does. */
export function closeSilentDifferences(): void {
  // A literal would take its type from where it stands: 1 is unsigned in `${1 - x}`, and one bit wide in a test.
  hook(Resolver, "determineIntegerLiteralType", (_, proceed, literal: Node, isNegated: boolean, context: Type) => {
    if (!isPortable(literal) || context.isFloatValue) return proceed();
    const text = literal.range.toString().replaceAll("_", "");
    const limit = /^0[xb]/i.test(text) ? 2 ** 32 : isNegated ? 2 ** 31 + 1 : 2 ** 31;
    return Number(text) < limit ? Type.i32 : Type.f64;
  });

  hook(Compiler, "compileBinaryExpression", (compiler, proceed, node: BinaryExpression) => {
    if (operatorOf(node).startsWith(">>>") && node.right.range.toString() === "0") {
      refuse(compiler, node, "`>>> 0` would stay negative in native code, where an int is always signed");
    }
    return proceed();
  });

  hook(Compiler, "makeDiv", (compiler, proceed, _left: unknown, _right: unknown, type: Type) => {
    const node = operations.at(-1);
    const message = "`/` on two ints keeps the fraction in JavaScript only; write div(a, b) or toFloat(a) / b";
    if (node && type.isIntegerValue) refuse(compiler, node, message);
    return proceed();
  });

  hook(Compiler, "makePow", (compiler, proceed, _left: unknown, _right: unknown, type: Type, at: BinaryExpression) => {
    const [base, exponent] = [at.left, at.right].map((side) => Number(side?.range.toString()));
    if (type.isIntegerValue && !(exponent >= 0 && Math.abs(base ** exponent) < 2 ** 31)) {
      refuse(compiler, at, "`**` on ints wraps in native code only; shift, multiply, or use pow() from the kit");
    }
    return proceed();
  });

  hook(
    Compiler,
    "convertExpression",
    (compiler, proceed, ...[, from, to, isCast, at]: [0, Type, Type, boolean, Node]) => {
      if (isCast && from.isFloatValue && to.isIntegerValue && !to.isBooleanValue) {
        refuse(compiler, at, "`as` drops the fraction in native code only; write toInt(value)");
      }
      return proceed();
    },
  );

  type Call = [callee: { internalName: string }, given: unknown[], at: Node];
  hook(Compiler, "compileCallDirect", (compiler, proceed, ...[{ internalName }, given, at]: Call) => {
    if (internalName === "~lib/typedarray/Uint32Array#constructor") {
      refuse(compiler, at, "the elements of a Uint32Array do not fit in an int; use an Int32Array");
    }
    if (UNSUPPLIED.test(internalName)) refuse(compiler, at, "the native engine does not supply this function");
    if (/^~lib\/array\/Array<[iuf]\d+>#sort$/.test(internalName) && given.length === 0) {
      refuse(compiler, at, "JavaScript sorts a plain array as text, 10 before 9; give sort() a comparison");
    }
    return proceed();
  });
}

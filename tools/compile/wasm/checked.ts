/** What a `--checked` build adds to the library's bounds checks: the user's own line, and a watch for overflow. */
import { Compiler, type Node, Type } from "assemblyscript";
import binaryen from "assemblyscript/binaryen";
import { hook } from "./hook.ts";
import { isPortable, operations, operatorOf } from "./operations.ts";

const ARITHMETIC = { makeAdd: "add", makeSub: "subtract", makeMul: "multiply" };
/** Past these many bits, the result in JavaScript is not what native code has. */
const PLAIN_BITS = 31;
const WRAPPED_BITS = 53;

/** The name of a constant that is defined in a checked build. */
export const CHECKED = "PODIUM_CHECKED";

const declared = new WeakMap<Compiler, Set<string>>();

function isWatched(compiler: Compiler, node: Node | undefined): node is Node {
  return node !== undefined && isPortable(node) && compiler.program.lookup(CHECKED) !== null;
}

/** A call of `checked_<name>` in the C++ runtime, whose last arguments are the file and line of `node`. */
function runtimeCall(compiler: Compiler, name: string, operands: number[], { range }: Node): number {
  const { module, currentType } = compiler;
  const place = [
    compiler.ensureStaticString(range.source.normalizedPath),
    module.i32(range.source.lineAt(range.start)),
  ];
  compiler.currentType = currentType;
  const types = [...operands, ...place].map(binaryen.getExpressionType);
  const names = declared.get(compiler) ?? new Set();
  if (!names.has(name)) {
    module.addFunctionImport(`~checked/${name}`, "checked", name, binaryen.createType(types), types[0]);
  }
  declared.set(compiler, names.add(name));
  return module.call(`~checked/${name}`, [...operands, ...place], types[0]);
}

/** Whether the sum or product being compiled goes straight into a bit operation, which wraps in JavaScript too. */
function isWrapped(): boolean {
  const outer = operations.findLast((node) => !/^[-+*]$/.test(operatorOf(node)));
  return outer !== undefined && /^([&|^]|<<|>>>?)=?$/.test(operatorOf(outer));
}

/** Makes every later compilation that defines {@linkcode CHECKED} add the checks. */
export function addChecks(): void {
  type Call = [callee: { internalName: string }, operands: number[] | null, at: Node];
  hook(Compiler, "makeCallDirect", (compiler, proceed, ...[{ internalName }, operands, at]: Call) => {
    // An error in the library is reported at the last line that called it. Marking comes after all other arguments.
    if (operands?.length && internalName.startsWith("~lib/") && isWatched(compiler, at)) {
      const last = operands.length - 1;
      const type = binaryen.getExpressionType(operands[last]);
      const name = type === binaryen.i32 ? "mark_int" : type === binaryen.f64 ? "mark_float" : undefined;
      if (name) operands[last] = runtimeCall(compiler, name, [operands[last]], at);
    }
    return proceed();
  });

  for (const [method, name] of Object.entries(ARITHMETIC)) {
    hook(Compiler, method, (compiler, proceed, left: number, right: number, type: Type) => {
      const node = operations.at(-1);
      const isConstant = [left, right].every((operand) => binaryen.getExpressionId(operand) === binaryen.ConstId);
      if (type !== Type.i32 || isConstant || !isWatched(compiler, node)) return proceed();
      return runtimeCall(
        compiler,
        name,
        [left, right, compiler.module.i32(isWrapped() ? WRAPPED_BITS : PLAIN_BITS)],
        node,
      );
    });
  }
}

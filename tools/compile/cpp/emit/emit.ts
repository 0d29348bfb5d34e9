/** From typed IR to C++ declarations. Only this folder and `link/` know C++. */
import type { Block, Fn, Instruction } from "../ir/ir.ts";
import * as K from "../ir/kinds.ts";
import { diverges } from "../ir/opcodes.ts";
import { shapeOf } from "../ir/types.ts";
import { contains } from "../ir/walk.ts";
import type { Ranges } from "../ranges/ranges.ts";
import { inlinedAmong } from "./inlining.ts";
import { isPlainClosure } from "./objects.ts";
import type { Declaration } from "./declarations.ts";
import { Emission, type EmitOptions, isBorrowed } from "./program.ts";
import { pausesIn } from "./schedule.ts";
import { StatementWriter } from "./statements.ts";

/** One half of a program. */
export interface Emitted {
  start: Declaration;
  /** Its globals, in the order in which they were met. */
  globals: Declaration[];
  /** Whether it allocates in a loop, and so needs the collector. */
  makesGarbage: boolean;
}

function writeFunction(emission: Emission, fn: Fn, declaration: Declaration, isInlined: boolean): void {
  const w = new StatementWriter(emission, fn, declaration);
  const [scope, frame] = [emission.scopeOf(fn), fn.isCoroutine && emission.frames.get(fn.closure!)!.declaration];
  const parameters = [
    ...frame ? [`${frame.token}* frame`] : scope ? [`${emission.record(scope).declaration.token}* scope`] : [],
    ...fn.parameters.map((one) => `${emission.ofVariable(one).cpp} ${w.variables.set(one, w.name(one.name)).get(one)}`),
    ...emission.takesLine.has(fn) ? ["int line"] : [],
  ];
  const { lines } = w.nested(pausesIn(fn.body), () => w.write(fn.body));
  if (lines.at(-1)?.text === "return;") lines.pop();
  const result = fn.hasResult ? emission.layout.of(fn.result.type, fn).cpp : "void";
  const head = `${isInlined ? "INLINE " : ""}${
    fn.result.type.kinds || !fn.closure ? "" : "[[noreturn]] "
  }${result} ${declaration.token}(${parameters.join(", ")}) {`;
  declaration.lines = [
    { text: head, place: fn.place },
    ...fn.isCoroutine && emission.recursive.has(fn) ? [w.stackCheck] : [],
    ...w.dispatch(),
    ...lines.slice(lines[0]?.text === "" ? 1 : 0),
    { text: "}" },
  ];
  declaration.isUsers = !isBorrowed(fn.place);
  if (!frame) return;
  const members = [...scope ? [`${emission.record(scope).declaration.token}* scope;`] : [], "int state;", ...w.frame];
  Object.assign(frame, {
    locals: declaration.locals,
    lines: [`struct ${frame.token} {`, ...members, "};"].map((text) => ({ text })),
  });
}

function allocates({ layout, local, constants }: Emission, one: Instruction): boolean {
  const { op, type, scope } = one;
  const hasTable = op === "newObject" && layout.usage.withTable.has(shapeOf(type, K.OBJECT));
  if (hasTable || local.has(scope ?? one) || constants.literals.has(one) || isPlainClosure(one)) return hasTable;
  if (op === "enter") return !scope!.isGlobal;
  if (op === "newObject" || op === "newArray") {
    return !one.slots || layout.ofValue(one).cpp.endsWith("*");
  }
  if (op === "primitive") {
    return !!(type.kinds & (K.STRING | K.ARRAY | K.TYPED | K.PATTERN)) &&
      !/^(part|sliceText|trim.*|letterAt|subarray)$/.test(one.key!);
  }
  const makes = /^((filled|empty)Array|newTyped|newTable|concat|readArray|closure|sort|changeTable)$/.test(op) ||
    one.key === "copy" || one.key === "drop_first";
  return makes || (!!(type.kinds & K.BIGINT) && /BigInt|Value/.test(layout.ofValue(one).cpp)) ||
    (!!(type.kinds & K.TYPED) && layout.ofValue(one).cpp === "Value");
}

/** Whether a block runs at most once, as one that reports an error does. */
function endsProgram({ options, recursive }: Emission, block: Block): boolean {
  return !options.catches && diverges(block) &&
    !contains(block, ({ op, target }) => /^(return|break|continue|suspend)$/.test(op) || recursive.has(target!));
}

function makesGarbage(emission: Emission, [main]: Fn[]): boolean {
  const seen = new Set<Fn>();
  const mayAllocate = (block: Block): boolean =>
    !endsProgram(emission, block) &&
    block.instructions.some((one) =>
      allocates(emission, one) || one.blocks.some(mayAllocate) ||
      (one.op === "call" && !seen.has(one.target!) && !!seen.add(one.target!) && mayAllocate(one.target!.body))
    );
  const visited = new Set<Fn>();
  const inLoop = (block: Block): boolean =>
    contains(block, ({ op, blocks, target }) => {
      if (op !== "call") return (op === "loop" || op === "sort") && blocks.some(mayAllocate);
      return emission.recursive.has(target!)
        ? mayAllocate(target!.body)
        : !visited.has(target!) && !!visited.add(target!) && inLoop(target!.body);
    });
  return inLoop(main.body);
}

/** Adds to `declarations` those of a program, whose first function starts it. */
export function emit(
  functions: Fn[],
  ranges: Ranges,
  declarations: Declaration[],
  options: EmitOptions & { inlines: boolean },
): Emitted {
  const [first, emission] = [declarations.length, new Emission(functions, ranges, declarations, options)];
  const inlined = inlinedAmong(options.inlines ? functions : []);
  emission.functionToken(functions[0]);
  for (const [fn, declaration] of emission.functions) writeFunction(emission, fn, declaration, inlined.has(fn));
  const globals = declarations.slice(first).filter(({ kind }) => kind === "global");
  return { start: emission.functions.get(functions[0])!, globals, makesGarbage: makesGarbage(emission, functions) };
}

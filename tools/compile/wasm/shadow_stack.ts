/**
 * For the garbage collector's sake, the compiler copies every reference that is passed or assigned to a stack in
 * memory, which makes a hot loop several times slower. A collection happens only inside an allocation, so this takes
 * the copies out wherever no allocation can be reached.
 *
 * @module
 */
import { Compiler, type Module } from "assemblyscript";
import binaryen from "assemblyscript/binaryen";
import { hook } from "./hook.ts";

/** The compiler wraps a reference in a call of this, and its last pass turns each such call into a copy. */
const MARKER = "~lib/rt/__tostack";
const COLLECTOR = /^~lib\/rt\/itcms\/__(new|collect)$/;
/** Stands for the target of an indirect call, which may be anything. */
const ANYTHING = "";

/** The compiler's tree walker, which it does not export. Each `visit…` comes after the node's children. */
interface Pass {
  currentFunction: number;
  walkFunctions(): void;
  replaceCurrent(expression: number): void;
  visitCallPre(call: number): void;
  visitCall(call: number): void;
  visitCallIndirect(call: number): void;
}
type PassClass = new (module: Module) => Pass;

const { Call, Function: { getName } } = binaryen as unknown as {
  Call(expression: number): { target: string; operands: number[] };
  Function: { getName(func: number): string };
};

/** The names of the functions during which a collection may happen. */
function collectingFunctions(pass: Pass): Set<string> {
  const callers = new Map<string, Set<string>>();
  const note = (target: string): void =>
    void callers.set(target, (callers.get(target) ?? new Set<string>()).add(getName(pass.currentFunction)));
  pass.visitCall = (call) => note(Call(call).target);
  pass.visitCallIndirect = () => note(ANYTHING);
  pass.walkFunctions();
  const collecting = new Set([ANYTHING, ...[...callers.keys()].filter((name) => COLLECTOR.test(name))]);
  for (const name of collecting) callers.get(name)?.forEach((caller) => collecting.add(caller));
  return collecting;
}

function unmarked(expression: number): number {
  const isMarker = binaryen.getExpressionId(expression) === binaryen.CallId && Call(expression).target === MARKER;
  return isMarker ? unmarked(Call(expression).operands[0]) : expression;
}

function removeMarkers(pass: Pass, collecting: Set<string>): void {
  let collectingCalls = 0;
  const countsBefore: number[] = [];
  pass.visitCallPre = () => void countsBefore.push(collectingCalls);
  pass.visitCallIndirect = () => void collectingCalls++;
  pass.visitCall = (expression) => {
    const call = Call(expression);
    if (collecting.has(call.target)) collectingCalls++;
    const isQuiet = countsBefore.pop() === collectingCalls;
    if (call.target !== MARKER) {
      if (isQuiet) call.operands = call.operands.map(unmarked);
    } else if (!collecting.has(getName(pass.currentFunction))) {
      pass.replaceCurrent(unmarked(expression));
    }
  };
  pass.walkFunctions();
}

/** Makes every later compilation leave out the copies that no collection can look at. */
export function trimShadowStack(): void {
  hook(Compiler, "compile", ({ shadowStack, module }, proceed) => {
    const Walker: PassClass = Object.getPrototypeOf(shadowStack.constructor);
    const instrument = shadowStack.walkModule.bind(shadowStack);
    shadowStack.walkModule = () => {
      removeMarkers(new Walker(module), collectingFunctions(new Walker(module)));
      instrument();
    };
    return proceed();
  });
}

/** Finds cheaper homes for captured variables than the heap. */
import type { Block, Fn, Instruction, Scope, Variable } from "../ir/ir.ts";
import { soleClosure } from "../ir/types.ts";
import { callsIn, walk } from "../ir/walk.ts";

/** Marks the functions that are called once, and the scopes that are entered once, whose variables can be globals. */
export function findGlobals(functions: Fn[]): void {
  const calls = callsIn(functions);
  const visit = ({ instructions }: Block): void => {
    for (const { op, scope, target, blocks } of instructions) {
      if (op === "enter") scope!.isGlobal = true;
      if (op === "call" && !target!.isCoroutine && calls.get(target!)!.length === 1) once.add(target!);
      if (op !== "loop" && op !== "sort") blocks.forEach(visit);
    }
  };
  const once = new Set(functions.filter(({ isOnce }) => isOnce));
  for (const fn of once) visit(fn.body);
}

/**
 * Makes a function anew wherever the variable that names it is read. It then need not be kept in its own scope, which
 * may leave that free to lie on the stack.
 */
export function remakeClosures(functions: Fn[]): void {
  const [values, loads] = [new Map<Variable, Instruction | undefined>(), [] as Instruction[]];
  for (const fn of functions) {
    walk(fn.body, (one) => {
      const { op, variable, operands } = one;
      if (op === "store") values.set(variable!, values.has(variable!) ? undefined : operands[0]);
      if (op === "load" && variable!.isCaptured && soleClosure(one.type)) loads.push(one);
    });
  }
  for (const load of loads) {
    const { op, operands, closure } = values.get(load.variable!) ?? load;
    const isPlain = op === "closure" && !operands.length && !closure!.source.isCoroutine;
    if (isPlain && closure!.scope === load.variable!.scope) Object.assign(load, { op, closure, variable: undefined });
  }
}

/** Makes a plain local of each captured variable that only its own function still uses. */
export function localise(functions: Fn[]): void {
  const users = new Map<Variable, Fn | undefined>();
  const entries = new Map<Scope, [Fn, Instruction, Block]>();
  for (const fn of functions) {
    walk(fn.body, (one, block) => {
      if (one.op === "enter") entries.set(one.scope!, [fn, one, block]);
      if (one.variable?.isCaptured) {
        users.set(one.variable, (users.has(one.variable) ? users.get(one.variable) : fn) === fn ? fn : undefined);
      }
    });
  }
  for (const [scope, [fn, entry, block]] of entries) {
    for (const variable of scope.captured) if (users.get(variable) === fn) variable.isCaptured = false;
    const kept = scope.captured.filter((variable) => variable.isCaptured && users.has(variable));
    scope.captured.splice(0, Infinity, ...kept);
    if (!kept.length) block.instructions = block.instructions.filter((one) => one !== entry);
  }
  // A scope that is never entered needs no record. Only calls that cannot happen lead to its variables.
  for (const { closure } of functions) {
    for (let scope = closure?.scope; scope; scope = scope.parent) {
      scope.isGlobal ||= !entries.has(scope);
    }
  }
}

/** The nearest scope, from this one outwards, that needs a record on the heap. */
export function recordAround(scope: Scope | undefined): Scope | undefined {
  while (scope && (scope.isGlobal || !scope.captured.length)) scope = scope.parent;
  return scope;
}

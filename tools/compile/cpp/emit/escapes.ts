/** Escape analysis: finds the objects, the short lists and the scopes that can lie on the stack. */
import { Flow, type Node } from "../ir/flow.ts";
import type { Block, Fn, Instruction, Scope, Variable } from "../ir/ir.ts";
import * as K from "../ir/kinds.ts";
import { isSparse } from "../ir/types.ts";
import { walk } from "../ir/walk.ts";
import { type Storage, writtenBy } from "../ranges/storage.ts";

/** A longer list would make each frame of a recursion large. */
const LONGEST_LIST = 16;

/** These only look at their first operand, or into it. */
const LOOKS = /^(getField|setField|hasPrototype|table|isClosure|is|length|has|getItem|expectItem|item|readArray)$/;
const VIEWS = /^(narrow|expect|checked)$/;

/** The locals that get one value, and are read only in the rest of the block that gives it. */
export function namesIn({ body, parameters }: Fn): Set<Variable> {
  const [named, others, visible] = [new Set(parameters), new Set<Variable>(), new Set(parameters)];
  const visit = ({ instructions }: Block): void => {
    for (const { op, variable, blocks } of instructions) {
      if (variable && (variable.isCaptured || (op === "load" ? !visible.has(variable) : named.has(variable)))) {
        others.add(variable);
      }
      if (op === "store") [named, visible].forEach((all) => all.add(variable!));
      blocks.forEach(visit);
    }
    for (const { op, variable } of instructions) if (op === "store") visible.delete(variable!);
  };
  visit(body);
  return named.difference(others);
}

/** The values and the variables that may be used after their block has ended. */
function findEscaping(functions: Fn[], isCopied: (value: Instruction, to: Storage) => boolean): Set<Node> {
  const [escaping, flow] = [new Set<Node>(), new Flow()];
  for (const fn of functions) {
    const names = namesIn(fn);
    for (const parameter of fn.parameters) if (!names.has(parameter)) escaping.add(parameter);
    walk(fn.body, (one) => {
      const { op, operands, variable, target, blocks } = one;
      const copied = writtenBy(one, fn).filter(([value, to]) => isCopied(value, to)).map(([value]) => value);
      if (op === "load") flow.add(variable!, one);
      if (variable && !names.has(variable)) escaping.add(variable);
      for (const { result } of blocks) if (result) escaping.add(result);
      operands.forEach((operand, i) => {
        if (copied.includes(operand)) return;
        if (op === "store" || VIEWS.test(op)) flow.add(operand, variable ?? one);
        else if (op === "call" && i) flow.add(operand, target!.parameters[i - 1]);
        else if (i || !(op === "call" ? !target!.isCoroutine : LOOKS.test(op))) escaping.add(operand);
      });
    });
  }
  return flow.backFrom(escaping);
}

/**
 * The instructions that make something which need not be on the heap, and the scopes that need not. An object is copied
 * into a list whose items are `inlined`.
 */
export function findLocal(functions: Fn[], inlined: ReadonlySet<Storage>): Set<Instruction | Scope> {
  const escaping = findEscaping(functions, ({ type }, to) => type.kinds === K.OBJECT && inlined.has(to));
  const [local, kept] = [new Set<Instruction | Scope>(), new Set<Scope>()];
  for (const fn of functions) {
    walk(fn.body, (one) => {
      const { op, operands, type } = one;
      if (op === "closure" && (escaping.has(one) || operands.length)) {
        for (let scope = one.closure!.scope; scope; scope = scope.parent) kept.add(scope);
      }
      if (fn.isCoroutine) return;
      const isShortList = op === "newArray" && operands.length > 0 && operands.length <= LONGEST_LIST &&
        !isSparse(type);
      if (op === "enter") local.add(one.scope!);
      else if ((op === "newObject" || isShortList) && !escaping.has(one)) local.add(one);
    });
  }
  return local.difference(kept);
}

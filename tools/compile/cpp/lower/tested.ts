/**
 * Finds the variables and the sums of which a program expects that they may be undefined or NaN, because it only tests
 * them. The specialiser makes no guess about those. A mistake here costs speed, and never changes a result.
 */
import type { Block, Fn, Instruction, Variable } from "../ir/ir.ts";
import { usersIn, walk } from "../ir/walk.ts";

const COMPARISONS = new Set(["===", "==", "<", "<=", ">", ">="]);

function isComparison({ op, key }: Instruction): boolean {
  return op === "binary" && COMPARISONS.has(key!);
}

/** Whether an instruction asks if its operand is there at all. */
function isPresenceTest(user: Instruction): boolean {
  const withNothing = user.operands.some(({ op, constant }) => op === "constant" && (constant ?? null) === null);
  return user.op === "is" || user.op === "truthy" || (isComparison(user) && withNothing) || user.key === "typeof";
}

/** Sets `isTested` in a function and in those inside it. */
export function markTested(fn: Fn): void {
  const users = usersIn(fn.body);
  const loopTests = new Set<Instruction>();
  /** The variables that move through an array, as in `for (let e = head[v]; e >= 0; e = next[e])`. */
  const cursors = new Set<Variable>();
  const copies: [from: Variable, to: Variable][] = [];
  /** The variables that have not been read yet, with the depth at which each was declared. */
  const unread = new Map<Variable, { depth: number; isPart: boolean }>();

  const noteRead = (load: Instruction, depth: number): void => {
    const variable = load.variable!;
    const all = users.get(load) ?? [];
    const first = unread.get(variable);
    unread.delete(variable);
    // Of `const [kind, x, y] = query`, the later parts are often read only for some kinds.
    const isSpare = first && (first.isPart ? depth > first.depth : all.some(isComparison));
    variable.isProbed ||= all.some(isPresenceTest);
    if (isSpare || variable.isProbed) variable.isTested = true;
    if (variable.isReassigned && all.some(({ op, operands }) => op === "get" && operands[1] === load)) {
      cursors.add(variable);
    }
    for (const user of all) {
      if (user.op === "store" || user.op === "initialise") copies.push([variable, user.variable!]);
    }
  };
  const visit = ({ instructions }: Block, depth: number): void => {
    for (const one of instructions) {
      if (one.target) markTested(one.target!);
      if (one.op === "load") noteRead(one, depth);
      // As in `while ((next = queue.shift()) !== undefined)`.
      if (one.op === "store" && users.get(one.operands[0])!.some(isPresenceTest)) {
        one.variable!.isTested = one.variable!.isProbed = true;
      }
      if (one.op === "initialise") unread.set(one.variable!, { depth, isPart: one.operands[0]?.name === "part" });
      if (one.op === "loop") walk(one.blocks[0], (inner) => loopTests.add(inner));
      for (const inner of one.blocks) visit(inner, one.op === "if" ? depth + 1 : depth);
      // What follows an early exit is conditional too.
      if (one.op === "if" && one.blocks[0].instructions.at(-1)?.op === "continue") depth++;
    }
  };
  visit(fn.body, 0);
  for (const cursor of cursors) cursor.isTested = cursor.isProbed;
  for (const [variable] of unread) variable.isTested ||= !variable.isCaptured;
  for (const [from, to] of copies.reverse()) {
    from.isTested ||= to.isTested;
    from.isProbed ||= to.isProbed;
  }

  // As in `count[key] + 1 || 1`, and `while (a[right] - a[left] <= limit)`.
  walk(fn.body, (one) => {
    if (one.op !== "binary" || (one.key !== "+" && one.key !== "-")) return;
    const all = users.get(one) ?? [];
    const givesDefault = one.operands.some(({ op }) => op === "constant") && all.some(({ op }) => op === "truthy") &&
      all.some(({ op }) => op === "if");
    one.isTested = givesDefault || (loopTests.has(one) && all.some(isComparison));
  });
}

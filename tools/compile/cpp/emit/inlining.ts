/** Chooses the functions that g++ must inline. Their checks make them look larger to it than they are. */
import type { Block, Fn } from "../ir/ir.ts";
import { callsIn, contains, recursiveAmong } from "../ir/walk.ts";
import { weightOf } from "../passes/inline.ts";

/** The size of a function that is always inlined, and of one that is if it is called in a loop. */
const SMALL = 24;
const MODEST = 120;
/** The most that all the copies of a modest one may come to, without a loop in it and with one. */
const MOST_COPIED = [720, 120];

/** The functions that are called again and again. */
function calledInLoops(functions: Fn[], recursive: Set<Fn>): Set<Fn> {
  const hot = new Set(recursive);
  const visit = ({ instructions }: Block, repeats: boolean): void => {
    for (const { op, target, blocks } of instructions) {
      if (op === "call" && repeats) hot.add(target!);
      for (const block of blocks) visit(block, repeats || op === "loop" || op === "sort");
    }
  };
  for (const { body } of functions) visit(body, false);
  for (const { body } of hot) visit(body, true);
  return hot;
}

/** Those to inline, among the functions that are called at several places. g++ inlines the others by itself. */
export function inlinedAmong(functions: Fn[]): Set<Fn> {
  const [calls, recursive] = [callsIn(functions), recursiveAmong(functions)];
  const [hot, sizes] = [calledInLoops(functions, recursive), new Map<Fn, number>()];
  const sizeOf = ({ instructions }: Block): number =>
    instructions.reduce(
      (size, one) =>
        size + (one.op === "call" ? sizeOfCall(one.target!) : weightOf(one)) +
        one.blocks.reduce((sum, block) => sum + sizeOf(block), 0),
      0,
    );
  const sizeOfCall = (fn: Fn): number => {
    if (recursive.has(fn) || fn.isCoroutine) return Infinity;
    if (!sizes.has(fn)) sizes.set(fn, fn.result.type.kinds ? sizeOf(fn.body) : 0);
    return sizes.get(fn)!;
  };
  return new Set(functions.filter((fn) => {
    const [size, { length }] = [sizeOfCall(fn), calls.get(fn)!];
    const mostCopied = MOST_COPIED[+contains(fn.body, ({ op }) => op === "loop")];
    const isModest = hot.has(fn) && size <= Math.min(MODEST, mostCopied / length);
    return fn.isGuard || length > 1 && !!fn.result.type.kinds && (size <= SMALL || isModest) &&
        !contains(fn.body, ({ op }) => op === "try");
  }));
}

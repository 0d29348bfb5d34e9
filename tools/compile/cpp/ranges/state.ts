/** The ranges of a function's locals at one point of it, and what a condition shows of them. */
import type { Instruction, Variable } from "../ir/ir.ts";
import * as K from "../ir/kinds.ts";
import * as R from "./range.ts";
import type { Range } from "./range.ts";

/** For each local, and for each value that a condition has narrowed. The version changes with each assignment. */
export type State = ReadonlyMap<Variable | Instruction, { range: Range | undefined; version: object }>;

type Current = (value: Instruction, state: State) => Range | undefined;

const OPPOSITE: Record<string, string> = { "<": ">=", "<=": ">", ">": "<=", ">=": "<" };

/** The version of its variable that each load last saw. */
export const VERSIONS: WeakMap<Instruction, object> = new WeakMap();

/** The state where two ways meet. */
export function merged(a: State | undefined, b: State | undefined): State | undefined {
  if (!a || !b || a === b) return a ?? b;
  const both = new Map([...b].filter(([key]) => !("op" in key)));
  for (const [key, own] of a) {
    const other = b.get(key);
    if (other && other !== own) {
      both.set(key, {
        range: R.union(own.range, other.range),
        version: own.version === other.version ? own.version : {},
      });
    } else if (other || !("op" in key)) both.set(key, own);
  }
  return both;
}

/** `state`, in which `value` and the variable that still holds it are within some bounds. */
export function bounded(state: State, value: Instruction, low: bigint, high: bigint, current: Current): State {
  const old = current(value, state);
  if (!old || value.op === "constant" || (low <= old.low && high >= old.high && !old.mayBeNaN)) return state;
  const [from, to] = [R.greater(low, old.low), R.lesser(high, old.high)];
  const range = from > to ? undefined : { ...R.between(from, to, old.usual), isReal: old.isReal };
  const next = new Map(state).set(value, { range, version: value });
  while (value.op === "narrow" || value.op === "expect") next.set(value = value.operands[0], { range, version: value });
  const held = value.op === "load" && state.get(value.variable!);
  if (held && held.version === VERSIONS.get(value)) {
    next.set(value.variable!, { range, version: held.version });
  }
  return next;
}

/** `state`, once `condition` is known to be true or false. */
export function refined(state: State, condition: Instruction, isTrue: boolean, current: Current): State | undefined {
  const { op, operands, blocks, key } = condition;
  if (op === "constant") return !!condition.constant === isTrue ? state : undefined;
  if (op === "not") return refined(state, operands[0], !isTrue, current);
  if (op === "if") {
    // Of `a && b` or `a || b`, one side is a constant, and the other says what the whole does.
    const decisive = blocks.findIndex(({ result }) => result?.op === "constant" && !!result.constant !== isTrue);
    const before = decisive >= 0 && refined(state, operands[0], decisive === 1, current);
    const last = before && blocks[1 - decisive].result;
    return last ? refined(before, last, isTrue, current) : state;
  }
  const isNumeric = operands.every(({ type }) =>
    type.kinds === operands[0].type.kinds && (type.kinds === K.NUMBER || type.kinds === K.BIGINT)
  );
  const [a, b = R.ofValue(0)] = isNumeric ? operands.map((operand) => current(operand, state)) : [];
  if (!a || !isNumeric || (operands[1] && !current(operands[1], state))) return state;
  if (op === "equal" || op === "truthy") {
    const isEqual = isTrue === (op === "equal");
    if (a.mayBeNaN || a.isReal || b.mayBeNaN) return state;
    if (isEqual) return bounded(state, operands[0], b.low, b.high, current);
    if (b.low !== b.high || R.magnitude(b) > R.EXACT) return state;
    return bounded(state, operands[0], a.low + BigInt(a.low === b.low), a.high - BigInt(a.high === b.low), current);
  }
  if (op !== "compare" || (!isTrue && (a.mayBeNaN || b.mayBeNaN))) return state;
  const relation = isTrue ? key! : OPPOSITE[key!];
  const [less, more] = relation[0] === "<" ? [0, 1] : [1, 0];
  const ranges = [a, b];
  const gap = (bound: bigint, own: Range): bigint =>
    relation.length === 1 && !own.isReal && R.magnitude(R.ofValue(bound)) < R.INFINITE ? 1n : 0n;
  const upper = bounded(
    state,
    operands[less],
    -R.INFINITE,
    ranges[more].high - gap(ranges[more].high, ranges[less]),
    current,
  );
  return bounded(upper, operands[more], ranges[less].low + gap(ranges[less].low, ranges[more]), R.INFINITE, current);
}

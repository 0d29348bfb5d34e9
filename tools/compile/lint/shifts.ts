/** Shifts of a `number` by 32 or more, which JavaScript takes modulo 32. */
import ts from "typescript";
import { withBigints } from "./advice.ts";
import type { Flows } from "./flows.ts";
import { wrapsOnPurpose } from "./intent.ts";
import type { Kinds } from "./kinds.ts";
import type { Ranges } from "./ranges.ts";
import { bare, type Finding, isStep, nodesUnder, operationOf, quoted, userOf } from "./syntax.ts";

const ORDER = /^[<>]=?$/;
/** How many sums and calls are followed back from a shift. */
const DEEPEST = 4;

class Counts {
  constructor(readonly flows: Flows, readonly ranges: Ranges) {}

  /** The largest value of a constant, of a counter that runs to one, or of a parameter that is given those; or NaN. */
  largest(expression: ts.Node, depth = 0): number {
    const node = bare(expression);
    const constant = this.ranges.constantOf(node);
    if (constant !== undefined || depth === DEEPEST) return constant ?? NaN;
    const inner = (part: ts.Node): number => this.largest(part, depth + 1);
    const { operator, left, right } = operationOf(node) ?? {};
    if (operator === "+") return inner(left!) + inner(right!);
    if (operator === "-") return inner(left!) - (this.ranges.constantOf(right!) ?? NaN);
    if (!ts.isIdentifier(node)) return NaN;

    const given = this.flows.givenTo(this.flows.placeOf(node));
    const bound = this.#boundOf(node);
    if (!bound) return Math.max(...given.map((value) => ts.isCallExpression(userOf(value)) && inner(value) || 0));
    const loop = bound.parent;
    if (!ts.isForStatement(loop) || !loop.incrementor || !isStep(loop.incrementor)) return NaN;
    const test = operationOf(bound)!;
    if (test.operator.startsWith("<")) return inner(test.right) - (test.operator === "<" ? 1 : 0);
    return Math.max(...given.filter(({ pos, end }) => pos >= loop.pos && end <= bound.pos).map(inner));
  }

  /** The nearest comparison of a variable, in the condition of a loop or a branch that it stands in. */
  #boundOf(variable: ts.Identifier): ts.Node | undefined {
    const isBound = (node: ts.Node): boolean => {
      const { operator = "", left } = operationOf(node) ?? {};
      return ORDER.test(operator) && this.flows.placeOf(left!) === this.flows.placeOf(variable);
    };
    for (let outer: ts.Node = variable.parent; outer; outer = outer.parent) {
      const isBranch = ts.isForStatement(outer) || ts.isConditionalExpression(outer);
      const condition = isBranch ? (outer as ts.ForStatement).condition : ts.isIfStatement(outer) && outer.expression;
      const bound = condition && nodesUnder(condition).find(isBound);
      if (bound) return bound;
    }
  }
}

/** Each shift whose count the source shows to reach 32. */
export function wideShifts(flows: Flows, kinds: Kinds, ranges: Ranges): Finding[] {
  const counts = new Counts(flows, ranges);
  return flows.nodes.flatMap((node) => {
    const shift = operationOf(node);
    const count = shift && /^(<<|>>>?)$/.test(shift.operator) ? counts.largest(shift.right) : NaN;
    if (!shift || !(count >= 32 && count < Infinity)) return [];
    const { operator, left, right } = shift;
    if (kinds.mayBeBigint(left) || kinds.mayBeBigint(right)) return [];
    if (ranges.constantOf(right) === undefined && wrapsOnPurpose(node)) return [];
    const power = `2 ** ${quoted(right, "count").replace(/.*\W.*/, "($&)")}`;
    const advice = left.getText() === "1" && operator === "<<" ? `${power}, or use bigints` : withBigints(shift);
    return [{ node, message: `a number is shifted by ${count}, and has only 32 bits to shift; write ${advice}` }];
  });
}

import { checkBetween, checkIndex } from "../kit/_checks.ts";
import { SccGraph } from "./scc.ts";

/**
 * 2-SAT over the variables 0 to n - 1, by the strongly connected components of the implication graph.
 *
 * @example
 * ```ts
 * import { assertEquals } from "@std/assert";
 * import { TwoSat } from "podium/algorithms/two_sat.ts";
 *
 * const formula = new TwoSat(2);
 * formula.addClause(0, true, 1, true);
 * formula.addClause(0, false, 0, false);
 * assertEquals([formula.satisfiable(), formula.answer()], [true, [false, true]]);
 * ```
 */
export class TwoSat {
  private readonly variables: number;
  /** Vertex `2i` says that variable `i` is false, and `2i + 1` that it is true. */
  private readonly implications: SccGraph;
  private values: boolean[] = [];
  private satisfied = false;

  /** A formula of `n` variables and no clauses. */
  constructor(n: number) {
    checkBetween("the size", n, 0, 0x1fffffff);
    this.variables = n;
    this.implications = new SccGraph(2 * n);
  }

  /** Requires that variable `i` is `f`, or that variable `j` is `g`. Amortised O(1). */
  addClause(i: number, f: boolean, j: number, g: boolean): void {
    checkIndex(i, this.variables);
    checkIndex(j, this.variables);
    const first = 2 * i + (f ? 1 : 0);
    const second = 2 * j + (g ? 1 : 0);
    this.implications.addEdge(first ^ 1, second);
    this.implications.addEdge(second ^ 1, first);
  }

  /** Whether some values satisfy every clause. O(n + m). */
  satisfiable(): boolean {
    const ids = this.implications.ids();
    this.values = [];
    this.satisfied = false;
    for (let i = 0; i < this.variables; i++) {
      if (ids[2 * i] === ids[2 * i + 1]) return false;
      this.values.push(ids[2 * i] < ids[2 * i + 1]);
    }
    this.satisfied = true;
    return true;
  }

  /** The values that the last call of {@linkcode TwoSat.satisfiable} found. Requires that it returned true. O(n). */
  answer(): boolean[] {
    if (!this.satisfied) throw new RangeError("there is no answer until satisfiable() has returned true");
    return this.values.slice();
  }
}

/** The line that ends a run: how it compares with the one before. */
import { compareRuns, type RunComparison } from "../../analysis/compare_runs.ts";
import { changeText, pPhrase } from "../../analysis/conclusion.ts";
import { UsageError } from "../../base/errors.ts";
import { counted, printable } from "../../base/words.ts";
import { labelOf } from "../../store/find_runs.ts";
import type { Run, Store } from "../../store/store.ts";

/** How far back to look for a run with a case in common. */
const MAX_RUNS_BACK = 20;
const CONCLUSIONS = { a: "worse overall", b: "better overall", mixed: "mixed", none: "no clear difference" };

function lineFor(before: Run, comparison: RunComparison): string {
  const { cases, wins, losses, ties, winner, p, a, b, onlyA, onlyB } = comparison;
  const unjudged = comparison.unjudged.filter((name) => !onlyA.includes(name) && !onlyB.includes(name));
  const start = `against ${printable(labelOf(before))} on ${counted(cases + unjudged.length, "shared case")}`;
  const lost = unjudged.length > 0 && `${unjudged.length} unjudged`;
  if (wins + losses === 0) return `${start}: ${[ties > 0 && "the same scores", lost].filter(Boolean).join(", ")}`;
  const change = changeText(comparison);
  const extra = b.failed - a.failed;
  const facts = [
    `${wins} better`,
    `${losses} worse`,
    ties > 0 && `${ties} tied`,
    lost,
    extra !== 0 && counted(Math.abs(extra), `${extra > 0 ? "more" : "fewer"} failure`),
    change && `scores ${change}`,
  ];

  return `${start}: ${facts.filter(Boolean).join(", ")}; ${CONCLUSIONS[winner]} (${pPhrase(p)})`;
}

/** How a run compares with the latest earlier one of its problem that shares a case with it, if any does. */
export function closingLine(store: Store, id: number): string | undefined {
  const runs = store.runs();
  const run = runs.find((other) => other.id === id);
  const earlier = runs.filter((other) => other.problemId === run?.problemId && other.id < id && other.done > 0);
  for (const before of earlier.slice(-MAX_RUNS_BACK).reverse()) {
    try {
      const comparison = compareRuns(store, before, run!);
      const differing = printable(comparison.settings.map(({ name }) => name).join(", "));
      const remark = differing && `differs from ${printable(labelOf(before))} in ${differing}\n`;
      return remark + lineFor(before, comparison);
    } catch (error) {
      // They have no case in common.
      if (!(error instanceof UsageError)) throw error;
    }
  }
}

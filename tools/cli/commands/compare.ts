import { compareRuns } from "../../analysis/compare_runs.ts";
import { UsageError } from "../../base/errors.ts";
import { print } from "../../base/terminal.ts";
import { findRun, findRuns, labelOf, runsOf } from "../../store/find_runs.ts";
import { hasGone, moveAdvice } from "../../store/moves.ts";
import { noRuns, requireStore } from "../../store/open.ts";
import type { Run } from "../../store/store.ts";
import type { Arguments, Command } from "../arguments.ts";
import { comparisonText } from "../comparison_text.ts";
import { FEATURE_FLAGS } from "../flags/features.ts";

function chosen(runs: Run[], references: string[]): Run[] {
  if (runs.length === 0) throw new UsageError(noRuns());
  if (references.length === 2) return findRuns(runs, references);
  const first = references.length === 1 ? findRuns(runs, references)[0] : findRun(runs, "last");
  const other = runs.findLast(({ problemId, id }) => problemId === first.problemId && id !== first.id);
  if (!other) {
    const gone = runs.findLast(hasGone);
    const advice = gone ? `. ${moveAdvice(gone)}` : "";
    throw new UsageError(`${labelOf(first)} is the only run of ${first.problem}; a comparison needs two${advice}`);
  }
  return other.id > first.id ? [first, other] : [other, first];
}

async function run(args: Arguments): Promise<number> {
  const references = args.expect([], 2);
  using store = await requireStore();
  const [a, b] = chosen(runsOf(store.runs(), args.text("problem")), references);
  const comparison = compareRuns(store, a, b, { by: args.texts("by"), where: args.texts("where") });
  print(args.has("json") ? JSON.stringify(comparison) : comparisonText(comparison));
  return 0;
}

const command: Command = {
  usage: ["compare [A [B]]"],
  description: `Says whether run B is better than run A, on the cases that both have. A run is a name or a number. Given
    one run, it compares that and the latest other; given none, the last two. The older is then A.`,
  flags: {
    ...FEATURE_FLAGS,
    problem: { value: "PROBLEM", help: "Look among this problem's runs only." },
    json: { help: "Print one JSON object instead of tables." },
  },
  examples: ["compare", "compare peer mine --by N=4-6,7-10,11-40", 'compare 12 15 --where "N>=20"'],
  run,
};
export default command;

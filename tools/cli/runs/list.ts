import { binned, filtered } from "../../analysis/features.ts";
import { coverage, type RunStanding, standings } from "../../analysis/standings.ts";
import { UnknownName } from "../../base/errors.ts";
import { type Column, fixedCell, percentCell, tableText, timeCell } from "../../base/table.ts";
import { note, print } from "../../base/terminal.ts";
import { counted, printable } from "../../base/words.ts";
import { runsOf } from "../../store/find_runs.ts";
import { hasGone, moveAdvice } from "../../store/moves.ts";
import { noRuns, openStore } from "../../store/open.ts";
import { stateOf } from "../../store/running.ts";
import type { Run, Store } from "../../store/store.ts";
import type { Arguments } from "../arguments.ts";
import { publicRun } from "./json.ts";

/** The runs of one problem, best first, and the titles of their groups. */
interface Ranking {
  rows: RunStanding[];
  titles: string[];
}

function rankingOf(store: Store, runs: Run[], args: Arguments): Ranking {
  const scoped = args.firstOf(["by", "where", "common"]);
  let inputs = scoped ? filtered(store.inputs(runs[0].problemId), args.texts("where")) : [];
  if (args.has("common")) {
    const counts = coverage(store, runs);
    const begun = runs.filter(({ done }) => done > 0).length;
    inputs = inputs.filter(({ id }) => counts[id] === begun);
  }
  const groups = args.texts("by").map((by) => binned(inputs, by)).flatMap(({ feature, bins }) =>
    bins.map(({ label, items }) => ({ title: `${feature}=${label}`, ids: items.map(({ id }) => id) }))
  );
  const scope = { only: scoped ? inputs.map(({ id }) => id) : undefined, groups: groups.map(({ ids }) => ids) };
  const rows = standings(store, runs, scope).sort((a, b) =>
    (b.relative ?? -1) - (a.relative ?? -1) || b.run.id - a.run.id
  );
  return { rows, titles: groups.map(({ title }) => title) };
}

function rankingText(store: Store, { rows, titles }: Ranking): string {
  const unfinished = (run: Run): string =>
    run.done < run.planned ? `[${stateOf(store, run)} at ${run.done}/${run.planned}] ` : "";
  const details: Column<RunStanding>[] = [
    { title: "best", cell: ({ best }) => best },
    { title: "mean score", cell: ({ mean }) => fixedCell(mean, 2) },
    { title: "score/bound", cell: ({ boundShare }) => fixedCell(boundShare, 4) },
    { title: "slowest", cell: ({ run }) => fixedCell(run.slowest, 2, " s") },
    { title: "started", text: true, cell: ({ run }) => timeCell(run.started) },
  ];
  const table = tableText([
    { title: "run", cell: ({ run }) => run.id },
    { title: "name", text: true, cell: ({ run }) => run.name },
    { title: "relative", cell: ({ relative }) => percentCell(relative) ?? "-" },
    { title: "cases", cell: ({ cases }) => cases },
    { title: "failed", cell: ({ failed }) => failed },
    { title: "unjudged", cell: ({ unjudged }) => unjudged || null },
    ...titles.length === 0
      ? details
      : titles.map((title, i) => ({ title, cell: ({ groups }: RunStanding) => percentCell(groups[i]) })),
    { title: "comment", text: true, cell: ({ run }) => unfinished(run) + (run.comment ?? "") },
  ], rows);
  const { problem, goal } = rows[0].run;
  const uneven = rows.length > 1 && rows.some(({ cases, alone }) => alone > 0 || cases !== rows[0].cases);
  return [
    `${printable(problem)}: ${counted(rows.length, "run")}; ${
      goal === "minimize" ? "lower" : "higher"
    } scores are better`,
    table,
    ...rows.some(({ unjudged }) => unjudged > 0)
      ? ['Unjudged cases count as 0; "runs show RUN" says why each is.']
      : [],
    ...hasGone(rows[0].run) ? [printable(`${moveAdvice(rows[0].run)}.`)] : [],
    ...uneven ? ["These runs have different cases. To rank like with like, add --common or --where."] : [],
  ].join("\n\n");
}

/** `runs`: every problem's runs, ranked by relative score. */
export async function rank(args: Arguments): Promise<void> {
  using store = await openStore();
  const all = store?.runs() ?? [];
  if (all.length === 0) note(noRuns());
  const rankings: Ranking[] = [];
  const errors: unknown[] = [];
  for (const runs of Map.groupBy(runsOf(all, args.text("problem")), ({ problemId }) => problemId).values()) {
    try {
      rankings.push(rankingOf(store!, runs, args));
    } catch (error) {
      // A feature that only some of the problems have picks those problems.
      if (!(error instanceof UnknownName)) throw error;
      errors.push(error);
    }
  }
  if (rankings.length === 0 && errors.length > 0) throw errors.at(-1);
  if (args.has("json")) {
    const runs = rankings.flatMap(({ rows, titles }) =>
      rows.map(({ run, groups, ...figures }) => ({
        ...publicRun(store!, run),
        ...figures,
        by: Object.fromEntries(titles.map((title, i) => [title, groups[i]])),
      }))
    );
    return print(JSON.stringify({ runs }));
  }
  if (rankings.length > 0) print(rankings.map((ranking) => rankingText(store!, ranking)).join("\n\n"));
}

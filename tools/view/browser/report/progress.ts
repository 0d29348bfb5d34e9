/** The card of the score over running time. */
import type { Selection } from "../../report/figures.ts";
import { lateGain, progressCurve } from "../../report/progress.ts";
import { type Child, element } from "../dom.ts";
import { percent, seconds } from "../format.ts";
import { progressChart } from "./charts.ts";
import { runTag } from "./runs.ts";
import { type Column, sortableTable } from "./table.ts";

/** The chart of each run that reported its progress, and what it gained towards its end. */
export function progressCard({ report, rows }: Selection): Child {
  const curves = report.shown.map((_, column) => progressCurve(rows, column));
  const columns = [...curves.keys()].filter((column) => curves[column].length > 0);
  if (columns.length === 0) return element("p.quiet", {}, "None of these cases has a record of its progress.");
  const gain = (title: string, share: number): Column<number> => ({
    title,
    hint: "The relative score gained in that part of the time",
    key: (column) => lateGain(curves[column], share),
    cell: (column) => percent(lateGain(curves[column], share)),
  });
  const end = (column: number): number => curves[column].at(-1)!.seconds;
  const table = sortableTable<number>([
    { title: "Run", kind: "text", key: (column) => column, cell: (column) => runTag(report, report.shown[column]) },
    { title: "Time", kind: "quiet", key: end, cell: (column) => seconds(end(column)) },
    gain("Last half", 0.5),
    gain("Last tenth", 0.1),
  ], columns.length);
  table.show(columns);
  return element("div.feature", {}, progressChart(report, curves), table.node);
}

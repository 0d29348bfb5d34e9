/** The runs as wholes: their colours, and the table of all. */
import { category } from "../../../../lib/draw.ts";
import type { Report, RunSummary } from "../../report/report.ts";
import { element } from "../dom.ts";
import { figure, percent, seconds } from "../format.ts";
import { type Column, sortableTable } from "./table.ts";

const RUNS_PER_PAGE = 8;
const WHEN = new Intl.DateTimeFormat("en", { dateStyle: "medium", timeStyle: "short", hourCycle: "h23" });

/** The colour of a run, if it is one of those shown. */
export function colourOf({ shown }: Report, run: RunSummary): string | undefined {
  const column = shown.findIndex(({ id }) => id === run.id);
  return column < 0 ? undefined : category(column);
}

/** A run's name, after a dot of its colour. */
export function runTag(report: Report, run: RunSummary): HTMLElement {
  const tag = element("span.run", { title: run.label }, run.label);
  tag.style.setProperty("--run", colourOf(report, run) ?? "var(--line)");
  return tag;
}

/** Every run of the problem, the latest first. */
export function historyTable(report: Report): HTMLElement {
  const note = (run: RunSummary): string => run.comment || run.command;
  const name = (run: RunSummary): HTMLElement =>
    element("div", {}, runTag(report, run), !!run.distinction && element("p.distinction", {}, run.distinction));
  const failures = (title: string, count: (run: RunSummary) => number): Column<RunSummary> => ({
    title,
    key: count,
    cell: (run) => count(run) > 0 ? element("b.failed", {}, figure(count(run))) : "0",
  });
  const table = sortableTable<RunSummary>([
    { title: "#", key: (run) => run.id, cell: (run) => String(run.id) },
    { title: "Run", kind: "text", key: (run) => run.label, cell: name },
    { title: "Relative", key: (run) => run.relative, cell: (run) => percent(run.relative) },
    { title: "Cases", key: (run) => run.done, cell: (run) => figure(run.done) },
    failures("Failed", (run) => run.failed),
    ...report.history.some((run) => run.unjudged > 0) ? [failures("Unjudged", (run) => run.unjudged)] : [],
    { title: "Slowest", key: (run) => run.slowest, cell: (run) => seconds(run.slowest) },
    {
      title: "Started",
      kind: "text quiet",
      key: (run) => run.started,
      cell: (run) => WHEN.format(new Date(run.started)),
    },
    {
      title: "Commit",
      kind: "text quiet",
      key: (run) => run.commit,
      cell: (run) => run.commit?.replace(/^(\w{7})\w+/, "$1") ?? "–",
    },
    {
      title: "Comment or command",
      kind: "text quiet wide",
      key: note,
      cell: (run) => element("span", { title: [run.comment, run.command].join("\n").trim() }, note(run)),
    },
  ], RUNS_PER_PAGE);
  table.show(report.history.toReversed());
  return table.node;
}

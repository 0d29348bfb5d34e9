/** The table of cases. */
import { featureNames, featureOf, rowsWhere, type Selection } from "../../report/figures.ts";
import type { Report, Result, Row } from "../../report/report.ts";
import { type Child, element, fill } from "../dom.ts";
import { featureText, figure, percent } from "../format.ts";
import { field } from "./field.ts";
import type { Open } from "./replay.ts";
import { runTag } from "./runs.ts";
import { type Column, type Sort, sortableTable } from "./table.ts";

const CASES_PER_PAGE = 50;
/** As in report.css. */
const NARROW = matchMedia("(max-width: 820px)");

/** A feature that differs between runs, as `[DATA]` lines may, has a column under each run. */
function isShared(rows: Row[], name: string): boolean {
  return rows.every(({ results }) => new Set(results.flatMap((result) => featureOf(result, name) ?? [])).size <= 1);
}

function featureColumn(title: string, key: (row: Row) => number | string | undefined): Column<Row> {
  return { title, kind: "quiet", key, cell: (row) => featureText(key(row)) };
}

/** A relative score over a bar that is empty at `floor`. */
function meter(relative: number | null | undefined, floor: number): Child {
  if (relative === null || relative === undefined) return "–";
  const node = element(relative === 1 ? "b.meter" : "span.meter", {}, percent(relative));
  node.style.setProperty("--share", percent(Math.max(0, (relative - floor) / (1 - floor))));
  return node;
}

function runColumns(report: Report, column: number, floor: number, open: Open): Column<Row>[] {
  const of = (row: Row): Result | null => row.results[column];
  const scoreCell = (row: Row): Child => {
    const result = of(row);
    if (!result) return "–";
    const failed = result.verdict !== "AC";
    const properties = { title: result.message || "Replay", onclick: () => open(row, column) };
    return element(
      failed ? "button.play.failed" : "button.play",
      properties,
      failed ? result.verdict : figure(result.score),
    );
  };
  const worst = report.goal === "minimize" ? Number.MAX_VALUE : -Number.MAX_VALUE;
  return [
    { title: "Score", key: (row) => of(row) && (of(row)!.score ?? worst), cell: scoreCell },
    { title: "Relative", key: (row) => of(row)?.relative, cell: (row) => meter(of(row)?.relative, floor) },
    {
      title: "Seconds",
      kind: "quiet",
      key: (row) => of(row)?.seconds,
      cell: (row) => of(row)?.seconds?.toFixed(2) ?? "–",
    },
  ];
}

/** B's relative score less A's. */
function gainColumn({ a, b }: Selection): Column<Row> {
  const gain = ({ results }: Row): number | null => {
    const difference = (results[b]?.relative ?? NaN) - (results[a]?.relative ?? NaN);
    return Number.isNaN(difference) ? null : difference;
  };
  const cell = (row: Row): Child => {
    const value = gain(row);
    if (!value) return value === null ? "–" : "=";
    return element(value > 0 ? "span" : "span.failed", {}, `${value > 0 ? "+" : "−"}${percent(Math.abs(value))}`);
  };
  return { title: "B − A", hint: "In relative score", key: gain, cell };
}

/** The columns for a selection. In a narrow window, the runs' scores come first, each over its relative score. */
function columnsFor(selection: Selection, open: Open): Column<Row>[] {
  const { report, a, b } = selection;
  const { rows, shown } = report;
  const features = featureNames(report);
  const shared = features.filter((name) => isShared(rows, name));
  const lowest = rows.flatMap(({ results }) => results).reduce((low, one) => Math.min(low, one?.relative || 1), 1);
  const floor = Math.max(0, lowest - Math.max(0.001, (1 - lowest) / 10));
  const name: Column<Row> = {
    title: "Case",
    kind: "text name",
    key: (row) => row.name,
    cell: (row) => element("span", { title: row.name }, row.name),
  };
  const facts: Column<Row>[] = [
    ...shared.map((name) =>
      featureColumn(name, ({ results }) => results.flatMap((result) => featureOf(result, name) ?? [])[0])
    ),
    { title: "Best", key: (row) => row.best, cell: (row) => figure(row.best) },
    ...rows.some(({ bound }) => bound !== null)
      ? [{ title: "Bound", key: (row: Row) => row.bound, cell: (row: Row) => figure(row.bound) }]
      : [],
  ];
  const gain = a === b ? [] : [gainColumn(selection)];
  const perRun = shown.map((_, column) => [
    ...runColumns(report, column, floor, open),
    ...features.filter((name) => !shared.includes(name))
      .map((name) => featureColumn(name, (row) => featureOf(row.results[column], name))),
  ]);
  const grouped = (columns: Column<Row>[], column: number): Column<Row>[] => {
    const group = runTag(report, shown[column]);
    return columns.map((one) => ({ ...one, group, id: `${column} ${one.title}` }));
  };
  if (!NARROW.matches) return [name, ...facts, ...gain, ...perRun.flatMap(grouped)];
  const stacked = perRun.map(([score, relative], column): Column<Row> => ({
    id: `${column} ${relative.title}`,
    title: runTag(report, shown[column]),
    key: relative.key,
    cell: (row) => element("div.stack", {}, score.cell(row), !!row.results[column] && relative.cell(row)),
  }));
  return [name, ...stacked, ...gain, ...facts, ...perRun.flatMap((columns, run) => grouped(columns.slice(2), run))];
}

/** The rows that have a name or a verdict, or else that pass a test of `--where`. */
function search(selection: Selection, text: string): Row[] {
  const wanted = text.toLowerCase();
  const named = selection.rows.filter(({ name, results }) =>
    name.toLowerCase().includes(wanted) || results.some((result) => result?.verdict.toLowerCase() === wanted)
  );
  if (named.length > 0 || !/[<>=]/.test(text)) return named;
  const passing = new Set(rowsWhere({ ...selection, rows: selection.report.rows }, text));
  return selection.rows.filter((row) => passing.has(row));
}

/** The cases, with a filter. A score is the way to its replay. */
export function caseTable(
  open: Open,
): { filter: HTMLElement; node: HTMLElement; show(selection: Selection): void } {
  const node = element("div");
  const failures = element("input", { type: "checkbox", onchange: () => refresh(text) });
  let selection: Selection;
  let table: ReturnType<typeof sortableTable<Row>>;
  const sort: Sort = { direction: 1 };
  let text = "";

  function refresh(wanted: string): void {
    const isFailure = (result: Result | null): boolean => result !== null && result.verdict !== "AC";
    table.show(search(selection, wanted).filter(({ results }) => !failures.checked || results.some(isFailure)));
    text = wanted;
  }

  function rebuild(): void {
    table = sortableTable(columnsFor(selection, open), CASES_PER_PAGE, sort);
    fill(node, table.node);
    refresh(text);
  }

  NARROW.addEventListener("change", rebuild);
  const input = field("Filter the cases", "Case, verdict or N>25", refresh);
  return {
    filter: element("div.filter", {}, element("label", {}, failures, "Failures only"), input),
    node,
    show(next): void {
      const sameColumns = next.a === selection?.a && next.b === selection.b;
      selection = next;
      if (sameColumns) refresh(text);
      else rebuild();
    },
  };
}

/** A comparison of two runs, laid out for the terminal. */
import type { RunComparison } from "../analysis/compare_runs.ts";
import type { Comparison } from "../analysis/comparison.ts";
import { pText } from "../analysis/conclusion.ts";
import type { Estimate } from "../analysis/statistics.ts";
import { scoreText } from "../base/numbers.ts";
import { type Column, fixedCell, percentCell, tableText } from "../base/table.ts";
import { styled } from "../base/terminal.ts";
import { counted, printable } from "../base/words.ts";
import { columns } from "../base/wrap.ts";

const NAMES_LISTED = 5;
const FEATURES_LISTED = 6;

function intervalText(estimate: Estimate | null, format: (end: number) => string): string | null {
  return typeof estimate?.low === "number" ? `${format(estimate.low)} to ${format(estimate.high!)}` : null;
}

function ratioText(ratio: number): string {
  return ratio.toFixed(4);
}

function estimateText(estimate: Estimate, format: (end: number) => string): string {
  const interval = intervalText(estimate, format);
  return format(estimate.value) + (interval ? `, 95% interval ${interval}` : "");
}

function summary(comparison: RunComparison): string {
  const { ratio, difference, cases, ratioCases } = comparison;
  const lines: [string, string][] = [];
  const over = ratioCases < cases ? ` of the ${ratioCases} with a ratio` : "";
  if (ratio) lines.push(["B / A", `${estimateText(ratio, ratioText)} (geometric mean${over})`]);
  if (difference) lines.push(["B - A", estimateText(difference, (end) => scoreText(Number(end.toPrecision(5))))]);
  lines.push([
    "B has",
    `${counted(comparison.wins, "win")}, ${counted(comparison.ties, "tie")}, ${comparison.losses} ${
      comparison.losses === 1 ? "loss" : "losses"
    }`,
  ]);
  lines.push(["p", `${pText(comparison.p)} (Wilcoxon signed-rank test, two-sided)`]);
  return columns(lines).replace(/^ {2}/gm, "");
}

function binTable({ feature, bins }: RunComparison["by"][number]): string {
  const columns: Column<typeof bins[number]>[] = [
    { title: feature, text: true, cell: ({ label }) => label },
    { title: "cases", cell: ({ cases }) => cases },
    { title: "A unjudged", cell: ({ a }) => a.unjudged || null },
    { title: "B unjudged", cell: ({ b }) => b.unjudged || null },
    { title: "B / A", cell: ({ ratio }) => fixedCell(ratio?.value, 4) },
    { title: "95% interval", cell: ({ ratio }) => intervalText(ratio, ratioText) },
    ...(["wins", "ties", "losses"] as const).map((title) => ({ title, cell: (bin: Comparison) => bin[title] })),
    { title: "p", cell: ({ p }) => pText(p) },
    { title: "A / bound", cell: ({ a }) => fixedCell(a.boundShare, 4) },
    { title: "B / bound", cell: ({ b }) => fixedCell(b.boundShare, 4) },
    { title: "better", text: true, cell: ({ winner }) => ({ a: "A", b: "B", mixed: "mixed", none: "" })[winner] },
  ];
  return tableText(columns, bins);
}

function leftOut(what: string, names: string[]): string[] {
  const some = names.slice(0, NAMES_LISTED).join(", ") + (names.length > NAMES_LISTED ? ", …" : "");
  return names.length === 0 ? [] : [printable(`Left out: ${counted(names.length, "case")} ${what} (${some})`)];
}

/** A comparison for the terminal. Its last line is the verdict. */
export function comparisonText(comparison: RunComparison): string {
  const { problem, goal, cases, runs, regressions } = comparison;
  const sides = tableText<"a" | "b">([
    { title: "", text: true, cell: (side) => side.toUpperCase() },
    { title: "run", cell: (side) => runs[side].id },
    { title: "name", text: true, cell: (side) => runs[side].name },
    { title: "failed", cell: (side) => comparison[side].failed },
    { title: "unjudged", cell: (side) => comparison[side].unjudged || null },
    { title: "mean score", cell: (side) => fixedCell(comparison[side].mean, 2) },
    { title: "relative", cell: (side) => percentCell(comparison[side].relative) },
    { title: "score/bound", cell: (side) => fixedCell(comparison[side].boundShare, 4) },
    { title: "comment", text: true, cell: (side) => runs[side].comment },
  ], ["a", "b"]);
  const settings = tableText([
    { title: "differing setting", text: true, cell: ({ name }) => name },
    { title: "A", text: true, cell: ({ a }) => a ?? "not given" },
    { title: "B", text: true, cell: ({ b }) => b ?? "not given" },
  ], comparison.settings);
  const worst = tableText([
    { title: "worst for B", text: true, cell: ({ name }) => name },
    { title: "A", cell: ({ a }) => a },
    { title: "B", cell: ({ b }) => b },
    { title: "B / A", cell: ({ ratio }) => fixedCell(ratio, 4) },
    {
      title: "features",
      text: true,
      cell: ({ features }) =>
        Object.entries(features).slice(0, FEATURES_LISTED).map((pair) => pair.join("=")).join(" "),
    },
  ], regressions);
  return [
    `${printable(problem)}: ${counted(cases, "paired case")}; ${goal === "minimize" ? "lower" : "higher"} is better`,
    sides,
    comparison.settings.length > 0 ? settings : "",
    cases > 0 ? summary(comparison) : "",
    ...comparison.by.map(binTable),
    regressions.length > 0 ? worst : "",
    [
      ...leftOut("that only A has", comparison.onlyA),
      ...leftOut("that only B has", comparison.onlyB),
      ...leftOut("that could not be judged", comparison.unjudged),
    ].join("\n"),
    styled("bold", printable(comparison.verdict)),
  ].filter(Boolean).join("\n\n");
}

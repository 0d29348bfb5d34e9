import { boundShare, meanRelative } from "../analysis/relative.ts";
import { percentText, scoreText } from "../base/numbers.ts";
import { fixedCell, headingLine, memoryCell, percentCell, rowLine, type SizedColumn } from "../base/table.ts";
import { print } from "../base/terminal.ts";
import { counted, printable } from "../base/words.ts";
import type { Case } from "../problem/problem.ts";
import { Progress, type RankedResult } from "../run/progress.ts";

const VERDICT_WIDTH = "BAD-CASE".length;

const SCORE_COLUMNS: SizedColumn<RankedResult>[] = [
  {
    title: "verdict",
    text: true,
    width: VERDICT_WIDTH,
    cell: ({ verdict }) => verdict,
    style: ({ verdict }) => verdict === "AC" ? "green" : "red",
  },
  { title: "score", width: 12, cell: ({ score }) => score ?? "-" },
];
const BOUND_COLUMN: SizedColumn<RankedResult> = { title: "bound", width: 10, cell: ({ bound }) => bound };
const STANDING_COLUMNS: SizedColumn<RankedResult>[] = [
  { title: "best", width: 12, cell: ({ best }) => best ?? null },
  { title: "relative", width: 8, cell: ({ relative }) => percentCell(relative ?? null) },
];
const RUN_COLUMNS: SizedColumn<RankedResult>[] = [
  { title: "time", width: 8, cell: ({ seconds }) => fixedCell(seconds, 2, " s") },
  { title: "memory", width: 8, cell: ({ megabytes }) => memoryCell(megabytes) },
];

/** Prints results as they come, in the cases' order, and then the totals. */
export class ResultTable extends Progress {
  readonly #columns: SizedColumn<RankedResult>[];
  #printed = 0;

  /** `running` adds the columns that only a program's run has, and `ranked` those that need earlier scores. */
  constructor(cases: Case[], { running = false, ranked = false } = {}) {
    super(cases);
    const widthOf = (title: string, nameOf: (testCase: Case) => string): number =>
      cases.reduce((width, testCase) => Math.max(width, nameOf(testCase).length), title.length);
    this.#columns = [
      {
        title: "problem",
        text: true,
        width: widthOf("problem", ({ problem }) => problem.name),
        cell: ({ problem }) => problem,
      },
      { title: "case", text: true, width: widthOf("case", ({ name }) => name), cell: ({ name }) => name },
      ...SCORE_COLUMNS,
      ...cases.some(({ problem }) => problem.hasBound) ? [BOUND_COLUMN] : [],
      ...ranked ? STANDING_COLUMNS : [],
      ...running ? RUN_COLUMNS : [],
      { title: "", text: true, width: 0, cell: ({ message }) => message },
    ];
    print(headingLine(this.#columns));
  }

  override add(row: RankedResult, testCase: Case, options?: { earlier: boolean }): void {
    super.add(row, testCase, options);
    while (this.rows.has(this.cases[this.#printed])) this.#printRow(this.cases[this.#printed++]);
  }

  override close(): RankedResult[] {
    const rows = super.close();
    for (const testCase of this.cases.slice(this.#printed)) this.#printRow(testCase);
    print("");
    for (const [problem, own] of Map.groupBy(rows, ({ problem }) => problem)) print(totals(problem, own));
    return rows;
  }

  #printRow(testCase: Case): void {
    const row = this.rows.get(testCase);
    if (row) print(rowLine(this.#columns, row));
  }
}

function totals(problem: string, results: RankedResult[]): string {
  const scores = results.flatMap(({ score }) => score ?? []);
  const total = scores.reduce((sum, score) => sum + score, 0);
  const parts = [`${scores.length} of ${counted(results.length, "case")} accepted`];
  for (const [verdict, same] of Map.groupBy(results, ({ verdict }) => verdict)) {
    if (verdict !== "AC") parts.push(`${same.length} ${verdict}`);
  }
  if (scores.length > 0) parts.push(`total ${scoreText(total)}`, `mean ${(total / scores.length).toFixed(2)}`);
  const share = boundShare(results);
  if (share !== null) parts.push(`score/bound ${share.toFixed(4)}`);
  if (results.some(({ best }) => typeof best === "number")) {
    parts.push(`relative ${percentText(meanRelative(results)!)}`);
  }
  const slowest = results.reduce((most, { seconds }) => Math.max(most, seconds ?? 0), 0);
  if (slowest > 0) parts.push(`slowest ${slowest.toFixed(2)} s`);
  return `${printable(problem)}: ${parts.join(", ")}`;
}

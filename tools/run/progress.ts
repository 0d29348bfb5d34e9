import { percentText } from "../base/numbers.ts";
import { hideProgress, showProgress } from "../base/terminal.ts";
import type { Case } from "../problem/problem.ts";
import type { CaseResult } from "../problem/result.ts";
import type { Standing } from "./recorder.ts";

const FRAME_MILLISECONDS = 200;

/** A result, and for a stored run how it stands against the others. */
export type RankedResult = CaseResult & Partial<Standing>;

/** Collects the results of some cases as they come, with a progress bar. */
export class Progress implements Disposable {
  protected readonly rows: Map<Case, RankedResult> = new Map();
  readonly #start = performance.now();
  readonly #ticker = setInterval(() => this.#show(), FRAME_MILLISECONDS);
  readonly #relative = { sum: 0, count: 0 };
  /** Until some case has an earlier score to beat, each is 100% of itself, which says nothing. */
  #hasBest = false;
  #failed = 0;
  #earlier = 0;

  constructor(protected readonly cases: Case[]) {
    this.#show();
  }

  /** An `earlier` result was finished before this began, so it says nothing of the time left. */
  add(row: RankedResult, testCase: Case, { earlier } = { earlier: false }): void {
    if (earlier) this.#earlier++;
    if (row.relative !== undefined) {
      this.#relative.sum += row.relative ?? 0;
      this.#relative.count++;
    }
    if (typeof row.best === "number") this.#hasBest = true;
    this.rows.set(testCase, row);
    if (row.verdict !== "AC") this.#failed++;
  }

  /** Removes the bar, and returns every result in the cases' order. */
  close(): RankedResult[] {
    this[Symbol.dispose]();
    return this.cases.flatMap((testCase) => this.rows.get(testCase) ?? []);
  }

  [Symbol.dispose](): void {
    clearInterval(this.#ticker);
    hideProgress();
  }

  #show(): void {
    const done = this.rows.size;
    const total = this.cases.length;
    const seconds = (performance.now() - this.#start) / 1000;
    const timed = done - this.#earlier;
    const left = timed > 0 ? `, about ${Math.ceil(seconds / timed * (total - done))} s left` : "";
    const failed = this.#failed > 0 ? `, ${this.#failed} failed` : "";
    const { sum, count } = this.#relative;
    const relative = this.#hasBest ? `, relative ${percentText(sum / count)}` : "";
    showProgress(done / total, `${done}/${total}${failed}${relative}, ${Math.floor(seconds)} s${left}`);
  }
}

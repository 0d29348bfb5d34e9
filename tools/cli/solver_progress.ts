import { scoreText } from "../base/numbers.ts";
import { hideProgress, LIVE, relay, showProgress } from "../base/terminal.ts";
import { progressIn } from "../process/stderr_lines.ts";

const FRAME_MILLISECONDS = 100;

/** Follows a running solver: its `[PROGRESS]` lines feed the progress bar, and its other stderr is passed on. */
export class SolverProgress implements Disposable {
  /** Asks the solver to report its progress, if there is a terminal to show it on. */
  readonly environment: Record<string, string> = LIVE ? { PODIUM_PROGRESS: "1" } : {};
  readonly #ticker: ReturnType<typeof setInterval>;
  #partial = "";
  #latest = "";

  /** `seconds` is how long the solver is expected to take. */
  constructor(label: string, seconds: number) {
    const start = performance.now();
    this.#ticker = setInterval(() => {
      const elapsed = (performance.now() - start) / 1000;
      showProgress(elapsed / seconds, `${label}  ${elapsed.toFixed(1)} s  ${this.#latest}`);
    }, FRAME_MILLISECONDS);
  }

  readonly onStderr = (text: string): void => {
    const lines = (this.#partial + text).split("\n");
    this.#partial = lines.pop()!;
    const others = lines.filter((line) => {
      const progress = progressIn(line);
      if (progress) this.#latest = `${progress.label}: ${scoreText(progress.value)}`;
      return !progress;
    });
    if (others.length > 0) relay(others.join("\n"));
  };

  [Symbol.dispose](): void {
    clearInterval(this.#ticker);
    hideProgress();
    if (this.#partial) relay(this.#partial);
  }
}

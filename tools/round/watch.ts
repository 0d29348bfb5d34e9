/** Running something again whenever a file is saved. */
import { basename, dirname, join, relative } from "@std/path";
import { kindOf } from "../base/files.ts";
import { commonFolders, isWithin } from "../base/places.ts";
import { answerTo, SAMPLE_FOLDERS } from "./samples.ts";
import { isProgram } from "./programs.ts";

/** An editor saves in several steps, which all come within this time. So does the news of a solution's last write. */
const SETTLING_MILLISECONDS = 40;
const SAMPLE_ENDING = /\.(in|out|ans)$/;

function isSource(path: string): boolean {
  return isProgram(path) || /\.(h|hpp)$/.test(path) || basename(path) === "problem.json";
}

/** Tells the user's saves of samples from the files of the same endings that a solution writes as it runs. */
class SampleSaves {
  /** The number of the run in which each file last changed. */
  readonly #changedIn = new Map<string, number>();
  #runs = 0;
  #isRunning = false;

  async during(run: () => Promise<void>): Promise<void> {
    [this.#runs, this.#isRunning] = [this.#runs + 1, true];
    await run();
    await settle();
    this.#isRunning = false;
  }

  isUsers(path: string): boolean {
    if (!this.#isRunning) return this.#changedIn.delete(path) || true;
    const last = this.#changedIn.get(path);
    this.#changedIn.set(path, this.#runs);
    const input = path.replace(SAMPLE_ENDING, ".in");
    // Half a sample is a solution's log, and so is a file that changes in every run.
    return last === undefined && Boolean(kindOf(input) && answerTo(input));
  }
}

function settle(): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, SETTLING_MILLISECONDS));
}

/** One call of {@linkcode watch}'s callback. */
export interface Turn {
  /** The files that were saved since the last. */
  changed: string[];
  /** Aborts at the next save. The call may then reject with its reason. */
  signal: AbortSignal;
  /** Adds files to those that are watched, wherever they lie. */
  follow(paths: string[]): void;
}

/** Calls `run` at once, and again after each save of a source file or a sample under `root`, until `stop` aborts. */
export async function watch(
  root: string,
  ignores: (path: string) => boolean,
  stop: AbortSignal,
  run: (turn: Turn) => Promise<void>,
): Promise<void> {
  // A home or temporary folder is too large to watch whole.
  const isWhole = !commonFolders().includes(root);
  const watchers = new Map<string, { watcher: Deno.FsWatcher; listening: Promise<void> }>();
  const [changed, followed, samples] = [new Set<string>(), new Set<string>(), new SampleSaves()];
  let current = new AbortController();
  let wake = (): void => {};
  stop.addEventListener("abort", () => (current.abort(), wake()));

  const isSave = (path: string): boolean => {
    const isNear = isWithin(root, path) && !/(^|[\\/])(\.|node_modules)/.test(relative(root, path)) && !ignores(path);
    if (SAMPLE_ENDING.test(path)) return (isNear || followed.has(dirname(path))) && samples.isUsers(path);
    return followed.has(path) || (isNear && isSource(path));
  };
  const open = (folder: string, recursive = false): void => {
    if (watchers.has(folder) || kindOf(folder) !== "folder") return;
    const watcher = Deno.watchFs(folder, { recursive });
    const listening = (async (): Promise<void> => {
      for await (const { kind, paths } of watcher) {
        const saved = kind === "access" ? [] : paths.filter(isSave);
        if (saved.length === 0) continue;
        saved.forEach((path) => changed.add(path));
        current.abort();
        wake();
      }
    })();
    watchers.set(folder, { watcher, listening });
  };
  const follow = (paths: string[]): void => {
    for (const path of paths.filter(kindOf).map((path) => Deno.realPathSync(path))) {
      followed.add(SAMPLE_ENDING.test(path) ? dirname(path) : path);
      if (!isWhole || !isWithin(root, path)) open(dirname(path));
    }
  };

  try {
    open(root, isWhole);
    if (!isWhole) SAMPLE_FOLDERS.forEach((name) => open(join(root, name)));
    while (!stop.aborted) {
      const { signal } = current = new AbortController();
      const turn = { changed: [...changed].filter(kindOf), signal, follow };
      changed.clear();
      await samples.during(() => run(turn).catch((error) => signal.aborted ? undefined : Promise.reject(error)));
      if (signal.aborted) continue;
      await new Promise<void>((resolve) => wake = resolve);
      await settle();
    }
  } finally {
    for (const { watcher } of watchers.values()) watcher.close();
    await Promise.all(watchers.values().map(({ listening }) => listening));
  }
}

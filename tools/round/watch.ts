/** Running something again whenever a file is saved. */
import { basename, dirname, join, relative } from "@std/path";
import { kindOf } from "../base/files.ts";
import { commonFolders } from "../base/places.ts";
import { SAMPLE_FOLDERS } from "./samples.ts";
import { isProgram } from "./programs.ts";

/** An editor saves in several steps, which all come within this time. */
const SETTLING_MILLISECONDS = 40;

function matters(path: string, root: string): boolean {
  if (/(^|[\\/])(\.|node_modules)/.test(relative(root, path))) return false;
  // A solution may itself write such a file where it runs, and would then be started for ever.
  if (/\.(out|ans)$/.test(path)) return dirname(path) !== Deno.cwd();
  return isProgram(path) || /\.(in|h|hpp)$/.test(path) || basename(path) === "problem.json";
}

/** A home or temporary folder is too large to watch whole. */
function watcherOf(root: string): Deno.FsWatcher {
  if (!commonFolders().includes(root)) return Deno.watchFs(root);
  return Deno.watchFs([root, ...SAMPLE_FOLDERS.map((name) => join(root, name)).filter(kindOf)], { recursive: false });
}

/**
 * Calls `run` at once with no paths, and then with those that changed under `root`, until `stop` aborts. A change aborts
 * the call that is under way, which may then reject with its signal's reason.
 */
export async function watch(
  root: string,
  ignores: (path: string) => boolean,
  stop: AbortSignal,
  run: (changed: string[], signal: AbortSignal) => Promise<void>,
): Promise<void> {
  const watcher = watcherOf(root);
  const changed = new Set<string>();
  let current = new AbortController();
  let wake = (): void => {};
  stop.addEventListener("abort", () => (current.abort(), wake()));
  const listening = (async (): Promise<void> => {
    for await (const { kind, paths } of watcher) {
      const saved = kind === "access" ? [] : paths.filter((path) => matters(path, root) && !ignores(path));
      if (saved.length === 0) continue;
      saved.forEach((path) => changed.add(path));
      current.abort();
      wake();
    }
  })();
  try {
    while (!stop.aborted) {
      const paths = [...changed].filter(kindOf);
      changed.clear();
      const { signal } = current = new AbortController();
      await run(paths, signal).catch((error) => signal.aborted || Promise.reject(error));
      if (!signal.aborted) await new Promise<void>((resolve) => wake = resolve);
      await new Promise((resolve) => setTimeout(resolve, SETTLING_MILLISECONDS));
    }
  } finally {
    watcher.close();
    await listening;
  }
}

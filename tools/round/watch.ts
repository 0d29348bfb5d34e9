/** Running something again whenever a file is saved. */
import { basename, relative } from "@std/path";
import { kindOf } from "../base/files.ts";
import { isProgram } from "./programs.ts";

/** An editor saves in several steps, which all come within this time. */
const SETTLING_MILLISECONDS = 40;
const WATCHED_ENDINGS = /\.(in|out|ans|json|h|hpp)$/;

function matters(path: string, folders: string[]): boolean {
  const isHidden = (folder: string): boolean => /(^|[\\/])(\.[^.\\/]|node_modules)/.test(relative(folder, path));
  return (isProgram(path) || WATCHED_ENDINGS.test(path) ||
    basename(path).endsWith(".txt") && /[\\/](in|tests?)[\\/]/.test(path)) &&
    !folders.every(isHidden);
}

/**
 * Calls `run` at once with no paths, and then with those that changed under `folders`, until `stop` aborts. A change
 * aborts the call that is under way, which may then reject with its signal's reason.
 */
export async function watch(
  folders: string[],
  stop: AbortSignal,
  run: (changed: string[], signal: AbortSignal) => Promise<void>,
): Promise<void> {
  const watcher = Deno.watchFs(folders);
  const changed = new Set<string>();
  let current = new AbortController();
  let wake = (): void => {};
  stop.addEventListener("abort", () => (current.abort(), wake()));
  const listening = (async (): Promise<void> => {
    for await (const { kind, paths } of watcher) {
      const saved = kind === "access" ? [] : paths.filter((path) => matters(path, folders));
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

/** Work on files that an editor may save at any moment, and may then put back as they were. */
import { statSync } from "node:fs";
import { digest } from "./digest.ts";
import { UsageError } from "./errors.ts";
import { shown } from "./places.ts";

const MAX_ATTEMPTS = 5;

/** Differs after any save. The times show a save that was undone, and the content one within a tick of the clock. */
function stampOf(path: string): string {
  const stat = statSync(path, { throwIfNoEntry: false });
  return stat?.isFile() ? `${stat.ino} ${stat.mtimeMs} ${stat.ctimeMs} ${digest(Deno.readFileSync(path))}` : "";
}

/** The latest moment at which a file may have changed. A rename keeps `mtime`, and Deno rounds `ctime` down. */
function lastChange(path: string): number {
  return (statSync(path, { throwIfNoEntry: false })?.ctimeMs ?? Infinity) + 1000;
}

/** Tells whether files were saved during some work. Make it just before the work, with the files known so far. */
export class SaveWatch {
  #stamps = new Map<string, string>();
  #began = 0;
  #attempts = 0;

  constructor(paths: string[]) {
    this.#begin(paths);
  }

  /** Whether one of the files that the work read was saved meanwhile. If so, the watch begins anew. */
  mustRepeat(read: string[]): boolean {
    const saved = read.find((path) =>
      this.#stamps.has(path) ? stampOf(path) !== this.#stamps.get(path) : lastChange(path) >= this.#began
    );
    if (saved === undefined) return false;
    if (this.#attempts === MAX_ATTEMPTS) throw new UsageError(`${shown(saved)} keeps changing while it is built`);
    this.#begin(read);
    return true;
  }

  #begin(paths: string[]): void {
    this.#stamps = new Map(paths.map((path) => [path, stampOf(path)]));
    this.#began = Date.now();
    this.#attempts++;
  }
}

/** Does `work` on the files that `list` gives, and does it again if one of them was saved meanwhile. */
export async function whileUnchanged<T>(list: () => string[], work: (paths: string[]) => T | Promise<T>): Promise<T> {
  let paths = list();
  for (const watch = new SaveWatch(paths);; paths = list()) {
    const result = await work(paths);
    if (!watch.mustRepeat(paths)) return result;
  }
}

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

/** Does `work`, and does it again if one of the files that `list` gives was saved meanwhile. */
export async function whileUnchanged<T>(list: () => string[], work: (paths: string[]) => T | Promise<T>): Promise<T> {
  for (let attempt = 1;; attempt++) {
    const paths = list();
    const stamps = paths.map(stampOf);
    const result = await work(paths);
    const saved = paths.find((path, i) => stampOf(path) !== stamps[i]);
    if (saved === undefined) return result;
    if (attempt === MAX_ATTEMPTS) throw new UsageError(`${shown(saved)} keeps changing while it is built`);
  }
}

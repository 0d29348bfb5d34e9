/** The entries of the cache that can be made again, and are removed when they have gone unused. */
import { existsSync, lstatSync, rmSync, utimesSync, writeFileSync } from "node:fs";
import { ignoringErrors } from "./errors.ts";
import { entriesOf } from "./files.ts";
import { cachePath } from "./places.ts";

const DAY_MILLISECONDS = 24 * 3600 * 1000;
const KEPT_DAYS = 14;
/** Each kind's folder. The launcher makes `installed`, and a run that was cut off from its host leaves `shipped`. */
const KINDS = [
  "configs",
  "guesses",
  "installed",
  "native",
  "packages",
  "programs",
  "rules",
  "shipped",
  "translations",
  "views",
] as const;
/** `PODIUM_CACHE` may name a folder that also holds the user's files, so only a digest, a UUID or a version goes. */
const ENTRY_NAME = /^([\da-f-]{12,}(\.cpp|\.html|\.json)?|\d+\.\d+\.\d+\S*-\w+-\w+)$/;

function daysSinceUse(path: string): number {
  return (Date.now() - lstatSync(path).mtimeMs) / DAY_MILLISECONDS;
}

/** The path of the file or folder that a digest names, which is marked as used now. */
export function cacheEntry(kind: typeof KINDS[number], name: string): string {
  const path = cachePath(kind, name);
  ignoringErrors(() => utimesSync(path, new Date(), new Date()));
  return path;
}

/** Removes old entries, at most once a day. Rescued cases and the Python for Optuna are not entries. */
export function evictOldEntries(): void {
  ignoringErrors(() => {
    const stamp = cachePath("last-eviction");
    if (existsSync(stamp) && Math.abs(daysSinceUse(stamp)) < 1) return;
    writeFileSync(stamp, new Date().toISOString());
    for (const kind of KINDS) {
      for (const { name } of entriesOf(cachePath(kind)).filter(({ name }) => ENTRY_NAME.test(name))) {
        const path = cachePath(kind, name);
        ignoringErrors(() => daysSinceUse(path) > KEPT_DAYS && rmSync(path, { recursive: true }));
      }
    }
  });
}

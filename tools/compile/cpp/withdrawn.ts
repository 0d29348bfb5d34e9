/** The guesses that have failed in the runs of each entry file. Every later translation of it goes without them. */
import { cacheEntry } from "../../base/cache.ts";
import { digest } from "../../base/digest.ts";
import { kindOf, writeWhole } from "../../base/files.ts";

/** A program as it was built with some guesses. */
export interface Guessing<Build> {
  entry: string;
  /** For each place that it may report, the keys of the guesses there that could still be withdrawn. */
  guesses: Record<string, string[]>;
  /** Whether a failed guess ends it, because it has no second half. */
  isHalf?: boolean;
  /** Builds the same source without the guesses that have been withdrawn since. The `last` build has both halves. */
  again(last: boolean): Promise<Build>;
}

function recordOf(entry: string): string {
  return cacheEntry("guesses", `${digest(Deno.realPathSync(entry)).slice(0, 24)}.json`);
}

/** The keys of the guesses that have been withdrawn for the program at `entry`, in order. */
export function withdrawnFor(entry: string): Set<string> {
  const record = recordOf(entry);
  return new Set(kindOf(record) ? JSON.parse(Deno.readTextFileSync(record)) : []);
}

/** The `guesses` of a translation that was made without the `withdrawn` ones. */
export function openGuesses(guesses: Record<string, string[]>, withdrawn: Set<string>): Record<string, string[]> {
  return Object.fromEntries(
    Object.entries(guesses).map(([place, keys]) => [place, keys.filter((key) => !withdrawn.has(key))]),
  );
}

/** Adds to {@linkcode withdrawnFor}. */
export function withdraw(entry: string, keys: string[]): void {
  writeWhole(recordOf(entry), JSON.stringify([...withdrawnFor(entry).union(new Set(keys))].sort()));
}

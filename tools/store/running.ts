/** A run is locked for as long as a process works on it. */
import { join } from "@std/path";
import type { Location } from "./location.ts";
import { type Run, Store } from "./store.ts";

/** The lock file of the run with this key. */
export function lockPath({ folder }: Location, key: string): string {
  return join(folder, "running", key);
}

/** Whether some process is working on a run now. */
export function isRunning(location: Location, key: string): boolean {
  try {
    using file = Deno.openSync(lockPath(location, key));
    return !file.tryLockSync();
  } catch {
    return false;
  }
}

/** Whether a run is finished, and if not, why. */
export function stateOf(store: Store, run: Run): "finished" | "running" | "interrupted" {
  return run.done >= run.planned ? "finished" : isRunning(store.location, run.key) ? "running" : "interrupted";
}

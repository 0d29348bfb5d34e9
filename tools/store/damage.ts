import { messageOf, UsageError } from "../base/errors.ts";
import { shown } from "../base/places.ts";
import { locateStore } from "./location.ts";

/** A store whose file has been corrupted. */
export class DamagedStore extends UsageError {}

/** Whether SQLite threw this on finding its file corrupt. */
export function isCorruption(error: unknown): boolean {
  return /malformed|not a database/.test(messageOf(error));
}

/** The error for a store that gave `cause` when it was read. */
export function damaged(cause: unknown, file: string = locateStore().file): DamagedStore {
  return new DamagedStore(
    `${shown(file)}: the store is damaged (${messageOf(cause)}); restore a copy, or move it away to start a new one. ` +
      'Until then, "runs export RUN" may save runs that the damage has missed',
  );
}

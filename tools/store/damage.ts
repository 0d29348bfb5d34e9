import { dirname, join } from "@std/path";
import { messageOf, UsageError } from "../base/errors.ts";
import { shown } from "../base/places.ts";
import { shellWord } from "../base/shell.ts";
import { locateStore } from "./location.ts";

/** A store whose file has been corrupted. */
export class DamagedStore extends UsageError {}

/** Whether SQLite threw this on finding its file corrupt. */
export function isCorruption(error: unknown): boolean {
  return /malformed|not a database/.test(messageOf(error));
}

/** The error for a store that gave `cause` when it was read. */
export function damaged(cause: unknown, file: string = locateStore().file): DamagedStore {
  const [old, saved] = [file, join(dirname(file), "saved.sqlite")].map((path) => shellWord(shown(path)));
  return new DamagedStore(
    `${shown(file)}: the store is damaged (${
      messageOf(cause)
    }). Move it away to start a new one, or save what is left:\n` +
      `  sqlite3 ${old} .recover | sqlite3 ${saved}\nand put that file in its place`,
  );
}

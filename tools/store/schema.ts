import { DatabaseSync } from "node:sqlite";
import { pathToFileURL } from "node:url";
import { join } from "@std/path";
import { messageOf, UsageError } from "../base/errors.ts";
import { kindOf, namesIn } from "../base/files.ts";
import { shown } from "../base/places.ts";
import { claim, spareFolders } from "../base/spare_folders.ts";
import { damaged, isCorruption } from "./damage.ts";
import { isInstalled, type Location } from "./location.ts";
import { MIGRATIONS } from "./migrations.ts";

/** How long to wait for another process's write. */
const BUSY_MILLISECONDS = 10_000;

/** Runs `work` as one write: all of it happens, or none. */
export function transaction<T>(database: DatabaseSync, work: () => T): T {
  if (database.isTransaction) return work();
  database.exec("BEGIN IMMEDIATE");
  try {
    const value = work();
    database.exec("COMMIT");
    return value;
  } finally {
    if (database.isTransaction) database.exec("ROLLBACK");
  }
}

function versionOf(database: DatabaseSync, file: string): number {
  const version = database.prepare("PRAGMA user_version").get()!.user_version as number;
  if (version <= MIGRATIONS.length) return version;
  throw new UsageError(
    `${shown(file)}: the store has version ${version}, and this Podium reads up to version ${MIGRATIONS.length}; ` +
      "update Podium",
  );
}

/** SQLite does not wait for a lock when it changes the journal mode, as two first runs at once both try to. */
function useWriteAheadLog(database: DatabaseSync): void {
  for (const deadline = Date.now() + BUSY_MILLISECONDS;;) {
    try {
      return database.exec("PRAGMA auto_vacuum = INCREMENTAL; PRAGMA journal_mode = WAL");
    } catch (error) {
      if (!/locked|busy/.test(messageOf(error)) || Date.now() > deadline) throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 5 + 20 * Math.random());
    }
  }
}

/** Opens a store for writing, and creates it or brings it up to date. */
export function openWritable({ project, folder, file }: Location): DatabaseSync {
  if (isInstalled(folder)) throw new Error("it would lie inside Podium's installation; work in a folder of your own");
  Deno.mkdirSync(folder, { recursive: true });
  if (!kindOf(file)) {
    // PODIUM_STORE may name a folder that holds the user's own files too.
    const ignored = namesIn(folder).length === 0;
    if (ignored) Deno.writeTextFileSync(join(folder, ".gitignore"), "*\n");
  }
  const database = new DatabaseSync(file);
  try {
    // NORMAL loses nothing when a process dies; only a power cut can take the last few writes, and never the store.
    database.exec(`PRAGMA busy_timeout = ${BUSY_MILLISECONDS}; PRAGMA synchronous = NORMAL`);
    if (versionOf(database, file) === MIGRATIONS.length) return database;
    useWriteAheadLog(database);
    transaction(database, () => {
      for (const step of MIGRATIONS.slice(versionOf(database, file))) step(database, project);
      database.exec(`PRAGMA user_version = ${MIGRATIONS.length}`);
    });
    return database;
  } catch (error) {
    database.close();
    throw error;
  }
}

/** An older store that cannot be written is read from a copy that can be migrated. The copy has no name once open. */
function openCopy(location: Location): DatabaseSync {
  let failure: unknown;
  for (const spare of spareFolders("stores")) {
    using cleanUp = new DisposableStack();
    try {
      const folder = Deno.makeTempDirSync({ dir: claim(spare) });
      cleanUp.defer(() => Deno.removeSync(folder, { recursive: true }));
      const file = join(folder, "runs.sqlite");
      for (const ending of ["", "-wal"].filter((ending) => kindOf(location.file + ending))) {
        Deno.copyFileSync(location.file + ending, file + ending);
        Deno.chmodSync(file + ending, 0o600);
      }
      return openWritable({ ...location, folder, file });
    } catch (error) {
      failure ??= error;
    }
  }
  throw failure;
}

/** Opens a store that exists, even on a full disk or in a read-only folder. */
export function openReadable(location: Location): DatabaseSync {
  try {
    return openWritable(location);
  } catch (error) {
    if (error instanceof UsageError) throw error;
    if (isCorruption(error)) throw damaged(error, location.file);
    try {
      // An immutable database needs no lock file beside it.
      const database = new DatabaseSync(`${pathToFileURL(location.file).href}?immutable=1`, { readOnly: true });
      if (versionOf(database, location.file) === MIGRATIONS.length) return database;
      database.close();
      return openCopy(location);
    } catch (second) {
      if (second instanceof UsageError) throw second;
    }
    throw new UsageError(`${shown(location.file)}: cannot open the store: ${messageOf(error)}`);
  }
}

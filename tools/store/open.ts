import { messageOf, UsageError } from "../base/errors.ts";
import { shown } from "../base/places.ts";
import { locateStore } from "./location.ts";
import { recover } from "./rescue.ts";
import { openWritable } from "./schema.ts";
import { Store } from "./store.ts";

/** The project's store, with any rescued cases moved into it; `undefined` if there is none. */
export async function openStore(): Promise<Store | undefined> {
  const location = locateStore();
  await recover(location);
  return Store.open(location);
}

/** What to say when there are no runs. */
export function noRuns(): string {
  return `no runs are stored in ${shown(locateStore().folder)}; "judge --run" and "judge --solver" store them`;
}

/** Like {@linkcode openStore}, for a command that can do nothing without runs. */
export async function requireStore(): Promise<Store> {
  const store = await openStore();
  if (store) return store;
  throw new UsageError(noRuns());
}

/** Runs `change` on the project's store, which is made if need be. A failure to write is a usage error. */
export async function writing<T>(change: (store: Store) => T | Promise<T>): Promise<T> {
  const location = locateStore();
  try {
    using store = new Store(openWritable(location), location);
    return await change(store);
  } catch (error) {
    if (error instanceof UsageError) throw error;
    throw new UsageError(`cannot write to ${shown(location.file)}: ${messageOf(error)}`);
  }
}

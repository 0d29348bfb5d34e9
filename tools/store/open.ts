import { messageOf, UsageError } from "../base/errors.ts";
import { shown } from "../base/places.ts";
import { SystemFailure } from "../base/system_failure.ts";
import type { LoadedProblem } from "../problem/problem.ts";
import { locateStore, type Location } from "./location.ts";
import { refresh } from "./refresh.ts";
import { recover } from "./rescue.ts";
import { openWritable } from "./schema.ts";
import { Store } from "./store.ts";

/** A command that uses no score need not wait for answers to be scored again. */
interface OpenOptions {
  refreshed?: boolean;
}

/** The project's store, with any rescued cases moved into it and its scores up to date; `undefined` if there is none. */
export async function openStore({ refreshed = true }: OpenOptions = {}): Promise<Store | undefined> {
  const location = locateStore();
  await recover(location);
  using opened = new DisposableStack();
  const store = opened.use(Store.open(location));
  if (store && refreshed) await refresh(store);
  opened.move();
  return store;
}

/** Brings the scores of some problems up to date before a new run. A store that cannot be used never stops one. */
export async function prepareStore(location: Location, problems: LoadedProblem[]): Promise<void> {
  try {
    using store = Store.open(location);
    if (store) await refresh(store, problems);
  } catch (error) {
    // The recorder meets the same trouble, and reports it.
    if (!(error instanceof UsageError)) throw error;
  }
}

/** What to say when there are no runs. */
export function noRuns(): string {
  return `no runs are stored in ${shown(locateStore().folder)}; "judge --run" and "judge --solver" store them`;
}

/** Like {@linkcode openStore}, for a command that can do nothing without runs. */
export async function requireStore(options?: OpenOptions): Promise<Store> {
  const store = await openStore(options);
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
    if (error instanceof UsageError || error instanceof SystemFailure) throw error;
    throw new UsageError(`cannot write to ${shown(location.file)}: ${messageOf(error)}`);
  }
}

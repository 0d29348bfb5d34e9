/** Rescue files hold what a store could not take, one JSON line per write, until a store can. */
import { Buffer } from "node:buffer";
import { appendFileSync, createReadStream } from "node:fs";
import { createInterface } from "node:readline";
import { join } from "@std/path";
import { digest } from "../base/digest.ts";
import { UsageError } from "../base/errors.ts";
import { namesIn } from "../base/files.ts";
import { tryLock } from "../base/lock.ts";
import { shown } from "../base/places.ts";
import { claim, isOwn, spareFolders } from "../base/spare_folders.ts";
import { note } from "../base/terminal.ts";
import type { Location } from "./location.ts";
import { upgradedRun } from "./migrations.ts";
import { openWritable } from "./schema.ts";
import { Store } from "./store.ts";
import { addCase, addRun, type CaseDraft, type RunDraft, sealRun } from "./writes.ts";

const FORMAT = 3;
export const RESCUE_ENDING = ".rescue";

function encode(entry: { format: number; run: RunDraft } | { case: CaseDraft }): string {
  return JSON.stringify(entry, function (key, value): unknown {
    return this[key] instanceof Uint8Array ? { base64: Buffer.from(this[key]).toString("base64") } : value;
  }) + "\n";
}

function decode(line: string): { format?: number; run?: RunDraft; case?: CaseDraft } {
  try {
    const bytes = ["content", "answer"];
    return JSON.parse(
      line,
      (key, value) => bytes.includes(key) && value?.base64 !== undefined ? Buffer.from(value.base64, "base64") : value,
    );
  } catch {
    // The disk filled, or the writer was killed, in the middle of this line.
    return {};
  }
}

function prefixFor(location: Location): string {
  return digest(location.file).slice(0, 16);
}

/** The rescue file of one run. It moves on to the next spare folder when one fills. */
export class Rescue implements Disposable {
  readonly paths: string[] = [];
  readonly #folders = spareFolders("rescue");
  #open?: { path: string; lock?: Disposable };

  constructor(readonly location: Location, readonly run: RunDraft) {}

  /** Returns whether any folder could take the case. */
  add(draft: CaseDraft): boolean {
    for (; this.#folders.length > 0; this.#folders.shift(), this[Symbol.dispose]()) {
      try {
        if (!this.#open) {
          const name = `${prefixFor(this.location)}-${crypto.randomUUID().slice(0, 8)}${RESCUE_ENDING}`;
          const path = join(claim(this.#folders[0]), name);
          this.#open = { path, lock: tryLock(`${path}.lock`) };
          appendFileSync(path, encode({ format: FORMAT, run: this.run }));
        }
        appendFileSync(this.#open.path, encode({ case: draft }));
        if (!this.paths.includes(this.#open.path)) this.paths.push(this.#open.path);
        return true;
      } catch {
        continue;
      }
    }
    return false;
  }

  [Symbol.dispose](): void {
    this.#open?.lock?.[Symbol.dispose]();
    this.#open = undefined;
  }
}

/** Adds what a rescue file holds to a store, and returns the run's id if it held one. */
export async function absorb(store: Store, path: string): Promise<number | undefined> {
  let run: { id: number; key: string } | undefined;
  for await (const line of createInterface({ input: createReadStream(path) })) {
    const entry = decode(line);
    if (entry.format! > FORMAT) throw new UsageError(`${shown(path)}: written by a newer Podium; update Podium`);
    if (entry.format === 1 && entry.run?.plan) {
      const { plan, files, problem } = entry.run;
      Object.assign(entry.run, upgradedRun(plan, files, store.location.project, problem.place));
    }
    if (entry.run) run = { id: addRun(store, entry.run), key: entry.run.key };
    if (entry.case && run) addCase(store, run.key, entry.case);
  }
  if (run) sealRun(store, run.key);
  return run?.id;
}

/** Moves the rescue files that were meant for this store into it, if it can now take them. */
export async function recover(location: Location): Promise<void> {
  for (const folder of spareFolders("rescue").filter(isOwn)) {
    for (const name of namesIn(folder)) {
      if (!name.startsWith(prefixFor(location)) || !name.endsWith(RESCUE_ENDING)) continue;
      const path = join(folder, name);
      try {
        using lock = tryLock(`${path}.lock`);
        if (!lock) continue;
        using store = new Store(openWritable(location), location);
        const id = await absorb(store, path);
        for (const spent of [path, `${path}.lock`]) Deno.removeSync(spent);
        if (id !== undefined) note(`moved the rescued cases of run ${id} into the store`);
      } catch {
        note(`${path} holds rescued cases that the store cannot take yet`);
      }
    }
  }
}

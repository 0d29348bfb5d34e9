import { accessSync, constants } from "node:fs";
import { pathToFileURL } from "node:url";
import { dirname, join } from "@std/path";
import { ignoringErrors, messageOf, UsageError } from "../../base/errors.ts";
import { entriesOf, kindOf } from "../../base/files.ts";
import { tryLock } from "../../base/lock.ts";
import { upFrom } from "../../base/places.ts";
import { claim, spareFolders } from "../../base/spare_folders.ts";
import { handOver, type Layout } from "./hand_over.ts";
import { copyOf, type Snapshot } from "./snapshot.ts";

/** A folder far above the solver, such as /tmp, may be huge. Its entries are linked only if they are this few. */
const MAX_DISTANT_LINKS = 200;

/** Snapshots of solvers, written out to be run. What lay around their files, such as data, is reached through links. */
export class SnapshotCopy implements Disposable {
  readonly root: string;
  readonly #lock: Disposable;
  /** Absent until the copy is whole. */
  #layout?: Layout;

  /** Takes the first free slot under `base`: the next run clears what a killed one left, and caches see few paths. */
  private constructor(base: string) {
    for (let slot = 0;; slot++) {
      const lock = tryLock(join(base, `${slot}.lock`));
      if (!lock) continue;
      this.#lock = lock;
      this.root = join(base, `${slot}.copy`);
      if (kindOf(this.root)) Deno.removeSync(this.root, { recursive: true });
      break;
    }
  }

  static of(solvers: Snapshot[]): SnapshotCopy {
    let failure: unknown;
    for (const base of spareFolders("snapshots")) {
      let copy: SnapshotCopy | undefined;
      try {
        copy = new SnapshotCopy(claim(base));
        copy.#fill(solvers);
        return copy;
      } catch (error) {
        failure ??= error;
        copy?.[Symbol.dispose]();
      }
    }
    throw new UsageError(`cannot copy the solver (${messageOf(failure)}); set PODIUM_CACHE to a folder with room`);
  }

  /** `text` with the originals' paths in place of the copies'. */
  unmasked(text: string): string {
    return text.replaceAll(pathToFileURL(this.root).href, "file://").replaceAll(this.root, "");
  }

  #fill(solvers: Snapshot[]): void {
    const layout: Layout = { root: this.root, folders: new Set(), files: new Map(), links: new Set() };
    const files = solvers.flatMap(({ files }) => files);
    const starts = solvers.flatMap(({ command }) => command.kind === "command" ? command.folder : []);
    const near = new Set([...starts, ...files.map(({ path }) => dirname(path))]);
    for (const folder of near) {
      Deno.mkdirSync(copyOf(this.root, folder), { recursive: true });
      for (const above of upFrom(folder)) layout.folders.add(above);
    }
    for (const { path, content, executable } of files) {
      layout.files.set(path, content);
      Deno.writeFileSync(copyOf(this.root, path), content, { mode: executable ? 0o755 : 0o644 });
      // A folder mounted with `noexec` would make every case a runtime error.
      if (executable) accessSync(copyOf(this.root, path), constants.X_OK);
    }
    for (const folder of layout.folders) {
      const entries = entriesOf(folder);
      if (!near.has(folder) && entries.length > MAX_DISTANT_LINKS) continue;
      for (const { name, isDirectory } of entries) {
        const path = join(folder, name);
        if (layout.files.has(path) || layout.folders.has(path) || name === "__pycache__") continue;
        ignoringErrors(() => {
          Deno.symlinkSync(path, copyOf(this.root, path), { type: isDirectory ? "dir" : "file" });
          layout.links.add(path);
        });
      }
    }
    this.#layout = layout;
  }

  /** Hands over what the solver wrote beside itself, and removes the copy. */
  [Symbol.dispose](): void {
    if (this.#layout) handOver(this.#layout);
    ignoringErrors(() => Deno.removeSync(this.root, { recursive: true }));
    this.#lock[Symbol.dispose]();
  }
}

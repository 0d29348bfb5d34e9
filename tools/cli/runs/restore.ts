import { Buffer } from "node:buffer";
import { join } from "@std/path";
import { UsageError } from "../../base/errors.ts";
import { kindOf, readBytes, writeWhole } from "../../base/files.ts";
import { isWithin, shown } from "../../base/places.ts";
import { note } from "../../base/terminal.ts";
import { counted, printable } from "../../base/words.ts";
import { labelOf } from "../../store/find_runs.ts";
import type { Run, Store } from "../../store/store.ts";

const FILES_LISTED = 10;

/** `runs restore`: writes a run's sources under `folder`. With `force`, a file that differs is first put aside. */
export function restore(store: Store, run: Run, folder: string, force: boolean): void {
  const files = store.snapshot(run).flatMap((file) =>
    file.label === null ? [] : { ...file, label: file.label, path: join(folder, file.label) }
  )
    .filter(({ path }) => isWithin(folder, path));
  if (files.length === 0) throw new UsageError(`${labelOf(run)} has no source to restore`);
  const changed = files.filter(({ path, content }) => !kindOf(path) || Buffer.compare(readBytes(path), content) !== 0);
  const inTheWay = changed.filter(({ path }) => kindOf(path));
  if (inTheWay.length > 0 && !force) {
    const list = inTheWay.slice(0, FILES_LISTED).map(({ path }) => `\n  ${printable(shown(path))}`).join("");
    throw new UsageError(
      `nothing was restored: it would replace ${
        counted(inTheWay.length, "changed file")
      }; name another folder, or add --force${list}`,
    );
  }
  const aside = join(store.location.folder, "replaced", new Date().toISOString().replaceAll(":", "-"));
  for (const { path, label } of inTheWay) writeWhole(join(aside, label), readBytes(path));
  for (const { path, content, executable } of changed) {
    writeWhole(path, content);
    if (executable && Deno.build.os !== "windows") Deno.chmodSync(path, 0o755);
  }
  if (inTheWay.length > 0) note(`replaced ${counted(inTheWay.length, "file")}; the old text is in ${shown(aside)}`);
  note(`restored ${counted(files.length, "file")} of ${printable(labelOf(run))} in ${shown(folder)}`);
}

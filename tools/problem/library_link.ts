import { symlinkSync } from "node:fs";
import { join } from "@std/path";
import { kindOf } from "../base/files.ts";
import { PODIUM_ROOT } from "../base/places.ts";

/** A link to Podium's `lib/` in a problem folder. Through it a `deno.json` maps `podium/` without naming a machine. */
export const LIBRARY_LINK = ".podium-lib";

/** Points the link at this copy of Podium, if the folder's `deno.json` uses it. It then survives a clone or an upgrade. */
export function linkLibrary(folder: string): void {
  const [link, library] = [join(folder, LIBRARY_LINK), join(PODIUM_ROOT, "lib")];
  try {
    if (!Deno.readTextFileSync(join(folder, "deno.json")).includes(LIBRARY_LINK)) return;
    if (kindOf(link) && Deno.realPathSync(link) === Deno.realPathSync(library)) return;
    const entry = Array.from(Deno.readDirSync(folder)).find(({ name }) => name === LIBRARY_LINK);
    if (entry?.isSymlink) Deno.removeSync(link);
    // On Windows a junction needs no privilege; elsewhere the kind is ignored.
    symlinkSync(library, link, "junction");
  } catch {
    // Only editors and the folder's own tests use the link, so no command fails for it.
  }
}

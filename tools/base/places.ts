import { existsSync } from "node:fs";
import { homedir, tmpdir } from "node:os";
import { fileURLToPath } from "node:url";
import { isAbsolute, join, relative, resolve } from "@std/path";

/** The folder of Podium's own sources. Nothing is ever written into it. */
export const PODIUM_ROOT: string = resolve(fileURLToPath(new URL("../..", import.meta.url)));

/** A path in the user's cache folder, which may be deleted at any time. `PODIUM_CACHE` moves it. */
export function cachePath(...parts: string[]): string {
  const base = Deno.env.get("XDG_CACHE_HOME") || Deno.env.get("LOCALAPPDATA") || join(homedir(), ".cache");
  return resolve(Deno.env.get("PODIUM_CACHE") || join(base, "podium"), ...parts);
}

/** Whether `path` is `folder` or lies under it. */
export function isWithin(folder: string, path: string): boolean {
  const way = relative(folder, path);
  return !/^\.\.($|[\\/])/.test(way) && !isAbsolute(way);
}

/** `folder` and each folder above it, nearest first. */
export function* upFrom(folder: string): Generator<string> {
  for (let here = resolve(folder);; here = resolve(here, "..")) {
    yield here;
    if (here === resolve(here, "..")) return;
  }
}

/** A path as messages show it: relative if it lies under the current folder. */
export function shown(path: string): string {
  return isWithin(Deno.cwd(), path) ? relative(Deno.cwd(), path) || "." : path;
}

/** Folders that hold many projects rather than one. */
export function commonFolders(): string[] {
  return [homedir(), tmpdir(), resolve("/")].map((path) => existsSync(path) ? Deno.realPathSync(path) : path);
}

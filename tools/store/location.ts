import { join, relative, resolve } from "@std/path";
import { kindOf } from "../base/files.ts";
import { cachePath, commonFolders, isWithin, PODIUM_ROOT, upFrom } from "../base/places.ts";
import { isBuiltIn, isProblemFolder } from "../problem/folders.ts";
import type { LoadedProblem } from "../problem/problem.ts";

const STORE_FOLDER = ".podium";

/** Where a project keeps its runs. The folder and file may not exist yet. */
export interface Location {
  /** The user's project; stored paths are relative to it. */
  project: string;
  folder: string;
  file: string;
}

function projectAround(start: string): string {
  // A store or repository in one of these would swallow every project under it.
  const commons = commonFolders();
  const above = [...upFrom(start)].filter((folder) => folder === start || !commons.includes(folder));
  return above.find((folder) => kindOf(join(folder, STORE_FOLDER)) || kindOf(join(folder, ".git"))) ??
    above.find(isProblemFolder) ?? start;
}

/** The nearest `.podium` at or above `start`, or else the place for a new one. `PODIUM_STORE` names another folder. */
export function locateStore(start: string = Deno.cwd()): Location {
  const project = projectAround(start);
  const folder = resolve(Deno.env.get("PODIUM_STORE") || join(project, STORE_FOLDER));
  return { project, folder, file: join(folder, "runs.sqlite") };
}

/** Whether `folder` is part of an installed Podium, which the next update replaces. A checkout is not. */
export function isInstalled(folder: string): boolean {
  return /[\\/]node_modules[\\/](@[^\\/]+[\\/])?podium[^\\/]*[\\/]/.test(folder) ||
    (isWithin(cachePath(), PODIUM_ROOT) && isWithin(PODIUM_ROOT, folder));
}

/** What a store calls a problem: a built-in one's name, or else the path of its folder from the project. */
export function placeOf({ name, folder }: LoadedProblem, project: string): string {
  if (isBuiltIn(folder)) return name;
  return `./${relative(project, folder).replaceAll("\\", "/")}`;
}

/** The reverse of {@linkcode placeOf}: what to give `loadProblem`. */
export function sourceOf(place: string, project: string): string {
  return place.startsWith("./") ? resolve(project, place) : place;
}

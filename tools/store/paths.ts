/** Paths as a store keeps them: from a folder that is looked up again on reading, so that the folder may move. */
import { join, relative, resolve } from "@std/path";
import { cachePath, isWithin, PODIUM_ROOT } from "../base/places.ts";

/** The folders that stored paths start from. A built-in problem has no folder of its own. */
export interface Roots {
  project: string;
  problem?: string;
  podium: string;
  cache: string;
}

/** The roots of a problem at `place`, here and now. */
export function rootsOf(project: string, place: string): Roots {
  const problem = place.startsWith("./") ? resolve(project, place) : undefined;
  return { project, problem, podium: PODIUM_ROOT, cache: cachePath() };
}

/** `path` from the nearest root above it, as in `<problem>/solver.ts`. One under no root stays as it is. */
export function storedPath(path: string, roots: Roots): string {
  const [nearest] = Object.entries(roots).filter(([, root]) => root !== undefined && isWithin(root, path))
    .sort(([, a], [, b]) => b.length - a.length);
  return nearest ? `<${nearest[0]}>/${relative(nearest[1], path).replaceAll("\\", "/")}` : path;
}

/** The reverse of {@linkcode storedPath}. A relative path starts from the project. */
export function livePath(stored: string, roots: Roots): string {
  const [, name, rest] = /^<(project|problem|podium|cache)>\/(.*)$/s.exec(stored) ?? [];
  return resolve(roots.project, name ? join(roots[name as keyof Roots] ?? roots.project, rest) : stored);
}

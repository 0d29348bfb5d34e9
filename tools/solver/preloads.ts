/** Chooses the modules that run before a solver, to make Deno look like the judge's runtime. */
import { kindOf } from "../base/files.ts";
import { readText } from "../base/text.ts";
import { mayUseD8 } from "../compile/js/idioms.ts";
import { isAtCoderPackage } from "../problem/atcoder_packages.ts";

function importsAtCoderPackage(source: string): boolean {
  return source.matchAll(/\bfrom\s*["']([^"'\n]+)/g).some(([, specifier]) => isAtCoderPackage(specifier));
}

/** For each module, whether an entry file needs it. Most cost start-up time, so a solver gets only those. */
const PRELOADS: Record<string, (source: string) => boolean> = {
  "../problem/commonjs.ts": () => true,
  "./preload/packages.ts": importsAtCoderPackage,
  "./preload/fork.ts": (source) => /\bfork\(/.test(source) && source.includes("child_process"),
  "./preload/for_await.ts": (source) => /\bfor\s+await\b/.test(source),
  "./preload/dev_stdin.ts": (source) => /["'`](\.\/)?dev\/stdin/.test(source),
  "../compile/js/d8.ts": mayUseD8,
};

/** The flags of `deno run` that load what the program at `entry` needs. */
export function preloadFlags(entry: string): string[] {
  const source = kindOf(entry) === "file" ? readText(entry) : "";
  const names = Object.keys(PRELOADS).filter((name) => PRELOADS[name](source));
  return names.flatMap((name) => ["--preload", import.meta.resolve(name)]);
}

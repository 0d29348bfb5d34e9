/**
 * Which import map a user's code gets. Deno knows one map per process and takes it from the program it starts, so
 * Podium merges the user's map with its own and hands the result to whatever loads their code.
 *
 * @module
 */
import { pathToFileURL } from "node:url";
import { dirname, join, resolve } from "@std/path";
import { cacheEntry } from "../base/cache.ts";
import { digest } from "../base/digest.ts";
import { UsageError } from "../base/errors.ts";
import { kindOf, writeWhole } from "../base/files.ts";
import { readJson } from "../base/json.ts";
import { PODIUM_ROOT, shown, upFrom } from "../base/places.ts";
import { ATCODER_IMPORTS } from "./atcoder_packages.ts";
import { Relaunch } from "./relaunch.ts";

/** From a specifier, or a prefix that ends in `/`, to a `file:`, `npm:`, `node:` or other absolute specifier. */
export type Imports = Record<string, string>;

const CONFIG_NAMES = ["deno.json", "deno.jsonc", "package.json"];
/** Has Deno run a script as CommonJS, and find an import that leaves out its ending. */
const AS_NODE = ["detect-cjs", "sloppy-imports"];
/** The folders whose maps this process was started with. */
const LOADED_SCOPES = "PODIUM_SCOPES";

function importsIn(file: string): Imports {
  const config = readJson(file) as { imports?: Imports; importMap?: string; dependencies?: Imports };
  if (file.endsWith("package.json")) {
    const fromRegistry = Object.entries(config.dependencies ?? {}).filter(([, range]) => !/[:/]/.test(range));
    return Object.fromEntries(fromRegistry.map(([name, range]) => [name, `npm:${name}@${range}`]));
  }
  if (config.importMap && !config.imports) return importsIn(resolve(dirname(file), config.importMap));
  return Object.fromEntries(
    Object.entries(config.imports ?? {}).map(([name, target]) => {
      if (typeof target !== "string") throw new UsageError(`${shown(file)}: imports["${name}"] must be a string`);
      return [name, /^\.{0,2}\//.test(target) ? new URL(target, pathToFileURL(file)).href : target];
    }),
  );
}

function ownImports(): Imports {
  return importsIn(join(PODIUM_ROOT, "deno.json"));
}

/** The nearest folder with a map of the user's, and that map without the reserved `podium/…` names. */
function userScope(file: string): { folder: string; imports: Imports } | undefined {
  for (const folder of upFrom(dirname(file))) {
    if (folder === PODIUM_ROOT) return undefined;
    const configs = CONFIG_NAMES.map((name) => join(folder, name)).filter((path) => kindOf(path) === "file");
    if (configs.length === 0) continue;
    const entries = configs.reverse().flatMap((config) => Object.entries(importsIn(config)));
    return { folder, imports: Object.fromEntries(entries.filter(([name]) => !/^podium(\/|$)/.test(name))) };
  }
}

/** The map for the code in `file`: the user's nearest one over AtCoder's packages and Podium's own, but for `podium/…`. */
export function importsFor(file: string): Imports {
  return { ...ownImports(), ...ATCODER_IMPORTS, ...userScope(file)?.imports };
}

/**
 * When a map points into a folder with a `deno.json`, Deno lets that file overrule it there, even for `podium/…`.
 * It looks for a lower-case `file:`, and the scheme of a URL may have either case.
 */
function withoutDiscovery(_key: string, value: unknown): unknown {
  return typeof value === "string" ? value.replace(/^file:/, "FILE:") : value;
}

/** The path of a Deno configuration file with these maps. */
export function configWith(imports: Imports, scopes: Record<string, Imports> = {}): string {
  const text = JSON.stringify({ nodeModulesDir: "none", unstable: AS_NODE, imports, scopes }, withoutDiscovery);
  const path = join(cacheEntry("configs", digest(text).slice(0, 20)), "deno.json");
  if (!kindOf(path)) writeWhole(path, text);
  return path;
}

/** A configuration file under which `file` loads. Without a map of the user's it is Podium's own, which needs no cache. */
export function configFor(file: string): string {
  return userScope(file) ? configWith(importsFor(file)) : join(PODIUM_ROOT, "deno.json");
}

/** The flags that have a Deno command use `config`, in silence and without writing a lock file. */
export function denoFlags(config: string): string[] {
  return ["--quiet", "--no-lock", "--config", config];
}

/** Makes sure that `import(file)` works in this process. Call it before any side effect: it may throw `Relaunch`. */
export function requireImportsOf(file: string): void {
  const own = ownImports();
  const scope = userScope(file);
  if (!scope || Object.entries(scope.imports).every(([name, target]) => own[name] === target)) return;
  const url = (folder: string): string => pathToFileURL(join(folder, "/")).href;
  if (url(scope.folder) in loadedScopes) return;
  const scopes = { ...loadedScopes, [url(scope.folder)]: scope.imports, [url(PODIUM_ROOT)]: own };
  // At the top level as well, for modules that the user's map reaches outside its own folder.
  const imports = Object.assign({}, ...Object.values(scopes), own);
  throw new Relaunch(configWith(imports, scopes), { [LOADED_SCOPES]: JSON.stringify(scopes) });
}

const loadedScopes: Record<string, Imports> = JSON.parse(Deno.env.get(LOADED_SCOPES) ?? "{}");
Deno.env.delete(LOADED_SCOPES);

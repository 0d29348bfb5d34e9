/** Gives esbuild a program's modules as Deno would find them, under names that say nothing of this machine. */
import { isBuiltin } from "node:module";
import { fileURLToPath } from "node:url";
import { dirname, extname, join } from "@std/path";
import type { Loader, OnLoadResult, OnResolveArgs, OnResolveResult, Plugin, PluginBuild } from "esbuild";
import { digest } from "../../base/digest.ts";
import { messageOf } from "../../base/errors.ts";
import { kindOf } from "../../base/files.ts";
import { isWithin } from "../../base/places.ts";
import { readText } from "../../base/text.ts";
import { ATCODER_PACKAGES, isAtCoderPackage } from "../../problem/atcoder_packages.ts";
import { type Imports, importsFor } from "../../problem/imports.ts";
import { BAKED, importedFile, LIBRARY, moduleLabel, resolveImport, slashed } from "../modules.ts";
import { rewriteIdioms } from "./idioms.ts";
import { type Package, Packages, splitSpecifier } from "./packages.ts";
import { lacksModule, type Platform } from "./platforms.ts";

/** One file of a program. */
export interface Module {
  path: string;
  label: string;
  text: string;
  /** The folder of the npm package that it is part of. */
  packageFolder?: string;
}

/** The file that an import means. */
export interface Found extends Module {
  /** False if its package says that it need not run unless something of it is used. */
  hasSideEffects: boolean;
}

/** One import. */
type Request = Pick<OnResolveArgs, "path" | "kind">;

/** The specifier by which esbuild's own entry point names the program's. */
export const ENTRY = "podium:entry";
/** The same for the module that supplies `readline()` and `print()`. */
export const D8 = "podium:d8";

const NAMESPACE = "podium-module";
/** What makes a module's name unique inside esbuild, before its label. */
const NAME_PREFIX = new RegExp(`${NAMESPACE}:[\\da-f]{12}/src/`, "g");
const LOADERS: Record<string, Loader> = { ".ts": "ts", ".mts": "ts", ".cts": "ts", ".json": "json" };
const INSTALLED_PACKAGE = /.*[\\/]node_modules[\\/](@[^\\/]+[\\/])?[^\\/]+/;
/** Marks a question that this plugin asks of esbuild's own resolver. */
const ASKED_BY_US = "asked by us";

/** `code` with each module called by its label alone. */
export function withPlainLabels(code: string): string {
  return code.replace(NAME_PREFIX, "");
}

/** One of Podium's own modules, whose manual would take up a judge's size limit. Its lines keep their numbers. */
function withoutDocComments(text: string): string {
  return text.replace(/^ *\/\*\*[^]*?\*\//gm, (comment) => comment.replace(/.+/g, ""));
}

/** Whether an import names one of AtCoder's packages, and the import map does not make it another major version. */
function isJudgesOwn(written: string, mapped: string): boolean {
  const { name } = splitSpecifier(mapped);
  if (!isAtCoderPackage(written) || !written.startsWith(name) || !isAtCoderPackage(name)) return false;
  const major = /^npm:[^@]+@\D*(\d+)/.exec(mapped)?.[1];
  return major === undefined || major === ATCODER_PACKAGES[name].split(".")[0];
}

/** The modules of one program. */
export class ModuleLoader implements Plugin {
  readonly name = "podium";
  /** The packages that are left for the judge to supply. */
  readonly external = new Set<string>();
  /** By the name that esbuild uses in messages, source maps and sizes. */
  readonly #modules = new Map<string, Module>();
  readonly #packages = new Packages();
  readonly #imports: Imports;
  readonly #entry: string;
  readonly #platform: Platform;
  /** Texts to use in place of files. */
  readonly #texts: Map<string, string>;

  constructor(entry: string, contents: string | undefined, platform: Platform, baked: Record<string, string>) {
    this.#entry = entry;
    this.#platform = platform;
    this.#imports = importsFor(entry);
    this.#texts = new Map([[BAKED, `export const BAKED = ${JSON.stringify(baked)};`]]);
    if (contents !== undefined) this.#texts.set(entry, contents);
  }

  /** The module that esbuild calls `name`. */
  module(name: string): Module | undefined {
    return this.#modules.get(name);
  }

  /** The text of the entry. */
  entryText(): string {
    return this.#texts.get(this.#entry) ?? readText(this.#entry);
  }

  /** The paths of all the modules met so far. */
  paths(): string[] {
    return [...this.#modules.values()].map(({ path }) => path);
  }

  /** The plugin proper; esbuild refuses an object with any other keys. */
  readonly setup = (build: PluginBuild): void => {
    build.onResolve({ filter: /^/ }, (request) => {
      if (request.pluginData === ASKED_BY_US) return undefined;
      if (request.path === ENTRY) return this.#add(this.#entry);
      if (request.path === D8) return this.#add(fileURLToPath(import.meta.resolve("./d8.ts")));
      const importer = this.module(`${NAMESPACE}:${request.importer}`)!.path;
      return this.#resolve(build, request, importer).catch((error) => ({
        errors: [{ text: `cannot import "${request.path}": ${messageOf(error)}` }],
      }));
    });
    build.onLoad({ filter: /^/, namespace: NAMESPACE }, ({ path, with: { type } }) => this.#load(path, type));
  };

  /** Resolves one import of the file `importer`, which must not name a built-in module, outside a build. */
  async find(build: PluginBuild, request: Request, importer: string): Promise<Found> {
    const { path, sideEffects = true } = await this.#resolve(build, request, importer);
    return { ...this.module(`${NAMESPACE}:${path}`)!, hasSideEffects: sideEffects };
  }

  async #resolve(build: PluginBuild, request: Request, importer: string): Promise<OnResolveResult> {
    const owner = this.#packages.holding(importer);
    // Packages are written for Node's rules, which are esbuild's too.
    const search = async (path: string, resolveDir: string): Promise<OnResolveResult> => {
      const found = await build.resolve(path, { kind: request.kind, resolveDir, pluginData: ASKED_BY_US });
      if (found.errors.length > 0) throw new Error("it is not in the import map, nor in a package that is installed");
      return { ...this.#add(found.path), sideEffects: found.sideEffects };
    };
    const inside = (holder: Package, subpath: string): Promise<OnResolveResult> =>
      search(holder.name + subpath, holder.localPath).catch(() => search(`.${subpath || "/"}`, holder.localPath));

    const byNodeRules = owner || /[\\/]node_modules[\\/]/.test(importer);
    const { path, specifier } = byNodeRules
      ? { path: undefined, specifier: request.path }
      : resolveImport(request.path, importer, this.#importsOf(importer));
    if (path !== undefined) {
      const file = importedFile(path);
      if (!file) throw new Error("no such file");
      return this.#add(file);
    }
    if (isBuiltin(specifier)) {
      const name = specifier.replace(/^node:/, "");
      if (lacksModule(this.#platform, name)) throw new Error(`${this.#platform.runtime} has no such module`);
      // Old versions of Node take the prefix in `import()` only, and some modules have no name without it.
      return { external: true, path: request.kind === "dynamic-import" || !isBuiltin(name) ? `node:${name}` : name };
    }
    const { name, subpath } = splitSpecifier(specifier);
    if (this.#platform.hasPackages && !byNodeRules && isJudgesOwn(request.path, specifier)) {
      this.external.add(name);
      return { external: true, path: request.path };
    }
    if (specifier.startsWith("npm:")) return inside(await this.#packages.fetch(specifier, importer), subpath);
    if (/^[a-z]+:/.test(specifier)) throw new Error("only files and npm: packages are bundled; save a copy of it");
    const dependency = owner && this.#packages.dependency(owner, name);
    return dependency ? inside(dependency, subpath) : search(specifier, dirname(importer));
  }

  /** Podium's own code keeps Podium's map, whatever the user's says. */
  #importsOf(importer: string): Imports {
    return isWithin(LIBRARY, importer) ? importsFor(importer) : this.#imports;
  }

  #add(path: string): OnResolveResult {
    const owner = this.#packages.holding(path);
    const label = owner
      ? `npm/${owner.name}@${owner.version}/${slashed(owner.localPath, path)}`
      : INSTALLED_PACKAGE.test(path)
      ? `npm/${path.split(/[\\/]node_modules[\\/]/).at(-1)!.replaceAll("\\", "/")}`
      : moduleLabel(path, this.#entry);
    const name = `${digest(path).slice(0, 12)}/src/${label}`;
    if (!this.#modules.has(`${NAMESPACE}:${name}`)) {
      const text = this.#texts.get(path) ?? readText(path);
      const packageFolder = [owner?.localPath, INSTALLED_PACKAGE.exec(path)?.[0]]
        .find((folder) => folder && kindOf(join(folder, "package.json")));
      this.#modules.set(`${NAMESPACE}:${name}`, { path, label, text, packageFolder });
    }
    return { path: name, namespace: NAMESPACE };
  }

  async #load(name: string, type: string | undefined): Promise<OnLoadResult> {
    const { path, text } = this.module(`${NAMESPACE}:${name}`)!;
    if (type === "text") return { contents: text, loader: "text" };
    const isUsers = !this.#packages.holding(path) && !isWithin(LIBRARY, path) && extname(path) !== ".json";
    const options = { isEntry: path === this.#entry, onWindows: this.#platform.windows ?? false };
    const kept = isWithin(LIBRARY, path) ? withoutDocComments(text) : text;
    const contents = isUsers || options.isEntry ? await rewriteIdioms(kept, options) : kept;
    // Given a real folder, esbuild would search it for every file that a computed import might mean.
    return { contents, loader: LOADERS[extname(path)] ?? "js", resolveDir: join(path, "nowhere") };
  }
}

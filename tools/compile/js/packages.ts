/** Finds npm packages in Deno's own cache, where there is no `node_modules` for esbuild to search. */
import { sep } from "node:path";
import { dirname, join } from "@std/path";
import { kindOf } from "../../base/files.ts";
import { readJson } from "../../base/json.ts";
import { upFrom } from "../../base/places.ts";
import { tempFolder } from "../../base/temp_folder.ts";
import { decodeText } from "../../base/text.ts";

/** An npm package on this machine, as `deno info` describes it. */
export interface Package {
  name: string;
  version: string;
  localPath: string;
  /** As `name@version`. */
  dependencies: string[];
}

/** Splits `npm:@scope/name@1/sub` or `name/sub` into the package's name, and the rest of the path with its slash. */
export function splitSpecifier(specifier: string): { name: string; subpath: string } {
  const [, name, subpath] = /^(?:npm:\/?)?(@?[^@/]*(?:(?<=@[^@/]*)\/[^@/]*)?)(?:@[^/]*)?(.*)$/.exec(specifier)!;
  return { name, subpath };
}

/** The name, version and licence of the package in `folder`. */
export function creditFor(folder: string): string {
  const { name, version, license } = readJson(join(folder, "package.json"));
  // Old packages give an object.
  return `${name} ${version} (${Object(license).type ?? license ?? "no licence given"})`;
}

/** The packages that one build has met. */
export class Packages {
  readonly #byId = new Map<string, Package>();
  readonly #asked = new Map<string, Promise<Package>>();

  /** The package for an `npm:` specifier, downloaded if need be, in the version that the importer's lock file pins. */
  fetch(specifier: string, importer: string): Promise<Package> {
    const lock = [...upFrom(dirname(importer))].map((folder) => join(folder, "deno.lock")).find(kindOf);
    const key = `${specifier} ${lock}`;
    if (!this.#asked.has(key)) this.#asked.set(key, this.#ask(specifier, lock));
    return this.#asked.get(key)!;
  }

  /** The package that holds a file, given by its real path. */
  holding(path: string): Package | undefined {
    return this.#byId.values().find(({ localPath }) => path.startsWith(localPath + sep));
  }

  /** The package that `name` means inside `owner`. */
  dependency(owner: Package, name: string): Package | undefined {
    return [owner, ...owner.dependencies.map((id) => this.#byId.get(id))].find((other) => other?.name === name);
  }

  async #ask(specifier: string, lock: string | undefined): Promise<Package> {
    using folder = tempFolder();
    const copy = join(folder.path, "deno.lock");
    // Deno may add to a lock file, so it gets a copy.
    if (lock) await Deno.copyFile(lock, copy);
    const { stdout, stderr, success } = await new Deno.Command(Deno.execPath(), {
      args: ["info", "--json", "--no-config", "--node-modules-dir=none", "--lock", copy, specifier],
      env: { NO_COLOR: "1", DENO_NO_PACKAGE_JSON: "1" },
    }).output();

    const { modules = [], npmPackages = {} } = success ? JSON.parse(decodeText(stdout)) : {};
    for (const [id, found] of Object.entries<Package>(npmPackages)) {
      if (kindOf(found.localPath)) this.#byId.set(id, { ...found, localPath: Deno.realPathSync(found.localPath) });
    }
    const found = this.#byId.get(modules[0]?.npmPackage);
    if (found) return found;
    throw new Error(modules[0]?.error ?? /^error: (.*)/m.exec(decodeText(stderr))?.[1] ?? "Deno could not fetch it");
  }
}

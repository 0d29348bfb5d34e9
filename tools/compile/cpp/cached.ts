/** Translates a program once. A hit loads nothing of the translator. */
import { readdirSync, statSync } from "node:fs";
import { isDeepStrictEqual } from "node:util";
import { dirname, join } from "@std/path";
import { cacheEntry } from "../../base/cache.ts";
import { digest } from "../../base/digest.ts";
import { kindOf, writeWhole } from "../../base/files.ts";
import { upFrom } from "../../base/places.ts";
import { readText } from "../../base/text.ts";
import { lookUp } from "../modules.ts";
import type { CppOptions, Translation } from "./translate.ts";

let translatorStamp: string | undefined;

/** Differs whenever one of the translator's files does. It is taken once, as they are loaded once. */
function stampOfTranslator(): string {
  const root = dirname(import.meta.dirname!);
  const stampOf = (name: string): string => {
    const { size, mtimeMs, ctimeMs } = statSync(join(root, name));
    return `${name} ${size} ${mtimeMs} ${ctimeMs}`;
  };
  return translatorStamp ??= digest(
    readdirSync(root, { recursive: true, encoding: "utf8" }).sort().map(stampOf).join(),
  );
}

/** The files that choose the versions of packages, and each package's own, which chooses among its files. */
function manifestsFor({ paths }: Translation): string[] {
  const folders = new Set(paths.flatMap((path) => [...upFrom(dirname(path))]));
  const names = ["deno.lock", "package.json", "package-lock.json"];
  return [...folders].flatMap((folder) => names.map((name) => join(folder, name))).filter(kindOf)
    .map((path) => `${path} ${digest(Deno.readFileSync(path))}`);
}

function isCurrent({ ingredients }: Translation, entry: string, given: Record<string, string> = {}): boolean {
  const textOf = (path: string): string | undefined => kindOf(path) === "file" ? readText(path) : undefined;
  return Object.entries(ingredients.texts).every(([path, text]) => (given[path] ?? textOf(path)) === text) &&
    ingredients.imports.every(({ written, importer, meaning }) =>
      JSON.stringify(lookUp(written, importer, entry)) === JSON.stringify(meaning)
    );
}

/** As `translate`, for the real path of an entry. */
export async function cachedTranslation(entry: string, options: CppOptions): Promise<Translation> {
  const { texts, withdrawn = [], ...rest } = options;
  // The entry's text is in the key, so that undoing an edit finds the translation from before it.
  const key = [stampOfTranslator(), entry, texts?.[entry] ?? readText(entry), [...withdrawn], rest];
  const record = cacheEntry("translations", `${digest(JSON.stringify(key)).slice(0, 24)}.json`);
  if (kindOf(record)) {
    const { translation, manifests } = JSON.parse(Deno.readTextFileSync(record));
    if (isCurrent(translation, entry, texts) && isDeepStrictEqual(manifests, manifestsFor(translation))) {
      return translation;
    }
  }
  // Named by URL, or Deno would load TypeScript for a hit too.
  const { translate }: typeof import("./translate.ts") = await import(import.meta.resolve("./translate.ts"));
  const translation = await translate(entry, options);
  // What has a note may lack a package that is yet to be installed.
  if (!translation.notes.some((note) => note.includes("cannot import"))) {
    writeWhole(record, JSON.stringify({ translation, manifests: manifestsFor(translation) }));
  }
  return translation;
}

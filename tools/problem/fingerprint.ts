/** A fingerprint changes whenever a problem might score an answer differently. It is the same in any folder. */
import { dirname, resolve } from "@std/path";
import { cacheEntry } from "../base/cache.ts";
import { digest } from "../base/digest.ts";
import { ignoringErrors } from "../base/errors.ts";
import { kindOf, writeWhole } from "../base/files.ts";
import { readJson } from "../base/json.ts";
import { readText } from "../base/text.ts";
import { configFor } from "./imports.ts";
import { modulesOf } from "./modules.ts";
import { isScript } from "./paths.ts";

/** The keys of a `problem.json` that have no say in a score. */
const IDLE_KEYS = ["limits", "solvers", "submission", "features", "target", "url", "toolSeconds", "gen", "generator"];

function fingerprintOf(parts: string[]): string {
  return digest(parts.sort().join()).slice(0, 16);
}

/** The fingerprint of a module and all that it imports. The cache spares asking Deno for them while none has changed. */
export function moduleFingerprint(entry: string): string {
  const of = (files: string[]): string =>
    fingerprintOf(files.map((file) => kindOf(file) ? digest(readText(file)) : ""));
  const config = configFor(entry);
  const record = cacheEntry("rules", `${digest(`${entry}\n${config}`).slice(0, 20)}.json`);
  try {
    const known = readJson(record) as { files: string[]; fingerprint: string };
    if (of(known.files) === known.fingerprint) return known.fingerprint;
  } catch {
    // There is no record yet.
  }
  const files = modulesOf(entry, config);
  const fingerprint = of(files);
  ignoringErrors(() => writeWhole(record, JSON.stringify({ files, fingerprint })));
  return fingerprint;
}

/**
 * The fingerprint of a `problem.json`: its settings, and the content of the programs that they name. The words of a
 * tester that `makesInputs` are left out, since they decide which case it is.
 */
export function settingsFingerprint(file: string, settings: Record<string, unknown>, makesInputs: boolean): string {
  const parts = Object.entries(settings).filter(([key]) => !IDLE_KEYS.includes(key)).flatMap(([key, value]) => {
    const paths = [value].flat().flatMap((word) => [`${word}`, `${word}.exe`]).map((word) =>
      resolve(dirname(file), word)
    );
    const contents = paths.filter((path) => kindOf(path) && Deno.statSync(path).isFile).map((path) =>
      isScript(path) ? moduleFingerprint(path) : digest(Deno.readFileSync(path))
    );
    return JSON.stringify([key, makesInputs && key === "tester" ? null : value, contents]);
  });
  return fingerprintOf(parts);
}

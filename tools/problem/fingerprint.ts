/** A fingerprint changes whenever a problem might score an answer differently. It is the same in any folder. */
import { dirname, join, resolve } from "@std/path";
import { cacheEntry } from "../base/cache.ts";
import { digest } from "../base/digest.ts";
import { ignoringErrors } from "../base/errors.ts";
import { kindOf, writeWhole } from "../base/files.ts";
import { readJson } from "../base/json.ts";
import { isWithin, PODIUM_ROOT } from "../base/places.ts";
import { readText } from "../base/text.ts";
import { dataNamedIn, dependenciesOf } from "./dependencies.ts";
import { configFor } from "./imports.ts";
import { modulesOf } from "./modules.ts";
import { isScript } from "./paths.ts";
import { isSourceFile } from "./source_files.ts";

/** The keys of a `problem.json` that have no say in a score. */
const IDLE_KEYS = ["limits", "solvers", "submission", "features", "target", "url", "toolSeconds", "gen", "generator"];
/** The keys whose programs may use further files. */
const PROGRAM_KEYS = ["checker", "interactor", "validator", "solution", "vis", "tester"];

function fingerprintOf(parts: string[]): string {
  return digest(parts.sort().join()).slice(0, 16);
}

function contentOf(path: string): string {
  return isScript(path) ? moduleFingerprint(path) : digest(Deno.readFileSync(path));
}

function textFingerprint(files: string[]): string {
  return fingerprintOf(files.map((file) => kindOf(file) ? digest(readText(file)) : ""));
}

/** A module and all that it imports. The cache spares asking Deno for them while none has changed. */
function modulesBehind(entry: string): string[] {
  const config = configFor(entry);
  const record = cacheEntry("rules", `${digest(`${entry}\n${config}`).slice(0, 20)}.json`);
  try {
    const known = readJson(record) as { files: string[]; fingerprint: string };
    if (textFingerprint(known.files) === known.fingerprint) return known.files;
  } catch {
    // There is no record yet.
  }
  const files = modulesOf(entry, config);
  ignoringErrors(() => writeWhole(record, JSON.stringify({ files, fingerprint: textFingerprint(files) })));
  return files;
}

/** The fingerprint of a module, all that it imports, and the data files that those name. */
export function moduleFingerprint(entry: string): string {
  const modules = modulesBehind(entry);
  const data = modules.filter((path) => kindOf(path) && !isWithin(join(PODIUM_ROOT, "lib"), path))
    .flatMap((path) => dataNamedIn(readText(path), [dirname(path), dirname(entry)]))
    // The solvers are named too.
    .filter((path) => !isSourceFile(path) && !modules.includes(path));
  const code = textFingerprint(modules);
  return data.length === 0 ? code : fingerprintOf([code, ...[...new Set(data)].map(contentOf)]);
}

/**
 * The fingerprint of a `problem.json`: its settings, the programs that they name, and the files that those use. The
 * words of a tester that `makesInputs` are left out, since they decide which case it is.
 */
export function settingsFingerprint(file: string, settings: Record<string, unknown>, makesInputs: boolean): string {
  const parts = Object.entries(settings).filter(([key]) => !IDLE_KEYS.includes(key)).flatMap(([key, value]) => {
    const paths = [value].flat().flatMap((word) => [`${word}`, `${word}.exe`]).map((word) =>
      resolve(dirname(file), word)
    );
    const named = paths.filter((path) => kindOf(path) && Deno.statSync(path).isFile);
    const used = PROGRAM_KEYS.includes(key) ? dependenciesOf([value].flat() as string[], dirname(file)) : [];
    const contents = [...named.map(contentOf), ...used.filter((path) => !named.includes(path)).map(contentOf).sort()];
    return JSON.stringify([key, makesInputs && key === "tester" ? null : value, contents]);
  });
  return fingerprintOf(parts);
}

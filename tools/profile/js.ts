/** Samples a solver in Deno, with V8's own profiler. */
import { SourceMap } from "node:module";
import { fileURLToPath } from "node:url";
import { join } from "@std/path";
import { kindOf } from "../base/files.ts";
import { isWithin, PODIUM_ROOT } from "../base/places.ts";
import { tempFolder } from "../base/temp_folder.ts";
import { decodeText } from "../base/text.ts";
import { denoProgram } from "../solver/program.ts";
import type { Sampler, Site } from "./sample.ts";
import { type Position, ticksIn } from "./v8_log.ts";

const V8_FLAGS = "--prof,--log-source-code,--log-source-position,--no-logfile-per-isolate";

/** V8 runs what Deno makes of a TypeScript file, whose lines differ. A JavaScript file runs as it is, and has no map. */
function sourceMapOf(path: string): SourceMap | undefined {
  if (/\.[cm]?js$/.test(path)) return undefined;
  const args = ["transpile", "--no-config", "--source-map", "inline", path];
  const code = decodeText(new Deno.Command(Deno.execPath(), { args }).outputSync().stdout);
  const map = /base64,(\S+)\s*$/.exec(code)?.[1];
  return map === undefined ? undefined : new SourceMap(JSON.parse(atob(map)));
}

export const sample: Sampler = async (entry, { run }) => {
  using folder = tempFolder();
  const log = join(folder.path, "v8.log");
  const program = denoProgram(entry);
  const execution = await run({
    ...program,
    argv: program.argv.toSpliced(2, 0, `--v8-flags=${V8_FLAGS},--logfile=${log}`),
  });
  const maps = new Map<string, SourceMap | undefined>();

  function sitesOf({ url, line, column }: Position): Site[] {
    const path = fileURLToPath(url);
    // The preloaded modules are part of the runtime.
    if (isWithin(join(PODIUM_ROOT, "tools"), path)) return [];
    if (!maps.has(path)) maps.set(path, sourceMapOf(path));
    const mapped = maps.get(path)?.findEntry(line, column);
    return [{ path, line: 1 + (mapped && "originalLine" in mapped ? mapped.originalLine : line) }];
  }

  const ticks = ticksIn(kindOf(log) ? Deno.readTextFileSync(log) : "");
  return {
    execution,
    samples: ticks.map(({ stack, isCollecting }) => ({ stack: stack.flatMap(sitesOf), isCollecting })),
  };
};

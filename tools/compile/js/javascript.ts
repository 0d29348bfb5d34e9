import { SourceMap } from "node:module";
import { join } from "@std/path";
import { type AnyNode, parse, tokenizer } from "acorn";
import * as esbuild from "esbuild";
import { type Diagnostic, Refusal, refusalFor } from "../refusal.ts";
import { usesD8 } from "./idioms.ts";
import { D8, ENTRY, type Module, ModuleLoader, withPlainLabels } from "./loader.ts";
import { creditFor } from "./packages.ts";
import { type Platform, PLATFORMS } from "./platforms.ts";
import { asScript, isDead } from "./script.ts";
import { holdEsbuild } from "./service.ts";
import { stacksFor } from "./stack.ts";
import { COMPUTED_IMPORT, survey } from "./survey.ts";
import { inThread } from "./thread.ts";
import { windowsPolyfills } from "./windows.ts";

/** How to make a program's JavaScript. */
export interface JavaScriptOptions {
  platform: keyof typeof PLATFORMS;
  minify?: boolean;
  /** Values for settings that the environment does not give, by their name without `PODIUM_`. */
  baked?: Record<string, string>;
}

/** A whole program as one script. */
export interface JavaScript {
  code: string;
  /** The bytes that each module takes up before minifying, by its label. */
  sizes: Map<string, number>;
  /** The files that were read. */
  paths: string[];
  /** The npm packages that it still imports, because the judge has them. */
  packages: string[];
  /** Each npm package inside it, with its version and licence. */
  credits: string[];
  /** The megabytes of stack that it makes for itself at first, or 0. */
  stack: number;
}

/**
 * One script that holds a program and all it imports, and that imports only Node's built-ins (nothing, for `browser`).
 * The entry is a file, or text that is taken to lie in `folder`. Throws a `Refusal` with file and line for what the
 * platform cannot run.
 */
export async function toJavaScript(
  entry: string | { contents: string; folder: string },
  { platform: name, minify = false, baked = {} }: JavaScriptOptions,
): Promise<JavaScript> {
  const platform: Platform = PLATFORMS[name];
  const loader = typeof entry === "string"
    ? new ModuleLoader(Deno.realPathSync(entry), undefined, platform, baked)
    : new ModuleLoader(join(Deno.realPathSync(entry.folder), "<entry>.ts"), entry.contents, platform, baked);
  await using _esbuild = holdEsbuild();
  let linked = await link(loader, platform, false);
  // Keeping names costs a call for each function that is made, so only a program that reads them pays for it.
  if (linked.readsNames) linked = await link(loader, platform, true);
  const code = minify ? (await esbuild.transform(linked.code, { ...syntaxOf(platform), minify })).code : linked.code;
  return {
    code,
    sizes: linked.sizes,
    paths: loader.paths(),
    packages: [...loader.external].sort(),
    credits: linked.credits,
    stack: linked.stack,
  };
}

function syntaxOf({ syntax, ascii }: Platform): esbuild.CommonOptions {
  return { target: syntax, charset: ascii ? "ascii" : "utf8", logLevel: "silent", legalComments: "inline" };
}

async function link(
  loader: ModuleLoader,
  platform: Platform,
  keepNames: boolean,
): Promise<Omit<JavaScript, "paths" | "packages"> & { readsNames: boolean }> {
  const inBrowser = platform === PLATFORMS.browser;
  const needsD8 = !inBrowser && await usesD8(loader.entryText());
  const { outputFiles: [map, output], metafile } = await esbuild.build({
    ...syntaxOf(platform),
    // Importing the entry, rather than starting from it, drops what it exports for its tests.
    stdin: { contents: `${needsD8 ? `import "${D8}";` : ""} import "${ENTRY}";` },
    plugins: [{ name: loader.name, setup: loader.setup }],
    platform: inBrowser ? "browser" : "node",
    mainFields: inBrowser ? undefined : ["module", "main"],
    format: "esm",
    // Old engines lack only the newest Unicode properties, for which esbuild would refuse them all.
    supported: { "top-level-await": true, "regexp-unicode-property-escapes": true },
    define: { "import.meta.main": "false" },
    logOverride: { "unsupported-regexp": "error", "unsupported-require-call": "error" },
    // As in Deno, parameter properties are then set before other fields.
    tsconfigRaw: { compilerOptions: { useDefineForClassFields: false } },
    keepNames,
    bundle: true,
    sourcemap: "external",
    sourcesContent: false,
    metafile: true,
    outfile: "bundle.js",
    write: false,
  }).catch((failure) => Promise.reject(explain(failure, loader)));

  const sourceMap = new SourceMap(JSON.parse(map.text));
  const lines = new Map<Module, string[]>();
  const origin = ({ loc }: AnyNode): { module?: Module; line: number; column: number } => {
    const found = sourceMap.findEntry(loc!.start.line - 1, loc!.start.column);
    if (!("originalSource" in found)) return { line: 0, column: 0 };
    const module = loader.module(found.originalSource) ?? loader.module(decodeURIComponent(found.originalSource));
    return { module, line: found.originalLine + 1, column: found.originalColumn };
  };
  const sourceAt = (node: AnyNode): string => {
    const { module, line, column } = origin(node);
    if (module && !lines.has(module)) lines.set(module, module.text.split("\n"));
    return (module && lines.get(module)![line - 1]?.slice(column)) ?? "";
  };

  const program = parse(output.text, { ecmaVersion: "latest", sourceType: "module", locations: true });
  const live = { ...program, body: program.body.filter((statement) => !isDead(statement, output.text)) };
  const { polyfills, obstacles, readsNames } = survey(live, platform, (node) => origin(node).module);
  const diagnostics = obstacles.flatMap(({ node, message }): Diagnostic[] => {
    const { module, line } = origin(node);
    return module ? [{ module, line, message }] : [];
  });
  if (diagnostics.length > 0) throw refusalFor(diagnostics);

  const sizes = new Map<string, number>();
  const credits = new Set<string>();
  for (
    const [name, { bytesInOutput }] of Object.values(metafile.outputs).flatMap(({ inputs }) => Object.entries(inputs))
  ) {
    const module = loader.module(name.replace(/ with \{.*\}$/, ""));
    if (!module || bytesInOutput === 0) continue;
    sizes.set(module.label, (sizes.get(module.label) ?? 0) + bytesInOutput);
    if (module.packageFolder) credits.add(creditFor(module.packageFolder));
  }
  if (platform.windows) polyfills.push(...windowsPolyfills(output.text));
  // A script may assign to a variable that it never declared.
  const entryName = metafile.inputs["<stdin>"].imports.at(-1)!.path;
  const strict = inBrowser || metafile.inputs[entryName].format === "esm" || saysUseStrict(loader.entryText());
  const code = withPlainLabels(
    asScript(output.text, program, {
      sourceAt,
      polyfills,
      strict,
      hasBuiltIns: !inBrowser,
      hasPackages: loader.external.size > 0,
    }),
  );
  const stacks = platform.smallStack ? stacksFor(loader.entryText(), output.text, live) : [];
  const [stack = 0] = stacks;
  return { code: stack > 0 ? inThread(code, stacks) : code, sizes, credits: [...credits].sort(), stack, readsNames };
}

function saysUseStrict(source: string): boolean {
  if (!source.includes("use strict")) return false;
  const { start, end } = tokenizer(source, { ecmaVersion: "latest" }).getToken();
  return source.slice(start + 1, end - 1) === "use strict";
}

function explain(failure: Error & Partial<esbuild.BuildFailure>, loader: ModuleLoader): Error {
  if (!failure.errors) return failure;
  const diagnostics = failure.errors.flatMap(({ location, text }): Diagnostic[] => {
    const module = location && loader.module(location.file);
    const message = /^Could not resolve (import|require)\(/.test(text) ? COMPUTED_IMPORT : withPlainLabels(text);
    return module ? [{ module, line: location.line, message }] : [];
  });
  return diagnostics.length > 0 ? refusalFor(diagnostics) : new Refusal(withPlainLabels(failure.errors[0].text));
}

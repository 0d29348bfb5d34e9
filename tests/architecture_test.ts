import { assert, assertEquals } from "@std/assert";
import { describe, it } from "@std/testing/bdd";
import { dirname, join, relative } from "@std/path";
import { PODIUM_ROOT } from "../tools/base/places.ts";
import { COMMANDS } from "../tools/cli/dispatch.ts";
import { SUITES } from "./support/suites.ts";

/** The folders of tools/. Each may import only from those before it. */
const LAYERS = "std base process problem compile solver store analysis run bundle round tune profile view cli".split(
  " ",
);

function* sourcesUnder(folder: string): Generator<string> {
  for (const { name, isDirectory } of Deno.readDirSync(join(PODIUM_ROOT, folder))) {
    if (isDirectory) yield* sourcesUnder(`${folder}/${name}`);
    else if (/\.(ts|mjs)$/.test(name)) yield `${folder}/${name}`;
  }
}

function codeOf(file: string) {
  return Deno.readTextFileSync(join(PODIUM_ROOT, file)).replace(/^\s*\/\*[^]*?\*\//gm, "");
}

/**
 * What a file imports, types included: files by their path from the root, anything else as it is written. A module that
 * is loaded late is named by URL, so every relative path of a module counts, wherever it stands.
 */
function importsOf(file: string, code = codeOf(file)) {
  const named = code.matchAll(/\b(?:from|import)\s*\(?"([^"]+)"|["'`](\.\.?\/[^"'`\n]+\.ts)["'`]/g);
  return Array.from(named, ([, imported, specifier = imported]) => {
    if (!specifier.startsWith(".")) return specifier.replace(/^podium\//, "lib/");
    return relative(PODIUM_ROOT, join(PODIUM_ROOT, dirname(file), specifier)).replaceAll("\\", "/");
  });
}

/** The imports of a file of tools/ that go against the order of the layers. */
function backwardImports(file: string, code?: string) {
  const layerOf = (path: string) => LAYERS.indexOf(path.split("/")[1]);
  return importsOf(file, code).filter((other) => other.startsWith("tools/") && layerOf(other) > layerOf(file))
    .map((other) => `${file} imports ${other}`);
}

const TOOLS = [...sourcesUnder("tools")];
const LIBRARY = new Map(Array.from(sourcesUnder("lib"), (file) => [file, importsOf(file)]));

/** Everything that the library files matching `pattern` import, directly or not. */
function reachedFrom(pattern: RegExp) {
  const roots = [...LIBRARY.keys()].filter((file) => pattern.test(file));
  assert(roots.length > 0, `no file matches ${pattern}`);
  const reached = new Set(roots.flatMap((root) => LIBRARY.get(root)!));
  for (const file of reached) for (const next of LIBRARY.get(file) ?? []) reached.add(next);
  return [...reached];
}

describe("the architecture", () => {
  it("has every file of tools/ in a layer", () => {
    assertEquals(TOOLS.filter((file) => !LAYERS.includes(file.split("/")[1])), []);
  });

  it("has the test task load every suite", () => {
    const listed = /suites\/\{(.*?)\}/.exec(JSON.parse(codeOf("deno.json")).tasks.test)![1].split(",");
    const loaded = listed.map((name) => /loadSuite\("(\w+)"\)/.exec(codeOf(`tests/suites/${name}.ts`))![1]);
    assertEquals(loaded.sort(), Object.keys(SUITES).sort());
  });

  it("keeps each layer from importing a later one", () => {
    assertEquals(TOOLS.flatMap((file) => backwardImports(file)), []);
  });

  it("counts type-only and lazy imports too", () => {
    const forms = [
      'import type { Run } from "../store/store.ts";',
      'export * from "../store/store.ts";',
      'let store: typeof import("../store/store.ts");',
      'await import(new URL("../store/store.ts", import.meta.url).href);',
      "await import(import.meta.resolve(`../store/${name}.ts`));",
    ];
    for (const code of forms) {
      assertEquals([backwardImports("tools/base/a.ts", code).length, backwardImports("tools/run/a.ts", code)], [1, []]);
    }
  });

  it("lets only cli/ read the command line and print results", () => {
    // d8.ts runs inside a solver, whose output it writes.
    const below = TOOLS.filter((file) => !/^tools\/(cli|std)\/|\/(base\/terminal|js\/d8)\.ts$/.test(file));
    const commandLine = /Deno\.args|"@std\/cli|import \{[^}]*\b(print|writeOutput)\b/;
    assertEquals(below.filter((file) => commandLine.test(codeOf(file))), []);
  });

  it("has one file in cli/commands/ for each command", () => {
    const files = Object.keys(COMMANDS).map((name) => `tools/cli/commands/${name}.ts`);
    assertEquals([...sourcesUnder("tools/cli/commands")].sort(), files.sort());
  });

  it("keeps the leading underscore for the private files of lib/", () => {
    assertEquals(TOOLS.filter((file) => file.includes("/_")), []);
  });

  it("keeps lib/ from importing tools/, or anything but itself and Node's built-ins", () => {
    assertEquals(reachedFrom(/^lib\//).filter((file) => !/^(lib\/|node:)/.test(file)), []);
  });

  it("keeps rules from importing a solver", () => {
    assertEquals(reachedFrom(/\/(rules|generate|draw)\.ts$/).filter((file) => file.includes("/solvers/")), []);
  });

  it("keeps solvers from importing rules, so that one mistake cannot be in both", () => {
    assertEquals(reachedFrom(/\/solvers\//).filter((file) => /\/rules(\.ts|\/)/.test(file)), []);
  });

  it("keeps puzzle knowledge out of the kit and the search engines", () => {
    assertEquals(reachedFrom(/^lib\/(kit|search)\//).filter((file) => file.startsWith("lib/problems/")), []);
  });

  it("has no search component that no solver uses", () => {
    const examples = [...sourcesUnder("tools/cli/templates")].flatMap((file) => importsOf(file));
    const used = [...reachedFrom(/\/solvers\//), ...examples, ...examples.flatMap((file) => LIBRARY.get(file) ?? [])];
    assertEquals([...LIBRARY.keys()].filter((file) => file.startsWith("lib/search/") && !used.includes(file)), []);
  });
});

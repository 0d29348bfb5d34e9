/**
 * Preloaded into a solver or a contest's program. Deno gives `require` to a script, but not to a file that also says
 * `import` or `export`. A judge compiles such a file to CommonJS, where it has both; so here it gets them as globals.
 * All is done on first use, since loading Node's modules would double the start-up of a solver that needs none.
 *
 * @module
 */
import { exitBeforeTeardown } from "../process/clean_exit.ts";

const builtIn = process.getBuiltinModule;
const entry = { exports: {} };

/** The file whose code called our caller. */
function callingFile(): string {
  return builtIn("node:util").getCallSites(3)[2]?.scriptName ?? entryFile();
}

function entryFile(): string {
  return builtIn("node:url").fileURLToPath(Deno.mainModule);
}

function require(name: string): unknown {
  return builtIn(name) ?? builtIn("node:module").createRequire(callingFile())(name);
}

/** Defines a global whose value depends on the file that reads it. A program may still assign its own. */
function define(name: string, get: () => unknown): void {
  const set = (value: unknown): unknown => Object.defineProperty(globalThis, name, { value, writable: true });
  Object.defineProperty(globalThis, name, { get, set, configurable: true });
}

Object.assign(globalThis, { require: Object.assign(require, { main: entry }) });
define("module", () => callingFile() === entryFile() ? entry : { exports: {} });
// As compiled. Deno finds the TypeScript file under this name too.
define("__filename", () => callingFile().replace(/\.ts$/, ".js"));
define("__dirname", () => builtIn("node:path").dirname(callingFile()));

exitBeforeTeardown();

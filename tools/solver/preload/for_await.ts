/**
 * Deno takes a file whose only module syntax is a top-level `for await` for a script, and then cannot load it. So such
 * an entry runs as the body of an async function, and in strict mode like any module.
 *
 * @module
 */
import Module from "node:module";
import { fileURLToPath } from "node:url";

const AsyncFunction = (async (): Promise<void> => {}).constructor;
const loader = Module.prototype as unknown as { _compile(code: string, path: string, ...rest: unknown[]): unknown };
const compile = loader._compile;

function isBodyFor(kind: typeof AsyncFunction, code: string): boolean {
  try {
    kind(code);
    return true;
  } catch {
    return false;
  }
}

loader._compile = function (code, path, ...rest): unknown {
  const body = code.replace(/^#!/, "//");
  const awaits = path === fileURLToPath(Deno.mainModule) && !isBodyFor(Function, body) &&
    isBodyFor(AsyncFunction, body);
  return compile.call(this, awaits ? `(async () => { "use strict"; ${body}\n})();` : code, path, ...rest);
};

/**
 * AtCoder compiles an `import` of one of its packages to a `require`. Solutions rely on that: as a module, lodash has no
 * named exports, and data-structure-typed does not load at all.
 *
 * @module
 */
import { createRequire, registerHooks } from "node:module";
import { isAtCoderPackage } from "../../problem/atcoder_packages.ts";

const SCHEME = "required:";

/** A module that exports each member of what `require(name)` gives. */
function moduleFor(name: string): string {
  const exported = createRequire(Deno.mainModule)(name);
  const members = Object.keys(exported).filter((key) => key !== "default").map((key) => JSON.stringify(key));
  return [
    `import { createRequire } from "node:module";`,
    `const all = createRequire(Deno.mainModule)(${JSON.stringify(name)});`,
    `export default all.__esModule && all.default || all;`,
    ...members.map((key, i) => `const member${i} = all[${key}]; export { member${i} as ${key} };`),
  ].join("\n");
}

registerHooks({
  resolve: (specifier, context, next) =>
    isAtCoderPackage(specifier) && context.conditions.includes("import")
      ? { url: SCHEME + specifier, shortCircuit: true }
      : next(specifier, context),
  load: (url, context, next) =>
    url.startsWith(SCHEME)
      ? { format: "module", source: moduleFor(url.slice(SCHEME.length)), shortCircuit: true }
      : next(url, context),
});

import { assertEquals, assertMatch, assertRejects } from "@std/assert";
import { describe, it } from "@std/testing/bdd";
import { makeBundle } from "../../../../tools/bundle/make.ts";
import { binaryOf } from "../../../../tools/compile/cpp/binary.ts";
import { cachedTranslation } from "../../../../tools/compile/cpp/cached.ts";
import { findCompiler } from "../../../../tools/compile/cpp/compiler.ts";
import { needs } from "../../../support/needs.ts";
import { scratch } from "../../../support/scratch.ts";
import { run } from "../../bundle/run.ts";

const manifest = (name: string, more = {}) => JSON.stringify({ name, version: "1.0.0", license: "ISC", ...more });

const PACKAGES = {
  "node_modules/pure/package.json": manifest("pure", { main: "old.js", module: "index.mjs", sideEffects: false }),
  "node_modules/pure/old.js": 'exports.used = "from CommonJS";',
  "node_modules/pure/index.mjs": 'export * from "./unused.mjs"; export { used } from "./used.mjs";',
  "node_modules/pure/used.mjs": 'export const used = "used";',
  "node_modules/pure/unused.mjs": 'import "idle"; console.log("unused ran"); export const unused = 1;',
  "node_modules/idle/package.json": manifest("idle"),
  "node_modules/idle/index.js": 'console.log("idle ran");',
  "node_modules/old/package.json": manifest("old", { license: "MIT" }),
  "node_modules/old/index.js": `module.exports = function (plugin) {
    return plugin ? require("not-installed") : require("./folder").word + require("./data.json").n; };`,
  "node_modules/old/folder/index.js": 'exports.word = "old";',
  "node_modules/old/data.json": '{ "n": 4 }',
};

const bundle = (entry: string) => makeBundle(entry, { target: "cpp", baked: {}, minify: false, checked: false });

async function outputOf(code: string) {
  return (await run([await binaryOf(code, (await findCompiler())!, ["-std=gnu++17"])])).stdout;
}

describe("packages in C++", () => {
  it(...needs(["g++"], "are found as for JavaScript, run only where they are used, and are credited", async () => {
    using folder = scratch({
      ...PACKAGES,
      "word.txt": 'a "text"',
      "types.ts": 'console.log("types ran"); export type Word = string;',
      "main.ts": `import { used } from "pure"; import old from "old"; import { Word } from "./types.ts";
        import text from "./word.txt" with { type: "text" }; console.log(text);
        const word: Word = old(false); console.log(used); console.log(word);`,
    });
    const { code } = await bundle(folder.join("main.ts"));
    assertEquals(code.match(/(?<=^\/\/ Includes ).*/gm), ["old 1.0.0 (MIT).", "pure 1.0.0 (ISC)."]);
    assertEquals(code.includes("podium-test"), false);
    assertEquals(await outputOf(code), 'a "text"\nused\nold4\n');
  }));

  it(...needs(["g++"], "keep the meaning of the `export *` that TypeScript has compiled", async () => {
    const compiled = (body: string) =>
      `Object.defineProperty(exports, "__esModule", { value: true });
      var __exportStar = function (m, to) {
        for (const key in m) if (key !== "default" && !(key in to)) Object.defineProperty(to, key, { enumerable: true, get: () => m[key] });
      };
      ${body}`;
    using folder = scratch({
      "node_modules/stars/package.json": manifest("stars"),
      "node_modules/stars/index.js": compiled(`exports.own = "own";
        __exportStar(require("./a"), exports);
        __exportStar(require("./b"), exports);`),
      "node_modules/stars/a.js": compiled('exports.own = exports.both = "a"; exports.default = 1;'),
      "node_modules/stars/b.js": compiled('__exportStar(require("./c"), exports);'),
      "node_modules/stars/c.js": compiled('exports.both = "c"; exports.n = 0; exports.up = () => exports.n++;'),
      "main.ts": `const stars = require("stars"); stars.up();
        console.log([stars.own, stars.both, stars.n, typeof stars.default].join());`,
    });
    assertEquals(await outputOf((await bundle(folder.join("main.ts"))).code), "own,a,1,undefined\n");
  }));

  it(
    ...needs(["g++"], "start at compile time, so that what they make by loops is dropped if it is unused", async () => {
      using folder = scratch({
        "node_modules/kit/package.json": manifest("kit"),
        "node_modules/kit/index.js": `const NOTHING = {}, secret = Symbol("secret"), started = Date.now();
        function Box(value) { this.value = value; }
        Object.entries({ twice: (x) => 2 * x, unused: () => "left out" }).forEach(([name, f]) => {
          Box.prototype[name] = function () { return new Box(f(this.value)); };
        });
        const ring = { [secret]: 7 };
        ring.next = ring;
        ring.last = /a+/g;
        let count = 40;
        count++;
        class Base { get size() { return 1; } }
        class Heir extends Base { static sizes = new Map([["one", Object.freeze([1])]]); }
        function lastOf() { let last = NOTHING; for (let i = 0; i < arguments.length; i++) last = arguments[i]; return last; }
        module.exports = { Box, ring, secret, Heir, lastOf, next: () => ++count, age: () => Date.now() - started };`,
        "main.ts": `const kit = require("kit"), { ring } = kit;
        console.log(new kit.Box(4).twice().value, ring.next.next[kit.secret], Object.keys(ring).join(), ring.last.test("a"));
        console.log(kit.next(), kit.next(), new kit.Heir().size, Object.isFrozen(kit.Heir.sizes.get("one")));
        console.log(kit.lastOf("a", 2) + 1, kit.lastOf() === kit.lastOf(), Math.abs(kit.age()) < 60000);`,
      });
      const { code } = await bundle(folder.join("main.ts"));
      assertEquals(await outputOf(code), "8 7 next,last true\n42 43 1 true\n3 true true\n");
      assertEquals(code.includes("left out"), false);
    }),
  );

  it(
    ...needs(
      ["g++"],
      "start when the program runs if they touch the world, change a built-in or use the time",
      async () => {
        const starts = {
          prints: 'console.log("started"); exports.value = 1;',
          reads: "exports.value = process.env.PATH.length > 0;",
          patches: "Array.prototype.second = function () { return this[1]; }; exports.value = 3;",
          waits: "exports.value = Date.now() + 1000;",
        };
        using folder = scratch({
          ...Object.fromEntries(
            Object.entries(starts).flatMap(([name, text]) => [
              [`node_modules/${name}/package.json`, manifest(name)],
              [`node_modules/${name}/index.js`, text],
            ]),
          ),
          "main.ts": `console.log("first");
        const [a, b, c, d] = [require("prints"), require("reads"), require("patches"), require("waits")];
        console.log(a.value, b.value, [c.value, 4].second(), Math.abs(d.value - Date.now()) < 60000);`,
        });
        assertEquals(await outputOf((await bundle(folder.join("main.ts"))).code), "first\nstarted\n1 true 4 true\n");
      },
    ),
  );

  it("are refused together if they are missing", async () => {
    using folder = scratch({ "main.ts": 'import a from "no-a";\nimport b from "./no-b.ts";\nconsole.log(a, b);' });
    const { message } = await assertRejects(() => bundle(folder.join("main.ts")), Error);
    assertMatch(message, /main\.ts:1\b.*no-a[^]*main\.ts:2\b.*no-b/);
  });

  it("are translated again when a file, or what an import means, has changed", async () => {
    using folder = scratch({
      ...PACKAGES,
      "word.js": 'exports.word = "first";',
      "main.ts": 'import { used } from "pure"; console.log(used); console.log(require("./word").word);',
    });
    const edits = {
      "word.js": 'exports.word = "edited";',
      "word.ts": 'export const word = "shadowing";',
      "node_modules/pure/used.mjs": 'export const used = "patched";',
      "node_modules/pure/package.json": manifest("pure", { main: "old.js" }),
    };
    await cachedTranslation(folder.join("main.ts"), { checked: false });
    const found = [];
    for (const [name, text] of Object.entries(edits)) {
      folder.write(name, text);
      const { code } = await cachedTranslation(folder.join("main.ts"), { checked: false });
      found.push(
        [...new Set(code.match(/(?<=")(first|edited|shadowing|used|patched|from CommonJS)(?=")/g))].sort().join(),
      );
    }
    assertEquals(found, ["edited,used", "shadowing,used", "patched,shadowing", "from CommonJS,shadowing"]);
  });
});

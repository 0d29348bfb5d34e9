import { assert, assertEquals, assertMatch, assertRejects, assertStringIncludes } from "@std/assert";
import { describe, it } from "@std/testing/bdd";
import { type JavaScriptOptions, toJavaScript } from "../../../../tools/compile/js/javascript.ts";
import { Refusal } from "../../../../tools/compile/refusal.ts";
import { denoProgram } from "../../../../tools/solver/program.ts";
import { needs, pathOf } from "../../../support/needs.ts";
import { scratch } from "../../../support/scratch.ts";
import { deno, run } from "../../bundle/run.ts";

type Files = Record<string, string>;

async function bundled(files: Files, options: Partial<JavaScriptOptions> = {}) {
  using folder = scratch(files);
  return (await toJavaScript(folder.join("main.ts"), { platform: "node", ...options })).code;
}

/** Asserts that main.ts prints `expected`, and that its bundle does too. */
async function behavesAsSource(
  files: Files,
  expected: string,
  options: Partial<JavaScriptOptions> = {},
  node?: string,
) {
  using folder = scratch(files);
  const { code } = await toJavaScript(folder.join("main.ts"), { platform: "node", ...options });
  folder.write("out/bundle.js", code);
  const file = folder.join("out/bundle.js");
  const [source, bundle] = await Promise.all([
    run(denoProgram(folder.join("main.ts")).argv),
    run(node ? [node, file] : deno(file)),
  ]);
  assertEquals(source, { code: 0, stdout: expected, stderr: "" });
  assertEquals(bundle, source);
  return code;
}

describe("toJavaScript", () => {
  it("keeps apart modules that declare the same name, and a class called Map", async () => {
    const files = {
      "a.ts": `const size = 1; export class Map { size = size; }`,
      "b/a.ts": `const size = 2; export const real = new Map([[0, size]]);`,
      "main.ts": `import { Map } from "./a.ts"; import { real } from "./b/a.ts";
        const size = 3; console.log(new Map().size, real.get(0), size, new Map().constructor.name);`,
    };
    await behavesAsSource(files, "1 2 3 Map\n");
    await behavesAsSource(files, "1 2 3 Map\n", { minify: true });
  });

  it("keeps the names of functions only for a program that may read one", async () => {
    const library = "export function tool() { const row = () => 1; return row(); }";
    const main = (read: string) => `import { tool } from "./a.ts"; console.log(tool(), ${read});`;
    await behavesAsSource({ "a.ts": library, "main.ts": main("tool.name") }, "1 tool\n", { minify: true });
    using folder = scratch({ "a.ts": library, "main.ts": main("process.argv.map((row) => row.name)") });
    const { code } = await toJavaScript(folder.join("main.ts"), { platform: "node" });
    assertEquals(code.includes("__name"), false);
  });

  it("sets a parameter property before the fields that use it, as Deno does", async () => {
    const main = "class A { twice = 2 * this.n; constructor(private n: number) {} } console.log(new A(4).twice);";
    await behavesAsSource({ "main.ts": main }, "8\n");
  });

  it("runs the import.meta.main block of the entry alone", async () => {
    const code = await behavesAsSource({
      "library.ts":
        `export const isMain = import.meta.main; if (import.meta.main) console.log("self-test", Deno.args);`,
      "main.ts": `import { isMain } from "./library.ts"; const quote = /["'\`]/;
        if (import.meta.main) console.log(isMain, \`\${import.meta.main} import.meta.main\`, quote.test("'"));`,
    }, "false true import.meta.main true\n");
    assert(!code.includes("self-test"));
  });

  it("leaves alone imports in comments and strings, and text that is not ASCII", async () => {
    const files = {
      "größe 1.ts": `export const größe = "日本語 😀";`,
      "main.ts": `\uFEFF// import "./missing.ts";\r\nimport { größe } from "./größe 1.ts";\r
        /* import x from "npm:missing"; */ console.log('import "./missing.ts";', größe, \`a\n  var b\`);`,
    };
    const expected = 'import "./missing.ts"; 日本語 😀 a\n  var b\n';
    assertStringIncludes(await behavesAsSource(files, expected), "日本語");
    assertStringIncludes(await behavesAsSource(files, expected, { platform: "codeforces" }), "\\u65E5");
  });

  it("gives the same bytes from any folder, and names no local path", async () => {
    const codes = [];
    for (const user of ["alice", "bob"]) {
      using home = scratch({
        [`home/${user}/util.cjs`]: "exports.one = 1;",
        [`home/${user}/index.ts`]: "export default 2;",
        [`home/${user}/other/index.ts`]: "export default 3;",
      });
      using work = scratch({
        "main.ts": `import { one } from "${home.join("home", user, "util.cjs")}";
          import two from "${home.join("home", user, "index.ts")}";
          import three from "${home.join("home", user, "other/index.ts")}";
          import { mix } from "podium/kit/hash.ts"; console.log(mix(one), two, three);`,
      });
      const { code } = await toJavaScript(work.join("main.ts"), { platform: "node" });
      for (const secret of [user, "podium-test", Deno.cwd()]) assert(!code.includes(secret), secret);
      codes.push(code);
    }
    assertEquals(codes[0], codes[1]);
  });

  it("keeps top-level constants and classes constant, and variables as they were", async () => {
    const code = await behavesAsSource({
      "table.ts": `export const SIZE = Math.sqrt(16), TABLE = new Int32Array(SIZE); export class Cell {}
        export let count = 0; export function bump() { count++; } export enum Kind { A, B }`,
      "main.ts": `import { bump, Cell, count, Kind, SIZE, TABLE } from "./table.ts";
        bump(); console.log(early, SIZE, TABLE.length, count, Kind[1], typeof new Cell()); var early = 1;`,
    }, "undefined 4 4 1 B object\n");
    assertEquals(code.match(/^const \w+/gm), ["const SIZE", "const TABLE", "const Cell"]);
  });

  it(...needs(["node-15.8.0"], "makes newer syntax and built-ins work on Node 15.8.0", async () => {
    await behavesAsSource(
      {
        "main.ts": `import { EOL } from "node:os"; import * as path from "node:path"; import util from "node:util";
          class A { static n = 0; #x = 1; static { A.n ||= 5; } has(o: object) { return #x in o; } }
          class Array { static first = 3; }
          const list = [Array.first, 10, 2]; const order = (a: number, b: number) => a - b;
          const copy = structuredClone({ map: new Map([[1, Int32Array.of(7)]]) });
          const { sep } = await import("node:path");
          console.log(JSON.stringify([
            list.at(-1), "abc".at(-2), copy.map.get(1)!.at(0), list.toSorted(order), list.toReversed(), list.with(-1, 0),
            list.toSpliced(0, 2), list.findLast((x) => x > 2), list.findLastIndex((x) => x > 99), list,
            Object.hasOwn(copy, "map"), Object.groupBy(list, (x) => x % 2), Map.groupBy(list, (x) => x > 2).size,
            atob(btoa("hi")), performance.now() > 0, A.n, new A().has({}), sep === path.sep, util.format("%d", EOL.length),
          ]));
          for (const key in list) console.log(key);`,
      },
      '[2,"b",7,[2,3,10],[2,10,3],[3,10,0],[2],10,-1,[3,10,2],true,{"0":[10,2],"1":[3]},2,"hi",true,5,false,true,"1"]\n0\n1\n2\n',
      { platform: "codeforces" },
      pathOf("node-15.8.0"),
    );
  }));

  it("refuses what the platform cannot run, with file and line", async () => {
    const refused = {
      "console.log(Deno.args);": "has no Deno",
      "console.log(new Set().union(new Set()));": "Node 15.8.0 has no .union()",
      "console.log(new Map().keys().map(String));": "has no iterator.map()",
      "const keys = new Map().keys(); console.log(keys.map(String));": "has no iterator.map()",
      "function* all() {} console.log(all().filter(String));": "has no iterator.filter()",
      "console.log(Promise.withResolvers());": "has no Promise.withResolvers",
      'await fetch("x");': "has no fetch",
      "console.log(/[a]/v);": 'flag "v" is not available',
      "await import(String(Math.random()));": "name is computed",
      "await import(`./${Math.random()}.ts`);": "name is computed",
      "console.log(import.meta.url);": "only import.meta.main",
      'import "node:readline/promises";': "has no such module",
      'import "./missing.ts";': "no such file",
      'import "unmapped";': "not in the import map",
      'import "jsr:@std/fmt";': "only files and npm: packages",
      "const = 1;": "Expected identifier",
    };
    await Promise.all(
      Object.entries(refused).map(async ([line, reason]) => {
        const files = { "main.ts": 'import "./part/bad.ts";', "part/bad.ts": `export type T = 1;\n\n${line}\n` };
        const { message } = await assertRejects(() => bundled(files, { platform: "codeforces" }), Refusal, reason);
        assertMatch(message, /part\/bad\.ts:3: /);
        assertStringIncludes(message, line);
      }),
    );
  });

  it("does not refuse a program's own names, guarded uses or code that is never used", async () => {
    const code = await bundled({
      "main.ts": `import { used } from "./library.ts";
        class Groups { union(a: number) { return a; } }
        const fetch = (x: number) => x;
        console.log(new Groups().union(fetch(used)), typeof Deno === "undefined" ? 0 : Deno.pid, Object.keys({}).map(String));`,
      "library.ts":
        "export const used = globalThis.Deno ? Deno.pid : 1; export function unused() { return Array.fromAsync([]); }",
    }, { platform: "codeforces" });
    assert(!code.includes("unused"));
  });

  it("takes import maps, npm: packages with their dependencies, JSON and top-level await", async () => {
    const code = await behavesAsSource(
      {
        "deno.json":
          '{ "imports": { "lib/": "./vendor/", "walk": "npm:acorn-walk@8.3.5", "csv": "npm:csv-parse@7.0.3" } }',
        "vendor/data.json": '{ "word": "kitten" }',
        "main.ts": `import data from "lib/data.json" with { type: "json" };
        import { distance } from "npm:fastest-levenshtein@1.0.16"; import { parse } from "csv/sync";
        import { full } from "walk"; import { nat, sample } from "npm:fast-check@5.0.1";
        const later = await import("./later.ts");
        const [zero] = await sample(nat({ max: 0 }), { numRuns: 1 });
        console.log(distance(data.word, later.word), parse("a,b")[0].join(), typeof full, zero);`,
        "later.ts": 'export const word = await Promise.resolve("sitting");',
      },
      "3 a,b function 0\n",
      { platform: "atcoder" },
    );
    assertStringIncludes(code, "// npm/fastest-levenshtein@1.0.16/");
    assertStringIncludes(code, "// npm/pure-rand@");
  });

  it(
    ...needs(
      ["node", "deno-2.4.5"],
      "writes a script that runs under any name, on Node and on Deno 2.4.5",
      async () => {
        const code = await bundled({
          "main.ts":
            `import { Reader } from "podium/kit/reader.ts"; import { parameter } from "podium/kit/parameter.ts";
        console.log(new Reader().int() * parameter("scale", 1, 0, 9));`,
        }, { baked: { SCALE: "3" } });
        using folder = scratch({ "a.js": code, "a.cjs": code, "a.mjs": code });
        const commands = ["a.js", "a.cjs", "a.mjs"].map((name) => [pathOf("node")!, folder.join(name)]);
        for (const command of [...commands, deno(folder.join("a.js"), pathOf("deno-2.4.5"))]) {
          assertEquals(await run(command, "7\n"), { code: 0, stdout: "21\n", stderr: "" });
        }
        assertEquals((await run(commands[0], "7\n", { PODIUM_SCALE: "2" })).stdout, "14\n");
      },
    ),
  );

  it("makes a script for a browser from text, with nothing of Node in it", async () => {
    using folder = scratch({ "part.ts": "export const answer: number = 42;" });
    const forBrowser = (contents: string) => toJavaScript({ contents, folder: folder.path }, { platform: "browser" });
    const page = { result: 0 };
    new Function(
      "page",
      "require",
      (await forBrowser('import { answer } from "./part.ts"; page.result = answer;')).code,
    )(page);
    assertEquals(page.result, 42);
    await assertRejects(() => forBrowser('import "node:fs";'), Refusal, "a browser has no such module");
  });
});

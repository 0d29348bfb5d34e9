import { assert, assertEquals, assertMatch, assertRejects, assertStringIncludes } from "@std/assert";
import { basename, join } from "@std/path";
import { describe, it } from "@std/testing/bdd";
import { PODIUM_ROOT } from "../../../../tools/base/places.ts";
import { translate } from "../../../../tools/compile/cpp/translate.ts";
import { Refusal } from "../../../../tools/compile/refusal.ts";
import { FIXTURES, programIn, translated } from "./build.ts";

async function cppOf(source: string, files = {}) {
  return (await translated(source, { testing: { isReadable: true } }, files)).code;
}

describe("the translator", () => {
  for (const name of ["kernels/dijkstra", "programs/expression-value", "programs/shortest-tour"]) {
    it(`writes the C++ in snapshots/ for ${name}; UPDATE_SNAPSHOTS=1 rewrites it`, async () => {
      const snapshot = join(import.meta.dirname!, "snapshots", `${basename(name)}.cpp`);
      const { code } = await translate(join(FIXTURES, `${name}.ts`), { checked: false, testing: { isReadable: true } });
      const program = `${programIn(code)}\n`;
      if (Deno.env.get("UPDATE_SNAPSHOTS")) Deno.writeTextFileSync(snapshot, program);
      assertEquals(program, Deno.readTextFileSync(snapshot));
    });
  }

  it("writes the C++ that its page shows", async () => {
    const page = Deno.readTextFileSync(join(PODIUM_ROOT, "docs", "compiler.md"));
    const [source, cpp] = ["ts", "cpp"].map((language) =>
      new RegExp(`^\`\`\`${language}\n([^]*?)\n\`\`\``, "m").exec(page)![1]
    );
    assertEquals(programIn((await translated(source)).code), cpp);
  });

  it("takes each statement once after a top-level `await {}`", async () => {
    const { code } = await translated('await {};\nconsole.log("once");');
    assertEquals(code.match(/"once"/g)?.length, 1);
  });

  it("makes A + B in under 16 KB", async () => {
    for (const separator of ['" "', "/\\s+/"]) {
      const { code: { length } } = await translated(
        `const [a, b] = require("fs").readFileSync(0, "utf8").trim().split(${separator}).map(Number);
        console.log(\`\${a + b}\`);`,
      );
      assert(length < 16000, `${length} bytes`);
    }
  });

  it("refuses what it cannot compile, with the line, the construct and what to write", async () => {
    const refused = {
      'eval("1");': /`eval` runs text as code; write the code out/,
      "new Proxy({}, {});": /`Proxy` changes how objects work; use a class/,
      'import { Heap } from "jsr:@std/heap"; new Heap();': /cannot import `jsr:@std\/heap`: .*save a copy of it/,
      'require("fs").readFileSync("input.txt");': /a file is read; read standard input/,
      'require("node:net");': /the module `node:net` cannot become C\+\+; use --engine js/,
      '"a".normalize();': /`String.prototype.normalize` cannot become C\+\+; write it another way/,
      'import "./missing.ts";': /cannot find \.\/missing\.ts/,
      "let x = ;": /Expression expected/,
    };
    for (const [code, reason] of Object.entries(refused)) {
      const { message } = await assertRejects(
        () => cppOf('import "./part.ts";', { "part.ts": `\ufeff// First.\r\n${code}\r\n` }),
        Refusal,
      );
      assertMatch(message, reason);
      assertStringIncludes(message, "part.ts:2: ");
    }
  });

  it("gives all of a program's refusals in one report", async () => {
    const source = 'eval("1");\nconsole.log(1);\nfunction wrap() { return new Proxy({}, {}); }\nwrap();\nfetch("a");';
    const { message } = await assertRejects(() => cppOf(source), Refusal);
    const places = Array.from(message.matchAll(/main\.ts:(\d+): `(\w+)`/g), ([, line, name]) => `${line} ${name}`);
    assertEquals(places.sort(), ["1 eval", "3 Proxy", "5 fetch"]);
  });

  it("writes the same code however the source is laid out and commented", async () => {
    const source = `const [n, ...a] = require("fs").readFileSync(0, "utf8").trim().split(" ").map(Number);
      const b = [7], count = {};
      a[n] = b[0] + 1;
      for (const x of a) count[x] = 1 + count[x] || 1;
      const near = (i) => a[i + 1] - a[i] <= 3;
      process.stdin.on("data", (chunk) => console.log(chunk[0]));
      console.log(a.length, count[n], near(n), near(0));`;
    // The table of lines, which comes after the program, has to differ.
    const tokensOf = async (text: string) =>
      /^namespace program \{[^]*namespace program/m.exec(
        (await translated(text, { testing: { isReadable: true } })).code,
      )![0]
        .replace(/\/\/.*|\s/g, "");
    const expected = await tokensOf(source);
    for (
      const other of [
        source.replaceAll("\n", " "),
        source.replace(/ = |, /g, "$&\r\n"),
        source.replaceAll(";", '; // process.stdin.setEncoding("utf8"); a[n + 1] = n;').replaceAll("(", "(/* n */"),
      ]
    ) assertEquals(await tokensOf(other), expected);
  });

  it("drops what nothing reaches, unread", async () => {
    const code = await cppOf(`import { connect } from "node:net";
      function unused() { return connect(eval("80")); }
      class Tool { unusedMethod() { return new Proxy({}, {}); } used() { return Math.random(); } }
      const DEBUG = false, unusedTable = [1, 2, 3];
      if (DEBUG) console.log(unused());
      console.log(new Tool().used(), new Tool().used());`);
    assertEquals([...new Set(programIn(code).match(/unused\w*|Tool_used/g))], ["Tool_used"]);
  });

  it("keeps an object a struct when it is copied, listed, or indexed by one of its keys", async () => {
    const code = await cppOf(`const point = { x: 1, y: 2 };
      console.log(structuredClone(point)[Math.random() < 0.5 ? "x" : "y"], JSON.stringify(point));`);
    assertEquals(programIn(code).match(/Table</g), null);
  });

  it("does not spread undefined from the fields that only some variants of a union have", async () => {
    const code = await cppOf(`type Pass = { kind: "pass" };
      const moves: ({ kind: "move"; to: number } | Pass)[] = [{ kind: "move", to: 1 }, { kind: "pass" }], visited = [];
      for (const move of moves) if (move.kind === "move") visited.push(move.to);
      console.log(visited.join());`);
    assertMatch(programIn(code), /Array<int\b.*> visited/);
  });

  it("follows a user's import map", async () => {
    const files = {
      "deno.json": '{ "imports": { "util/": "./util/" } }',
      "util/word.ts": 'export const word = "mapped";',
    };
    assertStringIncludes(await cppOf('import { word } from "util/word.ts"; console.log(word);', files), "mapped");
  });
});

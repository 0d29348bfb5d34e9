import { assert, assertEquals, assertMatch, assertStringIncludes, assertThrows } from "@std/assert";
import { basename, join } from "@std/path";
import { describe, it } from "@std/testing/bdd";
import { PODIUM_ROOT } from "../../../../tools/base/places.ts";
import { translate } from "../../../../tools/compile/cpp/translate.ts";
import { Refusal } from "../../../../tools/compile/refusal.ts";
import { scratch } from "../../../support/podium.ts";
import { FIXTURES, programIn } from "./build.ts";

function cppOf(source: string, files = {}) {
  using folder = scratch({ "main.ts": source, ...files });
  return translate(folder.join("main.ts"), { checked: false }).code;
}

describe("the translator", () => {
  for (const name of ["kernels/dijkstra", "programs/expression-value", "programs/shortest-tour"]) {
    it(`writes the C++ in snapshots/ for ${name}; UPDATE_SNAPSHOTS=1 rewrites it`, () => {
      const snapshot = join(import.meta.dirname!, "snapshots", `${basename(name)}.cpp`);
      const program = `${programIn(translate(join(FIXTURES, `${name}.ts`), { checked: false }).code)}\n`;
      if (Deno.env.get("UPDATE_SNAPSHOTS")) Deno.writeTextFileSync(snapshot, program);
      assertEquals(program, Deno.readTextFileSync(snapshot));
    });
  }

  it("writes the C++ that its page shows", () => {
    const page = Deno.readTextFileSync(join(PODIUM_ROOT, "docs", "compiler.md"));
    const [source, cpp] = ["ts", "cpp"].map((language) =>
      new RegExp(`^\`\`\`${language}\n([^]*?)\n\`\`\``, "m").exec(page)![1]
    );
    assertEquals(programIn(cppOf(source)), cpp);
  });

  it("makes A + B in under 16 KB", () => {
    for (const separator of ['" "', "/\\s+/"]) {
      const { length } = cppOf(
        `const [a, b] = require("fs").readFileSync(0, "utf8").trim().split(${separator}).map(Number);
        console.log(\`\${a + b}\`);`,
      );
      assert(length < 16000, `${length} bytes`);
    }
  });

  it("refuses what it cannot compile, with the line, the construct and what to write", () => {
    const refused = {
      'eval("1");': /`eval` runs text as code; write the code out/,
      "new Proxy({}, {});": /`Proxy` changes how objects work; use a class/,
      'import { Heap } from "npm:heap"; new Heap();': /`npm:heap` is a package.*use podium\/algorithms/,
      "console.log(new Map());": /`console.log` is given a map; print its parts/,
      'require("fs").readFileSync("input.txt");': /a file is read; read standard input/,
      "function* g() { console.log(yield 1); } [...g()];": /the value of `yield` is used; write/,
      "async function f() { await 1; } f(); console.log(1);": /f is not awaited; await it/,
      "async function f() { await 1; } { f(); console.log(1); }": /f is not awaited; await it/,
      "await [1].forEach(async () => { await 1; });": /is not awaited; await it/,
      "class A { x = 1; } new A()[`${Math.random()}`];": /a key that is not one of a few literal strings/,
      "class A { x = 1; } Object.assign(new A(), Object.fromEntries([[1, 2]]));": /a key that is not one of a few/,
      "new Uint8Array(new Int32Array(2).subarray(1).buffer);": /keep the ArrayBuffer in a variable/,
      "class A { x = 1; } structuredClone([new A()]);": /a deep copy is made of an instance of a class; copy/,
      "Object.keys({ get size() { return 1; } });": /an object with the accessor size is copied or has its keys/,
      'import "./missing.ts";': /cannot find \.\/missing\.ts/,
      "const b = 3; b++;": /b is a constant/,
      "let x = ;": /Expression expected/,
    };
    for (const [code, reason] of Object.entries(refused)) {
      const { message } = assertThrows(
        () => cppOf('import "./part.ts";', { "part.ts": `\ufeff// First.\r\n${code}\r\n` }),
        Refusal,
      );
      assertMatch(message, reason);
      assertStringIncludes(message, "part.ts:2: ");
    }
  });

  it("drops what nothing reaches, unread", () => {
    const code = cppOf(`import { Heap } from "npm:heap";
      function unused() { return eval("new Heap()"); }
      class Tool { unusedMethod() { return new Proxy({}, {}); } used() { return 1; } }
      const DEBUG = false, unusedTable = [1, 2, 3];
      if (DEBUG) console.log(unused());
      console.log(new Tool().used());`);
    assertEquals(programIn(code).match(/unused\w*|Tool_used/g), ["Tool_used", "Tool_used"]);
  });

  it("keeps an object a struct when it is copied, listed, or indexed by one of its keys", () => {
    const code = cppOf(`const point = structuredClone({ x: 1, y: 2 });
      console.log(point[Math.random() < 0.5 ? "x" : "y"], JSON.stringify(JSON.parse(JSON.stringify(point))));`);
    assertEquals(programIn(code).match(/Map</g), null);
  });

  it("does not spread undefined from the fields that only some variants of a union have", () => {
    const code = cppOf(`type Pass = { kind: "pass" };
      const moves: ({ kind: "move"; to: number } | Pass)[] = [{ kind: "move", to: 1 }, { kind: "pass" }], visited = [];
      for (const move of moves) if (move.kind === "move") visited.push(move.to);
      console.log(visited.join());`);
    assertStringIncludes(programIn(code), "Array<int> visited");
  });

  it("needs no second run with doubles for the kit's integer input and output", () => {
    const code = cppOf(`import { Reader } from "podium/kit/reader.ts"; import { Writer } from "podium/kit/writer.ts";
      const output = new Writer();
      output.line(new Reader().int());
      output.flush();`);
    assertStringIncludes(code, "Writer_flush");
    assertEquals(programIn(code).match(/.*\bNum\b.*/g), null);
  });

  it("follows a user's import map", () => {
    const files = {
      "deno.json": '{ "imports": { "util/": "./util/" } }',
      "util/word.ts": 'export const word = "mapped";',
    };
    assertStringIncludes(cppOf('import { word } from "util/word.ts"; console.log(word);', files), "mapped");
  });
});

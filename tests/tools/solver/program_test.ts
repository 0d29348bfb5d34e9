import { assertEquals, assertStringIncludes } from "@std/assert";
import { describe, it } from "@std/testing/bdd";
import { decodeText } from "../../../tools/base/text.ts";
import { toJavaScript } from "../../../tools/compile/js/javascript.ts";
import { execute, type Program } from "../../../tools/process/execute.ts";
import { denoProgram } from "../../../tools/solver/program.ts";
import { fakeClipboard } from "../../support/clipboard.ts";
import { needs, pathOf } from "../../support/needs.ts";
import { podium } from "../../support/podium.ts";
import { scratch } from "../../support/scratch.ts";
import { NO_LIMITS } from "../../support/program.ts";

const SUM = `const sum = (text) => text.trim().split("\\n").map(Number).reduce((a, b) => a + b);`;

/** Ways in which real solutions start. Each adds up the lines of its input. The first file is the entry. */
const HABITS: Record<string, Record<string, string>> = {
  "require in a TypeScript script": {
    "a.ts": `${SUM} const text: string = require("fs").readFileSync("/dev/stdin", "utf8"); console.log(sum(text));`,
  },
  "require beside import and export, and require.main": {
    "a.ts": `import * as fs from "fs"; import { sum } from "./lib"; export {};
      if (require.main === module) require("fs").writeSync(1, sum(fs.readFileSync(0, "utf8")) + "\\n");`,
    "lib.ts": `export ${SUM} if (require.main === module) console.log("a library's own test");`,
  },
  "a script with readline, a file of its own and an undeclared variable": {
    "a.js": `const { sum } = require("./lib"); text = "";
      require("readline").createInterface({ input: process.stdin })
        .on("line", (line) => text += line + "\\n").on("close", () => console.log(sum(text)));`,
    "lib.js": `${SUM} module.exports = { sum };`,
  },
  "a stream's events, in a package of type module": {
    "a.js": `${SUM} let text = ""; const { stdin } = require("process");
      stdin.on("data", (data) => text += data).on("end", () => console.log(sum(text)));`,
    "package.json": '{ "type": "module" }',
  },
  "a path that depends on the platform": {
    "a.js": `${SUM} const path = process.platform === "linux" ? "./dev/stdin" : __dirname + "/input.txt";
      console.log(sum(require("fs").readFileSync(path).toString()));`,
  },
  "a top-level for await as its only module syntax": {
    "a.ts": `#!/usr/bin/env node\n${SUM} let text: string = "";
      for await (const line of require("readline").createInterface({ input: process.stdin })) text += line + "\\n";
      console.log(sum(text));`,
  },
  "the readline and print of V8's shell": { "a.js": `print(+readline() + +readline());` },
};

async function output(program: Program, input: string) {
  const { stdout, stderr } = await execute({ program, input, limits: NO_LIMITS });
  return decodeText(stdout) + stderr;
}

describe("a solution as its author wrote it", () => {
  for (const [habit, files] of Object.entries(HABITS)) {
    it(...needs(["node-15.8.0"], `runs and bundles with ${habit}`, async () => {
      using folder = scratch(files);
      const entry = folder.join(Object.keys(files)[0]);
      assertEquals(await output(denoProgram(entry), "3\n4\n"), "7\n");
      folder.write("out/bundle.cjs", (await toJavaScript(entry, { platform: "codeforces" })).code);
      assertEquals(
        await output({ argv: [pathOf("node-15.8.0")!, folder.join("out/bundle.cjs")] }, "3\r\n4\r\n"),
        "7\n",
      );
    }));
  }

  it("goes to the clipboard with bundle --copy, checked on the samples beside it", async () => {
    using folder = scratch({ ...HABITS["require in a TypeScript script"], "test/1.in": "3\n4\n" });
    using clipboard = fakeClipboard();
    const { stdout, stderr } = await podium(["bundle", "a.ts", "--copy"], { cwd: folder.path, env: clipboard.env });
    assertStringIncludes(stderr, "checked on 1 case: the same answers");
    assertEquals([stdout, clipboard.content().includes("readFileSync")], ["", true]);
  });

  it("is judged from a copy that holds the files which it requires", async () => {
    using folder = scratch({
      ...HABITS["a script with readline, a file of its own and an undeclared variable"],
      "problem.json": '{ "kind": "expected", "limits": { "seconds": 30 } }',
      "test/1.in": "3\n4\n",
      "test/1.out": "7\n",
    });
    assertStringIncludes((await podium(["judge", ".", "--solver", "a.js"], { cwd: folder.path })).stdout, " AC ");
  });
});

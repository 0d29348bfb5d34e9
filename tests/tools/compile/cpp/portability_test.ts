import { assertEquals, assertMatch, assertStringIncludes } from "@std/assert";
import { join } from "@std/path";
import { describe, it } from "@std/testing/bdd";
import { runtimeFile } from "../../../../tools/compile/cpp/link/runtime.ts";
import { identifier, mayBeMacro } from "../../../../tools/compile/cpp/represent/names.ts";
import { translate } from "../../../../tools/compile/cpp/translate.ts";
import { denoProgram } from "../../../../tools/solver/program.ts";
import { needs } from "../../../support/needs.ts";
import { podium, scratch } from "../../../support/podium.ts";
import { run } from "../../bundle/run.ts";
import { FIXTURES } from "./build.ts";

const MINGW = "x86_64-w64-mingw32-g++-posix";

/** It recurses a million deep, collects garbage, starts over with doubles, throws, and reads Windows' line ends. */
const SOLUTION = `const [n, x] = require("fs").readFileSync("/dev/stdin", "utf8").split(/\\s+/).map(Number);
const sum = (k: number): number => k ? sum(k - 1) + [k, k].join("").length : 0;
try { throw new Error(\`\${sum(n)}\`); } catch (error) { console.log((error as Error).message, x * 2, 3n ** 50n); }`;

describe("the C++", () => {
  it(...needs([MINGW, "wine"], "for Codeforces is built by MinGW, and runs on Windows", async () => {
    using folder = scratch({ "a.ts": SOLUTION });
    const { stderr } = await podium(["bundle", "a.ts", "--target", "codeforces", "-o", "a.cpp", "--no-check"], {
      cwd: folder.path,
    });
    assertStringIncludes(stderr, "of C++ for codeforces");
    const flags = ["-std=c++17", "-O2", "-static", folder.join("a.cpp"), "-o", folder.join("a.exe")];
    assertEquals((await run([MINGW, ...flags])).stderr, "");
    const environment = { WINEPREFIX: folder.join("wine"), WINEDEBUG: "-all", WINEDLLOVERRIDES: "mscoree,mshtml=" };
    const { stdout } = await run(["wine", folder.join("a.exe")], "1000000\r\n0.25\r\n", environment);
    await run(["wineserver", "--kill"], "", environment);
    assertEquals(stdout, "11777792 0.5 717897987691852588770249n\n");
  }));

  it(...needs(["clang++"], "is built by clang++, also when it is minified", async () => {
    const entry = join(FIXTURES, "corners.ts");
    using folder = scratch({ "a.cpp": translate(entry, { checked: false, minify: true }).code });
    const built = await run(["clang++", "-std=c++17", "-w", folder.join("a.cpp"), "-o", folder.join("a")]);
    assertEquals(built.stderr, "");
    assertEquals((await run([folder.join("a")], "3 4\n")).stdout, (await run(denoProgram(entry).argv, "3 4\n")).stdout);
  }));

  it(...needs(["g++", MINGW], "may use any name that the system's headers define as a macro", async () => {
    for (const compiler of ["g++", MINGW]) {
      const { stdout } = await run([compiler, "-std=gnu++17", "-x", "c++", "-dM", "-E", "-"], runtimeFile("headers"));
      const macros = Array.from(stdout.matchAll(/^#define ([a-z]\w*)/gim), ([, name]) => name);
      assertMatch(macros.join(), /EOF/);
      assertEquals(macros.filter((name) => identifier(name) === name && !mayBeMacro(name)), []);
    }
  }));

  it("is refused past the judge's limit", async () => {
    using folder = scratch({ "a.ts": `console.log("${"x".repeat(70000)}");` });
    const bundle = (target: string) =>
      podium(["bundle", "a.ts", "--target", target, "-o", "a.cpp", "--no-check"], { cwd: folder.path });
    assertMatch((await bundle("codeforces")).stderr, /the limit on codeforces is 64 KB/);
    assertEquals((await bundle("atcoder")).code, 0);
  });

  it(...needs(["g++"], "is written even when its checked build warns", async () => {
    using folder = scratch({
      "a.ts": `import type { int } from "podium/host/numbers.ts"; import { readFileSync } from "node:fs";
        const half: int = Number(readFileSync(0, "utf8")) / 2;
        console.log(half >= 0);`,
      "1.in": "7\n",
    });
    const { code, stderr } = await podium(["bundle", "a.ts", "--cases", "1.in", "-o", "a.cpp"], { cwd: folder.path });
    assertEquals(code, 0, stderr);
    assertMatch(stderr, /^wrote a\.cpp[^]*\nwarning: a\.ts:2: 3\.5 does not fit in an int/);
  }));
});

import { assertEquals, assertMatch, assertStringIncludes } from "@std/assert";
import { join } from "@std/path";
import { describe, it } from "@std/testing/bdd";
import { identifier, mayBeMacro } from "../../../../tools/compile/cpp/emit/names.ts";
import { needs, pathOf } from "../../../support/needs.ts";
import { podium } from "../../../support/podium.ts";
import { scratch } from "../../../support/scratch.ts";
import { run } from "../../bundle/run.ts";
import { assertAgrees, assertPrints, build, builtTogether, FIXTURES, fixturesIn, sourcesOf } from "./build.ts";

const MINGW = "x86_64-w64-mingw32-g++-posix";

/** It recurses a million deep, collects garbage, starts over, throws, and reads Windows' line ends. */
const SOLUTION = `const [n, x] = require("fs").readFileSync("/dev/stdin", "utf8").split(/\\s+/).map(Number);
const sum = (k: number): number => k ? sum(k - 1) + [k, k].join("").length : 0;
try { throw new Error(\`\${sum(n)}\`); } catch (error) { console.log((error as Error).message, x % 7 * 2, 3n ** 50n); }`;

/** The oldest GCC that the runtime accepts has the oldest standard, and the newest has AtCoder's. */
const COMPILERS = [["clang++", "c++17"], ["g++-9", "c++17"], ["g++-16", "gnu++23"]] as const;

const CORNERS = join(FIXTURES, "corners.ts");
const SEMANTICS = fixturesIn("semantics");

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

  for (const [name, standard] of COMPILERS) {
    it(...needs([name], `is built by ${name}, also when it is minified`, async () => {
      const command = [pathOf(name)!];
      const compiler = { command, version: (await run([...command, "--version"])).stdout };
      const options = { compiler, flags: [`-std=${standard}`] };
      await assertAgrees([await build(CORNERS, { ...options, minify: true })], CORNERS, "3 4\n");
      const commandFor = builtTogether(sourcesOf(SEMANTICS), options);
      for (const { name, input, expected } of SEMANTICS) {
        assertPrints(await run(await commandFor(name), input), (await expected()).stdout);
      }
    }));
  }

  it(...needs(["g++", MINGW], "may use any name that the system's headers define as a macro", async () => {
    const headers = Deno.readTextFileSync(
      new URL("../../../../tools/compile/cpp/runtime/headers.hpp", import.meta.url),
    );
    for (const compiler of ["g++", MINGW]) {
      const { stdout } = await run([compiler, "-std=gnu++17", "-x", "c++", "-dM", "-E", "-"], headers);
      const macros = Array.from(stdout.matchAll(/^#define ([a-z]\w*)/gim), ([, name]) => name);
      assertMatch(macros.join(), /EOF/);
      assertEquals(macros.filter((name) => identifier(name) === name && !mayBeMacro(name)), []);
    }
  }));
});

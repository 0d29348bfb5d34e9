import { assertEquals, assertMatch, assertNotEquals, assertStringIncludes } from "@std/assert";
import { join } from "@std/path";
import { describe, it } from "@std/testing/bdd";
import { Random } from "../../../../lib/kit/random.ts";
import { makeBundle } from "../../../../tools/bundle/make.ts";
import { nativeBuild } from "../../../../tools/compile/cpp/binary.ts";
import { findCompiler, ROUND_FLAGS } from "../../../../tools/compile/cpp/compiler.ts";
import { shortcutsFor } from "../../../../tools/compile/cpp/shortcuts.ts";
import { denoProgram } from "../../../../tools/solver/program.ts";
import { needs } from "../../../support/needs.ts";
import { podium } from "../../../support/podium.ts";
import { scratch } from "../../../support/scratch.ts";
import { run } from "../../bundle/run.ts";

const TOUR = join(import.meta.dirname!, "..", "..", "bundle", "fixtures", "tour.ts");
const FAST = { checked: false };

function tourInput() {
  const random = new Random(1);
  const float = (spread: number) => (random.fraction() - 0.5) * Math.PI * 10 ** random.between(-spread, spread);
  const rounds = Array.from(
    { length: 300 },
    () => `${random.bits()} ${float(30)} ${random.bits() >> 12 | 1} ${float(1)}`,
  );
  rounds.push("0 0 1 1", "-1 5e-324 -1 0", "-2147483648 1e21 3 -0.5", "2147483647 -2.5 33 1.7976931348623157e308");
  return `tour ${rounds.length}\n${rounds.join("\n")}\n`;
}

function lineOf(comment: string) {
  return Deno.readTextFileSync(TOUR).split("\n").findIndex((line) => line.endsWith(`// ${comment}`)) + 1;
}

async function assertSameAsSource(binary: string, input: string) {
  const [source, native] = await Promise.all([run(denoProgram(TOUR).argv, input), run([binary], input)]);
  assertEquals(source.code, 0, source.stderr);
  assertEquals(native.stdout.split("\n"), source.stdout.split("\n"));
}

const nativeBinary = async (entry: string, options: { checked: boolean }) => (await nativeBuild(entry, options)).binary;
const cpp = (entry: string, baked = {}) => makeBundle(entry, { target: "cpp", baked, minify: false, checked: false });

describe("the native engine", () => {
  it(...needs(["g++"], "prints what the source prints, for integers, floats, arrays, objects and text", async () => {
    await assertSameAsSource(await nativeBinary(TOUR, FAST), tourInput());
  }));

  it(...needs(["g++"], "shares one binary between builds at the same time, until a module changes", async () => {
    const word = (text: string) => `export const WORD = "${text}";`;
    const main = '// podium: no-gc\nimport { WORD } from "./word.ts"; console.log(WORD);';
    using folder = scratch({ "main.ts": main, "word.ts": word("old") });
    const build = () => nativeBinary(folder.join("main.ts"), FAST);
    const [first, second] = await Promise.all([build(), build()]);
    assertEquals(first, second);
    folder.write("word.ts", word("new"));
    assertEquals([(await run([await build()])).stdout, (await run([first])).stdout], ["new\n", "old\n"]);
  }));

  it(...needs(["g++"], "builds the same source again, though its file has been edited meanwhile", async () => {
    using folder = scratch({ "main.ts": 'console.log("old");' });
    const first = await nativeBuild(folder.join("main.ts"), { checked: false, isHalf: true });
    folder.write("main.ts", 'console.log("new");');
    const last = await first.again(true);
    assertEquals([(await run([last.binary])).stdout, last.isHalf], ["old\n", false]);
  }));

  it(...needs(["g++"], "collects garbage, and only garbage", async () => {
    await assertSameAsSource(await nativeBinary(TOUR, FAST), "churn\n");
  }));

  it(...needs(["g++"], "goes on after a read past the end, as JavaScript does", async () => {
    await assertSameAsSource(await nativeBinary(TOUR, FAST), "index 3\n");
  }));

  it(...needs(["g++"], "ends with a clear message when the program goes wrong", async () => {
    const binary = await nativeBinary(TOUR, FAST);
    const endings = {
      "recurse": ": RangeError: Maximum call stack size exceeded",
      "throw": `tour.ts:${lineOf("the throw")}: Error: no such luck`,
      "hoard": "out of memory",
    };
    for (const [input, message] of Object.entries(endings)) {
      const { code, stderr } = await run(
        ["sh", "-c", 'ulimit -v 200000; ulimit -c 0; exec "$0"', binary],
        `${input}\n`,
      );
      assertNotEquals(code, 0);
      assertStringIncludes(stderr, message);
    }
  }));

  it(...needs(["g++"], "names the line of each silent difference in a checked build", async () => {
    using folder = scratch({
      "main.ts": `// podium: unchecked
        import type { int } from "podium/host/numbers.ts"; import { readFileSync } from "node:fs";
        const n = Number(readFileSync(0, "utf8"));
        const area: int = n * n;
        let sum = n; for (let i = 0; i < 37; i++) sum += sum;
        console.log(area, sum, new Int32Array(46341)[n]);`,
    });
    const binary = await nativeBinary(folder.join("main.ts"), { checked: true });
    assertEquals(await run([binary], "46340"), { code: 0, stdout: "2147395600 6368921103892480 0\n", stderr: "" });
    const { code, stderr } = await run([binary], "65537");
    assertEquals([code, ...stderr.split("\n")], [
      1,
      "main.ts:4: warning: 4295098369 does not fit in an int, so the engines may differ",
      "main.ts:5: warning: 9007336693694464 is a sum past 2^53, so the engines may differ",
      "main.ts:6: Index out of range: 65537, and the length is 46341",
      "",
    ]);
  }));

  it(
    ...needs(
      ["g++"],
      "rounds as JavaScript does under any flags, and reads the environment before baked values",
      async () => {
        using folder = scratch({
          "main.ts": `// podium: no-gc
        import { Reader } from "podium/kit/reader.ts"; import { parameter } from "podium/kit/parameter.ts";
        const x = new Reader().float(); console.log(\`\${x * x - parameter("shift", 0, 0, 9)}\`);`,
        });
        folder.write("a.cpp", (await cpp(folder.join("main.ts"), { SHIFT: "0.01" })).code);
        const flags = ["-O2", "-march=native", "-ffast-math", "-ffp-contract=fast"];
        assertEquals((await run(["g++", ...flags, folder.join("a.cpp"), "-o", folder.join("a")])).stderr, "");
        assertEquals((await run([folder.join("a")], "0.1\n")).stdout, `${0.1 * 0.1 - 0.01}\n`);
        assertEquals((await run([folder.join("a")], "3\n", { PODIUM_SHIFT: "2" })).stdout, "7\n");
      },
    ),
  );

  it(
    ...needs(["g++"], "gets the same machine code from its precompiled headers as the judge does without", async () => {
      using folder = scratch({
        "main.ts": 'import { Reader } from "podium/kit/reader.ts"; console.log(new Reader().float() * 3 + 1);',
      });
      const { binary } = await nativeBuild(folder.join("main.ts"), { checked: false, isHalf: true, isForRound: true });
      const compiler = (await findCompiler())!;
      const source = join(binary, "..", "solver.cpp");
      const shortcuts = await shortcutsFor(Deno.readTextFileSync(source), compiler, ROUND_FLAGS);
      assertEquals((await shortcutsFor("int main() {}", compiler, ROUND_FLAGS)).includes("-include"), false);
      assertEquals(shortcuts.includes("-include"), !/clang/i.test(compiler.version));
      const [plain, quick] = await Promise.all([[], shortcuts].map(async (more) => {
        const flags = [...ROUND_FLAGS, ...more, "-w", "-S", "-o", "-"];
        const { stdout } = await run([...compiler.command, ...flags, source]);
        // Labels are numbered by the declarations before them.
        return stdout.replace(/\.L[A-Z]*\d+/g, ".L");
      }));
      assertStringIncludes(plain, "main:");
      assertEquals(quick, plain);
    }),
  );

  it("says how to get a compiler when CXX names none", async () => {
    const args = ["solve", "colored-cubes", "cases/colored-cubes/sample-1.in", "--engine", "native"];
    const { code, stderr } = await podium(args, { env: { CXX: "no-such-compiler" } });
    assertEquals(code, 2);
    assertMatch(stderr, /CXX is "no-such-compiler"[^]*apt install g\+\+/);
  });

  it("gives the same C++ from any folder, with no local path", async () => {
    const codes = [];
    for (const user of ["alice", "bob"]) {
      using home = scratch({ [`${user}/util.ts`]: 'export const WORD = "hello"; // ends in \\' });
      using work = scratch({ "main.ts": `import { WORD } from "${home.join(user, "util.ts")}";\nconsole.log(WORD);` });
      const { code } = await cpp(work.join("main.ts"));
      for (const secret of [user, "podium-test", Deno.cwd()]) assertEquals(code.includes(secret), false, secret);
      codes.push(code);
    }
    assertEquals(codes[0], codes[1]);
    assertMatch(codes[0], /^\/\/ Generated by Podium from main\.ts[^]*"hello"/);
  });
});

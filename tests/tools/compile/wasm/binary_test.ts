import { assertEquals, assertMatch, assertNotEquals, assertRejects, assertStringIncludes } from "@std/assert";
import { join } from "@std/path";
import { describe, it } from "@std/testing/bdd";
import { Random } from "../../../../lib/kit/random.ts";
import { makeBundle } from "../../../../tools/bundle/make.ts";
import { Refusal } from "../../../../tools/compile/refusal.ts";
import { nativeBinary } from "../../../../tools/compile/wasm/binary.ts";
import { denoProgram } from "../../../../tools/solver/program.ts";
import { needs } from "../../../support/needs.ts";
import { podium, scratch } from "../../../support/podium.ts";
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

  it(...needs(["g++"], "collects garbage, and only garbage", async () => {
    await assertSameAsSource(await nativeBinary(TOUR, FAST), "churn\n");
  }));

  it(...needs(["g++"], "ends with a clear message when the program goes wrong", async () => {
    const binary = await nativeBinary(TOUR, FAST);
    const endings = {
      "recurse": "the recursion is too deep",
      "divide 0": "integer division by zero",
      "throw": `tour.ts:${lineOf("the throw")}: no such luck`,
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

  it(...needs(["g++"], "names the line of a bad index or an overflow in a checked build", async () => {
    const binary = await nativeBinary(TOUR, { checked: true });
    const { code, stderr } = await run([binary], "index 3\n");
    assertEquals([code, stderr], [1, `tour.ts:${lineOf("the read")}: Index out of range\n`]);
    assertStringIncludes(
      (await run([binary], "square 65536\n")).stderr,
      `tour.ts:${lineOf("the product")}: warning: 4294967296`,
    );
    assertEquals((await run([binary], "square 46340\n")).stderr, "");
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

  it("says how to get a compiler when CXX names none", async () => {
    const args = ["solve", "colored-cubes", "cases/colored-cubes/sample-1.in", "--engine", "native"];
    const { code, stderr } = await podium(args, { env: { CXX: "no-such-compiler" } });
    assertEquals(code, 2);
    assertMatch(stderr, /CXX is "no-such-compiler"[^]*apt install g\+\+/);
  });

  it("refuses code that is not portable, or that would mean something else, at the user's own line", async () => {
    const refused = {
      "let half = n / 2;": "write div(a, b)",
      "let whole = Math.sqrt(2) as int;": "write toInt(value)",
      "let unsigned = n >>> 0;": "always signed",
      "[10, 9].sort();": "sorts a plain array as text",
      "function f(k: int): void { [1].forEach((x: int) => { k = x; }); } f(n);": "Closures (a function cannot use",
      "let large = 2 ** 31 + 10 ** 9;": "wraps in native code only",
      "new Uint32Array(1);": "use an Int32Array",
      "console.time();": "does not supply",
    };
    const files = { "main.ts": 'import "./part.ts";' };
    const head = 'import type {\r\n  int,\r\n} from "podium/host/numbers.ts";\r\nlet n: int = 5;\r\n';
    using folder = scratch({ ...files, "part.ts": head + Object.keys(refused).join("\r\n") });
    const { message } = await assertRejects(() => cpp(folder.join("main.ts")), Refusal, "portable-code.md");
    for (const [index, reason] of Object.values(refused).entries()) {
      assertStringIncludes(
        message.split("\n").find((line) => line.includes(`part.ts:${index + 5}: `)) ?? message,
        reason,
      );
    }
    for (const line of ['import "npm:acorn";', "for (const [a, b] of [[1, 2]]) {}"]) {
      folder.write("part.ts", `\n${line}`);
      assertMatch(
        (await assertRejects(() => cpp(folder.join("main.ts")), Refusal)).message,
        /part\.ts:2: [^]*portable-code/,
      );
    }
  });

  it("gives the same C++ from any folder, with the source in it and no local path", async () => {
    const codes = [];
    for (const user of ["alice", "bob"]) {
      using home = scratch({ [`${user}/util.ts`]: 'export const WORD = "hello"; // ends in \\' });
      using work = scratch({ "main.ts": `import { WORD } from "${home.join(user, "util.ts")}";\nconsole.log(WORD);` });
      const { code } = await cpp(work.join("main.ts"));
      for (const secret of [user, "podium-test", Deno.cwd()]) assertEquals(code.includes(secret), false, secret);
      codes.push(code);
    }
    assertEquals(codes[0], codes[1]);
    assertMatch(codes[0], /^\/\/ Generated by Podium from main\.ts[^]*\n\/\/ console\.log\(WORD\);\n/);
  });
});

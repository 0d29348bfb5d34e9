import { assertEquals, assertStringIncludes } from "@std/assert";
import { describe, it } from "@std/testing/bdd";
import { Reader } from "../../../lib/kit/reader.ts";
import { digest } from "../../../tools/base/digest.ts";
import { execute } from "../../../tools/process/execute.ts";
import { solverProgram } from "../../../tools/solver/program.ts";
import { needs } from "../../support/needs.ts";
import { scratch } from "../../support/podium.ts";
import { NO_LIMITS, runSource } from "../../support/program.ts";

describe("Reader", () => {
  it("reads signs, any blanks, and a last token with nothing after it", () => {
    const input = Reader.of("-5 +7\r\n\r\n\t-0 2147483647 1e-3 9007199254740991 word");
    assertEquals([input.int(), input.int(), input.int(), input.int()], [-5, 7, 0, 2147483647]);
    assertEquals([input.float(), input.float(), input.word()], [0.001, 2 ** 53 - 1, "word"]);
  });

  it("reads past byte-order marks and UTF-16", () => {
    for (const bytes of ["\xef\xbb\xbf12 3", "\xff\xfe1\x002\x00 \x003\x00", "\xfe\xff\x001\x002\x00 \x003"]) {
      const input = Reader.of(bytes);
      assertEquals([input.int(), input.int()], [12, 3]);
    }
  });

  it("reads tokens that straddle its buffer", async () => {
    const source = `import { Reader } from "podium/kit/reader.ts";
      const input = new Reader();
      let sum = 0;
      for (let i = 0; i < 50000; i++) sum += input.int();
      console.log(sum);`;
    assertEquals((await runSource(source, "123456\n".repeat(50000))).stdout, `${123456 * 50000}\n`);
  });

  it("ends the program with a reason when the input is short or not a number", async () => {
    const source = `import { Reader } from "podium/kit/reader.ts"; new Reader().int();`;
    assertStringIncludes((await runSource(source, " ")).stderr, "input: ended before");
    assertEquals(await runSource(source, "1x"), { stdout: "", stderr: "input: expected an integer\n", code: 2 });
  });
});

describe("Writer", () => {
  for (const engine of ["js", "native"] as const) {
    const title = `gets a large answer through a slow, non-blocking pipe exactly, in the ${engine} engine`;
    it(...needs(engine === "js" ? ["perl"] : ["perl", "g++"], title, async () => {
      using folder = scratch({
        "main.ts": `import { Writer } from "podium/kit/writer.ts";
          const output = new Writer();
          for (let i = 0; i < 50000; i++) output.line(\`line \${i}\`);
          output.flush();`,
      });
      const { argv } = await solverProgram(folder.join("main.ts"), { engine, checked: false });
      const nonBlocking = ["perl", "-MFcntl", "-e", "fcntl(STDOUT, F_SETFL, O_NONBLOCK); exec @ARGV", ...argv];
      const slowly = `perl -e 'while (sysread(STDIN, $_, 9999)) { print; select(undef, undef, undef, 0.005) }'`;
      const program = { argv: ["sh", "-c", `"$@" | ${slowly}`, "sh", ...nonBlocking] };
      const { stdout } = await execute({ program, input: "", limits: { ...NO_LIMITS, outputMegabytes: 1 } });
      const expected = Array.from({ length: 50000 }, (_, i) => `line ${i}\n`).join("");
      assertEquals([stdout.length, digest(stdout)], [expected.length, digest(expected)]);
    }));
  }
});

import { Buffer } from "node:buffer";
import { assert, assertEquals } from "@std/assert";
import { describe, it } from "@std/testing/bdd";
import { Reader } from "../../../lib/kit/reader.ts";
import { digest } from "../../../tools/base/digest.ts";
import { execute } from "../../../tools/process/execute.ts";
import { solverProgram } from "../../../tools/solver/program.ts";
import { needs } from "../../support/needs.ts";
import { scratch } from "../../support/scratch.ts";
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

  it("gives the line after a token, or the rest of the token's line", () => {
    const input = Reader.of("2 \r\n\r\n  a b \r\n3 c  d\n\n e");
    const read = [input.int(), input.line(), input.atEnd(), input.line(), input.int(), input.line()];
    assertEquals(read, [2, "", false, "  a b ", 3, "c  d"]);
    assertEquals([input.atEnd(), input.line(), input.line(), input.atEnd()], [false, "", " e", true]);
  });

  const ECHO = `import { Reader } from "podium/kit/reader.ts";
    const input = new Reader();
    const read = [];
    while (!input.atEnd()) read.push(input[input.word()]());
    console.log(read.join("|"));`;

  it("reads everything that straddles its buffer", async () => {
    const short = "int -123456 bigint 1000000000000000001 float 0.125 word 東京😀 line\r\n é f\r\n".repeat(9000);
    const long = "é東😀a".repeat(30000);
    const text = `\ufeff${short}word ${long} line ${long} x${" ".repeat(200000)}\n${" ".repeat(200000)}int 7`;
    const read = "-123456|1000000000000000001|0.125|東京😀| é f|".repeat(9000);
    const expected = `${read}${long}|${long} x${" ".repeat(200000)}|7\n`;
    assertEquals(digest((await runSource(ECHO, text)).stdout), digest(expected));
  });

  it("reads stdin that comes a byte at a time, in UTF-8 or UTF-16, and never past the line it is on", () => {
    const text = "\ufeff-12 34 5.5 word\r\na line\r\n";
    const utf16 = Buffer.from(text, "utf16le");
    for (const bytes of [Buffer.from(text), utf16, Buffer.from(utf16).swap16()]) {
      let sent = 0;
      const input = new Reader();
      input["input"].read = (buffer) => {
        assert(sent < bytes.length, "it waited for more");
        buffer[0] = bytes[sent++];
        return 1;
      };
      const read = [input.int(), input.bigint(), input.float(), input.word(), input.line()];
      assertEquals(read, [-12, 34n, 5.5, "word", "a line"]);
    }
  });

  it("ends the program with the line and the token when the input is not what was asked for", async () => {
    const tooLarge = (token: string) =>
      `expected an integer within ±2^53, found "${token}" on line 1; read it with bigint()`;
    const faults = [
      ["int \n", "ended before the solver had read all it needs, on line 2"],
      ["line a\n\nint 1x", 'expected an integer, found "1x" on line 3'],
      ["int −5", 'expected an integer, found "−5" on line 1'],
      ["int -9007199254740993", tooLarge("-9007199254740993")],
      ["int 1000000000000000001", tooLarge("1000000000000000001")],
      ["bigint 0x10", 'expected an integer, found "0x10" on line 1'],
      [`float 1,${"5".repeat(99)}`, `expected a number, found "1,${"5".repeat(38)}..." on line 1`],
    ];
    for (const [text, message] of faults) {
      assertEquals(await runSource(ECHO, text), { stdout: "", stderr: `input: ${message}\n`, code: 2 });
    }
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

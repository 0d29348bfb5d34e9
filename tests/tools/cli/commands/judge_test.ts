import { Buffer } from "node:buffer";
import { assertEquals, assertMatch, assertStringIncludes } from "@std/assert";
import { describe, it } from "@std/testing/bdd";
import { podium } from "../../../support/podium.ts";
import { scratch } from "../../../support/scratch.ts";

const CUBES = { input: "2 1\n1 1\n2 2\n", answer: "2\n1 1 1 2\n1 2 2 2\n" };
const SORTED = `4\n1\n${Array.from({ length: 16 }, (_, i) => `${i + 1}\n`).join("")}`;

/** Judges saved answers, given by case name as [input, answer], and returns the results by name. */
async function replay(problem: string, cases: Record<string, (string | Uint8Array)[]>) {
  using folder = scratch();
  for (const [name, [input, answer]] of Object.entries(cases)) {
    folder.write(`${problem}/${name}.in`, input);
    if (answer !== undefined) folder.write(`${problem}/${name}.out`, answer);
  }
  const { code, stdout } = await podium(["judge", problem, "--json"], { cwd: folder.path });
  const results: { name: string; verdict: string; score: number | null; message: string }[] = JSON.parse(stdout).cases;
  return { code, results, by: Object.fromEntries(results.map((result) => [result.name, result])) };
}

const SAVINGS: Record<string, (text: string) => string | Uint8Array> = {
  crlf: (text) => text.replaceAll("\n", "\r\n"),
  bom: (text) => `\ufeff${text}`,
  utf16le: (text) => Buffer.from(`\ufeff${text.replaceAll("\n", "\r\n")}`, "utf16le"),
  utf16be: (text) => Buffer.from(`\ufeff${text}`, "utf16le").swap16(),
  blanks: (text) => text.replaceAll("\n", " \t\n") + "\n\n",
  unended: (text) => text.trimEnd(),
};

describe("judge's table", () => {
  it("has a bound only if the problem gives one, and a best only after an earlier run", async () => {
    using folder = scratch({ "rotating-numbers/a.in": SORTED, "colored-cubes/a.in": CUBES.input });
    const heading = async (...args: string[]) =>
      (await podium(["judge", ...args], { cwd: folder.path })).stdout.split("\n")[0].replace(/ +/g, " ");
    const run = ["rotating-numbers/a.in", "--run", "echo 0"];
    assertEquals(await heading("colored-cubes/a.in"), "problem case verdict score bound");
    assertEquals(await heading(...run), "problem case verdict score time memory");
    assertEquals(await heading(...run), "problem case verdict score best relative time memory");
  });
});

describe("judge, on saved answers", () => {
  it("accepts every shipped case", async () => {
    const { code, stdout } = await podium(["judge"]);
    assertEquals(code, 0, stdout);
    for (const problem of ["colored-cubes", "rotating-numbers", "slider"]) {
      assertMatch(stdout, new RegExp(`^${problem}: (\\d+) of \\1 cases accepted`, "m"));
    }
  });

  it("reads files however they were saved", async () => {
    const clean = {
      "colored-cubes": [CUBES.input, CUBES.answer],
      "rotating-numbers": [SORTED, "2\n0 0 2 L\n0 0 2 R\n"],
    };
    for (const [problem, texts] of Object.entries(clean)) {
      const cases = Object.fromEntries(Object.entries(SAVINGS).map(([name, save]) => [name, texts.map(save)]));
      // The official tester refuses a blank after the move count, so there only the input and the moves get blanks.
      if (problem === "rotating-numbers") cases.blanks[1] = texts[1].replace(/[LR]\n/g, (end) => `${end[0]}  \n`);
      cases["one-line"] = [texts[0].replaceAll("\n", " "), texts[1]];
      cases["blank-lines"] = ["\n" + texts[0].replaceAll("\n", "\n\n"), texts[1]];
      const { results } = await replay(problem, cases);
      assertEquals(results.map(({ score, message }) => [score, message]), Array(8).fill([2, ""]));
    }
  });

  it("names the file, line, move and rule of a wrong answer", async () => {
    const { code, by } = await replay("colored-cubes", { a: [CUBES.input, "2\n1 1 1 2\n1 1 2 1\n"] });
    assertEquals([code, by.a.verdict, by.a.score], [1, "WA", null]);
    assertMatch(by.a.message, /^colored-cubes\/a\.out:3: move 2: .*no cube/);
  });

  it("gives a reason for bytes that are not UTF-8, and for a token that is no integer", async () => {
    const { by } = await replay("colored-cubes", {
      bytes: [CUBES.input, Uint8Array.of(0x32, 0x0a, 0xc3, 0x28)],
      token: [CUBES.input, CUBES.answer.replace("2 2\n", "2 2.0\n")],
    });
    assertEquals([by.bytes.verdict, by.token.verdict], ["WA", "WA"]);
    assertMatch(by.bytes.message, /bytes\.out:2: .*not valid UTF-8/);
    assertMatch(by.token.message, /token\.out:3: move 2: .*"2\.0"/);
  });

  it("treats text after an answer as each contest does", async () => {
    const cubes = await replay("colored-cubes", { a: [CUBES.input, `${CUBES.answer}1`] });
    assertEquals(cubes.by.a.message, 'colored-cubes/a.out:4: found "1" after the end of the answer');
    assertEquals((await replay("rotating-numbers", { a: [SORTED, "0\ndebug output\n"] })).by.a.verdict, "AC");
  });

  it("lists cases in natural order, and takes a score of 0", async () => {
    const { code, results } = await replay("rotating-numbers", {
      a10: [SORTED, "0"],
      a9: [SORTED, "0"],
      10: [SORTED, "0"],
      2: [SORTED, "0"],
      1: [SORTED, "0"],
    });
    assertEquals(results.map(({ name }) => name), ["1", "2", "10", "a9", "a10"]);
    assertEquals([code, results[0].verdict, results[0].score], [0, "AC", 0]);
  });

  it("tells a bad input from a missing answer", async () => {
    const { by } = await replay("colored-cubes", {
      big: ["50 51\n", "0"],
      extra: [`${CUBES.input}7`, CUBES.answer],
      alone: [CUBES.input],
    });
    assertEquals([by.big.verdict, by.extra.verdict, by.alone.verdict], ["BAD-CASE", "BAD-CASE", "MISSING"]);
    assertMatch(by.big.message, /^colored-cubes\/big\.in:1: m is 51, expected 1 to .*50/);
  });

  it("refuses a file past the size limit without reading it", async () => {
    using folder = scratch({ "a.in": CUBES.input, "a.out": "", "b.in": "" });
    for (const name of ["a.out", "b.in"]) Deno.truncateSync(folder.join(name), 2 ** 33);
    const { stdout } = await podium(["judge", ".", "--problem", "colored-cubes"], { cwd: folder.path });
    assertMatch(stdout, /OLE .* a\.out: larger than the limit of 64 MB\n.*BAD-CASE .* b\.in: larger than the limit/);
  });

  it("exits with 2 when it cannot find the cases or their problem", async () => {
    using folder = scratch({ "mine/a.in": CUBES.input });
    for (const [path, reason] of [["mine", "add --problem"], ["absent", "absent: no such file or folder"]]) {
      const { code, stderr } = await podium(["judge", path], { cwd: folder.path });
      assertEquals(code, 2);
      assertStringIncludes(stderr, reason);
    }
  });
});

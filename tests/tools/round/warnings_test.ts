import { assertEquals } from "@std/assert";
import { describe, it } from "@std/testing/bdd";
import { plainInput } from "../../../tools/bundle/check_inputs.ts";
import { Lint } from "../../../tools/compile/lint/lint.ts";
import { Warner, warningsFor } from "../../../tools/round/warnings.ts";
import { scratch } from "../../support/scratch.ts";
import { runSource } from "../../support/program.ts";
import { marked, MARKS } from "../compile/lint/marks.ts";

async function check(source: string, input: string) {
  using folder = scratch({ "a.ts": 'import "./b.ts";', "b.ts": source });
  const lines = await warningsFor(folder.join("a.ts"), [plainInput("1.in", input)], new AbortController().signal);
  const warnings = lines.slice(0, -1).map((text) => ({ line: Number(/b\.ts:(\d+): /.exec(text)![1]), message: text }));
  assertEquals(marked(source, warnings), source.match(MARKS) ?? []);
}

const READ = 'const words = require("fs").readFileSync(0, "utf8").split(" "), x = +words[0], y = parseInt(words[1]);';

describe("overflow, from a run", () => {
  it("is found in a long token, a result that rounds, and a bit operation that drops bits", async () => {
    await check(
      `${READ}
      words.map(Number); //! on 1.in, 1000000000000000001 has more digits than a number holds
      let sum = 0; for (let i = 0; i < 9; i++) sum += x * 1000001; //! rounds to
      y * y % 7; //! 5000000001 * 5000000001 passes 2^53, and rounds to 25000000009999998976; write mulMod(y, y, 7)
      (x + y) >> 1; //! write Math.floor(… / 2)
      y / 2 | 0; //! write Math.trunc
      x ^ y; //! write BigInt(x) ^ BigInt(y)
      1 << words.length * 11; //! 1 << 33 drops the bits past 32, and gives 2`,
      "2000000001 5000000001 1000000000000000001",
    );
  });

  it("is not found in exact results, infinities, hashes, random numbers and bitsets", async () => {
    await check(
      `${READ}
      2 ** 60 + 0, 1e18 + x, Number.MAX_SAFE_INTEGER + x, y & 1, y * y > 1e18, Math.sqrt(y * y + 1);
      let h = 7; for (let i = 0; i < 99; i++) h = (h * 31 + x) | 0;
      let s = x; s ^= s << 13; s ^= s >>> 17; s = (s + 0x6d2b79f5) >>> 0;
      let state = x; state = (state * 1103515245 + 12345) & 0x7fffffff;
      const bits = [0, 0]; for (let i = 0; i < 64; i++) bits[i >> 5] |= 1 << i;
      // podium: ignore
      y | 1;`,
      "2000000001 5000000001",
    );
  });

  it("is looked for ahead of time, and again only on the inputs for which that was cut short", async () => {
    using folder = scratch({ "a.ts": `${READ}\nconsole.log(x * y);` });
    using warner = new Warner(folder.join("a.ts"));
    const runs: string[] = [];
    const cut = new AbortController();
    const [small, large] = ["1 2", "5000000001 5000000001"].map((text) => {
      const input = plainInput(text, text);
      return { ...input, run: (options) => (runs.push(text), runs.length === 2 && cut.abort(), input.run(options)) };
    });
    await warner.lookAhead([small], cut.signal);
    await warner.lookAhead([large], cut.signal);
    const lines = await warner.linesFor([small, large], new AbortController().signal);
    assertEquals([runs, lines.length], [[small.name, large.name, large.name], 2]);
  });

  it("is watched for without changing what a program does", async () => {
    const source = `enum E { A = 1 << 2 } let i = 0, s = "a"; const a = [1, 2, 3], o = { n: 2n }
      a[i++] += 5; a[i] *= 2 + 3 * -i; s += 1 + +"2"; o.n **= 2n; i = i++ + ++i
      ;[i] = [~~+i - -1]
      const f = (v = 1 + 1) => v ** 2 ** 2 << 1, g = async () => await 1 + 1
      function* h() { return-1 + (yield 1 + 1) }
      console.log(a, s, o, i, f(), await g(), h().next(), E.A, Math.pow(2, i + 1), typeof+s, ["1", "1"].map(parseInt),
        Number("7") + Number.parseFloat("1.5"), \`\${i + 1}\`, (i as number) + 1, new Date(1 + 1).getTime(), i // one
        - 1);`;
    using folder = scratch({ "a.ts": source });
    const [watched] = new Lint(folder.join("a.ts")).instrumented().values();
    const probe = `import "${import.meta.resolve("../../../tools/compile/lint/probe.ts")}";`;
    const [before, after] = await Promise.all([runSource(source), runSource(probe + watched)]);
    assertEquals([after, after.code, watched.split("\n").length], [before, 0, source.split("\n").length]);
  });
});

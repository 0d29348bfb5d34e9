import { assertEquals, assertNotEquals, assertStringIncludes } from "@std/assert";
import { join } from "@std/path";
import { describe, it } from "@std/testing/bdd";
import { Random } from "../../../../lib/kit/random.ts";
import { nativeBuild } from "../../../../tools/compile/cpp/binary.ts";
import { findCompiler, ROUND_FLAGS } from "../../../../tools/compile/cpp/compiler.ts";
import { shortcutsFor } from "../../../../tools/compile/cpp/shortcuts.ts";
import { needs } from "../../../support/needs.ts";
import { scratch } from "../../../support/scratch.ts";
import { run } from "../../bundle/run.ts";
import { assertAgrees } from "./build.ts";

const TOUR = join(import.meta.dirname!, "..", "..", "bundle", "fixtures", "tour.ts");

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

const tourBinary = async () => (await nativeBuild(TOUR, { checked: false })).binary;

describe("the native engine, with its optimiser on,", () => {
  it(...needs(["g++"], "prints what the source prints, for integers, floats, arrays, objects and text", async () => {
    await assertAgrees([await tourBinary()], TOUR, tourInput());
  }));

  it(...needs(["g++"], "collects garbage, and only garbage", async () => {
    await assertAgrees([await tourBinary()], TOUR, "churn\n");
  }));

  it(...needs(["g++"], "goes on after a read past the end, as JavaScript does", async () => {
    await assertAgrees([await tourBinary()], TOUR, "index 3\n");
  }));

  it(...needs(["g++"], "ends with a clear message when the program goes wrong", async () => {
    const binary = await tourBinary();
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
});

import { assertMatch } from "@std/assert";
import { describe, it } from "@std/testing/bdd";
import type { Candidate } from "../../../tools/bundle/candidate.ts";
import { check } from "../../../tools/bundle/check.ts";
import { plainInput } from "../../../tools/bundle/check_inputs.ts";
import { TARGETS } from "../../../tools/bundle/targets.ts";
import { needs, onLinux } from "../../support/needs.ts";
import { scratch } from "../../support/scratch.ts";

const LIMITS = { seconds: 60, megabytes: 256 };

/** What the check says of `code`, as the bundle of a source that prints 2, on the input `a`. */
async function findings(code: string, changes: Partial<Candidate> = {}, expected?: string) {
  using folder = scratch({ "a.ts": "console.log(2);" });
  const candidate = {
    code,
    target: TARGETS.node,
    entry: folder.join("a.ts"),
    paths: [],
    baked: {},
    parameters: [],
    ...changes,
  };
  const checking = check({ limits: LIMITS, ...candidate }, [plainInput("1.in", "a\n", expected)]);
  return await checking.then((lines) => lines.join("\n"), (error) => `refused: ${error.message}`);
}

describe("the check of a bundle", () => {
  it("gives it its judge's line ends", async () => {
    const code = 'console.log(require("fs").readFileSync(0).length);';
    assertMatch(await findings(code), /the same answers/);
    assertMatch(await findings(code, { target: TARGETS.codeforces }), /^refused: .*the bundle "3"\n.*CR LF/);
  });

  it("gives it the problem's memory", async () => {
    const code = "console.log(new Uint8Array(3e8).fill(2)[0]);";
    assertMatch(await findings(code), /^refused: .*passed the memory limit/);
  });

  it(
    ...(Deno.build.os === "linux" ? needs.bind(null, ["g++"]) : onLinux)(
      "limits the address space of C++ for an unnamed judge",
      async () => {
        const code =
          `#include <cstdio>\n#include <cstdlib>\nint main() { void* volatile p = malloc(1 << 30); puts(p ? "1" : "2"); }`;
        assertMatch(await findings(code, { target: TARGETS.cpp }), /the same answers/);
      },
    ),
  );

  it("accepts an answer that differs from the source's only if it is the jury's", async () => {
    assertMatch(await findings("console.log(3);", {}, "3\n"), /and is right.*\nchecked .*the jury accepts/);
    assertMatch(await findings("console.log(3);", {}, "2\n"), /^refused: the bundle differs/);
  });

  it("runs it by the clock too", async () => {
    const code = "while (!process.env.PODIUM_WORK && process.cpuUsage().user < 4e5); console.log(2);";
    assertMatch(
      await findings(code, { limits: { ...LIMITS, seconds: 0.2 } }),
      /^refused: the bundle is late by the clock/,
    );
  });

  it(...needs(["g++"], "explains a failure of C++ with the warnings of a checked build", async () => {
    const program = (body: string) => `#include <cstdio>\nint main() { ${body}; }`;
    const checkedCode = () => program('fputs("a.ts:1: warning: too large\\n", stderr)');
    assertMatch(
      await findings(program('puts("1")'), { target: TARGETS.cpp, checkedCode }),
      /\nwarning: a.ts:1: too large$/,
    );
  }));
});

import { assertEquals, assertMatch, assertStringIncludes } from "@std/assert";
import { describe, it } from "@std/testing/bdd";
import { podium } from "../../../support/podium.ts";
import { scratch } from "../../../support/scratch.ts";

/** The score is the answer, and the input is the seed. */
const PROBLEM = JSON.stringify({
  kind: "ahc",
  goal: "maximize",
  gen: ["echo", "{seed}"],
  vis: ["sh", "-c", 'echo "Score = $(cat {output})"'],
});
const times = (factor: number) => `read n; echo $((n * ${factor}))`;
const lastLine = ({ stderr }: { stderr: string }) => stderr.trimEnd().split("\n").at(-1);

describe("judge --again", () => {
  it("repeats the last command on the solver as it is now, and ends with a comparison", async () => {
    using folder = scratch({ "deno.json": "{}", "p/problem.json": PROBLEM, "s.sh": times(10) });
    const judge = (args: string[], cwd = folder.path) => podium(["judge", ...args], { cwd });
    const first = await judge(["p", "--seeds", "1-6", "--run", "sh s.sh", "-j1", "--name", "base", "--param", "a=1"]);
    assertEquals(lastLine(first), "stored as run 1 (base)");

    folder.write("s.sh", times(11));
    const second = await judge(["--again"], folder.join("p"));
    assertMatch(second.stderr, /^again, in .*: judge p --seeds 1-6 --run 'sh s.sh' --jobs 1 --param a=1\n/);
    assertStringIncludes(second.stderr, "stored as run 2\n");
    assertEquals(
      lastLine(second),
      "against base on 6 shared cases: 6 better, 0 worse, scores 10% higher; better overall (p = 0.031)",
    );

    const third = await judge(["--again", "--seeds", "8", "--param", "b=-2", "--json"]);
    assertStringIncludes(third.stderr, "--seeds 8 --run 'sh s.sh' --jobs 1 --param a=1 --param b=-2 --json\n");
    assertEquals([JSON.parse(third.stdout).cases[0].score, lastLine(third)], [88, "stored as run 3"]);

    // The run before shares no case with this one, so the comparison goes further back.
    folder.write("s.sh", `read n; [ $n = 1 ] && exit 1; echo $((n * 11))`);
    assertEquals(
      lastLine(await judge(["--again", "base", "--seeds", "1-2"])),
      "against run 2 on 2 shared cases: 0 better, 1 worse, 1 tied, 1 more failure; no clear difference (p = 1)",
    );
  });

  it("says so when there is nothing to repeat", async () => {
    using folder = scratch({ "deno.json": "{}" });
    const { code, stderr } = await podium(["judge", "--again"], { cwd: folder.path });
    assertEquals(code, 2);
    assertStringIncludes(stderr, "no runs are stored");
  });
});

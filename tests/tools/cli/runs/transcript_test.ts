import { assertEquals, assertStringIncludes } from "@std/assert";
import { describe, it } from "@std/testing/bdd";
import { podium } from "../../../support/podium.ts";
import { scratch } from "../../../support/scratch.ts";
import { runSource } from "../../../support/program.ts";

/** Announces seven turns, and answers each move with a number of its own and an escape code that a Reader skips. */
const TESTER = `mkfifo told said; "$@" <told >said &
exec 3>told 4<said
echo 7 >&3
for turn in 1 2 3 4 5 6 7; do read move <&4; printf '%s \\033\\n' $((10 + move)) >&3; done
echo "Score = $move" >&2`;

describe("an interactive problem made by new", () => {
  it("plays its turns, and the stored transcript replays them without the tester", async () => {
    using folder = scratch({ "in/0000.txt": "" });
    const run = (...args: string[]) => podium(args, { cwd: folder.path });
    await run("new", ".", "--kind", "ahc-interactive");
    const { gen: _gen, vis: _vis, ...definition } = JSON.parse(folder.read("problem.json"));
    folder.write("problem.json", JSON.stringify({ ...definition, tester: ["sh", "-c", TESTER, "sh"] }));
    const { cases } = JSON.parse((await run("judge", "--solver", "default", "--time-limit", "60", "--json")).stdout);
    assertEquals([cases[0].verdict, cases[0].score], ["AC", 6]);

    const { stdout } = await run("runs", "show", "last", "0000");
    assertStringIncludes(stdout, "(3 lines before these; --transcript prints all)\n> 1\n< 11 \\u001b\n> 2\n");
    const stdin = (await run("runs", "show", "last", "0000", "--stdin")).stdout;
    assertEquals((await runSource(folder.read("solver.ts"), stdin)).stdout, "0\n1\n2\n3\n4\n5\n6\n");
  });
});

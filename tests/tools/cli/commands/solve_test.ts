import { assertEquals, assertMatch, assertStringIncludes } from "@std/assert";
import { describe, it } from "@std/testing/bdd";
import { join } from "@std/path";
import { PODIUM_ROOT } from "../../../../tools/base/places.ts";
import { needs } from "../../../support/needs.ts";
import { outputOf, podium, startPodium } from "../../../support/podium.ts";
import { scratch } from "../../../support/scratch.ts";
import { follow } from "../../../support/running.ts";

const INPUT = "2 1\n1 1\n2 2\n";
const SHORT = "2\n1 1 2 1\n2 1 2 2\n";
const LONG = "4\n1 1 1 2\n1 2 1 1\n1 1 2 1\n2 1 2 2\n";
const SOLVE = ["solve", "colored-cubes", "--work", "5"];
const printing = (answer: string) => `console.log(${JSON.stringify(answer.trimEnd())});`;

describe("solve", () => {
  it("puts the answer on stdout, and the score and bound on stderr", async () => {
    const { code, stdout, stderr } = await podium(SOLVE, { stdin: INPUT.trimEnd() });
    assertEquals(code, 0);
    assertMatch(stdout, /^2\n1 1 \d \d\n\d \d 2 2\n$/);
    assertMatch(stderr, /^score 2 \(optimal: it meets the bound\) in [\d.]+ s$/m);
  });

  it("answers while stdin stays open, and waits for an input that comes in pieces", async () => {
    const child = startPodium(SOLVE);
    const stdin = child.stdin.getWriter();
    for (const piece of ["12 1\n1 1\n", "1 1", "2\n"]) {
      await stdin.write(new TextEncoder().encode(piece));
      await new Promise((resolve) => setTimeout(resolve, 300));
    }
    const { code, stdout } = await outputOf(child);
    await stdin.close();
    assertEquals([code, stdout.split("\n")[0]], [0, "11"]);
  });

  it("refuses a bad input with its file and line", async () => {
    using folder = scratch({ "a.in": "2 1\n1 1\n2 3\n" });
    const { code, stdout, stderr } = await podium([...SOLVE, "a.in"], { cwd: folder.path });
    assertEquals([code, stdout], [2, ""]);
    assertMatch(stderr, /^error: a\.in:3: .* is 3, expected 1 to .*2.*\n$/);
    assertEquals((await podium([...SOLVE, "b.in"])).stderr, "error: b.in: no such file or directory\n");
  });

  it("exits with 1 and says why when the solver's answer is wrong", async () => {
    using folder = scratch({ "wrong.ts": printing("1\n1 2 2 2") });
    const { code, stderr } = await podium([...SOLVE, "--solver", "wrong.ts"], { cwd: folder.path, stdin: INPUT });
    assertEquals(code, 1);
    assertMatch(stderr, /^WA: output:2: move 1: /);
  });

  it("says what to do with a solver in another language, and names a solver's file that is missing", async () => {
    using folder = scratch({ "a.py": "", "problem.json": '{ "kind": "expected", "solvers": { "main": "a.py" } }' });
    const error = async (...args: string[]) => (await podium(["solve", ...args], { cwd: folder.path })).stderr;
    const advice = 'error: a.py is not TypeScript or JavaScript; run it with "try" or "judge --run CMD"\n';
    assertEquals([await error("."), await error("slider", "--solver", "a.py")], [advice, advice]);
    assertEquals(await error("slider", "--solver", "b.ts"), "error: b.ts: no such file\n");
  });

  it("warns of a parameter that the solver does not declare, as judge does", async () => {
    using folder = scratch({
      "colored-cubes/a.in": INPUT,
      "s.ts": `import { parameter } from "podium/kit/parameter.ts"; parameter("heat", 1, 0, 9); ${printing(SHORT)}`,
    });
    for (const command of [[...SOLVE, "colored-cubes/a.in"], ["judge", "colored-cubes", "--time-limit", "60"]]) {
      const flags = ["--solver", "s.ts", "--param", "HEAT=2", "--param", "haet=2"];
      const { stderr } = await podium([...command, ...flags], { cwd: folder.path });
      assertEquals(stderr.match(/^warning.*/gm), ['warning: unknown parameter "haet"; did you mean "heat"?']);
    }
  });

  it("saves answers in a folder, and never over a better one", async () => {
    using folder = scratch({
      "long.ts": printing(LONG),
      "cases/better.in": INPUT,
      "cases/better.out": SHORT,
      "cases/broken.in": INPUT,
      "cases/broken.out": "1\n",
      "cases/new.in": INPUT,
    });
    const saved = () => ["better", "broken", "new"].map((name) => folder.read(`cases/${name}.out`));
    const first = await podium([...SOLVE, "cases", "--solver", "long.ts"], { cwd: folder.path });
    assertEquals([first.code, saved()], [0, [SHORT, LONG, LONG]]);
    assertStringIncludes(first.stderr, "kept cases/better.out, which scores 2");
    await podium([...SOLVE, "cases"], { cwd: folder.path });
    assertEquals(saved().map((answer) => answer[0]), ["2", "2", "2"]);
  });

  it("reads paths from the folder that deno task was started in", async () => {
    const { code } = await new Deno.Command(Deno.execPath(), {
      args: ["task", ...SOLVE, "sample-1.in"],
      cwd: join(PODIUM_ROOT, "cases", "colored-cubes"),
      env: { INIT_CWD: join(PODIUM_ROOT, "cases", "colored-cubes") },
    }).output();
    assertEquals(code, 0);
  });

  it(...needs(["script"], "shows the solver's progress on a terminal", async () => {
    using folder = scratch({
      "a.in": INPUT,
      "slow.ts": `import { reportProgress } from "podium/kit/report.ts";
        reportProgress("thinking", 4);
        while (!Deno.readTextFileSync("seen")) await new Promise((done) => setTimeout(done, 20));
        ${printing(SHORT)}`,
      seen: "",
    });
    const command = `"$DENO" run -A "$ROOT/main.ts" solve colored-cubes a.in --solver slow.ts`;
    await using terminal = follow(
      new Deno.Command("script", {
        args: ["-qec", command, "/dev/null"],
        cwd: folder.path,
        env: { DENO: Deno.execPath(), ROOT: PODIUM_ROOT, TERM: "xterm" },
        stdin: "piped",
        stdout: "piped",
        stderr: "piped",
      }).spawn(),
    );
    await terminal.printed(/[█░]{24} a .* thinking: 4/).finally(() => folder.write("seen", "yes"));
    assertEquals((await terminal.ended).code, 0);
  }));
});

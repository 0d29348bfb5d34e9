import { assert, assertEquals, assertMatch, assertStringIncludes } from "@std/assert";
import { describe, it } from "@std/testing/bdd";
import { helperStarter } from "../../../../tools/cli/starters.ts";
import { fakeClipboard } from "../../../support/clipboard.ts";
import { needs, onLinux } from "../../../support/needs.ts";
import { podium, startPodium } from "../../../support/podium.ts";
import { scratch } from "../../../support/scratch.ts";
import { follow } from "../../../support/running.ts";

const SAMPLE = { "test/1.in": "3 4\n", "test/1.out": "7\n" };
const UNHURRIED = ["--time-limit", "60"];
const SUM = "read a b; echo $((a + b))";

describe("podium try", () => {
  it("shows a failure's input, diff and stderr, cut when long, and stores nothing", async () => {
    using folder = scratch({
      ...SAMPLE,
      "test/2.in": "5 5\n" + "more\n".repeat(1000),
      "test/2.out": "10\n",
      "a.sh": "read a b; seq 500 >&2; echo 7",
    });
    const { code, stdout } = await podium(["try", ...UNHURRIED], { cwd: folder.path });
    assertEquals([code, Array.from(Deno.readDirSync(folder.path), ({ name }) => name).sort()], [1, ["a.sh", "test"]]);
    assertMatch(stdout, /✓ 1 +AC .*\n✗ 2 +WA .* line 1: found "7", expected "10"\n/);
    assertMatch(stdout, /input\n +5 5\n[^]*… 989 more lines in test\/2.in\n[^]*10 +≠ 7\n\n +stderr\n[^]*500\n/);
    assert(stdout.endsWith("1 of 2 samples passed\n") && stdout.split("\n").length < 50, stdout);
  });

  it("names the user's own line in a crash inside the library", async () => {
    using folder = scratch({
      ...SAMPLE,
      "my file.ts": 'import { Random } from "podium/kit/random.ts";\ntype T = 1;\n\nnew Random(1).shuffle(null!, 2);\n',
    });
    const { stdout } = await podium(["try", "my file.ts", ...UNHURRIED], { cwd: folder.path });
    assertMatch(stdout, /RE .* TypeError[^]*\n {2}my file.ts:4\n[^]*4 ▶ new Random/);
  });

  it(...needs(["g++"], "compiles C++, and finds the line of its crash", async () => {
    using folder = scratch({ ...SAMPLE, "a.cpp": "int main() {\n  int *volatile none = 0;\n  return *none;\n}\n" });
    const { stdout } = await podium(["try", "a.cpp", ...UNHURRIED], { cwd: folder.path });
    assertMatch(stdout, /RE .*SIGSEGV[^]*a.cpp:3: load of null pointer/);
  }));

  it("takes the way to judge from its flags", async () => {
    using folder = scratch({
      "a1.in": "\n",
      "a1.out": "YES 1.0\n",
      "b1.in": "\n",
      "a.sh": "echo yes 1.01",
      "ok.sh": "",
    });
    const flags = [["--ignore-case"], ["--ignore-case", "--tolerance", "0.1"], ["--checker", "ok.sh"]];
    const runs = flags.map((more) => podium(["try", "a.sh", ...UNHURRIED, ...more], { cwd: folder.path }));
    assertEquals((await Promise.all(runs)).map(({ code }) => code), [1, 0, 0]);
  });

  it("runs one sample, and saves an output as the expected one without losing the old", async () => {
    using folder = scratch({
      ...SAMPLE,
      "test/sample-2.in": "1 1",
      "test/sample-2.out": "3",
      "test/3.in": "2 2",
      "a.sh": SUM,
    });
    const run = (...flags: string[]) => podium(["try", ...UNHURRIED, ...flags], { cwd: folder.path });
    assertMatch((await run("--case", "1")).stdout, /1 of 1 sample passed/);
    assertMatch((await run("--case", "smaple-2")).stderr, /did you mean "sample-2"/);
    await run("--accept");
    assertEquals([folder.read("test/3.out"), folder.read("test/sample-2.out")], ["4\n", "3"]);
    await run("--accept", "--case", "2");
    assertEquals([folder.read("test/sample-2.out"), folder.read("test/sample-2.out.old")], ["2\n", "3"]);
    folder.write("a.sh", "echo 0; exit 1");
    assertEquals([(await run("--accept", "--case", "1")).code, folder.read("test/1.out")], [1, "7\n"]);
  });

  it("warns of overflow and of a type error after the verdicts, as stress and bundle do, and still passes", async () => {
    const source = `const [a, b] = require("fs").readFileSync(0, "utf8").split(" ").map(Number);
      console.log(a + b);
      if (a > 9) console.error(a * b % 998244353);
      if (a < 0) console.log(BigInt(a) * b);
      console.error(b | 0);`;
    using folder = scratch({ ...SAMPLE, "a.ts": source, "gen.sh": "echo 1 5000000000" });
    const run = (...args: string[]) => podium(args, { cwd: folder.path });
    const tried = await run("try", ...UNHURRIED);
    const stressed = await run("stress", "-n1", ...UNHURRIED);
    const bundled = await run("bundle", "a.ts", "--no-check");
    for (const { code, stderr } of [tried, stressed, bundled]) {
      assertMatch(stderr, /^warning: a.ts:3: .*mulMod.*\nwarning: a.ts:4: .*BigInt\(b\)\n/m);
      assertEquals(code, 0);
    }
    assertMatch(stressed.stderr, /a.ts:5: on seed 1, size 1, 5000000000 \| 0 drops/);
  });

  it("names the line on which a late run was", async () => {
    using folder = scratch({ ...SAMPLE, "a.ts": "type T = {\n};\nfunction spin() {\n  for (;;);\n}\nspin();\n" });
    const { stdout } = await podium(["try", "--time-limit", "1"], { cwd: folder.path });
    assertMatch(stdout, /TLE[^]*a.ts:4: it was on this line/);
  });

  it(...needs(["python3"], "starts the first failing sample under the debugger", async () => {
    using folder = scratch({ ...SAMPLE, "test/2.in": "5\n", "test/2.out": "5\n", "a.py": "a = input()\nprint(7)\n" });
    const { stdout, stderr } = await podium(["try", "--debug", ...UNHURRIED], {
      cwd: folder.path,
      stdin: "n\np a\nc\n",
    });
    assertMatch(stderr + stdout, /debugging a.py on 2;[^]*\(Pdb\) '5'/);
  }));

  it("lets the user play the judge, until an interactor beside the solution is filled in", async () => {
    const starter = Deno.readTextFileSync(helperStarter("interactor"));
    const guess = 'echo "? 3"; read reply; [ "$reply" = ">=" ] && echo "! 3"';
    using folder = scratch({ ...SAMPLE, "a.sh": guess, "interactor.ts": starter });
    const run = (flags: string[], stdin = "") => podium(["try", ...UNHURRIED, ...flags], { cwd: folder.path, stdin });
    assertMatch((await run([])).stdout, /CHECKER-ERROR .*not filled in yet/);
    assertEquals((await run(["--interactive"], ">=\n")).stdout, "? 3\n! 3\n");
    folder.write("interactor.ts", starter.replace("= false", "= true"));
    assertMatch((await run([])).stdout, /1 of 1 sample passed/);
  });

  it("refuses to guess among solutions, or to pass one with no samples", async () => {
    using folder = scratch({ "a.py": "", "b.py": "", "gen.py": "" });
    assertStringIncludes((await podium(["try"], { cwd: folder.path })).stderr, "found a.py, b.py; name the one");
    const { code, stderr } = await podium(["try", "a.py"], { cwd: folder.path });
    assertEquals([code, stderr], [2, "error: a.py has no samples; put each in test/, as NAME.in and NAME.out\n"]);
  });

  it("watches a contest, drops a run when its file is saved, and copies only what passes", async () => {
    const problem = (name: string) =>
      Object.entries({ ...SAMPLE, "main.sh": "" }).map(([path, text]) => [`${name}/${path}`, text]);
    using folder = scratch(Object.fromEntries([...problem("A"), ...problem("B")]));
    using clipboard = fakeClipboard();
    const options = { cwd: folder.path, env: clipboard.env };
    await using watcher = follow(startPodium(["try", "--watch", "--copy", "--time-limit", "999"], options));
    await watcher.printed(/watching 2 problems/);
    folder.write("B/main.sh", "echo 8");
    await watcher.printed(/nothing was copied/);
    assertEquals(clipboard.content(), "");
    folder.write("A/main.sh", "sleep 999");
    await watcher.printed(/A\/main.sh/);
    folder.write("A/main.sh", SUM);
    await watcher.printed(/copied to the clipboard/);
    assertEquals([clipboard.content(), (await watcher.stop()).code], [SUM, 130]);
  });

  it(...onLinux("gives Windows' clipboard UTF-16 under WSL", async () => {
    const source = `${SUM} # 合計`;
    using folder = scratch({ ...SAMPLE, "a.sh": source, "bin/clip.exe": "#!/bin/sh\ncat >clipboard" });
    const env = { WSL_DISTRO_NAME: "Debian", PATH: `${folder.join("bin")}:${Deno.env.get("PATH")}` };
    await podium(["try", "--copy", ...UNHURRIED], { cwd: folder.path, env });
    assertEquals(new TextDecoder("utf-16le").decode(Deno.readFileSync(folder.join("clipboard"))), source);
  }));
});

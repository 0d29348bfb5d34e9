import { assert, assertEquals, assertMatch, assertStringIncludes } from "@std/assert";
import { describe, it } from "@std/testing/bdd";
import { kindOf } from "../../../tools/base/files.ts";
import { outputOf, podium, startPodium } from "../../support/podium.ts";
import { scratch } from "../../support/scratch.ts";
import { isAlive, until } from "../../support/program.ts";

const ANSWER = "echo 2 1 1 1 2 1 2 2 2";

/** A folder with a Colored Cubes case for each board size. `ANSWER` solves them all. */
function boards(...sizes: number[]) {
  return scratch(Object.fromEntries(sizes.map((n) => [`colored-cubes/${n}.in`, `\ufeff${n} 1\r\n1 1\r\n2 2\r\n`])));
}

const judging = (command: string, flags: string[]) => ["judge", "colored-cubes", "--json", "--run", command, ...flags];

async function judge(cwd: string, command: string, ...flags: string[]) {
  const limit = flags.includes("--time-limit") ? [] : ["--time-limit", "60"];
  const { code, stdout, stderr } = await podium(judging(command, [...flags, ...limit]), { cwd });
  return { code, stderr, cases: stdout ? JSON.parse(stdout).cases : [] };
}

describe("judge --run", () => {
  it("gives each way of failing its verdict", async () => {
    using folder = boards(2, 3, 4, 5, 6, 7);
    const script = `read n m; case $n in
      2) echo oops >&2; exit 3;;
      3) ${ANSWER}; kill -SEGV $$;;
      4) yes;;
      5) printf '\\377\\n';;
      6) exec "${Deno.execPath()}" eval 'const a = []; for (;;) a.push(new Uint8Array(1 << 20).fill(1))';;
      7) true;; esac`;
    const { code, cases } = await judge(folder.path, script);
    assertEquals(code, 1);
    assertEquals(cases.map(({ verdict }: { verdict: string }) => verdict), ["RE", "RE", "OLE", "WA", "MLE", "WA"]);
    assertEquals([cases[0].message, cases[1].message], ["exit code 3: oops", "killed by SIGSEGV"]);
    assertStringIncludes(cases[3].message, "not valid UTF-8");
    assertMatch(cases[4].message, /the limit is 256 MB/);
    const late = await judge(folder.path, "sleep 600", "--time-limit", "0.05", "--time", "100", "--jobs", "1");
    assertEquals([late.cases[0].verdict, late.cases[0].score], ["TLE", null]);
  });

  it("feeds clean text, accepts a solver that writes to stderr, and reads its data", async () => {
    using folder = boards(2);
    const { code, cases } = await judge(folder.path, `cksum >&2; echo "[DATA] tries = 5" >&2; ${ANSWER}`);
    assertEquals([code, cases[0].problem, cases[0].score, cases[0].features.tries], [0, "colored-cubes", 2, 5]);
    assertEquals((await judge(folder.path, `read n m; [ "$n $m" = "2 1" ] && ${ANSWER}`)).code, 0);
  });

  it("quotes the error of a crash, not the source line that the runtime echoes", async () => {
    using folder = boards(2);
    folder.write("crash.ts", 'throw new Error("no " + "plan");');
    const { cases } = await judge(folder.path, `"${Deno.execPath()}" run crash.ts`);
    assertMatch(cases[0].message, /^exit code 1: error: .*Error: no plan$/);
  });

  it("runs many jobs at once without a warning", async () => {
    using folder = boards(...Array.from({ length: 16 }, (_, i) => i + 2));
    const { code, stderr } = await judge(folder.path, `sleep 0.3; ${ANSWER}`, "--jobs", "16");
    assertEquals([code, stderr], [0, "stored as run 1\n"]);
  });

  it("never runs the program on a bad case", async () => {
    using folder = boards(51);
    const { cases } = await judge(folder.path, `touch "${folder.join("ran")}"`);
    assertEquals([cases[0].verdict, kindOf(folder.join("ran"))], ["BAD-CASE", undefined]);
  });

  it("builds once, before the cases and off their clock", async () => {
    using folder = boards(2, 3);
    const build = `sleep 2; echo built | tee -a builds; echo '${ANSWER}' > solver.sh`;
    const { code, stderr } = await judge(folder.path, "sh solver.sh", "--build", build, "--time-limit", "1.9");
    assertEquals([code, folder.read("builds")], [0, "built\n"]);
    assertStringIncludes(stderr, "built");
    const failed = await judge(folder.path, ANSWER, "--build", "echo no such header >&2; exit 1");
    assertEquals([failed.code, failed.cases], [2, []]);
    assertMatch(failed.stderr, /no such header\nerror: the build failed/);
  });

  it("runs a case again alone before it records TLE, and says so", async () => {
    using folder = boards(2, 3);
    const slowOnce = `read n m; if [ $n = 2 ] && mkdir "${folder.join("once")}"; then sleep 1.05; fi; ${ANSWER}`;
    const { code, cases } = await judge(folder.path, slowOnce, "--time-limit", "1", "--jobs", "2");
    assertEquals([code, cases[0].verdict], [0, "AC"]);
    assertStringIncludes(cases[0].message, "run again alone");
  });

  it("ends every child on Ctrl-C, keeps the finished cases and exits with 130", async () => {
    using folder = boards(2, 3, 4);
    const pidFile = folder.join("pid");
    const script = `read n m; if [ $n = 3 ]; then sleep 600 & echo $! > "${pidFile}"; wait; fi; ${ANSWER}`;
    const child = startPodium(judging(script, ["--jobs", "1", "--time-limit", "600"]), { cwd: folder.path });
    await child.stdin.close();
    await until(() => kindOf(pidFile) === "file" && folder.read("pid") !== "");
    assert(isAlive(Number(folder.read("pid"))));
    child.kill("SIGINT");
    const { code, stdout } = await outputOf(child);
    assertEquals([code, JSON.parse(stdout).cases.map(({ name }: { name: string }) => name)], [130, ["2"]]);
    await until(() => !isAlive(Number(folder.read("pid"))));
  });
});

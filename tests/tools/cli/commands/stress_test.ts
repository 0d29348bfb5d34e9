import { assertEquals, assertMatch } from "@std/assert";
import { describe, it } from "@std/testing/bdd";
import { podium, startPodium } from "../../../support/podium.ts";
import { scratch } from "../../../support/scratch.ts";
import { until } from "../../../support/program.ts";
import { follow } from "../../../support/running.ts";

/** Each input is the numbers from 1 to the size, and the answer is how many there are. */
const FILES = { "gen.sh": "seq $2", "brute.sh": "wc -l" };

async function stress(files: Record<string, string>, ...flags: string[]) {
  using folder = scratch({ ...FILES, ...files });
  const limit = flags.includes("--time-limit") ? [] : ["--time-limit", "60"];
  const output = await podium(["stress", "a.sh", ...limit, ...flags], { cwd: folder.path });
  const saved = output.code === 1 ? ["in", "out"].map((ending) => folder.read(`test/stress-1.${ending}`)) : [];
  return { ...output, saved };
}

describe("podium stress", () => {
  it("shrinks a failure to the smallest size, and saves it with the brute force's output", async () => {
    // It is late in the search that the seed lets sizes of 2 and more fail.
    const { stdout, saved } = await stress({
      "gen.sh": "[ $1 -ge 9 ] && seq 11 $((10 + $2)) || seq $2",
      "a.sh": "grep -vc '^12$'",
    });
    assertEquals(saved, ["11\n12\n", "2\n"]);
    assertMatch(stdout, /seed \d+, size 2 +WA[^]*saved as test\/stress-1.in: 6 bytes, down from size 5/);
  });

  it("passes a right solution, given commands, and says how many inputs differed", async () => {
    const { code, stdout } = await stress({ "a.sh": "grep -c ." }, "--gen", "sh gen.sh", "--brute", "wc -l", "-n", "6");
    assertEquals(code, 0);
    assertMatch(stdout, /no failure in 6 tests +3 different inputs, sizes up to 3/);
  });

  it("finds a crash and a hang", async () => {
    const [crash, hang] = await Promise.all([
      stress({ "a.sh": "exit 3" }),
      stress({ "a.sh": "sleep 100" }, "--time-limit", "0.1"),
    ]);
    assertMatch(crash.stdout, /size 1 +RE .* exit code 3/);
    assertMatch(hang.stdout, /size 1 +TLE/);
  });

  it("needs no brute force with a checker, unless that reads the jury's answer", async () => {
    const checked = async (checker: string) => {
      using folder = scratch({ "gen.sh": "seq $2", "a.sh": "echo 2", "check.sh": checker });
      return await podium(["stress", "--checker", "check.sh", "--time-limit", "60"], { cwd: folder.path });
    };
    const [alone, needy] = await Promise.all([checked('grep -qxf "$2" "$1"'), checked('cmp -s "$2" "$3"')]);
    assertEquals([alone.code, needy.code], [1, 2]);
    assertMatch(needy.stderr, /reads the jury's answer, so --brute is needed/);
  });

  it("does not blame the solution for a broken generator or brute force", async () => {
    const [gen, brute] = await Promise.all(
      ["gen.sh", "brute.sh"].map((name) => stress({ "a.sh": "", [name]: "echo oops >&2; exit 1" })),
    );
    assertEquals([gen.code, brute.code], [2, 2]);
    assertMatch(gen.stderr, /the generator fails on seed 1, size 1: exit code 1\n +oops/);
    assertMatch(brute.stderr, /the brute force fails on seed \d[^]*The input:\n +1\n/);
  });

  it("saves a failure where try finds it, with the output of the latest brute force", async () => {
    using folder = scratch({
      ...FILES,
      "a.sh": "echo 0",
      "brute.sh": "echo 9",
      "a1.in": "",
      "a1.out": "0",
      "b1.in": "1\n",
    });
    const run = (command: string) => podium([command, "a.sh", "--time-limit", "60"], { cwd: folder.path });
    await run("stress");
    folder.write("brute.sh", FILES["brute.sh"]);
    await run("stress");
    assertMatch((await run("try")).stdout, /a-stress-1 +WA .*expected "1"[^]*1 of 2 samples/);
  });

  it("saves a crash as a sample that passes once it is mended, when there is no brute force", async () => {
    using folder = scratch({ "gen.sh": FILES["gen.sh"], "a.sh": "exit 3" });
    const codeOf = async (command: string) =>
      (await podium([command, "--time-limit", "60"], { cwd: folder.path })).code;
    assertEquals([await codeOf("stress"), await codeOf("try")], [1, 1]);
    folder.write("a.sh", "echo mended");
    assertEquals(await codeOf("try"), 0);
  });

  it("keeps the failure that it has when it is interrupted", async () => {
    using folder = scratch({
      ...FILES,
      "gen.sh": "[ $1 = 1 ] && echo 5 || { echo 1 >stuck; sleep 999; }",
      "a.sh": "",
      stuck: "",
    });
    await using run = follow(startPodium(["stress", "a.sh", "-j1", "--time-limit", "99"], { cwd: folder.path }));
    await until(() => folder.read("stuck") !== "");
    assertEquals([(await run.stop()).code, folder.read("test/stress-1.in")], [1, "5\n"]);
  });
});

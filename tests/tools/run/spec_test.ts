import { assertEquals, assertMatch } from "@std/assert";
import { describe, it } from "@std/testing/bdd";
import { column, problem, project } from "../store/project.ts";

describe("a run under --work", () => {
  it("is not late by the contest's clock, but keeps a limit that is asked for", async () => {
    using folder = project({ "problem.ts": problem().replace("seconds: 30", "seconds: 0.01") });
    const judge = ["judge", "--seeds", "1", "--run", "sleep 0.2; cat", "--work", "100"];
    assertEquals(column(await folder.json(judge), "verdict"), ["AC"]);
    assertEquals(column(await folder.json([...judge, "--time-limit", "0.01"], { code: 1 }), "verdict"), ["TLE"]);
  });

  it("is compared with a remark on each setting that differs", async () => {
    using folder = project();
    const judge = ["judge", "--seeds", "1", "--run", "cat", "--param", "same=1"];
    await folder.run([...judge, "--work", "100", "--seed", "1"]);
    const { stderr } = await folder.run([...judge, "--work", "300", "--param", "width=2", "--memory-limit", "99"]);
    assertMatch(stderr, /^differs from run 1 in --work, --memory-limit, --param width\nagainst run 1 /m);
    assertEquals((await folder.json(["compare"])).settings, [
      { name: "--work", a: "100", b: "300" },
      { name: "--memory-limit", a: "512", b: "99" },
      { name: "--param width", a: null, b: "2" },
    ]);
    assertMatch((await folder.run(["compare"])).stdout, /^--work +100 +300$/m);
  });
});

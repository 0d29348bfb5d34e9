import { assert, assertEquals, assertMatch } from "@std/assert";
import { describe, it } from "@std/testing/bdd";
import { outputOf } from "../../support/podium.ts";
import { column, problem, project } from "../store/project.ts";

/** A project whose `score` runs `code` first. */
function scoring(code: string, rest = "") {
  const text = problem().replace("score: (state) => state.score", `score(state) { ${code}; return state.score; }`);
  return project({ "problem.ts": text.replace("rules:", `${rest} rules:`) });
}

describe("a problem's own rules", () => {
  it("are ended when they hang or exit, and the other cases are judged", async () => {
    const code = 'console.log("seen"); while (state.score === 1); if (state.score === 2) Deno.exit(3)';
    using folder = scoring(code, "toolSeconds: 2,");
    const result = await folder.json(["judge", "--seeds", "1-3", "--run", "cat", "-j2"], { code: 1 });
    assertEquals(column(result, "verdict"), ["CHECKER-ERROR", "CHECKER-ERROR", "AC"]);
    assertEquals(column(result, "message").slice(0, 2), [
      'problem.ts: the rules did not finish in 2 s; "toolSeconds" in problem.ts sets that',
      "problem.ts: the rules ended with exit code 3",
    ]);
  });

  it("hold up neither other cases nor a signal", async () => {
    const code = 'Deno.writeTextFileSync("scoring-" + state.score, ""); while (state.score === 1);';
    using folder = scoring(code, "toolSeconds: 600,");
    const solver = "read n; [ $n = 1 ] || until [ -e scoring-1 ]; do sleep 0.02; done; echo $n";
    const child = folder.start(["judge", "--seeds", "1-2", "--run", solver, "-j2"]);
    while (!folder.has("scoring-2")) await new Promise((resolve) => setTimeout(resolve, 20));
    child.kill("SIGTERM");
    await child.stdin.close();
    assertEquals((await outputOf(child)).code, 130);
  });

  it("are never given a named pipe to wait on", { skip: Deno.build.os === "windows" }, async () => {
    using folder = project({ "a.in": "1\n", "a.out": "1\n", "c.in": "1\n" });
    assert(new Deno.Command("mkfifo", { args: ["b.in", "c.out"], cwd: folder.path }).outputSync().success);
    const result = await folder.json(["judge"], { code: 1 });
    assertEquals(column(result, "verdict"), ["AC", "BAD-CASE", "MISSING"]);
    assertMatch(result.cases[1].message, /^b.in: is a pipe/);
  });
});

import { assertEquals, assertStringIncludes } from "@std/assert";
import { describe, it } from "@std/testing/bdd";
import { outputOf } from "../../support/podium.ts";
import { until } from "../../support/program.ts";
import { column, problem, project } from "./project.ts";

describe("a problem whose folder is renamed", () => {
  function nested() {
    const folder = project({ ".git/x": "", "a/problem.ts": problem(), "a/1.in": "1\n", "a/s.sh": "cat" });
    Deno.removeSync(folder.join("problem.ts"));
    return folder;
  }

  it("keeps its runs, and an unfinished one resumes", async () => {
    using folder = nested();
    folder.write("a/2.in", "2\n");
    folder.write("a/s.sh", 'read n; [ $n = 1 ] || [ -e "$HERE/go" ] || { : >"$HERE/waiting"; sleep 60; }; echo $n');
    const child = folder.start(["judge", "--run", "sh s.sh", "-j1"], { cwd: "a" });
    await until(() => folder.has("waiting"));
    child.kill("SIGINT");
    await outputOf(child);
    folder.write("go", "");
    Deno.renameSync(folder.join("a"), folder.join("b"));
    const resumed = await folder.json(["judge", "--resume"]);
    assertEquals([column(resumed), resumed.runs[0].problem], [[1, 2], "b"]);
  });

  it("is joined to its runs by one command, if its rules changed too", async () => {
    using folder = nested();
    await folder.run(["judge", "a", "--run", "cat"]);
    Deno.renameSync(folder.join("a"), folder.join("b"));
    folder.write("b/problem.ts", problem().replace("=> state.score", "=> 2 * state.score"));
    await folder.run(["judge", "b", "--run", "cat"]);
    assertStringIncludes((await folder.run(["compare", "1", "2"])).stderr, 'run "runs move a NEW_FOLDER"');
    await folder.run(["runs", "move", "a", "b"]);
    assertEquals((await folder.json(["compare"])).ties, 1);
  });

  it("does not give its runs to another problem of the same name and kind", async () => {
    const round = (name: string, n: number) => ({
      [`${name}/a/problem.json`]: '{ "kind": "expected" }',
      [`${name}/a/1.in`]: `${n}\n`,
      [`${name}/a/1.out`]: `${n}\n`,
    });
    using folder = project({ ".git/x": "", ...round("one", 1), ...round("two", 2) });
    Deno.removeSync(folder.join("problem.ts"));
    await folder.run(["judge", "one/a", "--run", "cat"]);
    Deno.renameSync(folder.join("one"), folder.join("old"));
    assertEquals((await folder.run(["runs"])).stderr, "one/a is now old/a; its runs go with it\n");
  });
});

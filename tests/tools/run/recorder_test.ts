import { DatabaseSync } from "node:sqlite";
import { assert, assertEquals, assertMatch, assertStringIncludes } from "@std/assert";
import { describe, it } from "@std/testing/bdd";
import { PODIUM_ROOT } from "../../../tools/base/places.ts";
import { needs } from "../../support/needs.ts";
import { outputOf } from "../../support/podium.ts";
import { until } from "../../support/program.ts";
import { column, GATE, project } from "../store/project.ts";

describe("judge's stored runs", () => {
  it(...needs(["git"], "keep the heading, and each case's figures and texts", async () => {
    using folder = project({ "sub/x": "" });
    const git = (...args: string[]) =>
      new Deno.Command("git", { args: ["-c", "user.name=t", "-c", "user.email=t@t", ...args], cwd: folder.path })
        .outputSync();
    for (const args of [["init"], ["add", "."], ["commit", "-m", "x"]]) git(...args);
    const solver = 'read n; echo "[DATA] kind = a$n" >&2; echo $((n * 2))';
    await folder.json(["judge", "--seeds", "1-2", "--run", solver, "--name", "first", "-m", "a note"]);
    const run = await folder.json(["runs", "show", "first"], { cwd: "sub" });
    assertEquals([run.comment, column(run), column(run, "features")[1]], ["a note", [2, 4], { N: 2, kind: "a2" }]);
    assertMatch(run.commit, /^[\da-f]{40}$/);
    assertStringIncludes(run.command, solver);
    const { input, answer, stderr } = await folder.json(["runs", "show", "1", "0002"]);
    assertEquals([input, answer, stderr], ["2\n", "4\n", "[DATA] kind = a2\n"]);
    assertEquals(git("status", "--porcelain").stdout.length, 0);

    await folder.json(["judge", "--seeds", "1", "--run", "cat"]);
    assertEquals(column(await folder.json(["runs", "show", "last"]), "features"), [{ N: 1 }]);
  }));

  it("take best scores from an input's content, not from its name or line endings", async () => {
    using folder = project({ "cases/a.in": "7\n", "cases/b.in": "8\n", "cases/z.in": "0\n" });
    await folder.json(["judge", "--run", "cat"]);
    folder.write("cases/a.in", "9\n");
    folder.write("cases/b.in", "\ufeff7 \r\n\r\n");
    const second = await folder.json(["judge", "--run", "read n; echo $((n / 7))"]);
    assertEquals([column(second, "best"), column(second, "relative")], [[null, 7, 0], [1, 1 / 7, 1]]);
  });

  it("are one for each problem, and none for a replay", async () => {
    using folder = project({ "cases/a.in": "7\n", "cases/a.out": "7\n" });
    await folder.json(["judge"]);
    assert(!folder.has(".podium"));
    const both = await folder.json([
      "judge",
      "cases",
      `${PODIUM_ROOT}/cases/colored-cubes/sample-1.in`,
      "--run",
      "echo 0",
    ], { code: 1 });
    assertEquals(both.runs.map(({ id }: { id: number }) => id), [1, 2]);
  });

  for (const [signal, code] of [["SIGINT", 130], ["SIGKILL", 137]] as const) {
    it(`outlive ${signal}, and resume with the same solver and settings`, async () => {
      using folder = project({ "solve.sh": `read n; ${GATE}; echo $n >>"$HERE/log"; echo $((n * scale))` });
      const args = ["judge", "--seeds", "1-5", "--run", "sh solve.sh", "--param", "scale=10", "-j", "1"];
      const child = folder.start(args);
      await until(() => folder.has("waiting"));
      assertStringIncludes((await folder.run(["judge", "--resume"])).stderr, "still going");
      child.kill(signal);
      assertEquals((await outputOf(child)).code, code);
      const [{ done, state }] = (await folder.json(["runs"])).runs;
      assertEquals([done, state], [2, "interrupted"]);
      folder.write("go", "");
      folder.write("solve.sh", "echo 0");
      assertStringIncludes(
        (await folder.run(["judge", "--resume", "--seeds", "1-9"])).stderr,
        "not started with --seeds 1-9",
      );
      assertEquals(column(await folder.json(signal === "SIGINT" ? ["judge", "--resume"] : [...args, "--resume"])), [
        10,
        20,
        30,
        40,
        50,
      ]);
      assertEquals(folder.read("log").match(/[12]/g), ["1", "2"]);
    });
  }

  it("lose no case that was shown when judge is killed among its writes", async () => {
    using folder = project();
    for (const rows of [3, 11, 24]) {
      const child = folder.start(["judge", "--seeds", "1-5000", "--run", "cat", "-j", "4"]);
      let shown = "";
      for await (const text of child.stdout.pipeThrough(new TextDecoderStream())) {
        if (shown.split("\n").length <= rows && (shown + text).split("\n").length > rows) child.kill("SIGKILL");
        shown += text;
      }
      await child.status;
      const database = new DatabaseSync(folder.join(".podium/runs.sqlite"));
      assertEquals(database.prepare("PRAGMA integrity_check").get()!.integrity_check, "ok");
      const counts = "SELECT done, (SELECT count(*) FROM outputs WHERE run = id) AS kept FROM runs ORDER BY id DESC";
      const { done, kept } = database.prepare(counts).get()!;
      database.close();
      assert(done === kept && Number(done) >= shown.match(/ AC /g)!.length);
    }
  });

  it("are whole when several begin at once in a new project", async () => {
    using folder = project();
    await Promise.all([1, 2, 3].map(() => folder.json(["judge", "--seeds", "1-25", "--run", "cat"])));
    assertEquals((await folder.json(["runs"])).runs.map(({ cases }: { cases: number }) => cases), [25, 25, 25]);
  });

  it("go to a rescue file when the store cannot be made, and into the store once it can", async () => {
    using folder = project({ ".podium": "a file in the way" });
    const { code, stderr } = await folder.run(["judge", "--seeds", "1-3", "--run", "cat"]);
    assertEquals(code, 0);
    assertMatch(stderr, /cannot write to .*could not take 3 cases/s);
    Deno.removeSync(folder.join(".podium"));
    assertEquals((await folder.run(["runs", "show", "1", "3", "--answer"])).stdout, "3\n");
  });

  it("lose no case when the store stops taking them in mid-run", async () => {
    using folder = project();
    await folder.json(["judge", "--seeds", "1", "--run", "cat"]);
    using database = new DatabaseSync(folder.join(".podium/runs.sqlite"));
    database.exec(
      "CREATE TRIGGER brim BEFORE INSERT ON outputs WHEN new.position > 1 BEGIN SELECT raise(FAIL, 'full'); END",
    );
    const { code, stderr } = await folder.run(["judge", "--seeds", "1-5", "--run", "cat"]);
    assertEquals(code, 0);
    assertMatch(stderr, /could not take 3 cases/);
    database.exec("DROP TRIGGER brim");
    assertEquals(column(await folder.json(["runs", "show", "2"])), [1, 2, 3, 4, 5]);
  });
});

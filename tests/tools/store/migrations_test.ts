import { cpSync } from "node:fs";
import { DatabaseSync } from "node:sqlite";
import { fileURLToPath } from "node:url";
import { assert, assertEquals, assertStringIncludes } from "@std/assert";
import { describe, it } from "@std/testing/bdd";
import { join } from "@std/path";
import { PODIUM_ROOT } from "../../../tools/base/places.ts";
import { locateStore } from "../../../tools/store/location.ts";
import { Store } from "../../../tools/store/store.ts";
import { needs, onLinux } from "../../support/needs.ts";
import { column, project } from "./project.ts";

function oldProject(format = 1) {
  const folder = project();
  Deno.removeSync(folder.join("problem.ts"));
  cpSync(fileURLToPath(new URL(`fixtures/format_${format}`, import.meta.url)), folder.path, { recursive: true });
  Deno.renameSync(folder.join("store"), folder.join(".podium"));
  return folder;
}

function scoresIn(path: string) {
  using store = Store.open(locateStore(path))!;
  return Object.fromEntries(store.runs().map((run) => [run.name, store.cases(run).map(({ score }) => score)]));
}

const SCORES = {
  "whole": [2, 4, 6],
  "peer": [10, 1],
  "shell": [null, 2, 4],
  "module": [3, 6],
  "study-baseline": [22, 24],
  "study-defaults": [42, 44],
  "study-best": [78, 80],
};

describe("a store of format 1", () => {
  it("opens whole, takes its scores as current, and scores them again once the rules change", async () => {
    using folder = oldProject();
    const { stdout, stderr } = await folder.run(["runs", "--json"]);
    assertEquals([scoresIn(folder.path), stderr], [SCORES, ""]);
    const shell = JSON.parse(stdout).runs.find(({ name }) => name === "shell");
    assertEquals([shell.cases, shell.unjudged, shell.state], [3, 1, "interrupted"]);
    {
      using store = Store.open(locateStore(folder.path))!;
      const [whole] = store.runs();
      assertEquals([whole.comment, store.texts(whole, 2)], ["by format 1", {
        input: "3\n",
        answer: "6\n",
        stderr: "",
      }]);
      assert(store.snapshot(whole).some(({ path }) => path === folder.join("echo/double.sh")));
    }

    folder.write("echo/problem.ts", folder.read("echo/problem.ts").replace("=> state.score", "=> 10 * state.score"));
    await folder.run(["runs", "import", "cases.rescue"]);
    await folder.run(["runs"]);
    const { whole, peer, rescued } = scoresIn(folder.path);
    assertEquals([whole, peer, rescued], [[20, 40, 60], [10, 1], [30, 50]]);
  });

  it("resumes its runs with their own solvers, in another folder", async () => {
    using folder = oldProject();
    for (const name of ["double.sh", "triple.ts"]) folder.write(`echo/${name}`, "broken (");
    assertEquals(column(await folder.json(["judge", "--resume", "shell"], { code: 1 })), [null, 2, 4, 6]);
    assertEquals(column(await folder.json(["judge", "--resume", "module"])), [3, 6, 9]);
  });

  it(...needs(["optuna"], "resumes its study, and sets the trials aside when the rules change", async () => {
    using folder = oldProject();
    const kept = await folder.run(["tune", "--resume", "--trials", "3"]);
    assertEquals([kept.code, kept.stderr.match(/^trial +\d/gm)], [0, ["trial 3"]], kept.stderr);

    folder.write("echo/problem.ts", folder.read("echo/problem.ts").replace("maximize", "minimize"));
    const { stdout, stderr } = await folder.run(["tune", "--resume", "--json"]);
    assertStringIncludes(stderr, "setting aside 3 trials");
    assertEquals(JSON.parse(stdout).parameters, { bonus: 0 });
  }));

  it(...needs(["optuna"], "names a study's file that is cut short, and says how to go on", async () => {
    using folder = oldProject();
    Deno.truncateSync(folder.join(".podium/studies/study.sqlite"), 30_000);
    const { stderr } = await folder.run(["tune", "--resume"]);
    assertStringIncludes(stderr, 'study.sqlite is damaged (database disk image is malformed); remove it, and "tune');
  }));

  it(...onLinux("loses nothing when the migration is killed", () => {
    using folder = oldProject();
    const code = `
      import { MIGRATIONS } from "./tools/store/migrations.ts";
      import { locateStore } from "./tools/store/location.ts";
      import { openWritable } from "./tools/store/schema.ts";
      const step = MIGRATIONS[1];
      MIGRATIONS[1] = (database, project) => {
        // With next to no cache, the half-made changes reach the disk.
        database.exec("PRAGMA cache_size = 1");
        step(database, project);
        Deno.kill(Deno.pid, "SIGKILL");
      };
      openWritable(locateStore(${JSON.stringify(folder.path)}));`;
    const args = ["eval", "--config", join(PODIUM_ROOT, "deno.json"), code];
    assertEquals(new Deno.Command(Deno.execPath(), { args, cwd: PODIUM_ROOT }).outputSync().signal, "SIGKILL");
    const database = new DatabaseSync(folder.join(".podium/runs.sqlite"));
    assertEquals(database.prepare("PRAGMA user_version").get()!.user_version, 1);
    database.close();
    assertEquals(scoresIn(folder.path), SCORES);
  }));
});

describe("a store of format 2", () => {
  it("opens whole, takes its expected outputs as current, and notices their next change", async () => {
    using folder = oldProject(2);
    await folder.run(["runs", "import", "cases.rescue"]);
    const { runs } = await folder.json(["runs", "export"]);
    const seeds = runs.find(({ name }) => name === "seeds");
    assertEquals([seeds.comment, column(seeds, "seed")], ["by format 2", [1, 2, 999999999999999]]);
    const scores = { seeds: [1, 2, null], module: [3, 6, 9], samples: [1, null], rescued: [4, 5] };
    assertEquals(scoresIn(folder.path), scores);

    folder.write("sum/b.out", "4\n");
    assertStringIncludes((await folder.run(["runs"])).stderr, "scoring 1 stored answer again");
    assertEquals(scoresIn(folder.path), { ...scores, samples: [1, 1] });
  });
});

import { DatabaseSync } from "node:sqlite";
import { assert, assertEquals, assertThrows } from "@std/assert";
import { describe, it } from "@std/testing/bdd";
import { relativeScore, scoredCases } from "../../../tools/analysis/relative.ts";
import { standings } from "../../../tools/analysis/standings.ts";
import { UsageError } from "../../../tools/base/errors.ts";
import { findRuns } from "../../../tools/store/find_runs.ts";
import { inputHash } from "../../../tools/store/input_hash.ts";
import { locateStore } from "../../../tools/store/location.ts";
import { livePlan, storedPlan } from "../../../tools/store/plan.ts";
import { type Run, Store } from "../../../tools/store/store.ts";
import { removeRuns } from "../../../tools/store/writes.ts";
import { scratch } from "../../support/scratch.ts";
import { scratchStore } from "./stores.ts";

describe("relative scores", () => {
  it("stay between 0 and 1 for zeros and negative scores", () => {
    const pairs = [[0, 0], [5, 0], [0, 5], [-10, -5], [-1, 3], [50, 100], [100, 50], [null, 3]] as const;
    assertEquals(pairs.map(([score, best]) => relativeScore(score, best)), [1, 0, 0, 0.5, 0, 0.5, 0.5, 0]);
  });

  it("count a failure as 0, whether or not a run was sealed", () => {
    using fixture = scratchStore("minimize");
    const runs = [fixture.add("a", [10, 0, null, 8]), fixture.add("b", [20, 0, 5, 4], { seal: false })];
    using store = fixture.open();
    const rows = standings(store, runs, { groups: [[1, 2], [3, 4]] });
    assertEquals(rows.map(({ relative, failed, groups }) => [relative, failed, groups]), [[0.625, 1, [1, 0.25]], [
      0.875,
      0,
      [0.75, 1],
    ]]);
    assertEquals(scoredCases(store, runs[0]).map(({ relative }) => relative), [1, 1, 0, 0.5]);
  });

  it("count an unjudged case as 0, so that it never helps a run", () => {
    using fixture = scratchStore();
    const runs = [fixture.add("a", [10, NaN, NaN, NaN]), fixture.add("b", [5, 5, 5, null])];
    using store = fixture.open();
    const rows = standings(store, runs).map((
      { relative, failed, unjudged, mean },
    ) => [relative, failed, unjudged, mean]);
    assertEquals(rows, [[0.25, 0, 3, 10], [0.625, 1, 0, 5]]);
  });

  it("forget the scores of a removed run", () => {
    using fixture = scratchStore();
    const [modest, lucky] = [fixture.add("a", [10]), fixture.add("b", [1000, 5])];
    using store = fixture.open();
    removeRuns(store, [lucky]);
    assertEquals([store.cases(modest)[0].best, store.inputs(modest.problemId).length], [10, 1]);
  });
});

describe("the store", () => {
  it("knows an input by the hash of its clean form", () => {
    const clean = "f251ddc12234e0da8d3b778bd0f7463fb477f16f47757f5617dc8b4ff4d4f14a";
    assertEquals(["1 2\n", "1 2", "1 2  \n\n"].map((text) => inputHash(text)), [clean, clean, clean]);
  });

  it("refuses a newer version", () => {
    using fixture = scratchStore();
    const database = new DatabaseSync(fixture.location.file);
    database.exec("PRAGMA user_version = 99");
    database.close();
    assertThrows(fixture.open, UsageError, "the store has version 99, and this Podium reads up to version 3");
  });

  it("says so when its file is no database", () => {
    using folder = scratch({ ".podium/runs.sqlite": "not a database".repeat(100) });
    assertThrows(
      () => Store.open(locateStore(folder.path)),
      UsageError,
      "the store is damaged (file is not a database)",
    );
  });

  it("names the damage, or reads right, whichever page is wiped", () => {
    using fixture = scratchStore();
    fixture.add("a", Array.from({ length: 600 }, (_, i) => i + 1));
    function read(store: Store) {
      const runs = store.runs();
      return [standings(store, runs), store.cases(runs[0]), store.inputs(1)];
    }
    using whole = fixture.open();
    whole.all("PRAGMA wal_checkpoint(TRUNCATE)");
    const bytes = Deno.readFileSync(fixture.location.file);
    const expected = read(whole);
    let refused = 0;
    for (let page = 0; page < bytes.length; page += 4096) {
      using copy = scratch({ ".podium/runs.sqlite": bytes.slice().fill(0, page, page + 4096) });
      try {
        using store = Store.open(locateStore(copy.path))!;
        assertEquals(read(store), expected);
      } catch (error) {
        if (!/runs.sqlite: the store is damaged/.test(error.message)) throw error;
        refused++;
      }
    }
    assert(refused > 5);
  });

  it("gives back the space of a removed run", () => {
    using fixture = scratchStore();
    const run = fixture.add("a", [1]);
    using store = fixture.open();
    store.all("INSERT INTO outputs VALUES (?, 0, randomblob(5000000), '', NULL)", run.id);
    removeRuns(store, [run]);
    const sizes = ["", "-wal"].map((ending) => Deno.statSync(fixture.location.file + ending).size);
    assert(sizes[0] + sizes[1] < 100_000, `${sizes}`);
  });

  it("keeps a plan's paths from folders that may move", () => {
    const roots = (top: string) => ({ project: top, problem: `${top}/p`, podium: `${top}-podium`, cache: "/cache" });
    const plan = (top: string) => ({
      ...{ limits: { seconds: 1, megabytes: 1, outputMegabytes: 1 }, environment: {}, flags: {} },
      launch: {
        kind: "js" as const,
        entry: `${top}/p/s.ts`,
        imports: { "podium/": `file://${top}-podium/lib/`, x: "npm:x" },
      },
      cases: [{ name: "1", path: `${top}/cases/1.in`, seed: undefined, family: undefined }],
      folder: top,
    });
    const stored = storedPlan(plan("/old"), roots("/old"));
    assert(!JSON.stringify(stored).includes("/old"));
    assertEquals(livePlan(stored, roots("/new/er")), plan("/new/er"));
  });

  it("is found from a subfolder, but not from inside another repository", () => {
    using folder = scratch({ ".podium/x": "", "a/b/x": "", "other/.git/x": "", "other/src/x": "" });
    assertEquals(locateStore(folder.join("a/b")).folder, folder.join(".podium"));
    assertEquals(locateStore(folder.join("other/src")).folder, folder.join("other/.podium"));
  });

  it("reads names within one problem", () => {
    const runs = [["peer", 1], ["peer", 2], ["mine", 1], ["other", 2]].map(([name, problemId], i) =>
      ({ id: i + 1, name, problemId, place: "p" }) as Run
    );
    assertEquals(findRuns(runs, ["peer", "mine"]).map(({ id }) => id), [1, 3]);
    assertThrows(() => findRuns(runs, ["mine", "4"]), UsageError, "different problems");
  });
});

import { assert, assertAlmostEquals, assertEquals, assertMatch, assertStringIncludes, assertThrows } from "@std/assert";
import { describe, it } from "@std/testing/bdd";
import { digest } from "../../../../tools/base/digest.ts";
import { UsageError } from "../../../../tools/base/errors.ts";
import { PODIUM_ROOT } from "../../../../tools/base/places.ts";
import { columnOf, decimalMarkOf, numberIn, readScoreTable } from "../../../../tools/store/import/score_table.ts";
import { scratch } from "../../../support/scratch.ts";
import { column, project } from "../../store/project.ts";

describe("runs and compare", () => {
  it("rank, compare and remove runs", async () => {
    using folder = project();
    assertEquals((await folder.run(["compare"])).code, 2);
    await folder.json(["judge", "--seeds", "1-8", "--run", "cat", "--name", "plain"]);
    await folder.json(["judge", "--seeds", "1-9", "--run", "read n; echo $((n * 2))", "--name", "double"]);
    const { runs } = await folder.json(["runs", "--common", "--by", "N=1-4,5-9"]);
    assertEquals(runs.map(({ name, cases, by }: Record<string, unknown>) => [name, cases, by]), [
      ["double", 8, { "N=1-4": 1, "N=5-9": 1 }],
      ["plain", 8, { "N=1-4": 0.5, "N=5-9": 0.5 }],
    ]);
    assertMatch((await folder.run(["runs"])).stdout, /2 +double +100.00% +9 .*\n +1 +plain +50.00% +8 /);
    const { code, stdout } = await folder.run(["compare"]);
    assertEquals(code, 0);
    assertMatch(
      stdout,
      /1 case that only B has \(0009\)\n\ndouble is better than plain: its scores are 100% higher \(p = 0.0078\)\.\n$/,
    );
    await folder.run(["runs", "remove", "double"]);
    assertEquals(column(await folder.json(["runs", "show", "plain"]), "relative"), Array(8).fill(1));
  });

  it("export text as text and numbers as numbers, and import it again", async () => {
    using folder = project({ "cases/=1+1.in": "1\n", "cases/b.in": "2\n" });
    const solver = 'read n; echo "[DATA] @k = +SUM(A1)" >&2; [ $n = 1 ] && echo -5';
    await folder.json(["judge", "--run", solver, "--name", "=HYPERLINK(1)"], { code: 1 });
    await folder.run(["runs", "export", "-o", "out.csv"]);
    assertMatch(folder.read("out.csv"), /,'@k,N\n1,'=HYPERLINK\(1\),.*,'=1\+1,,AC,-5,.*,'\+SUM\(A1\),1\n/);
    await folder.run(["runs", "import", "out.csv"]);
    const copy = (await folder.json(["runs", "export", "out"])).runs[0];
    assertEquals([column(copy), column(copy, "verdict")], [[-5, null], ["AC", "RE"]]);
  });

  it("match imported rows by seed, by name, or by a hash that only a later run knows", async () => {
    using folder = project({
      "cases/big.in": "3\n",
      "seed.csv": "seed,N,rival,remark\n1,1,2,lucky\n2,2,-1\n3,3,\nTotal,,1\n",
      "name.csv": "file,score\nin/big.txt,6\n",
      "hash.csv": `sha256,score\n${digest("4\n")},8\n`,
    });
    for (const file of ["seed.csv", "name.csv", "hash.csv"]) {
      assertEquals((await folder.run(["runs", "import", file])).code, 0);
    }
    assertEquals(column(await folder.json(["judge", "--seeds", "1-4", "--run", "cat"]), "best"), [2, null, 6, 8]);
    const { wins, losses } = await folder.json(["compare", "rival", "last"]);
    assertEquals([wins, losses], [1, 1]);
  });

  it("take a column of nothing but -1 for failures", async () => {
    using folder = project({ "none.csv": "seed,score\n1,-1\n2,-1\n" }, "minimize");
    assertStringIncludes((await folder.run(["runs", "import", "none.csv"])).stderr, "2 of them failed");
  });

  it("import nothing from a table with a bad row", async () => {
    using folder = project();
    const tables = {
      "seed,score\n1,5\n2,five\n": 'bad.csv:3: the score is "five"',
      "seed,score\n1,5\n1,6\n": "bad.csv:3: this case is on line 2 too",
      "seed,score\n#N/A,5\n": 'bad.csv:2: the seed is "#N/A"',
      "seed,a,b\n1,5,6\n": "add --column with one of a, b",
      [`seed,score,sha256\n1,5,${digest("2\n")}\n`]: "bad.csv:2: the sha256 is not that of seed 1",
    };
    for (const [table, message] of Object.entries(tables)) {
      folder.write("bad.csv", table);
      assertStringIncludes((await folder.run(["runs", "import", "bad.csv"])).stderr, message);
    }
    assert(!folder.has(".podium"));
  });

  it("import a built-in problem's reference scores, with their share of the bound", async () => {
    using folder = project();
    await folder.run(["runs", "import", `${PODIUM_ROOT}/cases/slider/peer.csv`]);
    const [{ name, problem, cases, boundShare }] = (await folder.json(["runs"])).runs;
    assertEquals([name, problem, cases], ["peer", "slider", 100]);
    assertAlmostEquals(boundShare, 0.856, 0.001);
  });
});

describe("a table of scores", () => {
  function scoresIn(text: string) {
    using folder = scratch({ "t.csv": text });
    const table = readScoreTable(folder.join("t.csv"));
    const index = columnOf(table.titles, ["score"]);
    return table.rows.map(({ cells }) => numberIn(cells[index], decimalMarkOf(table, index, "t.csv")));
  }

  it("reads the same however a spreadsheet saved it", () => {
    for (
      const text of [
        "\ufeffSeed , Score\r\n1, 1234.5\r\n\r\n2,7\r\n,\r\n",
        'Results of round 1,\n,\n"seed","score"\n"1","1,234.50"\n"2","7"',
        "sep=;\nseed;score\n1;1.234,5\n2;7\n",
        "seed\tscore\t\n1\t1\u00a0234,5\t\n2\t7E+00\t\n",
      ]
    ) assertEquals(scoresIn(text), [1234.5, 7], text);
  });

  it("asks when a number could be read in two ways", () => {
    assertThrows(() => scoresIn("seed;score\n1;1.234\n"), UsageError, 't.csv:2: "1.234" may mean 1.234 or 1234');
  });
});

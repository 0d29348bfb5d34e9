import { assertEquals, assertMatch } from "@std/assert";
import { describe, it } from "@std/testing/bdd";
import { basename, dirname } from "@std/path";
import { helperStarter } from "../../../tools/cli/starters.ts";
import { loadProblem } from "../../../tools/problem/load.ts";
import { receive } from "../../../tools/round/receive.ts";
import { findTemplate } from "../../../tools/round/scaffold.ts";
import { scratch } from "../../support/scratch.ts";
import { sentProblem } from "./sent.ts";

const namesIn = (folder: string) => Array.from(Deno.readDirSync(folder), ({ name }) => name).sort();

function contest(files: Record<string, string> = {}) {
  const folder = scratch({ "template.ts": "// mine", ...files });
  return {
    ...folder,
    send: (changes = {}) =>
      receive(folder.join("round"), sentProblem(changes), {
        solution: findTemplate(folder.join("round"))!,
        interactor: helperStarter("interactor"),
      }),
    definition: (name: string) => JSON.parse(folder.read(`round/${name}/problem.json`)),
  };
}

describe("a problem from the browser", () => {
  it("gets its samples, limits, target and the user's template, and shares the contest's settings", async () => {
    using home = contest();
    const { limits, target, solvers } = await loadProblem(home.send().folder);
    home.send({ name: "Ex - Dice", url: "https://atcoder.jp/contests/abc1/tasks/abc1_h" });
    assertEquals([limits, target], [{ seconds: 30, megabytes: 256 }, "codeforces"]);
    assertEquals([Deno.readTextFileSync(solvers.main), home.read("round/A/test/sample-1.out")], ["// mine", "7\n"]);
    assertEquals(home.definition("Ex").target, "atcoder");
    assertEquals(namesIn(home.join("round")), [
      ".gitignore",
      ".podium-lib",
      ".vscode",
      "A",
      "Ex",
      "deno.json",
      "tsconfig.json",
    ]);
    assertEquals(namesIn(home.join("round/A")), ["problem.json", "solver.ts", "test"]);
  });

  it("is compared as its samples suggest", () => {
    using home = contest();
    home.send({ tests: [{ input: "1", output: "YES\n0.5" }] });
    home.send({ name: "B. Talk", url: "b", interactive: true });
    const { tolerance, ignoreCase } = home.definition("A");
    assertEquals([tolerance, ignoreCase, home.definition("B").interactor], [1e-6, true, "interactor.ts"]);
    assertEquals(namesIn(home.join("round/B")), ["interactor.ts", "problem.json", "solver.ts", "test"]);
  });

  it("keeps the user's edits when it comes again unchanged", () => {
    using home = contest();
    home.send();
    const definition = home.read("round/A/problem.json").replace("30", "5");
    const edits = { "solver.ts": "solved", "test/sample-1.out": "another\n", "problem.json": definition };
    for (const [name, text] of Object.entries(edits)) home.write(`round/A/${name}`, text);
    const { kept, remarks } = home.send({ tests: [{ input: "1\r\n5", output: "5" }, ...sentProblem().tests] });
    assertEquals(Object.keys(edits).map((name) => home.read(`round/A/${name}`)), Object.values(edits));
    assertEquals([kept, remarks], [true, ["kept your time limit of 5 s", "added sample-2"]]);
    assertEquals(home.read("round/A/test/sample-2.in"), "1\n5\n");
  });

  it("takes the judge's corrections, says so, and loses no edit", () => {
    using home = contest();
    const samples = (...texts: string[]) => texts.map(([input, output]) => ({ input, output }));
    const saved = () =>
      namesIn(home.join("round/A/test")).slice(1).map((name) => `${name} ${home.read(`round/A/test/${name}`)[0]}`);
    home.send({ tests: samples("a1", "b2", "c3", "d4") });
    home.write("round/A/test/sample-2.out", "mine");
    home.write("round/A/test/sample-3.in", "mine");
    const { remarks } = home.send({ timeLimit: 1000, tests: samples("A1", "b9", "C3") });
    assertEquals([home.definition("A").limits, remarks.join("; ")], [
      { seconds: 1, megabytes: 256 },
      "the time limit is now 1 s, not 30 s; updated sample-1.in; " +
      "updated sample-2.out, and kept yours as sample-2.out.old; added sample-5; removed sample-4",
    ]);
    assertEquals(
      saved().join(", ").replaceAll("sample-", ""),
      "1.in A, 1.out 1, 2.in b, 2.out 9, 2.out.old m, 3.in m, 3.out 3, 5.in C, 5.out 3",
    );
  });

  it("updates a folder that has no record of what was received, and keeps what it held", () => {
    using home = contest();
    home.send();
    Deno.removeSync(home.join("round/A/test/.received.json"));
    home.send({ timeLimit: 1000, tests: [{ ...sentProblem().tests[0], output: "8" }] });
    const outputs = ["sample-1.out", "sample-1.out.old"].map((name) => home.read(`round/A/test/${name}`));
    assertEquals([home.definition("A").limits.seconds, outputs], [1, ["8\n", "7\n"]]);
  });

  it("has one folder and its judge's target, from whichever address it comes", () => {
    using home = contest();
    home.send({ url: "https://codeforces.com/contest/2/problem/A" });
    const urls = [
      "https://codeforc.es/contest/1/problem/A",
      "https://codeforces.com/contest/1/problem/a?locale=en",
      "http://m1.codeforces.com/problemset/problem/1/A#note",
      "https://codeforces.net/contest/1/problems",
    ];
    const folders = urls.map((url, i) => basename(home.send({ url, name: i ? "A. Лучший" : "A. Best" }).folder));
    assertEquals([new Set(folders), home.definition("a-best").target], [new Set(["a-best"]), "codeforces"]);
    for (const url of ["https://atcoder.jp/contests/x/tasks/x_b", "https://example.com/show?id=1"]) {
      const [first, second] = [url, `${url}${url.includes("?") ? "&" : "?"}lang=en`].map((url) =>
        home.send({ url }).folder
      );
      assertEquals(first, second);
    }
  });

  it("moves into a folder made by hand, but not into another problem's or through a link", () => {
    using home = contest({ "round/A/a.cpp": "mine", "outside/.keep": "" });
    Deno.symlinkSync(home.join("outside"), home.join("round/B"));
    const folders = [{}, { url: "other" }, { name: "B. Link" }].map((changes) => basename(home.send(changes).folder));
    assertEquals(folders, ["A", "a-best-run", "b-link"]);
    assertEquals(namesIn(home.join("round/A")), ["a.cpp", "problem.json", "test"]);
    assertEquals(namesIn(home.join("outside")), [".keep"]);
  });

  it("has a plain folder inside the contest's, whatever its name", () => {
    using home = contest();
    const names = ["../../up", "/etc/x", "C:\\x", "..", "", "-rf", "CON", "a\0\x1b[2J", "$(x)", "木".repeat(999), "木"];
    for (const name of names) {
      const { folder } = home.send({ name, url: `https://example.com/${name}` });
      assertEquals(dirname(folder), home.join("round"));
      assertMatch(basename(folder), /^(?!con$)[a-z木][a-z\d木-]{0,44}$/);
    }
    assertEquals(namesIn(home.path), ["round", "template.ts"]);
  });
});

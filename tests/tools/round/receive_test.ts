import { assertEquals, assertMatch } from "@std/assert";
import { describe, it } from "@std/testing/bdd";
import { basename, dirname } from "@std/path";
import { loadProblem } from "../../../tools/problem/load.ts";
import { receive } from "../../../tools/round/receive.ts";
import { findTemplate } from "../../../tools/round/scaffold.ts";
import { scratch } from "../../support/podium.ts";
import { sentProblem } from "./sent.ts";

const namesIn = (folder: string) => Array.from(Deno.readDirSync(folder), ({ name }) => name).sort();

function contest(files: Record<string, string> = {}) {
  const folder = scratch({ "template.ts": "// mine", ...files });
  return {
    ...folder,
    send: (changes = {}) => receive(folder.join("round"), sentProblem(changes), findTemplate(folder.join("round"))!),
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
    assertEquals(namesIn(home.join("round")), [".gitignore", ".podium-lib", ".vscode", "A", "Ex", "deno.json"]);
    assertEquals(namesIn(home.join("round/A")), ["problem.json", "solver.ts", "test"]);
  });

  it("is compared as its samples suggest", () => {
    using home = contest();
    home.send({ tests: [{ input: "1", output: "YES\n0.5" }] });
    home.send({ name: "B. Talk", url: "b", interactive: true });
    const { tolerance, ignoreCase } = home.definition("A");
    assertEquals([tolerance, ignoreCase, home.definition("B").interactor], [1e-6, true, "interactor.ts"]);
  });

  it("only adds new samples when it comes again", () => {
    using home = contest();
    home.send();
    const edits = { "solver.ts": "solved", "test/sample-1.out": "another\n" };
    for (const [name, text] of Object.entries(edits)) home.write(`round/A/${name}`, text);
    const { kept } = home.send({ timeLimit: 1, tests: [...sentProblem().tests, { input: "1\r\n5", output: "5" }] });
    assertEquals(Object.keys(edits).map((name) => home.read(`round/A/${name}`)), Object.values(edits));
    assertEquals([kept, home.definition("A").limits.seconds], [true, 30]);
    assertEquals(home.read("round/A/test/sample-2.in"), "1\n5\n");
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

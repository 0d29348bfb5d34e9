import { assert, assertEquals, assertStringIncludes } from "@std/assert";
import { describe, it } from "@std/testing/bdd";
import { needs } from "../../../support/needs.ts";
import { outputOf } from "../../../support/podium.ts";
import { until } from "../../../support/program.ts";
import { column, GATE, project } from "../../store/project.ts";

/** Judges seeds 3 to 5, makes `edit` while the first is held back, and returns the scores. */
async function scoresDespite(folder: ReturnType<typeof project>, flags: string[], edit: () => void) {
  const child = folder.start(["judge", "--seeds", "3-5", "-j", "1", "--json", ...flags]);
  await until(() => folder.has("waiting"));
  edit();
  folder.write("go", "");
  return column(JSON.parse((await outputOf(child)).stdout));
}

const TYPESCRIPT = `import { Reader } from "podium/kit/reader.ts";
  import { SCALE } from "./parts/scale.ts";
  import { OFFSET } from "#offset";
  Deno.writeTextFileSync("waiting", "");
  while (!Deno.readDirSync(".").some(({ name }) => name === "go")) await new Promise((done) => setTimeout(done, 20));
  console.log(new Reader().int() * SCALE + OFFSET);`;

describe("a solver's snapshot", () => {
  it("is not changed by edits to a TypeScript solver's modules, mapped ones included", async () => {
    using folder = project({
      "deno.json": '{ "imports": { "#offset": "./offset.ts" } }',
      "solver.ts": TYPESCRIPT,
      "parts/scale.ts": "export const SCALE: number = 10;",
      "offset.ts": "export const OFFSET: number = 1;",
    });
    const edit = () => ["solver.ts", "parts/scale.ts", "offset.ts"].forEach((file) => folder.write(file, "broken ("));
    assertEquals(await scoresDespite(folder, ["--solver", "solver.ts"], edit), [31, 41, 51]);
  });

  it("is not changed by edits to a script or its siblings, and still finds its data and leaves its logs", async () => {
    using folder = project({
      "my solver/main.sh":
        `read n; ${GATE}; cd "$(dirname "$0")"; . ./part.sh; echo $n >>new.log; echo $((n * k + $(cat data.txt)))`,
      "my solver/part.sh": "k=10",
      "my solver/data.txt": "1",
    });
    const edit = () => ["main.sh", "part.sh"].forEach((file) => folder.write(`my solver/${file}`, "exit 1"));
    assertEquals(await scoresDespite(folder, ["--run", 'sh "my solver/main.sh"'], edit), [31, 41, 51]);
    assertEquals(folder.read("my solver/new.log"), "3\n4\n5\n");
  });

  for (const command of ["./a.out", "sh wrap.sh", "cd . && ./a.out"]) {
    it(...needs(["g++"], `is not changed by a rebuild of the binary behind "${command}"`, async () => {
      using folder = project({
        "a.cpp": 'extern "C" int puts(const char*); int main() { puts("7"); }',
        "wrap.sh": "./a.out",
      });
      const flags = ["--build", "g++ a.cpp", "--run", `read n; ${GATE}; ${command}`];
      assertEquals(await scoresDespite(folder, flags, () => folder.write("a.out", "#!/bin/sh\necho 0")), [7, 7, 7]);
    }));
  }

  it("hands back the files that the solver replaced, rewrote or rotated", async () => {
    using folder = project({
      "s.sh": `cd "$(dirname "$0")"; echo new >state.tmp; mv state.tmp state.txt; echo 2 >best.json
        mv log.1 log.2; mv log log.1; echo third >log; ln -s "$HERE/kept" alias; echo 1`,
      ...{ "state.txt": "old\n", "best.json": "1\n", "log": "second\n", "log.1": "first\n", "kept": "kept\n" },
    });
    await folder.json(["judge", "--seeds", "1", "--run", "sh s.sh"]);
    const texts = ["state.txt", "best.json", "log.2", "log.1", "log", "kept"].map((name) => folder.read(name).trim());
    assertEquals(texts, ["new", "2", "first", "second", "third", "kept"]);
  });

  it("hands back nothing over a later edit of the user's", async () => {
    using folder = project({
      "s.sh": `read n; [ $n = 3 ] && echo 2 >"\${0%/*}/best.json"; sleep 0.02; ${GATE}; echo 1`,
      "best.json": "1",
    });
    await scoresDespite(folder, ["--run", "sh s.sh"], () => folder.write("best.json", "mine"));
    assertEquals(folder.read("best.json"), "mine");
  });

  it("is what a killed TypeScript run resumes with", async () => {
    using folder = project({
      "solver.ts": TYPESCRIPT.replace("#offset", "./parts/scale.ts"),
      "parts/scale.ts": "export const SCALE = 10, OFFSET = 1;",
    });
    const child = folder.start(["judge", "--seeds", "1-2", "--solver", "solver.ts"]);
    await until(() => folder.has("waiting"));
    child.kill("SIGKILL");
    await outputOf(child);
    folder.write("go", "");
    Deno.removeSync(folder.join("parts"), { recursive: true });
    folder.write("solver.ts", "console.log(0);");
    assertEquals(column(await folder.json(["judge", "--resume"])), [11, 21]);
  });

  it("that does not compile is reported at the user's own file and line", async () => {
    using folder = project({ "solver.ts": "\nconst x = (;" });
    const { code, stderr } = await folder.run(["judge", "--seeds", "1", "--solver", "solver.ts"]);
    assertEquals(code, 1);
    assertStringIncludes(stderr, `file://${folder.join("solver.ts")}:2`);
  });

  it("names the user's own files in its errors", async () => {
    using folder = project({ "solver.ts": "throw new Error(import.meta.filename);" });
    const [message] = column(
      await folder.json(["judge", "--seeds", "1", "--solver", "solver.ts"], { code: 1 }),
      "message",
    );
    assert(!String(message).includes("snapshots"), String(message));
    assertStringIncludes(
      (await folder.run(["runs", "show", "1", "1", "--stderr"])).stdout,
      `at file://${folder.join("solver.ts")}:1`,
    );
  });

  it("gets a parameter under both names, but never in place of PATH", async () => {
    using folder = project();
    const flags = ["--run", "expr $k + $PODIUM_K + $PODIUM_PATH", "--param", "k=5", "--param", "PATH=100"];
    assertEquals(column(await folder.json(["judge", "--seeds", "1", ...flags])), [110]);
  });

  it("is restored without overwriting newer work", async () => {
    using folder = project({ "src/solve.sh": "echo 1" });
    await folder.json(["judge", "--seeds", "1", "--run", "sh src/solve.sh"]);
    folder.write("src/solve.sh", "echo 2");
    await folder.run(["runs", "restore", "1"]);
    assertEquals(folder.read("restored-1/src/solve.sh"), "echo 1");
    const refused = await folder.run(["runs", "restore", "1", "."]);
    assert(refused.code === 2 && refused.stderr.includes("src/solve.sh") && folder.read("src/solve.sh") === "echo 2");
    const { stderr } = await folder.run(["runs", "restore", "1", ".", "--force"]);
    assertEquals([folder.read("src/solve.sh"), folder.read(`${/is in (.*)/.exec(stderr)![1]}/src/solve.sh`)], [
      "echo 1",
      "echo 2",
    ]);
  });
});

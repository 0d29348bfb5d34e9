import { assertEquals, assertMatch, assertRejects, assertStringIncludes } from "@std/assert";
import { describe, it } from "@std/testing/bdd";
import { podium } from "../../../support/podium.ts";
import { problem, run } from "./fixtures/problems.ts";

/** Like the real one, it names each file after its line in the list of seeds. */
const GEN = `#!/bin/sh
line=0; while read seed; do echo "$seed 7" > in/000$line.txt; line=$((line + 1)); done < "$1"`;
/** The score is the answer. Like the real one, it exits with 0 on a wrong answer and draws in its working folder. */
const VIS = `#!/bin/sh
read answer < "$2"
echo "<html><body><svg>$answer</svg></body></html>" > vis.html
case "$answer" in
  panic) echo "thread 'main' panicked at src/lib.rs:9:5:" >&2; echo "no next token" >&2; exit 101 ;;
  refuse) echo "too few lines" >&2 ;;
  partial) echo "Error: not a path"; echo "Score = 0"; echo "Score = 41" ;;
  warned) printf 'warning: unused variable\\n     Running \\140vis\\140\\n' >&2; echo "Score = 0" ;;
  unbuilt) echo "error: could not compile tools" >&2; exit 101 ;;
  usage) echo "Usage: vis <input> <output> <turn>" >&2 ;;
  killed) echo "working" >&2; kill -KILL $$ ;;
  other) echo "Total cost: 12" ;;
  hang) sleep 100 ;;
  mute) ;;
  old) echo 987 ;;
  stderr) echo "Out of range" >&2; echo "Score = 0" ;;
  cargo) echo "    Finished release target(s) in 0.1s" >&2; echo "Score = 0"; echo "Placement cost = 3" ;;
  *[!0-9]*) echo "Parse error: $answer"; echo "Score = 0" ;;
  *) echo "Score = $answer" ;;
esac`;

function contest(more = {}) {
  const definition = {
    kind: "ahc",
    goal: "maximize",
    gen: "tools/gen",
    vis: "tools/vis",
    features: ["N", "M"],
    ...more,
  };
  return problem(definition, { "tools/gen": GEN, "tools/vis": VIS, "tools/in/0000.txt": "5 7\n" });
}

describe("an AtCoder Heuristic Contest's gen and vis", () => {
  for (
    const [what, answer, verdict, score, message] of [
      ["a score", "12", "AC", 12, /^$/],
      ["a true score of 0", "0", "AC", 0, /^$/],
      ["a true 0 among figures and cargo's own lines", "cargo", "AC", 0, /^$/],
      ["a score without its label", "old", "AC", 987, /^$/],
      ["a diagnostic and 0", "x", "WA", null, /^output: Parse error: x$/],
      ["a diagnostic on stderr", "stderr", "WA", null, /Out of range/],
      ["an answer that poses as a score", "Score = 99", "WA", null, /Parse error/],
      ["a panic over the answer", "panic", "WA", null, /panicked at src.lib.rs:9:5: no next token$/],
      ["a complaint without a score", "refuse", "WA", null, /^output: too few lines$/],
      ["a complaint and 0, and then a part of the score", "partial", "WA", null, /not a path/],
      ["a true 0 after cargo's warnings", "warned", "AC", 0, /^$/],
      ["a failed build", "unbuilt", "CHECKER-ERROR", null, /could not compile/],
      ["a usage message", "usage", "CHECKER-ERROR", null, /Usage: vis/],
      ["a death by a signal", "killed", "CHECKER-ERROR", null, /SIGKILL/],
      ["a score in another form", "other", "CHECKER-ERROR", null, /"scorePattern".*Total cost: 12/],
      ["silence", "mute", "CHECKER-ERROR", null, /printed no "Score = N"/],
    ] as const
  ) {
    it(`reads ${what} as ${verdict}`, async () => {
      using folder = contest();
      const result = await run(await folder.firstCase(), `echo ${answer}`);
      assertEquals([result.verdict, result.score], [verdict, score]);
      assertMatch(result.message, message);
    });
  }

  it("blames a hang on vis, and names the setting", async () => {
    using folder = contest({ toolSeconds: 0.2 });
    const { verdict, message } = await run(await folder.firstCase(), "echo hang");
    assertEquals(verdict, "CHECKER-ERROR");
    assertStringIncludes(message, 'did not finish in 0.2 s; "toolSeconds"');
  });

  it("gives each of many pictures drawn at once to its own answer, and leaves none behind", async () => {
    using folder = contest();
    const testCase = await folder.firstCase();
    const answers = ["1", "2", "3", "4", "5", "6"];
    const pictures = await Promise.all(
      answers.map((answer) => testCase.problem.referee.picture!(testCase, "5 7", answer)),
    );
    assertEquals(pictures.map(({ markup }) => /<svg>(\d)/.exec(markup!)![1]), answers);
    assertEquals(folder.names(), ["problem.json", "tools"]);
  });

  it("judges seeds in parallel, each on its own input, with named features", async () => {
    using folder = contest();
    const args = ["judge", "--seeds", "0,41,9000", "--run", "cut -d' ' -f1", "--jobs", "3", "--json"];
    const { cases } = JSON.parse((await podium(args, { cwd: folder.path })).stdout);
    assertEquals(cases.map(({ score }: { score: number }) => score), [0, 41, 9000]);
    assertEquals([cases[1].features.N, cases[1].features.M], [41, 7]);
  });

  it("keeps the answer to in/0000.txt in out/0000.txt", async () => {
    using folder = contest();
    const { path, problem: { referee } } = await folder.firstCase();
    assertEquals(referee.answerPath(path!), `${folder.path}/tools/out/0000.txt`);
  });

  it("takes a command as a list of words, and finds the files that it names", async () => {
    using folder = contest({ vis: ["sh", "tools/vis"] });
    assertEquals((await run(await folder.firstCase(), "echo 3")).score, 3);
  });

  it("gives the seeds on stdin too, where the earliest generators read them", async () => {
    using folder = contest({ gen: ["sh", "-c", "cat > in/0000.txt"] });
    assertEquals(await (await folder.firstCase()).problem.referee.generate!(4, ""), "4\n");
  });

  it("reports a generator that fails", async () => {
    using folder = contest({ gen: ["false"] });
    const { referee } = (await folder.firstCase()).problem;
    await assertRejects(() => referee.generate!(4, ""), Error, "seed 4: gen failed (exit code 1)");
  });

  it("says how to build a missing program before any case runs", async () => {
    using folder = contest({ vis: "tools/target/release/vis" });
    await assertRejects(folder.firstCase, Error, "the vis program tools/target/release/vis is missing; unpack");
  });

  it("shows a command written as one string how to be a list", async () => {
    using folder = contest({ vis: "sh tools/vis" });
    await assertRejects(folder.firstCase, Error, 'write a command as a list of words: ["sh","tools/vis"]');
  });
});

describe("a vis that panics", () => {
  it("blames a damaged input file on the case, and an empty answer on the solver", async () => {
    const vis = `#!/bin/sh
      panic() { echo "thread 'main' panicked at src/lib.rs:$1:5:" >&2; exit 101; }
      grep -q 7 "$1" || panic 10; grep -q . "$2" || panic 20; echo "Score = 1"`;
    const verdict = async (input: string, solver: string) => {
      const files = { gen: GEN, vis, "in/0000.txt": input };
      using folder = problem({ kind: "ahc", goal: "maximize", gen: "gen", vis: "vis" }, files);
      return (await run(await folder.firstCase(), solver)).verdict;
    };
    assertEquals([await verdict("5\n", "echo 1"), await verdict("5 7\n", "true")], ["BAD-CASE", "WA"]);
  });
});

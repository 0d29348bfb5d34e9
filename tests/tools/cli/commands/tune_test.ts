import { assert, assertEquals, assertMatch, assertStringIncludes } from "@std/assert";
import { describe, it } from "@std/testing/bdd";
import { needs } from "../../../support/needs.ts";
import { outputOf } from "../../../support/podium.ts";
import { until } from "../../../support/program.ts";
import { column, project } from "../../store/project.ts";

describe("tune", () => {
  it(
    ...needs(
      ["optuna"],
      "finds a shell program's optimum across an interrupt, and checks it on other seeds",
      async () => {
        // Lowest at x = 30. The twentieth call waits to be interrupted.
        const solver = `read n; echo $n >>"$HERE/calls"
      if [ $(wc -l <"$HERE/calls") = 20 ]; then : >"$HERE/waiting"; sleep 30; fi
      echo $((100 + n + (x - 30) * (x - 30)))`;
        using folder = project({ "solve.sh": solver }, "minimize");
        const child = folder.start([
          ..."tune --seeds 1-8 --param x=90:0..100 -j 1 --name s --run".split(" "),
          "sh solve.sh",
        ]);
        await until(() => folder.has("waiting"));
        child.kill("SIGINT");
        const first = await outputOf(child);
        assertEquals(first.code, 130);
        assertStringIncludes(first.stderr, "trial  1/50");

        folder.write("solve.sh", "exit 1");
        const { trials, dropped, parameters, check } = await folder.json("tune --resume s --trials 16 -j 1".split(" "));
        assert(trials === 16 && dropped > 0 && Math.abs(parameters.x - 30) <= 6, JSON.stringify(parameters));
        assertEquals([JSON.parse(folder.read("s.json")), check.winner, check.wins], [parameters, "b", 10]);
        const seeds = column(await folder.json(["runs", "show", "s-best"]), "seed");
        assertEquals(seeds, [9, 10, 11, 12, 13, 14, 15, 16, 17, 18]);
      },
    ),
  );

  it(...needs(["optuna"], "reads a solver's own parameters, and writes a file that bundle bakes in", async () => {
    using folder = project({
      "solver.ts": `import { intParameter } from "podium/kit/parameter.ts";
        console.log(intParameter("width", 1, 1, 1000) + intParameter("held", 0, 0, 9));`,
      ...Object.fromEntries([1, 2, 3].map((n) => [`cases/${n}.in`, `${n}\n`])),
    });
    const { parameters, check } = await folder.json(
      "tune --solver solver.ts --trials 2 --param held=4 -o p.json".split(" "),
    );
    assert(parameters.width > 1 && parameters.held === 4 && check.cases === 1, JSON.stringify(parameters));
    await folder.run(["bundle", "solver.ts", "--params", "p.json", "--no-check", "-o", "out.js"]);
    const { stdout } = await new Deno.Command(Deno.execPath(), {
      args: ["run", "-A", folder.join("out.js")],
      env: { NO_COLOR: "1" },
    }).output();
    assertEquals(Number(new TextDecoder().decode(stdout)), parameters.width + 4);
  }));

  it("does not warn of a parameter that the solver declares after it has read its input", async () => {
    using folder = project({
      "solver.ts": `import { parameter } from "podium/kit/parameter.ts";
        import { Reader } from "podium/kit/reader.ts";
        console.log(new Reader().int() + parameter("late", 0, 0, 9));`,
    });
    const args = "tune --seeds 1 --solver solver.ts --param late=1 --param absent=1".split(" ");
    const { stderr } = await folder.run(args, { env: { PODIUM_PYTHON: folder.join("no-python") } });
    assertEquals(stderr.match(/unknown parameter "\w+"/gi)?.map((text) => text.split(" ")[2]), ['"absent"']);
  });

  it("prints one command that installs Optuna when it is missing", async () => {
    using folder = project();
    const env = { PODIUM_PYTHON: folder.join("no-python") };
    const { code, stderr } = await folder.run(["tune", "--seeds", "1-3", "--run", "cat", "--param", "x=1..2"], { env });
    assertEquals(code, 2);
    assertMatch(stderr, /needs Optuna.*\n {2}python3 -m venv \S+ && \S+ -m pip install "optuna>=4,<6" scipy\n$/);
  });

  it("refuses to check on a seed that it tunes on", async () => {
    using folder = project();
    const { stderr } = await folder.run(["tune", "--seeds", "1-9", "--check-seeds", "9-20", "--run", "cat"]);
    assertStringIncludes(stderr, "--check-seeds has 9, which is tuned on");
  });

  it("reads the numbers of --params as judge does", async () => {
    using folder = project({ "p.json": '{ "a": "1.5", "b": "two" }' });
    const { stderr } = await folder.run(["tune", "--seeds", "1-3", "--run", "cat", "--params", "p.json"]);
    assertEquals(stderr, 'error: p.json: b is "two", expected a number\n');
  });

  it("says why Optuna stopped, and how to go on", async () => {
    using folder = project({ python: `#!/bin/sh\necho '{}'; read request; kill -9 $$` });
    const args = ["tune", "--seeds", "1", "--run", "cat", "--param", "x=0..9", "--name", "s"];
    const { code, stderr } = await folder.run(args, { env: { PODIUM_PYTHON: folder.join("python") } });
    assertEquals(code, 1);
    assertStringIncludes(stderr, 'Optuna stopped: killed by SIGKILL; "tune --resume s" goes on from here');
  });
});

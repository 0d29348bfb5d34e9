import { assertEquals, assertMatch } from "@std/assert";
import { describe, it } from "@std/testing/bdd";
import { dirname } from "@std/path";
import { needs, pathOf } from "../../../support/needs.ts";
import { outputOf } from "../../../support/podium.ts";
import { isAlive, until } from "../../../support/program.ts";
import { column, project } from "../../store/project.ts";
import { startSshd } from "./sshd.ts";

/** On host `b` it says who it is, and then hangs. */
const HANGS_ON_B =
  'read n; if [ $HOST_NAME = b ]; then echo $$ >"$HERE/pid"; : >"$HERE/waiting"; exec sleep 60; fi; echo $n';

describe("judge --hosts", () => {
  it(
    ...needs(
      ["sshd", "parallel", "node"],
      "gives the verdicts of a local run, and leaves nothing on the host",
      async () => {
        using folder = project({
          "src/solve.sh": `read n; . "$(dirname "$0")/part.sh"; echo "[DATA] host = $HOST_NAME" >&2
        case $n in 2) echo x;; 3) exit 3;; 4) yes;; 5) exec sleep 60;; *) echo $((n * k * scale));; esac`,
          "src/part.sh": "k=10",
        });
        using host = await startSshd("a");
        folder.write("hosts", `# the cluster\r\n2/${host.login}\r\n`);
        const flags = ["--run", "sh src/solve.sh", "--param", "scale=3", "--time-limit", "1", "--output-limit", "0.1"];
        const result = await folder.json(["judge", "--seeds", "1-5", "--hosts", "hosts", ...flags], { code: 1 });
        assertEquals([column(result, "verdict"), column(result)[0]], [["AC", "WA", "RE", "OLE", "TLE"], 30]);
        const { answer, features } = await folder.json(["runs", "show", "1", "1"]);
        assertEquals([answer, features, host.shipped()], ["30\n", { N: 1, host: "a" }, []]);
      },
    ),
  );

  it(...needs(["sshd", "parallel", "g++"], "sends a new binary when a guess fails on a host", async () => {
    using folder = project({
      "a.ts": `import { readFileSync } from "node:fs";
        console.log([5, 7][Number(readFileSync(0, "utf8"))] + 1 > 0 ? 1 : 2);`,
    });
    using host = await startSshd("a");
    folder.write("hosts", host.login);
    const { stdout, stderr } = await folder.run(
      "judge --seeds 1-2 --hosts hosts --solver a.ts --engine native --json".split(" "),
    );
    assertMatch(stderr, /a\.ts:2: a guess .* building again/);
    assertEquals([column(JSON.parse(stdout)), host.shipped()], [[1, 2], []]);
  }));

  it(
    ...needs(
      ["sshd", "parallel", "node", "node-15.8.0"],
      "gives a solver /dev/stdin and a deep stack on a host with only an old Node",
      async () => {
        using folder = project({
          "solver.ts": `import { readFileSync, writeFileSync } from "node:fs";
        const depth = (n: number): number => n && 1 + depth(n - 1);
        writeFileSync("/dev/stdout", String(depth(200000 * Number(readFileSync("/dev/stdin", "utf8")))));`,
        });
        using host = await startSshd("a", { PATH: `${dirname(pathOf("node-15.8.0")!)}:/usr/bin:/bin` });
        folder.write("hosts", host.login);
        const result = await folder.json(["judge", "--seeds", "1", "--hosts", "hosts", "--solver", "solver.ts"]);
        assertEquals([column(result), result.cases[0].cpuSeconds > 0], [[200000], true]);
      },
    ),
  );

  it(...needs(["sshd", "parallel", "node"], "runs a killed host's cases elsewhere", async () => {
    using folder = project();
    using a = await startSshd("a");
    using b = await startSshd("b", { HERE: folder.path });
    folder.write("hosts", `1/${a.login}\n1/${b.login}\n`);
    const child = folder.start(["judge", "--seeds", "1-6", "--hosts", "hosts", "--run", HANGS_ON_B, "--json"]);
    await until(() => folder.has("waiting"));
    b.kill();
    const { code, stdout, stderr } = await outputOf(child);
    assertEquals([code, column(JSON.parse(stdout))], [0, [1, 2, 3, 4, 5, 6]]);
    assertMatch(stderr, /not using host .*Connection refused/);
    await until(() => !isAlive(Number(folder.read("pid"))));
  }));

  it(...needs(["sshd", "parallel", "node"], "ends remote solvers on Ctrl-C, and can be resumed here", async () => {
    using folder = project();
    using host = await startSshd("b", { HERE: folder.path });
    folder.write("hosts", `1/${host.login}\n`);
    const child = folder.start(["judge", "--seeds", "1-3", "--hosts", "hosts", "--run", HANGS_ON_B]);
    await until(() => folder.has("waiting"));
    child.kill("SIGINT");
    assertEquals((await outputOf(child)).code, 130);
    await until(() => !isAlive(Number(folder.read("pid"))));
    assertEquals(column(await folder.json(["judge", "--resume"], { env: { HOST_NAME: "here" } })), [1, 2, 3]);
  }));

  it(
    ...needs(
      ["sshd", "parallel", "node"],
      "ships a TypeScript solver as a bundle, and says why a host is of no use",
      async () => {
        using folder = project({
          "solver.ts": 'import { Reader } from "podium/kit/reader.ts"; console.log(`${new Reader().int() * 2}`);',
        });
        using host = await startSshd("a");
        folder.write("hosts", host.login);
        const args = ["judge", "--seeds", "1-2", "--hosts", "hosts", "--solver", "solver.ts"];
        assertEquals(column(await folder.json(args)), [2, 4]);
        host.kill();
        const { code, stderr } = await folder.run(args);
        assertEquals(code, 2);
        assertMatch(stderr, /Connection refused\n.*no host can be used/);
      },
    ),
  );
});

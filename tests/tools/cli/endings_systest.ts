import { assert, assertEquals, assertMatch, assertStringIncludes } from "@std/assert";
import { describe, it } from "@std/testing/bdd";
import { join } from "@std/path";
import { PODIUM_ROOT } from "../../../tools/base/places.ts";
import { onLinux } from "../../support/needs.ts";
import { outputOf } from "../../support/podium.ts";
import { isAlive, until } from "../../support/program.ts";
import { column, GATE, project } from "../store/project.ts";

type Project = ReturnType<typeof project>;

const PODIUM = `"$DENO" run -A --config "$ROOT/deno.json" "$ROOT/main.ts"`;
const HANGS = 'setsid env -i /bin/sleep 600 & echo $$ $! >"$HERE/pids"; : >"$HERE/waiting"; wait';

/** Runs a script in which `podium` is a command. */
function shell(folder: Project, script: string) {
  return outputOf(
    new Deno.Command("sh", {
      args: ["-c", `podium() { ${PODIUM} "$@"; }; ${script}`],
      cwd: folder.path,
      env: { DENO: Deno.execPath(), ROOT: PODIUM_ROOT, HERE: folder.path, NO_COLOR: "1" },
      stdout: "piped",
      stderr: "piped",
    }).spawn(),
  );
}

async function allEnd(folder: Project) {
  const pids = folder.read("pids").trim().split(" ").map(Number);
  assertEquals(pids.length, 2);
  await until(() => !pids.some(isAlive));
}

describe("a command whose output fails", () => {
  it("says that a run was cut short when its reader leaves, and can resume it", async () => {
    using folder = project({ "s.sh": `read n; ${GATE}; echo x` });
    const judge = '{ podium judge --seeds 1-5 -j 1 --run "sh s.sh"; echo exit $? >&2; }';
    const { stderr } = await shell(folder, `${judge} | { head -n 3; exec <&-; : >go; }`);
    assertMatch(stderr, /interrupted after 3 of 5 cases; "judge --resume" runs the rest\nexit 141\n$/);
    assertEquals(column(await folder.json(["judge", "--resume"], { code: 1 }), "verdict"), Array(5).fill("WA"));
  });

  it(...onLinux("names a full disk", async () => {
    using folder = project();
    const { code, stderr } = await shell(folder, "podium gen . --seeds 1 >/dev/full");
    assertEquals([code, stderr], [2, "error: cannot write to stdout: no space left on device\n"]);
  }));

  it(...onLinux("finishes its work without a stderr", async () => {
    using folder = project();
    const { code, stdout } = await shell(folder, "podium judge --seeds 7 --json --run cat 2>/dev/full");
    assertEquals([code, column(JSON.parse(stdout))], [0, [7]]);
  }));
});

describe("a judge that is ended", () => {
  for (const signal of ["SIGQUIT", "SIGKILL"] as const) {
    it(...onLinux(`by ${signal} leaves nothing running`, async () => {
      using folder = project();
      const child = folder.start(["judge", "--seeds", "1", "--run", HANGS]);
      await until(() => folder.has("waiting"));
      child.kill(signal);
      await outputOf(child);
      await allEnd(folder);
    }));
  }

  it(...onLinux("with a score still unread leaves no process of the rules", async () => {
    using folder = project();
    const stopJudge =
      `Deno.kill(Deno.ppid, "SIGSTOP"); setTimeout(() => Deno.writeTextFileSync("pid", Deno.pid + "\\n"), 50)`;
    folder.write("problem.ts", folder.read("problem.ts").replace("=> state.score", `=> { ${stopJudge}; return 1; }`));
    folder.write("pid", "");
    const child = folder.start(["judge", "--seeds", "1", "--run", "cat"]);
    await until(() => folder.read("pid") !== "");
    child.kill("SIGKILL");
    await until(() => !isAlive(Number(folder.read("pid"))));
    await outputOf(child);
  }));

  it(...onLinux("by kill -9 of deno task leaves nothing running", async () => {
    using folder = project();
    const child = new Deno.Command(Deno.execPath(), {
      args: ["task", "--config", join(PODIUM_ROOT, "deno.json"), "judge", "--seeds", "1", "--run", HANGS],
      cwd: folder.path,
      env: { HERE: folder.path, INIT_CWD: folder.path },
      stdout: "piped",
      stderr: "piped",
    }).spawn();
    await until(() => folder.has("waiting"));
    child.kill("SIGKILL");
    assertStringIncludes((await outputOf(child)).stderr, "interrupted after 0 of 1 cases");
    await allEnd(folder);
  }));
});

describe("a judge that is held up", () => {
  it("runs a case again if it was suspended meanwhile", async () => {
    using folder = project();
    const script = `if [ -e go ]; then cat; else : >waiting; until [ -e go ]; do sleep 0.02; done
      yes | head -c 1000000; fi`;
    const child = folder.start(["judge", "--seeds", "7", "--json", "--run", script]);
    await until(() => folder.has("waiting"));
    child.kill("SIGSTOP");
    folder.write("go", "");
    child.kill("SIGCONT");
    assertEquals(column(JSON.parse((await outputOf(child)).stdout)), [7]);
  });

  it("stores no verdict for a case that it lacked the files to start", async () => {
    // Each case holds its files until the cases stop coming.
    const script = `echo >>started; until [ -e go ] || [ "$seen" = "$(wc -l <started)" ]; do
      seen=$(wc -l <started); sleep 2; done; cat`;
    using folder = project({ "s.sh": script });
    const starved = await shell(folder, 'ulimit -n 64; podium judge --seeds 1-60 -j 60 --run "sh s.sh"');
    assertEquals(starved.code, 1);
    assertMatch(starved.stderr, /error: .*: too many open files; try fewer --jobs/);
    folder.write("go", "");
    const resumed = await folder.json(["judge", "--resume", "-j", "20"]);
    assertEquals(column(resumed, "verdict"), Array(60).fill("AC"));
  });
});

describe("an escape code", () => {
  it("in a file's name or a [DATA] key stays text", async () => {
    using folder = project({
      "cases/a\x1b[31m.in": "1",
      "s.ts": "console.log('1')",
      "s.sh": `printf '[DATA] k\\033[2J = v\\033[2J\\n' >&2; cat`,
    });
    const { stdout, stderr } = await shell(
      folder,
      "podium solve . cases --solver s.ts; podium judge cases --run 'sh s.sh'; podium runs --by nothing",
    );
    assertMatch(stderr, /wrote cases\/a\\u001b\[31m\.out[^]*k\\u001b\[2J/);
    assert(!(stdout + stderr).includes("\x1b"), stdout + stderr);
  });
});

import { assert, assertEquals, assertMatch, assertStringIncludes } from "@std/assert";
import { after, describe, it } from "@std/testing/bdd";
import { pathToFileURL } from "node:url";
import { join } from "@std/path";
import { PODIUM_ROOT } from "../../../tools/base/places.ts";
import { TARGETS } from "../../../tools/bundle/targets.ts";
import { COMMANDS } from "../../../tools/cli/dispatch.ts";
import { needs } from "../../support/needs.ts";
import { outputOf } from "../../support/podium.ts";
import { scratch } from "../../support/scratch.ts";
import { isAlive, until } from "../../support/program.ts";
import { install, succeed, survey } from "./installation.ts";
import { tutorialScript } from "./tutorial.ts";

async function installPacked() {
  using folder = scratch();
  const { stdout } = await succeed(Deno.execPath(), ["task", "pack", "--out", folder.path], { cwd: PODIUM_ROOT });
  const installation = await install(stdout.trim());
  const before = survey(installation.prefix);
  await installation.podium("new", "mine");
  return { ...installation, before };
}

describe("the package that `deno task pack` builds", () => {
  let installing: ReturnType<typeof installPacked> | undefined;
  const installed = () => installing ??= installPacked();
  const test = (
    title: string,
    body: (user: Awaited<ReturnType<typeof installed>>) => unknown,
    more: ("g++" | "optuna")[] = [],
  ) => it(...needs(["node", "npm", ...more], title, async () => void await body(await installed())));
  after(async () => (await installing)?.home[Symbol.dispose]());

  test("brings its own Deno, of the version that is tested", async ({ podium, prefix }) => {
    const { stdout } = await podium("deno", "eval", "console.log(Deno.execPath(), Deno.version.deno)");
    assert(stdout.startsWith(prefix), stdout);
    assertStringIncludes(stdout, ` ${Deno.version.deno}\n`);
  });

  test("holds the lock file and no tests", ({ before }) => {
    const has = (path: string) => before.some((entry) => entry.includes(`/node_modules/podium/${path}`));
    assertEquals([has("deno.lock"), has("tests"), has(".ci")], [true, false, false]);
  });

  test("loads every command", async ({ podium }) => {
    for (const name of Object.keys(COMMANDS)) {
      assertStringIncludes((await podium(name, "--help")).stdout, `podium ${name}`);
    }
  });

  test("solves and judges a built-in problem and a user's", async ({ podium }) => {
    assertMatch((await podium("judge", "colored-cubes")).stdout, /sample-1 +AC/);
    assertMatch(
      (await podium("judge", "slider", "--seeds", "1", "--solver", "default", "--work", "5")).stdout,
      /0001 +AC/,
    );
    assertMatch((await podium("solve", "./mine", "mine/cases/0001.in", "--work", "5")).stderr, /^score \d+/m);
  });

  test("bundles for every target", async ({ podium, home }) => {
    for (const [target, { language }] of Object.entries(TARGETS)) {
      // Compiling is slow, and the tutorial checks one C++ bundle.
      const [ending, flags] = language === "C++" ? ["cpp", ["--no-check"]] : ["js", ["--work", "5"]];
      const { stderr } = await podium("bundle", "./mine", "--target", target, "-o", `${target}.${ending}`, ...flags);
      if (ending === "js") assertStringIncludes(stderr, "the same answers as the source");
      const code = home.read(`work/${target}.${ending}`);
      assertEquals([code.includes("lossOfChange"), code.includes(home.path)], [true, false], target);
    }
  });

  test("passes on stdin and exit codes", async ({ program, options }) => {
    const script = `"$0" solve ./mine --work 1 <mine/cases/0001.in >/dev/null; echo $?
      "$0" judge mine --run false >/dev/null; echo $?; "$0" nonsense; echo $?`;
    assertEquals((await succeed("sh", ["-c", script, program], options)).stdout, "0\n1\n2\n");
  });

  test("passes on a signal, and leaves no solver running", async ({ program, options, home }) => {
    for (const signal of ["SIGINT", "SIGTERM"] as const) {
      home.write(signal, "");
      const args = ["judge", "mine", "--time-limit", "100", "--run", `echo $$ > ../${signal}; exec sleep 100`];
      const child = new Deno.Command(program, { ...options, args, stdout: "piped", stderr: "piped" }).spawn();
      await until(() => home.read(signal).endsWith("\n"));
      child.kill(signal);
      assertEquals((await outputOf(child)).code, 130);
      await until(() => !isAlive(Number(home.read(signal))));
    }
  });

  test("leaves nothing running after kill -9", async ({ program, options, home }) => {
    home.write("killed", "");
    const args = ["judge", "mine", "--time-limit", "100", "--run", "echo $$ > ../killed; exec sleep 100"];
    const child = new Deno.Command(program, { ...options, args, stdout: "piped", stderr: "piped" }).spawn();
    await until(() => home.read("killed").endsWith("\n"));
    child.kill("SIGKILL");
    assertStringIncludes((await outputOf(child)).stderr, "interrupted after 0 of 1 cases");
    await until(() => !isAlive(Number(home.read("killed"))));
  });

  test("takes a newcomer through the tutorial", async ({ options, home }) => {
    const { stdout, stderr } = await succeed("sh", ["-c", `${tutorialScript()}podium deno check .`], options);
    assertMatch(stdout, /3 passed \| 0 failed/);
    assertMatch(stdout, /reverse.* is better/);
    assertStringIncludes(home.read("work/paper-round/params.json"), "start_heat");
    assertStringIncludes(home.read("work/paper-round/round.html"), "filled houses have their paper");
    assertMatch(stderr, /the same answers as the source, with .*g\+\+/);
  }, ["g++", "optuna"]);

  test("has had nothing written into it", ({ prefix, before }) => assertEquals(survey(prefix), before));
});

describe("a git URL", () => {
  it(...needs(["node", "npm", "git"], "installs a podium that solves, judges and bundles", async () => {
    using repository = scratch();
    const identity = ["-c", "user.name=Test", "-c", "user.email=test@example.invalid", "-c", "commit.gpgsign=false"];
    const git = (...args: string[]) =>
      succeed("git", [`--git-dir=${repository.join(".git")}`, `--work-tree=${PODIUM_ROOT}`, ...identity, ...args], {
        cwd: PODIUM_ROOT,
      });
    await succeed("git", ["init", "--quiet", repository.path]);
    await git("add", ".");
    await git("commit", "--quiet", "--no-verify", "--message", "The checkout as it is");
    const { home, prefix, podium } = await install(`git+${pathToFileURL(repository.path)}`);
    using _ = home;
    const before = survey(prefix);
    const { version } = JSON.parse(Deno.readTextFileSync(join(PODIUM_ROOT, "package.json")));
    assertEquals((await podium("--version")).stdout, `${version}\n`);
    await podium("new", "mine");
    await podium("solve", "./mine", "mine/cases", "--work", "5");
    assertMatch((await podium("judge", "mine")).stdout, /0001 +AC/);
    assertStringIncludes((await podium("bundle", "./mine", "--work", "5", "-o", "a.js")).stderr, "the same answers");
    assertEquals(survey(prefix), before);
  }));
});

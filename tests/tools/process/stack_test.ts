import { assertEquals, assertMatch } from "@std/assert";
import { describe, it } from "@std/testing/bdd";
import { execute, NO_LIMITS, type Program, shellProgram } from "../../../tools/process/execute.ts";
import { withStack } from "../../../tools/process/stack.ts";
import { needs, pathOf } from "../../support/needs.ts";
import { podium } from "../../support/podium.ts";
import { scratch } from "../../support/scratch.ts";

const DEEP = "const depth = (n) => n && 1 + depth(n - 1); console.log(String(depth(200000)))";

async function printed(program: Program, limits: object = { megabytes: 256 }) {
  const { stdout, stderr } = await execute({ program, input: "", limits: { ...NO_LIMITS, ...limits } });
  return new TextDecoder().decode(stdout) + stderr;
}

describe("a solver's stack", { skip: Deno.build.os !== "linux" }, () => {
  it("is as large as the memory limit, unless it has a limit of its own", async () => {
    assertEquals(await printed(shellProgram("ulimit -s")), "262144\n");
    assertEquals(await printed(shellProgram("ulimit -s"), { stackMegabytes: 100 }), "102400\n");
  });

  it("is no larger than a machine can reserve for each thread", async () => {
    assertEquals(await printed({ argv: [Deno.execPath(), "eval", DEEP] }, { megabytes: 2 ** 20 }), "200000\n");
  });

  it(...needs(["node"], "is as deep in Node, named by a shell or not", async () => {
    assertEquals(await printed({ argv: [pathOf("node")!, "-e", DEEP] }), "200000\n");
    assertEquals(await printed(shellProgram(`cd / && A="b c" node -e '${DEEP}'`)), "200000\n");
    assertMatch(await printed(shellProgram(`node -e '${DEEP}'`), { megabytes: 256, stackMegabytes: 0 }), /RangeError/);
  }));

  it("adds a runtime's flag only where the runtime is the command", () => {
    const changed = (command: string) => withStack(["sh", "-c", command], {}, 64).argv[2];
    assertEquals(changed("exec /opt/jdk/java -cp . Main"), "exec /opt/jdk/java -Xss64m -cp . Main");
    for (const command of ["./a node 1", `./a "x" java 1`, "echo '; node x'", "./subnode x", "cat node/x"]) {
      assertEquals(changed(command), command);
    }
  });

  it("is as deep in judge, solve and the check of a bundle", async () => {
    using folder = scratch({
      "deep.ts": `${DEEP.replace("log", "error")}; console.log("2 1 1 1 2 1 2 2 2");`,
      "colored-cubes/1.in": "2 1\n1 1\n2 2\n",
    });
    for (
      const args of [
        ["judge", "colored-cubes/1.in", "--solver", "deep.ts", "--time-limit", "60"],
        ["solve", "colored-cubes", "colored-cubes/1.in", "--solver", "deep.ts"],
        ["bundle", "deep.ts", "--target", "atcoder", "--cases", "colored-cubes", "-o", "deep.js"],
      ]
    ) {
      const { code, stdout, stderr } = await podium(args, { cwd: folder.path });
      assertEquals(code, 0, stdout + stderr);
    }
  });
});

import { assertEquals, assertStringIncludes } from "@std/assert";
import { describe, it } from "@std/testing/bdd";
import { runSource } from "../../support/program.ts";

const declaring = (calls: string) =>
  `import { intParameter, parameter } from "podium/kit/parameter.ts"; console.log(${calls});`;
const SOURCE = declaring(`parameter("start_heat", 0.5, 0, 2), intParameter("width", 10, 1, 99, "log")`);

describe("parameter", () => {
  it("takes its value from the environment, and describes itself when asked", async () => {
    assertEquals(await runSource(SOURCE, "", { PODIUM_START_HEAT: "1.25", PODIUM_DESCRIBE: "1" }), {
      stdout: "1.25 10\n",
      stderr: "[PARAM] start_heat float 0.5 0 2\n[PARAM] width int 10 1 99 log\n",
      code: 0,
    });
  });

  it("refuses a value that is no number", async () => {
    const { stderr } = await runSource(SOURCE, "", { PODIUM_WIDTH: "wide" });
    assertEquals(stderr, 'PODIUM_WIDTH is "wide", expected a number\n');
  });

  it("refuses a name that no variable can carry, or that is taken", async () => {
    assertStringIncludes(
      (await runSource(declaring(`parameter("a-b", 1, 0, 2)`))).stderr,
      "only letters, digits and _",
    );
    assertStringIncludes((await runSource(declaring(`parameter("time", 1, 0, 2)`))).stderr, "PODIUM_TIME is one of");
  });
});

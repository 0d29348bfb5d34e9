import { assertEquals } from "@std/assert";
import { join } from "@std/path";
import { describe, it } from "@std/testing/bdd";
import { PODIUM_ROOT } from "../../../tools/base/places.ts";
import { scratch } from "../../support/scratch.ts";
import { deno, run } from "../../tools/bundle/run.ts";

const HOST = join(PODIUM_ROOT, "lib", "host");

describe("the host", () => {
  it("copies a large input whole, and fails with code 2, where it may not read the environment", async () => {
    using folder = scratch({
      "main.ts": `import { fail, readInput, setting, writeOutput } from "${join(HOST, "process.ts")}";
        const buffer = new Uint8Array(1000); let text = "";
        for (let count; (count = readInput(buffer)) > 0;) text += String.fromCharCode(...buffer.subarray(0, count));
        writeOutput(text); fail("setting: " + setting("SEED"));`,
    });
    const input = "0123456789".repeat(50000);
    const output = await run(deno(folder.join("main.ts")), input, { PODIUM_SEED: "3" });
    assertEquals(output, { code: 2, stdout: input, stderr: "setting: \n" });
  });
});

import { assertEquals, assertMatch, assertRejects } from "@std/assert";
import { describe, it } from "@std/testing/bdd";
import { whileUnchanged } from "../../../tools/base/steady.ts";
import { compile } from "../../../tools/compile/cpp/compiler.ts";
import { scratch } from "../../support/scratch.ts";

describe("a build", () => {
  it("is made again if a file is saved meanwhile, even if the save is undone", async () => {
    using folder = scratch({ "a.ts": "first" });
    let builds = 0;
    const built = await whileUnchanged(() => [folder.join("a.ts")], async () => {
      if (builds++ > 0) return folder.read("a.ts");
      await new Promise((resolve) => setTimeout(resolve, 20));
      folder.write("a.ts", "other");
      const text = folder.read("a.ts");
      folder.write("a.ts", "first");
      return text;
    });
    assertEquals(built, "first");
  });

  it("is given up if a file never rests", async () => {
    using folder = scratch({ "a.ts": "" });
    const grow = () => folder.write("a.ts", `${folder.read("a.ts")}x`);
    await assertRejects(() => whileUnchanged(() => [folder.join("a.ts")], grow), Error, "a.ts keeps changing");
  });

  it("names the signal that killed the compiler, or the pass that it had started", async () => {
    const failure = (script: string) => compile({ command: ["sh", "-c", script], version: "cc" }, [], "a.cpp", "a");
    assertEquals(await failure("kill -TERM $$"), "cc was killed by SIGTERM");
    const driver = "echo 'g++: fatal error: Killed signal terminated program cc1plus' >&2; exit 1";
    assertEquals(await failure(driver), "cc was killed by SIGKILL, perhaps for lack of memory");
    assertMatch((await failure("echo oops >&2; exit 1"))!, /^cc failed:\noops/);
  });
});

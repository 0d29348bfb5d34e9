import { assertEquals, assertMatch } from "@std/assert";
import { describe, it } from "@std/testing/bdd";
import { runtimeFor } from "../../../../../tools/compile/cpp/link/runtime.ts";
import { needs, onLinux } from "../../../../support/needs.ts";
import { run } from "../../../bundle/run.ts";
import { buildDriver, driverSource } from "./driver.ts";

describe("the runtime", () => {
  it(...needs(["g++"], "keeps values, ropes, tables and arrays whole, though it collects all the time", async () => {
    using driver = await buildDriver("containers", {
      COLLECTS: true,
      COLLECT_ALWAYS: true,
      BARRIERS: true,
      CHECK_INDEX: true,
    });
    assertEquals((await run([driver.binary], "")).stdout, "done -0-0-01n2nundefined");
  }));

  it(...needs(["g++"], "starts over on the same input, chance and time, and sends nothing twice", async () => {
    using driver = await buildDriver("restart", { DROPS_CR: true });
    const lines = `${"12\n".repeat(40000)}0.5\na\rb\n`;
    const guesses = driver.folder.join("guesses");
    const { stdout, stderr } = await run(
      ["env", `PODIUM_GUESSES=${guesses}`, driver.binary],
      lines.replaceAll("\n", "\r\n"),
    );
    const [, sum, rest] = /^\S+ \S+\n(\S+) ([^]*)/.exec(stdout)!;
    assertEquals([rest, stderr, Deno.readTextFileSync(guesses)], [lines + sum, "whole\nkept\n", "11: \n"]);
  }));

  it(...onLinux("lets the stack and the heap share a limit on address space", async () => {
    using driver = await buildDriver("memory", { COLLECTS: true, BARRIERS: true, CHECK_INDEX: true }, ["-O1"]);
    const limited = (task: string) => run(["sh", "-c", `ulimit -v 262144; exec "$0"`, driver.binary], task);
    for (const [task, printed] of [["stack", "110000"], ["heap", "200"], ["both", "110000"], ["edit", "1200000"]]) {
      const { stdout, stderr } = await limited(task);
      assertEquals([stdout, stderr], [printed, ""]);
    }
    assertMatch((await limited("endless")).stderr, /^4: RangeError: Maximum call stack size exceeded\n$/);
  }));

  it("links only what a program refers to", () => {
    const linked = (program: string) => runtimeFor(program, { readable: true }).code;
    assertMatch(linked("js::concat(a, b)"), /struct Rope/);
    assertEquals(/struct Rope|BigInt|Pattern|collect\(/.exec(linked(`search(u"js::concat"_s); // js::concat`)), null);
    assertEquals(/struct (Rope|Block|Table|Value)/.exec(linked(driverSource("sum"))), null);
  });
});

import { assertEquals } from "@std/assert";
import { describe, it } from "@std/testing/bdd";
import { runSource } from "../../support/program.ts";

describe("a solver that runs to its end", () => {
  it("leaves before Deno tears itself down, with its own listeners heard once and its exit code kept", async () => {
    const { stdout, code } = await runSource(`
      const { exit } = process;
      process.exit = () => (console.log("leaving"), exit());
      setTimeout(() => addEventListener("unload", () => console.log("unload")));
      process.on("exit", (code) => console.log("exit", code));
      process.exitCode = 3;`);
    assertEquals([stdout, code], ["unload\nleaving\nexit 3\n", 3]);
  });
});

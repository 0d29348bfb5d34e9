import { describe, it } from "@std/testing/bdd";
import { needs } from "../support/needs.ts";
import { compiled, translated } from "../tools/compile/cpp/build.ts";
import { assertSameReport, LISTS, programOf } from "./checks/reports.ts";

describe("the library", () => {
  for (const [list, checks] of Object.entries(LISTS)) {
    it(...needs(["g++"], `passes the checks of ${list} in the native engine`, async () => {
      const binary = await compiled((await translated(programOf([list]))).code, { flags: ["-O0"] });
      // One process each, since a check that makes a program start over would do so for all the rest.
      for (const check of checks) await assertSameReport([binary], check[0], [check]);
    }));
  }
});

import { assertEquals } from "@std/assert";
import { describe, it } from "@std/testing/bdd";
import { rewriteIdioms } from "../../../../tools/compile/js/idioms.ts";

describe("rewriting a solution's idioms", () => {
  it("gets past a table that is one string of a million letters", () => {
    const table = `const table = "${"x7".repeat(500_000)}";`;
    const source = `${table} url.fileURLToPath(import.meta.url)`;
    assertEquals(rewriteIdioms(source, { isEntry: true, onWindows: false }).trimEnd(), `${table} process.argv[1]`);
  });
});

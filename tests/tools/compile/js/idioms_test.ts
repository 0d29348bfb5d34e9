import { assertEquals } from "@std/assert";
import { describe, it } from "@std/testing/bdd";
import { rewriteIdioms } from "../../../../tools/compile/js/idioms.ts";

const ENTRY = { isEntry: true, onWindows: false };

describe("rewriting a solution's idioms", () => {
  it("gets past a table that is one string of a million letters", async () => {
    const table = `const table = "${"x7".repeat(500_000)}";`;
    const source = `${table} url.fileURLToPath(import.meta.url)`;
    assertEquals((await rewriteIdioms(source, ENTRY)).trimEnd(), `${table} process.argv[1]`);
  });

  it("leaves comments, strings and patterns alone, whatever comes before them", async () => {
    const rest = ["// import.meta.main", "if (a) /import.meta.main'/.test(`import.meta.main`);", "b = a++ / 2; `'${"];
    const source = (idiom: string) => `${rest.join("\n")}${idiom}}\`;`;
    assertEquals(await rewriteIdioms(source("import.meta.main"), ENTRY), source("true".padEnd(16)));
  });
});

import { assertEquals } from "@std/assert";
import { describe, it } from "@std/testing/bdd";
import { kindOf } from "../../../tools/base/files.ts";
import { project } from "../store/project.ts";

const [OLD, RECENT] = ["0123456789abcdef0123", "fedcba9876543210fedc"];

function age(path: string, days: number) {
  const then = new Date(Date.now() - days * 86_400_000);
  Deno.utimeSync(path, then, then);
}

describe("the cache", () => {
  it("loses the entries that have gone unused for two weeks, and nothing else", async () => {
    const stale = [`native/${OLD}`, `views/${OLD}.html`, "installed/0.1.0-a1-b2"];
    const kept = [`native/${RECENT}`, `rescue/${OLD}`, "optuna/bin", "programs/mine.cpp"];
    using folder = project(Object.fromEntries([...stale, ...kept].map((name) => [`cache/${name}/file`, ""])));
    for (const name of [...stale, ...kept]) age(folder.join("cache", name), name.includes(RECENT) ? 13 : 15);
    await folder.run(["--version"], { env: { PODIUM_CACHE: folder.join("cache") } });
    assertEquals([...stale, ...kept].filter((name) => kindOf(folder.join("cache", name))), kept);
  });

  it("keeps an old entry that was used lately", async () => {
    using folder = project({ "s.ts": "console.log('1')", "1.in": "1" });
    const options = { env: { PODIUM_CACHE: folder.join("cache") } };
    const solve = () => folder.run(["solve", ".", "1.in", "--solver", "s.ts"], options);
    await solve();
    const [{ name }] = Deno.readDirSync(folder.join("cache/configs"));
    age(folder.join("cache/configs", name), 100);
    await solve();
    age(folder.join("cache/last-eviction"), 2);
    await folder.run(["--version"], options);
    assertEquals(kindOf(folder.join("cache/configs", name)), "folder");
  });
});

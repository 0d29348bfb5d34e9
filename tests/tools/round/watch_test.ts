import { assertEquals } from "@std/assert";
import { describe, it } from "@std/testing/bdd";
import { basename } from "@std/path";
import { watch } from "../../../tools/round/watch.ts";
import { scratch } from "../../support/scratch.ts";
import { until } from "../../support/program.ts";

describe("watching a solution", () => {
  it("runs once for each save of a source or a sample, wherever it lies, and not for what a run writes", async () => {
    using folder = scratch({ "A/a.ts": "", "A/a1.in": "", "A/a1.out": "", "lib/heap.ts": "", "lib/other.ts": "" });
    const [stop, runs] = [new AbortController(), [] as string[]];
    const watching = watch(folder.join("A"), () => false, stop.signal, ({ changed, follow }) => {
      folder.write("A/debug.in", `${runs.length}`);
      follow([folder.join("lib/heap.ts")]);
      runs.push(changed.map((path) => basename(path)).join());
      return Promise.resolve();
    });
    for (const [i, name] of ["A/a.ts", "A/a1.out", "lib/heap.ts", "A/a1.in"].entries()) {
      folder.write("lib/other.ts", name);
      await new Promise((resolve) => setTimeout(resolve, 150));
      folder.write(name, "saved");
      await until(() => runs.length > i + 1);
    }
    stop.abort();
    await watching;
    assertEquals(runs, ["", "a.ts", "a1.out", "heap.ts", "a1.in"]);
  });
});

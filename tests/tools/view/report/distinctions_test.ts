import { assertEquals } from "@std/assert";
import { describe, it } from "@std/testing/bdd";
import { distinctions } from "../../../../tools/view/report/distinctions.ts";

describe("what sets runs apart", () => {
  it("is the flags that not all have, the files edited, or nothing but time", () => {
    const runs = [
      ["--work 10 -m 'try --work 5'", "a"],
      ["--work 20 --name x", "a"],
      ["--work 20", "b"],
      ["--work 20", "b"],
    ].map(([flags, hash], id) => ({ id, command: `judge cubes --seeds 1-10 ${flags}`, hash }));
    const store = { sourceHashes: ({ hash }) => new Map([["src/solver.ts", hash], ["util.ts", "u"]]) };
    assertEquals(distinctions(store, runs), [
      "--work 10",
      "--work 20",
      "--work 20; edited solver.ts",
      "--work 20; the same as #2",
    ]);
  });
});

import { assertEquals, assertStringIncludes } from "@std/assert";
import { describe, it } from "@std/testing/bdd";
import { needs } from "../../support/needs.ts";
import { podium } from "../../support/podium.ts";
import { scratch } from "../../support/scratch.ts";

describe("a solution as its author wrote it", () => {
  it(...needs(["node"], "has AtCoder's packages, which only an atcoder bundle leaves as imports", async () => {
    using folder = scratch({
      "a.ts":
        `import { TreeSet } from "tstl"; console.log(new TreeSet([3, 1]).begin().value, new (require("tstl").Vector)().size());`,
      "test/1.in": "",
    });
    for (const target of ["atcoder", "node"]) {
      const { stdout, stderr } = await podium(["bundle", "a.ts", "--target", target, "--cases", "test"], {
        cwd: folder.path,
      });
      assertStringIncludes(stderr, "the same answers as the source");
      assertEquals(stdout.includes('require("tstl")'), target === "atcoder");
    }
  }));
});

import { assertEquals, assertNotEquals, assertStringIncludes } from "@std/assert";
import { describe, it } from "@std/testing/bdd";
import { digest } from "../../../../tools/base/digest.ts";
import { podium } from "../../../support/podium.ts";
import { scratch } from "../../../support/scratch.ts";

describe("gen", () => {
  it("writes the official input of each seed, to files or to stdout", async () => {
    using folder = scratch();
    await podium(["gen", "rotating-numbers", "--seeds", "1-2,10", "--out", "deep/er"], { cwd: folder.path });
    const names = Array.from(Deno.readDirSync(folder.join("deep/er")), ({ name }) => name).sort();
    assertEquals(names, ["0001.in", "0002.in", "0010.in"]);
    const first = folder.read("deep/er/0001.in");
    assertEquals(digest(first), "f3b5c80940159dec8df2a955448303c0bb63b1abe50d3e110ea83513adf6eb4f");
    assertEquals((await podium(["gen", "rotating-numbers", "--seeds", "1"])).stdout, first);
  });

  it("names files as AtCoder's tools do with --ext txt", async () => {
    using folder = scratch();
    await podium(["gen", "slider", "--seeds", "0", "--out", "in", "--ext", "txt"], { cwd: folder.path });
    assertEquals(Array.from(Deno.readDirSync(folder.join("in")), ({ name }) => name), ["0000.txt"]);
  });

  it("replaces another input only when forced", async () => {
    using folder = scratch({ "0001.in": "mine" });
    const args = ["gen", "colored-cubes", "--seeds", "1", "--family", "diagonal", "--out", "."];
    assertEquals([(await podium(args, { cwd: folder.path })).code, folder.read("0001.in")], [2, "mine"]);
    await podium([...args, "--force"], { cwd: folder.path });
    assertNotEquals(folder.read("0001.in"), "mine");
  });

  it("suggests the nearest family", async () => {
    const { stderr } = await podium(["gen", "colored-cubes", "--seeds", "1", "--family", "block-center"]);
    assertStringIncludes(stderr, 'did you mean "block-centre"?');
  });
});

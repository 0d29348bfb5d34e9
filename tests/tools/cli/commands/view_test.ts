import { pathToFileURL } from "node:url";
import { assert, assertEquals, assertMatch, assertStringIncludes } from "@std/assert";
import { describe, it } from "@std/testing/bdd";
import { podium } from "../../../support/podium.ts";
import { scratch } from "../../../support/scratch.ts";
import { contestWith, COUNTED_VIS, longestGame, storeRun, WALK } from "../../view/fixtures.ts";

type Folder = ReturnType<typeof scratch>;

const view = (folder: Folder, line: string, env = {}) =>
  podium(["view", ...line.split(" ")], { cwd: folder.path, env });

async function assertRefused(folder: Folder, line: string, message: string, exit = 2) {
  const { code, stderr } = await view(folder, line);
  assertStringIncludes(stderr, message);
  assertEquals([code, /\n\s+at /.test(stderr)], [exit, false]);
}

describe("view", () => {
  it("keeps 100,000 moves on a 40×40 board under 3 MB, with no local path in the page", async () => {
    const { input, answer } = longestGame(2, 12);
    using folder = scratch({ "rotating-numbers/a.in": input, "rotating-numbers/a.out": answer });
    assertEquals((await view(folder, "rotating-numbers/a.in -o page.html")).code, 0);
    const page = folder.read("page.html");
    assert(page.length < 3e6, `the page has ${page.length} bytes`);
    assert(!page.includes(folder.path) && !page.includes(import.meta.dirname!.replace(/.tests.tools.view$/, "")));
  });

  it("opens the page in a browser, and without one only prints its path", async () => {
    using folder = scratch({ ...WALK, browser: '#!/bin/sh\nprintf %s "$1" > opened\n' });
    const env = { PODIUM_CACHE: folder.join("cache"), DISPLAY: "", WAYLAND_DISPLAY: "", WSL_DISTRO_NAME: "" };
    const alone = await view(folder, "walk/a.in", { ...env, BROWSER: Deno.build.os === "linux" ? "" : "none" });
    assertStringIncludes(alone.stderr, "no browser is at hand");
    assertStringIncludes(Deno.readTextFileSync(alone.stdout.trim()), "<title>a · walk</title>");
    const opened = await view(folder, "walk/a.in", { ...env, BROWSER: folder.join("browser") });
    assertEquals([opened.stderr, folder.read("opened")], ["", pathToFileURL(alone.stdout.trim()).href]);
  });

  it("writes one frame as SVG: the last, or the one asked for", async () => {
    using folder = scratch({ ...WALK, "walk/a.in": "\ufeff20\r\n\r\n" });
    assertMatch((await view(folder, "walk/a.in --svg")).stdout, /^<svg xmlns=.*>at 20<\/text><\/svg>\n$/);
    await view(folder, "walk/a.in --step 2 -o frame.svg");
    assertStringIncludes(folder.read("frame.svg"), ">at 6<");
    await assertRefused(folder, "walk/a.in --svg --step 8", "--step is 8, expected 0 to 7");
  });

  it("shows an invalid answer up to its fault, and an input that has no answer", async () => {
    using folder = scratch({ ...WALK, "walk/b.in": "4\n" });
    const invalid = await view(folder, "walk/b.in walk/a.out --svg");
    assertEquals([invalid.code, invalid.stderr], [0, "walk/a.out:2: move 2: the walk passes the goal\n"]);
    assertStringIncludes(invalid.stdout, ">at 3, refused 3<");
    const bare = await view(folder, "walk/b.in --svg");
    assertStringIncludes(bare.stderr, "walk/b.out: no saved answer");
    assertStringIncludes(bare.stdout, ">at 0<");
  });

  it("refuses a bad input, and never writes over what it shows", async () => {
    using folder = scratch({ ...WALK, "walk/b.in": "\nfar\n" });
    await assertRefused(folder, "walk/b.in", 'walk/b.in:2: the goal is "far"');
    await assertRefused(folder, "walk/a.in -o walk/a.out", "-o would replace walk/a.out");
    assertEquals(folder.read("walk/a.out"), WALK["walk/a.out"]);
  });

  it("names the file and line of a mistake in draw.ts, and says when there is none", async () => {
    using folder = scratch(WALK);
    folder.write("walk/draw.ts", "export function draw({ state }) {\n  return state.no.such;\n}");
    await assertRefused(folder, "walk/a.in -o page.html", "walk/draw.ts:2: Cannot read properties of undefined");
    folder.write("walk/draw.ts", 'export const draw = () => "<svg/>";');
    await assertRefused(folder, "walk/a.in -o page.html", "walk/draw.ts: draw must return picture(");
    folder.write("walk/draw.ts", `import "./problem.ts";\n${WALK["walk/draw.ts"]}`);
    await assertRefused(folder, "walk/a.in -o page.html", 'walk/problem.ts:1: cannot import "node:fs"', 1);
    Deno.removeSync(folder.join("walk/draw.ts"));
    await assertRefused(folder, "walk/a.in -o page.html", "walk/draw.ts is missing");
  });

  it("has a contest's vis draw any step as an SVG file", async () => {
    using folder = scratch(contestWith(COUNTED_VIS, "\ufeff4\r\n1\r\n2\r\n3\r\nx\r\n\r\n"));
    const { stdout } = await view(folder, "ahc/in/0000.txt --svg --step 2");
    assertMatch(stdout, /^<svg xmlns="http:\/\/www.w3.org\/2000\/svg" .*>2 moves<.*<\/svg>\n$/s);
    await assertRefused(
      folder,
      "ahc/in/0000.txt --step 4",
      "--step is 4, expected 0 to 3: 3 moves of the answer can be",
    );
    await assertRefused(folder, "ahc/in/0000.txt --svg", "the program of ahc drew nothing: illegal move", 1);
  });

  it("writes a page with the texts to copy for a contest that has a tester and no vis", async () => {
    const definition = JSON.stringify({ kind: "ahc", goal: "maximize", tester: "./vis" });
    using folder = scratch({
      ...contestWith('"$@" >/dev/null; echo "Score = 7" >&2', "1\n2\n"),
      "ahc/problem.json": definition,
    });
    const { code, stderr } = await view(folder, "ahc/in/0000.txt -o page.html");
    assertStringIncludes(stderr, "ahc has no picture of this answer; the page has its texts to copy");
    assertEquals(code, 0);
  });

  it("plays a case of a stored run: the one named, or the worst", async () => {
    using folder = scratch(WALK);
    await assertRefused(folder, "--runs", "no runs are stored");
    storeRun(folder.path, "./walk", "first", [
      { name: "0007", input: "6", answer: "3 3", score: 2 },
      { name: "0008", input: "9", answer: "1", verdict: "WA" },
      { name: "0009", input: "5", score: 2 },
    ]);
    assertStringIncludes((await view(folder, "--run first --case 0007 --svg")).stdout, ">at 6<");
    assertStringIncludes((await view(folder, "--run last --svg")).stdout, ">at 1<");
    await assertRefused(folder, "--run 1 --case 0009", "first has no answer for 0009");
    await assertRefused(folder, "--run 1 --case 70", 'unknown case "70"');
  });
});

import { createHash } from "node:crypto";
import { assert, assertEquals, assertMatch, assertStringIncludes } from "@std/assert";
import { after, describe, it } from "@std/testing/bdd";
import { needs } from "../../../support/needs.ts";
import { podium, scratch } from "../../../support/podium.ts";
import { startBrowser } from "../browser.ts";
import { HOSTILE, storeRun, WALK } from "../fixtures.ts";

let browser: Awaited<ReturnType<typeof startBrowser>> | undefined;

async function view(folder: ReturnType<typeof scratch>, args: string[]) {
  const { code, stderr } = await podium(["view", ...args, "-o", "page.html"], { cwd: folder.path });
  assertEquals(code, 0, stderr);
  return (browser ??= await startBrowser()).open(folder.join("page.html"), { viewport: { width: 900, height: 700 } });
}

describe("the viewer's pages, in Chromium", () => {
  after(() => browser?.[Symbol.asyncDispose]());

  it(...needs(["chromium"], "the player follows its keys, buttons, slider and curve", async () => {
    using folder = scratch({ ...WALK, "walk/a.in": "60", "walk/a.out": "2\n".repeat(30) });
    await using tab = await view(folder, ["walk/a.in", "--step", "4"]);
    const { page } = tab;
    const assertAt = async (step: number) => {
      assertEquals(await page.locator(".stage text").textContent(), `at ${2 * step}`);
      assertEquals(await page.locator("output.score").textContent(), String(step));
    };
    await assertAt(4);
    for (
      const [key, step] of [["ArrowRight", 5], ["Shift+ArrowRight", 15], ["ArrowLeft", 14], ["End", 30], [
        "ArrowRight",
        30,
      ], ["Home", 0]] as const
    ) {
      await page.keyboard.press(key);
      await assertAt(step);
    }
    await page.getByLabel("Position").fill("7");
    await page.getByLabel("Forward").click();
    await assertAt(8);
    assertEquals(await page.locator("[aria-current] span").allTextContents(), ["8", "by: 2", "line 8"]);
    await page.locator(".plot").click();
    await assertAt(15);
    await page.getByLabel("Move", { exact: true }).fill("3");
    await page.keyboard.press("Enter");
    await assertAt(3);

    await page.keyboard.press("-");
    assertEquals(await page.getByLabel("Speed").inputValue(), "1");
    await page.keyboard.press("Space");
    await page.getByLabel("Pause").click();
    await page.getByLabel("Speed").selectOption("1000");
    await page.getByLabel("Play").click();
    await page.getByText("at 60").waitFor();
    await page.getByLabel("Play").waitFor();
    assertStringIncludes(await page.locator(".notice").innerText(), "Final score 30");

    await page.locator(".stage").hover();
    await page.mouse.wheel(0, -300);
    await page.locator(".stage.zoomed").dblclick();
    assertEquals([await page.locator(".zoomed").count(), tab.problems], [0, []]);
  }));

  it(...needs(["chromium"], "an invalid answer plays up to its fault, in light, dark and narrow", async () => {
    using folder = scratch({
      "colored-cubes/a.in": "3 2 1 1 3 3 2 2 1 3",
      "colored-cubes/a.out": "3\n1 1 1 2\n1 1 2 1\n",
    });
    await using tab = await view(folder, ["colored-cubes/a.in"]);
    const { page } = tab;
    assertStringIncludes(await page.locator(".notice.bad").innerText(), "Line 3: move 2: no cube at (1, 1)");
    await page.getByText("Show it").click();
    assertEquals(await page.locator("[aria-current] span").allTextContents(), ["1", "(1, 1) → (1, 2)", "line 2"]);
    await page.locator(".stage rect").last().hover();
    assertEquals(await page.getByRole("tooltip").textContent(), "Cube 2 at (3, 3); moves so far: 0");
    const paper = () => page.evaluate("getComputedStyle(document.querySelector('.at-fault rect')).fill");
    assertEquals(await paper(), "rgb(253, 253, 254)");
    await page.emulateMedia({ colorScheme: "dark" });
    assertEquals(await paper(), "rgb(20, 24, 31)");
    await page.setViewportSize({ width: 340, height: 640 });
    assertEquals([await page.evaluate("document.documentElement.scrollWidth"), tab.problems], [340, []]);
  }));

  it(...needs(["chromium"], "a contest's own picture runs its scripts, which cannot touch the page", async () => {
    const picture = `<svg viewBox="0 0 9 9"><text y="5">drawn</text></svg><script>
      try { parent.document.title = "touched" } catch { document.querySelector("text").textContent = "kept out" }</script>`;
    using folder = scratch({
      "ahc/problem.json": JSON.stringify({ kind: "ahc", goal: "maximize", vis: "./vis" }),
      "ahc/vis": `#!/bin/sh\ncat > vis.html <<'END'\n${picture}\nEND\necho "Score = 1234"\n`,
      "ahc/in/0000.txt": "1\n",
      "ahc/out/0000.txt": "2\n",
    });
    await using tab = await view(folder, ["ahc/in/0000.txt"]);
    await tab.page.frameLocator("iframe").getByText("kept out").waitFor();
    assertStringIncludes(await tab.page.locator(".notice").innerText(), "1,234");
    assertEquals([await tab.page.title(), tab.problems], ["0000 · ahc", []]);
    const { stdout } = await podium(["view", "ahc/in/0000.txt", "--svg"], { cwd: folder.path });
    assertEquals(stdout, '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><text y="5">drawn</text></svg>\n');
  }));

  it(
    ...needs(
      ["chromium"],
      "the report sorts, filters and charts its cases, and leads from each to a replay",
      async () => {
        using folder = scratch(WALK);
        const walks = (step: number) =>
          Array.from({ length: 60 }, (_, index) => {
            const goal = 6 * (index + 1);
            const answer = `${step}\n`.repeat(goal / step);
            return { name: `c${index + 1}`, input: `${goal}`, answer, score: goal / step, features: { goal, step } };
          });
        // Text that cannot be compressed, and is too long for the page.
        const noise = createHash("shake256", { outputLength: 4_500_000 }).digest("base64");
        storeRun(folder.path, "./walk", "oldest", walks(1).slice(0, 3));
        storeRun(folder.path, "./walk", "twos", walks(2));
        storeRun(folder.path, "./walk", "threes", [...walks(3).slice(1).reverse(), {
          ...walks(3)[0],
          score: null,
          verdict: "OLE",
          answer: noise,
        }]);
        await using tab = await view(folder, ["--runs", "twos", "threes"]);
        const { page } = tab;
        assert(folder.read("page.html").length < 1e6);
        assertEquals(await page.locator("article .score").allTextContents(), ["67.22%", "98.33%"]);
        assertEquals(await page.locator("#history tbody .run").allTextContents(), ["threes", "twos", "oldest"]);
        assertEquals(await page.locator("figcaption").allTextContents(), ["goal", "step"]);
        assertEquals(await page.locator(".chart > svg").count(), 3, "charts out of sight are drawn too");

        const names = () => page.locator("#cases tbody .name").allTextContents();
        assertEquals((await names()).slice(8, 11), ["c9", "c10", "c11"]);
        await page.locator("#cases").getByText("Next").click();
        assertEquals((await names()).length, 10);
        await page.locator("#cases th").getByText("Best").dblclick();
        assertEquals((await names()).slice(0, 2), ["c60", "c59"]);
        await page.locator("#cases .play").first().click();
        await page.locator("dialog .stage").waitFor();
        await page.keyboard.press("End");
        assertEquals(await page.locator("dialog .stage text").textContent(), "at 360");
        assertEquals(await page.locator("dialog output").textContent(), "180");
        await page.keyboard.press("Escape");

        await page.getByLabel("Failures only").check();
        assertEquals(await names(), ["c1"]);
        await page.locator("#cases .play.failed").click();
        assertEquals(await page.locator(".command pre").textContent(), "podium view --run 3 --case c1");
        await page.getByText("Close").click();

        await page.locator("#features").scrollIntoViewIfNeeded();
        const dots = page.locator("#features figure").first().locator("circle");
        await dots.first().hover({ force: true });
        await page.locator("#features").getByText("c1 · twos").waitFor();
        await dots.first().click({ force: true });
        assertMatch(await page.locator("dialog[open] h1").innerText(), /^c1 twos$/);
        assertEquals([await dots.count(), tab.problems], [119, []]);
      },
    ),
  );

  it(...needs(["chromium"], "names, comments, features and stderr stay text", async () => {
    using folder = scratch({
      ...WALK,
      "walk/draw.ts": `${WALK["walk/draw.ts"]} export const legend = "<!--<script>" + ${JSON.stringify(HOSTILE)};`,
    });
    const features = { [HOSTILE]: HOSTILE };
    const only = {
      name: HOSTILE,
      input: "3",
      answer: "3",
      verdict: "RE" as const,
      message: HOSTILE,
      stderr: HOSTILE,
      features,
    };
    storeRun(folder.path, "./walk", HOSTILE, [only], HOSTILE);
    await using report = await view(folder, ["--runs"]);
    await report.page.locator("#cases .play").click();
    await report.page.locator("dialog .stage").waitFor();
    for (
      const place of ["article .run", ".comment", "figcaption", "tbody .name", "dialog pre", "dialog .notice span"]
    ) {
      assertEquals(await report.page.locator(place).textContent(), HOSTILE, place);
    }
    await using player = await view(folder, ["--run", "1", "--case", HOSTILE]);
    assertEquals(await player.page.title(), `${HOSTILE} · walk`);
    assertEquals(await player.page.locator(".legend").textContent(), `<!--<script>${HOSTILE}`);
    for (const { page, problems } of [report, player]) {
      assertEquals([await page.locator("img").count(), problems], [0, []]);
    }
  }));
});

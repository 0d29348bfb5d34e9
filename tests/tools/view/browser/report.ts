import { createHash } from "node:crypto";
import { assert, assertEquals, assertStringIncludes } from "@std/assert";
import type { Page } from "playwright-core";
import { type FakeCase, HOSTILE, storeRun, WALK } from "../fixtures.ts";
import { isInside, middleOf, onPage, PHONE, press, reportOn, site, swipe } from "./session.ts";

function walks(step: number, count: number): FakeCase[] {
  return Array.from({ length: count }, (_, index) => {
    const goal = 6 * (index + 1);
    const answer = `${step}\n`.repeat(goal / step);
    return { name: `c${index + 1}`, input: `${goal}`, answer, score: goal / step, features: { goal, step } };
  });
}

/** Both runs report a score of `goal` at first, and their own by 0.2 or 0.4 of their 0.5 seconds. */
const timed = site(WALK, (folder) => {
  for (const [name, step, seconds] of [["twos", 2, 0.2], ["threes", 3, 0.4]] as const) {
    const cases = walks(step, 4).map((one) => {
      const stderr = `[PROGRESS] 0.01 ${one.input} walking\n[PROGRESS] ${seconds} ${one.score} running\n`;
      return { ...one, stderr, bound: Number(one.input) / 3 };
    });
    storeRun(folder.path, "./walk", name, cases);
  }
  return reportOn(folder);
});

/** `twos` has 60 cases. `threes` has the first 20 of them, in another order, and three went wrong. */
const report = site(WALK, (folder) => {
  // Text that cannot be compressed, and is too long for the page.
  const noise = createHash("shake256", { outputLength: 4_500_000 }).digest("base64");
  const threes = walks(3, 20);
  Object.assign(threes[0], { score: null, verdict: "OLE", answer: noise });
  Object.assign(threes[1], { score: null, verdict: "TLE", message: "over 5 s", answer: "" });
  Object.assign(threes[2], { score: null, verdict: "CHECKER-ERROR" });
  storeRun(folder.path, "./walk", "oldest", walks(1, 3));
  storeRun(folder.path, "./walk", "twos", walks(2, 60));
  storeRun(folder.path, "./walk", "threes", threes.reverse());
  return reportOn(folder, "twos", "threes");
});

const hostile = site({
  ...WALK,
  "walk/draw.ts": `${WALK["walk/draw.ts"]} export const legend = "<!--<script>" + ${JSON.stringify(HOSTILE)};`,
}, (folder) => {
  const texts = { name: HOSTILE, message: HOSTILE, stderr: HOSTILE, features: { [HOSTILE]: HOSTILE } };
  storeRun(folder.path, "./walk", HOSTILE, [{ ...texts, input: "3", answer: "3", verdict: "RE" }], HOSTILE);
  return reportOn(folder);
});

const texts = (page: Page, place: string) => page.locator(place).allTextContents();
const names = (page: Page) => texts(page, "#cases tbody .name");
const heading = (page: Page) => page.locator("dialog[open] h1").innerText();
const closed = (page: Page) => page.locator("dialog").waitFor({ state: "hidden" });

async function enter(page: Page, label: string, text: string) {
  await page.getByLabel(label).fill(text);
  await press(page, "Enter");
}

export function reportTests() {
  onPage(report, "gives figures on the shared cases, by the bins and filters of compare", async (page) => {
    assertStringIncludes(
      await page.locator(".scope").innerText(),
      "the 20 cases that both runs have, and leave out 40",
    );
    assertEquals(await texts(page, "article .score"), ["71.67%", "85.00%"]);
    assertEquals(await texts(page, "article .failed"), ["2 failed", "1 unjudged"]);
    assertStringIncludes(await page.locator("article").first().innerText(), "90.56% on all its 60 cases");
    assertEquals(await texts(page, "#history tbody .run"), ["threes", "twos", "oldest"]);
    assertEquals(await texts(page, "#history tbody .failed"), ["2", "1"]);
    assertEquals(await page.locator(".chart svg").count(), 3, "charts out of sight are drawn too");

    assertEquals((await texts(page, "#features tbody tr:first-child td")).slice(0, 5), [
      "6-24",
      "3",
      "1",
      "91.67%",
      "25.00%",
    ]);

    await enter(page, "Keep only", "goal>25");
    await enter(page, "Bins of goal", "1-60,61-999");
    assertEquals(await texts(page, "article .score"), ["66.67%", "100.00%"]);
    const bin = await page.locator("#features tbody tr").first().locator("td").allTextContents();
    assertEquals(bin, ["1-60", "6", "66.67%", "100.00%", "0.6667", "B", "0.031", "6–0–0", "0.6667 to 0.6667"]);
    assertStringIncludes(await page.getByRole("status").innerText(), "threes is better than twos");
    await enter(page, "Keep only", "gaol>25");
    assertEquals(await texts(page, "header [role=alert]"), ['Unknown feature "gaol"; did you mean "goal"?']);
    assertEquals((await names(page))[0], "c5");
    await enter(page, "Filter the cases", "goal<40");
    assertEquals(await names(page), ["c5", "c6"]);
  });

  onPage(report, "sorts its cases, and leads from each to a replay of every run", async (page) => {
    assertEquals((await names(page)).slice(8, 11), ["c9", "c10", "c11"]);
    await page.locator("#cases tr", { hasText: "c10" }).locator(".play").first().click();
    assertEquals(await heading(page), "c10 twos");
    const board = () => page.locator("dialog .stage text").textContent();
    await press(page, "Shift+ArrowRight", "2");
    assertEquals([await heading(page), await board(), await page.locator(".plot .rival").count()], [
      "c10 threes",
      "at 30",
      1,
    ]);
    await press(page, "End", "1");
    assertEquals(await board(), "at 60");
    await press(page, "Escape");
    await closed(page);

    await page.locator("#cases").getByText("Next").click();
    assertEquals((await names(page)).length, 10);
    for (const _ of ["rising", "falling"]) await page.locator("#cases th").getByText("Best").click();
    assertEquals((await names(page)).slice(0, 2), ["c60", "c59"]);
    await page.getByLabel("Failures only").check();
    assertEquals((await names(page)).sort(), ["c1", "c2", "c3"]);
    await page.getByText("OLE").click();
    assertStringIncludes(await page.locator(".command pre").innerText(), " view --run 3 --case c1");
    await page.getByText("Close").click();
    await page.getByText("TLE", { exact: true }).click();
    await page.locator("dialog .stage").waitFor();
    assertEquals(await texts(page, "dialog .notice"), ["✕ TLEover 5 s"]);
  });

  onPage(timed, "charts the score over time and over the bound, and keeps a sort through any choice", async (page) => {
    assertEquals(await texts(page, "#progress tbody td"), [
      ...["twos", "0.50 s", "0.00%", "0.00%"],
      ...["threes", "0.50 s", "66.67%", "0.00%"],
    ]);
    assertEquals(await page.locator("#progress [aria-label=line] path").count(), 2);
    assertEquals((await texts(page, "#features figure:first-of-type tbody tr:first-child td")).slice(-2), [
      "1.5000",
      "1.0000",
    ]);

    for (const _ of ["rising", "falling"]) await page.locator("#cases th").getByText("Bound").click();
    await page.getByLabel("Run A").selectOption({ index: 1 });
    assertEquals(await names(page), ["c4", "c3", "c2", "c1"]);
    await enter(page, "Keep only", "goal>100");
    assertEquals(await page.getByRole("status").innerText(), "No case matches the test.");
  });

  onPage(report, "opens the dot that is clicked, or reached by the keys", async (page) => {
    // The dot of `twos` for c30 is drawn to the left of its value, towards that of c29.
    const chart = page.getByLabel("Relative score by goal");
    await chart.scrollIntoViewIfNeeded();
    const dots = chart.locator("circle");
    for (const [index, title] of [[0, "c1 twos"], [29, "c30 twos"], [76, "c20 threes"]] as const) {
      await page.mouse.click(...await middleOf(dots.nth(index)));
      assertEquals(await heading(page), title);
      await page.goBack();
      await closed(page);
    }
    await page.mouse.move(0, 0);
    await page.getByLabel("Bins of goal").focus();
    await press(page, "Tab", "ArrowRight", "Enter");
    assertEquals(await heading(page), "c2 threes");
    await press(page, "Escape");
    await closed(page);
    assertEquals(await chart.evaluate((node) => node.matches(":focus")), true);
  }, { viewport: { width: 1000, height: 900 } });

  onPage(report, "shows scores on a phone, and a replay that scrolls and that Back closes", async (page) => {
    const scores = page.locator("#cases tr", { hasText: "c10" }).locator(".play");
    await page.locator("#cases").getByText("c10").scrollIntoViewIfNeeded();
    assertEquals([await isInside(scores.first()), await isInside(scores.last())], [true, true]);
    assertEquals(await page.evaluate("document.documentElement.scrollWidth"), 360);
    await scores.last().tap();
    assertEquals(await heading(page), "c10 threes");
    for (const place of ["dialog .stage", "dialog .primary", ".close button"]) {
      assert(await isInside(page.locator(place)), place);
    }
    await swipe(page.locator("dialog .stage"), [[0, 0], [0, -100]]);
    await page.waitForFunction(() => document.querySelector("dialog")!.scrollTop > 0);
    assert(await isInside(page.locator(".close button")));
    await page.goBack();
    await closed(page);
    await page.goForward();
    assertEquals(await heading(page), "c10 threes");
  }, PHONE);

  onPage(hostile, "keeps names, comments, features and stderr as text", async (page) => {
    await page.locator("#cases .play").click();
    await page.locator("dialog .stage").waitFor();
    const places = [
      "article .run",
      ".comment",
      "figcaption b",
      "#cases tbody .name",
      "dialog pre",
      "dialog .notice span",
    ];
    for (const place of places) assertEquals(await page.locator(place).textContent(), HOSTILE, place);
    assertEquals(await page.locator(".legend").textContent(), `<!--<script>${HOSTILE}`);
    assertEquals(await page.locator("img").count(), 0);
  });
}

import { assert, assertEquals, assertStringIncludes } from "@std/assert";
import type { Page } from "playwright-core";
import { WALK } from "../fixtures.ts";
import { answerTo, copiedBy, isInside, middleOf, onPage, PHONE, press, site, swipe } from "./session.ts";

const walk = site({ ...WALK, "walk/a.in": "60", "walk/a.out": "2\n".repeat(30) }, answerTo("walk/a.in", 4));

const rich = site({
  ...WALK,
  "walk/rules.ts": WALK["walk/rules.ts"].replace("(state) => state.steps", "(state) => state.at === 20 ? 1e15 : 0"),
}, answerTo("walk/a.in"));

/** A sorted 40×40 grid. Tile 1 moves in the first turn and the third, and the fourth is off the grid. */
const grid = site({
  "rotating-numbers/a.in": `40 1 ${Array.from({ length: 1600 }, (_, index) => index + 1).join(" ")}`,
  "rotating-numbers/a.out": "4\n0 0 2 R\n20 20 3 R\n0 1 2 R\n38 38 3 L\n",
}, answerTo("rotating-numbers/a.in"));

/** Blocks that show 1, 4 and 4. */
const slider = site({ "slider/a.in": `10 5 1 2 5 5 -1 ${"0 ".repeat(96)}` }, answerTo("slider/a.in"));

const tile = (page: Page, number: number) => page.locator(`[data-piece="${number}"]`);
const stepOf = (page: Page) => page.getByLabel("Position").inputValue();
const tipOf = (page: Page) => page.getByRole("tooltip").textContent();

export function playerTests() {
  onPage(walk, "follows its keys, buttons, slider and curve", async (page) => {
    const assertAt = async (step: number) => {
      assertEquals(await page.locator(".stage text").textContent(), `at ${2 * step}`);
      assertEquals(await page.locator("output.score").textContent(), String(step));
    };
    await assertAt(4);
    const keys = { ArrowRight: 5, "Shift+ArrowRight": 15, ArrowLeft: 14, End: 30, ".": 30, Home: 0 };
    for (const [key, step] of Object.entries(keys)) {
      await press(page, key);
      await assertAt(step);
    }
    await page.getByLabel("Position").fill("7");
    await page.getByLabel("Forward").click();
    await assertAt(8);
    assertEquals(await page.locator("[aria-current] span").allTextContents(), ["8", "by: 2", "line 8"]);
    await page.locator(".plot").click();
    await assertAt(15);

    const field = page.getByLabel("Move", { exact: true });
    for (const text of ["12.5", "-5", "31", "1e1"]) {
      await field.fill(text);
      await press(page, "Enter");
      assertEquals(
        await page.getByRole("alert").textContent(),
        `Found "${text}", expected a whole number from 0 to 30`,
      );
      await assertAt(15);
    }
    await field.fill("3");
    await press(page, "Enter");
    await assertAt(3);

    await press(page, "-");
    assertEquals(await page.getByLabel("Speed").inputValue(), "1");
    await press(page, "Space");
    await page.getByLabel("Pause").click();
    await page.getByLabel("Speed").selectOption("1000");
    await page.getByLabel("Play").click();
    await page.getByText("at 60").waitFor();
    await page.getByLabel("Play").waitFor();
    assertStringIncludes(await page.locator(".notice").innerText(), "Final score 30");
    assertEquals(await copiedBy(page, "Copy output"), "2\n".repeat(30));
  });

  onPage(grid, "names the piece under a resting pointer, and shows a fault that is out of view", async (page) => {
    await page.mouse.move(...await middleOf(tile(page, 1)));
    assertEquals(await tipOf(page), "1 at 0, 0; home 0, 0");
    await press(page, "ArrowRight");
    assertEquals(await tipOf(page), "41 at 0, 0; home 1, 0");

    await page.mouse.wheel(0, -1000);
    await page.locator(".stage.zoomed").waitFor();
    assertStringIncludes(await page.locator(".notice.bad").innerText(), "Line 5: move 4");
    await page.getByText("Show it").click();
    assertEquals([await stepOf(page), await isInside(tile(page, 1600), page.locator(".stage.zoomed"))], ["3", true]);
    await page.locator(".stage").dblclick();
    assertEquals(await page.locator(".zoomed").count(), 0);

    const paper = () => page.evaluate("getComputedStyle(document.querySelector('.at-fault rect')).fill");
    assertEquals(await paper(), "rgb(253, 253, 254)");
    await page.emulateMedia({ colorScheme: "dark" });
    assertEquals(await paper(), "rgb(20, 24, 31)");
  });

  onPage(grid, "zooms, pans, points, finds a piece and follows it, by keyboard alone", async (page) => {
    const stage = page.locator(".stage");
    assertEquals(await page.locator(".stage text").count(), 0);
    await press(page, "i", "i");
    await stage.getByText("821", { exact: true }).waitFor();
    await press(page, "d", "d", "d");
    assertEquals([await isInside(tile(page, 821), stage), await isInside(tile(page, 829), stage)], [false, true]);

    await press(page, "/", "1", "Enter");
    assert(await isInside(tile(page, 1), stage));
    const steps = [];
    for (const key of "nnnp") steps.push(await press(page, key).then(() => stepOf(page)));
    assertEquals(steps, ["1", "3", "3", "1"]);
    assertEquals(await page.getByRole("status").last().textContent(), "1 at 0, 1; home 0, 0");
    const [ring, piece] = [await middleOf(page.locator(".ring")), await middleOf(tile(page, 1))];
    assertEquals(ring.map((value, axis) => Math.abs(value - piece[axis]) < 1), [true, true]);

    await stage.focus();
    const [row, column] = /at (\d+), (\d+)/.exec((await tipOf(page))!)!.slice(1).map(Number);
    await press(page, "ArrowDown", "ArrowRight", "Enter");
    assertStringIncludes((await tipOf(page))!, `at ${row + 1}, ${column + 1};`);
    assertEquals(await page.getByLabel("Find a piece").inputValue(), String(40 * (row + 1) + column + 2));
  });

  onPage(grid, "zooms on the current move or the pinned piece, and keeps the pin and the keys", async (page) => {
    const stage = page.locator(".stage");
    await press(page, "ArrowRight", "i", "i", "i");
    assert(await isInside(tile(page, 1), stage));
    await press(page, "0", "/", "1", "6", "0", "0", "Enter", "i", "i", "i");
    assert(await isInside(tile(page, 1600), stage));
    await stage.dblclick();
    assertEquals([await page.locator(".zoomed").count(), await page.getByLabel("Find a piece").inputValue()], [
      0,
      "1600",
    ]);

    await page.getByLabel("Move", { exact: true }).fill("2");
    await page.getByLabel("Zoom in").click();
    await press(page, "Space");
    await page.locator(".at-fault").waitFor();
  });

  onPage(slider, "finds a block by the value that it shows", async (page) => {
    await page.getByLabel("Find a piece").fill("4");
    assertEquals(await page.getByRole("status").textContent(), "Block 4-1, colour 5, at 0, 1");
  });

  onPage(grid, "shows a fault on a phone's first screen, and beside its mark", async (page) => {
    assert(await isInside(page.locator(".notice.bad")));
    await page.getByText("Show it").tap();
    const [note, mark] = [await middleOf(page.locator(".callout")), await middleOf(tile(page, 1600))];
    assert(await isInside(page.locator(".callout"), page.locator(".stage")));
    assert(Math.abs(note[1] - mark[1]) < 70);
  }, PHONE);

  onPage(rich, "holds its buttons still on a phone as the score grows", async (page) => {
    const place = () => page.getByLabel("Play").boundingBox();
    const before = await place();
    assert((await page.locator(".stage").boundingBox())!.height > 300, "a wide picture has room to be zoomed");
    await page.getByLabel("Last").tap();
    assertEquals(await page.locator("output.score").textContent(), "1,000,000,000,000,000");
    assertEquals([await place(), await page.evaluate("document.documentElement.scrollWidth")], [before, 360]);
  }, PHONE);

  onPage(grid, "works by touch, where a swipe up the curve only scrolls", async (page) => {
    const stage = page.locator(".stage");
    await swipe(stage, [[-20, 0], [-100, 0]], [[20, 0], [100, 0]]);
    await stage.getByText("820", { exact: true }).waitFor();
    const [x] = await middleOf(tile(page, 820));
    await swipe(stage, [[0, 0], [80, 0]]);
    assertEquals(Math.round((await middleOf(tile(page, 820)))[0] - x), 80);
    await page.touchscreen.tap(...await middleOf(tile(page, 820)));
    assertEquals(await tipOf(page), "820 at 20, 19; home 20, 19");

    const curve = page.locator(".plot");
    await swipe(curve, [[0, 0], [-150, 0]]);
    assertEquals(await stepOf(page), "0");
    await swipe(curve, [[100, 0], [100, -80]]);
    await page.waitForFunction(() => scrollY > 0);
    assertEquals(await stepOf(page), "0");
  }, PHONE);
}

/** What the browser tests share: one Chromium, and pages that are written once. */
import { assertEquals } from "@std/assert";
import { it } from "@std/testing/bdd";
import type { BrowserContextOptions, Locator, Page } from "playwright-core";
import { locateStore } from "../../../../tools/store/location.ts";
import { Store } from "../../../../tools/store/store.ts";
import { answerPage } from "../../../../tools/view/answer.ts";
import { reportPage } from "../../../../tools/view/report/page.ts";
import { subjectInFiles } from "../../../../tools/view/subject.ts";
import { needs } from "../../../support/needs.ts";
import { scratch } from "../../../support/scratch.ts";
import { startBrowser } from "../browser.ts";

type Folder = ReturnType<typeof scratch>;
type Write = (folder: Folder) => Promise<string>;

export const PHONE: BrowserContextOptions = { viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true };

let browser: Awaited<ReturnType<typeof startBrowser>> | undefined;
const folders: Folder[] = [];

export async function endSession() {
  await browser?.[Symbol.asyncDispose]();
  for (const folder of folders) folder[Symbol.dispose]();
}

/** A page that `write` makes from some files, when a test first needs it. */
export function site(files: Record<string, string>, write: Write) {
  let path: string | undefined;
  return async () => {
    if (path) return path;
    const folder = scratch(files);
    folders.push(folder);
    folder.write("page.html", await write(folder));
    return path = folder.join("page.html");
  };
}

export function answerTo(input: string, step?: number): Write {
  return async (folder) => answerPage(await subjectInFiles(folder.join(input)), { step });
}

export async function reportOn(folder: Folder, ...runs: string[]) {
  using store = Store.open(locateStore(folder.path))!;
  return await reportPage(store, runs);
}

/** A test of a page, which also fails if the page logs an error, shows an alert or asks for another file. */
export function onPage(
  path: () => Promise<string>,
  title: string,
  test: (page: Page) => Promise<void>,
  options: BrowserContextOptions = {},
) {
  it(...needs(["chromium"], title, async () => {
    browser ??= await startBrowser();
    const usual = { viewport: { width: 1000, height: 700 }, reducedMotion: "reduce" as const };
    await using tab = await browser.open(await path(), { ...usual, ...options });
    await test(tab.page);
    assertEquals(tab.problems, []);
  }));
}

export async function press(page: Page, ...keys: string[]) {
  for (const key of keys) await page.keyboard.press(key);
}

/** Whether all of `inner` is within `outer`, or else within the window. */
export async function isInside(inner: Locator, outer?: Locator) {
  const a = (await inner.boundingBox())!;
  const b = outer ? (await outer.boundingBox())! : { x: 0, y: 0, ...inner.page().viewportSize()! };
  return a.x >= b.x && a.y >= b.y && a.x + a.width <= b.x + b.width && a.y + a.height <= b.y + b.height;
}

export async function middleOf(node: Locator): Promise<[number, number]> {
  const { x, y, width, height } = (await node.boundingBox())!;
  return [x + width / 2, y + height / 2];
}

/** Puts fingers down on `node`, moves each from its first offset to its second, and lifts them. */
export async function swipe(node: Locator, ...fingers: [from: number[], to: number[]][]) {
  const [x, y] = await middleOf(node);
  const session = await node.page().context().newCDPSession(node.page());
  const STEPS = 4;
  for (let step = 0; step <= STEPS; step++) {
    const touchPoints = fingers.map(([from, to], id) => {
      const [dx, dy] = from.map((start, axis) => start + (to[axis] - start) * step / STEPS);
      return { x: x + dx, y: y + dy, id };
    });
    await session.send("Input.dispatchTouchEvent", { type: step === 0 ? "touchStart" : "touchMove", touchPoints });
  }
  await session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
}

/** What a button puts on the clipboard. */
export async function copiedBy(page: Page, label: string) {
  await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  await page.getByText(label).click();
  await page.locator(".done", { hasText: label }).waitFor();
  return await page.evaluate("navigator.clipboard.readText()");
}

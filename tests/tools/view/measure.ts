/**
 * Measures the viewer's pages in Chromium: `deno run -A tests/tools/view/measure.ts`.
 * Each time runs until the frame after the change has been painted. On a busy machine, go by the CPU times, which are
 * those of the whole process that draws the page.
 */
import type { Page } from "playwright-core";
import { podium } from "../../support/podium.ts";
import { scratch } from "../../support/scratch.ts";
import { startBrowser } from "./browser.ts";
import { longestGame, storeRun, WALK } from "./fixtures.ts";

const SEEKS = 40;
const REPORT_CASES = 10_000;
const REPORT_RUNS = 200;
const PAINTED = "new Promise((done) => requestAnimationFrame(() => setTimeout(() => done(performance.now()))))";

function timed(page: Page, action: string): Promise<number> {
  return page.evaluate(
    `(async () => { const start = performance.now(); ${action}; return await ${PAINTED} - start; })()`,
  );
}

using folder = scratch(WALK);
await using browser = await startBrowser();

async function measure(title: string, args: string[], kind: string, actions: string[]) {
  const start = performance.now();
  const { code, stderr } = await podium(["view", ...args, "-o", "page.html"], { cwd: folder.path });
  if (code !== 0) throw new Error(stderr);
  const writing = performance.now() - start;
  await using tab = await browser.open(folder.join("page.html"));
  const opening: number = await tab.page.evaluate(PAINTED);
  const session = await tab.page.context().newCDPSession(tab.page);
  await session.send("Performance.enable");
  const cpu = async () =>
    1000 * (await session.send("Performance.getMetrics")).metrics.find(({ name }) => name === "ProcessTime")!.value;
  const openingCpu = await cpu();
  const times = [];
  for (const action of actions) times.push(await timed(tab.page, action));
  const actionCpu = (await cpu() - openingCpu) / actions.length;
  times.sort((a, b) => a - b);
  console.log(
    `${title}: ${(folder.read("page.html").length / 2 ** 20).toFixed(2)} MB, written in ${writing.toFixed(0)} ms, ` +
      `opens in ${opening.toFixed(0)} ms, ${kind} in ${times[times.length >> 1].toFixed(0)} ms (median), ` +
      `${times.at(-1)!.toFixed(0)} ms (worst); CPU: ${openingCpu.toFixed(0)} ms to open, ${
        actionCpu.toFixed(0)
      } ms each (mean)`,
  );
}

const seeks = Array.from({ length: SEEKS }, (_, index) =>
  `const slider = document.querySelector(".slider");
   slider.value = ${(index + 1) * 61_803 % 100_000};
   slider.dispatchEvent(new Event("input"))`);
for (const [smallest, largest] of [[2, 4], [2, 40], [40, 40]]) {
  const { input, answer } = longestGame(smallest, largest);
  folder.write("rotating-numbers/long.in", input);
  folder.write("rotating-numbers/long.out", answer);
  await measure(`40×40, 100,000 turns of size ${smallest}-${largest}`, ["rotating-numbers/long.in"], "seeks", seeks);
}

for (let run = 1; run <= REPORT_RUNS; run++) {
  const cases = Array.from({ length: run > REPORT_RUNS - 3 ? REPORT_CASES : 10 }, (_, index) => {
    const threes = (index * run) % 5;
    const goal = index + 20;
    const answer = "3\n".repeat(threes) + "1\n".repeat(goal - 3 * threes);
    return { name: String(index), input: `${goal}\n`, answer, score: goal - 2 * threes, features: { goal, threes } };
  });
  storeRun(folder.path, "./walk", `v${run}`, cases);
}
const sorts = Array.from(
  { length: 10 },
  (_, index) => `document.querySelectorAll("#cases th button")[${index}].click()`,
);
await measure(`Report, 3 runs of 10,000 cases among ${REPORT_RUNS}`, ["--runs"], "sorts", sorts);

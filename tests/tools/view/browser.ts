import { pathToFileURL } from "node:url";
import { type BrowserContextOptions, chromium } from "playwright-core";
import { pathOf } from "../../support/needs.ts";

/** Long enough for a machine under heavy load. */
const PATIENCE_MILLISECONDS = 120_000;

const FLAGS = [
  "--disable-gpu",
  "--disable-quic",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
];

/** Chromium, offline. Each page that it opens lists its errors, alerts and requests for other files in `problems`. */
export async function startBrowser() {
  const browser = await chromium.launch({ executablePath: pathOf("chromium"), args: FLAGS });
  return {
    async open(path: string, options: BrowserContextOptions = {}) {
      const page = await browser.newPage({ offline: true, viewport: { width: 1280, height: 800 }, ...options });
      page.setDefaultTimeout(PATIENCE_MILLISECONDS);
      const url = pathToFileURL(path).href;
      const problems: string[] = [];
      page.on("pageerror", (error) => problems.push(error.message));
      page.on("console", (message) => message.type() === "error" && problems.push(message.text()));
      page.on("dialog", (dialog) => (problems.push(`alert: ${dialog.message()}`), dialog.dismiss()));
      page.on("request", (request) => request.url() !== url && problems.push(`request: ${request.url()}`));
      await page.goto(url);
      await page.locator("main").waitFor().catch(() => Promise.reject(new Error(`no page: ${problems.join("; ")}`)));
      return { page, problems, [Symbol.asyncDispose]: () => page.context().close() };
    },
    [Symbol.asyncDispose]: () => browser.close(),
  };
}

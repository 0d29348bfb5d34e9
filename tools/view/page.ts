/** Writes a page as one file: its style, its script and its data. */
import { createHash } from "node:crypto";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import { join } from "@std/path";
import { toJavaScript } from "../compile/js/javascript.ts";
import { DARK_STYLE, escaped, THEME_STYLE } from "./replay/svg.ts";

const BROWSER_FOLDER = fileURLToPath(new URL("browser", import.meta.url));

/** The stylesheets of a page that has a player. */
export const PLAYER_STYLES: string[] = ["player/player.css", "player/stage.css", "player/deck.css"];

/** What a page is made of. Paths are relative to `browser/`. */
export interface Page {
  title: string;
  /** A module whose `start` fills the page. It is given the problem's rules and drawing, if there are any. */
  entry: string;
  styles: string[];
  /** The problem folder whose `rules.ts` and `draw.ts` the page needs. */
  folder?: string;
  data: unknown;
  /** Whether it frames another program's HTML. A frame inherits the page's policy on scripts. */
  framesScripts?: boolean;
}

/** A value as compressed JSON in base64, which can hold no markup. `unpacked` reads it in the browser. */
export function packed(value: unknown): string {
  return gzipSync(JSON.stringify(value)).toString("base64");
}

async function scriptFor({ entry, folder }: Page): Promise<string> {
  const contents = `import { start } from ${JSON.stringify(join(BROWSER_FOLDER, entry))};\n` +
    (folder
      ? 'import * as rules from "./rules.ts"; import * as drawing from "./draw.ts"; start({ rules, drawing });'
      : "start();");
  const source = { contents, folder: folder ?? BROWSER_FOLDER };
  const { code } = await toJavaScript(source, { platform: "browser", minify: true });
  // Inside a script, HTML gives meaning to these two alone.
  return code.replace(/<(?=!--|\/script)/gi, "\\x3c");
}

/** The text of a page that works offline, and that is not allowed to reach the network. */
export async function html(page: Page): Promise<string> {
  const script = await scriptFor(page);
  const styles = ["base.css", ...page.styles].map((name) => Deno.readTextFileSync(join(BROWSER_FOLDER, name)));
  const hash = createHash("sha256").update(script).digest("base64");
  const scripts = page.framesScripts ? "'unsafe-inline' 'unsafe-eval' data: blob:" : `'sha256-${hash}'`;
  const policy = `default-src 'none'; script-src ${scripts}; style-src 'unsafe-inline'; img-src data: blob:`;
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${escaped(page.title)}</title>
<style>${THEME_STYLE}${DARK_STYLE}${styles.join("")}</style>
<body>
<noscript>This page needs JavaScript.</noscript>
<script id="data" type="text/plain">${packed(page.data)}</script>
<script>${script}</script>
</html>
`;
}

import { type ChildProcess, spawn } from "node:child_process";
import { pathToFileURL } from "node:url";

/** A program that fails within this time has not opened the page. One that is still running is the browser itself. */
const PATIENCE_MILLISECONDS = 500;

/** Whether the user sits at a screen that a page can be shown on. */
export function hasScreen(environment: Record<string, string>, os: string): boolean {
  const { CI, DISPLAY, SSH_CONNECTION, WAYLAND_DISPLAY, WSL_DISTRO_NAME } = environment;
  if (CI) return false;
  if (os === "darwin" || os === "windows") return !SSH_CONNECTION;
  return Boolean(DISPLAY || WAYLAND_DISPLAY || WSL_DISTRO_NAME);
}

function succeeds(child: ChildProcess): Promise<boolean> {
  if (child.exitCode !== null) return Promise.resolve(child.exitCode === 0);
  return new Promise((resolve) => {
    const timer = setTimeout(() => (child.unref(), resolve(true)), PATIENCE_MILLISECONDS);
    const settle = (opened: boolean): void => (clearTimeout(timer), resolve(opened));
    child.on("error", () => settle(false)).on("exit", (code) => settle(code === 0));
  });
}

/** Opens a file or a web address in the user's browser, and says whether there was one. */
export async function openInBrowser(path: string): Promise<boolean> {
  const url = /^https?:\/\//.test(path) ? path : pathToFileURL(path).href;
  const browser = Deno.env.get("BROWSER");
  if (browser === "none") return false;
  // Not through `open`, which on macOS would take a program's path for the name of an application.
  if (browser) return await succeeds(spawn(browser, [url], { detached: true, stdio: "ignore" }));
  if (!hasScreen(Deno.env.toObject(), Deno.build.os)) return false;
  const { default: open } = await import("open");
  // WSL's browser is a Windows program, and `open` translates a path for it, but not a URL.
  return await open(Deno.env.has("WSL_DISTRO_NAME") ? path : url).then(succeeds, () => false);
}

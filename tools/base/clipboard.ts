import { Buffer } from "node:buffer";
import { execFileSync } from "node:child_process";
import { release } from "node:os";
import { messageOf, UsageError } from "./errors.ts";

function isWsl(): boolean {
  return Deno.build.os === "linux" &&
    (Deno.env.has("WSL_DISTRO_NAME") || (/microsoft/i.test(release()) && Deno.env.has("WSL_INTEROP")));
}

async function write(text: string): Promise<void> {
  // clipboardy gives it UTF-8, which it would read in the console's code page.
  if (isWsl()) return void execFileSync("clip.exe", { input: Buffer.from(text, "utf16le") });
  // Named by URL so that it stays out of the start-up of commands that copy nothing.
  const { default: clipboard }: typeof import("clipboardy") = await import(import.meta.resolve("clipboardy"));
  await clipboard.write(text);
}

/** Puts text on the system's clipboard. */
export async function copyToClipboard(text: string): Promise<void> {
  await write(text).catch((error) => {
    const hasDesktop = Deno.build.os !== "linux" || isWsl() || Deno.env.get("DISPLAY") ||
      Deno.env.get("WAYLAND_DISPLAY");
    const reason = hasDesktop ? messageOf(error) : "there is no desktop session here";
    throw new UsageError(`cannot copy: ${reason}\n"podium bundle SOLUTION -o FILE" writes a file to upload instead`);
  });
}

import { messageOf, UsageError } from "./errors.ts";

/** Puts text on the system's clipboard. */
export async function copyToClipboard(text: string): Promise<void> {
  // Named by URL so that it stays out of the start-up of commands that copy nothing.
  const { default: clipboard }: typeof import("clipboardy") = await import(import.meta.resolve("clipboardy"));
  await clipboard.write(text).catch((error) => {
    const isHeadless = Deno.build.os === "linux" && !Deno.env.get("DISPLAY") && !Deno.env.get("WAYLAND_DISPLAY");
    const reason = isHeadless ? "there is no desktop session here" : messageOf(error);
    throw new UsageError(`cannot copy: ${reason}\n"podium bundle SOLUTION -o FILE" writes a file to upload instead`);
  });
}

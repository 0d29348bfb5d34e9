import { fileURLToPath } from "node:url";
import { UsageError } from "../base/errors.ts";
import { decodeText } from "../base/text.ts";
import { denoFlags } from "./imports.ts";

/** `entry` and the local files that it imports, as Deno sees them under `config`. One that is broken is listed too. */
export function modulesOf(entry: string, config: string): string[] {
  const { success, stdout, stderr } = new Deno.Command(Deno.execPath(), {
    args: ["info", "--json", ...denoFlags(config), entry],
    env: { NO_COLOR: "1" },
  }).outputSync();
  if (!success) throw new UsageError(decodeText(stderr).replace(/^error: /, "").trim(), 1);
  const modules: { specifier: string }[] = JSON.parse(decodeText(stdout)).modules;
  return modules.flatMap(({ specifier }) => specifier.startsWith("file:") ? fileURLToPath(specifier) : []);
}

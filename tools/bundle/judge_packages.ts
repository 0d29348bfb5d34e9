/** Installs the packages that a bundle leaves to the judge, so that the check can run it. */
import { symlinkSync } from "node:fs";
import { join } from "@std/path";
import { cacheEntry } from "../base/cache.ts";
import { digest } from "../base/digest.ts";
import { UsageError } from "../base/errors.ts";
import { writeWhole } from "../base/files.ts";
import { decodeText } from "../base/text.ts";
import { ATCODER_IMPORTS } from "../problem/atcoder_packages.ts";

/** Gives `folder` a `node_modules` that holds AtCoder's versions of the packages `names`. */
export async function installPackages(names: string[], folder: string): Promise<void> {
  const imports = Object.fromEntries(names.map((name) => [name, ATCODER_IMPORTS[name]]));
  const config = JSON.stringify({ nodeModulesDir: "auto", lock: false, imports });
  const home = cacheEntry("packages", digest(config).slice(0, 20));
  writeWhole(join(home, "deno.json"), config);
  const { success, stderr } = await new Deno.Command(Deno.execPath(), {
    args: ["install", "--quiet"],
    cwd: home,
    env: { NO_COLOR: "1", DENO_NO_PACKAGE_JSON: "1" },
  }).output();
  if (!success) throw new UsageError(`cannot install ${names.join(", ")} for the check: ${decodeText(stderr).trim()}`);
  symlinkSync(join(home, "node_modules"), join(folder, "node_modules"), "junction");
  writeWhole(join(folder, "package.json"), "{}");
}

import { spawnSync } from "node:child_process";
import { cpSync } from "node:fs";
import { join, resolve } from "@std/path";
import { UsageError } from "../../base/errors.ts";
import { readBytes, writeWhole } from "../../base/files.ts";
import { readJson } from "../../base/json.ts";
import { PODIUM_ROOT, shown } from "../../base/places.ts";
import { tempFolder } from "../../base/temp_folder.ts";
import { note, print } from "../../base/terminal.ts";
import { sourceUrl } from "../../bundle/source_url.ts";
import type { Arguments, Command } from "../arguments.ts";

/** Copies Podium to `folder`, with its public address in package.json, so that an installation can name it in bundles. */
function stage(folder: string): void {
  const manifest = readJson(join(PODIUM_ROOT, "package.json"));
  for (const name of [...manifest.files as string[], "README.md", "LICENSE"].filter((name) => !name.startsWith("!"))) {
    cpSync(join(PODIUM_ROOT, name), join(folder, name), { recursive: true });
  }
  writeWhole(join(folder, "package.json"), JSON.stringify({ ...manifest, repository: sourceUrl() }, null, 2));
}

/** Has npm pack the files that package.json lists, as it also does for an install from git. Returns the file's name. */
function packInto(folder: string): string {
  using copy = tempFolder();
  stage(copy.path);
  const { error, status, stderr } = spawnSync("npm", ["pack", "--loglevel=error"], {
    cwd: copy.path,
    env: { ...Deno.env.toObject(), npm_config_pack_destination: folder, npm_config_update_notifier: "false" },
    encoding: "utf8",
    // On Windows npm is a batch file.
    shell: Deno.build.os === "windows",
  });
  if (error) throw new UsageError("npm is missing; it comes with Node.js");
  const [made] = Deno.readDirSync(folder);
  if (status !== 0 || !made) throw new UsageError(`npm pack failed:\n${stderr.trimEnd()}`, 1);
  return made.name;
}

function run(args: Arguments): number {
  args.expect([]);
  using scratch = tempFolder();
  const name = packInto(scratch.path);
  const path = resolve(args.text("out") ?? "dist", name);
  writeWhole(path, readBytes(join(scratch.path, name)));
  print(path);
  // Without the dot, npm would take a relative path for a repository on GitHub.
  note(`Install it with: npm install -g ${shown(path) === path ? path : `./${shown(path)}`}`);
  return 0;
}

const command: Command = {
  usage: ["pack [--out DIR]"],
  description: `Builds the npm package of Podium and prints its path. Installing it with npm install -g gives the podium
    command, and Deno along with it.`,
  flags: { out: { value: "DIR", short: "o", help: "The folder to write to. Default: dist." } },
  examples: ["pack"],
  run,
};
export default command;

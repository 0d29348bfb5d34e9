import { assertEquals } from "@std/assert";
import { delimiter } from "node:path";
import { join } from "@std/path";
import { pathOf } from "../../support/needs.ts";
import { outputOf } from "../../support/podium.ts";
import { scratch } from "../../support/scratch.ts";

/** Runs a program that must succeed. */
export async function succeed(program: string, args: string[], options: Deno.CommandOptions = {}) {
  const piped = { args, stdin: "null", stdout: "piped", stderr: "piped", ...options } as const;
  const output = await outputOf(new Deno.Command(program, piped).spawn());
  assertEquals(output.code, 0, `${program} ${args.join(" ")}\n${output.stdout}${output.stderr}`);
  return output;
}

/** Each entry under `folder` with its size and the time of its last change. */
export function survey(folder: string): string[] {
  return Array.from(Deno.readDirSync(folder), ({ name }) => join(folder, name)).sort().flatMap((path) => {
    const { size, ctime, isDirectory } = Deno.lstatSync(path);
    return [`${path} ${size} ${ctime?.getTime()}`, ...isDirectory ? survey(path) : []];
  });
}

/** Installs Podium with npm into a scratch folder, for a user who has Node and no Deno. */
export async function install(source: string) {
  const home = scratch({ "work/.keep": "" });
  const prefix = home.join("my programs");
  const flags = ["--ignore-scripts", "--prefer-offline", "--no-audit", "--no-fund"];
  await succeed("npm", ["install", "--global", "--prefix", prefix, ...flags, source], { cwd: home.path });
  Deno.mkdirSync(home.join("bin"));
  Deno.symlinkSync(pathOf("node")!, home.join("bin", "node"));
  const PATH = [join(prefix, "bin"), home.join("bin"), "/usr/bin", "/bin"].join(delimiter);
  const options = { cwd: home.join("work"), env: { PATH, PODIUM_CACHE: home.join("cache"), NO_COLOR: "1" } };
  return {
    home,
    prefix,
    options,
    program: join(prefix, "bin", "podium"),
    podium: (...args: string[]) => succeed(join(prefix, "bin", "podium"), args, options),
  };
}

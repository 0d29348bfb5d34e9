import { dirname, join } from "@std/path";
import { PODIUM_ROOT } from "../../tools/base/places.ts";

export interface Options {
  cwd?: string;
  stdin?: string | Uint8Array;
  env?: Record<string, string>;
}

/** Starts the command line, with all three streams piped. */
export function startPodium(args: string[], { cwd, env }: Options = {}) {
  return new Deno.Command(Deno.execPath(), {
    args: ["run", "-A", "--config", join(PODIUM_ROOT, "deno.json"), join(PODIUM_ROOT, "main.ts"), ...args],
    cwd: cwd ?? PODIUM_ROOT,
    env: { NO_COLOR: "1", ...env },
    stdin: "piped",
    stdout: "piped",
    stderr: "piped",
  }).spawn();
}

/** Waits for a started command, and decodes what it printed. */
export async function outputOf(child: Deno.ChildProcess) {
  const { code, stdout, stderr } = await child.output();
  return { code, stdout: new TextDecoder().decode(stdout), stderr: new TextDecoder().decode(stderr) };
}

/** The same, after giving it all of its stdin. */
export async function feed(child: Deno.ChildProcess, stdin: string | Uint8Array = "") {
  const writing = new Blob([stdin as BlobPart]).stream().pipeTo(child.stdin).catch(() => {});
  return (await Promise.all([outputOf(child), writing]))[0];
}

/** Runs the command line as a user would. Give a scratch `cwd` to any command that stores a run. */
export function podium(args: string[], options: Options = {}) {
  return feed(startPodium(args, options), options.stdin);
}

/** A temporary folder that holds `files`, removed at the end of the block: `using folder = scratch({ … })`. */
export function scratch(files: Record<string, string | Uint8Array> = {}) {
  const path = Deno.realPathSync(Deno.makeTempDirSync({ prefix: "podium-test-" }));
  const folder = {
    path,
    join: (...parts: string[]) => join(path, ...parts),
    read: (name: string) => Deno.readTextFileSync(join(path, name)),
    write(name: string, content: string | Uint8Array) {
      Deno.mkdirSync(dirname(join(path, name)), { recursive: true });
      const bytes = typeof content === "string" ? new TextEncoder().encode(content) : content;
      Deno.writeFileSync(join(path, name), bytes, { mode: 0o755 });
    },
    [Symbol.dispose]: () => Deno.removeSync(path, { recursive: true }),
  };
  for (const [name, content] of Object.entries(files)) folder.write(name, content);
  return folder;
}

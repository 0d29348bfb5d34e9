import { join } from "@std/path";
import { PODIUM_ROOT } from "../../tools/base/places.ts";
import { runWarm } from "./warm_process.ts";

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

/** Variables that nothing reads while Deno and Podium's modules are loading. */
const READ_LATE = /^(HERE|CXX|PODIUM_\w+)$/;

/** Runs the command line. Give a scratch `cwd` to any command that stores a run. */
export function podium(args: string[], options: Options = {}) {
  const { cwd = PODIUM_ROOT, stdin, env = {} } = options;
  const needsOwnProcess = stdin !== undefined || !Object.keys(env).every((name) => READ_LATE.test(name));
  return needsOwnProcess ? feed(startPodium(args, options), stdin) : runWarm({ args, cwd, env });
}

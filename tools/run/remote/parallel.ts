import { spawn } from "node:child_process";
import { createInterface } from "node:readline";
import { join } from "@std/path";
import { UsageError } from "../../base/errors.ts";
import { tempFolder } from "../../base/temp_folder.ts";
import type { Host } from "./hosts_file.ts";
import { REPLY_MARK } from "./messages.ts";

/** sshd refuses logins when more than ten are under way, so they are spaced. It also spares parallel a probe for that. */
const LOGIN_SPACING_SECONDS = 0.03;

/** One call of GNU parallel. */
export interface Spread<Reply> {
  hosts: Host[];
  /** For a POSIX shell on the host. */
  command: string;
  /** The command runs once for each, which it gets on stdin. */
  inputs: string[];
  /** After this long a command counts as lost. */
  seconds: number;
  onReply(reply: Reply): void;
  signal?: AbortSignal;
}

/** Spreads work over hosts, and returns the last error on stderr. Work that a host lost simply gets no reply. */
export async function spread<Reply>(
  { hosts, command, inputs, seconds, onReply, signal }: Spread<Reply>,
): Promise<string> {
  signal?.throwIfAborted();
  using scratch = tempFolder({ logins: hosts.map(({ slots = 1, login }) => `${slots}/${login}\n`).join("") });
  const block = inputs.reduce((most, input) => Math.max(most, 4 * input.length), 2 ** 20);
  const child = spawn("parallel", [
    ...["--plain", "--sshloginfile", join(scratch.path, "logins"), "--sshdelay", `${LOGIN_SPACING_SECONDS}`],
    ...["--pipe", "-N1", "--recend", "\\0", "--removerecsep", "--block", `${block}`],
    ...["--timeout", `${Math.ceil(seconds)}`, command],
  ], { env: { ...Deno.env.toObject(), PARALLEL_HOME: scratch.path, PARALLEL_SHELL: "/bin/sh" }, detached: true });
  // On SIGTERM parallel ends its jobs, each of which has a process group of its own.
  const stop = (): void => void child.kill("SIGTERM");
  signal?.addEventListener("abort", stop);
  try {
    let stderr = "";
    child.stderr.on("data", (chunk) => stderr = (stderr + chunk).slice(-4096));
    createInterface({ input: child.stdout }).on("line", (line) => {
      if (!line.startsWith(REPLY_MARK)) return;
      try {
        onReply(JSON.parse(line.slice(REPLY_MARK.length)));
      } catch {
        // The host died in the middle of its reply.
      }
    });
    child.stdin.on("error", () => {});
    for (const input of inputs) child.stdin.write(`${input}\0`);
    child.stdin.end();
    await new Promise((resolve, reject) => {
      child.on("close", resolve);
      child.on(
        "error",
        () => reject(new UsageError("--hosts needs GNU parallel: apt-get install parallel, or brew install parallel")),
      );
    });
    signal?.throwIfAborted();
    return stderr.split(/[\r\n]+/).findLast((line) => line.trim() && !line.startsWith("Warning:")) ?? "no reply";
  } finally {
    signal?.removeEventListener("abort", stop);
  }
}

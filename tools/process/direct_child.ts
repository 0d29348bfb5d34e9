/** Starts programs where there is no supervisor: on macOS, on Windows, and on Linux without Perl. */
import { spawn } from "node:child_process";
import { performance } from "node:perf_hooks";
import process from "node:process";
import { SystemFailure } from "../base/system_failure.ts";
import { endsWithin } from "../base/wait.ts";
import type { Child, ChildOptions, Exit } from "./child.ts";
import { expectProcessTree } from "./process_tree.ts";

/** How long to wait for pipes that a process out of our reach still holds. */
const DRAIN_SECONDS = 0.25;

/** The way to end each running program, should this process exit first. */
const running = new Set<() => void>();
process.on("exit", () => running.forEach((kill) => kill()));

/** Starts a program as a child of this process. */
export function directChild(options: ChildOptions): Child {
  const { argv, stackMegabytes } = options;
  const raiseStack = ["/bin/sh", "-c", `ulimit -S -s ${1024 * stackMegabytes} 2>/dev/null; exec "$@"`, "sh"];
  const [program, ...args] = stackMegabytes > 0 ? [...raiseStack, ...argv] : argv;
  const tree = expectProcessTree("program");
  const child = spawn(program, args, {
    cwd: options.folder,
    env: options.environment,
    detached: process.platform !== "win32",
    windowsVerbatimArguments: program === "cmd.exe",
  });
  const start = performance.now();
  const leader = child.pid;
  let late = false;
  const ended = new Promise<Exit>((resolve, reject) => {
    child.on("error", (error) => reject(new SystemFailure(`could not start ${argv[0]}`, error)));
    child.on("exit", (code, signal) => {
      const seconds = (performance.now() - start) / 1000;
      resolve({ code: code ?? undefined, signal: signal ?? undefined, seconds, late });
    });
  });
  if (leader === undefined) return { exited: ended, weigh: () => 0, kill: () => {} };

  const kill = (): void => tree.end(leader);
  running.add(kill);
  const deadline = setTimeout(() => (late = true, kill()), 1000 * options.seconds);
  const drained = Promise.all(
    [child.stdout.on("data", options.onStdout), child.stderr.on("data", options.onStderr)]
      .map((stream) => new Promise((resolve) => stream.on("end", resolve).on("error", resolve))),
  );
  // A program may end without reading its input.
  child.stdin.on("error", () => {}).end(options.input);
  const exited = ended.finally(async () => {
    clearTimeout(deadline);
    kill();
    await endsWithin(DRAIN_SECONDS, drained);
    for (const stream of [child.stdin, child.stdout, child.stderr]) stream.destroy();
    running.delete(kill);
  });
  return { exited, weigh: () => tree.weigh(leader), kill };
}

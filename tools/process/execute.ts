/**
 * Runs one program under limits. It needs only Node's built-ins, so that it also runs on other machines.
 *
 * @module
 */
import { Buffer } from "node:buffer";
import { spawn } from "node:child_process";
import { constants } from "node:os";
import process from "node:process";
import { endsWithin } from "../base/wait.ts";
import { expectProcessTree } from "./process_tree.ts";
import { StderrLog } from "./stderr_log.ts";

/** Something to run. */
export interface Program {
  argv: string[];
  /** Default: the current folder. */
  folder?: string;
  /** Added to the current environment. */
  environment?: Record<string, string>;
}

/** Wall-clock time, resident memory of all its processes together, and output on each stream. Each may be infinite. */
export interface Limits {
  seconds: number;
  megabytes: number;
  outputMegabytes: number;
}

export const NO_LIMITS: Limits = { seconds: Infinity, megabytes: Infinity, outputMegabytes: Infinity };

/** A program with its input and limits. */
export interface ExecuteOptions {
  program: Program;
  /** Sent to stdin, which is then closed. */
  input: string;
  limits: Limits;
  /** Ends the program and rejects with the signal's reason. */
  signal?: AbortSignal;
  /** Sees stderr as it comes. */
  onStderr?: (text: string) => void;
}

/** What happened in a run. */
export interface Execution {
  stdout: Uint8Array;
  /** Cut in the middle if it is long. */
  stderr: string;
  seconds: number;
  /** User and system time of all its processes, if the system can say. */
  cpuSeconds?: number;
  /** Peak memory; 0 if the program ended before the first look, or the system cannot say. */
  megabytes: number;
  /** The limit that it passed, if any. */
  exceeded?: "time" | "memory" | "output";
  /** Whether it was stopped for that, rather than ending by itself. */
  stopped: boolean;
  /** Its exit code, if it had one. */
  code?: number;
  /** How it failed by itself, as in `exit code 3` or `killed by SIGSEGV`. */
  failure?: string;
}

/** A late program runs on this much longer, so that its time tells a near miss from a hang. */
export const OVERTIME_SHARE = 0.25;
const OVERTIME_SECONDS = 0.1;
/** How long to wait for pipes that a process out of our reach still holds. */
const DRAIN_SECONDS = 0.25;
/** Memory is looked at often while a program is young, and then less, to leave it the processor. */
const FIRST_LOOK_MILLISECONDS = 5;
const SLOWEST_LOOK_MILLISECONDS = 50;
const MAX_TIMER_MILLISECONDS = 2 ** 31 - 1;

/** The way to end each running program, should this process exit first. */
const running = new Set<() => void>();
process.on("exit", () => running.forEach((end) => end()));

/** A command line as a program for the system's shell. */
export function shellProgram(command: string): Program {
  return { argv: process.platform === "win32" ? ["cmd.exe", "/d", "/s", "/c", `"${command}"`] : ["sh", "-c", command] };
}

function describeEnd(code: number | null, signal: string | null): string | undefined {
  if (signal) return `killed by ${signal}`;
  if (!code) return undefined;
  // A shell reports its child's signal as 128 plus the signal's number.
  const relayed = Object.entries(constants.signals).find(([, number]) => number === code - 128);
  return relayed ? `killed by ${relayed[0]} (exit code ${code})` : `exit code ${code}`;
}

/** Runs a program to its end. No process that it started is left alive. */
export async function execute({ program, input, limits, signal, onStderr }: ExecuteOptions): Promise<Execution> {
  signal?.throwIfAborted();
  const tree = expectProcessTree();
  const child = spawn(program.argv[0], program.argv.slice(1), {
    cwd: program.folder,
    env: { ...process.env, ...program.environment, ...tree.environment },
    detached: process.platform !== "win32",
    windowsVerbatimArguments: program.argv[0] === "cmd.exe",
  });
  const start = performance.now();
  const exited = new Promise<{ code?: number; failure?: string }>((resolve) => {
    child.on("exit", (code, signal) => resolve({ code: code ?? undefined, failure: describeEnd(code, signal) }));
    child.on("error", (error) => resolve({ failure: `could not start: ${error.message}` }));
  });
  const leader = child.pid;
  if (leader === undefined) {
    return { stdout: new Uint8Array(), stderr: "", seconds: 0, megabytes: 0, stopped: false, ...await exited };
  }

  let exceeded: Execution["exceeded"];
  const end = (): void => tree.end(leader);
  const stop = (limit: Execution["exceeded"]): void => {
    if (!exceeded) end();
    exceeded ??= limit;
  };
  signal?.addEventListener("abort", end);
  running.add(end);

  const chunks: Uint8Array[] = [];
  const log = new StderrLog();
  const decoder = new TextDecoder();
  const collect = (stream: typeof child.stdout, keep: (chunk: Uint8Array) => void): Promise<unknown> => {
    let bytes = 0;
    stream.on("data", (chunk: Uint8Array) => {
      bytes += chunk.length;
      if (bytes > limits.outputMegabytes * 2 ** 20) stop("output");
      else keep(chunk);
    });
    return new Promise((resolve) => stream.on("end", resolve).on("error", resolve));
  };
  const drained = Promise.all([
    collect(child.stdout, (chunk) => chunks.push(chunk)),
    collect(child.stderr, (chunk) => {
      const text = decoder.decode(chunk, { stream: true });
      log.add(text);
      onStderr?.(text);
    }),
  ]);
  // A program may end without reading its input.
  child.stdin.on("error", () => {}).end(input);

  let megabytes = 0;
  const look = (): void => {
    megabytes = Math.max(megabytes, tree.weigh(leader));
    if (megabytes > limits.megabytes) return stop("memory");
    const pause = Math.max(FIRST_LOOK_MILLISECONDS, (performance.now() - start) / 10);
    nextLook = setTimeout(look, Math.min(pause, SLOWEST_LOOK_MILLISECONDS));
  };
  let nextLook = setTimeout(look, FIRST_LOOK_MILLISECONDS);
  const allowed = 1000 * (limits.seconds * (1 + OVERTIME_SHARE) + OVERTIME_SECONDS);
  const deadline = setTimeout(() => stop("time"), Math.min(allowed, MAX_TIMER_MILLISECONDS));

  const ending = await exited;
  const seconds = (performance.now() - start) / 1000;
  clearTimeout(nextLook);
  clearTimeout(deadline);
  end();
  await endsWithin(DRAIN_SECONDS, drained);
  for (const stream of [child.stdin, child.stdout, child.stderr]) stream.destroy();
  signal?.removeEventListener("abort", end);
  running.delete(end);
  signal?.throwIfAborted();

  const stopped = exceeded !== undefined;
  if (seconds > limits.seconds) exceeded ??= "time";
  const output = { stdout: Buffer.concat(chunks), stderr: log.text() };
  return { ...output, seconds, megabytes, exceeded, stopped, ...stopped ? {} : ending };
}

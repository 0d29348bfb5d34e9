/**
 * Runs one program under limits. It needs only Node's built-ins, so that it also runs on other machines.
 *
 * @module
 */
import { Buffer } from "node:buffer";
import { resolve } from "node:path";
import { performance } from "node:perf_hooks";
import process from "node:process";
import { describeEnd } from "./child.ts";
import { directChild } from "./direct_child.ts";
import { withStack } from "./stack.ts";
import { StderrLog } from "./stderr_log.ts";
import { CAN_SUPERVISE, supervisedChild } from "./supervised_child.ts";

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
  /** Default: the memory limit, if that is finite. 0 leaves the system's own stack. */
  stackMegabytes?: number;
}

export const NO_LIMITS: Limits = { seconds: Infinity, megabytes: Infinity, outputMegabytes: Infinity };

/** A program with its input and limits. */
export interface ExecuteOptions {
  program: Program;
  /** All of its stdin. */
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
  /** Peak memory; 0 where the system cannot say. */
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
/** Memory is looked at less as a program ages, to leave it the processor. A supervisor reports a short one's peak. */
const FIRST_LOOK_MILLISECONDS = CAN_SUPERVISE ? 25 : 5;
const SLOWEST_LOOK_MILLISECONDS = 50;
const MAX_TIMER_MILLISECONDS = 2 ** 31 - 1;

/** A command line as a program for the system's shell. */
export function shellProgram(command: string): Program {
  return { argv: process.platform === "win32" ? ["cmd.exe", "/d", "/s", "/c", `"${command}"`] : ["sh", "-c", command] };
}

/** The signal's own method came with Node 17, and a host's may be older. */
function throwIfAborted(signal?: AbortSignal): void {
  if (signal?.aborted) throw signal.reason ?? new Error("aborted");
}

/** Runs a program to its end, and leaves none of its processes alive. Throws a `SystemFailure` if it cannot start. */
export async function execute({ program, input, limits, signal, onStderr }: ExecuteOptions): Promise<Execution> {
  throwIfAborted(signal);
  let exceeded: Execution["exceeded"];
  const stop = (limit: Execution["exceeded"]): void => {
    if (!exceeded) child.kill();
    exceeded ??= limit;
  };
  const outputBytes = limits.outputMegabytes * 2 ** 20;
  const withinLimit = (keep: (chunk: Uint8Array) => void): typeof keep => {
    let bytes = 0;
    return (chunk) => (bytes += chunk.length) > outputBytes ? stop("output") : keep(chunk);
  };

  const chunks: Uint8Array[] = [];
  const log = new StderrLog();
  const decoder = new TextDecoder();
  const stack = limits.stackMegabytes ?? (Number.isFinite(limits.megabytes) ? limits.megabytes : 0);
  const allowed = Math.min(limits.seconds * (1 + OVERTIME_SHARE) + OVERTIME_SECONDS, MAX_TIMER_MILLISECONDS / 1000);
  const child = (CAN_SUPERVISE ? supervisedChild : directChild)({
    ...withStack(program.argv, { ...process.env, ...program.environment }, stack),
    folder: resolve(program.folder ?? "."),
    input,
    seconds: allowed,
    outputBytes,
    onStdout: withinLimit((chunk) => chunks.push(chunk)),
    onStderr: withinLimit((chunk) => {
      const text = decoder.decode(chunk, { stream: true });
      log.add(text);
      onStderr?.(text);
    }),
  });
  signal?.addEventListener("abort", child.kill);

  const start = performance.now();
  let megabytes = 0;
  const look = (): void => {
    megabytes = Math.max(megabytes, child.weigh());
    if (megabytes > limits.megabytes) return stop("memory");
    const pause = Math.max(FIRST_LOOK_MILLISECONDS, (performance.now() - start) / 10);
    nextLook = setTimeout(look, Math.min(pause, SLOWEST_LOOK_MILLISECONDS));
  };
  let nextLook = setTimeout(look, FIRST_LOOK_MILLISECONDS);
  const exit = await child.exited.finally(() => {
    clearTimeout(nextLook);
    signal?.removeEventListener("abort", child.kill);
    throwIfAborted(signal);
  });

  const { seconds, cpuSeconds, code } = exit;
  if (exit.late) exceeded ??= "time";
  const stopped = exceeded !== undefined;
  megabytes = Math.max(megabytes, exit.megabytes ?? 0);
  exceeded ??= megabytes > limits.megabytes ? "memory" : seconds > limits.seconds ? "time" : undefined;
  const output = { stdout: Buffer.concat(chunks), stderr: log.text() };
  const ending = stopped ? {} : { code, failure: describeEnd(exit) };
  return { ...output, seconds, cpuSeconds, megabytes, exceeded, stopped, ...ending };
}

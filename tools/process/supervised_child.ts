/** Starts programs by way of supervisors, which are kept for the next program: that is cheaper than a fork of Deno. */
import { Buffer } from "node:buffer";
import { type ChildProcess, spawn } from "node:child_process";
import { existsSync } from "node:fs";
import type { Socket } from "node:net";
import { constants } from "node:os";
import { resolve } from "node:path";
import process from "node:process";
import { SystemFailure } from "../base/system_failure.ts";
import type { Child, ChildOptions, Exit } from "./child.ts";
import { expectProcessTree } from "./process_tree.ts";
import SUPERVISOR_SCRIPT from "./supervisor.pl" with { type: "text" };

/** The script's arguments: Linux's numbers for the system calls that its first statement names. */
const SYSTEM_CALLS: Record<string, number[] | undefined> = {
  x64: [228, 319, 157, 302, 14, 289, 61],
  arm64: [113, 279, 167, 261, 135, 74, 260],
};
const HEADER_BYTES = 5;
/** A supervisor that has held more output than this may have grown, which its next program would be charged for. */
const MAX_REUSED_BYTES = 256 * 1024;

const PERL = process.platform === "linux" && SYSTEM_CALLS[process.arch]
  ? (process.env.PATH ?? "").split(":").map((folder) => resolve(folder, "perl")).find((path) => existsSync(path))
  : undefined;

/** Whether this machine can run a supervisor. */
export const CAN_SUPERVISE: boolean = PERL !== undefined;

const idle = new Set<Supervisor>();

function withLength(text: string): string {
  return String(Buffer.byteLength(text)).padStart(8, "0") + text;
}

function requestFor(options: ChildOptions): string {
  const { argv, folder, environment, input, stackMegabytes, seconds, outputBytes } = options;
  const variables = Object.entries(environment).filter(([, value]) => value !== undefined).flat();
  const fields = [
    Buffer.byteLength(input),
    seconds,
    Math.min(outputBytes, Number.MAX_SAFE_INTEGER),
    folder,
    stackMegabytes * 2 ** 20,
    argv.length,
    ...argv,
    ...variables,
  ];
  return `R${withLength(fields.map((field) => withLength(String(field))).join(""))}${input}`;
}

function exitFrom(report: string): Exit {
  const [status, late, seconds, cpuSeconds, kilobytes] = report.split(" ").map(Number);
  const number = status & 127;
  const signal = Object.entries(constants.signals).find(([, other]) => other === number)?.[0] ?? `signal ${number}`;
  const ending = number ? { signal } : { code: status >> 8 };
  return { ...ending, late: late === 1, seconds, cpuSeconds, megabytes: kilobytes / 1024 };
}

class Supervisor {
  readonly #process: ChildProcess;
  #unread: Buffer = Buffer.alloc(0);
  #heardBytes = 0;
  #job?: { options: ChildOptions; succeed(exit: Exit): void; fail(cause: unknown): void };

  constructor() {
    // In a session of its own it outlives whatever ends us, sees its stdin close, and ends its program.
    this.#process = spawn(PERL!, ["-e", SUPERVISOR_SCRIPT, ...SYSTEM_CALLS[process.arch]!.map(String)], {
      cwd: "/",
      env: { LC_ALL: "C" },
      stdio: ["pipe", "pipe", "ignore"],
      detached: true,
    });
    this.#process.on("error", (error) => this.#retire(error));
    this.#process.on("close", (code, signal) => this.#retire(`its supervisor, ${PERL}, ended with ${signal ?? code}`));
    this.#process.stdin?.on("error", () => {});
    this.#process.stdout?.on("data", (chunk: Buffer) => this.#hear(chunk));
  }

  run(options: ChildOptions): Child {
    const { pid, stdin } = this.#process;
    const tree = expectProcessTree("supervisor");
    const exited = new Promise<Exit>((succeed, reject) => {
      const fail = (cause: unknown): void => {
        if (pid !== undefined) tree.end(pid);
        reject(new SystemFailure(`could not start ${options.argv[0]}`, cause));
      };
      this.#job = { options, succeed, fail };
    });
    if (pid === undefined) return { exited, weigh: () => 0, kill: () => {} };
    this.#setBusy(true);
    this.#heardBytes = 0;
    stdin?.write(requestFor(options));
    return {
      exited,
      weigh: () => tree.weigh(pid),
      kill: () => void (this.#job?.options === options && stdin?.write("K")),
    };
  }

  #hear(chunk: Buffer): void {
    this.#heardBytes += chunk.length;
    this.#unread = this.#unread.length > 0 ? Buffer.concat([this.#unread, chunk]) : chunk;
    while (this.#job && this.#unread.length >= HEADER_BYTES) {
      const end = HEADER_BYTES + this.#unread.readUInt32BE(1);
      if (this.#unread.length < end) return;
      const [kind, body] = [String.fromCharCode(this.#unread[0]), this.#unread.subarray(HEADER_BYTES, end)];
      this.#unread = this.#unread.subarray(end);
      if (kind === "1") this.#job.options.onStdout(body);
      else if (kind === "2") this.#job.options.onStderr(body);
      else if (kind === "F") this.#retire(Number(body.toString()));
      else {
        this.#job.succeed(exitFrom(body.toString()));
        this.#job = undefined;
        this.#setBusy(false);
        if (this.#heardBytes > MAX_REUSED_BYTES) this.#retire(undefined);
      }
    }
  }

  /** An idle supervisor must not keep this process alive. */
  #setBusy(busy: boolean): void {
    idle[busy ? "delete" : "add"](this);
    for (const handle of [this.#process, this.#process.stdout as Socket | null]) handle?.[busy ? "ref" : "unref"]?.();
  }

  #retire(cause: unknown): void {
    idle.delete(this);
    this.#process.stdin?.destroy();
    this.#job?.fail(cause);
    this.#job = undefined;
  }
}

/** Starts a program as the child of a supervisor. */
export function supervisedChild(options: ChildOptions): Child {
  const [supervisor = new Supervisor()] = idle;
  return supervisor.run(options);
}

/** Runs a problem's own code in other processes, where it can stop no clock and block no signal, and can be ended. */
import { type ChildProcess, spawn } from "node:child_process";
import { availableParallelism } from "node:os";
import process from "node:process";
import { fileURLToPath, pathToFileURL } from "node:url";
import { Fault } from "../../../lib/rules/fault.ts";
import { UsageError } from "../../base/errors.ts";
import { shown } from "../../base/places.ts";
import { SystemFailure } from "../../base/system_failure.ts";
import { endsWithin } from "../../base/wait.ts";
import { configFor, denoFlags } from "../imports.ts";
import type { Calls, Reply } from "./child.ts";
import { describeCrash } from "./crash.ts";

/** Most calls take less than starting a process does, so one is started only for a call that has waited this long. */
const PATIENCE_SECONDS = 0.1;
const MAX_PROCESSES = Math.max(4, availableParallelism());
/** Starting is not the rules' own time, and may include fetching packages. */
const START_SECONDS = 120;

const alive = new Set<RulesProcess>();
process.on("exit", () => alive.forEach((one) => one.end()));

/** One process. Between calls it does not keep this one from exiting. */
class RulesProcess {
  readonly #child: ChildProcess;
  #hear?: (reply: Reply | SystemFailure) => void;

  constructor(file: string, seconds: number) {
    const script = fileURLToPath(new URL("child.ts", import.meta.url));
    const args = ["run", "-A", ...denoFlags(configFor(file)), script, pathToFileURL(file).href, `${seconds}`];
    const child = this.#child = spawn(Deno.execPath(), args, {
      // What the rules print goes to stderr, which keeps stdout for results.
      stdio: ["ignore", 2, 2, "ipc"],
      serialization: "advanced",
      env: { ...process.env, DENO_NO_UPDATE_CHECK: "1" },
      // Ctrl-C is for the judge to act on; it must not look like a crash of the rules.
      detached: process.platform !== "win32",
    });
    alive.add(this);
    child.on("message", (reply: Reply) => this.#hear?.(reply));
    child.on("error", (error) => this.#hear?.(new SystemFailure("cannot start the rules", error)));
    child.on("exit", (code, signal) => {
      alive.delete(this);
      this.#hear?.({ crash: { message: `the rules ended with ${signal ?? `exit code ${code}`}` } });
    });
    // One that could not start has no handle, and its error is on the way.
    if (child.pid === undefined) return;
    child.unref();
    child.channel?.unref();
  }

  get isAlive(): boolean {
    return alive.has(this);
  }

  /** Sends `request`, if any, and waits for a reply. Without one in time, the process is ended. */
  async reply(request: unknown[] | undefined, seconds: number, signal?: AbortSignal): Promise<Reply> {
    const { promise, resolve } = Promise.withResolvers<Reply | SystemFailure | undefined>();
    const abort = (): void => resolve(undefined);
    this.#hear = resolve;
    signal?.addEventListener("abort", abort);
    if (request) this.#child.send(request, () => {});
    const reply = await endsWithin(seconds, promise) ? await promise : undefined;
    signal?.removeEventListener("abort", abort);
    if (reply && !(reply instanceof SystemFailure)) return reply;
    this.end();
    signal?.throwIfAborted();
    if (reply) throw reply;
    return { crash: { message: `the rules did not finish in ${seconds} s; "toolSeconds" in problem.ts sets that` } };
  }

  end(): void {
    alive.delete(this);
    this.#child.kill("SIGKILL");
  }
}

/** The processes of one `problem.ts`. There is one, unless calls are slow. */
export class RulesPool {
  readonly #idle: RulesProcess[] = [];
  /** Calls that wait for a process, oldest first. */
  readonly #waiting = new Set<() => void>();
  #busy = 0;
  #starting = 0;

  constructor(readonly file: string, readonly seconds: number) {}

  /** Rejects with the `Fault` that the code threw, or with a usage error if it crashed or took too long. */
  async call<Name extends keyof Calls>(
    name: Name,
    values: Parameters<Calls[Name]>,
    signal?: AbortSignal,
  ): Promise<ReturnType<Calls[Name]>> {
    const child = await this.#acquire(signal);
    const reply = await child.reply([name, ...values], this.seconds, signal).finally(() => this.#release(child));
    if ("fault" in reply) throw new Fault(reply.fault.message, reply.fault.line);
    if ("crash" in reply) throw new UsageError(describeCrash(reply.crash, this.file));
    return reply.value as ReturnType<Calls[Name]>;
  }

  async #acquire(signal?: AbortSignal): Promise<RulesProcess> {
    for (let patient = true; this.#idle.length === 0 && this.#busy > 0;) {
      if (!patient && this.#starting === 0 && this.#busy < MAX_PROCESSES) break;
      const { promise, resolve } = Promise.withResolvers<void>();
      this.#waiting.add(resolve);
      patient = await endsWithin(PATIENCE_SECONDS, promise);
      this.#waiting.delete(resolve);
      signal?.throwIfAborted();
    }
    signal?.throwIfAborted();
    this.#busy++;
    const idle = this.#idle.pop();
    if (idle?.isAlive) return idle;
    this.#starting++;
    try {
      return await this.#start(signal);
    } catch (error) {
      this.#release();
      throw error;
    } finally {
      this.#starting--;
    }
  }

  async #start(signal?: AbortSignal): Promise<RulesProcess> {
    let child: RulesProcess;
    try {
      child = new RulesProcess(this.file, this.seconds);
    } catch (error) {
      throw error instanceof UsageError ? error : new SystemFailure("cannot start the rules", error);
    }
    const greeting = await child.reply(undefined, START_SECONDS, signal);
    if ("value" in greeting) return child;
    child.end();
    // This process has loaded the same file, so no case is to blame.
    const reason = describeCrash("crash" in greeting ? greeting.crash : greeting.fault, this.file);
    throw new SystemFailure(`cannot start the rules of ${shown(this.file)}`, reason);
  }

  #release(child?: RulesProcess): void {
    this.#busy--;
    if (child?.isAlive) this.#idle.push(child);
    const [next] = this.#waiting;
    this.#waiting.delete(next);
    next?.();
  }
}

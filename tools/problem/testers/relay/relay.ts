/**
 * The connection between a tester and a solver that it did not really start. Each side is a shell script that opens
 * named pipes in one folder and then prints a number as its greeting; `worker.ts` holds the other ends.
 *
 * @module
 */
import { Worker } from "node:worker_threads";
import { join } from "@std/path";
import { UsageError } from "../../../base/errors.ts";
import { SystemFailure } from "../../../base/system_failure.ts";
import { ORDERS, type RelayOptions, type Status, type Summary, type WorkerMessage } from "./protocol.ts";

const PIPES = ["solver", "proxy", "tester"].flatMap((name) => [`${name}.in`, `${name}.out`]);

/**
 * What the tester starts. On Linux the worker opens the tester's own pipes through /proc, and the proxy only waits.
 * Elsewhere, or if the tester gave it sockets, two `cat`s copy the text. A second start finds a solver that says nothing.
 */
const PROXY = `#!/bin/sh
cd "\${0%/*}" && [ ! -e started ] || exit 0
: >started
exec 2>/dev/null 3<&0 4>&1 <proxy.in >proxy.out
if [ -p /proc/$$/fd/3 ] && [ -p /proc/$$/fd/4 ] && [ /proc/$$/ns/pid -ef /proc/${Deno.pid}/ns/pid ]; then
  echo $$; read opened; : >passed
else
  exec 5>tester.out 6<tester.in
  (exec <&3 >&5 3<&- 4>&- 5>&- 6<&-; cat; : >passed) &
  (exec <&6 >&4 3<&- 4>&- 5>&- 6<&-; exec cat) &
  echo 0
fi
exec 3<&- 4>&- 5>&- 6<&-
read released
wait $!
exit 0
`;
/** What a tester leaves running is ended with it, so its last words get a moment to pass through the proxy. */
const TESTER_WRAPPER = `"$@"; code=$?
for _ in 1 2 3 4 5 6 7 8 9 10; do [ -e passed ] || sleep 0.02; done
exit $code`;
/** It is started early and held, so that a tester which times the solver does not time Podium as well. */
const SOLVER_WRAPPER = 'exec <"$0/solver.in" >"$0/solver.out"; echo $$; read _ && exec "$@"';

/** Starting a worker costs about 100 ms, so each is kept for the next interaction. */
const idleWorkers: Worker[] = [];

/** One interaction's pipes, and the worker that serves them. */
export class Relay implements AsyncDisposable {
  /** The path of the program that a tester, running in the relay's folder, is given as the solver. It has no blanks. */
  readonly proxy: string;
  /** Called about 50 times a second, from when the tester starts the solver. */
  onStatus?: (status: Status) => void;
  readonly #folder: string;
  readonly #order = new Int32Array(new SharedArrayBuffer(4));
  readonly #ready = Promise.withResolvers<void>();
  readonly #solverPid = Promise.withResolvers<number>();
  readonly #started = Promise.withResolvers<void>();
  readonly #summary = Promise.withResolvers<Summary>();
  #status = Promise.withResolvers<Status>();

  private constructor(options: Omit<RelayOptions, "order">) {
    this.#folder = options.folder;
    // Java splits a command at every blank and knows no quotes.
    this.proxy = /\s/.test(options.folder) ? "./proxy" : join(options.folder, "proxy");
    const worker = idleWorkers.pop() ?? new Worker(new URL("worker.ts", import.meta.url));
    worker.ref();
    worker.on("message", (message: WorkerMessage) => {
      this.#hear(message);
      if (message.kind !== "summary") return;
      worker.removeAllListeners("message").removeAllListeners("error").unref();
      idleWorkers.push(worker);
    });
    worker.on("error", (error) => this.#summary.reject(new SystemFailure("the relay to the tester failed", error)));
    // Whoever finishes the relay gets the error.
    this.#summary.promise.catch(() => {});
    worker.postMessage({ ...options, order: this.#order } satisfies RelayOptions);
  }

  /** Sets up a relay in `options.folder`. */
  static async open(options: Omit<RelayOptions, "order">): Promise<Relay> {
    const { folder } = options;
    Deno.writeTextFileSync(join(folder, "proxy"), PROXY, { mode: 0o755 });
    // Ctrl-C must not end it: that would read as a fault of the folder.
    const made = await new Deno.Command("mkfifo", { args: PIPES, cwd: folder, detached: true }).output();
    if (!made.success) throw new UsageError(`${folder}: cannot make named pipes here; set TMPDIR to another folder`);
    const relay = new Relay(options);
    await Promise.race([relay.#ready.promise, relay.#summary.promise]);
    return relay;
  }

  /** Settles once the solver's wrapper is running. The solver keeps this number. */
  get solverPid(): Promise<number> {
    return this.#solverPid.promise;
  }

  /** Settles once the tester has started the proxy, and the solver has been let go. */
  get started(): Promise<void> {
    return this.#started.promise;
  }

  /** The next status to come. */
  nextStatus(): Promise<Status> {
    return Promise.race([this.#status.promise, this.#summary.promise]);
  }

  /** The command that runs a solver on this relay. */
  solverArgv(argv: string[]): string[] {
    return ["sh", "-c", SOLVER_WRAPPER, this.#folder, ...argv];
  }

  /** The command that runs a tester, which the shell's errors call `name`. */
  testerArgv(name: string, argv: string[]): string[] {
    return ["sh", "-c", TESTER_WRAPPER, name, ...argv];
  }

  /** Lets the tester see that the solver has ended. */
  hangUp(): void {
    Atomics.compareExchange(this.#order, 0, ORDERS.relay, ORDERS.hangUp);
  }

  /** Closes every pipe, and gives the record. */
  finish(): Promise<Summary> {
    Atomics.store(this.#order, 0, ORDERS.finish);
    return this.#summary.promise;
  }

  async [Symbol.asyncDispose](): Promise<void> {
    await this.finish();
  }

  #hear(message: WorkerMessage): void {
    if (message.kind === "ready") this.#ready.resolve();
    else if (message.kind === "solver") this.#solverPid.resolve(message.pid);
    else if (message.kind === "summary") this.#summary.resolve(message.summary);
    else {
      this.#started.resolve();
      this.onStatus?.(message.status);
      this.#status.resolve(message.status);
      this.#status = Promise.withResolvers();
    }
  }
}

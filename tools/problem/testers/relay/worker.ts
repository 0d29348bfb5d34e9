/**
 * Passes text between a solver and a tester, timing and recording it. It has a thread to itself and waits in `poll`, so
 * a message costs four system calls, and nothing else that Podium does can move the clock.
 *
 * @module
 */
import { Buffer } from "node:buffer";
import { parentPort } from "node:worker_threads";
import { Transcript } from "../transcript.ts";
import { poll, Sink, Source } from "./pipes.ts";
import { ORDERS, type RelayOptions, type Status, type WorkerMessage } from "./protocol.ts";
import { threadSeconds } from "./thread_time.ts";
import { TurnClock } from "./turn_clock.ts";

const POLL_MILLISECONDS = 5;
const STATUS_MILLISECONDS = 20;
const LINE_FEED = new Uint8Array([10]);

/** A two-way connection to a process. */
interface Link {
  source: Source;
  sink: Sink;
}

function send(message: WorkerMessage): void {
  parentPort!.postMessage(message);
}

function newClock(): TurnClock {
  return new TurnClock(() => performance.now() / 1000, threadSeconds);
}

class Session {
  readonly #options: RelayOptions;
  readonly #pipes: (Source | Sink)[] = [];
  readonly #solver: Link;
  readonly #proxy: Link;
  readonly #transcript: Transcript;
  readonly #said: Uint8Array[] = [];
  #tester: Link;
  #clock = newClock();
  #heldSeconds = 0;
  #solverBytes = 0;
  #testerBytes = 0;
  #lastHeard = 0;
  #hungUpAt?: number;

  constructor(options: RelayOptions) {
    this.#options = options;
    this.#transcript = new Transcript(options.maxTranscriptBytes);
    [this.#solver, this.#proxy, this.#tester] = ["solver", "proxy", "tester"].map((name) =>
      this.#link(new Source(`${options.folder}/${name}.out`), new Sink(`${options.folder}/${name}.in`, "named"))
    );
  }

  run(): void {
    send({ kind: "ready" });
    if (this.#connect()) this.#relay();
    for (const pipe of this.#pipes) pipe.close();
    const texts = { said: Buffer.concat(this.#said), transcript: this.#transcript.text() };
    send({ kind: "summary", summary: { ...this.#status(), ...texts } });
  }

  #link(source: Source, sink: Sink): Link {
    this.#pipes.push(source, sink);
    return { source, sink };
  }

  #ordered(order: keyof typeof ORDERS): boolean {
    return Atomics.load(this.#options.order, 0) >= ORDERS[order];
  }

  /** The number that a script prints once it has opened its pipes. */
  #greeting({ source }: Link): number | undefined {
    while (!this.#ordered("finish")) {
      poll([source], POLL_MILLISECONDS);
      const line = source.read();
      if (line?.length) return Number(Buffer.from(line).toString());
    }
  }

  /** Waits for the solver's wrapper and then for the proxy, and lets the solver start. */
  #connect(): boolean {
    const solverPid = this.#greeting(this.#solver);
    if (solverPid === undefined) return false;
    const heldSince = performance.now();
    send({ kind: "solver", pid: solverPid });
    const proxyPid = this.#greeting(this.#proxy);
    if (proxyPid === undefined) return false;
    if (proxyPid > 0) {
      for (const pipe of Object.values(this.#tester)) pipe.close();
      const descriptors = `/proc/${proxyPid}/fd`;
      this.#tester = this.#link(new Source(`${descriptors}/3`), new Sink(`${descriptors}/4`, "anonymous"));
      this.#proxy.sink.send(LINE_FEED);
    }
    this.#heldSeconds = (performance.now() - heldSince) / 1000;
    this.#clock = newClock();
    this.#solver.sink.send(LINE_FEED);
    return true;
  }

  #relay(): void {
    for (let nextStatus = 0; !this.#ordered("finish");) {
      if (performance.now() >= nextStatus) {
        send({ kind: "status", status: this.#status() });
        nextStatus = performance.now() + STATUS_MILLISECONDS;
      }
      // macOS does not report the end of a named pipe, so after a quiet spell every source is tried.
      const quiet = !poll(this.#pipes, POLL_MILLISECONDS);
      if (quiet || this.#solver.source.events) this.#hearSolver();
      if (quiet || this.#tester.source.events) this.#hearTester();
      if ((quiet || this.#proxy.source.events) && this.#proxy.source.read()?.length === 0) this.#loseProxy();
      for (const { sink } of [this.#solver, this.#tester]) if (sink.events) sink.flush();
      if (this.#ordered("hangUp")) this.#hangUp();
    }
    while (this.#hearSolver());
  }

  /** Returns whether there was anything to hear, like {@linkcode #hearTester}. */
  #hearSolver(): boolean {
    const chunk = this.#solver.source.read();
    if (chunk?.length === 0) {
      this.#solver.source.close();
      this.#clock.stop();
    }
    if (!chunk?.length) return false;
    this.#solverBytes += chunk.length;
    if (this.#solverBytes > this.#options.maxSolverBytes) {
      // Closing the pipe would make the solver crash before it is stopped.
      this.#solver.source.ignore();
      return false;
    }
    this.#clock.solverSpoke();
    this.#tester.sink.send(chunk);
    const copy = chunk.slice();
    this.#said.push(copy);
    this.#transcript.add("solver", copy);
    return true;
  }

  #hearTester(): boolean {
    const chunk = this.#tester.source.read();
    if (chunk?.length === 0) this.#loseTester();
    if (!chunk?.length) return false;
    this.#testerBytes += chunk.length;
    if (this.#testerBytes > this.#options.maxTesterBytes) {
      this.#tester.source.ignore();
      return false;
    }
    this.#clock.testerSpoke();
    this.#solver.sink.send(chunk);
    this.#transcript.add("tester", chunk.slice());
    this.#lastHeard = performance.now();
    return true;
  }

  #loseTester(): void {
    this.#tester.source.close();
    this.#clock.testerHungUp();
    this.#solver.sink.end();
  }

  /** The tester has killed what it takes for the solver, or has ended. */
  #loseProxy(): void {
    this.#proxy.source.close();
    this.#tester.sink.close();
    while (this.#hearTester());
    this.#clock.testerHungUp();
    this.#clock.stop();
  }

  /** Shows the tester that the solver has ended: first its stdout closes, then the proxy exits. */
  #hangUp(): void {
    while (this.#hearSolver());
    this.#tester.sink.end();
    this.#hungUpAt ??= performance.now();
    const quietSeconds = (performance.now() - Math.max(this.#hungUpAt, this.#lastHeard)) / 1000;
    const lingers = !this.#tester.source.closed && quietSeconds < this.#options.lingerSeconds;
    if (this.#tester.sink.closed && !lingers) this.#proxy.sink.end();
  }

  #status(): Status {
    return {
      ...this.#clock.read(),
      heldSeconds: this.#heldSeconds,
      solverBytes: this.#solverBytes,
      testerBytes: this.#testerBytes,
      testerHungUp: this.#tester.source.closed,
    };
  }
}

parentPort!.on("message", (options: RelayOptions) => new Session(options).run());

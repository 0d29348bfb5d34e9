/** Runs cases on other machines. They only execute: cases are made, scored and stored here, as in a local run. */
import { Buffer } from "node:buffer";
import process from "node:process";
import { UsageError } from "../../base/errors.ts";
import { note } from "../../base/terminal.ts";
import { counted, printable } from "../../base/words.ts";
import type { ExecuteOptions, Execution } from "../../process/execute.ts";
import type { SnapshotCopy } from "../../solver/snapshot/copy.ts";
import type { Snapshot } from "../../solver/snapshot/snapshot.ts";
import type { HostPool } from "../hosts.ts";
import { type Host, readHosts } from "./hosts_file.ts";
import type { Greeting, Request, RunReply } from "./messages.ts";
import { spread } from "./parallel.ts";
import { type Shipment, shipmentOf } from "./shipment.ts";

/** Cases go to parallel in rounds. Longer rounds idle less at their ends, and hold more inputs in memory. */
const ROUND_CASES_PER_SLOT = 32;
const MAX_ROUND_CASES = 4096;
/** A case that this many rounds lose, though every host answers, is taken to be the cause. */
const MAX_LOSSES = 3;
const INSTALL_SECONDS = 600;
const PING_SECONDS = 30;
const REMOVE_SECONDS = 5;

/** Runs the runner in `$D` with the host's Deno, or else its Node. */
const START_RUNNER = 'if command -v deno >/dev/null; then exec deno run -A --quiet --no-config "$D/runner.cjs" "$D"; ' +
  'elif command -v node >/dev/null; then exec node "$D/runner.cjs" "$D"; ' +
  'else echo "neither node nor deno is on its PATH" >&2; fi';
/** Drafts carry the shell's pid and the machine's name, since hosts may share a home folder. */
const INSTALL = 'mkdir -p "$D" && T="$D/$(uname -n).$$" && cat >"$T" && sed \'$d\' "$T" >"$T.cjs" && ' +
  `mv "$T.cjs" "$D/runner.cjs" && tail -n 1 "$T" | (${START_RUNNER})`;

interface Waiting {
  options: ExecuteOptions;
  losses: number;
  resolve(execution: Execution): void;
  reject(error: unknown): void;
}

class RemoteHosts implements AsyncDisposable {
  hosts: Host[] = [];
  readonly #enter = `D="\${PODIUM_CACHE:-$HOME/.cache/podium}/shipped/${crypto.randomUUID()}"`;
  readonly #waiting = new Map<number, Waiting>();
  #nextId = 0;
  #working?: Promise<void>;

  constructor(readonly signal: AbortSignal) {}

  /** Sends the shipment to each host, and keeps those that can run it. */
  async install(hosts: Host[], shipment: Shipment, jobs?: number): Promise<void> {
    const system = `${process.platform} ${process.arch}`;
    await Promise.all(hosts.map(async (host) => {
      const reply = await this.#greet(host, INSTALL, shipment.text, INSTALL_SECONDS);
      if (typeof reply === "string") return this.#drop(host, reply);
      if (shipment.hasBinary && reply.system !== system) {
        await this.#remove([host]);
        return this.#drop(host, `it is ${reply.system}, and the binary was built on ${system}`);
      }
      this.hosts.push({ ...host, slots: host.slots ?? jobs ?? reply.cores });
    }));
    if (this.hosts.length === 0) throw new UsageError("no host can be used; docs/hosts.md says what one needs");
  }

  readonly execute = (options: ExecuteOptions): Promise<Execution> =>
    new Promise((resolve, reject) => {
      this.#waiting.set(this.#nextId++, { options, losses: 0, resolve, reject });
      this.#working ??= this.#work();
    });

  async #work(): Promise<void> {
    try {
      while (this.#waiting.size > 0) {
        // Lets the cases that are being prepared join this round.
        for (let before = -1; this.#waiting.size > before;) {
          before = this.#waiting.size;
          await new Promise((resolve) => setTimeout(resolve, 20));
        }
        await this.#round();
      }
    } catch (error) {
      for (const { reject } of this.#waiting.values()) reject(error);
      this.#waiting.clear();
    }
    this.#working = undefined;
  }

  async #round(): Promise<void> {
    if (this.hosts.length === 0) throw new UsageError("every host is lost; add --resume to run the rest", 1);
    const sent = [...this.#waiting];
    const lastError = await spread<RunReply>({
      hosts: this.hosts,
      command: `${this.#enter}; ${START_RUNNER}`,
      inputs: sent.map(([id, { options: { program, input, limits } }]) =>
        JSON.stringify({ kind: "run", id, program, input, limits } satisfies Request)
      ),
      seconds: 2 * Math.max(...sent.map(([, { options }]) => options.limits.seconds)) + 2 * PING_SECONDS,
      signal: this.signal,
      onReply: ({ id, execution }) => {
        this.#waiting.get(id)?.resolve({ ...execution, stdout: Buffer.from(execution.stdout, "base64") });
        this.#waiting.delete(id);
      },
    });
    const lost = sent.filter(([id]) => this.#waiting.has(id));
    if (lost.length === 0) return;
    const before = this.hosts.length;
    await Promise.all(this.hosts.map(async (host) => {
      const reply = await this.#greet(host, START_RUNNER, JSON.stringify({ kind: "ping" }), PING_SECONDS);
      if (typeof reply === "string") this.#drop(host, reply);
    }));
    if (this.hosts.length > 0) note(`sending ${counted(lost.length, "case")} again`);
    // While other cases get through, the losses are a busy sshd's doing and will pass.
    if (this.hosts.length < before || lost.length < sent.length) return;
    if (lost.map(([, waiting]) => ++waiting.losses).some((losses) => losses >= MAX_LOSSES)) {
      throw new UsageError(`the hosts keep losing cases (${printable(lastError)}); add --resume to run the rest`, 1);
    }
  }

  /** A host's reply, or else why there was none. */
  async #greet(host: Host, command: string, input: string, seconds: number): Promise<Greeting | string> {
    let greeting: Greeting | undefined;
    const lastError = await spread<Greeting>({
      hosts: [{ ...host, slots: 1 }],
      command: `${this.#enter}; ${command}`,
      inputs: [input],
      seconds,
      signal: this.signal,
      onReply: (reply) => greeting = reply,
    });
    return greeting ?? lastError;
  }

  #drop(host: Host, reason: string): void {
    this.hosts = this.hosts.filter(({ name }) => name !== host.name);
    note(printable(`warning: not using host ${host.name}: ${reason}`));
  }

  async #remove(hosts: Host[]): Promise<void> {
    const command = `${this.#enter}; cat >/dev/null; rm -rf "$D"`;
    const each = { command, inputs: ["\n"], seconds: REMOVE_SECONDS, onReply: () => {} };
    await Promise.all(hosts.map((host) => spread({ ...each, hosts: [{ ...host, slots: 1 }] })));
  }

  async [Symbol.asyncDispose](): Promise<void> {
    await this.#working;
    await this.#remove(this.hosts);
  }
}

/** Ships solvers to the machines listed in `file`. `jobs` is the number of slots for a host that states none. */
export async function openHosts(
  file: string,
  solvers: Snapshot[],
  { copy, jobs, signal }: { copy: SnapshotCopy; jobs?: number; signal: AbortSignal },
): Promise<HostPool> {
  const hosts = readHosts(file);
  const shipment = await shipmentOf(solvers, copy);
  const remote = new RemoteHosts(signal);
  try {
    await remote.install(hosts, shipment, jobs);
  } catch (error) {
    await remote[Symbol.asyncDispose]();
    throw error;
  }
  const slots = remote.hosts.reduce((sum, host) => sum + host.slots!, 0);
  note(`running on ${counted(remote.hosts.length, "host")}, ${counted(slots, "case")} at once`);
  return {
    jobs: Math.min(slots * ROUND_CASES_PER_SLOT, MAX_ROUND_CASES),
    slots,
    programs: shipment.programs,
    execute: remote.execute,
    [Symbol.asyncDispose]: () => remote[Symbol.asyncDispose](),
  };
}

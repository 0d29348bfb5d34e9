/**
 * Runs a solver under a tester that wants to start it. The tester is given a proxy, a script that only passes text
 * on. The real solver is Podium's own child, so its time, memory, exit status and stderr are seen as in any other run,
 * and Podium, in the middle, knows which side was silent or went first.
 *
 * @module
 */
import { Buffer } from "node:buffer";
import process from "node:process";
import { join } from "@std/path";
import { UsageError } from "../../base/errors.ts";
import { MAX_FILE_BYTES, MAX_FILE_MEGABYTES } from "../../base/files.ts";
import { tempFolder } from "../../base/temp_folder.ts";
import { endsWithin } from "../../base/wait.ts";
import { execute, type ExecuteOptions, type Execution, OVERTIME_SHARE } from "../../process/execute.ts";
import type { Ruling } from "../problem.ts";
import { Line } from "./line.ts";
import type { Tool, ToolOutput } from "./tool.ts";
import { TurnClock } from "./turn_clock.ts";

/** A side that is not busy reacts to what it reads within this time. */
const REACTION_SECONDS = 0.5;
/** The same, for a tester that then has to end. */
const WIND_UP_SECONDS = 1.5;
/** The extra wait while it is not known whose turn it is. */
const DOUBT_SECONDS = 2;
const WATCH_MILLISECONDS = 20;
const OPENING_BYTES = 4096;

const PROXY = `cd "\${0%/*}" && exec 2>/dev/null 3<&0 <tester.in
{ echo; cat <&3; : >passed; } >tester.out &
exec cat
`;
/** What a tester leaves running is ended with it, so its last words get a moment to pass through the proxy. */
const TESTER_WRAPPER = `"$@"; code=$?
for _ in 1 2 3 4 5 6 7 8 9 10; do [ -e passed ] || sleep 0.02; done
exit $code`;
const SOLVER_WRAPPER = 'exec <"$0/solver.in" >"$0/solver.out"; echo $$; exec "$@"';

/** How one kind of tester is used. */
export interface Tester {
  tool: Tool;
  /** Its arguments, given the solver's command as words that hold no blanks. */
  args(solver: string[]): string[];
  stdin: string;
  /** Whether a solver must also end well after its last answer. */
  solverMustExit: boolean;
  rule(printed: ToolOutput): Ruling;
}

/** How an interaction went. The execution's stdout is all that the solver said. */
export interface InteractionResult {
  execution: Execution;
  ruling: Ruling;
  /** The start of what the tester told the solver. */
  opening: string;
  /** Absent if the tester had to be stopped. */
  printed?: ToolOutput;
}

class Interaction implements Disposable {
  readonly #tester: Tester;
  readonly #options: ExecuteOptions;
  readonly #folder: string;
  readonly #testerLine: Line;
  readonly #solverLine: Line;
  readonly #dismissal = new AbortController();
  readonly #said: Uint8Array[] = [];
  readonly #opening: Uint8Array[] = [];
  #clock = new TurnClock();
  #saidBytes = 0;
  #toldBytes = 0;
  #testerHungUp = false;
  /** Why the tester was stopped. */
  #testerFault?: string;
  /** The limit that the solver was stopped for. */
  #exceeded?: "time" | "output";
  /** Whether the solver was stopped when it may only have been waiting. */
  #stoppedInDoubt = false;
  #solverRunning = false;

  constructor(tester: Tester, options: ExecuteOptions, folder: string) {
    this.#tester = tester;
    this.#options = options;
    this.#folder = folder;
    this.#testerLine = new Line(folder, "tester", (chunk) => this.#hearTester(chunk));
    this.#solverLine = new Line(folder, "solver", (chunk) => this.#hearSolver(chunk));
    this.#testerLine.closed.then(() => {
      if (!this.#clock.solverOwesReply) this.#clock.testerSpoke();
      this.#testerHungUp = true;
      this.#solverLine.hangUp();
    });
  }

  async run(): Promise<InteractionResult> {
    const { tool } = this.#tester;
    const testing = this.#runTester();
    const { greeting } = this.#testerLine;
    let started = false;
    await endsWithin(tool.seconds, Promise.race([greeting.then(() => started = true), testing]));
    if (!started) {
      this.#dismiss(tool.overdue());
      const printed = await testing ?? { stdout: "", stderr: "", failure: this.#testerFault };
      const execution = { stdout: new Uint8Array(), stderr: "", seconds: 0, megabytes: 0, stopped: false };
      return { execution, ruling: tool.blamed(printed, "it never started the solver"), opening: "" };
    }
    const solving = this.#runSolver();
    const testerFirst = await Promise.race([testing.then(() => true), solving.then(() => false)]);
    const [execution, ruling] = await (testerFirst ? this.#afterTester : this.#afterSolver).call(
      this,
      testing,
      solving,
    );
    return { execution, ruling, opening: Buffer.concat(this.#opening).toString(), printed: await testing };
  }

  /** The tester has ended, and the solver still runs. */
  async #afterTester(
    testing: Promise<ToolOutput | undefined>,
    solving: Promise<Execution>,
  ): Promise<[Execution, Ruling]> {
    const ruling = this.#rule(await testing);
    if (this.#exceeded || (ruling.verdict === "AC" && this.#tester.solverMustExit)) return [await solving, ruling];
    // The game is over, so how the solver takes the end of its input no longer counts.
    const seconds = this.#clock.solverSeconds();
    if (!await endsWithin(REACTION_SECONDS, solving)) await this.#killSolver();
    const { stdout, stderr, megabytes } = await solving;
    const { limits } = this.#options;
    const exceeded = megabytes > limits.megabytes ? "memory" : seconds > limits.seconds ? "time" : undefined;
    return [{ stdout, stderr, seconds, megabytes, exceeded, stopped: false }, ruling];
  }

  /** The solver has ended, and the tester does not know it yet. */
  async #afterSolver(
    testing: Promise<ToolOutput | undefined>,
    solving: Promise<Execution>,
  ): Promise<[Execution, Ruling]> {
    const { tool, solverMustExit } = this.#tester;
    const execution = await solving;
    // A tester that ends without hearing of a crash had made up its mind before it, and most likely caused it.
    const decided = execution.failure !== undefined &&
      await endsWithin(this.#testerHungUp ? DOUBT_SECONDS : REACTION_SECONDS, testing);
    this.#testerLine.hangUp();
    const told = performance.now();
    if (!await endsWithin(tool.seconds, testing)) this.#dismiss(tool.overdue());
    // A tester that was waiting for the solver ends as soon as the solver does.
    if (this.#stoppedInDoubt && performance.now() - told > 1000 * WIND_UP_SECONDS) {
      this.#dismiss("it kept the solver waiting past the time limit");
    }
    const ruling = this.#rule(await testing);
    if (decided) {
      return [ruling.verdict === "AC" && solverMustExit ? execution : { ...execution, failure: undefined }, ruling];
    }
    // Testers often give no verdict on a solver that died in mid-game.
    const cutShort = !this.#testerFault && ruling.verdict === "CHECKER-ERROR" &&
      (execution.failure || execution.stopped);
    return [execution, cutShort ? { verdict: "WA", message: "the solver ended before the tester" } : ruling];
  }

  #rule(printed: ToolOutput | undefined): Ruling {
    const { tool, rule } = this.#tester;
    return printed && !this.#testerFault ? rule(printed) : tool.blamed({ stdout: "", stderr: "" }, this.#testerFault!);
  }

  /** Gives `undefined` if the tester had to be stopped. */
  async #runTester(): Promise<ToolOutput | undefined> {
    const { tool, args, stdin } = this.#tester;
    // Java splits a command at every blank and knows no quotes.
    const proxy = /\s/.test(this.#folder) ? "./proxy" : join(this.#folder, "proxy");
    const argv = ["sh", "-c", TESTER_WRAPPER, tool.key, ...tool.argv(), ...args(["sh", proxy])];
    // A tester may repeat all that the solver says.
    const outputMegabytes = this.#options.limits.outputMegabytes + MAX_FILE_MEGABYTES;
    try {
      return tool.outputOf(
        await execute({
          program: { argv, folder: this.#folder, environment: { NO_COLOR: "1" } },
          input: stdin,
          limits: { seconds: Infinity, megabytes: Infinity, outputMegabytes },
          signal: AbortSignal.any([this.#dismissal.signal, this.#options.signal ?? []].flat()),
        }),
      );
    } catch (error) {
      if (!this.#dismissal.signal.aborted) throw error;
    }
  }

  async #runSolver(): Promise<Execution> {
    const { program, limits } = this.#options;
    const clock = this.#clock = Object.assign(new TurnClock(), { solverOwesReply: this.#clock.solverOwesReply });
    const watch = setInterval(() => this.#watchTime(), WATCH_MILLISECONDS);
    this.#solverRunning = true;
    const run = await execute({
      ...this.#options,
      program: { ...program, argv: ["sh", "-c", SOLVER_WRAPPER, this.#folder, ...program.argv] },
      input: "",
      limits: { ...limits, seconds: Infinity },
    }).finally(() => {
      clearInterval(watch);
      this.#solverRunning = false;
    });
    const seconds = Math.max(0, run.seconds - clock.testerSeconds);
    await endsWithin(DOUBT_SECONDS, this.#solverLine.closed);
    const stop = this.#exceeded && { exceeded: this.#exceeded, stopped: true, code: undefined, failure: undefined };
    const exceeded = run.exceeded ?? (seconds > limits.seconds ? "time" : undefined);
    return { ...run, stdout: Buffer.concat(this.#said), seconds, exceeded, ...stop };
  }

  #watchTime(): void {
    const clock = this.#clock;
    if (clock.testerSeconds > this.#tester.tool.seconds) this.#dismiss(this.#tester.tool.overdue());
    const doubt = clock.solverOwesReply || this.#testerHungUp ? 0 : DOUBT_SECONDS;
    const used = clock.solverSeconds() + Math.max(0, clock.silence() - doubt);
    if (this.#exceeded || used <= this.#options.limits.seconds * (1 + OVERTIME_SHARE)) return;
    this.#stoppedInDoubt = doubt > 0;
    this.#stopSolver("time");
  }

  #hearTester(chunk: Uint8Array): void {
    if (this.#toldBytes < OPENING_BYTES) this.#opening.push(chunk.subarray(0, OPENING_BYTES));
    this.#toldBytes += chunk.length;
    if (this.#toldBytes > 4 * MAX_FILE_BYTES) return this.#dismiss("it printed without end");
    this.#clock.testerSpoke();
    this.#solverLine.send(chunk);
  }

  #hearSolver(chunk: Uint8Array): void {
    this.#saidBytes += chunk.length;
    if (this.#saidBytes > this.#options.limits.outputMegabytes * 2 ** 20) return this.#stopSolver("output");
    this.#said.push(chunk);
    this.#clock.solverSpoke();
    this.#testerLine.send(chunk);
  }

  #dismiss(fault: string): void {
    this.#testerFault ??= fault;
    this.#dismissal.abort();
  }

  #stopSolver(limit: "time" | "output"): void {
    if (!this.#exceeded) this.#killSolver();
    this.#exceeded ??= limit;
  }

  /** Ends the solver's first process; `execute` then ends the rest. */
  async #killSolver(): Promise<void> {
    const pid = Number(await this.#solverLine.greeting);
    try {
      if (this.#solverRunning && pid > 0) process.kill(pid, "SIGKILL");
    } catch {
      // It has just ended.
    }
  }

  [Symbol.dispose](): void {
    this.#dismissal.abort();
    this.#killSolver();
    this.#testerLine[Symbol.dispose]();
    this.#solverLine[Symbol.dispose]();
  }
}

/** Runs a solver under a tester, to the end of both. */
export async function interact(tester: Tester, options: ExecuteOptions): Promise<InteractionResult> {
  if (Deno.build.os === "windows") throw new UsageError("a tester that starts the solver needs Linux, macOS or WSL");
  using folder = tempFolder({ "proxy": PROXY });
  const pipes = ["tester.in", "tester.out", "solver.in", "solver.out"];
  const made = await new Deno.Command("mkfifo", { args: pipes, cwd: folder.path }).output();
  options.signal?.throwIfAborted();
  if (!made.success) throw new UsageError(`${folder.path}: cannot make named pipes here; set TMPDIR to another folder`);
  using interaction = new Interaction(tester, options, folder.path);
  return await interaction.run();
}

/** Scores a saved answer by saying it to the tester again, which works because the tester's side repeats too. */
export async function replayInteraction(tester: Tester, answer: string, signal?: AbortSignal): Promise<Ruling> {
  using folder = tempFolder({ answer: answer.replace(/\n?$/, "\n") });
  // Java cannot write to a process that has ended, so for a tester that does not wait for it, this one stays.
  const script = tester.solverMustExit ? "cat answer" : "cat answer; cat >/dev/null";
  const program = { argv: ["sh", "-c", script], folder: folder.path };
  const limits = { seconds: REACTION_SECONDS, megabytes: Infinity, outputMegabytes: Infinity };
  return (await interact(tester, { program, input: "", limits, signal })).ruling;
}

/**
 * Runs a solver under a tester that wants to start it. The tester is given a proxy, and a relay passes the text on. The
 * real solver is Podium's own child, so its time, memory, exit status and stderr are seen as in any other run, and
 * Podium, in the middle, knows which side was silent or went first.
 *
 * @module
 */
import process from "node:process";
import { ignoringErrors, UsageError } from "../../base/errors.ts";
import { MAX_FILE_BYTES, MAX_FILE_MEGABYTES } from "../../base/files.ts";
import { tempFolder } from "../../base/temp_folder.ts";
import { endsWithin } from "../../base/wait.ts";
import { execute, type ExecuteOptions, type Execution, NO_LIMITS, OVERTIME_SHARE } from "../../process/execute.ts";
import type { Conducted, Ruling } from "../problem.ts";
import { DeadlockWatch } from "./deadlock.ts";
import type { Status, Summary } from "./relay/protocol.ts";
import { Relay } from "./relay/relay.ts";
import { ownSeconds } from "./relay/turn_clock.ts";
import type { Tool, ToolArguments, ToolOutput } from "./tool.ts";

/** A side that is not busy reacts to what it reads within this time. */
const REACTION_SECONDS = 0.5;
/** The same, for a tester that then has to end. */
const WIND_UP_SECONDS = 1.5;
/** The extra wait while it is not known whose turn it is. */
const DOUBT_SECONDS = 2;
/** Java cannot write to a process that has ended, so for a tester that does not wait for the solver, the proxy stays. */
const LINGER_SECONDS = 1;
const MAX_TESTER_BYTES = 4 * MAX_FILE_BYTES;
const EXCEPTION_WORDS = /UNEXPECTED ERROR!|Exception\b/;

/** The execution of a solver that was never started. */
export const NOT_RUN: Execution = { stdout: new Uint8Array(), stderr: "", seconds: 0, megabytes: 0, stopped: false };

/** How one kind of tester is used. */
export interface Tester {
  tool: Tool;
  /** Its usual arguments, given the solver's command as words that hold no blanks. */
  args(solver: string[]): string[];
  /** For its placeholders, other than `{solver}`. */
  values?: ToolArguments["values"];
  stdin: string;
  /** Files to put in the folder that it runs in. */
  files?: Record<string, string>;
  /** Whether a solver must also end well after its last answer. */
  solverMustExit: boolean;
  /** Called at most once, while the tester's `folder` still exists. */
  rule(printed: ToolOutput, folder: string): Ruling;
}

/** How an interaction went. The execution's stdout is all that the solver said. */
export interface InteractionResult extends Conducted {
  transcript: string;
  /** The time that the relay added, which the tester's own clock cannot tell from the solver's time. */
  delaySeconds?: number;
  /** Absent if the tester had to be stopped. */
  printed?: ToolOutput;
}

/** How the two sides ended. */
interface Ending {
  run: Execution;
  ruling: Ruling;
  /** Whether the game was over first, so that neither the rest of the solver's time nor how it ended counts. */
  outlived?: boolean;
}

class Interaction implements AsyncDisposable {
  readonly #tester: Tester;
  readonly #options: ExecuteOptions;
  readonly #folder: string;
  readonly #relay: Relay;
  readonly #dismissal = new AbortController();
  readonly #abandonment = new AbortController();
  readonly #deadlock = new DeadlockWatch();
  readonly #solving: Promise<Execution>;
  /** Gives `undefined` if the tester had to be stopped. */
  readonly #testing: Promise<ToolOutput | undefined>;
  #status?: Status;
  /** Known only while the solver runs. */
  #solverPid?: number;
  /** Why the tester was stopped. */
  #testerFault?: string;
  /** The limit that the solver was stopped for. */
  #exceeded?: "time" | "output";
  /** Whether the solver was stopped when it may only have been waiting. */
  #stoppedInDoubt = false;

  constructor(tester: Tester, options: ExecuteOptions, folder: string, relay: Relay) {
    this.#tester = tester;
    this.#options = options;
    this.#folder = folder;
    this.#relay = relay;
    relay.onStatus = (status) => this.#watch(status);
    this.#solving = this.#runSolver();
    this.#testing = this.#runTester();
    // Either may fail while only the other is awaited.
    Promise.allSettled([this.#solving, this.#testing]);
  }

  async run(): Promise<InteractionResult> {
    const { tool } = this.#tester;
    const testerFirst = Promise.race([this.#testing.then(() => true), this.#solving.then(() => false)]);
    await endsWithin(tool.seconds, Promise.race([this.#relay.started, testerFirst]));
    // The news of a start may come after that of a quick end.
    if (!await endsWithin(this.#status ? 0 : REACTION_SECONDS, this.#relay.started)) return await this.#neverStarted();
    const ending = await testerFirst ? await this.#afterTester() : await this.#afterSolver();
    const summary = await this.#relay.finish();
    const { transcript, said } = summary;
    const printed = await this.#testing;
    let { ruling } = ending;
    // A tester's crash is no refusal if the solver had neither spoken nor ended.
    if (ruling.verdict === "WA" && ending.outlived && said.length === 0) {
      const crashed = printed!.failure || EXCEPTION_WORDS.test(ruling.message);
      if (crashed) ruling = tool.blamed(printed!, "it threw an exception");
    }
    const execution = this.#executionOf(ending, summary);
    // Time in which the solver computed is no fault of a tester that did not finish.
    const overran = execution.exceeded === "time" && (execution.cpuSeconds ?? 0) > this.#options.limits.seconds;
    if (overran && this.#testerFault) ruling = { verdict: "TLE", message: "the solver computed past the time limit" };
    const delaySeconds = summary.solver.delay + summary.tester.delay;
    return { execution, ruling, transcript, printed, delaySeconds, hint: this.#deadlock.hint(said) };
  }

  async #neverStarted(): Promise<InteractionResult> {
    const { tool } = this.#tester;
    this.#dismiss(tool.overdue());
    const printed = await this.#testing ?? { stdout: "", stderr: "", failure: this.#testerFault };
    const { message } = tool.blamed(printed, "it never started the solver");
    const advice = "if it takes other arguments, list them in problem.json, with {solver} for the solver";
    const ran = printed.code !== undefined && printed.code < 126 && !tool.hasPlaceholders;
    return {
      execution: NOT_RUN,
      ruling: { verdict: "CHECKER-ERROR", message: ran ? `${message} (${advice})` : message },
      transcript: "",
    };
  }

  /** The tester has ended, and the solver still runs. */
  async #afterTester(): Promise<Ending> {
    const ruling = this.#rule(await this.#testing);
    const outlived = !this.#exceeded && !(ruling.verdict === "AC" && this.#tester.solverMustExit);
    if (outlived && !await endsWithin(REACTION_SECONDS, this.#solving)) this.#killSolver();
    return { run: await this.#solving, ruling, outlived };
  }

  /** The solver has ended, and the tester does not know it yet. */
  async #afterSolver(): Promise<Ending> {
    const { tool, solverMustExit } = this.#tester;
    const run = await this.#solving;
    const crashed = run.failure !== undefined && !this.#exceeded;
    const silent = !this.#exceeded && !this.#status?.solverBytes && (await this.#relay.nextStatus()).solverBytes === 0;
    // A tester that ends without hearing of such an end had made up its mind before it, and most likely caused it.
    const decided = (crashed || silent) &&
      await endsWithin(this.#status?.testerHungUp ? DOUBT_SECONDS : REACTION_SECONDS, this.#testing);
    const earlierFault = this.#testerFault;
    this.#relay.hangUp();
    const told = performance.now();
    if (!await endsWithin(tool.seconds, this.#testing)) this.#dismiss(tool.overdue());
    // A tester that was waiting for the solver ends as soon as the solver does.
    if (this.#stoppedInDoubt && performance.now() - told > 1000 * WIND_UP_SECONDS) {
      this.#dismiss("it kept the solver waiting past the time limit");
    }
    const ruling = this.#rule(await this.#testing);
    if (decided) return { run, ruling, outlived: !(ruling.verdict === "AC" && solverMustExit) };
    // Testers often give no verdict on a solver that died in mid-game, and some then read on for ever.
    const fault = this.#stoppedInDoubt ? this.#testerFault : earlierFault;
    const cutShort = !fault && ruling.verdict === "CHECKER-ERROR" && (run.failure || run.stopped);
    return { run, ruling: cutShort ? { verdict: "WA", message: "the solver ended before the tester" } : ruling };
  }

  #rule(printed: ToolOutput | undefined): Ruling {
    const { tool, rule } = this.#tester;
    if (printed && !this.#testerFault) return rule(printed, this.#folder);
    return tool.blamed({ stdout: "", stderr: "" }, this.#testerFault!);
  }

  /** The solver's run as if it had been alone. */
  #executionOf({ run, outlived }: Ending, summary: Summary): Execution {
    const { limits } = this.#options;
    const { solver, tester, heldSeconds } = summary;
    const lifetime = run.seconds - heldSeconds;
    const played = outlived ? solver.seconds + tester.seconds : lifetime;
    const waited = Math.max(solver.seconds, played - tester.seconds);
    // A solver may compute in the tester's turn too, or hold the very processor that the relay is waiting for.
    const computed = run.cpuSeconds === undefined ? waited : run.cpuSeconds - Math.max(0, lifetime - played);
    const seconds = Math.max(waited - solver.delay, Math.min(computed, Math.max(played, waited)));
    const flooded = summary.solverBytes > limits.outputMegabytes * 2 ** 20;
    const stoppedFor = this.#exceeded ?? (flooded ? "output" : undefined);
    return {
      ...run,
      ...(outlived || stoppedFor) && { code: undefined, failure: undefined },
      stdout: summary.said,
      seconds,
      exceeded: stoppedFor ?? run.exceeded ?? (seconds > limits.seconds ? "time" : undefined),
      stopped: run.stopped || stoppedFor !== undefined,
    };
  }

  async #runTester(): Promise<ToolOutput | undefined> {
    const { tool, args, values, stdin } = this.#tester;
    const { proxy } = this.#relay;
    const command = tool.command({ usual: args(["sh", proxy]), values: { ...values, solver: proxy } });
    const argv = this.#relay.testerArgv(tool.key, command);
    // A tester may repeat all that the solver says.
    const outputMegabytes = this.#options.limits.outputMegabytes + MAX_FILE_MEGABYTES;
    try {
      return tool.outputOf(
        await execute({
          program: { argv, folder: this.#folder, environment: { NO_COLOR: "1" } },
          input: stdin,
          limits: { ...NO_LIMITS, outputMegabytes },
          signal: AbortSignal.any([this.#dismissal.signal, this.#options.signal ?? []].flat()),
        }),
      );
    } catch (error) {
      if (this.#options.signal?.aborted || !this.#dismissal.signal.aborted) throw error;
    }
  }

  async #runSolver(): Promise<Execution> {
    const { program, limits, signal } = this.#options;
    const run = execute({
      ...this.#options,
      program: { ...program, argv: this.#relay.solverArgv(program.argv) },
      input: "",
      limits: { ...limits, seconds: Infinity },
      signal: AbortSignal.any([this.#abandonment.signal, signal ?? []].flat()),
    });
    this.#solverPid = await Promise.race([this.#relay.solverPid, run.then(() => undefined)]);
    return await run.finally(() => this.#solverPid = undefined);
  }

  #watch(status: Status): void {
    this.#status = status;
    const { tool } = this.#tester;
    const { limits } = this.#options;
    if (status.testerBytes > MAX_TESTER_BYTES) this.#dismiss("it printed without end");
    if (this.#solverPid === undefined || this.#exceeded) return;
    if (ownSeconds(status.tester) > tool.seconds) this.#dismiss(tool.overdue());
    this.#deadlock.look(this.#solverPid, status);
    const doubt = status.solverOwesReply || status.testerHungUp ? 0 : DOUBT_SECONDS;
    if (status.solverBytes > limits.outputMegabytes * 2 ** 20) this.#exceeded = "output";
    else if (ownSeconds(status.solver) + Math.max(0, status.silence - doubt) > limits.seconds * (1 + OVERTIME_SHARE)) {
      this.#exceeded = "time";
      this.#stoppedInDoubt = doubt > 0;
    }
    if (this.#exceeded) this.#killSolver();
  }

  #dismiss(fault: string): void {
    this.#testerFault ??= fault;
    this.#dismissal.abort();
  }

  /** Ends the solver's first process; `execute` then ends the rest. */
  #killSolver(): void {
    ignoringErrors(() => this.#solverPid && process.kill(this.#solverPid, "SIGKILL"));
  }

  async [Symbol.asyncDispose](): Promise<void> {
    this.#dismissal.abort();
    this.#abandonment.abort();
    await Promise.allSettled([this.#solving, this.#testing]);
  }
}

/** A tester's solver is started through `sh` and named pipes. */
export function requirePosix(): void {
  if (Deno.build.os === "windows") throw new UsageError("a tester that starts the solver needs Linux, macOS or WSL");
}

/** Runs a solver under a tester, to the end of both. */
export async function interact(tester: Tester, options: ExecuteOptions): Promise<InteractionResult> {
  requirePosix();
  using folder = tempFolder(tester.files);
  await using relay = await Relay.open({
    folder: folder.path,
    maxSolverBytes: options.limits.outputMegabytes * 2 ** 20,
    maxTesterBytes: MAX_TESTER_BYTES,
    maxTranscriptBytes: MAX_FILE_BYTES,
    lingerSeconds: tester.solverMustExit ? 0 : LINGER_SECONDS,
  });
  await using interaction = new Interaction(tester, options, folder.path, relay);
  return await interaction.run();
}

/** Scores a saved answer by saying it to the tester again, which works because the tester's side repeats too. */
export async function replayInteraction(tester: Tester, answer: string, signal?: AbortSignal): Promise<Ruling> {
  using folder = tempFolder({ answer: answer.replace(/\n?$/, "\n") });
  const program = { argv: ["cat", "answer"], folder: folder.path };
  return (await interact(tester, { program, input: "", limits: NO_LIMITS, signal })).ruling;
}

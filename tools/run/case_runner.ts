import { availableParallelism } from "node:os";
import { UsageError } from "../base/errors.ts";
import { note } from "../base/terminal.ts";
import type { Case } from "../problem/problem.ts";
import { execute, NO_LIMITS, type Program } from "../process/execute.ts";
import { repeatIfSuspended } from "../process/suspension.ts";
import { inheritedSettings } from "../solver/environment.ts";
import { Learner, placeIn, type Reporting } from "../solver/learning.ts";
import { withEnvironment } from "../solver/program.ts";
import { SnapshotCopy } from "../solver/snapshot/copy.ts";
import { programIn, type SolverCommand } from "../solver/snapshot/snapshot.ts";
import type { HostPool } from "./hosts.ts";
import { type Outcome, runCase } from "./judge_case.ts";
import type { RunSpec } from "./spec.ts";

/** Where to run cases. */
export interface HostOptions {
  /** Lists other machines to use in place of this one. */
  hostsFile?: string;
  /** Cases at once, on each machine. Default: one per core. */
  jobs?: number;
}

/** Runs the cases of some runs, here or on other machines. */
export interface CaseRunner extends Pick<HostPool, "jobs" | "slots">, AsyncDisposable {
  signal: AbortSignal;
  /** If one of the compiler's guesses fails, the solver is built again, and the case is run again. */
  judge(spec: RunSpec, testCase: Case): Promise<Outcome>;
  /** `spec` with its solver as it is now built. */
  latest(spec: RunSpec): RunSpec;
}

/** Some solvers, ready to run. */
interface Installation {
  copy: SnapshotCopy;
  hosts: HostPool;
}

async function thisMachine(specs: RunSpec[], copy: SnapshotCopy, jobs: number, signal: AbortSignal): Promise<HostPool> {
  const programs = new Map<SolverCommand, Program>();
  for (const spec of specs) {
    const { program, warmUp } = programIn(spec, copy.root);
    const warmed = warmUp && await execute({ program: warmUp, input: "", limits: NO_LIMITS, signal });
    // The cases will fail too, but their rows have no room for the file and line.
    if (warmed?.failure) note(copy.unmasked(warmed.stderr).trimEnd());
    programs.set(spec.command, program);
  }
  return { jobs, slots: jobs, programs, execute, [Symbol.asyncDispose]: () => Promise.resolve() };
}

async function otherMachines(
  specs: RunSpec[],
  copy: SnapshotCopy,
  { hostsFile, jobs }: HostOptions,
  signal: AbortSignal,
): Promise<HostPool> {
  const conducted = specs.find(({ problem }) => problem.referee.conduct);
  if (conducted) {
    throw new UsageError(`--hosts cannot run ${conducted.problem.name}: its tester starts the solver itself`);
  }
  // Named by URL so that the bundler stays out of the start-up of a local run.
  const remote: typeof import("./remote/host_pool.ts") = await import(import.meta.resolve("./remote/host_pool.ts"));
  return await remote.openHosts(hostsFile!, specs, { copy, jobs, signal });
}

/** The lines of a program's stderr that are reports of a failed guess, and the rest. */
function splitReports(stderr: string, guesses: Record<string, string[]>): [reports: string, rest: string] {
  const { reports = [], rest = [] } = Object.groupBy(
    stderr.split(/(?<=\n)/),
    (line) => line.endsWith(": \n") && Object.hasOwn(guesses, placeIn(line)) ? "reports" : "rest",
  );
  return [reports.join(""), rest.join("")];
}

/** Writes out the snapshots of some runs' solvers, and sends them to any other machines. */
export async function openCaseRunner(specs: RunSpec[], options: HostOptions, signal: AbortSignal): Promise<CaseRunner> {
  const kept = new AsyncDisposableStack();
  const install = async (specs: RunSpec[]): Promise<Installation> => {
    await using resources = new AsyncDisposableStack();
    const copy = resources.use(SnapshotCopy.of(specs));
    const hosts = resources.use(
      await (options.hostsFile
        ? otherMachines(specs, copy, options, signal)
        : thisMachine(specs, copy, options.jobs ?? availableParallelism(), signal)),
    );
    kept.use(resources.move());
    return { copy, hosts };
  };
  const first = await install(specs);
  const installations = new Map(specs.map(({ command }) => [command, Promise.resolve(first)]));
  const learners = new Map(specs.flatMap(({ built }) => built ? [[built, new Learner(built)]] : []));
  // A resumed run must not pick up settings that have been exported since it began.
  const unset = Object.fromEntries(Object.keys(inheritedSettings()).map((name) => [name, ""]));

  function latest(spec: RunSpec): RunSpec {
    const { command, files } = learners.get(spec.built!)?.build ?? spec;
    return { ...spec, command, files };
  }

  async function judgeOnce(spec: RunSpec, testCase: Case, more: Record<string, string> = {}): Promise<Outcome> {
    signal.throwIfAborted();
    const { command, environment, limits } = spec;
    if (!installations.has(command)) installations.set(command, install([spec]));
    const { copy, hosts } = await installations.get(command)!;
    const variables = { ...unset, PODIUM_PROGRESS: "1", ...environment, ...more };
    const program = withEnvironment(hosts.programs.get(command)!, variables);
    const run = (): Promise<Outcome> =>
      runCase(testCase, { program, limits, signal }, async (options) => {
        const execution = await hosts.execute(options);
        return { ...execution, stderr: copy.unmasked(execution.stderr) };
      });
    const caseRules = testCase.path && testCase.problem.referee.caseFingerprint?.(testCase.path);
    // A host keeps its own time.
    const outcome = await (options.hostsFile ? run() : repeatIfSuspended(run));
    // A tester starts the solver without the executor above.
    outcome.result.message = copy.unmasked(outcome.result.message);
    if (outcome.execution) outcome.execution.stderr = copy.unmasked(outcome.execution.stderr);
    return { ...outcome, caseRules };
  }

  /** A host cannot write to a file of this machine, so it reports among what it prints. */
  async function judgeOnHost(spec: RunSpec, testCase: Case, { add }: Reporting): Promise<Outcome> {
    const outcome = await judgeOnce(spec, testCase, { PODIUM_GUESSES: "/dev/stderr" });
    if (!outcome.execution) return outcome;
    const [reports, stderr] = splitReports(outcome.execution.stderr, learners.get(spec.built!)!.build.guesses);
    add(reports);
    return { ...outcome, execution: { ...outcome.execution, stderr } };
  }

  return {
    jobs: first.hosts.jobs,
    slots: first.hosts.slots,
    signal,
    latest,
    judge: (spec, testCase) =>
      learners.get(spec.built!)?.run(
        (_, reporting) =>
          options.hostsFile
            ? judgeOnHost(latest(spec), testCase, reporting)
            : judgeOnce(latest(spec), testCase, reporting.environment),
        signal,
      ) ?? judgeOnce(spec, testCase),
    [Symbol.asyncDispose]: () => kept.disposeAsync(),
  };
}

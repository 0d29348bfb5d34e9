/** A bundle that is to be checked, and running it as its judge would. */
import { interruption } from "../base/interrupt.ts";
import { quotedLines } from "../base/words.ts";
import type { LoadedProblem } from "../problem/problem.ts";
import type { Execution, Limits, Program } from "../process/execute.ts";
import { plainLines } from "../process/stderr_lines.ts";
import { repeatIfSuspended } from "../process/suspension.ts";
import { environmentFor } from "../solver/environment.ts";
import { withEnvironment } from "../solver/program.ts";
import type { CheckInput, CheckOutput } from "./check_inputs.ts";
import type { Bundle } from "./make.ts";
import type { Runner } from "./runners.ts";
import type { Target } from "./targets.ts";

/** Enough for a search to get past its first answer, where a fault of the build would show. */
const CHECK_WORK = 150;
/** These only end a program that runs away. */
const LIMITS = { seconds: 60, megabytes: 4096, outputMegabytes: 64, stackMegabytes: 1024 };
const QUOTED_STDERR_LINES = 8;

/** A bundle, and what it was made from. */
export interface Candidate extends Pick<Bundle, "code" | "paths" | "packages" | "checkedCode" | "entry"> {
  target: Target;
  baked: Record<string, string>;
  /** The names of the parameters among `baked`. */
  parameters: string[];
  /** The problem's limits, if they are known. */
  limits?: LoadedProblem["limits"];
  /** The variables that have it report a failed guess. */
  reporting?: Record<string, string>;
}

/** How a run failed, with the end of its stderr. */
export function trouble({ exceeded, failure, stderr, megabytes }: Execution): string | undefined {
  const excess = exceeded === "memory"
    ? `the memory limit, with ${Math.ceil(megabytes)} MB`
    : `the check's ${exceeded} limit`;
  const what = exceeded ? `it passed ${excess}` : failure;
  const lines = plainLines(stderr).filter((line) => !/^\s+at /.test(line));
  return what && what + quotedLines(lines.slice(-QUOTED_STDERR_LINES));
}

/** The budget under which the source and the bundle are compared. */
export function workOf({ baked }: Candidate): string {
  return `${Math.min(Number(baked.WORK ?? CHECK_WORK), CHECK_WORK)}`;
}

/** Runs any program on an input, with `PODIUM_*` settings. */
export function run(
  input: CheckInput,
  program: Program,
  settings: Record<string, string>,
  limits: Limits = LIMITS,
  carriageReturns = false,
): Promise<CheckOutput> {
  const options = { program: withEnvironment(program, environmentFor(settings)), limits, signal: interruption() };
  return repeatIfSuspended(() => input.run(options, carriageReturns));
}

/** Runs a bundle with its judge's line ends, stack and memory. `work` is all that it is given: the rest is baked in. */
export function runAsJudge(
  { target, baked, reporting = {}, limits: { megabytes } = LIMITS }: Candidate,
  input: CheckInput,
  { program }: Runner,
  work: string,
  seconds = LIMITS.seconds,
): Promise<CheckOutput> {
  // A bundle makes its own stack under Node alone, and Deno takes Node's place where there is none.
  const stackMegabytes = target.smallStack && program.argv[0] !== Deno.execPath() ? 0 : megabytes;
  const wrapper = target.limitsAddressSpace && Deno.build.os === "linux"
    ? ["sh", "-c", `ulimit -v ${Math.ceil(1024 * megabytes)}; exec "$@"`, "sh"]
    : [];
  // An empty variable counts as not set.
  const unset = Object.fromEntries([...Object.keys(baked), "TIME"].map((name) => [name, ""]));
  return run(
    input,
    withEnvironment({ ...program, argv: [...wrapper, ...program.argv] }, reporting),
    { ...unset, WORK: work },
    { ...LIMITS, seconds, megabytes, stackMegabytes },
    target.carriageReturns,
  );
}

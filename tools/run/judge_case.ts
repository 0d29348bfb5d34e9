import { Fault } from "../../lib/rules/fault.ts";
import { UsageError } from "../base/errors.ts";
import { kindOf, MAX_FILE_BYTES, tooLarge } from "../base/files.ts";
import { shown } from "../base/places.ts";
import { decodeText, describeFault, readText } from "../base/text.ts";
import { inputOf } from "../problem/cases.ts";
import { isPipe } from "../problem/paths.ts";
import type { Case, Facts, Ruling } from "../problem/problem.ts";
import type { CaseResult, Verdict } from "../problem/result.ts";
import { execute, type ExecuteOptions, type Execution, type Limits } from "../process/execute.ts";
import { dataIn, plainLines } from "../process/stderr_lines.ts";

/** A result with the bulky things behind it, which a caller should not hold on to. */
export interface Outcome {
  result: CaseResult;
  /** Absent if it could not be read. */
  input?: string;
  execution?: Execution;
  transcript?: string;
  /** The referee's `caseFingerprint` as the case began, if it is to be stored. */
  caseRules?: string;
}

/** A way to run a program: here, or on another machine. */
export type Executor = (options: ExecuteOptions) => Promise<Execution>;

/** An input that has passed the rules. */
export interface Opened extends Facts {
  testCase: Case;
  input: string;
}

const MESSAGE_CHARACTERS = 300;
/** How runtimes announce a crash. Some also echo the source line, which may well hold the word "Error". */
const CRASH_LINE = /^([\w.]*(error|exception)|fatal|thread .* panicked)\b|assertion .* failed/i;

function resultOf(testCase: Case, verdict: Verdict, message: string, facts?: Facts): CaseResult {
  const rest = {
    seconds: null,
    cpuSeconds: null,
    reportedSeconds: null,
    message,
    megabytes: null,
    bound: facts?.bound ?? null,
    features: facts?.features ?? {},
  };
  return { problem: testCase.problem.name, name: testCase.name, verdict, score: null, ...rest };
}

/** Reads and checks a case, and goes on with `next` unless it is bad. */
async function opening(
  testCase: Case,
  signal: AbortSignal | undefined,
  next: (opened: Opened) => Promise<Outcome>,
): Promise<Outcome> {
  let input: string | undefined;
  let facts: Facts;
  try {
    input = await inputOf(testCase, signal);
    if (testCase.path) testCase.problem.referee.requireCase?.(testCase.path);
    await testCase.problem.referee.validate?.(input, signal);
    facts = await testCase.problem.referee.inspect(input, signal);
  } catch (error) {
    const bad = (message: string): Outcome => ({ result: resultOf(testCase, "BAD-CASE", message), input });
    if (error instanceof Fault) return bad(describeFault(testCase.path ?? `seed ${testCase.seed}`, error));
    if (!(error instanceof UsageError)) throw error;
    if (input === undefined && testCase.path) return bad(error.message);
    return { result: resultOf(testCase, "CHECKER-ERROR", error.message), input };
  }
  return await next({ testCase, input, ...facts });
}

/** `answerName` is what a message calls the answer. */
function ruled(opened: Opened, ruling: Ruling, answerName: string): CaseResult {
  const { testCase } = opened;
  if (ruling.verdict === "AC") {
    return { ...resultOf(testCase, "AC", ruling.message ?? "", opened), score: ruling.score };
  }
  const message = ruling.verdict === "WA"
    ? describeFault(answerName, new Fault(ruling.message, ruling.line))
    : ruling.message;
  return resultOf(testCase, ruling.verdict, message, opened);
}

/** Scores the answer saved beside a case. */
export function replayCase(testCase: Case, signal?: AbortSignal): Promise<Outcome> {
  return opening(testCase, signal, async (opened) => {
    const { input } = opened;
    const path = testCase.problem.referee.answerPath(testCase.path!);
    const without = (verdict: Verdict, message: string): Outcome => ({
      result: resultOf(testCase, verdict, message, opened),
      input,
    });
    if (kindOf(path) !== "file" || isPipe(path)) {
      return without("MISSING", `${shown(path)}: no saved answer; add --solver default or --run CMD to run a program`);
    }
    if (Deno.statSync(path).size > MAX_FILE_BYTES) return without("OLE", tooLarge(shown(path)).message);
    const ruling = await testCase.problem.referee.check(testCase, input, readText(path), signal);
    return { result: ruled(opened, ruling, path), input };
  });
}

/** The line of stderr most likely to explain a crash. */
function stderrTail(stderr: string): string {
  const lines = plainLines(stderr).filter((line) => !/^\s/.test(line));
  const line = lines.findLast((line) => CRASH_LINE.test(line)) ?? lines.at(-1);
  return line ? `: ${line.trim().slice(0, MESSAGE_CHARACTERS)}` : "";
}

/** The verdict on a run that broke a limit or crashed. */
function failureOf(execution: Execution, limits: Limits): [Verdict, string] | undefined {
  const { exceeded, seconds, megabytes, failure } = execution;
  if (exceeded === "output") return ["OLE", `printed more than the limit of ${limits.outputMegabytes} MB`];
  if (exceeded === "memory") return ["MLE", `used ${Math.ceil(megabytes)} MB; the limit is ${limits.megabytes} MB`];
  if (exceeded === "time") {
    const how = execution.stopped ? "stopped after" : "took";
    return ["TLE", `${how} ${seconds.toFixed(2)} s; the limit is ${limits.seconds} s`];
  }
  return failure ? ["RE", failure + stderrTail(execution.stderr)] : undefined;
}

function toMillisecond(seconds?: number): number | null {
  return seconds === undefined ? null : Math.round(seconds * 1000) / 1000;
}

/** Runs a program on an input that has passed the rules, and scores what it prints. */
export async function runOpened(
  opened: Opened,
  options: Omit<ExecuteOptions, "input">,
  executor: Executor = execute,
): Promise<Outcome> {
  const { testCase, input } = opened;
  const { referee } = testCase.problem;
  const conducted = await referee.conduct?.(testCase, { ...options, input });
  const execution = conducted?.execution ?? await executor({ ...options, input });
  // A tester's own failure also cuts the solver short, and must not be blamed on it.
  const failed = conducted?.ruling.verdict === "CHECKER-ERROR" ? undefined : failureOf(execution, options.limits);
  const result = failed ? resultOf(testCase, ...failed, opened) : ruled(
    opened,
    conducted?.ruling ?? await referee.check(testCase, input, decodeText(execution.stdout), options.signal),
    "output",
  );
  if (result.verdict === "TLE" && conducted?.hint) {
    result.message = `${result.message.replace(/\.$/, "")}; ${conducted.hint}`;
  }
  result.seconds = toMillisecond(execution.seconds);
  result.cpuSeconds = toMillisecond(execution.cpuSeconds);
  result.reportedSeconds = toMillisecond(conducted?.reportedSeconds);
  result.megabytes = Math.round(execution.megabytes * 10) / 10;
  result.features = { ...dataIn(execution.stderr), ...conducted?.features, ...result.features };
  return { result, input, execution, transcript: conducted?.transcript };
}

/** Runs a program on a case and scores what it prints. */
export function runCase(testCase: Case, options: Omit<ExecuteOptions, "input">, executor?: Executor): Promise<Outcome> {
  return opening(testCase, options.signal, (opened) => runOpened(opened, options, executor));
}

/** Searches generated inputs for one that a solution fails on, and then for a smaller one. */
import { join } from "@std/path";
import { digest } from "../base/digest.ts";
import { UsageError } from "../base/errors.ts";
import { MAX_FILE_MEGABYTES, writeWhole } from "../base/files.ts";
import { tempFolder } from "../base/temp_folder.ts";
import { decodeText } from "../base/text.ts";
import { printable, quotedLines } from "../base/words.ts";
import type { Case } from "../problem/problem.ts";
import { execute, type Execution, type Program } from "../process/execute.ts";
import { plainLines } from "../process/stderr_lines.ts";
import { repeatIfSuspended } from "../process/suspension.ts";
import { type Outcome, runCase } from "../run/judge_case.ts";
import type { Solver } from "../solver/program.ts";
import type { Helper } from "./programs.ts";
import { examine, type Failure } from "./failure.ts";
import { growingSizes, shrinkingSizes } from "./sizes.ts";
import { limitsOf, type Solution } from "./solution.ts";

/** The generator and the brute force each get this many times the solution's time limit. */
const HELPER_SLOWNESS = 5;
/** The search for a smaller failure ends after this many tests in a row without one; fewer if the size is small. */
const PATIENCE = 200;
const PATIENCE_PER_SIZE = 30;
const SHRINKING_SECONDS = 15;
const MOST_KEPT = 8;
const QUOTED_LINES = 8;

/** What to test, and for how long. */
export interface StressOptions {
  solution: Solution;
  solver: Solver;
  generator: Helper;
  brute?: Helper;
  /** The first seed. Each test takes the next. */
  seed: number;
  count: number;
  seconds: number;
  maxSize: number;
  jobs: number;
  /** Ends the search early. What it has found is still returned. */
  signal: AbortSignal;
  onProgress(tally: Tally): void;
}

/** The generator's arguments. */
interface Test {
  seed: number;
  size: number;
}

/** A test that the solution failed. */
export interface Counterexample extends Test {
  input: string;
  /** The brute force's output. */
  expected?: string;
  testCase: Case;
  outcome: Outcome;
}

/** How far the search has come. */
export interface Tally {
  tests: number;
  /** How many of the tests made an input that an earlier one had made. */
  repeats: number;
  /** The largest size that has passed. */
  largest: number;
  /** The smallest size at which the brute force ran out of time. */
  tooSlowAt?: number;
  first?: Counterexample;
  smallest?: Counterexample;
  /** The tests of the largest sizes that have passed. */
  kept: (Test & { input: string })[];
}

/** Inputs are ordered by their number of tokens, and then by their length. */
function isSmaller(input: string, than: string): boolean {
  const tokens = (text: string): number => text.split(/\s+/).length;
  return (tokens(input) - tokens(than) || input.length - than.length) < 0;
}

function helperError(helper: string, { seed, size }: Test, what: string, stderr = "", input = ""): UsageError {
  const said = quotedLines(
    plainLines(stderr).filter((line) => !/^\s+at .*\b(ext|node):/.test(line)).slice(-QUOTED_LINES),
  );
  const given = input && `\nThe input${input.split("\n").length > QUOTED_LINES + 1 ? " begins" : ""}:`;
  const start = quotedLines(input ? input.trimEnd().split("\n", QUOTED_LINES) : []);
  return new UsageError(`the ${helper} fails on seed ${seed}, size ${size}: ${printable(what)}${said}${given}${start}`);
}

function troubleWith({ exceeded, failure }: Execution): string | undefined {
  return exceeded ? `it passed its ${exceeded} limit` : failure;
}

class Search {
  readonly tally: Tally = { tests: 0, repeats: 0, largest: 0, kept: [] };
  readonly #options: StressOptions;
  readonly #folder: string;
  readonly #seen = new Set<string>();
  #nextSeed: number;

  constructor(options: StressOptions, folder: string) {
    this.#options = options;
    this.#folder = folder;
    this.#nextSeed = options.seed;
  }

  /** Runs tests in batches, so that the outcome does not depend on which job ends first. */
  async run(sizes: Generator<number, never>, left: () => number, signal: AbortSignal): Promise<void> {
    const { tally } = this;
    while (left() > 0 && !signal.aborted) {
      const length = Math.min(this.#options.jobs, left());
      const tests = Array.from({ length }, () => ({ seed: this.#nextSeed++, size: sizes.next().value }));
      const settled = await Promise.allSettled(tests.map((test, job) => this.#test(test, job, signal)));
      for (const one of settled) {
        if (one.status === "rejected") {
          if (signal.aborted || tally.first) continue;
          throw one.reason;
        }
        tally.tests++;
        const failed = one.value && await this.#confirmed(one.value, length > 1, signal);
        if (!failed) continue;
        tally.first ??= failed;
        if (!tally.smallest || isSmaller(failed.input, tally.smallest.input)) tally.smallest = failed;
      }
      this.#options.onProgress(tally);
    }
  }

  #runHelper(program: Program, input: string, signal: AbortSignal): Promise<Execution> {
    const { seconds, megabytes } = this.#options.solution.problem.limits;
    const limits = {
      seconds: Math.max(HELPER_SLOWNESS * seconds, HELPER_SLOWNESS),
      megabytes: HELPER_SLOWNESS * Math.max(megabytes, 256),
      outputMegabytes: MAX_FILE_MEGABYTES,
    };
    return repeatIfSuspended(() => execute({ program, input, limits, signal }));
  }

  async #test(test: Test, job: number, signal: AbortSignal): Promise<Counterexample | undefined> {
    const { generator, brute, solution: { problem } } = this.#options;
    const { tally } = this;
    const made = await this.#runHelper(generator(test.seed, test.size), "", signal);
    const input = decodeText(made.stdout);
    const trouble = troubleWith(made) ?? (input.trim() ? undefined : "it printed nothing");
    if (trouble) throw helperError("generator", test, trouble, made.stderr);
    if (this.#seen.has(digest(input))) return void tally.repeats++;
    this.#seen.add(digest(input));
    if (tally.smallest && !isSmaller(input, tally.smallest.input)) return;

    const solved = brute && await this.#runHelper(brute(), input, signal);
    const isTooSlow = solved?.stopped && solved.exceeded === "time";
    if (isTooSlow && test.size === 1) throw helperError("brute force", test, troubleWith(solved)!, "", input);
    if (isTooSlow) tally.tooSlowAt = Math.min(test.size, tally.tooSlowAt ?? Infinity);
    else if (solved?.stopped || solved?.failure) {
      throw helperError("brute force", test, troubleWith(solved)!, solved.stderr, input);
    }
    const expected = solved && !isTooSlow ? decodeText(solved.stdout) : undefined;
    const testCase = { problem, name: `seed ${test.seed}`, path: join(this.#folder, `${job}.in`) };
    const outcome = await this.#judge({ ...test, input, expected, testCase }, signal);
    if (outcome) return { ...test, input, expected, testCase, outcome };
    tally.kept = [...tally.kept, { ...test, input }].sort((a, b) => b.size - a.size || a.seed - b.seed).slice(
      0,
      MOST_KEPT,
    );
    if (!isTooSlow) tally.largest = Math.max(tally.largest, test.size);
  }

  /** The solution's outcome, if it is at fault. */
  async #judge(test: Omit<Counterexample, "outcome">, signal: AbortSignal): Promise<Outcome | undefined> {
    const { solution, solver, brute } = this.#options;
    const { input, expected, testCase } = test;
    const { jury, check } = solution.problem.referee;
    const save = (answer: string): void => writeWhole(testCase.path!.replace(/in$/, "out"), answer);
    writeWhole(testCase.path!, input);
    save(expected ?? "");
    const options = { limits: limitsOf(solution), signal };
    const outcome = await solver(
      (program) => repeatIfSuspended(() => runCase(testCase, { ...options, program })),
      signal,
    );
    const { verdict, message } = outcome.result;
    if (verdict === "AC") return undefined;
    if (verdict === "BAD-CASE") throw helperError("generator", test, message.replace(/^.*?\.in:\s*/, ""), "", input);
    if (jury && expected === undefined && outcome.execution && (verdict === "WA" || verdict === "CHECKER-ERROR")) {
      if (jury.matches || brute) return undefined;
      // A checker that changes its mind when the jury has the same answer cannot do without the jury's.
      const output = decodeText(outcome.execution.stdout);
      save(output);
      if ((await check(testCase, input, output, signal)).verdict === "AC") {
        throw new UsageError("the checker reads the jury's answer, so --brute is needed to make one");
      }
    }
    if (verdict === "CHECKER-ERROR") throw helperError("checker", test, message, "", input);
    return outcome;
  }

  /** A solution that is late beside other jobs is run again alone. */
  async #confirmed(
    failed: Counterexample,
    inCompany: boolean,
    signal: AbortSignal,
  ): Promise<Counterexample | undefined> {
    if (!inCompany || failed.outcome.result.verdict !== "TLE") return failed;
    const { smallest } = this.tally;
    if (smallest && !isSmaller(failed.input, smallest.input)) return undefined;
    const outcome = await this.#judge(failed, signal).catch((error) =>
      signal.aborted ? undefined : Promise.reject(error)
    );
    return outcome && { ...failed, outcome };
  }
}

/** Runs a stress test. `failure` describes the smallest counterexample, if there is one. */
export async function stress(options: StressOptions): Promise<Tally & { failure?: Failure }> {
  using folder = tempFolder();
  const search = new Search(options, folder.path);
  const { tally } = search;
  const within = (seconds: number, signal: AbortSignal): AbortSignal =>
    Number.isFinite(seconds) ? AbortSignal.any([signal, AbortSignal.timeout(1000 * seconds)]) : signal;
  const signal = within(options.seconds, options.signal);
  // A brute force that was too slow at one size is very slow just below it.
  const largest = (): number => Math.min(options.maxSize, Math.floor((tally.tooSlowAt ?? Infinity) * 0.75));
  await search.run(growingSizes(largest), () => tally.first ? 0 : options.count - tally.tests, signal);
  if (!tally.first) return tally;

  let [best, foundAt] = [tally.smallest!, tally.tests];
  const left = (): number => {
    if (best !== tally.smallest) [best, foundAt] = [tally.smallest!, tally.tests];
    return foundAt + Math.min(PATIENCE, PATIENCE_PER_SIZE * best.size) - tally.tests;
  };
  await search.run(shrinkingSizes(() => tally.smallest!.size), left, within(SHRINKING_SECONDS, signal));
  const { testCase, input, outcome, expected } = tally.smallest!;
  // Later tests have used its file.
  writeWhole(testCase.path!, input);
  // Not the user's signal: a failure is shown even after Ctrl-C.
  const failure = await examine(options.solution, testCase, outcome, new AbortController().signal);
  return { ...tally, failure: { ...failure, expected: outcome.result.verdict === "WA" ? expected : undefined } };
}

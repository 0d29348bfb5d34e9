/** Scores stored answers again, when the rules that scored them have changed. */
import { availableParallelism } from "node:os";
import { setImmediate } from "node:timers/promises";
import { Fault } from "../../lib/rules/fault.ts";
import { UsageError } from "../base/errors.ts";
import { interruption } from "../base/interrupt.ts";
import { hideProgress, note, showProgress } from "../base/terminal.ts";
import { describeFault } from "../base/text.ts";
import { counted } from "../base/words.ts";
import type { Case, LoadedProblem } from "../problem/problem.ts";
import { counts, type Verdict } from "../problem/result.ts";
import { holdsInput } from "./case_rules.ts";
import { inputHash } from "./input_hash.ts";
import type { PlannedCase } from "./plan.ts";
import type { Run, Store } from "./store.ts";
import { markRescored, putRescored, type Rescored, sealRun } from "./writes.ts";

/** Verdicts that the solver earned before the rules had a say. */
const FINAL_VERDICTS = "('TLE', 'MLE', 'OLE', 'RE')";
/** After this many checks in a row have failed slowly, the rules are taken to hang, and the rest are not tried. */
const MAX_HANGS = 2;
const HANG_SECONDS = 1;
const GIVEN_UP = Symbol("the rules hang");

/** A stored case to score again. */
interface Pending {
  run: Run;
  position: number;
  name: string;
  verdict: Verdict;
  variant: string | null;
  planned?: PlannedCase;
}

/** Why an answer could not be scored. `broke` if the rules crashed or hung on it. */
interface Unscored {
  reason: string;
  broke?: boolean;
}

function pendingIn(store: Store, run: Run, rules: string, all: boolean): Pending[] {
  store.all(
    `UPDATE results SET rules = ? WHERE run = ? AND rules != ? AND verdict IN ${FINAL_VERDICTS}`,
    rules,
    run.id,
    rules,
  );
  const rows = store.all<Omit<Pending, "run">>(
    `SELECT position, name, verdict, variant FROM results JOIN outputs USING (run, position)
     JOIN inputs ON inputs.id = input WHERE run = ? AND (? OR rules != ?) AND verdict NOT IN ${FINAL_VERDICTS}`,
    run.id,
    +all,
    rules,
  );
  const plan = rows.length > 0 ? store.plan(run) : undefined;
  return rows.map((row) => ({ ...row, run, planned: plan?.cases[row.position] }));
}

/** The case, with its file if that still holds the same input: the expected output lies beside it. */
function caseOf(problem: LoadedProblem, { name, planned }: Pending, input: string): Case {
  const path = planned?.path;
  const isSame = path && holdsInput(path, inputHash(input));
  return { problem, name, seed: planned?.seed, family: planned?.family, path: isSame ? path : undefined };
}

/** What the rules now say of an answer, or why they cannot say. */
async function scoreAgain(
  store: Store,
  problem: LoadedProblem,
  one: Pending,
  signal: AbortSignal,
): Promise<Rescored | Unscored> {
  const { referee } = problem;
  const { input = "", answer = "" } = store.texts(one.run, one.position);
  // An answer to a tester is what the solver said to that tester, up to where it was cut off.
  if (referee.conduct && !counts(one.verdict)) return { reason: "the tester failed before the answer was whole" };
  try {
    const facts = await referee.inspect(input, signal);
    const ruling = await referee.check(caseOf(problem, one, input), input, answer, signal);
    if (ruling.verdict === "AC") return { ...facts, ...ruling, message: ruling.message ?? "" };
    if (ruling.verdict !== "WA") return { reason: ruling.message, broke: ruling.verdict === "CHECKER-ERROR" };
    if (referee.conduct && one.verdict === "AC") {
      return { reason: `the new tester refuses what was said to the old: ${ruling.message}` };
    }
    const message = describeFault("output", new Fault(ruling.message, ruling.line));
    return { ...facts, verdict: "WA", score: null, message };
  } catch (error) {
    if (error instanceof Fault) return { reason: describeFault("input", error) };
    if (error instanceof UsageError) return { reason: error.message, broke: true };
    throw error;
  }
}

/** Scores and stores each, several at once. Returns how many it could, and the first reason why it could not. */
async function scoreAll(
  store: Store,
  problem: LoadedProblem,
  pending: Pending[],
): Promise<{ scored: number; reason?: string }> {
  const stop = new AbortController();
  const signal = AbortSignal.any([interruption(), stop.signal]);
  const queue = pending.values();
  let [tried, scored, hangs] = [0, 0, 0];
  let reason: string | undefined;

  async function work(): Promise<void> {
    for (const one of queue) {
      signal.throwIfAborted();
      showProgress(tried / pending.length, `scoring again: ${tried}/${pending.length}`);
      const start = performance.now();
      const outcome = await scoreAgain(store, problem, one, signal);
      tried++;
      if ("reason" in outcome) {
        reason ??= `run ${one.run.id}, ${one.name}: ${outcome.reason}`;
        const hung = outcome.broke && performance.now() - start > 1000 * HANG_SECONDS;
        if (hung && ++hangs >= MAX_HANGS) stop.abort(GIVEN_UP);
      } else {
        putRescored(store, one.run, one.position, problem.fingerprint(), outcome);
        scored++;
        hangs = 0;
      }
      // A check that needs no other process would otherwise leave signals no turn.
      await setImmediate();
    }
  }

  const workers = Array.from({ length: availableParallelism() }, () => work().catch((error) => stop.abort(error)));
  await Promise.all(workers);
  hideProgress();
  interruption().throwIfAborted();
  if (stop.signal.reason !== GIVEN_UP) stop.signal.throwIfAborted();
  return { scored, reason };
}

/**
 * Scores the answers of some runs that other rules scored, or `all` of them. Each is stored as it is done. One that
 * cannot be scored keeps its old result, which counts again if its rules come back. Returns how many wait for the
 * tester's arguments to be what they were.
 */
export async function rescore(store: Store, problem: LoadedProblem, runs: Run[], all = false): Promise<number> {
  const rules = problem.fingerprint();
  const found = runs.toReversed().flatMap((run) => pendingIn(store, run, rules, all));
  const byVariant = Map.groupBy(found, ({ variant }) => variant === (problem.referee.variant ?? ""));
  const pending = byVariant.get(true) ?? [];
  if (pending.length > 0) {
    const why = all ? "" : `the rules of ${problem.name} have changed; `;
    note(`${why}scoring ${counted(pending.length, "stored answer")} again`);
    const { scored, reason } = await scoreAll(store, problem, pending);
    if (scored < pending.length) {
      const left = counted(pending.length - scored, "answer");
      const fate = all ? "" : `, and will count as unjudged; "runs rescore" tries again`;
      note(`warning: ${left} could not be scored again${fate}\n  ${reason}`);
    }
  }
  const waiting = new Set(byVariant.get(false)?.map(({ run }) => run));
  for (const run of runs) {
    if (!waiting.has(run)) markRescored(store, run, rules);
    sealRun(store, run.key);
  }
  return found.length - pending.length;
}

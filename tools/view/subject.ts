/** Finds the answer to show: in files, or in a stored run. */
import { basename, resolve } from "@std/path";
import { type ScoredCase, scoredCases } from "../analysis/relative.ts";
import { UsageError } from "../base/errors.ts";
import { kindOf } from "../base/files.ts";
import { note } from "../base/terminal.ts";
import { blaming, readText } from "../base/text.ts";
import { printable } from "../base/words.ts";
import { withoutProgress } from "../process/stderr_lines.ts";
import { findCases } from "../problem/cases.ts";
import { loadProblem } from "../problem/load.ts";
import type { Case } from "../problem/problem.ts";
import { findCase, labelOf } from "../store/find_runs.ts";
import { problemOf } from "../store/moves.ts";
import type { Run, Store } from "../store/store.ts";
import type { Showing } from "./replay/showing.ts";
import type { Result } from "./report/report.ts";

/** Only the end of a longer stderr goes into a page. */
const MAX_STDERR_CHARACTERS = 20_000;

/** A case with the answer to show. */
export interface Subject {
  testCase: Case;
  showing: Showing;
  /** What a message calls the answer. */
  answerName: string;
}

/** A case file with an answer file: the one named, or else the saved one, or else none. */
export async function subjectInFiles(input: string, answer?: string, problemName?: string): Promise<Subject> {
  if (kindOf(input) !== "file") {
    const found = kindOf(input) ? "is a folder, expected one case, such as 0001.in" : "no such file";
    throw new UsageError(`${input}: ${found}`);
  }
  const [testCase] = await findCases([input], problemName === undefined ? undefined : await loadProblem(problemName));
  const { problem, name } = testCase;
  const text = readText(testCase.path!);
  const facts = await blaming(testCase.path!, () => problem.referee.inspect(text));
  const answerName = resolve(answer ?? problem.referee.answerPath(testCase.path!));
  const showing: Showing = { problem: problem.name, goal: problem.goal, name, ...facts, input: text, source: "" };
  if (answer === undefined && !kindOf(answerName)) return { testCase, showing, answerName };
  return { testCase, showing: { ...showing, answer: readText(answerName), source: basename(answerName) }, answerName };
}

/** The end of a program's stderr. */
export function stderrTail(whole = ""): string {
  const stderr = withoutProgress(whole);
  return stderr.length > MAX_STDERR_CHARACTERS ? `…${stderr.slice(-MAX_STDERR_CHARACTERS)}` : stderr;
}

/** A stored result as a page shows it. One of earlier rules must not pass for a score of today's. */
export function outcomeOf(
  { verdict, score, message, outdated }: ScoredCase,
): Pick<Result, "verdict" | "score" | "message"> {
  if (!outdated) return { verdict, score, message };
  return {
    verdict: "OUTDATED",
    score: null,
    message: `${score ?? verdict} by earlier rules; it could not be scored again`,
  };
}

function worstCase(cases: ScoredCase[]): ScoredCase {
  const worst = cases.reduce((a, b) => (b.relative ?? 1) < (a.relative ?? 1) ? b : a);
  note(`showing ${printable(worst.name)}, which has the lowest relative score; --case picks another`);
  return worst;
}

/** A case of a stored run, by its name or seed; without one, the run's worst. */
export async function subjectInStore(store: Store, run: Run, caseName?: string): Promise<Subject> {
  const problem = await problemOf(run);
  const cases = scoredCases(store, run);
  const source = labelOf(run);
  if (cases.length === 0) throw new UsageError(`${source} has no finished case`);
  const chosen = caseName === undefined ? worstCase(cases) : findCase(cases, caseName);
  const { name, seed, position, features, bound } = chosen;
  const { verdict, score, message } = outcomeOf(chosen);
  const { input, answer, stderr } = store.texts(run, position);
  if (input === undefined || answer === undefined) {
    throw new UsageError(`${source} has no answer for ${name}: ${message || "only its score was imported"}`);
  }
  const about = { problem: problem.name, goal: problem.goal, name, features, bound: bound ?? undefined };
  return {
    testCase: { problem, name, seed: seed ?? undefined },
    showing: {
      ...about,
      input,
      answer,
      source,
      run: { verdict, score: score ?? undefined, message, stderr: stderrTail(stderr) },
    },
    answerName: "output",
  };
}

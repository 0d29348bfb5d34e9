/** Running a solution on a sample, and adding to its samples. */
import { join } from "@std/path";
import { kindOf, MAX_FILE_MEGABYTES, writeWhole } from "../base/files.ts";
import { decodeText, readText } from "../base/text.ts";
import type { Case, Jury } from "../problem/problem.ts";
import type { CaseResult } from "../problem/result.ts";
import type { Limits } from "../process/execute.ts";
import type { Outcome } from "../run/judge_case.ts";
import { crashSite, type Site } from "./crash_site.ts";
import type { Solution } from "./solution.ts";

/** All that there is to show of a sample that was not accepted. */
export interface Failure {
  result: CaseResult;
  solution: string;
  inputPath?: string;
  input?: string;
  output: string;
  expected?: string;
  matches?: Jury["matches"];
  /** What the solution and an interactor said to each other. */
  transcript?: string;
  stderr: string;
  site?: Site;
}

/** The limits that a solution runs under. */
export function limitsOf({ problem }: Solution): Limits {
  return { ...problem.limits, outputMegabytes: MAX_FILE_MEGABYTES };
}

/** Looks into an outcome that is not `AC`. */
export async function examine(
  solution: Solution,
  which: Case,
  { result, input, execution, transcript }: Outcome,
  signal: AbortSignal,
): Promise<Failure> {
  const { jury, conduct } = which.problem.referee;
  const stderr = execution?.stderr ?? "";
  const expected = result.verdict === "WA" ? await jury?.output(which, input!, signal) : undefined;
  const site = result.verdict === "RE"
    ? await crashSite(solution.file, stderr, { input: conduct ? "" : input!, limits: limitsOf(solution), signal })
    : undefined;
  return {
    result,
    solution: solution.file,
    inputPath: which.path,
    input,
    output: execution ? decodeText(execution.stdout) : "",
    expected: typeof expected === "string" ? expected : undefined,
    matches: jury?.matches,
    transcript,
    stderr,
    site,
  };
}

/**
 * Saves a sample as `PREFIX-1.in` and `.out`, under the first free number, unless `folder` has that input already.
 * Returns the path of the input.
 */
export function addSample(folder: string, prefix: string, input: string, output: string | undefined): string {
  const names = kindOf(folder) ? Array.from(Deno.readDirSync(folder), ({ name }) => name) : [];
  const same = names.filter((name) => name.endsWith(".in")).map((name) => join(folder, name))
    .find((path) => kindOf(path) === "file" && readText(path).trimEnd() === input.trimEnd());
  let number = 1;
  while (names.some((name) => name.startsWith(`${prefix}-${number}.`))) number++;
  const path = same ?? join(folder, `${prefix}-${number}.in`);
  if (!same) writeWhole(path, input);
  const answers = [".out", ".ans"].map((ending) => path.replace(/\.in$/, ending));
  if (output !== undefined && !answers.some(kindOf)) writeWhole(answers[0], output);
  return path;
}

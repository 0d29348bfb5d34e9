/** What `try --copy` and `submit` share: the submission that the flags ask for, and the clipboard. */
import { Buffer } from "node:buffer";
import { copyToClipboard } from "../../base/clipboard.ts";
import { note } from "../../base/terminal.ts";
import { kilobytes } from "../../bundle/make.ts";
import { cppTarget, defaultTarget, TARGET_NAMES } from "../../bundle/targets.ts";
import type { Solution } from "../../round/solution.ts";
import { type Submission, submissionOf } from "../../round/submission.ts";
import type { Arguments } from "../arguments.ts";
import { engineFrom } from "../flags/solver.ts";

/** Makes and checks a solution's submission, and prints what the check found. */
export async function submissionFrom(solution: Solution, args: Arguments, signal: AbortSignal): Promise<Submission> {
  const named = args.choice("target", TARGET_NAMES) ?? defaultTarget(solution.problem);
  // What is handed in is what was tried.
  const asCpp = engineFrom(args).engine === "native";
  const options = { target: asCpp ? cppTarget(named) : named, asCpp, minify: args.has("minify") };
  const submission = await submissionOf(solution, options);
  signal.throwIfAborted();
  submission.findings.forEach((line) => note(line));
  return submission;
}

/** Such as `16.1 KB of C++ for codeforces`. */
export function describe({ code, kind }: Pick<Submission, "code" | "kind">): string {
  return `${kilobytes(Buffer.byteLength(code))} of ${kind}`;
}

/** Puts a submission on the clipboard, and says so. */
export async function copy(submission: Pick<Submission, "code" | "kind">): Promise<void> {
  await copyToClipboard(submission.code);
  note(`copied to the clipboard: ${describe(submission)}`);
}

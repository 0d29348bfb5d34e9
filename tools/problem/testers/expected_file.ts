/** The layout of online-judge-tools, in which `x.out` is the jury's output for `x.in` and never a solver's. */
import { basename, dirname, extname, join } from "@std/path";
import { digest } from "../../base/digest.ts";
import { kindOf } from "../../base/files.ts";
import { shown } from "../../base/places.ts";
import { readText } from "../../base/text.ts";
import { inputsUnder, isPipe, usualAnswerPath } from "../paths.ts";
import type { Case, Ruling } from "../problem.ts";

function withEnding(path: string, ending: string): string {
  return path.slice(0, path.length - extname(path).length) + ending;
}

/** Where a solver's own answer is saved. */
export function actualPath(inputPath: string): string {
  return withEnding(inputPath, ".actual");
}

/** The file of the problem's own case with this text, for an input that came on stdin. */
function fileWith(input: string, folder: string): string | undefined {
  return inputsUnder(folder).find((path) => !isPipe(path) && readText(path).trimEnd() === input.trimEnd());
}

/** The ending that is looked for first. A Kattis package has a `.out` only to show it in the statement. */
export type Ending = ".out" | ".ans";

function candidatesFor(path: string, first: Ending): string[] {
  const candidates = [usualAnswerPath(path), withEnding(path, ".ans")];
  if (first === ".ans") candidates.reverse();
  // Library Checker answers `in/x.in` in `out/x.out`.
  if (basename(dirname(path)) === "in") candidates.push(join(path, "../../out", basename(withEnding(path, ".out"))));
  return candidates;
}

function isReadable(path: string): boolean {
  return kindOf(path) === "file" && !isPipe(path);
}

/** The jury's output for a case, or the ruling on a case that has none. */
export function expectedOutput(testCase: Case, input: string, first: Ending = ".out"): string | Ruling {
  const path = testCase.path ?? fileWith(input, testCase.problem.casesFolder);
  if (!path) return { verdict: "BAD-CASE", message: "no case has this input, so the answer could not be checked" };
  const candidates = candidatesFor(path, first);
  const found = candidates.find(isReadable);
  if (found) return readText(found);
  return { verdict: "BAD-CASE", message: `${shown(candidates[0])}: the expected output is missing` };
}

/** The fingerprint of the jury's output for an input file, or "" if it has none. */
export function expectedFingerprint(inputPath: string, first: Ending = ".out"): string {
  const found = candidatesFor(inputPath, first).find(isReadable);
  return found ? digest(Deno.readFileSync(found)).slice(0, 16) : "";
}

/** The text to paste into a judge's form. */
import { basename, extname } from "@std/path";
import { UsageError } from "../base/errors.ts";
import { readText } from "../base/text.ts";
import { checkAndLearn } from "../bundle/check.ts";
import { findCheckInputs } from "../bundle/check_inputs.ts";
import { type BundleOptions, makeBundle } from "../bundle/make.ts";
import { targetOf } from "../bundle/targets.ts";
import { isScript } from "../problem/paths.ts";
import { build } from "../problem/source_files.ts";
import { isProgram } from "./programs.ts";
import type { Solution } from "./solution.ts";

/** Codeforces' numbers for G++20, Node 15.8.0 and the rest. The cph-submit extension translates them for CSES. */
const LANGUAGE_IDS: Record<string, number> = {
  ".cpp": 89,
  ".cc": 89,
  ".cxx": 89,
  ".js": 55,
  ".c": 43,
  ".java": 87,
  ".py": 31,
  ".rb": 67,
  ".rs": 75,
};

/** A submission, what it is, and what there is to say of it. */
export interface Submission {
  code: string;
  kind: string;
  languageId?: number;
  findings: string[];
}

/** The checked bundle of a script, or the source of any other solution. Throws a `Refusal` as `bundle` does. */
export async function submissionOf(
  { file, problem, samples }: Solution,
  options: Omit<BundleOptions, "baked" | "checked">,
): Promise<Submission> {
  if (!isProgram(file)) throw new UsageError(`${basename(file)} is not source code, so a judge would not take it`);
  if (!isScript(file)) {
    const headers = build(file)?.sources.slice(1).map((path) => basename(path)) ?? [];
    const findings = headers.length > 0 ? [`warning: the judge must have ${headers.slice(0, 3).join(", ")}`] : [];
    return { code: readText(file), kind: basename(file), languageId: LANGUAGE_IDS[extname(file)], findings };
  }
  const target = targetOf(options.target, options.asCpp);
  const entry = Deno.realPathSync(file);
  const first = await makeBundle(entry, { ...options, baked: {}, checked: false });
  const inputs = samples.length > 0 ? await findCheckInputs(problem, samples.map(({ path }) => path!)) : [];
  const terms = { target, baked: {}, parameters: [], limits: problem.limits };
  const { bundle, findings } = await checkAndLearn(first, terms, inputs);
  return {
    code: bundle.code,
    kind: `${target.language} for ${options.target}`,
    languageId: LANGUAGE_IDS[target.language === "C++" ? ".cpp" : ".js"],
    findings: [...findings, ...bundle.notes],
  };
}

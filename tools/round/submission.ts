/** The text to paste into a judge's form. */
import { basename } from "@std/path";
import { UsageError } from "../base/errors.ts";
import { readText } from "../base/text.ts";
import { check } from "../bundle/check.ts";
import { findCheckInputs } from "../bundle/check_inputs.ts";
import { makeBundle } from "../bundle/make.ts";
import { type TargetName, targetOf } from "../bundle/targets.ts";
import { isScript } from "../problem/paths.ts";
import { build } from "../problem/source_files.ts";
import { isProgram } from "./programs.ts";
import type { Solution } from "./solution.ts";

/** A submission, what it is, and what there is to say of it. */
export interface Submission {
  code: string;
  kind: string;
  findings: string[];
}

/** The checked bundle of a script, or the source of any other solution. Throws a `Refusal` as `bundle` does. */
export async function submissionOf(
  { file, problem, samples }: Solution,
  name: TargetName,
  asCpp: boolean,
): Promise<Submission> {
  if (!isProgram(file)) throw new UsageError(`${basename(file)} is not source code, so there is nothing to copy`);
  if (!isScript(file)) {
    const headers = build(file)?.sources.slice(1).map((path) => basename(path)) ?? [];
    const findings = headers.length > 0 ? [`warning: the judge must have ${headers.slice(0, 3).join(", ")}`] : [];
    return { code: readText(file), kind: basename(file), findings };
  }
  const target = targetOf(name, asCpp);
  const entry = Deno.realPathSync(file);
  const bundle = await makeBundle(entry, { target: name, asCpp, baked: {}, minify: false, checked: false });
  const inputs = await findCheckInputs(problem, samples.map(({ path }) => path!));
  const findings = await check({ ...bundle, target, entry, baked: {}, parameters: [] }, inputs);
  return { code: bundle.code, kind: `${target.language} for ${name}`, findings: [...bundle.notes ?? [], ...findings] };
}

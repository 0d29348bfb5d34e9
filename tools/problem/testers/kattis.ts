/** The Kattis problem package format. Its output validator is started as `validator input answer feedback/ flags…`. */
import { join } from "@std/path";
import * as v from "valibot";
import { kindOf } from "../../base/files.ts";
import { tempFolder } from "../../base/temp_folder.ts";
import { readText } from "../../base/text.ts";
import type { Referee, Ruling } from "../problem.ts";
import { allowed, badField } from "../schema.ts";
import { COMPARISON_KEYS, comparisonParts } from "./expected.ts";
import { interactorParts } from "./interactor.ts";
import type { Kind } from "./kind.ts";
import { ADVICE, INTERACTOR_ADVICE, PACKAGE_KEYS, packageParts } from "./package.ts";
import { messageFrom, remarksIn, Tool, type ToolOutput } from "./tool.ts";

const ACCEPTED_CODE = 42;
const WRONG_CODE = 43;

function ruling(tool: Tool, printed: ToolOutput, folder: string): Ruling {
  const feedback = (name: string): string => kindOf(join(folder, name)) ? readText(join(folder, name)).trim() : "";
  const said = feedback("judgemessage.txt") || feedback("teammessage.txt") || printed.stderr || printed.stdout;
  // Many validators log the whole game there, and give the reason last.
  const message = messageFrom(remarksIn(said).slice(-2));
  if (printed.code === WRONG_CODE) return { verdict: "WA", message: message || `the ${tool.key} refused it` };
  if (printed.code !== ACCEPTED_CODE) {
    return tool.blamed({ ...printed, stderr: said }, `exit code 0, expected ${ACCEPTED_CODE} or ${WRONG_CODE}`);
  }
  const score = Number(feedback("score.txt") || 1);
  if (Number.isFinite(score)) return { verdict: "AC", score };
  return tool.blamed({ stdout: "", stderr: feedback("score.txt") }, "expected a number in score.txt");
}

const KEYS = {
  ...PACKAGE_KEYS,
  ...COMPARISON_KEYS,
  flags: v.optional(allowed<string[]>("a list of words", (value) => v.is(v.array(v.string()), value))),
};

export const KATTIS: Kind<typeof KEYS> = {
  keys: KEYS,
  seconds: 2,
  goal: "maximize",
  referee(definition, inspect): Referee {
    const { file, values } = definition;
    const checker = Tool.from(definition, "checker", ADVICE);
    const interactor = Tool.from(definition, "interactor", INTERACTOR_ADVICE);
    if (checker && interactor) throw badField(file, "checker", values.checker, "none beside an interactor");
    const { jury, ...parts } = packageParts(definition, [checker, interactor], ACCEPTED_CODE);
    const shared = { ...parts, inspect };
    const args = (folder: string): string[] => [
      ...["input.txt", "answer.txt", "/"].map((name) => join(folder, name)),
      ...values.flags ?? [],
    ];
    if (interactor) {
      const rule = (printed: ToolOutput, folder: string): Ruling => ruling(interactor, printed, folder);
      return { ...shared, ...interactorParts(definition, interactor, jury, { args, rule }) };
    }
    if (!checker) {
      if (values.flags) {
        throw badField(file, "flags", values.flags, '"tolerance" or "ignoreCase", as there is no checker');
      }
      // As the format's default validator compares.
      return { ...shared, ...comparisonParts(file, { compare: "tokens", ignoreCase: true, ...values }, jury.output) };
    }
    return {
      ...shared,
      jury,
      async check(which, input, output, signal): Promise<Ruling> {
        const answer = await jury.output(which, input, signal);
        if (typeof answer !== "string") return answer;
        using folder = tempFolder({ "input.txt": input, "answer.txt": answer });
        return ruling(checker, await checker.run(args(folder.path), folder.path, signal, output), folder.path);
      },
    };
  },
};

/** The Kattis problem package format. Its output validator is started as `validator input answer feedback/ flags…`. */
import { dirname, join } from "@std/path";
import * as v from "valibot";
import { Fault } from "../../../lib/rules/fault.ts";
import { digest } from "../../base/digest.ts";
import { UsageError } from "../../base/errors.ts";
import { kindOf } from "../../base/files.ts";
import { shown } from "../../base/places.ts";
import { tempFolder } from "../../base/temp_folder.ts";
import { readText } from "../../base/text.ts";
import type { Case, Jury, Referee, Ruling } from "../problem.ts";
import { allowed, badField, type Fields } from "../schema.ts";
import { compare, type Comparison, COMPARISON_KEYS, comparisonOf, matches } from "./expected.ts";
import { interactorParts } from "./interactor.ts";
import { type CaseSettings, defaultComparison, KattisPackage } from "./kattis_package.ts";
import type { Definition, Kind } from "./kind.ts";
import { ADVICE, INTERACTOR_ADVICE, PACKAGE_KEYS, packageParts } from "./package.ts";
import { messageFrom, remarksIn, Tool, type ToolOutput } from "./tool.ts";

const ACCEPTED_CODE = 42;
const WRONG_CODE = 43;
const NO_PASSES = "Podium cannot judge a multi-pass problem";

function ruling(tool: Tool, printed: ToolOutput, folder: string, maxScore: number): Ruling {
  const feedback = (name: string): string => kindOf(join(folder, name)) ? readText(join(folder, name)).trim() : "";
  const said = feedback("judgemessage.txt") || feedback("teammessage.txt") || printed.stderr || printed.stdout;
  // Many validators log the whole game there, and give the reason last.
  const message = messageFrom(remarksIn(said).slice(-2));
  if (printed.code === WRONG_CODE) return { verdict: "WA", message: message || `the ${tool.key} refused it` };
  if (printed.code !== ACCEPTED_CODE) {
    return tool.blamed({ ...printed, stderr: said }, `exit code 0, expected ${ACCEPTED_CODE} or ${WRONG_CODE}`);
  }
  const broken = (text: string, reason: string): Ruling => tool.blamed({ stdout: "", stderr: text }, reason);
  if (kindOf(join(folder, "nextpass.in"))) return broken("", `it wrote nextpass.in, and ${NO_PASSES}`);
  const [points, share] = [feedback("score.txt"), feedback("score_multiplier.txt")];
  if (points && share) return broken("", "it wrote both score.txt and score_multiplier.txt");
  if (share && !(Number(share) >= 0 && Number(share) <= 1)) {
    return broken(share, "expected a number from 0 to 1 in score_multiplier.txt");
  }
  const score = points ? Number(points) : maxScore * Number(share || 1);
  return Number.isFinite(score) ? { verdict: "AC", score } : broken(points, "expected a number in score.txt");
}

const KEYS = {
  ...PACKAGE_KEYS,
  ...COMPARISON_KEYS,
  flags: v.optional(allowed<string[]>("a list of words", (value) => v.is(v.array(v.string()), value))),
};

type Values = Fields<typeof KEYS>;

/** Refuses a package that would be judged otherwise than its `problem.yaml` says. */
function requireJudgeable(kattis: KattisPackage, { file, values }: Definition<Values>): void {
  if (kattis.is("multi-pass")) throw new UsageError(`${shown(kattis.file)}: ${NO_PASSES}`);
  const key = kattis.is("interactive") ? "interactor" : kattis.hasValidator ? "checker" : undefined;
  if (key && !values[key] && !values.interactor) {
    throw badField(file, key, undefined, "the path of the package's output validator");
  }
}

function judgingParts(
  definition: Definition<Values>,
  { checker, interactor }: { checker?: Tool; interactor?: Tool },
  jury: Jury,
  settingsOf: (path?: string) => CaseSettings,
): Pick<Referee, "check" | "conduct" | "jury"> {
  const { file, values } = definition;
  const args = (folder: string, { path }: Case): string[] => [
    ...["input.txt", "answer.txt", "/"].map((name) => join(folder, name)),
    ...values.flags ?? settingsOf(path).flags,
  ];
  const rule = (printed: ToolOutput, folder: string, { path }: Case): Ruling =>
    ruling((interactor ?? checker)!, printed, folder, settingsOf(path).maxScore);
  if (interactor) return interactorParts(definition, interactor, jury, { args, rule });
  const comparisonFor = (path?: string): Comparison =>
    comparisonOf(file, values, defaultComparison(settingsOf(path).flags, path ?? dirname(file)));
  const usual = checker ? undefined : comparisonFor();
  return {
    jury: { ...jury, matches: usual && ((found, wanted) => matches(found, wanted, usual)) },
    async check(testCase, input, output, signal): Promise<Ruling> {
      const answer = await jury.output(testCase, input, signal);
      if (typeof answer !== "string") return answer;
      if (!checker) {
        const ruled = compare(output, answer, comparisonFor(testCase.path));
        return ruled.verdict === "AC" ? { ...ruled, score: settingsOf(testCase.path).maxScore } : ruled;
      }
      using folder = tempFolder({ "input.txt": input, "answer.txt": answer });
      return rule(await checker.run(args(folder.path, testCase), folder.path, signal, output), folder.path, testCase);
    },
  };
}

export const KATTIS: Kind<typeof KEYS> = {
  keys: KEYS,
  seconds: 2,
  goal: "maximize",
  statedLimits: (file) => new KattisPackage(dirname(file)).limits,
  referee(definition, inspect): Referee {
    const { file, values } = definition;
    const checker = Tool.from(definition, "checker", ADVICE);
    const interactor = Tool.from(definition, "interactor", INTERACTOR_ADVICE);
    if (checker && interactor) throw badField(file, "checker", values.checker, "none beside an interactor");
    if (values.flags && !checker && !interactor) {
      throw badField(file, "flags", values.flags, '"tolerance" or "ignoreCase", as there is no checker');
    }
    const kattis = new KattisPackage(dirname(file));
    const { jury, ...parts } = packageParts(definition, [checker, interactor], ACCEPTED_CODE, ".ans");
    return {
      ...parts,
      ...judgingParts(definition, { checker, interactor }, jury, (path) => kattis.settingsOf(path)),
      inspect,
      requireTools(): void {
        requireJudgeable(kattis, definition);
        parts.requireTools!();
      },
      requireCase(path): void {
        const { unsupported } = kattis.settingsOf(path);
        if (unsupported) throw new Fault(`this case gives the solver ${unsupported}, which Podium cannot`);
      },
      caseFingerprint(path): string {
        const expected = parts.caseFingerprint!(path);
        if (!expected && !interactor && !values.solution) return "";
        return digest(JSON.stringify([expected, kattis.settingsOf(path)])).slice(0, 16);
      },
    };
  },
};

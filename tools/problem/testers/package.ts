/** What the problem packages of testlib and of Kattis share: a validator, a generator and the jury's solution. */
import { Fault } from "../../../lib/rules/fault.ts";
import { UsageError } from "../../base/errors.ts";
import { tempFolder } from "../../base/temp_folder.ts";
import type { Jury, Referee } from "../problem.ts";
import type { Fields } from "../schema.ts";
import type { Seed } from "../seeds.ts";
import { actualPath, type Ending, expectedFingerprint, expectedOutput } from "./expected_file.ts";
import type { Definition } from "./kind.ts";
import { messageFrom, remarksIn, TOOL, Tool, type ToolOutput } from "./tool.ts";

export const ADVICE = "name a program, or its source file";
export const INTERACTOR_ADVICE =
  'an interactive solution cannot be tried without one (see docs/your-own-problem.md); "bundle" needs none';
export const PACKAGE_KEYS = { checker: TOOL, interactor: TOOL, validator: TOOL, generator: TOOL, solution: TOOL };

/** Checkers in other languages exit with 1 or 2 when they crash, just as for a wrong answer. */
export const CRASH_WORDS =
  /^(Traceback \(most recent|Exception in thread|error: |Error: |\w*SyntaxError|\s+at .*:\d+)|Sanitizer|can't open file/m;

async function runAlone(tool: Tool, args: string[], stdin: string, signal?: AbortSignal): Promise<ToolOutput> {
  using folder = tempFolder();
  return await tool.run(args, folder.path, signal, stdin);
}

async function validate(validator: Tool, validCode: number, input: string, signal?: AbortSignal): Promise<void> {
  const printed = await runAlone(validator, [], input, signal);
  if (printed.code === validCode) return;
  const said = messageFrom(remarksIn(printed.stderr.trim() ? printed.stderr : printed.stdout));
  // A failed assertion is the usual way for a validator to refuse an input.
  const isBroken = CRASH_WORDS.test(printed.stderr) || printed.code === undefined;
  if (isBroken && !/assert/i.test(printed.stderr)) throw new UsageError(validator.blamed(printed, "").message);
  throw new Fault(`the validator refuses it: ${said.replace(/^FAIL /, "") || `exit code ${printed.code}`}`);
}

async function generate(generator: Tool, seed: Seed): Promise<string> {
  const printed = await runAlone(generator, [`${seed}`], "");
  if (printed.failure || !printed.stdout.trim()) {
    throw new UsageError(`seed ${seed}: ${generator.blamed(printed, "it printed nothing").message}`);
  }
  return printed.stdout;
}

/** The jury's output is the file beside the input, or else what its solution prints, or else `otherwise`. */
function juryOf(solution: Tool | undefined, otherwise: string | undefined, ending: Ending): Jury {
  return {
    async output(testCase, input, signal): ReturnType<Jury["output"]> {
      const saved = expectedOutput(testCase, input, ending);
      if (typeof saved === "string") return saved;
      if (!solution) return otherwise ?? saved;
      const printed = await runAlone(solution, [], input, signal);
      return printed.failure ? solution.blamed({ ...printed, stdout: "" }, "") : printed.stdout;
    },
  };
}

/** A package's referee, but for the judging of answers. A validator accepts an input by exiting with `validCode`. */
export function packageParts(
  definition: Definition<Fields<typeof PACKAGE_KEYS>>,
  judges: (Tool | undefined)[],
  validCode: number,
  ending: Ending,
): Pick<Referee, "requireTools" | "caseFingerprint" | "answerPath" | "validate" | "generate"> & { jury: Jury } {
  const tools = (["validator", "generator", "solution"] as const).map((key) => Tool.from(definition, key, ADVICE));
  const [validator, generator, solution] = tools;
  return {
    requireTools: () => [...judges, ...tools].forEach((tool) => tool?.argv()),
    answerPath: actualPath,
    caseFingerprint: (path) => expectedFingerprint(path, ending),
    validate: validator && ((input, signal) => validate(validator, validCode, input, signal)),
    generate: generator && ((seed) => generate(generator, seed)),
    // An interactor seldom needs the jury's output.
    jury: definition.values.interactor ? juryOf(undefined, "", ending) : juryOf(solution, undefined, ending),
  };
}

/** The `tester.jar` of a Topcoder Marathon Match. It makes each input itself, so a case is no more than its seed. */
import * as v from "valibot";
import { Fault } from "../../../lib/rules/fault.ts";
import { quoted } from "../../../lib/rules/scanner.ts";
import { usualAnswerPath } from "../paths.ts";
import type { Conducted, Referee, Ruling } from "../problem.ts";
import { allowed, badField } from "../schema.ts";
import { interact, replayInteraction, type Tester } from "./interaction.ts";
import type { Kind } from "./kind.ts";
import { readScore } from "./score_line.ts";
import { messageFrom, TOOL, Tool, type ToolOutput } from "./tool.ts";

const USUAL_FAILURE_SCORE = -1;
/** The tester catches every exception and scores it as a failure. These two come of what a solver said or left unread. */
const SOLVER_EXCEPTION = /NumberFormatException|IOException/;

function seedOf(input: string): string {
  const seed = /^\s*seed\s+(\d{1,18})\s*$/.exec(input)?.[1];
  if (seed !== undefined) return seed;
  const reason = "the tester makes each input itself, so a case holds only its seed";
  throw new Fault(`found ${quoted(input.trim())}, expected a line such as "seed 1": ${reason}`, 1);
}

function ruling(tool: Tool, printed: ToolOutput, failureScore: number): Ruling {
  const { score, remarks } = readScore(printed.stdout);
  if (score === undefined || printed.failure) return tool.blamed(printed, 'it printed no "Score = N"');
  if (score !== failureScore) return { verdict: "AC", score };
  if (remarks.includes("UNEXPECTED ERROR!") && !SOLVER_EXCEPTION.test(printed.stdout)) {
    return tool.blamed(printed, "it threw an exception");
  }
  return { verdict: "WA", message: messageFrom(remarks) || `the tester gave the score ${failureScore}` };
}

const KEYS = { tester: TOOL, failureScore: v.optional(allowed<number>("a number", Number.isFinite)) };

export const TOPCODER: Kind<typeof KEYS> = {
  keys: KEYS,
  seconds: 10,
  referee(definition, features): Referee {
    const tool = Tool.from(definition, "tester", "download it from the match's page into this folder");
    if (!tool) throw badField(definition.file, "tester", undefined, 'a path such as "tester.jar"');
    const failureScore = definition.values.failureScore ?? USUAL_FAILURE_SCORE;
    const testerFor = (input: string): Tester => ({
      tool,
      args: (solver) => ["-exec", solver.join(" "), "-seed", seedOf(input), "-novis"],
      stdin: "",
      solverMustExit: false,
      rule: (printed) => ruling(tool, printed, failureScore),
    });
    return {
      demandTools: () => void tool.argv(),
      inspect: (input) => (seedOf(input), { features: {} }),
      answerPath: usualAnswerPath,
      generate: (seed) => Promise.resolve(`seed ${seed}\n`),
      check: (_which, input, answer, signal) => replayInteraction(testerFor(input), answer, signal),
      async conduct(_which, options): Promise<Conducted> {
        const { execution, ruling, opening } = await interact(testerFor(options.input), options);
        return { execution, ruling, features: features(opening) };
      },
    };
  },
};

/** A checker written with testlib, started as `checker input output answer`. */
import * as v from "valibot";
import { tempFolder } from "../../base/temp_folder.ts";
import type { Referee, Ruling } from "../problem.ts";
import { badField } from "../schema.ts";
import { actualPath, expectedOutput } from "./expected_file.ts";
import type { Kind } from "./kind.ts";
import { linesOf, messageFrom, TOOL, Tool, type ToolOutput } from "./tool.ts";

const OK_CODE = 0;
const POINTS_CODE = 7;
/** Wrong answer, wrong format, text after the answer, and an early end. 3 is the checker's own failure. */
const WRONG_CODES = [1, 2, 4, 8];
/** A partial result exits with its own number, and builds for some judges move the codes, so the words come first. */
const WRONG_WORDS = /^(wrong answer|wrong output format|unexpected eof|partially correct \(\d+\))/;
const POINTS_WORDS = /^(?:points )?(-?\d+(?:\.\d+)?(?:e[+-]?\d+)?)(?:\s+(.*))?$/i;
/** Checkers in other languages exit with 1 or 2 when they crash, just as for a wrong answer. */
const CRASH_WORDS =
  /^(Traceback \(most recent|Exception in thread|error: |Error: |\w*SyntaxError|\s+at .*:\d+)|Sanitizer|can't open file/m;

function ruling(checker: Tool, printed: ToolOutput): Ruling {
  const { code, stderr, stdout } = printed;
  const said = linesOf(stderr.trim() ? stderr : stdout);
  const message = messageFrom(said);
  const broken = checker.blamed(printed, "it reported its own failure");
  if (code === undefined || message.startsWith("FAIL")) return broken;
  if (WRONG_WORDS.test(message)) return { verdict: "WA", message };
  if (code === POINTS_CODE || (code === OK_CODE && message.startsWith("points "))) {
    const points = POINTS_WORDS.exec(message);
    if (points) return { verdict: "AC", score: Number(points[1]), message: points[2] };
    return checker.blamed({ ...printed, failure: undefined }, 'expected "points" and a number');
  }
  if (code === OK_CODE) return { verdict: "AC", score: 1 };
  if (!WRONG_CODES.includes(code) || CRASH_WORDS.test(stderr)) return broken;
  return { verdict: "WA", message: message || `the checker refused it with exit code ${code}` };
}

const KEYS = { checker: TOOL, expected: v.optional(v.boolean("true or false")) };

export const TESTLIB: Kind<typeof KEYS> = {
  keys: KEYS,
  seconds: 2,
  goal: "maximize",
  referee(definition, features): Referee {
    const checker = Tool.from(definition, "checker", "compile it, as in `g++ -O2 -o checker checker.cpp`");
    if (!checker) throw badField(definition.file, "checker", undefined, 'a path such as "checker"');
    return {
      demandTools: () => void checker.argv(),
      inspect: (input) => ({ features: features(input) }),
      answerPath: actualPath,
      async check(which, input, output, signal): Promise<Ruling> {
        const answer = definition.values.expected === false ? "" : expectedOutput(which, input);
        if (typeof answer !== "string") return answer;
        const files = { "input.txt": input, "output.txt": output, "answer.txt": answer };
        using folder = tempFolder(files);
        return ruling(checker, await checker.run(Object.keys(files), folder.path, signal));
      },
    };
  },
};

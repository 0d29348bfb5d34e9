/** Programs written with testlib: `checker input output answer`, and `interactor input output answer`. */
import { join } from "@std/path";
import * as v from "valibot";
import { tempFolder } from "../../base/temp_folder.ts";
import type { Referee, Ruling } from "../problem.ts";
import { badField } from "../schema.ts";
import { interactorParts } from "./interactor.ts";
import type { Kind } from "./kind.ts";
import { ADVICE, CRASH_WORDS, INTERACTOR_ADVICE, PACKAGE_KEYS, packageParts } from "./package.ts";
import { messageFrom, remarksIn, Tool, type ToolOutput } from "./tool.ts";

const FILES = ["input.txt", "output.txt", "answer.txt"];
const OK_CODE = 0;
const POINTS_CODE = 7;
/** Wrong answer, wrong format, text after the answer, and an early end. 3 is the checker's own failure. */
const WRONG_CODES = [1, 2, 4, 8];
/** A partial result exits with its own number, and builds for some judges move the codes, so the words come first. */
const WRONG_WORDS = /^(wrong answer|wrong output format|unexpected eof|partially correct \(\d+\))/;
const VERDICT_WORDS = new RegExp(`^(ok|points|FAIL)( |$)|${WRONG_WORDS.source}`);
const POINTS_WORDS = /^(?:points )?(?:points_info=)?(-?\d+(?:\.\d+)?(?:e[+-]?\d+)?)(?:\s+(.*))?$/i;

function ruling(checker: Tool, printed: ToolOutput): Ruling {
  const { code, stderr, stdout } = printed;
  const said = remarksIn(stderr.trim() ? stderr : stdout);
  // A checker may log before its verdict.
  const message = messageFrom(said.slice(Math.max(0, said.findLastIndex((line) => VERDICT_WORDS.test(line)))));
  const broken = checker.blamed(printed, "it reported its own failure");
  if (code === undefined || message.startsWith("FAIL")) return broken;
  if (WRONG_WORDS.test(message)) return { verdict: "WA", message };
  if (code === POINTS_CODE || (code === OK_CODE && message.startsWith("points "))) {
    const points = POINTS_WORDS.exec(message);
    if (points) return { verdict: "AC", score: Number(points[1]), message: points[2] };
    // What `quitpi` prints is for the contest's own scorer to read.
    if (message.startsWith("points points_info=")) return { verdict: "AC", score: 1, message: message.slice(7) };
    return checker.blamed({ ...printed, failure: undefined }, 'expected "points" and a number');
  }
  if (code === OK_CODE) return { verdict: "AC", score: 1 };
  if (!WRONG_CODES.includes(code) || CRASH_WORDS.test(stderr)) return broken;
  return { verdict: "WA", message: message || `the ${checker.key} refused it with exit code ${code}` };
}

async function runChecker(checker: Tool, folder: string, signal?: AbortSignal): Promise<Ruling> {
  return ruling(checker, await checker.run(FILES, folder, signal));
}

const KEYS = { ...PACKAGE_KEYS, expected: v.optional(v.boolean("true or false")) };

export const TESTLIB: Kind<typeof KEYS> = {
  keys: KEYS,
  seconds: 2,
  goal: "maximize",
  referee(definition, inspect): Referee {
    const checker = Tool.from(definition, "checker", `${ADVICE}, or compile it: "g++ -O2 -o checker checker.cpp"`);
    const interactor = Tool.from(definition, "interactor", INTERACTOR_ADVICE);
    const { jury, ...parts } = packageParts(definition, [checker, interactor], OK_CODE, ".out");
    const shared = { ...parts, inspect };
    if (interactor) {
      return {
        ...shared,
        ...interactorParts(definition, interactor, jury, {
          args: (folder) => FILES.map((name) => join(folder, name)),
          rule: (printed) => ruling(interactor, printed),
          confirm: checker && ((folder, signal) => runChecker(checker, folder, signal)),
        }),
      };
    }
    if (!checker) throw badField(definition.file, "checker", undefined, 'a path such as "checker"');
    const hasExpected = definition.values.expected ?? true;
    return {
      ...shared,
      jury: hasExpected ? jury : undefined,
      async check(testCase, input, output, signal): Promise<Ruling> {
        const answer = hasExpected ? await jury.output(testCase, input, signal) : "";
        if (typeof answer !== "string") return answer;
        using folder = tempFolder({ "input.txt": input, "output.txt": output, "answer.txt": answer });
        return await runChecker(checker, folder.path, signal);
      },
    };
  },
};

/** The `tester.jar` of a Topcoder Marathon Match. It makes each input itself, so a case is no more than its seed. */
import { dirname, resolve } from "@std/path";
import { Fault } from "../../../lib/rules/fault.ts";
import { quoted } from "../../../lib/rules/scanner.ts";
import type { Execution } from "../../process/execute.ts";
import { usualAnswerPath } from "../paths.ts";
import type { Conducted, Referee, Ruling } from "../problem.ts";
import { badField, type Fields } from "../schema.ts";
import { interact, replayInteraction, type Tester } from "./interaction.ts";
import type { Definition, Kind } from "./kind.ts";
import { readScore, refusal, SCORE_KEYS, withoutScore } from "./score.ts";
import { TOOL, Tool, type ToolOutput } from "./tool.ts";
import { variantOf } from "./topcoder_variant.ts";
import { showInWindow } from "./topcoder_window.ts";
import { stdinOf } from "./transcript.ts";

const KEYS = { tester: TOOL, ...SCORE_KEYS };
type Values = Fields<typeof KEYS>;

const PLACEHOLDERS = { known: ["solver", "seed"], needed: ["solver"] };
const USUAL_FAILURE_SCORE = -1;
/** Older testers do not know `-printRuntime`, say so, and go on. */
const HARMLESS_LINE = /^WARNING: unknown argument -printRuntime/;
/** The tester's flags that write to a folder, which is the current one unless they name another, or to a file. */
const SAVING_FLAG = /^-(saveSol(Input|Output|Error)|saveAll|saveVis|saveScores|bests|s[ioeavs]|bs)$/;
/** A longer delay of the relay, in a long game or on a busy machine, is taken off the time that the tester reports. */
const NEGLIGIBLE_SECONDS = 0.1;
const OPENING_CHARACTERS = 8192;

function seedIn(input: string): string {
  const seed = /^\s*seed\s+(\d{1,20})\s*$/.exec(input)?.[1];
  // The tester reads a Java `long`.
  if (seed !== undefined && BigInt(seed) >= 2n ** 63n) throw new Fault(`the seed is ${seed}, expected below 2^63`, 1);
  if (seed !== undefined) return seed;
  const reason = "the tester makes each input itself, so a case holds only its seed";
  throw new Fault(`found ${quoted(input.trim())}, expected a line such as "seed 1": ${reason}`, 1);
}

/** The tester runs in a temporary folder, so what it is asked to save is sent to the problem's. */
function withLastingFiles({ file, values }: Definition<Values>): Definition<Values> {
  if (!Array.isArray(values.tester)) return { file, values };
  const tester = values.tester.flatMap((word, i, words) => {
    if (SAVING_FLAG.test(word)) return /^[^-]/.test(words[i + 1] ?? "") ? [word] : [word, dirname(file)];
    return SAVING_FLAG.test(words[i - 1] ?? "") && !word.startsWith("-") ? [resolve(dirname(file), word)] : [word];
  });
  return { file, values: { ...values, tester } };
}

/** The tester scores any exception as a failure, and so does the contest. */
function ruling(tool: Tool, printed: ToolOutput, { scorePattern, failureScore }: Values): Ruling {
  const [out, err] = [printed.stdout, printed.stderr].map((text) => readScore(text, scorePattern));
  const score = out.score ?? err.score;
  const remarks = [...out.remarks, ...err.remarks].filter((line) => !HARMLESS_LINE.test(line));
  if (score === undefined || printed.failure) return withoutScore(tool, printed, { score, remarks }, scorePattern);
  const failed = score === (failureScore ?? USUAL_FAILURE_SCORE) || remarks.some((line) => line.startsWith("TIMEOUT!"));
  return failed ? refusal(remarks, `the tester gave the score ${score}`) : { verdict: "AC", score };
}

/** The solver's time by the tester's clock. When it refuses an answer, it leaves out the last turn. */
function reportedSeconds(ruling: Ruling, printed?: ToolOutput): number | undefined {
  const milliseconds = /, RunTime = (\d+) ms$/m.exec(printed?.stdout ?? "")?.[1];
  return milliseconds && ["AC", "TLE"].includes(ruling.verdict) ? Number(milliseconds) / 1000 : undefined;
}

/** The contest goes by the tester's clock, so a solver that ran to the end is judged by it too. */
export function timedBy(reported: number | undefined, delay: number, execution: Execution, limit: number): Execution {
  if (reported === undefined || execution.stopped) return execution;
  const seconds = delay < NEGLIGIBLE_SECONDS
    ? reported
    : Math.max(reported - delay, Math.min(reported, execution.seconds));
  const other = execution.exceeded === "time" ? undefined : execution.exceeded;
  return { ...execution, seconds, exceeded: other ?? (seconds > limit ? "time" : undefined) };
}

export const TOPCODER: Kind<typeof KEYS> = {
  keys: KEYS,
  seconds: 10,
  referee(definition, inspect): Referee {
    const advice = "download it from the match's page into this folder";
    const tool = Tool.from(withLastingFiles(definition), "tester", advice, PLACEHOLDERS);
    if (!tool) throw badField(definition.file, "tester", undefined, 'a path such as "tester.jar"');
    const testerFor = (input: string): Tester => ({
      tool,
      args: (solver) => ["-exec", solver.join(" "), "-seed", seedIn(input), "-novis", "-printRuntime"],
      values: { seed: seedIn(input) },
      stdin: "",
      solverMustExit: false,
      rule: (printed) => ruling(tool, printed, definition.values),
    });
    return {
      variant: variantOf(definition.values.tester!),
      requireTools: () => void tool.argv(),
      inspect: (input) => (seedIn(input), { features: {} }),
      answerPath: usualAnswerPath,
      generate: (seed) => Promise.resolve(`seed ${seed}\n`),
      check: (_testCase, input, answer, signal) => replayInteraction(testerFor(input), answer, signal),
      async conduct(_testCase, options): Promise<Conducted> {
        const { printed, delaySeconds = 0, ...conducted } = await interact(testerFor(options.input), options);
        const reported = reportedSeconds(conducted.ruling, printed);
        return {
          ...conducted,
          execution: timedBy(reported, delaySeconds, conducted.execution, options.limits.seconds),
          reportedSeconds: reported,
          ...inspect(stdinOf(conducted.transcript.slice(0, OPENING_CHARACTERS))),
        };
      },
      showInWindow: (input, answer, signal) => showInWindow(tool, seedIn(input), answer, signal),
    };
  },
};

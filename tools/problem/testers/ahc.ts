/** The local tools of an AtCoder Heuristic Contest: `gen`, `vis`, and for an interactive problem `tester`. */
import { join } from "@std/path";
import { kindOf } from "../../base/files.ts";
import { shown } from "../../base/places.ts";
import { tempFolder } from "../../base/temp_folder.ts";
import { readText } from "../../base/text.ts";
import { usualAnswerPath } from "../paths.ts";
import type { Case, Conducted, Referee, Ruling } from "../problem.ts";
import { badField, type Fields } from "../schema.ts";
import { GEN_PLACEHOLDERS, generate } from "./ahc_gen.ts";
import { interact, NOT_RUN, replayInteraction, type Tester } from "./interaction.ts";
import type { Kind } from "./kind.ts";
import { seedOf } from "./placeholders.ts";
import { type Reading, readScore, refusal, SCORE_KEYS, withoutScore } from "./score.ts";
import { TOOL, Tool, type ToolOutput } from "./tool.ts";

type ScoreFormat = Fields<typeof SCORE_KEYS>;

const ADVICE = `unpack the contest's local tools here, and run "cargo build --release" in their folder`;
const PICTURE_NAMES = ["vis.html", "out.svg", "vis.svg"];
const FILES = { input: "input.txt", output: "output.txt" };
const VIS_PLACEHOLDERS = { known: ["input", "output", "seed"], needed: ["output"] };
const TESTER_PLACEHOLDERS = { known: ["solver", "input", "output", "seed"], needed: ["solver"] };

/** These tools exit with 0 and print `Score = 0` for a wrong answer too: only a diagnostic tells it from a true 0. */
function ruling(tool: Tool, printed: ToolOutput, reading: Reading, format: ScoreFormat): Ruling {
  const { score, remarks } = reading;
  const refused = score !== undefined && (score === format.failureScore || (score === 0 && remarks.length > 0));
  if (refused && printed.code !== undefined) return refusal(remarks, `${tool.key} gave the score ${score}`);
  if (score === undefined || printed.failure) return withoutScore(tool, printed, reading, format.scorePattern);
  return { verdict: "AC", score };
}

/** The ruling on a case that has no seed for a tool that takes one. */
function seedless(tool: Tool, testCase: Case): Ruling | undefined {
  if (!tool.takes("seed") || seedOf(testCase) !== undefined) return undefined;
  return { verdict: "BAD-CASE", message: `${tool.key} takes {seed}; use --seeds, or name the file after its seed` };
}

interface Visualized {
  ruling: Ruling;
  /** Whether `vis` printed a score, be it only the 0 of a wrong answer. */
  scored: boolean;
  markup?: string;
}

async function visualize(
  vis: Tool,
  format: ScoreFormat,
  [testCase, input, answer, signal]: Parameters<Referee["check"]>,
  draw = false,
): Promise<Visualized> {
  const bad = seedless(vis, testCase);
  if (bad) return { ruling: bad, scored: false };
  using folder = tempFolder({ [FILES.input]: input, [FILES.output]: answer });
  const args = { usual: Object.values(FILES), values: { ...FILES, seed: seedOf(testCase) } };
  const printed = await vis.run(args, folder.path, signal);
  const [out, err] = [printed.stdout, printed.stderr].map((text) => readScore(text, format.scorePattern));
  // The earliest contests print the number alone.
  const bare = !format.scorePattern && /^-?\d+$/.test(out.remarks.at(-1) ?? "");
  const score = out.score ?? err.score ?? (bare ? Number(out.remarks.pop()) : undefined);
  const picture = draw && PICTURE_NAMES.map((name) => join(folder.path, name)).find(kindOf);
  return {
    ruling: ruling(vis, printed, { score, remarks: [...out.remarks, ...err.remarks] }, format),
    scored: score !== undefined,
    markup: picture ? readText(picture) : undefined,
  };
}

/** One game under an interactive problem's tester. */
class Game implements Tester {
  readonly solverMustExit = true;
  readonly values: Tester["values"];
  readonly files: Tester["files"];
  /** The answer as `vis` wants it, at times with lines of the tester's own. It is known after the ruling, if at all. */
  answer?: string;

  constructor(readonly tool: Tool, readonly format: ScoreFormat, testCase: Case, readonly stdin: string) {
    this.values = { ...FILES, seed: seedOf(testCase) };
    this.files = tool.takes("input") ? { [FILES.input]: stdin } : {};
  }

  args = (solver: string[]): string[] => solver;

  rule = (printed: ToolOutput, folder: string): Ruling => {
    const { tool, format } = this;
    const err = readScore(printed.stderr, format.scorePattern);
    // AtCoder's testers print the answer on stdout, where it could pose as a score. Others may print their verdict there.
    const mayUseStdout = err.score === undefined && (tool.hasPlaceholders || format.scorePattern !== undefined);
    const out = readScore(mayUseStdout ? printed.stdout : "", format.scorePattern);
    const written = join(folder, FILES.output);
    if (tool.takes("output")) this.answer = kindOf(written) && readText(written);
    else if (err.score !== undefined) this.answer = printed.stdout;
    const isVerdict = out.score !== undefined || tool.takes("output") || err.remarks.length === 0;
    const reading = { score: err.score ?? out.score, remarks: [...isVerdict ? out.remarks : [], ...err.remarks] };
    return ruling(tool, { ...printed, stdout: mayUseStdout ? printed.stdout : "" }, reading, format);
  };
}

/** The place in its source at which a Rust program panicked, if that is what a ruling reports. */
function panicSite(ruling: Ruling): string | undefined {
  return ruling.verdict === "WA" ? /panicked at .*?([\w.-]+\.rs:\d+:\d+)/.exec(ruling.message)?.[1] : undefined;
}

/** A panic is the input file's doing if an empty answer also gives it, but not on an input from `gen`. */
async function checkByVis(
  vis: Tool,
  gen: Tool | undefined,
  format: ScoreFormat,
  [testCase, input, answer, signal]: Parameters<Referee["check"]>,
): Promise<Ruling> {
  const rule = async (input: string, answer: string): Promise<Ruling> =>
    (await visualize(vis, format, [testCase, input, answer, signal])).ruling;
  const ruling = await rule(input, answer);
  const site = panicSite(ruling);
  if (!site || !gen || !testCase.path || panicSite(await rule(input, "")) !== site) return ruling;
  const sound = await generate(gen, 0).catch(() => input);
  if (panicSite(await rule(sound, "")) === site) return ruling;
  return { verdict: "BAD-CASE", message: `${shown(testCase.path)}: vis cannot read it: ${ruling.message}` };
}

function visParts(vis: Tool, gen: Tool | undefined, format: ScoreFormat): Pick<Referee, "check" | "picture"> {
  return {
    check: (...args) => checkByVis(vis, gen, format, args),
    async picture(...args) {
      const { ruling, markup } = await visualize(vis, format, args, true);
      return { markup, score: ruling.verdict === "AC" ? ruling.score : undefined };
    },
  };
}

function testerParts(tester: Tool, vis: Tool | undefined, format: ScoreFormat): Pick<Referee, "check" | "conduct"> {
  return {
    async check(testCase, input, answer, signal): Promise<Ruling> {
      // Some contests' `vis` only draws.
      const seen = vis && await visualize(vis, format, [testCase, input, answer, signal]);
      if (seen?.scored) return seen.ruling;
      return seedless(tester, testCase) ??
        await replayInteraction(new Game(tester, format, testCase, input), answer, signal);
    },
    async conduct(testCase, options): Promise<Conducted> {
      const bad = seedless(tester, testCase);
      if (bad) return { execution: NOT_RUN, ruling: bad };
      const game = new Game(tester, format, testCase, options.input);
      const conducted = await interact(game, options);
      if (conducted.ruling.verdict !== "AC" || !game.answer) return conducted;
      return { ...conducted, execution: { ...conducted.execution, stdout: new TextEncoder().encode(game.answer) } };
    },
  };
}

const KEYS = { gen: TOOL, vis: TOOL, tester: TOOL, ...SCORE_KEYS };

export const AHC: Kind<typeof KEYS> = {
  keys: KEYS,
  seconds: 2,
  referee(definition, inspect): Referee {
    const gen = Tool.from(definition, "gen", ADVICE, GEN_PLACEHOLDERS);
    const vis = Tool.from(definition, "vis", ADVICE, VIS_PLACEHOLDERS);
    const tester = Tool.from(definition, "tester", ADVICE, TESTER_PLACEHOLDERS);
    if (!vis && !tester) throw badField(definition.file, "vis", undefined, 'a path such as "tools/target/release/vis"');
    const format = definition.values;
    return {
      requireTools: () => [gen, vis, tester].forEach((tool) => tool?.argv()),
      inspect,
      answerPath: usualAnswerPath,
      generate: gen && ((seed) => generate(gen, seed)),
      // Without a `vis`, `view` still has the texts for the contest's web visualiser.
      picture: () => Promise.resolve({}),
      ...(tester
        ? { ...vis && visParts(vis, gen, format), ...testerParts(tester, vis, format) }
        : visParts(vis!, gen, format)),
    };
  },
};

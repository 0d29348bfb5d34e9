/** The local tools of an AtCoder Heuristic Contest: `gen`, `vis`, and for an interactive problem `tester`. */
import { join } from "@std/path";
import { UsageError } from "../../base/errors.ts";
import { kindOf } from "../../base/files.ts";
import { tempFolder } from "../../base/temp_folder.ts";
import { readText } from "../../base/text.ts";
import { usualAnswerPath } from "../paths.ts";
import type { Conducted, Referee, Ruling } from "../problem.ts";
import { badField } from "../schema.ts";
import { interact, replayInteraction, type Tester } from "./interaction.ts";
import type { Kind } from "./kind.ts";
import { readScore } from "./score_line.ts";
import { messageFrom, TOOL, Tool, type ToolOutput } from "./tool.ts";

const ADVICE = "unpack the contest's local tools here, and run `cargo build --release` in their folder";
const PICTURE_NAMES = ["vis.html", "out.svg", "vis.svg"];

/** These tools exit with 0 and print `Score = 0` for a wrong answer too: only a diagnostic tells it from a true 0. */
function ruling(tool: Tool, printed: ToolOutput, score: number | undefined, remarks: string[]): Ruling {
  if (score === 0 && remarks.length > 0 && (printed.code === 0 || printed.code === 1)) {
    return { verdict: "WA", message: messageFrom(remarks) };
  }
  if (score === undefined || printed.failure) return tool.blamed(printed, 'it printed no "Score = N"');
  return { verdict: "AC", score };
}

function visRuling(vis: Tool, printed: ToolOutput): Ruling {
  const [out, err] = [readScore(printed.stdout), readScore(printed.stderr)];
  // The earliest contests print the number alone.
  const bare = /^-?\d+$/.test(out.remarks.at(-1) ?? "") && (out.score ?? err.score) === undefined;
  const score = bare ? Number(out.remarks.pop()) : out.score ?? err.score;
  return ruling(vis, printed, score, out.remarks.length > 0 ? out.remarks : err.remarks);
}

/** Runs `vis`, and gives `read` its report and the folder that it drew in. */
async function visualize<T>(
  vis: Tool,
  [input, answer]: string[],
  signal: AbortSignal | undefined,
  read: (printed: ToolOutput, folder: string) => T,
): Promise<T> {
  using folder = tempFolder({ "input.txt": input, "output.txt": answer });
  return read(await vis.run(["input.txt", "output.txt"], folder.path, signal), folder.path);
}

function pictureIn(folder: string): string | undefined {
  const path = PICTURE_NAMES.map((name) => join(folder, name)).find(kindOf);
  return path && readText(path);
}

async function generate(gen: Tool, seed: number): Promise<string> {
  using folder = tempFolder({ "seeds.txt": `${seed}\n` });
  Deno.mkdirSync(join(folder.path, "in"));
  const printed = await gen.run(["seeds.txt"], folder.path);
  // `gen` names each file after its line in seeds.txt, and not after its seed.
  const [made] = Deno.readDirSync(join(folder.path, "in"));
  if (printed.failure || !made) {
    throw new UsageError(`seed ${seed}: ${gen.blamed(printed, "it wrote no in/0000.txt").message}`);
  }
  return readText(join(folder.path, "in", made.name));
}

function testerFor(tool: Tool, input: string): Tester {
  function rule(printed: ToolOutput): Ruling {
    const { score, remarks } = readScore(printed.stderr);
    // Its stdout is the answer, which explains nothing.
    return ruling(tool, { ...printed, stdout: "" }, score, remarks);
  }
  return { tool, args: (solver) => solver, stdin: input, solverMustExit: true, rule };
}

function visParts(vis: Tool): Pick<Referee, "check" | "picture"> {
  return {
    check: (_which, input, answer, signal) =>
      visualize(vis, [input, answer], signal, (printed) => visRuling(vis, printed)),
    picture: (_which, input, answer, signal) =>
      visualize(vis, [input, answer], signal, (printed, folder) => {
        const said = visRuling(vis, printed);
        return { markup: pictureIn(folder), score: said.verdict === "AC" ? said.score : undefined };
      }),
  };
}

function testerParts(tester: Tool): Pick<Referee, "check" | "conduct"> {
  return {
    check: (_which, input, answer, signal) => replayInteraction(testerFor(tester, input), answer, signal),
    async conduct(_which, options): Promise<Conducted> {
      const { execution, ruling, printed } = await interact(testerFor(tester, options.input), options);
      // The tester prints the answer as `vis` wants it, at times with lines of its own.
      const echo = ruling.verdict === "AC" && printed?.stdout;
      return { execution: echo ? { ...execution, stdout: new TextEncoder().encode(echo) } : execution, ruling };
    },
  };
}

const KEYS = { gen: TOOL, vis: TOOL, tester: TOOL };

export const AHC: Kind<typeof KEYS> = {
  keys: KEYS,
  seconds: 2,
  referee(definition, features): Referee {
    const [gen, vis, tester] = (["gen", "vis", "tester"] as const).map((key) => Tool.from(definition, key, ADVICE));
    if (!vis && !tester) throw badField(definition.file, "vis", undefined, 'a path such as "tools/target/release/vis"');
    return {
      demandTools: () => [gen, vis, tester].forEach((tool) => tool?.argv()),
      inspect: (input) => ({ features: features(input) }),
      answerPath: usualAnswerPath,
      generate: gen && ((seed) => generate(gen, seed)),
      ...(tester ? { ...testerParts(tester), ...vis && visParts(vis) } : visParts(vis!)),
    };
  },
};

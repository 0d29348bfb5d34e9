import { join } from "@std/path";
import { UsageError } from "../../base/errors.ts";
import { kindOf, writeWhole } from "../../base/files.ts";
import { hideProgress, note, print, showProgress } from "../../base/terminal.ts";
import { readText } from "../../base/text.ts";
import { counted } from "../../base/words.ts";
import { inputOf, seededCases } from "../../problem/cases.ts";
import { loadProblem } from "../../problem/load.ts";
import type { Arguments, Command } from "../arguments.ts";
import { parseSeeds } from "../flags/seeds.ts";

async function run(args: Arguments): Promise<number> {
  const problem = await loadProblem(args.expect(["the problem"])[0]);
  const seeds = args.text("seeds");
  if (seeds === undefined) throw new UsageError("--seeds is missing, as in --seeds 1-100");
  const cases = seededCases(problem, parseSeeds(seeds), args.text("family"));
  const folder = args.text("out");
  const extension = args.choice("ext", ["in", "txt"]) ?? "in";
  if (folder === undefined) {
    if (cases.length > 1) throw new UsageError("--out DIR is missing; only a single seed can go to stdout");
    print((await inputOf(cases[0])).replace(/\n$/, ""));
    return 0;
  }
  for (const [index, testCase] of cases.entries()) {
    showProgress(index / cases.length, testCase.name);
    const path = join(folder, `${String(testCase.seed).padStart(4, "0")}.${extension}`);
    const input = await inputOf(testCase);
    if (kindOf(path) && !args.has("force") && readText(path) !== input) {
      throw new UsageError(`${path} holds another input; choose another --out, or add --force to replace it`);
    }
    writeWhole(path, input);
  }
  hideProgress();
  note(`wrote ${counted(cases.length, "case")} to ${folder}`);
  return 0;
}

const command: Command = {
  usage: ["gen <problem> --seeds LIST --out DIR"],
  description: "Writes the input for each seed, as 0001.in and so on. Without --out, a single seed goes to stdout.",
  flags: {
    seeds: { value: "LIST", help: "Seeds and ranges, as in 1-100,205, or a file of them." },
    out: { value: "DIR", short: "o", help: "The folder to write to." },
    ext: { value: "in|txt", help: "The files' ending. Default: in. AtCoder's tools keep their inputs as in/0000.txt." },
    family: { value: "NAME", help: "The kind of case, if the generator has several." },
    force: { help: "Replace files that hold other inputs." },
  },
  examples: ["gen slider --seeds 1-100 --out work/slider", "gen colored-cubes --family block-centre --seeds 7"],
  run,
};
export default command;

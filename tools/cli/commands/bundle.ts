import { basename, dirname, extname, join } from "@std/path";
import { UsageError } from "../../base/errors.ts";
import { kindOf, readBytes, writeWhole } from "../../base/files.ts";
import { interruption } from "../../base/interrupt.ts";
import { hideProgress, note, print, showProgress } from "../../base/terminal.ts";
import { checkAndLearn } from "../../bundle/check.ts";
import { findCheckInputs } from "../../bundle/check_inputs.ts";
import { hasHeader } from "../../bundle/header.ts";
import { makeBundle } from "../../bundle/make.ts";
import { chooseTarget, cppTarget, defaultTarget, isCppFile, TARGET_NAMES, targetOf } from "../../bundle/targets.ts";
import { unzip, zip } from "../../bundle/zip.ts";
import { BAKED } from "../../compile/modules.ts";
import { problemFolderAround } from "../../problem/folders.ts";
import { loadProblem } from "../../problem/load.ts";
import { isScript } from "../../problem/paths.ts";
import type { LoadedProblem } from "../../problem/problem.ts";
import { loneSamples } from "../../round/samples.ts";
import { problemIn, solutionIn } from "../../round/solution.ts";
import { warningsFor } from "../../round/warnings.ts";
import { solverEntry } from "../../solver/program.ts";
import type { Arguments, Command } from "../arguments.ts";
import { parametersFrom, SETTING_FLAGS, settingsFrom } from "../flags/solver.ts";
import { copy, describe } from "../round/hand_in.ts";

/** A problem, judged as `try` judges it. */
async function problemAt(place: string): Promise<LoadedProblem> {
  const problem = await loadProblem(place);
  return kindOf(join(problem.folder, "problem.json")) ? (await problemIn(problem.folder)).problem : problem;
}

/** The program that the command line names, as a problem or as an entry file, and its problem if that is known. */
async function programFrom(args: Arguments): Promise<{ entry: string; problem?: LoadedProblem }> {
  const [given] = args.expect(["the problem or entry file"]);
  if (kindOf(given) !== "file") {
    if (!kindOf(given) && isScript(given)) throw new UsageError(`${given}: no such file`);
    if (args.has("problem")) throw new UsageError(`--problem goes with an entry file, and "${given}" is not one`);
    const problem = await problemAt(given);
    const isUnlisted = Object.keys(problem.solvers).length === 0 && kindOf(join(problem.folder, "problem.json"));
    const name = args.text("solver") ?? (isUnlisted ? solutionIn(problem.folder, problem) : undefined);
    return { entry: Deno.realPathSync(solverEntry(problem, name)), problem };
  }
  if (!isScript(given)) throw new UsageError(`${given}: expected a problem or a TypeScript file`);
  if (args.has("solver")) throw new UsageError(`--solver goes with a problem, and ${given} is an entry file`);
  const place = args.text("problem") ?? problemFolderAround(dirname(given));
  return { entry: Deno.realPathSync(given), problem: place === undefined ? undefined : await problemAt(place) };
}

/** Only an earlier bundle may be replaced. */
function refuseToReplace(output: string, sources: string[]): void {
  if (!kindOf(output) || !Deno.statSync(output).isFile) return;
  if (sources.includes(Deno.realPathSync(output))) {
    throw new UsageError(`${output} is part of the program; give -o another name`);
  }
  const content = readBytes(output);
  if (content.length === 0 || (unzip(content) ?? [content]).every(hasHeader)) return;
  throw new UsageError(`${output} is not an earlier bundle, so it is kept; remove it, or give -o another name`);
}

async function run(args: Arguments): Promise<number> {
  const output = args.text("out");
  const { entry, problem } = await programFrom(args);
  const engine = args.choice("engine", ["js", "native"]);
  const chosen = chooseTarget(args.choice("target", TARGET_NAMES), output, problem && defaultTarget(problem));
  const name = engine === "native" ? cppTarget(chosen) : chosen;
  const target = targetOf(name, engine === "native" || isCppFile(output));
  const isCpp = target.language === "C++";
  if (engine === "js" && isCpp) throw new UsageError(`--engine js writes JavaScript, and ${output ?? name} takes C++`);
  if (isCpp && output && isScript(output)) throw new UsageError(`--engine native writes C++; name ${output} .cpp`);
  if (!isCpp && args.has("checked")) {
    throw new UsageError("--checked is for C++; give -o a .cpp file, or --engine native");
  }
  if (output && kindOf(output) === "folder") throw new UsageError(`${output} is a folder; -o takes the name of a file`);
  const parameters = parametersFrom(args);
  const baked = Object.fromEntries(Object.entries(settingsFrom(args, parameters)).sort(([a], [b]) => a < b ? -1 : 1));
  const cases = args.has("copy") && !problem && !args.has("cases") ? loneSamples(entry).inputs : args.texts("cases");
  const inputs = args.has("no-check") ? undefined : await findCheckInputs(problem, cases);

  showProgress(0, `making ${target.language}`);
  const options = { target: name, asCpp: isCpp, baked, minify: args.has("minify"), checked: args.has("checked") };
  const first = await makeBundle(entry, options).finally(hideProgress);
  const { paths } = first;
  if (output) refuseToReplace(output, paths);
  if (Object.keys(baked).length > 0 && !isCpp && !paths.includes(BAKED)) {
    note("warning: the settings have no effect, because the program does not use Podium's kit");
  }
  (await warningsFor(entry, inputs ?? [], interruption())).forEach((line) => note(line));
  const terms = { target, baked, parameters: Object.keys(parameters), limits: problem?.limits };
  const { bundle: { code, notes }, findings } = inputs
    ? await checkAndLearn(first, terms, inputs)
    : { bundle: first, findings: ["not checked, as --no-check asks"] };

  const submission = `${problem?.submission ?? basename(output ?? "", extname(output ?? ""))}.cpp`;
  const isZip = extname(output ?? "").toLowerCase() === ".zip";
  if (output) writeWhole(output, isZip ? zip(submission, code) : code);
  else if (!args.has("copy")) print(code.trimEnd());
  const made = { code, kind: `${target.language} for ${name}` };
  if (output || !args.has("copy")) {
    note(`wrote ${output ?? "to stdout"}: ${isZip ? `${submission}, ` : ""}${describe(made)}`);
  }
  if (inputs?.length === 0) findings.push("--cases names inputs to check it on");
  [...findings, ...notes].forEach((line) => note(line));
  if (args.has("copy")) await copy(made);
  if (name === "topcoder" && output && !isZip) {
    note(`Topcoder takes a zip that holds ${submission}; -o X.zip writes it`);
  }
  return 0;
}

const command: Command = {
  usage: ["bundle <problem> -o FILE [--target NAME]", "bundle <entry.ts> -o FILE [--target NAME]"],
  description:
    "Writes a program and all it imports as the one file that a judge accepts, with any settings baked in. " +
    "First it runs that file on some cases, and refuses it unless its answers are the source's, within the limits.",
  flags: {
    out: { value: "FILE", short: "o", help: "The file to write. Default: stdout." },
    copy: { short: "c", help: "Put it on the clipboard, in place of stdout." },
    target: {
      value: "NAME",
      help: `${TARGET_NAMES.join(", ")}. Default: the problem's; else cpp for .cpp, topcoder for .zip, or node.`,
    },
    engine: { value: "js|native", help: "Write JavaScript or C++. Default: as the file's ending or the target says." },
    minify: { help: "Make the file as short as it can be." },
    checked: { help: "In C++, check every index and warn of numbers that do not fit." },
    "no-check": { help: "Write the file without running it." },
    cases: { value: "PATH", repeat: true, help: "Inputs to check on. Default: the problem's own." },
    problem: { value: "PROBLEM", help: "The problem that an entry file solves, if it lies outside that folder." },
    ...SETTING_FLAGS,
  },
  examples: [
    "bundle colored-cubes --target codeforces -o cubes.js",
    "bundle a.ts --target codeforces -o a.cpp",
    "bundle slider -o Slider.zip",
    "bundle main.ts --target atcoder --cases test --params best.json -o submit.js",
  ],
  run,
};
export default command;

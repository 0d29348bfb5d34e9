import { UsageError } from "../../base/errors.ts";
import { INTERRUPTED, interruption } from "../../base/interrupt.ts";
import { shown } from "../../base/places.ts";
import { SystemFailure } from "../../base/system_failure.ts";
import { note, print } from "../../base/terminal.ts";
import { counted } from "../../base/words.ts";
import { locateStore, type Location } from "../../store/location.ts";
import { DamagedTrials, OptunaFailure } from "../../tune/optuna.ts";
import { newSetup, resumedSetup, type Setup } from "../../tune/setup.ts";
import { readParams, spaceText } from "../../tune/space.ts";
import { type Study, studyPath } from "../../tune/study_file.ts";
import { tune, type TuneResult } from "../../tune/tune.ts";
import type { Arguments, Command } from "../arguments.ts";
import { comparisonText } from "../comparison_text.ts";
import { CASE_FLAGS, casesFrom } from "../flags/cases.ts";
import { hostOptionsFrom, RUN_FLAGS, runOptionsFrom } from "../flags/run.ts";
import { parseSeeds } from "../flags/seeds.ts";
import { savedParametersFrom, SOLVER_FLAGS } from "../flags/solver.ts";

/** Flags that do not change what a study is, and so may differ when it is resumed. */
const FREE_FLAGS = ["jobs", "hosts", "json", "resume", "trials", "out", "name"];

async function setupFrom(args: Arguments, location: Location): Promise<Setup> {
  const flags = args.given(Object.keys(command.flags).filter((name) => !FREE_FLAGS.includes(name)));
  const options = { name: args.text("name"), trials: args.integer("trials", 1, 1e6), out: args.text("out") };
  if (args.has("resume")) return resumedSetup(options, flags, location);
  const { ranges, fixed } = readParams(args.texts("param"));
  const run = runOptionsFrom(args, { ...savedParametersFrom(args), ...fixed }, flags);
  const checkSeeds = args.has("check-seeds") ? parseSeeds(args.text("check-seeds")!, "--check-seeds") : undefined;
  return newSetup({ ...options, cases: await casesFrom(args), checkSeeds, ranges, run }, location);
}

function printResult({ space }: Study, { trials, dropped, parameters, edges, file, check }: TuneResult): void {
  print(`\n${counted(trials, "trial")}, ${dropped} dropped early\n\n${spaceText(space, parameters)}\n`);
  for (const [name, end] of Object.entries(edges)) {
    print(`The best ${name} is at the ${end} edge of its range; --param ${name}=LOW..HIGH searches beyond it.\n`);
  }
  print(check ? comparisonText(check) : "No trial beat the defaults.");
  const advice = check && check.winner !== "b"
    ? "The check did not show it to be better; to use it anyway,"
    : "To use it,";
  note(`wrote ${shown(file)}. ${advice} give judge or bundle --params ${shown(file)}`);
}

async function run(args: Arguments): Promise<number> {
  const location = locateStore();
  const hosts = hostOptionsFrom(args);
  const setup = await setupFrom(args, location);
  try {
    const result = await tune(setup, hosts, location);
    if (args.has("json")) print(JSON.stringify({ study: setup.study.name, ...result, file: shown(result.file) }));
    else printResult(setup.study, result);
    return 0;
  } catch (error) {
    const { name, space } = setup.study;
    const resume = `"tune --resume ${name}"`;
    if (error instanceof DamagedTrials) {
      const file = shown(studyPath(location, name, "sqlite"));
      throw new UsageError(`${file} is damaged (${error.message}); remove it, and ${resume} runs the trials again`, 1);
    }
    const isResumable = error instanceof OptunaFailure || (error instanceof SystemFailure && space.length > 0);
    if (isResumable && !interruption().aborted) {
      throw new UsageError(`${error.message}; ${resume} goes on from here`, 1);
    }
    if (!interruption().aborted) throw error;
    if (space.length > 0) note(`interrupted; ${resume} goes on from here`);
    return INTERRUPTED;
  }
}

const command: Command = {
  usage: ["tune <problem> --seeds LIST", "tune [PATH...] --run CMD --param NAME=LOW..HIGH", "tune --resume [STUDY]"],
  description:
    `Searches for a solver's best parameters with Optuna, dropping poor trials early. The winner is written to a
    file for --params, and compared with the defaults on cases that it was not tuned on.

    A solver declares its parameters with podium/kit/parameter.ts. Any other program gets those of --param as environment
    variables, both NAME and PODIUM_NAME. A range with whole ends is searched in integers; :int, :float, :log or
    :linear after it overrules the choice.`,
  flags: {
    ...CASE_FLAGS,
    "check-seeds": { value: "LIST", help: "Check the winner on these. Default: the next seeds, or every third file." },
    ...RUN_FLAGS,
    ...SOLVER_FLAGS,
    param: {
      value: "NAME=LOW..HIGH",
      repeat: true,
      help: "Search this range. NAME=DEFAULT:LOW..HIGH states a default too; NAME=VALUE holds a value fixed.",
    },
    params: { value: "FILE", help: "Hold the parameters of this JSON object fixed." },
    trials: { value: "N", help: "Trials in all, counting those before a --resume. Default: 50." },
    name: { value: "NAME", help: "The study's name. Default: tune-1, tune-2 and so on." },
    out: { value: "FILE", short: "o", help: "Where to write the winner. Default: the study's name, with .json." },
    resume: { help: "Go on with a study, with the solver and settings that it began with." },
    json: { help: "Print one JSON object instead of tables." },
  },
  examples: [
    "tune slider --seeds 2001-2030 --engine native --time 1 --trials 40",
    "tune cases --run ./a.out --param temperature=20:0.1..1000 --param width=10..500",
    "tune --resume tune-1 --trials 100",
  ],
  run,
};
export default command;

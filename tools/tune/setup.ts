/** Sets up a study: a new one, or one that was begun before. */
import { relative, resolve } from "@std/path";
import { unknownName, UsageError } from "../base/errors.ts";
import { kindOf } from "../base/files.ts";
import { interruption } from "../base/interrupt.ts";
import { printable } from "../base/words.ts";
import type { Case } from "../problem/problem.ts";
import type { Seed } from "../problem/seeds.ts";
import type { CaseRunner } from "../run/case_runner.ts";
import { changedFlag, requireResumable } from "../run/resume.ts";
import { newSpecs, type RunOptions, type RunSpec, storedSpec } from "../run/spec.ts";
import { noteGuardedNames } from "../solver/environment.ts";
import { type Location, placeOf } from "../store/location.ts";
import { openStore, prepareStore } from "../store/open.ts";
import { rootsOf } from "../store/paths.ts";
import { storedCases } from "../store/plan.ts";
import { splitCases } from "./held_out.ts";
import { withParameters } from "./search.ts";
import { declaredIn, type Range, searchSpace } from "./space.ts";
import { readStudy, type Study, studyNames, studyPath } from "./study_file.ts";

const DEFAULT_TRIALS = 50;

/** A study with the spec of its defaults. A new one has no space until its solver has been asked for its parameters. */
export interface Setup {
  study: Study;
  spec: RunSpec;
  /** The ranges that the user gave a new study. */
  ranges: Range[];
}

/** What the user may say of a study, whether it is new or resumed. */
export interface StudyOptions {
  name?: string;
  trials?: number;
  /** Where the winner goes. */
  out?: string;
}

/** What a new study needs besides. The run's parameters are those held fixed. */
export interface NewStudyOptions extends StudyOptions {
  cases: Case[];
  checkSeeds?: Seed[];
  ranges: Range[];
  run: RunOptions;
}

function nameFor(options: StudyOptions, location: Location): string {
  const isTaken = (name: string): boolean =>
    (["json", "sqlite"] as const).some((ending) => kindOf(studyPath(location, name, ending)));
  let number = 1;
  while (isTaken(`tune-${number}`) || kindOf(`tune-${number}.json`)) number++;
  const name = options.name ?? `tune-${number}`;
  if (!/^[\p{L}\d_][\p{L}\d_.-]{0,63}$/u.test(name)) {
    throw new UsageError(`--name is "${name}", expected letters, digits, _ . and -`);
  }
  if (isTaken(name)) {
    throw new UsageError(`there is a study "${name}" already; add --resume, or give another --name`);
  }
  if (options.out === undefined && kindOf(`${name}.json`)) {
    throw new UsageError(`${name}.json exists; give another --name, or -o FILE`);
  }
  return name;
}

/** Builds the solver for a new study, and takes its snapshot. */
export async function newSetup(options: NewStudyOptions, location: Location): Promise<Setup> {
  const { ranges, run, trials = DEFAULT_TRIALS } = options;
  searchSpace([], ranges, []);
  const name = nameFor(options, location);
  const { tuning, heldOut } = splitCases(options.cases, options.checkSeeds);
  const [spec] = await newSpecs(tuning, run, location, interruption());
  await prepareStore(location, [spec.problem]);
  if (run.shellCommand !== undefined) noteGuardedNames(ranges.map((range) => range.name));
  const stated = ranges.flatMap(({ name, fallback }) => fallback === undefined ? [] : [[name, fallback]]);
  const out = relative(location.project, resolve(options.out ?? `${name}.json`));
  return {
    study: {
      name,
      baseline: spec.heading.key,
      space: [],
      fixed: run.parameters,
      heldOut: storedCases(heldOut, rootsOf(location.project, placeOf(spec.problem, location.project))),
      trials,
      flags: run.flags,
      out,
    },
    spec: {
      ...withParameters(spec, Object.fromEntries(stated)),
      heading: { ...spec.heading, name: `${name}-baseline`, comment: "the defaults, on the cases that are tuned on" },
    },
    ranges,
  };
}

/** Runs the solver once to hear which parameters it declares, and returns the space to search. */
export async function spaceOf({ study, spec, ranges }: Setup, runner: CaseRunner): Promise<Study["space"]> {
  // With no work to do, a solver that uses the kit ends at once.
  const asking = { ...spec, environment: { ...spec.environment, PODIUM_DESCRIBE: "1", PODIUM_WORK: "0" } };
  const { result, execution } = await runner.judge(asking, spec.cases[0]);
  const space = searchSpace(declaredIn(execution?.stderr ?? ""), ranges, Object.keys(study.fixed));
  if (space.length > 0) return space;
  if (result.verdict !== "AC") {
    throw new UsageError(printable(`${result.name}: ${result.verdict}: ${result.message}`), 1);
  }
  throw new UsageError(
    "nothing to tune: declare a parameter with podium/kit/parameter.ts, or add --param NAME=LOW..HIGH",
  );
}

/** The study that `--resume` means: the one named, or else the latest that the given flags fit. */
export async function resumedSetup(options: StudyOptions, flags: RunSpec["flags"], location: Location): Promise<Setup> {
  const names = studyNames(location);
  const { _: places, ...rest } = flags;
  const isName = places?.length === 1 && names.includes(places[0]);
  const name = isName ? places[0] : options.name;
  if (names.length === 0) throw new UsageError("there is no study to resume");
  if (name !== undefined && !names.includes(name)) throw unknownName("study", name, names);
  const studies = (name === undefined ? names : [name]).map((one) => readStudy(location, one));
  const change = (study: Study): string | undefined => changedFlag(isName ? rest : flags, study.flags);
  const study = studies.findLast((one) => !change(one));
  if (!study) {
    const last = studies.at(-1)!;
    throw new UsageError(
      `${last.name} was not started with ${change(last)}; --resume keeps a study's solver and settings`,
    );
  }
  using store = await openStore();
  const run = store?.runWithKey(study.baseline);
  if (!run) throw new UsageError(`the run ${study.name}-baseline, which held the study's solver, has been removed`);
  const out = options.out === undefined ? study.out : relative(location.project, resolve(options.out));
  const spec = await storedSpec(store!, run);
  requireResumable(spec, []);
  const used = new Set(store!.cases(run).map(({ input }) => input));
  const variant = spec.problem.referee.variant ?? "";
  const other = store!.inputs(run.problemId).find((input) =>
    used.has(input.id) && (input.variant ?? variant) !== variant
  );
  if (other) {
    const before = other.variant ? `the arguments ${other.variant}` : "no arguments";
    throw new UsageError(`${study.name} began with ${before} for the tester, and so with other cases; put that back`);
  }
  return { study: { ...study, trials: options.trials ?? study.trials, out }, spec, ranges: [] };
}

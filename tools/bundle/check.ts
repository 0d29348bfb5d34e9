/** Shows that a bundle is still the program that was tested, by running both on the same inputs. */
import { interruption } from "../base/interrupt.ts";
import { tempFolder } from "../base/temp_folder.ts";
import { hideProgress, showProgress } from "../base/terminal.ts";
import { decodeText } from "../base/text.ts";
import { counted, printable, quotedLines } from "../base/words.ts";
import { Refusal } from "../compile/refusal.ts";
import type { Execution, Program } from "../process/execute.ts";
import { plainLines } from "../process/stderr_lines.ts";
import { repeatIfSuspended } from "../process/suspension.ts";
import { undeclared } from "../solver/parameters.ts";
import { environmentFor } from "../solver/environment.ts";
import { denoProgram, withEnvironment } from "../solver/program.ts";
import type { CheckInput, CheckOutput } from "./check_inputs.ts";
import { installPackages } from "./judge_packages.ts";
import type { Bundle } from "./make.ts";
import { type Runner, runnersFor } from "./runners.ts";
import type { Target } from "./targets.ts";

/** Enough for a search to get past its first answer, where a fault of the build would show. */
const CHECK_WORK = 150;
/** The check compares answers and not speed, so these only end a program that runs away. */
const LIMITS = { seconds: 60, megabytes: 4096, outputMegabytes: 64, stackMegabytes: 1024 };
/** The `--checked` build runs only briefly, so it is built quickly. */
const CHECKED_FLAGS = ["-std=gnu++17", "-O1"];
const QUOTED_CHARACTERS = 60;
const QUOTED_STDERR_LINES = 8;

/** A bundle, and what it was made from. */
export interface Candidate extends Pick<Bundle, "code" | "packages" | "checkedCode"> {
  target: Target;
  /** The file that it was made from. */
  entry: string;
  baked: Record<string, string>;
  /** The names of the parameters among `baked`. */
  parameters: string[];
}

function trouble({ exceeded, failure, stderr }: Execution): string | undefined {
  const what = exceeded ? `it passed the check's ${exceeded} limit` : failure;
  const lines = plainLines(stderr).filter((line) => !/^\s+at /.test(line));
  return what && what + quotedLines(lines.slice(-QUOTED_STDERR_LINES));
}

function firstDifference(source: CheckOutput, bundle: CheckOutput): string | undefined {
  const [expected, found] = [source, bundle].map(({ execution }) => decodeText(execution.stdout).split("\n"));
  const line = [...expected, undefined].findIndex((text, index) => text !== found[index]);
  if (line < 0) return undefined;
  const column = Math.max(
    0,
    (expected[line] ?? "").split("").findIndex((letter, i) => letter !== found[line]?.[i]) - 20,
  );
  const quote = (text?: string): string =>
    text === undefined
      ? "nothing"
      : `"${column ? "…" : ""}${printable(text.slice(column, column + QUOTED_CHARACTERS))}"`;
  return `on line ${line + 1} the source prints ${quote(expected[line])} and the bundle ${quote(found[line])}`;
}

/** A mistyped parameter would be baked in and never read. */
function refuseUnknown(parameters: string[], { stderr }: Execution): void {
  const [error] = undeclared(parameters, stderr);
  if (error) throw error;
}

function workOf({ baked }: Candidate): string {
  return `${Math.min(Number(baked.WORK ?? CHECK_WORK), CHECK_WORK)}`;
}

function run(
  input: CheckInput,
  program: Program,
  settings: Record<string, string>,
  limits = LIMITS,
): Promise<CheckOutput> {
  const options = { program: withEnvironment(program, environmentFor(settings)), limits, signal: interruption() };
  return repeatIfSuspended(() => input.run(options));
}

/** What the `--checked` build of a C++ bundle warns of, once for each line. `runners` are those of the bundle itself. */
async function checkedWarnings(
  candidate: Candidate,
  inputs: CheckInput[],
  runners: Promise<Runner[]>,
): Promise<string[]> {
  if (!candidate.checkedCode || inputs.length === 0) return [];
  using folder = tempFolder();
  const code = candidate.checkedCode();
  const quickly = { ...candidate.target, compiler: { flags: CHECKED_FLAGS } };
  const [runner] = await (code === candidate.code ? runners : runnersFor(quickly, code, folder.path));
  const warnings = new Map<string, string>();
  for (const input of runner ? inputs : []) {
    const { execution } = await run(input, runner.program, { WORK: workOf(candidate) });
    for (const line of plainLines(execution.stderr)) {
      const [, place, message] = /^(\S.*?:\d+): (?:warning: |(?=Index out of range))(.*)/.exec(line) ?? [];
      if (place && !warnings.has(place)) warnings.set(place, printable(`warning: ${place}: ${message}`));
    }
  }
  return [...warnings.values()];
}

/** Runs the source and each runner on one input. Returns a remark if there is one to make. */
async function compare(
  candidate: Candidate,
  input: CheckInput,
  runners: Runner[],
): Promise<{ same: boolean; remark?: string }> {
  const { entry, baked, parameters, target } = candidate;

  // A bundle makes its own stack under Node alone, and Deno takes Node's place where there is none.
  const judgeLimits = ({ argv }: Program): typeof LIMITS =>
    target.smallStack && argv[0] !== Deno.execPath() ? { ...LIMITS, stackMegabytes: 0 } : LIMITS;
  // The bundle is given the budget alone: all else must be baked into it. An empty variable counts as not set.
  const unset = Object.fromEntries(Object.keys(baked).map((name) => [name, ""]));
  const WORK = workOf(candidate);
  const runSource = (): Promise<CheckOutput> => run(input, denoProgram(entry), { ...baked, WORK, DESCRIBE: "1" });
  const [source, ...outputs] = await Promise.all([
    runSource(),
    ...runners.map(({ program }) => run(input, program, { ...unset, WORK }, judgeLimits(program))),
  ]);

  const sourceTrouble = trouble(source.execution);
  if (sourceTrouble) throw new Refusal(`the source itself fails on ${input.name}: ${sourceTrouble}`);
  refuseUnknown(parameters, source.execution);
  let same = true;
  for (const [index, output] of outputs.entries()) {
    const where = `on ${input.name} with ${runners[index].title}`;
    const failure = trouble(output.execution);
    if (failure) throw new Refusal(`the bundle fails ${where}: ${failure}`);
    const difference = firstDifference(source, output);
    if (!difference) continue;
    same = false;
    if (!firstDifference(source, await runSource())) {
      throw new Refusal(`the bundle differs from the source ${where}, at --work ${WORK}: ${difference}`);
    }
    if (output.rejection && !source.rejection) throw new Refusal(`the bundle is wrong ${where}: ${output.rejection}`);
  }
  return { same, remark: source.rejection && `warning: the answer to ${input.name} is wrong: ${source.rejection}` };
}

/** Throws a `Refusal` for a bundle that fails or differs. Otherwise returns lines that say what was checked. */
export async function check(candidate: Candidate, inputs: CheckInput[]): Promise<string[]> {
  using folder = tempFolder();
  try {
    interruption();
    showProgress(0, "preparing the check");
    if (candidate.packages?.length && inputs.length > 0) await installPackages(candidate.packages, folder.path);
    const building = runnersFor(candidate.target, candidate.code, folder.path);
    const [runners, warnings] = await Promise.all([building, checkedWarnings(candidate, inputs, building)]);
    if (runners.length === 0) return ["could not check it: no C++ compiler is installed"];
    if (inputs.length === 0) return ["could not check it: there are no cases to run it on; name some with --cases"];
    const results = [];
    for (const [index, input] of inputs.entries()) {
      showProgress(index / inputs.length, `checking ${input.name}`);
      // The warnings are the likely cause of a difference.
      const explain = (error: unknown): never => {
        throw error instanceof Refusal ? new Refusal([error.message, ...warnings].join("\n")) : error;
      };
      results.push(await compare(candidate, input, runners).catch(explain));
    }
    const cases = counted(inputs.length, "case");
    const outcome = results.every(({ same }) => same)
      ? `checked on ${cases}: the same answers as the source`
      : `could not compare answers, because the source's own differ from run to run; it ran on ${cases}`;
    return [
      ...results.flatMap(({ remark }) => remark ?? []),
      ...runners.map(({ title }) => `${outcome}, with ${title}`),
      ...runners.flatMap(({ warning }) => warning ?? []),
      ...warnings,
    ];
  } finally {
    hideProgress();
  }
}

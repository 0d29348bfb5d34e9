import { resolve } from "@std/path";
import { UsageError } from "../../base/errors.ts";
import { kindOf, MAX_FILE_MEGABYTES, writeWhole } from "../../base/files.ts";
import { interruption } from "../../base/interrupt.ts";
import { shown } from "../../base/places.ts";
import { fixedCell, tableText } from "../../base/table.ts";
import { note, print } from "../../base/terminal.ts";
import { readText } from "../../base/text.ts";
import { clipped, counted } from "../../base/words.ts";
import { loadProblem } from "../../problem/load.ts";
import { isScript } from "../../problem/paths.ts";
import { isSourceFile } from "../../problem/source_files.ts";
import { execute, NO_LIMITS } from "../../process/execute.ts";
import { cpuProfileText } from "../../profile/cpu_profile.ts";
import type { Run, Sampler } from "../../profile/sample.ts";
import { Sources } from "../../profile/sources.ts";
import { summarise, type Summary } from "../../profile/summary.ts";
import { environmentFor } from "../../solver/environment.ts";
import { noteUndeclared } from "../../solver/parameters.ts";
import { solverEntry, withEnvironment } from "../../solver/program.ts";
import type { Arguments, Command } from "../arguments.ts";
import { engineFrom, parametersFrom, settingsFrom, SOLVER_FLAGS } from "../flags/solver.ts";
import { SolverProgress } from "../solver_progress.ts";

const DEFAULT_ROWS = 12;
const TEXT_CHARACTERS = 70;
/** With fewer samples than this, a share of 10% may well be off by half. */
const FEW_SAMPLES = 100;
/** For a file, which has no problem to give its limits. */
const USUAL_LIMITS = { seconds: 2, megabytes: 1024 };

async function solverAt(place: string, args: Arguments): Promise<{ entry: string; limits: typeof USUAL_LIMITS }> {
  if (!isSourceFile(place) || kindOf(place) === "folder") {
    const problem = await loadProblem(place);
    return { entry: solverEntry(problem, args.text("solver")), limits: problem.limits };
  }
  if (!kindOf(place)) throw new UsageError(`${place}: no such file`);
  if (!isScript(place)) throw new UsageError(`${place} is not TypeScript or JavaScript`);
  if (args.has("solver")) throw new UsageError("--solver needs a problem, but a file is given");
  return { entry: Deno.realPathSync(place), limits: USUAL_LIMITS };
}

function summaryText(
  { samples, collector, runtime, functions, lines }: Summary,
  seconds: number,
  rows: number,
): string {
  const percent = (share: number): string => fixedCell(100 * share, 1, "%")!;
  const byFunction = tableText([
    { title: "self", cell: ({ self }) => percent(self) },
    { title: "total", cell: ({ total }) => percent(total) },
    { title: "function", text: true, cell: ({ name }) => name },
    { title: "", text: true, cell: ({ place }) => place },
  ], functions.slice(0, rows));
  const byLine = tableText([
    { title: "time", cell: ({ share }) => percent(share) },
    { title: "line", text: true, cell: ({ place }) => place },
    { title: "", text: true, cell: ({ text }) => clipped(text, TEXT_CHARACTERS) },
  ], lines.slice(0, rows));
  const heading =
    `${counted(samples, "sample")} in ${seconds.toFixed(2)} s: garbage collector ${percent(collector)}, ` +
    `start-up and runtime ${percent(runtime)}`;
  return [heading, byFunction, byLine].filter((text) => text !== "").join("\n\n");
}

async function run(args: Arguments): Promise<number> {
  const [place, file] = args.expect(["the problem or file", "the input"]);
  const { engine, checked } = engineFrom(args);
  const parameters = parametersFrom(args);
  const settings = settingsFrom(args, parameters);
  const rows = args.integer("rows", 1, 1e6) ?? DEFAULT_ROWS;
  const { entry, limits } = await solverAt(place, args);
  const input = readText(resolve(file));
  const out = args.text("out");
  if (out !== undefined && !out.endsWith(".cpuprofile")) {
    throw new UsageError(`-o is "${out}", expected a name that ends in .cpuprofile`);
  }
  await noteUndeclared(entry, Object.keys(parameters));

  const runOnInput: Run = async (program) => {
    using progress = new SolverProgress(
      "profiling",
      Number(settings.WORK) / 1000 || Number(settings.TIME ?? limits.seconds),
    );
    return await execute({
      program: withEnvironment(program, environmentFor(settings)),
      input,
      limits: { ...NO_LIMITS, outputMegabytes: MAX_FILE_MEGABYTES, stackMegabytes: limits.megabytes },
      onStderr: progress.onStderr,
      signal: interruption(),
    });
  };
  // Named by URL so that the compiler stays out of a profile of JavaScript.
  const { sample }: { sample: Sampler } = await import(import.meta.resolve(`../../profile/${engine}.ts`));
  const { execution, samples } = await sample(entry, { checked, run: runOnInput });
  const failure = execution.exceeded ? `it printed more than ${MAX_FILE_MEGABYTES} MB` : execution.failure;
  if (samples.length === 0) {
    throw new UsageError(
      failure ? `the solver failed: ${failure}` : "the run was too short to sample; give it a larger input",
      1,
    );
  }

  // V8 samples by the clock, and the native sampler by CPU time.
  const seconds = engine === "native" ? execution.cpuSeconds ?? execution.seconds : execution.seconds;
  const sources = new Sources();
  const summary = summarise(samples, sources);
  print(args.has("json") ? JSON.stringify({ seconds, ...summary }) : summaryText(summary, seconds, rows));
  if (out !== undefined) {
    writeWhole(resolve(out), cpuProfileText(samples, seconds, sources));
    note(`wrote ${shown(resolve(out))}; open it in Chrome's DevTools, VS Code or speedscope`);
  }
  if (failure) note(`the solver failed: ${failure}`);
  else if (samples.length < FEW_SAMPLES) {
    note("so few samples give only rough shares; give it a larger input or more time");
  }
  return failure ? 1 : 0;
}

const command: Command = {
  usage: ["profile <problem> INPUT", "profile FILE INPUT"],
  description: `Runs a solver on one input, and prints where its time goes, by function and by line. A line is charged
    with the built-ins and the library that it calls. The garbage collector is shown apart.`,
  flags: {
    ...SOLVER_FLAGS,
    rows: { value: "N", help: `The rows of each table. Default: ${DEFAULT_ROWS}.` },
    out: { value: "FILE", short: "o", help: "Also write a .cpuprofile, for Chrome's DevTools, VS Code or speedscope." },
    json: { help: "Print one JSON object instead of tables." },
  },
  examples: ["profile slider cases/slider/0002.in --time 2 --engine native", "profile a.ts large.in -o a.cpuprofile"],
  run,
};
export default command;

/**
 * Compares the engines on random programs.
 * Run: deno run -A tests/tools/compile/cpp/fuzz.ts FIRST_SEED LAST_SEED [--modes A,B] [--sanitise]
 * The modes are those of `MODES`, and all of them unless some are named. CXX chooses the compiler.
 */
import { parseArgs } from "@std/cli/parse-args";
import { compile, findCompiler } from "../../../../tools/compile/cpp/compiler.ts";
import { type CppOptions, translate } from "../../../../tools/compile/cpp/translate.ts";
import { scratch } from "../../../support/scratch.ts";
import { run } from "../../bundle/run.ts";
import { SANITISED, underDeno } from "./build.ts";
import { INPUT, separableProgram } from "./random_programs/program.ts";

/** Programs are built this many at a time, which shares the cost of the runtime. Each runs in a process of its own. */
const BATCH = 10;
/** Batches take turns to collect garbage at every allocation, to verify the IR after each pass, and to be shortened. */
const TURNS = ["collecting", "verifying", "shortened", "collecting", "plain"];
const MOST_WITHDRAWALS = 12;
const CPU_SECONDS = 20;
/** The exit code of a first half whose guess has failed. */
const GUESS_FAILED = 75;

const MODES: Record<string, Partial<CppOptions>> = {
  default: {},
  skipsGuesses: { testing: { skipsGuesses: true } },
  skipsPasses: { testing: { skipsPasses: true } },
  skipsBoth: { testing: { skipsGuesses: true, skipsPasses: true } },
  thrifty: { testing: { isThrifty: true } },
  // The first half alone. As in `try`, it is built again without each guess that fails, until it runs to its end.
  withdrawing: { skipsSecondHalf: true },
};

const { _: [first, last], modes = Object.keys(MODES).join(), sanitise } = parseArgs(Deno.args, {
  string: ["modes"],
  boolean: ["sanitise"],
});
if (!(Number(first) <= Number(last)) || !modes.split(",").every((mode) => mode in MODES)) {
  throw new Error(`give the first seed and the last, and modes from ${Object.keys(MODES).join(", ")}`);
}
const compiler = (await findCompiler())!;
using folder = scratch();
const [entry, binary, guessLog] = ["main.ts", "a", "guesses"].map((name) => folder.join(name));

/** What Deno prints for each seed. */
async function expectedOf(seeds: number[]) {
  folder.write("main.ts", separableProgram(seeds));
  const { code, stderr } = await underDeno(entry, INPUT);
  if (code) throw new Error(`Deno fails on seeds ${seeds}: ${stderr.slice(-1000)}`);
  return new Map(stderr.split(/^(?=seed \d+$)/m).map((text, i) => [seeds[i], text]));
}

/** Makes `binary`, and returns its guesses. */
async function buildBatch(seeds: number[], options: Partial<CppOptions>) {
  folder.write("main.ts", separableProgram(seeds));
  const { code, guesses } = await translate(entry, { checked: false, ...options });
  folder.write("a.cpp", code);
  const failure = await compile(compiler, ["-std=c++17", ...sanitise ? SANITISED : []], folder.join("a.cpp"), binary);
  if (failure) throw new Error(/error: .*/.exec(failure)?.[0] ?? failure);
  return guesses;
}

function firstDifference(actual: string, expected: string) {
  const [got, wanted] = [actual.split("\n"), expected.split("\n")];
  const at = [...wanted, undefined].findIndex((line, i) => line !== got[i]);
  return `line ${at + 1} is ${JSON.stringify(got[at])}, not ${JSON.stringify(wanted[at])}`;
}

/** What is wrong with each seed that does not agree. A batch that cannot be built is tried by halves. */
async function faultsOf(
  seeds: number[],
  expected: Map<number, string>,
  options: Partial<CppOptions>,
  round = 0,
): Promise<[number, string][]> {
  const guesses = await buildBatch(seeds, options).catch((error: Error) => error);
  if (guesses instanceof Error) {
    if (seeds.length === 1) return [[seeds[0], guesses.stack!.split("\n", 3).join(" ")]];
    const [low, high] = [seeds.slice(0, seeds.length >> 1), seeds.slice(seeds.length >> 1)];
    const faults = [
      ...await faultsOf(low, expected, options, round),
      ...await faultsOf(high, expected, options, round),
    ];
    return faults.length ? faults : seeds.map((seed) => [seed, `only with seeds ${seeds}: ${guesses.message}`]);
  }
  const [faults, again, withdrawn] = [[] as [number, string][], [] as number[], new Set(options.withdrawn)];
  for (const seed of seeds) {
    folder.write("guesses", "");
    const environment = { SEED: `${seed}`, PODIUM_GUESSES: guessLog };
    const { code, stderr } = await run(["sh", "-c", `ulimit -t ${CPU_SECONDS}; exec "$0"`, binary], INPUT, environment);
    const wanted = expected.get(seed)!;
    if (code === GUESS_FAILED && options.skipsSecondHalf && wanted.startsWith(stderr)) {
      const place = folder.read("guesses").replace(/: \n$/, "");
      const keys = (guesses[place] ?? []).filter((key) => !options.withdrawn?.has(key));
      keys.forEach((key) => withdrawn.add(key));
      if (!keys.length) faults.push([seed, `the guess at ${place} cannot be withdrawn`]);
      else if (round === MOST_WITHDRAWALS) faults.push([seed, "too many guesses fail"]);
      else again.push(seed);
    } else if (code || stderr !== wanted) faults.push([seed, `exit code ${code}; ${firstDifference(stderr, wanted)}`]);
  }
  return again.length ? [...faults, ...await faultsOf(again, expected, { ...options, withdrawn }, round + 1)] : faults;
}

for (let start = Number(first); start <= Number(last); start += BATCH) {
  const seeds = Array.from({ length: Math.min(BATCH, Number(last) + 1 - start) }, (_, i) => start + i);
  const expected = await expectedOf(seeds);
  const turn = TURNS[Math.floor(start / BATCH) % TURNS.length];
  for (const mode of modes.split(",")) {
    const testing = { ...MODES[mode].testing, verifies: turn === "verifying", collectsAlways: turn === "collecting" };
    const faults = await faultsOf(seeds, expected, { ...MODES[mode], skipsShortening: turn !== "shortened", testing });
    const title = `seeds ${start}-${seeds.at(-1)}, ${mode}, ${turn}`;
    console.log(`${title}: ${seeds.length - faults.length} of ${seeds.length} agree`);
    for (const [seed, fault] of faults) console.log(`  seed ${seed}, ${mode}: ${fault.slice(0, 500)}`);
    if (faults.length) Deno.exitCode = 1;
  }
}

/**
 * Compares the engines on random programs, under the sanitiser and with a collection at every allocation.
 * Run: deno run -A tests/tools/compile/cpp/fuzz.ts FIRST_SEED LAST_SEED [--quick]
 * With --quick there is no sanitiser, which takes most of the time.
 */
import { scratch } from "../../../support/podium.ts";
import { assertAgrees } from "./build.ts";
import { INPUT, randomProgram } from "./random_programs/program.ts";

/** Programs are built this many at a time, which shares the cost of the runtime. */
const BATCH = 20;

const options = Deno.args.includes("--quick") ? { flags: ["-O0"] } : {};
const [first, last] = Deno.args.map(Number);
for (let seed = first; seed <= last; seed += BATCH) {
  const seeds = Array.from({ length: Math.min(BATCH, last + 1 - seed) }, (_, i) => seed + i);
  using folder = scratch({ "main.ts": randomProgram(seeds) });
  const fault = await assertAgrees(folder.join("main.ts"), [INPUT], options).catch((error) =>
    `${error.stack}`.slice(0, 1500)
  );
  console.log(`seeds ${seed}-${seeds.at(-1)}: ${fault ?? "the same"}`);
  if (fault) Deno.exitCode = 1;
}

/**
 * Compares the engines on random programs, under the sanitiser and with a collection at every allocation.
 * Run: deno run -A tests/tools/compile/cpp/fuzz.ts FIRST_SEED LAST_SEED [--quick]
 * With --quick there is no sanitiser, which takes most of the time.
 */
import { translate } from "../../../../tools/compile/cpp/translate.ts";
import { Refusal } from "../../../../tools/compile/refusal.ts";
import { scratch } from "../../../support/podium.ts";
import { assertAgrees } from "./build.ts";
import { INPUT, randomProgram } from "./random_programs/program.ts";

/** Programs are built this many at a time, which shares the cost of the runtime. */
const BATCH = 20;

const options = Deno.args.includes("--quick") ? { flags: ["-O0"] } : {};
const [first, last] = Deno.args.map(Number);
for (let seed = first; seed <= last; seed += BATCH) {
  const seeds = Array.from({ length: Math.min(BATCH, last + 1 - seed) }, (_, i) => seed + i);
  using folder = scratch({});
  const entry = folder.join("main.ts");
  const attempt = (
    chosen: number[],
  ) => (folder.write("main.ts", randomProgram(chosen)), assertAgrees(entry, [INPUT], options));
  const isRefused = (one: number) => {
    folder.write("main.ts", randomProgram([one]));
    try {
      return !translate(entry, { checked: false });
    } catch (error) {
      return error instanceof Refusal;
    }
  };
  let refused: number[] = [];
  const fault = await attempt(seeds).catch((error) => {
    if (!(error instanceof Refusal)) throw error;
    refused = seeds.filter(isRefused);
    return attempt(seeds.filter((one) => !refused.includes(one)));
  }).catch((error) => `${error.stack}`.slice(0, 1500));
  console.log(`seeds ${seed}-${seeds.at(-1)}: ${fault ?? "the same"}${refused.length ? `; refused: ${refused}` : ""}`);
  if (fault) Deno.exitCode = 1;
}

/**
 * Times each kernel against its hand-written C++, both at -O2, in CPU time and as the best of several runs.
 * Run: deno run -A tests/tools/compile/cpp/measure.ts [KERNEL...]
 */
import { basename } from "@std/path";
import { execute, NO_LIMITS } from "../../../../tools/process/execute.ts";
import { build, compiled, fixturesIn } from "./build.ts";

const RUNS = 5;
const OPTIONS = { flags: ["-O2"] };

const kernels = new Map(fixturesIn("kernels").map((kernel) => [basename(kernel.name, ".ts"), kernel]));
const ratios = new Map<string, number>();
console.log("kernel".padEnd(16), " C++", "  TS", "ratio");
for (const name of Deno.args.length ? Deno.args : kernels.keys()) {
  if (!kernels.has(name)) throw new Error(`there is no kernel ${name}; choose from ${[...kernels.keys()].join(", ")}`);
  const { path, input } = kernels.get(name)!;
  const handWritten = Deno.readTextFileSync(path.replace(/ts$/, "cpp"));
  const binaries = await Promise.all([compiled(handWritten, OPTIONS), build(path, OPTIONS)]);
  const [best, answers] = [[Infinity, Infinity], new Set()];
  for (let run = 0; run < 2 * RUNS; run++) {
    const { stdout, cpuSeconds } = await execute({ program: { argv: [binaries[run % 2]] }, input, limits: NO_LIMITS });
    best[run % 2] = Math.min(best[run % 2], cpuSeconds!);
    answers.add(stdout.join());
  }
  if (answers.size > 1) throw new Error(`the two versions of ${name} print different answers`);
  ratios.set(name, best[1] / best[0]);
  console.log(name.padEnd(16), ...[...best, ratios.get(name)!].map((figure) => figure.toFixed(2)));
}
const [worst, most] = [...ratios].reduce((a, b) => b[1] > a[1] ? b : a);
console.log("geometric mean", (ratios.values().reduce((a, b) => a * b) ** (1 / ratios.size)).toFixed(2));
console.log("worst", most.toFixed(2), `(${worst})`);

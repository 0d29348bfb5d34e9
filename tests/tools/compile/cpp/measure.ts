/**
 * Times each kernel against its hand-written C++, both at -O2, in CPU time and as the best of several runs.
 * Run: deno run -A tests/tools/compile/cpp/measure.ts [KERNEL...]
 */
import { join } from "@std/path";
import { tempFolder } from "../../../../tools/base/temp_folder.ts";
import { compile, findCompiler } from "../../../../tools/compile/cpp/compiler.ts";
import { translate } from "../../../../tools/compile/cpp/translate.ts";
import { execute, NO_LIMITS } from "../../../../tools/process/execute.ts";

const KERNELS = join(import.meta.dirname!, "fixtures", "kernels");
const RUNS = 5;

using folder = tempFolder();
const compiler = (await findCompiler())!;
const ratios = [];
for (const name of Deno.args.length ? Deno.args : ["anneal", "beam", "dijkstra", "flood", "geometry", "ntt"]) {
  const translated = join(folder.path, `${name}.cpp`);
  Deno.writeTextFileSync(translated, translate(join(KERNELS, `${name}.ts`), { checked: false }).code);
  const binaries = await Promise.all([join(KERNELS, `${name}.cpp`), translated].map(async (source, i) => {
    const failure = await compile(compiler, ["-std=c++17", "-O2"], source, join(folder.path, `${name}${i}`));
    if (failure) throw new Error(failure);
    return join(folder.path, `${name}${i}`);
  }));
  const input = Deno.readTextFileSync(join(KERNELS, `${name}.in`));
  const [best, answers] = [[Infinity, Infinity], new Set()];
  for (let run = 0; run < 2 * RUNS; run++) {
    const { stdout, cpuSeconds } = await execute({ program: { argv: [binaries[run % 2]] }, input, limits: NO_LIMITS });
    best[run % 2] = Math.min(best[run % 2], cpuSeconds!);
    answers.add(stdout.join());
  }
  if (answers.size > 1) throw new Error(`the two versions of ${name} print different answers`);
  ratios.push(best[1] / best[0]);
  console.log(name.padEnd(10), ...[...best, ratios.at(-1)!].map((figure) => figure.toFixed(2)));
}
console.log("geometric mean", (ratios.reduce((a, b) => a * b) ** (1 / ratios.length)).toFixed(2));

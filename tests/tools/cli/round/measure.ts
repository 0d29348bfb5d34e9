/**
 * Times `try --engine native` after an edit, at once and under `--watch`, against `g++ -O2` on the program's C++ twin.
 * Run: deno run -A tests/tools/cli/round/measure.ts SOLUTION.ts TWIN.cpp
 */
import { podium, startPodium } from "../../../support/podium.ts";
import { scratch } from "../../../support/scratch.ts";
import { run } from "../../bundle/run.ts";

const RUNS = 9;
const [solution, twin] = Deno.args.map((path) => Deno.realPathSync(path));
const source = Deno.readTextFileSync(solution);
const args = ["try", solution, "--engine", "native"];
using folder = scratch();
// A solver that would search until its time is up does no work, so that only the wait is timed.
Deno.env.set("PODIUM_WORK", "0");

/** Changes the C++ too, so that no build is found in the cache. */
function edit() {
  Deno.writeTextFileSync(solution, `${source}\nconsole.error("${crypto.randomUUID()}");\n`);
}

async function secondsOf(action: () => Promise<unknown>) {
  const start = performance.now();
  await action();
  return (performance.now() - start) / 1000;
}

/** Prints the median time of `action` after an edit, beside the twin's. */
async function measure(name: string, action: () => Promise<unknown>) {
  const times: number[][] = [[], []];
  for (let i = 0; i < RUNS; i++) {
    times[0].push(await secondsOf(() => (edit(), action())));
    times[1].push(await secondsOf(() => run(["g++", "-O2", twin, "-o", folder.join("twin")])));
  }
  const [own, twins] = times.map((seconds) => seconds.sort((a, b) => a - b)[RUNS >> 1]);
  console.log(`${name}: ${own.toFixed(2)} s, g++ ${twins.toFixed(2)} s, ratio ${(own / twins).toFixed(2)}`);
}

try {
  await measure("try", async () => {
    const { code, stdout, stderr } = await podium(args);
    if (code !== 0) throw new Error(stdout + stderr);
  });
  const watcher = startPodium([...args, "--watch"]);
  const notes = watcher.stderr.pipeThrough(new TextDecoderStream()).getReader();
  const turn = async () => {
    while (!(await notes.read()).value!.includes("watching"));
  };
  await turn();
  await measure("try --watch", turn).finally(() => watcher.kill("SIGINT"));
} finally {
  Deno.writeTextFileSync(solution, source);
}

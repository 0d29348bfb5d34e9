import { assertEquals } from "@std/assert";
import { type Options, podium, startPodium } from "../../support/podium.ts";
import { scratch } from "../../support/scratch.ts";

/** An input is a number N, any number is a right answer, and it is its own score. */
export function problem(goal = "maximize") {
  return `export default {
    goal: "${goal}",
    limits: { seconds: 30, megabytes: 512 },
    rules: {
      readCase: (input) => input.int("N", 0, 1000000),
      start: () => ({ score: 0 }),
      *readMoves(answer) { yield answer.int("the score", -1000000, 100000000); },
      play(state, score) { state.score = score; },
      score: (state) => state.score,
    },
    features: (N) => ({ N }),
    generate: (seed) => seed + "\\n",
  };`;
}

/** A shell fragment that holds case 3 back, after saying so, until the file `go` exists. */
export const GATE = 'if [ $n = 3 ]; then : >"$HERE/waiting"; while [ ! -e "$HERE/go" ]; do sleep 0.02; done; fi';

/** A scratch project that is a problem folder, with the means to run Podium in it. */
export function project(files: Record<string, string | Uint8Array> = {}, goal = "maximize") {
  const folder = scratch({ "problem.ts": problem(goal), ...files });
  const settle = ({ cwd = "", env }: Options) => ({ cwd: folder.join(cwd), env: { HERE: folder.path, ...env } });
  const run = (args: string[], options: Options = {}) => podium(args, settle(options));
  return {
    ...folder,
    run,
    start: (args: string[], options: Options = {}) => startPodium(args, settle(options)),
    has: (name: string) => Deno.readDirSync(folder.path).some((entry) => entry.name === name),
    /** Runs a command with `--json`, expects an exit code, and parses what it printed. */
    async json(args: string[], { code = 0, ...options }: Options & { code?: number } = {}) {
      const output = await run([...args, "--json"], options);
      assertEquals(output.code, code, output.stderr + output.stdout);
      return JSON.parse(output.stdout);
    },
  };
}

/** One field of each case of a JSON result. */
export function column(result: { cases: Record<string, unknown>[] }, field = "score") {
  return result.cases.map((one) => one[field]);
}

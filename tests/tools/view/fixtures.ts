import { JavaRandom } from "../../../lib/problems/java_random.ts";
import { generate } from "../../../lib/problems/rotating-numbers/generate.ts";
import { digest } from "../../../tools/base/digest.ts";
import type { CaseResult } from "../../../tools/problem/result.ts";
import { locateStore } from "../../../tools/store/location.ts";
import { openWritable } from "../../../tools/store/schema.ts";
import { Store } from "../../../tools/store/store.ts";
import { addCase, addRun, sealRun } from "../../../tools/store/writes.ts";

/** Text that does harm wherever it is taken for markup. */
export const HOSTILE = `</script><img src=x onerror="alert(1)"><!-- & 'é`;

/** The largest RotatingNumbers case, and the longest answer: 100,000 random turns of squares from `smallest` to `largest`. */
export function longestGame(smallest = 2, largest = 40) {
  const random = new JavaRandom(1);
  const moves = Array.from({ length: 100_000 }, () => {
    const size = smallest + random.nextInt(largest - smallest + 1);
    return `${random.nextInt(41 - size)} ${random.nextInt(41 - size)} ${size} ${"LR"[random.nextInt(2)]}`;
  });
  return { input: generate(2), answer: `${moves.length}\n${moves.join("\n")}\n` };
}

/** A user's problem: walk from 0 to the goal in steps of 1 to 3, in as few steps as possible. */
export const WALK = {
  "walk/rules.ts": `import { Fault } from "podium/problem.ts";
    export const readCase = (input) => input.int("the goal", 1, 100000);
    export const start = (goal) => ({ goal, at: 0, steps: 0 });
    export function* readMoves(answer) { while (!answer.atEnd()) yield { by: answer.int("the step", 1, 3) }; }
    export function play(state, { by }) {
      state.at += by;
      if (state.at > state.goal) throw new Fault("the walk passes the goal");
      state.steps++;
    }
    export function finish({ at, goal }) { if (at < goal) throw new Fault("the walk ends short of the goal"); }
    export const score = (state) => state.steps;`,
  "walk/problem.ts": `import "node:fs";
    import * as rules from "./rules.ts";
    export default { goal: "minimize", limits: { seconds: 5, megabytes: 512 }, rules, features: (goal) => ({ goal }) };`,
  "walk/draw.ts": `import { label, picture } from "podium/draw.ts";
    export const draw = ({ state, refused }) => picture(9, 1, label(4, 0.5, "at " + state.at + (refused ? ", refused " + refused.by : "")));`,
  "walk/a.in": "20\n",
  "walk/a.out": "3\n".repeat(6) + "2\n",
};

/** An AtCoder-style problem whose `vis` is a shell script, with one case and an answer to it. */
export function contestWith(vis: string, answer: string) {
  return {
    "ahc/problem.json": JSON.stringify({ kind: "ahc", goal: "maximize", vis: "./vis" }),
    "ahc/vis": `#!/bin/sh\n${vis}\n`,
    "ahc/in/0000.txt": "1\n",
    "ahc/out/0000.txt": answer,
  };
}

/** Wants a count and then that many digits, whose sum is the score. Like the real ones, it leaves a refused page empty. */
export const COUNTED_VIS = `set -- $(cat "$2"); count=$1; shift; sum=0
for move; do case $move in [0-9]) sum=$((sum + move));; *) count=;; esac; done
if [ "$count" != $# ]; then echo "illegal move"; echo "Score = 0"; echo "<html><body></body></html>" > vis.html; exit; fi
echo "<html><body><svg width='90' height='90'><style>h1 { display: none }</style><text y='20'>$# moves</text>
  <rect y='50' width='90' height='40' onclick=\\"set_s(1)\\"><title>the floor</title></rect></svg></body></html>" > vis.html
echo "Score = $sum"`;

export interface FakeCase extends Partial<CaseResult> {
  name: string;
  input: string;
  answer?: string;
  stderr?: string;
  /** Whether it was judged by rules that have changed since. */
  outdated?: boolean;
}

/** Stores a run in the project at `folder` without running anything. `place` is a built-in name or `./folder`. */
export function storeRun(
  folder: string,
  place: string,
  name: string,
  cases: FakeCase[],
  comment: string | null = null,
) {
  const location = locateStore(folder);
  using store = new Store(openWritable(location), location);
  const key = crypto.randomUUID();
  const problem = {
    name: place.replace("./", ""),
    place,
    goal: "minimize" as const,
    rules: cases.some(({ outdated }) => outdated) ? "new" : undefined,
  };
  const started = "2026-01-02T03:04:05Z";
  addRun(store, {
    key,
    name,
    comment,
    command: "./solver",
    commit: null,
    started,
    planned: cases.length,
    problem,
    files: [],
  });
  cases.forEach(({ input, answer, stderr = "", outdated, ...given }, position) => {
    const usual = {
      verdict: "AC" as const,
      score: null,
      seconds: 0.5,
      megabytes: 1,
      message: "",
      bound: null,
      features: {},
    };
    const output = answer === undefined ? undefined : { answer: new TextEncoder().encode(answer), stderr };
    addCase(store, key, {
      position,
      rules: outdated ? "old" : undefined,
      input,
      hash: digest(input),
      output,
      result: { ...usual, ...given },
    });
  });
  sealRun(store, key);
}

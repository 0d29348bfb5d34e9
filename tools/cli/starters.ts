import { join } from "@std/path";

/** The folder of the files that `new` and `listen` copy. */
export const TEMPLATES: string = join(import.meta.dirname!, "templates");

/** The programs that `try` and `stress` find beside a solution, by their names. */
export const HELPERS: readonly string[] = ["gen", "brute", "checker", "interactor"];

/** The file that one of {@linkcode HELPERS} starts as. */
export function helperStarter(name: string): string {
  return join(TEMPLATES, "round", `${name}.ts`);
}

/** What `podium new --kind` writes for a contest that supplies its own programs. */
export interface Starter {
  /** The members of `problem.json` that only this kind has, a line each. */
  lines: string[];
  /** The folder of `templates/` that holds its solver, if it is not `starter`. */
  skeleton?: string;
  /** What to do before the first run. */
  setUp: string[];
  /** The first run, without the leading `podium`. */
  firstRun: string;
}

const GOAL = '"goal": "maximize",';
const FEATURES = '"features": ["N"],';
const AHC_LINES = [
  '"kind": "ahc",',
  GOAL,
  '"limits": { "seconds": 2, "megabytes": 1024 },',
  '"gen": "tools/target/release/gen",',
  '"vis": "tools/target/release/vis",',
];
const AHC_SET_UP = [
  "# Check the goal and the limits in problem.json, and unzip the contest's local tools here.",
  "cargo build --release --manifest-path tools/Cargo.toml",
];
const SAMPLES = "# Put each sample in test/, as NAME.in and NAME.out; `oj download URL` does that.";

export const STARTERS: Record<string, Starter> = {
  ahc: { lines: [...AHC_LINES, FEATURES], setUp: AHC_SET_UP, firstRun: "judge --seeds 0-9 --solver default" },
  "ahc-interactive": {
    lines: [...AHC_LINES, '"tester": "tools/target/release/tester",', FEATURES],
    skeleton: "interactive",
    setUp: AHC_SET_UP,
    firstRun: "judge --seeds 0-9 --solver default",
  },
  topcoder: {
    lines: [
      '"kind": "topcoder",',
      GOAL,
      '"limits": { "seconds": 10, "megabytes": 1024 },',
      '"tester": "tester.jar",',
      FEATURES,
    ],
    setUp: ["# Check the goal and the limits in problem.json, and put the match's tester.jar here."],
    firstRun: "judge --seeds 1-10 --solver default",
  },
  testlib: {
    lines: ['"kind": "testlib",', '"limits": { "seconds": 2, "megabytes": 256 },', '"checker": "checker",'],
    setUp: [SAMPLES, "g++ -O2 -o checker checker.cpp"],
    firstRun: "judge --solver default",
  },
  expected: {
    lines: [
      '"kind": "expected",',
      '"limits": { "seconds": 2, "megabytes": 1024 },',
    ],
    setUp: [SAMPLES, '# If the answer has real numbers, add "tolerance": 1e-6 to problem.json.'],
    firstRun: "try",
  },
};

/** The text of a solver that `new --search` starts from. */
export function searchStarter(name: string): string {
  return Deno.readTextFileSync(join(TEMPLATES, "search", `${name}.ts`));
}

/** The text of a starter's `problem.json`. `solver` is null for one that is not TypeScript or JavaScript. */
export function definitionOf({ lines }: Starter, solver: string | null = "solver.ts"): string {
  const members = [...lines, ...solver ? [`"solvers": { "main": "${solver}" }`] : []];
  return `{\n${members.map((line) => `  ${line}`).join("\n").replace(/,$/, "")}\n}\n`;
}

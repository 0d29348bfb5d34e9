import type { Problem } from "../../lib/problem.ts";
import type { ExecuteOptions, Execution } from "../process/execute.ts";
import type { Seed } from "./seeds.ts";

/** How long the rules, or one of a contest's programs, may take for a case, unless the problem says otherwise. */
export const TOOL_SECONDS = 10;

/** A problem folder, loaded. Every command works on this, whoever wrote the rules. */
export interface LoadedProblem {
  name: string;
  /** Absolute, like every path here. */
  folder: string;
  /** Where its own cases are kept. */
  casesFolder: string;
  goal: Problem["goal"];
  limits: Problem["limits"];
  /** Entry files by solver name. The first is the default. */
  solvers: Record<string, string>;
  /** The first is the default. Empty when the generator has one kind of case. */
  families: readonly string[];
  /** Whether it gives each case a bound on its score. */
  hasBound: boolean;
  /** The file name that the contest wants, without its ending. */
  submission: string;
  /** The judge that a bundle is for, unless the command line says otherwise. */
  target?: string;
  referee: Referee;
  /** Differs whenever the goal or the rules do. It is worked out once, on the first call. */
  fingerprint(): string;
}

/** One input. It comes from a file, or from the generator. */
export interface Case {
  problem: LoadedProblem;
  name: string;
  path?: string;
  seed?: Seed;
  family?: string;
}

/** What can be said of an input alone. */
export interface Facts {
  features: Record<string, number>;
  bound?: number;
}

/** A referee's decision on an answer. `line` is the line of the answer at fault. */
export type Ruling =
  | { verdict: "AC"; score: number; message?: string }
  | { verdict: "WA" | "TLE" | "BAD-CASE" | "CHECKER-ERROR"; message: string; line?: number };

/** A run under a tester. The execution is the solver's alone, and its stdout is the answer to keep. */
export interface Conducted {
  execution: Execution;
  ruling: Ruling;
  /** Features of an input that only the tester had. */
  features?: Facts["features"];
  /** What the two sides said to each other. */
  transcript?: string;
  /** The solver's time by the tester's own clock. */
  reportedSeconds?: number;
  /** Why the solver may have run out of time, should it have. */
  hint?: string;
}

/** What one run of a contest's visualiser gave. */
export interface Picture {
  /** The SVG or HTML that it wrote. */
  markup?: string;
  /** Absent if it printed no score, or refused the answer. */
  score?: number;
}

/** The outputs that answers are judged against. */
export interface Jury {
  /** The jury's output for a case, or the ruling on a case that has none. */
  output(testCase: Case, input: string, signal?: AbortSignal): Promise<string | Ruling>;
  /** Whether a token will do for the jury's. Absent if a checker decides. */
  matches?(found: string, wanted: string): boolean;
}

/** The rules of a problem: its own `rules.ts`, or the programs that a contest supplies. All text is decoded. */
export interface Referee {
  /** What decides the input besides a case's text: the arguments of a tester that makes its own. */
  variant?: string;
  /** Throws a usage error if one of the contest's programs is missing. */
  requireTools?(): void;
  /** Throws a `Fault` if the case in this file cannot be run as its package means it. */
  requireCase?(inputPath: string): void;
  /** Present when files beside an input decide its score. It differs whenever they do, and is "" without them. */
  caseFingerprint?(inputPath: string): string;
  /** Checks an input, and throws a `Fault` if it breaks the rules. */
  inspect(input: string, signal?: AbortSignal): Facts | Promise<Facts>;
  /** Present when a program checks inputs too. It rejects with a `Fault`. */
  validate?(input: string, signal?: AbortSignal): Promise<void>;
  /** Present when answers are judged against expected outputs. */
  jury?: Jury;
  /** Whether `text`, the start of a stream, is enough to accept or refuse the input. If absent, only the end tells. */
  isDecided?(text: string): boolean;
  /** Where the saved answer to an input file is. It is never an expected output. */
  answerPath(inputPath: string): string;
  /** Rules on a finished answer. */
  check(testCase: Case, input: string, answer: string, signal?: AbortSignal): Promise<Ruling>;
  /** Present when a tester must start the solver itself. */
  conduct?(testCase: Case, options: ExecuteOptions): Promise<Conducted>;
  /** Present when the contest's own program draws an answer, or a part of one. */
  picture?(testCase: Case, input: string, answer: string, signal?: AbortSignal): Promise<Picture>;
  /** Present when the contest's program plays an answer in its own window. Once that is closed, gives what it printed. */
  showInWindow?(input: string, answer: string, signal?: AbortSignal): Promise<string[]>;
  /** The input for a seed. */
  generate?(seed: Seed, family: string, signal?: AbortSignal): Promise<string>;
}

/** Whether score `a` beats score `b`. */
export function isBetter(goal: LoadedProblem["goal"], a: number, b: number): boolean {
  return goal === "minimize" ? a < b : a > b;
}

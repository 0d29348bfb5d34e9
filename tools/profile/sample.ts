import type { Execution, Program } from "../process/execute.ts";

/** A line of a source file. */
export interface Site {
  path: string;
  line: number;
}

/** Where a program was at one moment. */
export interface Sample {
  /** The lines of TypeScript or JavaScript that were running, the innermost first. The runtime has none. */
  stack: Site[];
  isCollecting: boolean;
}

/** Runs a program on the input that is being profiled. */
export type Run = (program: Program) => Promise<Execution>;

/** Runs the solver at `entry` in one engine, and samples it at even intervals. */
export type Sampler = (
  entry: string,
  options: { checked: boolean; run: Run },
) => Promise<{ execution: Execution; samples: Sample[] }>;

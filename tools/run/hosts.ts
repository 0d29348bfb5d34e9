import type { Program } from "../process/execute.ts";
import type { SolverCommand } from "../solver/snapshot/snapshot.ts";
import type { Executor } from "./judge_case.ts";

/** Machines that are ready to run some solvers. */
export interface HostPool extends AsyncDisposable {
  /** How many cases to hand over at once. */
  jobs: number;
  /** How many of them run at once. */
  slots: number;
  programs: Map<SolverCommand, Program>;
  execute: Executor;
}

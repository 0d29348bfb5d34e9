import { availableParallelism } from "node:os";
import type { Arguments } from "../arguments.ts";

/** What `--time-limit` and `--memory-limit` put in place of a problem's limits. */
export function limitsFrom(args: Arguments): { seconds?: number; megabytes?: number } {
  return { seconds: args.number("time-limit", 0.001, 86400), megabytes: args.number("memory-limit", 1, 2 ** 20) };
}

/** How many cases to run at once on this machine. */
export function jobsFrom(args: Arguments): number {
  return args.integer("jobs", 1, 1024) ?? availableParallelism();
}

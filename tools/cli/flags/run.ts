import { UsageError } from "../../base/errors.ts";
import { MAX_FILE_MEGABYTES } from "../../base/files.ts";
import type { HostOptions } from "../../run/case_runner.ts";
import type { RunOptions } from "../../run/spec.ts";
import { type Arguments, commandLine, type Flag } from "../arguments.ts";
import { jobsFrom, limitsFrom } from "./limits.ts";
import { engineFrom, settingsFrom } from "./solver.ts";

/** The flags that say how a program is run on cases. */
export const RUN_FLAGS: Record<string, Flag> = {
  run: { value: "CMD", help: "A shell command that reads a case on stdin and prints its answer." },
  build: { value: "CMD", help: "A shell command to run once, untimed, before the cases." },
  jobs: { value: "N", short: "j", help: "Cases to run at once, on each machine. Default: one per core." },
  hosts: { value: "FILE", help: "Run on these machines, through GNU parallel and ssh: one login per line." },
  "time-limit": {
    value: "SECONDS",
    help: "Default: the contest's, even with --time; with --work, only a hang is stopped.",
  },
  "memory-limit": { value: "MB", help: "Default: the contest's." },
  "output-limit": { value: "MB", help: `On stdout and on stderr. Default: ${MAX_FILE_MEGABYTES}.` },
};

/** The run that {@linkcode RUN_FLAGS} and the solver's flags ask for. `flags` are stored with it, for `--resume`. */
export function runOptionsFrom(
  args: Arguments,
  parameters: Record<string, string>,
  flags: RunOptions["flags"],
): RunOptions {
  if (args.has("run") && args.has("solver")) throw new UsageError("give --run or --solver, not both");
  if (args.has("run") && args.has("engine")) throw new UsageError("--engine needs --solver");
  return {
    shellCommand: args.text("run"),
    buildCommand: args.text("build"),
    solver: args.text("solver"),
    settings: settingsFrom(args, parameters),
    parameters,
    engine: engineFrom(args),
    limits: { ...limitsFrom(args), outputMegabytes: args.number("output-limit", 0.001, 256) },
    name: args.text("name"),
    comment: args.text("comment"),
    commandLine: commandLine(args.line),
    args: args.line,
    flags,
  };
}

/** Where to run cases, and how many at once. */
export function hostOptionsFrom(args: Arguments): HostOptions {
  return { hostsFile: args.text("hosts"), jobs: args.has("jobs") ? jobsFrom(args) : undefined };
}
